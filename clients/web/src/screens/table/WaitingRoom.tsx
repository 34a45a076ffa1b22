import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { NameForm, withName } from "../../components/NameDialog";
import { Rulebook } from "../../components/Rulebook";
import { SettingsDialog } from "../../components/SettingsDialog";
import { botWords, rulesInWords, settingsInWords } from "../../logic/narration";
import { capital, counted, listed, SEAT_NAMES } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { partnersOf, placeOf, seatColour, seatingAt } from "../../logic/seating";
import { isNamed, me } from "../../net/identity";
import { sayReady } from "../../net/receipts";
import { send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useFetched, useSecondsUntil } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";
import { Page } from "../../ui/Page";
import type { BotLevel, Catalogue } from "../../wire";
import { Chat } from "./Chat";
import { Invite } from "./Invite";
import { askedSeat, Prompt, seatOnOffer } from "./Prompt";

export function WaitingRoom({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const { table, view, you } = scene;
  const [open, setOpen] = useState<"settings" | "rules" | number>();
  // Seats keep their compass points here, so that they stay put as people move.
  const seating = seatingAt({ view, you: null });
  const close = () => setOpen(undefined);
  const isHost = view.host === me.value?.id;
  const asked = askedSeat(scene) ?? (you ? undefined : seatOnOffer(scene));
  const leave = () => send("table.leave", { table }).then(() => go("/"));
  return (
    <Page title={view.settings.name}>
      <h1>{view.settings.name}</h1>
      <div class="columns">
        <div class="stack">
          {!you && view.seats.includes(null) && <TakeSeat table={table} />}
          <ul class="room" aria-label="Seats">
            {view.seats.map((_, number) => (
              <li key={number} class={placeOf(seating, number)}>
                <SeatButton scene={scene} number={number} onPress={() => setOpen(number)} />
              </li>
            ))}
            <li class="middle small">Partners sit opposite</li>
          </ul>
          {asked && <Prompt asked={asked} />}
          <Start scene={scene} isHost={isHost} />
        </div>
        <div class="stack">
          <section class="panel stack">
            <h2>Invite</h2>
            <Invite table={table} />
          </section>
          <section class="panel stack">
            <h2>This table</h2>
            <p>{rulesInWords(view.settings.house_rules)}.</p>
            <p class="quiet small">{settingsInWords(view).join(" · ")}</p>
            <div class="row wrap even">
              <Button does={() => setOpen("rules")}>Rules</Button>
              {isHost && <Button does={() => setOpen("settings")}>Change</Button>}
              {(you || isHost) && <Button does={leave}>Leave</Button>}
            </div>
          </section>
          <section class="panel stack">
            <h2>Chat</h2>
            <Chat watched={watched} />
          </section>
        </div>
      </div>
      {open === "settings" && (
        <SettingsDialog
          current={view.settings}
          onClose={close}
          onSave={(settings) => send("table.configure", { table, ...settings })}
        />
      )}
      {open === "rules" && (
        <Dialog title="This table's rules" onClose={close}>
          <Rulebook rules={view.settings.rules} />
        </Dialog>
      )}
      {typeof open === "number" && <SeatDialog scene={scene} seat={open} isHost={isHost} onClose={close} />}
    </Page>
  );
}

function TakeSeat({ table }: { table: string }) {
  const sit = () => send("table.join", { table });
  return isNamed.value ? (
    <Button class="main big" does={sit}>
      Take a seat
    </Button>
  ) : (
    <div class="panel">
      <NameForm verb="Take a seat" next={sit} />
    </div>
  );
}

function Start({ scene: { table, view, you, clockOffset }, isHost }: { scene: Scene; isHost: boolean }) {
  const secondsToBots = useSecondsUntil(view.offer_bots_at && view.offer_bots_at + clockOffset);
  const empty = view.seats.filter((seat) => !seat).length;
  const unready = view.seats.flatMap((seat, number) =>
    seat && !seat.ready ? [number === you?.seat ? "you" : seat.name] : [],
  );
  const ready = !you || view.seats[you.seat]?.ready;
  const fill = () => send("table.fill", { table }).then(() => you && sayReady(table));
  const awaited = [...unready, ...(empty ? [counted(empty, "more player")] : [])];
  return (
    <>
      <div class="row wrap even">
        {!ready && (
          <Button class="main" does={() => sayReady(table)}>
            I'm ready
          </Button>
        )}
        {(you || isHost) && empty > 0 && !view.settings.rated && (
          <Button class={secondsToBots === 0 ? "main" : undefined} does={fill}>
            Start with bots
          </Button>
        )}
      </div>
      <p class="quiet" role="status">
        {secondsToBots === 0 && empty ? "Nobody else has come yet. " : ""}
        {awaited.length ? `Waiting for ${listed(awaited)}.` : "Dealing…"}
      </p>
    </>
  );
}

function SeatButton({
  scene: { view, you },
  number,
  onPress,
}: {
  scene: Scene;
  number: number;
  onPress: () => void;
}) {
  const seat = view.seats[number];
  const notes = seat && [
    number === you?.seat && "you",
    seat.id === view.host && "host",
    botWords(seat),
    !(seat.present || seat.level) && "away",
  ];
  return (
    <button type="button" class={seat ? "taken" : "empty"} onClick={onPress}>
      <span class="unseen">{SEAT_NAMES[number]}: </span>
      <b class={`clipped ${seatColour(seatingAt({ view, you: null }), number)}`}>
        {seat ? <Name of={seat} /> : "Empty"}
      </b>
      <span class="note">
        {seat?.ready && (
          <span class="gain">
            <Icon name="tick" />
            <span class="unseen">ready, </span>
          </span>
        )}
        {notes ? notes.filter(Boolean).join(", ") || (seat.ready ? "" : "not ready") : "sit, or add a bot"}
      </span>
    </button>
  );
}

type SeatDialogProps = { scene: Scene; seat: number; isHost: boolean; onClose: () => void };

function SeatDialog({ scene: { table, view, you }, seat, isHost, onClose }: SeatDialogProps) {
  const levels = useFetched<Catalogue>("/api/rules").data?.levels ?? [];
  const holder = view.seats[seat];
  const partners = partnersOf(seatingAt({ view, you }), seat).flatMap(
    (other) => view.seats[other]?.name ?? [],
  );
  const removable =
    holder && seat !== you?.seat && (isHost || (you && !holder.present && !view.settings.private));
  const sit = async () => {
    onClose();
    await withName(() => send(you ? "table.change_seat" : "table.join", { table, seat }));
  };
  const addBot = ({ name }: BotLevel) => send("table.add_bot", { table, seat, level: name }).then(onClose);
  return (
    <Dialog title={`The ${SEAT_NAMES[seat]} seat`} onClose={onClose}>
      <p class="quiet">
        {holder ? `${holder.name} sits here.` : "It is empty."} Its partner is{" "}
        {listed(partners) || "yet to come"}.
      </p>
      {(!holder || (you && holder.level)) && (
        <Button class="main" does={sit}>
          Sit here
        </Button>
      )}
      {!holder &&
        (you || isHost) &&
        !view.settings.rated &&
        levels.map((level) => (
          <Button key={level.name} class="described" does={() => addBot(level)}>
            {capital(level.name)} bot <span class="quiet small">{level.description}</span>
          </Button>
        ))}
      {removable && (
        <Button does={() => send("table.remove", { table, seat }).then(onClose)}>Remove {holder.name}</Button>
      )}
    </Dialog>
  );
}
