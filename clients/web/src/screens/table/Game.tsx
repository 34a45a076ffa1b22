import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { chime } from "../../browser/chime";
import { announce } from "../../browser/notices";
import { firstGame } from "../../browser/preferences";
import { Suited } from "../../cards/suits";
import { AskToNotify } from "../../components/AskToNotify";
import { CallLink, CallLinkForm, hostOf } from "../../components/CallLink";
import { Countdown } from "../../components/Countdown";
import { Invite } from "../../components/Invite";
import { Rulebook } from "../../components/Rulebook";
import { promptOf } from "../../logic/actions";
import type { Scene } from "../../logic/pacing";
import { isWorthOpening } from "../../logic/recap";
import { seatingAt } from "../../logic/seating";
import { isPlaying } from "../../net/invites";
import { send } from "../../net/socket";
import type { WatchedTable } from "../../net/watchedTable";
import { Button } from "../../ui/controls";
import { BesideTitle, Dialog, useCloseOnBack } from "../../ui/Dialog";
import { useMedia, useTitle } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { t } from "../../words";
import { Chat } from "./Chat";
import { Clock } from "./Clock";
import { ContractBar } from "./ContractBar";
import { Felt } from "./Felt";
import { Hand } from "./Hand";
import { LastTrick } from "./LastTrick";
import { Menu, type Panel } from "./Menu";
import { News } from "./News";
import { Note } from "./Note";
import { People } from "./People";
import { type Asked, forOnlooker, Prompt, whatIsAsked } from "./Prompt";
import { answerAwaited, Question } from "./Question";
import { Recap } from "./Recap";
import { Auction, ScoreSheet, ThisHand } from "./ScoreSheet";
import { Scores } from "./Scores";
import { Afterwards, HandSummary } from "./Summary";
import { useTurnAlert, useWakeLock } from "./useDevice";
import { useFocus } from "./useFocus";
import { useForcedCard } from "./useForcedCard";
import { useMoveChoice } from "./useMoveChoice";
import { useLingeringSummary } from "./useSummary";

// What two lines in the bar hold.
const HOST_LETTERS = 24;

