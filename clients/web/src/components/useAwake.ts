import { useEffect, useState } from "preact/hooks";
import { keepAwake, stayAwake, whyNoWakeLock } from "../browser/wakeLock";

/** Keep the screen awake in a game. One whose `progress` stands still for `idleMs` must not flatten the battery. */
export function useAwake(isPlaying: boolean, progress: number | string, idleMs: number): void {
  const [idleAt, setIdleAt] = useState<number | string>();
  useEffect(() => {
    setIdleAt(undefined);
    const timer = setTimeout(() => setIdleAt(progress), idleMs);
    return () => clearTimeout(timer);
  }, [progress]);
  const wanted = isPlaying && idleAt !== progress && stayAwake.value && !whyNoWakeLock();
  useEffect(() => (wanted ? keepAwake() : undefined), [wanted]);
}
