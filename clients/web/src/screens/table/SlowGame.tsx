/** The controls that only a game over days has. */

import { useId, useState } from "preact/hooks";
import { attempt } from "../../browser/notices";
import { useCatalogue } from "../../components/catalogue";
import { Select } from "../../components/Select";
import { findAction } from "../../logic/actions";
import type { Scene } from "../../logic/pacing";
import { settingsFor, type Values } from "../../logic/settings";
import { myTurns } from "../../net/myTables";
import { perform, send } from "../../net/socket";
import { Icon } from "../../ui/Icon";
import { Link } from "../../ui/Link";
import { t } from "../../words";

/** Sends a control's command. After a refusal, drawing again puts its mark back where it belongs. */
function useChoice(): (sending: Promise<unknown>) => Promise<void> {
  const [, setAnswered] = useState(0);
  return (sending) => attempt(sending).then(() => setAnswered((count) => count + 1));
}

/** For the host: whether the game is now or over days, and then how long a turn is. */
export function When({ scene: { table, view } }: { scene: Scene }) {
  const [id, choose, catalogue] = [useId(), useChoice(), useCatalogue().data];
  const configure = (values: Values) => choose(send("table.configure", { table, ...values }));
  const { slow, turn_seconds } = view.settings;
  const clock = settingsFor(catalogue?.settings ?? [], true).find(({ name }) => name === "turn_seconds");
  return (
    <div class="when stack">
      <div class="how-many" role="radiogroup" aria-labelledby={id}>
        <b id={id}>{t("slow.when")}</b>
        {[false, true].map((each) => (
          <label key={each} class="pick">
            <input
              type="radio"
              name={id}
              checked={each === slow}
              onChange={() => configure({ slow: each })}
            />
            <span>{t("slow.when_choice", { slow: each })}</span>
          </label>
        ))}
      </div>
      {slow && clock && (
        <Select
          option={clock}
          value={turn_seconds}
          onChange={(value) => configure({ turn_seconds: value })}
        />
      )}
    </div>
  );
}

export function AutoPlay({ scene }: { scene: Scene }) {
  const [action, choose] = [findAction(scene, "table.auto_play"), useChoice()];
  if (!action) return null;
  return (
    <div>
      <label class="switch">
        <input
          type="checkbox"
          checked={Boolean(scene.you?.auto_play)}
          onChange={() => choose(perform(action))}
        />
        {t("action.auto_play", { on: true })}
      </label>
      <p class="quiet small">{t("action.auto_play_note")}</p>
    </div>
  );
}

/** A slow game is waiting for another person, which may take days. A bot will move in a moment. */
export function mayGo({ view, you, trick }: Scene): boolean {
  const seat = view.seats[view.to_act ?? -1];
  const isAnother = seat && !seat.level && !seat.stand_in && view.to_act !== you?.seat;
  return Boolean(view.settings.slow && you && !trick && (isAnother || view.offer));
}

export const nextGameAfter = ({ table }: Scene) => myTurns.value.find((row) => row.table !== table);

/** The way on for a player whose part here is done for now: their next game that waits, or else the lobby. */
export function Onward({ scene }: { scene: Scene }) {
  const next = nextGameAfter(scene);
  return next ? (
    <Link class="button main" href={`/t/${next.table}`} title={next.name}>
      {t("slow.next_game")}
      <Icon name="forward" />
    </Link>
  ) : (
    <Link class="button" href="/">
      {t("common.lobby")}
    </Link>
  );
}
