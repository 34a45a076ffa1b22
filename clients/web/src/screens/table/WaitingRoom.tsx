import { useState } from "preact/hooks";
import { go } from "../../browser/router";
import { useCatalogue } from "../../components/catalogue";
import { NameForm, withName } from "../../components/NameDialog";
import { Rulebook } from "../../components/Rulebook";
import { SettingsDialog } from "../../components/SettingsDialog";
import { findAction } from "../../logic/actions";
import type { Command } from "../../logic/messages";
import { botWords, rulesInWords } from "../../logic/narration";
import { capital, counted, listed, SEAT_NAMES } from "../../logic/notation";
import type { Scene } from "../../logic/pacing";
import { partnersOf, placeOf, seatColour, seatingAt } from "../../logic/seating";
import { isNamed } from "../../net/identity";
import { sayReady } from "../../net/receipts";
import { perform, send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useSecondsUntil } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";
import { Page } from "../../ui/Page";
import { Chat } from "./Chat";
import { Invite } from "./Invite";
import { Prompt, seatOnOffer, seatRequest } from "./Prompt";
import { SettingsSummary } from "./SettingsSummary";

export function WaitingRoom({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const { table, view, you } = scene;
  const [open, setOpen] = useState<"settings" | "rules" | number>();
  // Seats keep their compass points here, so that they stay put as people move.
  const seating = seatingAt({ view, you: null });
  const close = () => setOpen(undefined);
  const asked = seatRequest(scene) ?? (you ? undefined : seatOnOffer(scene));
  const leave = findAction(scene, "table.leave");
  return (
    <Page title={view.settings.name}>
      <h1>{view.settings.name}</h1>
      <div class="columns">
        <div class="stack">
          {!you && view.seats.includes(null) && <TakeSeat scene={scene} />}
          <ul class="room" aria-label="Seats">
            {view.seats.map((_, number) => (
              <li key={number} class={placeOf(seating, number)}>
                <SeatButton scene={scene} number={number} onPress={() => setOpen(number)} />
              </li>
            ))}
            <li class="middle small">Partners sit opposite</li>
          </ul>
          {asked && <Prompt asked={asked} />}
          <Start scene={scene} />
        </div>
        <div class="stack">
          <section class="panel stack">
            <h2>Invite</h2>
            <Invite table={table} />
          </section>
          <section class="panel stack">
            <h2>This table</h2>
            <p>{rulesInWords(view.settings.house_rules)}.</p>
            <p class="quiet small">
              <SettingsSummary view={view} />
            </p>
            <div class="row wrap even">
              <Button does={() => setOpen("rules")}>Rules</Button>
              {findAction(scene, "table.configure") && (
                <Button does={() => setOpen("settings")}>Change</Button>
              )}
              {leave && <Button does={() => perform(leave).then(() => go("/"))}>Leave</Button>}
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
      {typeof open === "number" && <SeatDialog scene={scene} seat={open} onClose={close} />}
    </Page>
  );
}

function TakeSeat({ scene }: { scene: Scene }) {
  const sit = () => send("table.join", { table: scene.table });
  // Only the server knows the reason, and it gives it by refusing.
  if (!findAction(scene, "table.join")) return <Button does={sit}>Why can't I sit?</Button>;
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

function Start({ scene }: { scene: Scene }) {
  const { table, view, you, clockOffset } = scene;
  const secondsToBots = useSecondsUntil(view.offer_bots_at && view.offer_bots_at + clockOffset);
  const empty = view.seats.filter((seat) => !seat).length;
  const unready = view.seats.flatMap((seat, number) =>
    seat && !seat.ready ? [number === you?.seat ? "you" : seat.name] : [],
  );
  const fill = () => send("table.fill", { table }).then(() => you && sayReady(table));
  const awaited = [...unready, ...(empty ? [counted(empty, "more player")] : [])];
  return (
    <>
      <div class="row wrap even">
        {findAction(scene, "table.ready") && (
          <Button class="main" does={() => sayReady(table)}>
            I'm ready
          </Button>
        )}
        {findAction(scene, "table.fill") && (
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

function SeatButton({ scene, number, onPress }: { scene: Scene; number: number; onPress: () => void }) {
  const { view, you } = scene;
  const seat = view.seats[number];
  const uses = [sitAt(scene, number) && "sit", findAction(scene, "table.add_bot", number) && "add a bot"];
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
        {notes
          ? notes.filter(Boolean).join(", ") || (seat.ready ? "" : "not ready")
          : uses.filter(Boolean).join(", or ")}
      </span>
    </button>
  );
}

function sitAt(scene: Scene, seat: number) {
  return findAction(scene, "table.change_seat", seat) ?? findAction(scene, "table.join", seat);
}

function SeatDialog({ scene, seat, onClose }: { scene: Scene; seat: number; onClose: () => void }) {
  const { view, you } = scene;
  const levels = useCatalogue().data?.levels ?? [];
  const holder = view.seats[seat];
  const partners = partnersOf(seatingAt(scene), seat).flatMap((other) => view.seats[other]?.name ?? []);
  const sit = sitAt(scene, seat);
  const addBot = findAction(scene, "table.add_bot", seat);
  // Removing oneself is leaving, which has its own button.
  const remove = seat !== you?.seat && findAction(scene, "table.remove", seat);
  const sitDown = async (command: Command) => {
    onClose();
    await withName(() => perform(command));
  };
  return (
    <Dialog title={`The ${SEAT_NAMES[seat]} seat`} onClose={onClose}>
      <p class="quiet">
        {holder ? `${holder.name} sits here.` : "It is empty."} Its partner is{" "}
        {listed(partners) || "yet to come"}.
      </p>
      {sit && (
        <Button class="main" does={() => sitDown(sit)}>
          Sit here
        </Button>
      )}
      {addBot &&
        levels.map(({ name, description }) => (
          <Button key={name} class="described" does={() => perform({ ...addBot, level: name }).then(onClose)}>
            {capital(name)} bot <span class="quiet small">{description}</span>
          </Button>
        ))}
      {remove && <Button does={() => perform(remove).then(onClose)}>Remove {holder?.name}</Button>}
    </Dialog>
  );
}
