import { useEffect, useState } from "preact/hooks";
import { scoresInWords } from "../logic/lobby";
import { whoPlays } from "../logic/pads";
import { connection, send } from "../net/socket";
import { Button } from "../ui/controls";
import { Link } from "../ui/Link";
import type { PadRow } from "../wire";
import { t } from "../words";

const AT_FIRST = 5;

/** The score pads that the user made or wrote on, the latest first. */
export function YourPads() {
  const [pads, setPads] = useState<PadRow[]>([]);
  const [showsAll, setShowsAll] = useState(false);
  useEffect(() => {
    const ask = () => send("pad.mine", {}).then((answer) => setPads(answer.pads));
    return connection.onEachConnection(() => ask().catch(() => undefined));
  }, []);
  if (!pads.length) return null;
  return (
    <section class="panel stack">
      <h2>{t("pad.yours")}</h2>
      <ul class="games">
        {pads.slice(0, showsAll ? undefined : AT_FIRST).map((pad) => (
          <li key={pad.id}>
            <Link href={`/p/${pad.id}`}>
              <b>{whoPlays(pad)}</b>
              <br />
              <span class="quiet small">{factsOf(pad)}</span>
            </Link>
          </li>
        ))}
      </ul>
      {!showsAll && pads.length > AT_FIRST && (
        <Button does={() => setShowsAll(true)}>{t("lobby.show_all", { count: pads.length })}</Button>
      )}
    </section>
  );
}

function factsOf({ changed_at, scores, wins, over }: PadRow): string {
  const facts = [
    t("history.date", { day: changed_at }),
    t("pad.standing", { over, scores: scoresInWords(scores) }),
    wins.some(Boolean) && t("table.games_won", { wins: scoresInWords(wins) }),
  ];
  return facts.filter(Boolean).join(" · ");
}
