import { CardFace } from "../../cards/CardFace";
import { Chips } from "../../cards/suits";
import { Piles } from "../../components/Piles";
import { Trick } from "../../components/Trick";
import { longestWord } from "../../logic/names";
import { partnerInWords } from "../../logic/narration";
import { countsAs } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { nameOf, PLACES, seatingAt, seatsAt, takesFromPartner } from "../../logic/seating";
import { lastWonFrom } from "../../logic/trickCount";
import type { Card } from "../../wire";
import { rich, t } from "../../words";
import { moveFocus } from "./arrowKeys";
import { BiddingBox } from "./BiddingBox";
import { CallBox } from "./CallBox";
import { Backs, Seat } from "./Seat";
import { Summary } from "./Summary";
import type { MoveControls } from "./useMoveChoice";
import "./table.css";

type Props = {
  scene: Scene;
  choice: MoveControls;
  between: boolean;
  onLastTrick: () => void;
};

export function Felt({ scene, choice, between, onLastTrick }: Props) {
  const { view, you } = scene;
  if (between) {
    return (
      <div class="felt between">
        <Summary scene={scene} />
      </div>
    );
  }
  const seating = seatingAt(scene);
  const others = PLACES.slice(1).flatMap((place) => seatsAt(seating, place));
  // When they line up above a box, each has the width that their name needs.
  const linedUp = others.map(
    (seat) => `minmax(0, ${Math.min(12, Math.max(7, longestWord(nameOf(seating, seat))))}fr)`,
  );
  const bidding = Boolean(choice.legal?.bids);
  const calls = choice.selection.calling ? choice.legal?.calls : undefined;
  const partner = scene.events.find((event) => event.type === "partner");
  const shownBy = view.offer?.cards ? view.offer.seat : view.contract?.seat;
  const shown = view.offer?.cards ?? view.open_hand;
  const played = scene.events.find((event) => event.type === "card");
  return (
    <div class={`felt${bidding || calls ? " bidding" : ""}`}>
      {shown && shownBy !== undefined && shownBy !== you?.seat && (
        <FaceUp cards={shown} whose={nameOf(seating, shownBy)} scene={scene} />
      )}
      <div
        class={`cloth for-${view.seats.length}`}
        style={{ "--others": others.length, "--lined-up": linedUp.join(" ") }}
      >
        {PLACES.map((place) => (
          <div key={place} class={`edge ${place}`}>
            {seatsAt(seating, place).map((number) => (
              <Seat key={number} scene={scene} number={number} />
            ))}
            {view.piles &&
              seatsAt(seating, place).map((number) => (
                <SeatPiles key={`piles ${number}`} {...{ scene, choice, number }} />
              ))}
          </div>
        ))}
        <div class="centre">
          {bidding ? (
            <BiddingBox choice={choice} />
          ) : calls ? (
            <CallBox calls={calls} trumps={view.trumps} choice={choice} />
          ) : you?.kitty ? (
            <p class="from-kitty">
              {rich("table.kitty_taken", {
                passed: takesFromPartner(view, you.seat),
                cards: <Chips cards={you.kitty} />,
              })}
            </p>
          ) : view.phase === "auction" || view.phase === "exchange" ? (
            <div
              class="kitty-pile"
              role="img"
              aria-label={t("table.kitty_face_down")}
              style={{ "--count": view.settings.rules.kitty }}
            >
              <Backs count={view.settings.rules.kitty} />
            </div>
          ) : (
            <Trick
              plays={scene.trick ? view.last_trick : view.trick}
              winner={scene.trick && view.last_winner}
              wonFrom={lastWonFrom(view)}
              leaving={scene.trick === "leaving"}
              arriving={played?.card}
              {...{ seating, view }}
            />
          )}
        </div>
        {partner && (
          // A screen reader is told by the narration.
          <p class="partner-shown" aria-hidden="true">
            {partnerInWords(scene, partner.seat)}
          </p>
        )}
        {view.last_trick.length > 0 && (
          <button type="button" class="last-trick" onClick={onLastTrick}>
            {t("table.last_trick")}
          </button>
        )}
      </div>
    </div>
  );
}

function SeatPiles({ scene, choice, number }: Pick<Props, "scene" | "choice"> & { number: number }) {
  const { view, you } = scene;
  const isOwn = number === you?.seat;
  const isInPlay = view.phase === "play";
  const controls = {
    playable: choice.legal?.cards,
    selected: choice.selection.cards,
    touch: choice.touchCard,
  };
  return (
    <Piles
      piles={view.piles?.[number] ?? []}
      label={t("table.piles_of", { own: isOwn, name: nameOf(seatingAt(scene), number) })}
      view={view}
      isNext={isInPlay && !scene.trick && view.to_act === number && view.source === "piles"}
      sitOut={view.needed === 0 && view.contract?.seat === number}
      controls={isOwn && isInPlay ? controls : undefined}
      onKeyDown={(event) => moveFocus(event, 0)}
    />
  );
}

function FaceUp({ cards, whose, scene }: { cards: Card[]; whose: string; scene: Scene }) {
  return (
    <div class="face-up" role="img" aria-label={t("table.cards_shown", { name: whose, cards })}>
      <b class="small">{t("table.cards_of", { name: whose })}</b>
      <div>
        {cards.map((card) => (
          <span key={card}>
            <CardFace card={card} countsAs={countsAs(card, scene.view)} />
          </span>
        ))}
      </div>
    </div>
  );
}
