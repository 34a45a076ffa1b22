/** The seats of a table that has not started, and the dialog of what can be done with each. */

import { useState } from "preact/hooks";
import { randomHex } from "../../browser/random";
import { useCatalogue } from "../../components/catalogue";
import { withName } from "../../components/NameDialog";
import { RemoveDialog } from "../../components/RemoveDialog";
import { findAction } from "../../logic/actions";
import type { Command } from "../../logic/messages";
import { botWords } from "../../logic/narration";
import { capital, listed } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { partnersOf, seatColour, seatingAt } from "../../logic/seating";
import { USUAL_PLAYERS } from "../../logic/settings";
import { sidesInWords, swapsOf } from "../../logic/waitingRoom";
import { me } from "../../net/identity";
import { perform } from "../../net/socket";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useSecondsUntil } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";

type SeatProps = { scene: Scene; number: number };

// Seats keep their compass points here, so that they stay put as people move.
const fixedSeating = ({ view }: Scene) => seatingAt({ view, you: null });
const sitAt = (scene: Scene, seat: number) =>
  findAction(scene, "table.change_seat", seat) ?? findAction(scene, "table.join", seat);

export function WaitingSeats({ scene }: { scene: Scene }) {
  const { seats, sides } = scene.view;
  const hasTeams = sides.length < seats.length;
  const [pressed, setPressed] = useState<{ number: number; holder?: string }>();
  const draw = findAction(scene, "table.draw");
  // The dialog is about whoever was pressed, so its buttons must not pass to the seat's next holder.
  const isStale = pressed && seats[pressed.number]?.id !== pressed.holder;
  if (isStale) setPressed(undefined);
  return (
    <>
      <ul class={`room for-${seats.length}`} aria-label="Seats">
        {seats.map((seat, number) => (
          <li key={number} class={seatColour(fixedSeating(scene), number)} style={{ gridArea: `s${number}` }}>
            <SeatButton {...{ scene, number }} onPress={() => setPressed({ number, holder: seat?.id })} />
          </li>
        ))}
        <li class="middle">
          {(!draw || seats.length > USUAL_PLAYERS) && <p>{sidesInWords(scene)}</p>}
          {draw && (
            <Button does={() => perform({ ...draw, key: randomHex() })}>
              Draw for {hasTeams ? "partners" : "seats"}
            </Button>
          )}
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
  const secondsLeft = useSecondsUntil(seat?.unseat_at && seat.unseat_at + clockOffset);
  const notes = seat
    ? [
        number === you?.seat && "you",
        seat.id === view.host && "host",
        botWords(seat),
        seat.present || seat.level ? !seat.ready && "not ready" : "away",
      ]
    : [sitAt(scene, number) && "sit", findAction(scene, "table.add_bot", number) && "add a bot"];
  return (
    <button type="button" class={seat ? "taken" : "empty"} onClick={onPress}>
      <span class="unseen">{view.settings.seat_names[number]}: </span>
      <b>{seat ? <Name of={seat} /> : "Empty"}</b>
      <span class="note">
        {seat?.ready && (
          <span class="gain">
            <Icon name="tick" />
            <span class="unseen">ready, </span>
          </span>
        )}
        {notes.filter(Boolean).join(seat ? ", " : ", or ") || (seat && "ready")}
      </span>
      {secondsLeft !== undefined && <span class="note loss">{secondsLeft} s left</span>}
    </button>
  );
}

function SeatDialog({ scene, number, onClose }: SeatProps & { onClose: () => void }) {
  const { view, you } = scene;
  const [removing, setRemoving] = useState(false);
  const levels = useCatalogue().data?.levels ?? [];
  const holder = view.seats[number];
  const partners = partnersOf(seatingAt(scene), number).map(
    (other) => view.seats[other]?.name ?? `whoever sits ${view.settings.seat_names[other]}`,
  );
  const sit = sitAt(scene, number);
  const addBot = findAction(scene, "table.add_bot", number);
  const swap = findAction(scene, "table.swap");
  // Removing oneself is leaving, which has its own button.
  const remove = number !== you?.seat && findAction(scene, "table.remove", number);
  const carryOut = (command: Command) => perform(command).then(onClose);
  const sitDown = async (command: Command) => {
    onClose();
    await withName(() => perform(command));
  };
  if (removing && remove && holder) {
    const mayBan = view.host === me.value?.id;
    return <RemoveDialog action={remove} name={holder.name} send={perform} {...{ mayBan, onClose }} />;
  }
  return (
    <Dialog title={`The ${view.settings.seat_names[number]} seat`} onClose={onClose}>
      <p class="quiet">
        {holder ? `${holder.name} sits here.` : "It is empty."}{" "}
        {partners.length > 0 &&
          `${holder ? "They play" : "Whoever takes it plays"} with ${listed(partners)}. `}
        {holder && !swap && "The host can swap seats."}
      </p>
      {sit && (
        <Button class="main" does={() => sitDown(sit)}>
          Sit here
        </Button>
      )}
      {addBot &&
        levels.map(({ name, description }) => (
          <Button key={name} class="described" does={() => carryOut({ ...addBot, level: name })}>
            {capital(name)} bot <span class="quiet small">{description}</span>
          </Button>
        ))}
      {swap &&
        swapsOf(scene, number).map(({ label, seats }) => (
          <Button key={label} class="described" does={() => carryOut({ ...swap, seats, key: randomHex() })}>
            {label}
          </Button>
        ))}
      {remove && (
        <Button class="described danger" does={() => (holder?.level ? carryOut(remove) : setRemoving(true))}>
          Remove {holder?.name}
        </Button>
      )}
    </Dialog>
  );
}
