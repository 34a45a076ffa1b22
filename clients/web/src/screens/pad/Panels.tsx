/** The dialogs that a pad's bar and menu open. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { go } from "../../browser/router";
import { ToGroup } from "../../components/groups";
import { Invite } from "../../components/Invite";
import { filledIn, NameFields } from "../../components/NameFields";
import { Preferences } from "../../components/Preferences";
import { Ladder, Rulebook } from "../../components/Rulebook";
import { scoresInWords } from "../../logic/lobby";
import { rulesInWords } from "../../logic/narration";
import { namesOf } from "../../logic/padEntry";
import { bySide } from "../../logic/pads";
import { linkFromPad } from "../../logic/question";
import { Button, Form } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { useFetched } from "../../ui/hooks";
import { Link } from "../../ui/Link";
import { Pending } from "../../ui/Page";
import type { Pad } from "../../wire";
import { listed, t } from "../../words";
import { PlayerKeys } from "./Ask";
import { NewPadLink } from "./NewPadPage";
import { StandingsLink, Stop } from "./Night";
import { Figures, Line } from "./Sheet";
import { sendNow } from "./sendNow";

export type Panel =
  "menu" | "ladder" | "share" | "rules" | "ask" | "games" | "names" | "dealer" | "stop" | "forget";

type Props = { pad: Pad; open: (panel?: Panel) => void };

type Opening = { openLine: (hand: number, earlier?: Pad) => void };

export function Panels({ pad, panel, open, openLine }: Props & Opening & { panel: Panel }) {
  const props = { pad, open };
  const panels: Record<Panel, [title: string, content: VNode]> = {
    menu: [t("table.menu"), <Menu {...props} />],
    ladder: [t("lobby.bid_values"), <Ladder bids={pad.ladder} />],
    share: [t("pad.share"), <Invite path={`/p/${pad.id}`} about={t("pad.share_about")} showsQr />],
    rules: [t("table.rules_and_glossary"), <Rulebook rules={pad.rules} />],
    ask: [t("ask.whose"), <WhoseHand pad={pad} />],
    games: [t("pad.games"), <Games {...{ pad, openLine }} />],
    names: [t("pad.names"), <Names {...props} />],
    dealer: [t("pad.whose_deal"), <Dealer {...props} />],
    stop: [t("pad.stop"), <Stop pad={pad} onDone={() => open()} />],
    forget: [t("pad.forget"), <Forget pad={pad} />],
  };
  const [title, content] = panels[panel];
  return (
    <Dialog key={panel} title={title} onClose={() => open()}>
      {content}
    </Dialog>
  );
}

function Menu({ pad, open }: Props) {
  const { night, closed, over } = pad;
  return (
    <>
      <div class="menu">
        {night ? (
          <StandingsLink night={night} />
        ) : (
          <Button does={() => open("games")}>{t("pad.games")}</Button>
        )}
        <Button does={() => open("rules")}>{t("table.rules_and_glossary")}</Button>
        <Button does={() => open("ask")}>{t("ask.title")}</Button>
        {!pad.names_fixed && !closed && <Button does={() => open("names")}>{t("pad.names")}</Button>}
        {night && !over && <Button does={() => open("stop")}>{t("pad.stop")}</Button>}
        <Button does={() => open("forget")}>{t("pad.forget")}</Button>
        {!night && <NewPadLink pad={pad} />}
        <Link class="button" href="/">
          {t("common.lobby")}
        </Link>
        <ToGroup pad={pad.id} />
      </div>
      <Preferences realCards />
      {pad.changes.length > 0 && <p class="quiet small">{rulesInWords(pad.changes)}</p>}
    </>
  );
}

function Games({ pad, openLine }: Opening & { pad: Pad }) {
  const [shown, setShown] = useState<number[]>([]);
  return (
    <>
      <p>{t("table.games_won", { wins: bySide(pad, pad.wins) })}</p>
      {[...pad.earlier, pad].map(({ scores, winners }, index) => {
        const [game, names] = [index + 1, namesOf(pad, winners)];
        const result = names.length > 0 && t("result.won", { names, count: names.length });
        return (
          <details key={game} class="pad-game" onToggle={() => setShown([...new Set([...shown, game])])}>
            <summary>
              {[t("pad.progress", { game }), scoresInWords(scores), result].filter(Boolean).join(" · ")}
            </summary>
            {game === pad.game ? (
              <WholeSheet pad={pad} onOpen={openLine} />
            ) : (
              shown.includes(game) && <EarlierSheet id={pad.id} {...{ game, openLine }} />
            )}
          </details>
        );
      })}
    </>
  );
}

function EarlierSheet({ id, game, openLine }: Opening & { id: string; game: number }) {
  const fetched = useFetched<Pad>(`/api/pads/${id}?game=${game}`);
  return fetched.data ? (
    <WholeSheet pad={fetched.data} onOpen={(hand) => openLine(hand, fetched.data)} />
  ) : (
    <Pending of={fetched} />
  );
}

function WholeSheet({ pad, onOpen }: { pad: Pad; onOpen: (hand: number) => void }) {
  return (
    <div class="pad-sheet paper">
      <div class="by-side column-heads" aria-hidden="true">
        {pad.sides.map((_, side) => (
          <b key={side} class={`side-names team-${side}`}>
            {listed(namesOf(pad, [side]))}
          </b>
        ))}
      </div>
      <ol>
        {pad.sheet.map((line, index) => (
          <Line key={index} hand={index + 1} text={line.headline} onOpen={onOpen}>
            <Figures {...{ pad, line }} />
          </Line>
        ))}
      </ol>
    </div>
  );
}

function Names({ pad, open }: Props) {
  const [names, setNames] = useState(pad.names);
  const save = () => sendNow("pad.configure", { pad: pad.id, names: filledIn(names) }).then(() => open());
  return (
    <Form verb={t("common.save")} does={save}>
      <NameFields names={names} sides={pad.sides} onChange={setNames} />
    </Form>
  );
}

function Dealer({ pad, open }: Props) {
  const choose = (dealer: number) => sendNow("pad.configure", { pad: pad.id, dealer }).then(() => open());
  return (
    <PlayerKeys
      pad={pad}
      keyFor={(seat) => ({
        type: "button",
        "aria-current": seat === pad.dealer,
        onClick: () => attempt(choose(Number(seat))),
      })}
    />
  );
}

/** Once the game is over, the question is about its last hand. */
function WhoseHand({ pad }: { pad: Pad }) {
  const lines = Math.max(0, pad.sheet.length - Number(pad.over));
  return (
    <PlayerKeys
      pad={pad}
      keyFor={(seat) => ({ type: "button", onClick: () => go(linkFromPad(pad, Number(seat), lines)) })}
    />
  );
}

function Forget({ pad }: { pad: Pad }) {
  return (
    <Form
      verb={t("pad.forget")}
      danger
      does={() => sendNow("pad.forget", { pad: pad.id }).then(() => go("/"))}
    >
      <p>{t("pad.forget_about")}</p>
    </Form>
  );
}
