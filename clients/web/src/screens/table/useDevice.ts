/** What a game asks of the device: a notification, and a screen that stays awake. */

import { useEffect, useState } from "preact/hooks";
import { alertIfHidden, withdrawAlert } from "../../browser/alerts";
import { keepAwake, stayAwake, whyNoWakeLock } from "../../browser/wakeLock";
import type { Scene } from "../../logic/pacing";
import { t } from "../../words";

// A game in which nothing has happened for this long must not flatten the battery.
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
}

export function useWakeLock({ view, you }: Scene): void {
  const [idleAt, setIdleAt] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setIdleAt(view.turn), IDLE_MS);
    return () => clearTimeout(timer);
  }, [view.turn]);
  const isPlaying = Boolean(you) && view.phase !== "over" && idleAt !== view.turn;
  const wanted = isPlaying && stayAwake.value && !whyNoWakeLock();
  useEffect(() => (wanted ? keepAwake() : undefined), [wanted]);
}
