import { useEffect } from "preact/hooks";
import { alertIfHidden, withdrawAlert } from "../browser/alerts";
import { tell } from "../browser/notices";
import { path } from "../browser/router";
import { isPlaying, gathering as latest } from "../net/invites";
import { onlyWhileOpen } from "../net/push";
import { Link } from "../ui/Link";
import { Notice } from "../ui/Notice";
import type { Gathering } from "../wire";
import { t } from "../words";

const KEPT_MS = 30 * 60_000;

const dismiss = () => (latest.value = undefined);

/** A member of one of the user's groups is there. In a game it is only mentioned, as an invite is. */
export function GatheringNotice({ gathering }: { gathering: Gathering }) {
  const { group, name, text } = gathering;
  const isThere = path.value === `/f/${group}`;
  useEffect(() => {
    if (isPlaying.peek()) tell(text);
    // Otherwise it has been pushed.
    if (onlyWhileOpen.peek()) alertIfHidden("gathering", name, text, `/f/${group}`);
    const timer = setTimeout(dismiss, KEPT_MS);
    return () => {
      clearTimeout(timer);
      withdrawAlert("gathering");
    };
  }, [gathering]);
  useEffect(() => void (isThere && dismiss()), [isThere]);
  if (isPlaying.value || isThere) return null;
  return (
    <Notice onDismiss={dismiss}>
      <bdi>{text}</bdi> <Link href={`/f/${group}`}>{t("group.go")}</Link>
    </Notice>
  );
}
