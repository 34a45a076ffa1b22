import { Faces } from "../../components/Face";
import { points } from "../../logic/notation";
import { namesOf } from "../../logic/padEntry";
import { seatingOf } from "../../logic/pads";
import { Icon } from "../../ui/Icon";
import type { Pad } from "../../wire";
import { listed, t } from "../../words";

/** Each side's total and games won, at the head of its column, over a bar of how far it has come. */
export function Scoreboard({ pad }: { pad: Pad }) {
  const { target } = pad.rules;
  return (
    <ul class={`scoreboard by-side names-${pad.names.length}`} aria-label={t("common.score")}>
      {pad.sides.map((seats, side) => {
        const [score = 0, wins = 0] = [pad.scores[side], pad.wins[side]];
        return (
          <li key={side} class={`team-${side}`}>
            <p class="side-names">{listed(namesOf(pad, [side]))}</p>
            <div class="side-score">
              <Faces seating={seatingOf(pad)} seats={seats} />
              <b>{points(score)}</b>
              {!pad.night && pad.wins.some(Boolean) && (
                <span class="wins" role="img" aria-label={t("table.games_won", { wins: `${wins}` })}>
                  <Icon name="cup" />
                  {wins}
                </span>
              )}
            </div>
            {target !== "none" && (
              <i class={score < 0 ? "gauge below" : "gauge"} style={{ "--part": Math.abs(score) / target }} />
            )}
          </li>
        );
      })}
    </ul>
  );
}
