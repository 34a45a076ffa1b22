import { useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { cameFrom } from "../../browser/router";
import { AskToNotify } from "../../components/AskToNotify";
import { CallLink, CallLinkForm } from "../../components/CallLink";
import { Countdown } from "../../components/Countdown";
import { useCatalogue } from "../../components/catalogue";
import { useGroups } from "../../components/groups";
import { HowMany } from "../../components/HowMany";
import { Invite } from "../../components/Invite";
import { LanguageSwitch } from "../../components/LanguageSwitch";
import { Rulebook } from "../../components/Rulebook";
import { SettingsDialog } from "../../components/SettingsDialog";
import {
  allActions,
  changeableSettings,
  findAction,
  type OpenPrompt,
  promptOf,
  promptsOf,
} from "../../logic/actions";
import { rulesInWords, winsInWords } from "../../logic/narration";
import type { Scene } from "../../logic/pacing";
import { routeOf } from "../../logic/routes";
import { settingsInWords, withPlayers } from "../../logic/settings";
import { me } from "../../net/identity";
import { sayReady } from "../../net/receipts";
import { perform, send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { LazyPart } from "../../ui/LazyPart";
import { Link } from "../../ui/Link";
import { Page } from "../../ui/Page";
import { rich, t } from "../../words";
import { ActionButton } from "./ActionButton";
import { Arming } from "./Arming";
import { Chat, UnreadChat } from "./Chat";
import { News } from "./News";
import { answerAwaited, Question } from "./Question";
import { AutoPlay, Onward, When } from "./SlowGame";
import { Status, useStatus } from "./Status";
import { useTurnAlert, useWakeLock } from "./useDevice";
import { WaitingSeats } from "./WaitingSeats";
import { WaysIn } from "./WaysIn";

const loadGroup = () => import("./OfGroup");
const loadPartners = () => import("./RecentPartners");

export function WaitingRoom({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const { table, view } = scene;
  const [question, status] = [promptOf(scene, "question"), useStatus(scene)];
  const asides = promptsOf(scene, "aside", Date.now() - scene.clockOffset);
  const aside = asides.find(({ kind }) => kind !== "absent");
  // Whoever went to another tab while the seats filled is called back.
  const awaited = [question, status].find((each) => each?.yours);
  useTurnAlert(scene, answerAwaited(question) || awaited?.kind, awaited?.text ?? "");
  useWakeLock(scene);
  const groups = useGroups({ table });
  const [group] = groups ?? [];
  // A guess until the server answers, so that the seats do not move.
  const isOfGroup = groups ? Boolean(group) : routeOf(cameFrom()).screen === "group";
  const invites = view.host === me.value?.id && !isOfGroup;
  return (
    <Page title={view.settings.name} isWaiting={Boolean(awaited)}>
      <h1 class="clipped">{view.settings.name}</h1>
      <div class="waiting-news">
        {question?.yours ? <Question question={question} scene={scene} /> : <News watched={watched} />}
      </div>
      <div class="waiting-room columns">
        <div class="stack">
          {aside && <TakeSeat {...{ aside, scene }} />}
          <div class="seats stack">
            {changeableSettings(scene).includes("rules") && <TableSize scene={scene} />}
            {changeableSettings(scene).includes("slow") && <When scene={scene} />}
            <WaitingSeats scene={scene} />
            <UnreadChat watched={watched} />
            <Start {...{ status, scene }} />
            {question && !question.yours && <p>{question.text}</p>}
            {asides.map(
              (each) => each.kind === "absent" && <Absent key={each.text} prompt={each} scene={scene} />,
            )}
            <div class="extras stack">
              {view.settings.slow && scene.you && <SlowStart scene={scene} />}
              <Call scene={scene} />
            </div>
          </div>
        </div>
        <div class="stack">
          {group && <LazyPart load={loadGroup} draw={({ OfGroup }) => <OfGroup group={group} />} />}
          <section class={`invitation panel stack${invites ? " first" : ""}`}>
            <h2>{t("table.invite")}</h2>
            <Invite path={`/t/${table}`} />
          </section>
          {invites && view.settings.private && (
            <p class="panel">
              {rich("group.suggestion", { link: <Link href="/f">{t("group.make")}</Link> })}
            </p>
          )}
          {findAction(scene, "table.invite") && (
            <LazyPart load={loadPartners} draw={({ RecentPartners }) => <RecentPartners scene={scene} />} />
          )}
          <ThisTable scene={scene} />
          <section class="panel stack">
            <h2>{t("table.chat")}</h2>
            <Chat watched={watched} />
          </section>
          <LanguageSwitch />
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

/** Whoever has said yes to a slow game need not stay. */
function SlowStart({ scene }: { scene: Scene }) {
  const isReady = !findAction(scene, "table.ready");
  return (
    <div class="panel stack">
      <p>{t("slow.before_the_start", { ready: isReady })}</p>
      {isReady && <AskToNotify why={t("slow.why_notify")} />}
      <AutoPlay scene={scene} />
      {isReady && <Onward scene={scene} />}
    </div>
  );
}

function Call({ scene }: { scene: Scene }) {
  const [isOpen, setOpen] = useState(false);
  const [link, close] = [scene.you?.call_link, () => setOpen(false)];
  const save = (call_link: string) => send("table.configure", { table: scene.table, call_link }).then(close);
  return (
    <>
      {link && <CallLink link={link} />}
      {changeableSettings(scene).includes("call_link") && (
        <Button does={() => setOpen(true)}>{t("call.set", { has: Boolean(link) })}</Button>
      )}
      {isOpen && (
        <Dialog title={t("setting.call_link")} onClose={close}>
          <CallLinkForm {...{ link, save }} />
        </Dialog>
      )}
    </>
  );
}

function TakeSeat({ aside, scene }: { aside: OpenPrompt; scene: Scene }) {
  const { changes } = scene.view.settings;
  const needsAccount = aside.kind === "cannot_sit" && scene.view.settings.rated && !me.value?.username;
  return (
    <div class="arrival panel stack">
      <p role="status">{aside.text}</p>
      {aside.answers.length > 0 && changes.length > 0 && <p class="quiet small">{rulesInWords(changes)}</p>}
      <WaysIn ways={aside.answers} />
      {needsAccount && (
        <Link class="button main" href="/me">
          {t("waiting.sign_in")}
        </Link>
      )}
    </div>
  );
}

/** How to go on without someone who is away, or how long until that is possible. */
function Absent({ prompt: { text, until, answers }, scene }: { prompt: OpenPrompt; scene: Scene }) {
  const [way] = answers;
  if (way) {
    return (
      <Arming kind="even">
        <ActionButton action={way} />
      </Arming>
    );
  }
  return (
    <div class="row quiet">
      <p class="grow">{text}</p>
      {until && <Countdown until={until + scene.clockOffset} />}
    </div>
  );
}

function Start({ status, scene }: { status?: OpenPrompt; scene: Scene }) {
  const { table, view, you } = scene;
  const [ready, fill] = [findAction(scene, "table.ready"), findAction(scene, "table.fill")];
  const wins = winsInWords(view);
  return (
    <>
      <div class="start">
        {you && (
          // It stays once pressed, so that a second tap cannot land on the button that would take its place.
          <Button class="main" disabled={!ready} does={() => sayReady(table)}>
            {ready?.label ?? t("waiting.you_are_ready")}
          </Button>
        )}
        {fill && (
          // For a player, the same press says that they are ready.
          <ActionButton
            class={status?.kind === "offer_bots" ? "fill main" : "fill"}
            action={you ? { ...fill, label: t("waiting.start_with_bots") } : fill}
            does={() => perform(fill).then(() => you && sayReady(table))}
          />
        )}
      </div>
      <Status {...{ status, scene }} />
      {wins && <p class="quiet small">{wins}</p>}
    </>
  );
}

function ThisTable({ scene }: { scene: Scene }) {
  const { table, view } = scene;
  const [open, setOpen] = useState<"settings" | "rules">();
  const close = () => setOpen(undefined);
  const [configure, leave] = [findAction(scene, "table.configure"), findAction(scene, "table.leave")];
  return (
    <section class="panel stack">
      <h2>{t("waiting.this_table")}</h2>
      <p>{settingsInWords(view)}</p>
      {view.settings.changes.length > 0 && <p>{rulesInWords(view.settings.changes)}</p>}
      <div class="row wrap even">
        <Button does={() => setOpen("rules")}>{t("common.rules")}</Button>
        {configure && <Button does={() => setOpen("settings")}>{configure.label}</Button>}
        {leave?.label && <ActionButton action={leave} />}
      </div>
      {allActions(scene, "table.readmit").map((readmit) => {
        const name = view.removed?.find(({ id }) => id === readmit.user)?.name;
        return (
          <div key={readmit.user} class="row wrap">
            <p class="grow">{rich("waiting.banned", { name: <bdi>{name}</bdi> })}</p>
            <ActionButton action={readmit} />
          </div>
        );
      })}
      {open === "settings" && (
        <SettingsDialog
          current={view.settings}
          callLink={scene.you?.call_link}
          onClose={close}
          onSave={(settings) => send("table.configure", { table, ...settings })}
        />
      )}
      {open === "rules" && (
        <Dialog title={t("table.rules_here")} onClose={close}>
          <Rulebook rules={view.settings.rules} />
        </Dialog>
      )}
    </section>
  );
}
