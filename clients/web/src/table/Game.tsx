import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { chime } from "../app/chime";
import { announce } from "../app/notices";
import { muted } from "../app/preferences";
import { Rulebook, useRulebook } from "../lobby/Rulebook";
import { Dialog } from "../ui/Dialog";
import { useMedia, useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { nameOf, namesAt } from "../words/narration";
import { points } from "../words/notation";
import { Chat } from "./Chat";
import { useChoice } from "./choice";
import { Felt } from "./Felt";
import type { Feed, Scene } from "./feed";
import { Hand } from "./Hand";
import { Invite } from "./Invite";
import { Menu, type Panel } from "./Menu";
import { Prompt, whatIsAsked } from "./Prompt";
import { sideName, teamClass, teamsFrom, viewpoint } from "./places";
import { Calls, Sheet } from "./Sheet";
import { Standing } from "./Standing";
import { Trick } from "./Trick";

const FIRST_CHOICE = ".bids .PASS, .hand button:not([aria-disabled=true])";

export function Game({ feed, scene }: { feed: Feed; scene: Scene }) {
  const { view, you } = scene;
  const [panel, open] = useState<Panel>();
  const wide = useMedia("(min-width: 1000px) and (min-height: 520px)");
  const ladder = useRulebook(view.settings.rules).data?.bids;
  const choice = useChoice(scene);
  const asked = whatIsAsked(scene, choice);
  const table = useRef<HTMLElement>(null);
  const [names, from] = [namesAt(view), viewpoint(scene)];
  const between = !scene.trick && (view.phase === "scored" || view.phase === "over");

  useTitle(`${asked.yours ? "● Your turn · " : ""}${view.settings.name}`);
  const call = asked.yours && `${view.turn} ${view.offer?.id}`;
  const hasCards = Boolean(choice.legal && !choice.asking);
  useEffect(() => {
    if (!call) return;
    announce(asked.words);
    chime();
  }, [call]);
  useEffect(() => {
    const isFree =
      document.activeElement === document.body || document.activeElement?.closest(".hand, .prompt");
    if (call && isFree)
      table.current
        ?.querySelector<HTMLElement>(hasCards ? FIRST_CHOICE : ".prompt button")
        ?.focus({ preventScroll: true });
  }, [call, hasCards]);

  const panels: Record<Panel, () => [string, ComponentChildren]> = {
    menu: () => [view.settings.name, <Menu key="menu" scene={scene} open={open} />],
    sheet: () => ["Score sheet", <Scores key="sheet" feed={feed} scene={scene} />],
    chat: () => ["Chat", <Chat key="chat" feed={feed} />],
    rules: () => ["This table's rules", <Rulebook key="rules" rules={view.settings.rules} />],
    invite: () => ["Invite", <Invite key="invite" table={scene.table} />],
    last: () => [
      view.last_winner === null ? "No trick yet" : `${nameOf(names, view.last_winner)} won the last trick`,
      <Trick key="last" plays={view.last_trick} winner={view.last_winner} {...{ from, names, view }} />,
    ],
  };
  const [title, content] = panel ? panels[panel]() : [];
  return (
    <div class="game">
      <main class={`table${you && !between ? " holding" : ""}`} ref={table} data-phase={view.phase}>
        <h1 class="unseen">{view.settings.name}</h1>
        <div class="bar row">
          <button type="button" class="flat" aria-label="Menu" onClick={() => open("menu")}>
            <Icon name="menu" />
          </button>
          <button type="button" class="flat scores" title="Score sheet" onClick={() => open("sheet")}>
            {teamsFrom(scene).map((team) => (
              <span key={team} class="side">
                <span class={`clipped ${teamClass(team, from)}`}>{sideName(scene, team)}</span>{" "}
                <b>{points(view.scores[team])}</b>
              </span>
            ))}
          </button>
          {!wide && <ChatButton feed={feed} onPress={() => open("chat")} />}
        </div>
        {!between && <Standing scene={scene} />}
        <Felt {...{ scene, choice, ladder, between }} onLastTrick={() => open("last")} />
        {!(between && view.phase === "over") && (
          <Prompt asked={asked} hint={choice.legal ? choice.hint : undefined} />
        )}
        {you && !between && <Hand you={you} view={view} choice={choice} />}
      </main>
      {wide && (
        <aside class="beside stack" aria-label="Score sheet and chat">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <section class="panel stack" aria-label="Score sheet" tabIndex={0}>
            <h2>Score sheet</h2>
            <Scores feed={feed} scene={scene} />
          </section>
          <section class="panel stack grow">
            <h2>Chat</h2>
            <Chat feed={feed} />
          </section>
        </aside>
      )}
      {title && (
        <Dialog key={panel} title={title} onClose={() => open(undefined)}>
          {content}
        </Dialog>
      )}
    </div>
  );
}

function Scores({ feed, scene }: { feed: Feed; scene: Scene }) {
  return (
    <>
      <Sheet feed={feed} scene={scene} />
      {scene.view.bids.length > 0 && (
        <div>
          <h3>This hand's auction</h3>
          <Calls scene={scene} />
        </div>
      )}
    </>
  );
}

function ChatButton({ feed, onPress }: { feed: Feed; onPress: () => void }) {
  const unread = feed.unread.value;
  const last = feed.chat.value.filter(({ user }) => !muted.value.includes(user)).pop();
  return (
    <>
      <button
        type="button"
        class="flat"
        aria-label={unread ? `Chat, ${unread} unread` : "Chat"}
        onClick={onPress}
      >
        <Icon name="chat" />
        {unread > 0 && <span class="unread">{unread}</span>}
      </button>
      {unread > 0 && last && (
        <p key={last.id} class="bubble clipped" aria-hidden="true">
          <b>{last.name}</b> {last.text}
        </p>
      )}
    </>
  );
}
