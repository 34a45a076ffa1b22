import { useState } from "preact/hooks";
import { send } from "../net/socket";
import { Button } from "../ui/controls";
import { useSecondsUntil } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { t } from "../words";

// For a screen that is not sent the time. The server takes a second press within this for a repeat.
const REPEAT_MS = 60_000;

/** The button that tells a group's other members that the user is here. It may be pressed `from` a time on. */
export function Gather({ group, from = 0 }: { group: string; from?: number }) {
  const [pressedAt, setPressedAt] = useState(0);
  const until = Math.max(from, pressedAt + REPEAT_MS);
  const hasTold = Boolean(useSecondsUntil(until > Date.now() ? until : undefined));
  const gather = async () => {
    if (hasTold) return;
    await send("group.gather", { group });
    setPressedAt(Date.now());
  };
  return (
    <Button class="gather" aria-disabled={hasTold} aria-live="polite" does={gather}>
      <Icon name={hasTold ? "tick" : "bell"} />
      {t(hasTold ? "group.gathered" : "group.gather")}
    </Button>
  );
}