export function Game({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  const { view, you } = scene;
  const [panel, open] = useState<Panel>();
  const wide = useMedia("(min-width: 1000px) and (min-height: 600px)");
  const choice = useMoveChoice(scene);
  const isForced = useForcedCard(scene, choice);
  const asked: Asked = isForced ? { words: t("table.playing_forced") } : whatIsAsked(scene, choice);
  const table = useRef<HTMLElement>(null);
  const seating = seatingAt(scene);
  const [summary, putSummaryAway] = useLingeringSummary(scene);
  const between = Boolean(summary) || view.phase === "scored" || view.phase === "over";
  const afterSummary: Asked | undefined = summary && {
    words: asked.yours ? asked.words : t("table.next_dealt"),
    yours: asked.yours,
    buttons: (
      <Button class="main" does={putSummaryAway}>
        {t("action.go_on")}
      </Button>
    ),
  };
  const previous = watched.sheet.value.slice(-1)[0];

  const tip = firstGame.value === scene.table && t("table.hint_tip");
  const hint = !summary && choice.legal && (choice.selection.hint ?? tip);
  const question = promptOf(scene, "question");
  const aside = forOnlooker(scene);
  const ownDeadline = view.to_act === you?.seat ? view.deadline : null;

  const { name } = view.settings;
  const isWaiting = asked.yours || question?.yours;
  useTitle(isWaiting ? t("table.your_turn_at", { table: name }) : name, isWaiting);
  const recap = watched.recap.value;
  useEffect(() => {
    if (isWorthOpening(recap)) open("recap");
  }, [recap]);
  // What is being read stays, though play goes on behind it.
  const shownRecap = useRef(recap);
  if (recap.length) shownRecap.current = recap;
  const decision = Boolean(asked.yours) && `${view.turn}`;
  useEffect(() => {
    if (!decision) return;
    announce(asked.words);
    chime();
  }, [decision]);
  useEffect(() => {
    if (you?.partner) announce(t("table.you_hold_the_call"));
  }, [you?.partner]);
  useTurnAlert(scene, answerAwaited(question) || decision, question?.text ?? asked.words);
  useWakeLock(scene);
  const hasGame = Boolean(you) && view.phase !== "over";
  useEffect(() => {
    isPlaying.value = hasGame;
    return () => (isPlaying.value = false);
  }, [hasGame]);
  useFocus(table, choice, !summary && decision, panel !== undefined);
  useCloseOnBack(choice.cancel, Boolean(choice.selection.asking || choice.selection.calling));

  const saveCallLink = (call_link: string) =>
    send("table.configure", { table: scene.table, call_link }).then(() => open(undefined));
  const panels: Record<Panel, () => [string, ComponentChildren]> = {
    menu: () => [name, <Menu key="menu" scene={scene} open={open} />],
    sheet: () => [t("common.score_sheet"), <SheetAndAuction key="sheet" watched={watched} scene={scene} />],
    chat: () => [t("table.chat"), <Chat key="chat" watched={watched} />],
    rules: () => [t("table.rules_here"), <Rulebook key="rules" rules={view.settings.rules} />],
    invite: () => [t("table.invite"), <Invite key="invite" path={`/t/${scene.table}`} />],
    call: () => [
      t("setting.call_link"),
      <CallLinkForm key="call" link={you?.call_link} save={saveCallLink} />,
    ],
    people: () => [t("table.people"), <People key="people" watched={watched} />],
    previous: () => [
      t("table.previous_hand"),
      previous && <HandSummary key="previous" summary={previous} seating={seating} />,
    ],
    recap: () => [
      t("slow.since_you_left"),
      <Recap key="recap" lines={shownRecap.current} scene={scene} onClose={() => open(undefined)} />,
    ],
    notify: () => [
      t("slow.notifications"),
      <AskToNotify key="notify" why={t("slow.why_notify")} onAnswer={() => open(undefined)} />,
    ],
    last: () => [t("table.last_trick"), <LastTrick key="last" scene={scene} />],
  };
  const [title, content] = panel ? panels[panel]() : [];
  return (
    <BesideTitle.Provider
      value={<Clock until={ownDeadline ?? (question?.yours ? question.until : null)} scene={scene} />}
    >
      <div class="game">
        <main
          class={`table${between ? " scoring" : you ? " holding" : ""}`}
          ref={table}
          data-phase={view.phase}
        >
          <h1 class="unseen">{name}</h1>
          <div class={view.sides.length > 3 ? "bar row crowded" : "bar row"}>
            <button type="button" class="flat" aria-label={t("table.menu")} onClick={() => open("menu")}>
              <Icon name="menu" />
            </button>
            <Scores scene={scene} wide={wide} onPress={() => open("sheet")} />
            {view.tournament?.ends_at && (
              <span class="round-clock" title={t("table.round_clock")}>
                <Countdown until={view.tournament.ends_at + scene.clockOffset} after={t("table.last_hand")} />
              </span>
            )}
            {you?.call_link && <CallButton link={you.call_link} openMenu={() => open("menu")} />}
            {!wide && <ChatButton watched={watched} onPress={() => open("chat")} />}
          </div>
          {!between && <ContractBar scene={scene} />}
          {question ? (
            <Question question={question} scene={scene} />
          ) : hint ? (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
            <p class="hint paper" tabIndex={0}>
              <Suited text={hint} />
            </p>
          ) : (
            !choice.selection.asking && (
              <News watched={watched}>{!between && <Note {...{ watched, scene, open }} />}</News>
            )
          )}
          <Felt scene={summary ?? scene} {...{ choice, between }} onLastTrick={() => open("last")} />
          {view.phase === "over" ? (
            <Afterwards scene={scene} />
          ) : (
            <Prompt asked={afterSummary ?? asked} clock={<Clock until={ownDeadline} scene={scene} />} />
          )}
          {you && !between && <Hand you={you} view={view} choice={choice} />}
          {aside && (
            <div class="onlooker">
              <Prompt asked={aside} />
            </div>
          )}
        </main>
        {wide && (
          <aside class="beside stack" aria-label={t("table.sheet_and_chat")}>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
            <section class="panel stack scrolls" aria-label={t("common.score_sheet")} tabIndex={0}>
              <h2>{t("common.score_sheet")}</h2>
              <ScoreSheet watched={watched} scene={scene} />
            </section>
            <ThisHand scene={scene} />
            <section class="panel stack grow">
              <h2>{t("table.chat")}</h2>
              <Chat watched={watched} />
            </section>
          </aside>
        )}
        {title && (
          <Dialog key={panel} title={title} onClose={() => open(undefined)}>
            {content}
          </Dialog>
        )}
      </div>
    </BesideTitle.Provider>
  );
}

function SheetAndAuction({ watched, scene }: { watched: WatchedTable; scene: Scene }) {
  return (
    <>
      <ScoreSheet watched={watched} scene={scene} />
      {scene.view.bids.length > 0 && (
        <div>
          <h3>{t("table.this_auction")}</h3>
          <Auction scene={scene} />
        </div>
      )}
    </>
  );
}

/** A host that the bar cannot show whole is shown in the menu, before anyone goes there. */
function CallButton({ link, openMenu }: { link: string; openMenu: () => void }) {
  if (hostOf(link).length <= HOST_LETTERS) return <CallLink link={link} compact />;
  return (
    <button type="button" class="flat" aria-label={t("setting.call_link")} onClick={openMenu}>
      <Icon name="video" />
    </button>
  );
}

function ChatButton({ watched, onPress }: { watched: WatchedTable; onPress: () => void }) {
  const unread = watched.unread.value;
  return (
    <button
      type="button"
      class="flat"
      aria-label={unread ? t("table.chat_unread", { count: unread }) : t("table.chat")}
      onClick={onPress}
    >
      <Icon name="chat" />
      {unread > 0 && <span class="unread">{unread}</span>}
    </button>
  );
}
