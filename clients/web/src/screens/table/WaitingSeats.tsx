/** The seats of a table that has not started, and the dialog of what can be done with each. */

import { useState } from "preact/hooks";
import { randomHex } from "../../browser/random";
import { useCatalogue } from "../../components/catalogue";
import { withName } from "../../components/NameDialog";
import { RemoveDialog } from "../../components/RemoveDialog";
import { findAction } from "../../logic/actions";
import type { Labelled } from "../../logic/messages";
import { botWords, isAway } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { nameOf, partnersOf, seatColour, seatingAt } from "../../logic/seating";
import { USUAL_PLAYERS } from "../../logic/settings";
import { sidesInWords, swapsOf } from "../../logic/waitingRoom";
import { me } from "../../net/identity";
import { perform } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useSecondsUntil } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";
import { listed, sentences, t } from "../../words";
import { ActionButton } from "./ActionButton";

type SeatProps = { scene: Scene; number: number };

// Seats keep their compass points here, so that they stay put as people move.
const fixedSeating = ({ view }: Scene) => seatingAt({ view, you: null });
const sitAt = (scene: Scene, seat: number) =>
  findAction(scene, "table.change_seat", seat) ?? findAction(scene, "table.join", seat);

export function WaitingSeats({ scene }: { scene: Scene }) {
  const { seats } = scene.view;
  const [pressed, setPressed] = useState<{ number: number; holder?: string }>();
  const draw = findAction(scene, "table.draw");
  // The dialog is about whoever was pressed, so its buttons must not pass to the seat's next holder.
  const isStale = pressed && seats[pressed.number]?.id !== pressed.holder;
  if (isStale) setPressed(undefined);
  return (
    <>
      <ul class={`room for-${seats.length}`} aria-label={t("waiting.seats")}>
        {seats.map((seat, number) => (
          <li key={number} class={seatColour(fixedSeating(scene), number)} style={{ gridArea: `s${number}` }}>
            <SeatButton {...{ scene, number }} onPress={() => setPressed({ number, holder: seat?.id })} />
          </li>
        ))}
        <li class="middle">
          {(!draw || seats.length > USUAL_PLAYERS) && <p>{sidesInWords(scene)}</p>}
          {draw && <Button does={() => perform({ ...draw, key: randomHex() })}>{draw.label}</Button>}
        </li>
      </ul>
      {pressed && !isStale && (
        <SeatDialog scene={scene} number={pressed.number} onClose={() => setPressed(undefined)} />
      )}
    </>
  );
}

function SeatButton({ scene, number, onPress }: SeatProps & { onPress: () => void }) {
  const { view, you, clockOffset } = scene;
  const seat = view.seats[number];
  const compass = view.settings.seat_names[number] ?? "";
  const seconds = useSecondsUntil(seat?.unseat_at && seat.unseat_at + clockOffset);
  const [sit, bot] = [Boolean(sitAt(scene, number)), Boolean(findAction(scene, "table.add_bot", number))];
  const notes = (
    seat
      ? [
          number === you?.seat && t("prompt.you"),
          seat.id === view.host && t("waiting.host"),
          botWords(seat),
          isAway(view, seat) ? t("table.away") : !seat.ready && t("waiting.not_ready"),
        ]
      : [t("waiting.empty_seat", { sit, bot })]
  ).filter((note) => note !== false);
  return (
    <button type="button" class={seat ? "taken" : "empty"} onClick={onPress}>
      <span class="unseen">{t("waiting.seat_label", { seat: compass })} </span>
      <b aria-hidden={!seat}>{seat ? <Name of={seat} /> : compass}</b>
      <span class="note">
        {seat?.ready && (
          <span class="gain">
            <Icon name="tick" />
            <span class={notes.length ? "unseen" : undefined}>{t("waiting.ready")} </span>
          </span>
        )}
        {listed(notes, "list.comma")}
      </span>
      {seconds !== undefined && <span class="note loss">{t("waiting.seconds_left", { seconds })}</span>}
    </button>
  );
}

function SeatDialog({ scene, number, onClose }: SeatProps & { onClose: () => void }) {
  const { view } = scene;
  const [removing, setRemoving] = useState(false);
  const levels = useCatalogue().data?.levels ?? [];
  const holder = view.seats[number];
  const seating = seatingAt(scene);
  const partners = partnersOf(seating, number).map((other) => nameOf(seating, other));
  const sit = sitAt(scene, number);
  const addBot = findAction(scene, "table.add_bot", number);
  const swap = findAction(scene, "table.swap");
  const remove = findAction(scene, "table.remove", number);
  const carryOut = (action: Labelled) => perform(action).then(onClose);
  const sitDown = async (action: Labelled) => {
    onClose();
    await withName(() => perform(action));
  };
  if (removing && remove && holder) {
    const mayBan = view.host === me.value?.id;
    return <RemoveDialog action={remove} name={holder.name} {...{ mayBan, onClose }} />;
  }
  return (
    <Dialog
      title={t("waiting.seat_title", { seat: view.settings.seat_names[number] ?? "" })}
      onClose={onClose}
    >
      <p class="quiet">
        {sentences(
          t("waiting.seat_holder", { name: holder?.name }),
          partners.length > 0 && t("waiting.seat_partners", { partners }),
          holder && !swap && t("waiting.host_swaps"),
        )}
      </p>
      {sit && <ActionButton class="main" action={sit} does={sitDown} />}
      {addBot &&
        levels.map(({ name: level, description }) => (
          <ActionButton
            key={level}
            class="described"
            action={{ ...addBot, level, label: t("waiting.bot_of_level", { level }) }}
            does={carryOut}
          >
            <span class="quiet small">{description}</span>
          </ActionButton>
        ))}
      {swap &&
        swapsOf(scene, number).map(({ label, seats }) => (
          <Button key={label} class="described" does={() => carryOut({ ...swap, seats, key: randomHex() })}>
            {label}
          </Button>
        ))}
      {remove?.label && (
        <Button class="described danger" does={() => (holder?.level ? carryOut(remove) : setRemoving(true))}>
          {remove.label}
        </Button>
      )}
    </Dialog>
  );
}
