/** What a game asks of the device: a notification, and a screen that stays awake. */

import { useEffect } from "preact/hooks";
import { alertIfHidden, withdrawAlert } from "../../browser/alerts";
import { useAwake } from "../../components/useAwake";
import type { Scene } from "../../logic/pacing";
import { connection } from "../../net/socket";
import { t } from "../../words";

const IDLE_MS = 10 * 60_000;

/** `awaited` names what the table is waiting for from this player, if anything. */
export function useTurnAlert(
  { table, view }: Scene,
  awaited: string | false | undefined,
  words: string,
): void {
  useEffect(() => {
    if (!awaited) return;
    alertIfHidden(table, t("table.your_turn_at", { table: view.settings.name }), words);
    return () => withdrawAlert(table);
  }, [awaited]);
  // A hidden tab does not watch a slow game, and hears only that it is waiting.
  useEffect(
    () =>
      connection.on("turn", (turn) => {
        if (turn.table !== table) return;
        if (turn.your_turn) alertIfHidden(table, t("table.your_turn_at", { table: view.settings.name }), "");
        else withdrawAlert(table);
      }),
    [table],
  );
}

export function useWakeLock({ view, you }: Scene): void {
  useAwake(Boolean(you) && view.phase !== "over" && !view.settings.slow, view.turn, IDLE_MS);
}
