import { useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { go } from "../../browser/router";
import { useCatalogue } from "../../components/catalogue";
import { HowMany } from "../../components/HowMany";
import { Invite } from "../../components/Invite";
import { NameForm } from "../../components/NameDialog";
import { Rulebook } from "../../components/Rulebook";
import { SettingsDialog } from "../../components/SettingsDialog";
import { allActions, changeableSettings, findAction } from "../../logic/actions";
import { rulesInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { seatRequestAt } from "../../logic/questions";
import { withPlayers } from "../../logic/settings";
import { knockAt, knockLabel, whomItWaitsFor, winsSoFar } from "../../logic/waitingRoom";
import { isNamed, me } from "../../net/identity";
import { sayReady } from "../../net/receipts";
import { perform, send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { ConfirmDialog } from "../../ui/ConfirmDialog";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useSecondsUntil } from "../../ui/hooks";
import { LazyPart } from "../../ui/LazyPart";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { Chat } from "./Chat";
import { News } from "./News";
import { Prompt, seatOnOffer } from "./Prompt";
import { Question } from "./Question";
import { SettingsSummary } from "./SettingsSummary";
import { WaitingSeats } from "./WaitingSeats";

const loadPartners = () => import("./RecentPartners");

export function WaitingRoom({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const { table, view, you } = scene;
  const [request, offered] = [seatRequestAt(scene), you ? undefined : seatOnOffer(scene)];
  const knock = view.knocking?.id === me.value?.id ? undefined : knockAt(scene);
  const unseated = watched.unseated.value;
  return (
    <Page title={view.settings.name}>
      <h1 class="clipped">{view.settings.name}</h1>
      <div class="waiting-news">
        <News watched={watched} />
      </div>
      <div class="waiting-room columns">
        <div class="stack">
          {unseated && (
            <p class="arrival loss" role="alert">
              {unseated}
            </p>
          )}
          {!you && <TakeSeat scene={scene} />}
          {knock && (
            <div class="arrival">
              <Question question={knock} scene={scene} />
            </div>
          )}
          <div class="seats stack">
            {request && <Question question={request} scene={scene} />}
            {changeableSettings(scene).includes("rules") && <TableSize scene={scene} />}
            <WaitingSeats scene={scene} />
            {offered && <Prompt asked={offered} />}
            <Start scene={scene} />
          </div>
        </div>
        <div class="stack">
          <section class="invitation panel stack">
            <h2>Invite</h2>
            <Invite path={`/t/${table}`} />
          </section>
          {findAction(scene, "table.invite") && (
            <LazyPart load={loadPartners} draw={({ RecentPartners }) => <RecentPartners scene={scene} />} />
          )}
          <ThisTable scene={scene} />
          <section class="panel stack">
            <h2>Chat</h2>
            <Chat watched={watched} />
          </section>
        </div>
      </div>
    </Page>
  );
}

function TableSize({ scene: { table, view } }: { scene: Scene }) {
  const catalogue = useCatalogue().data;
  const [, setAnswered] = useState(0);
  const { rules } = view.settings;
  if (!catalogue) return <div class="how-many" />;
  const resize = async (players: number) => {
    await attempt(send("table.configure", { table, rules: withPlayers(catalogue, rules, players) }));
    // After a refusal, drawing again puts the mark back on the table's real number.
    setAnswered((count) => count + 1);
  };
  return <HowMany {...{ catalogue, rules }} onChange={resize} />;
}

function TakeSeat({ scene }: { scene: Scene }) {
  const { view, cannot_sit } = scene;
  const join = findAction(scene, "table.join");
  const way = join ?? findAction(scene, "table.knock");
  if (view.knocking && view.knocking.id === me.value?.id) {
    return (
      <p class="arrival panel" role="status">
        You have asked for one more seat. Waiting for the host's answer.
      </p>
    );
  }
  if (cannot_sit && !way) {
    return (
      <div class="arrival panel stack">
        <p>{cannot_sit}</p>
        {view.settings.rated && !me.value?.username && (
          <Link class="button main" href="/me">
            Sign in or register
          </Link>
        )}
      </div>
    );
  }
  if (!way)
    return view.seats.includes(null) ? null : (
      <p class="arrival">
        Every seat is taken, so you are watching.
        {view.settings.private &&
          view.seats.some((seat) => seat?.level) &&
          " Ask the host to remove a bot, or take its seat once the game has begun."}
      </p>
    );
  const verb = join ? "Take a seat" : knockLabel(view.seats.length);
  return (
    <div class={`arrival stack${isNamed.value ? "" : " panel"}`}>
      {!join && <p>Every seat is taken, but there can be one more.</p>}
      {isNamed.value ? (
        <Button class={join ? "main big" : "main"} does={() => perform(way)}>
          {verb}
        </Button>
      ) : (
        <NameForm verb={verb} next={() => perform(way)} />
      )}
    </div>
  );
}

function Start({ scene }: { scene: Scene }) {
  const { table, view, you, clockOffset } = scene;
  const [asking, setAsking] = useState(false);
  const secondsToBots = useSecondsUntil(view.offer_bots_at && view.offer_bots_at + clockOffset);
  const unseatAt = you ? view.seats[you.seat]?.unseat_at : undefined;
  const secondsSeated = useSecondsUntil(unseatAt && unseatAt + clockOffset);
  const fill = findAction(scene, "table.fill");
  const startWithBots = () => send("table.fill", { table }).then(() => you && sayReady(table));
  // Only the host knows who else was invited.
  const asksFirst = view.settings.private && view.host !== me.value?.id;
  const wins = winsSoFar(scene);
  return (
    <>
      <div class="start">
        {you && (
          // It stays once pressed, so that a second tap cannot land on the button that would take its place.
          <Button class="main" disabled={!findAction(scene, "table.ready")} does={() => sayReady(table)}>
            {view.seats[you.seat]?.ready ? "You are ready" : "I'm ready"}
          </Button>
        )}
        {fill && (
          <Button
            class={secondsToBots === 0 ? "fill main" : "fill"}
            does={() => (asksFirst ? setAsking(true) : startWithBots())}
          >
            Start with bots
          </Button>
        )}
      </div>
      <p role="status">
        {secondsToBots === 0 && fill ? "Nobody else has come yet. " : ""}
        {whomItWaitsFor(scene)}
      </p>
      {secondsSeated !== undefined && (
        <p class="loss">
          Say that you are ready within {secondsSeated} s, or your seat goes to someone else.
        </p>
      )}
      {wins && <p class="quiet small">{wins}</p>}
      {asking && fill && (
        <ConfirmDialog
          title="Start without the others?"
          verb="Fill the seats with bots"
          does={startWithBots}
          onClose={() => setAsking(false)}
        >
          The host may be expecting more people. Anyone who comes later must wait for the next deal to take a
          bot's seat.
        </ConfirmDialog>
      )}
    </>
  );
}

function ThisTable({ scene }: { scene: Scene }) {
  const { table, view } = scene;
  const [open, setOpen] = useState<"settings" | "rules">();
  const close = () => setOpen(undefined);
  const leave = findAction(scene, "table.leave");
  return (
    <section class="panel stack">
      <h2>This table</h2>
      <p>
        <SettingsSummary view={view} />
      </p>
      {view.settings.house_rules.length > 0 && (
        <p class="quiet small">{rulesInWords(view.settings.house_rules)}.</p>
      )}
      <div class="row wrap even">
        <Button does={() => setOpen("rules")}>Rules</Button>
        {findAction(scene, "table.configure") && <Button does={() => setOpen("settings")}>Change</Button>}
        {leave && <Button does={() => perform(leave).then(() => go("/"))}>Leave</Button>}
      </div>
      {allActions(scene, "table.readmit").map((readmit) => {
        const name = view.removed?.find(({ id }) => id === readmit.user)?.name;
        return (
          <div key={readmit.user} class="row">
            <p class="grow">
              <bdi>{name}</bdi> is banned.
            </p>
            <Button aria-label={`Let back in: ${name}`} does={() => perform(readmit)}>
              Let back in
            </Button>
          </div>
        );
      })}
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
    </section>
  );
}
