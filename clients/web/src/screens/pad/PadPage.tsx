import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { announce, tell } from "../../browser/notices";
import { largePrint } from "../../browser/preferences";
import { useAwake } from "../../components/useAwake";
import { alteration, bySide, type Correction, draftOn, whoPlays } from "../../logic/pads";
import { isRefusal } from "../../net/http";
import type { PadOutbox } from "../../net/padOutbox";
import { connection } from "../../net/socket";
import { WatchedPad } from "../../net/watchedPad";
import { Button } from "../../ui/controls";
import { useTitle } from "../../ui/hooks";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { Page, Pending } from "../../ui/Page";
import type { Pad } from "../../wire";
import { sentences, t } from "../../words";
import { Desk } from "./Desk";
import { HandDialog } from "./HandDialog";
import { NightHeading } from "./Night";
import { type Panel, Panels } from "./Panels";
import { Scoreboard } from "./Scoreboard";
import { Sheet } from "./Sheet";
import "../../components/cloth.css";
import "./pad.css";

// With real cards a hand takes several minutes, and there is tea between games.
const IDLE_MS = 30 * 60_000;

export function PadPage({ id }: { id: string }) {
  const watched = useMemo(() => new WatchedPad(connection, id), [id]);
  useEffect(() => watched.open(), [watched]);
  const [pad, refusal] = [watched.state.value, watched.refusal.value];
  if (pad && !refusal) return <OpenPad pad={pad} outbox={watched.outbox} />;
  const { waiting } = watched.outbox.state;
  const retry = isRefusal(refusal, "not_found") ? undefined : () => watched.watch();
  return (
    <Page title={t("lobby.score_pad")} narrow>
      <h1>{t("lobby.score_pad")}</h1>
      <Pending of={{ error: refusal?.message, retry }} />
      {waiting.length > 0 && <p>{t("pad.hands_wait", { count: waiting.length })}</p>}
      {refusal && <Link href="/p">{t("pad.new")}</Link>}
    </Page>
  );
}

function OpenPad({ pad, outbox }: { pad: Pad; outbox: PadOutbox }) {
  const [panel, open] = useState<Panel>();
  // A line of an earlier game comes with that game's sheet.
  const [opened, setOpened] = useState<{ hand: number; earlier?: Pad }>();
  const [correction, setCorrection] = useState<Correction>();
  const { waiting } = outbox.state;
  const draft = draftOn(pad, outbox.state);
  const openLine = (hand: number, earlier?: Pad) => {
    open(undefined);
    setOpened({ hand, earlier });
  };
  const correct = (chosen?: Correction) => {
    setOpened(undefined);
    setCorrection(chosen);
  };
  useEffect(() => correct(undefined), [pad.game]);
  useTitle(pad.night?.heading ?? whoPlays(pad));
  useNews(pad);
  useAwake(!pad.closed, `${pad.seq} ${waiting.length} ${draft.replies.length}`, IDLE_MS);
  return (
    <div class={`pad sides-${pad.sides.length}${largePrint.value ? " large" : ""}`}>
      <header class="pad-bar row">
        <Button class="flat" aria-label={t("table.menu")} does={() => open("menu")}>
          <Icon name="menu" />
        </Button>
        <h1 class="grow">{t("pad.progress", { game: pad.game, hand: pad.over ? undefined : draft.hand })}</h1>
        <Button does={() => open("ladder")}>{t("pad.bids")}</Button>
        <Button does={() => open("share")}>{t("invite.share")}</Button>
      </header>
      <main>
        {pad.night && <NightHeading night={pad.night} over={pad.over} />}
        <Scoreboard pad={pad} />
        <Sheet {...{ pad, waiting }} onOpen={openLine} />
        <Desk {...{ pad, outbox, correction, setCorrection, open }} />
      </main>
      {opened && (
        <HandDialog
          pad={opened.earlier ?? pad}
          outbox={outbox}
          hand={opened.hand}
          onCorrect={correct}
          onClose={() => setOpened(undefined)}
        />
      )}
      {panel && <Panels {...{ pad, panel, open, openLine }} />}
    </div>
  );
}

/** Everyone is shown that a line has changed, and a screen reader is told each new one. */
function useNews(pad: Pad): void {
  const last = useRef(pad);
  useEffect(() => {
    const before = last.current;
    last.current = pad;
    const altered = alteration(before, pad);
    const line = pad.sheet[pad.sheet.length - 1];
    if (altered) tell(altered);
    else if (line && pad.sheet.length > before.sheet.length)
      announce(
        sentences(t("event.hand_scored", line), t("table.score", { scores: bySide(pad, pad.scores) })),
      );
  }, [pad]);
}
