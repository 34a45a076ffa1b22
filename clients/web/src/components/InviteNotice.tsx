import { useEffect } from "preact/hooks";
import { alertIfHidden, withdrawAlert } from "../browser/alerts";
import { tell } from "../browser/notices";
import { path } from "../browser/router";
import { isPlaying, invite as latest } from "../net/invites";
import { Link } from "../ui/Link";
import { Notice } from "../ui/Notice";
import type { Invite } from "../wire";

const KEPT_MS = 30 * 60_000;

const dismiss = () => (latest.value = undefined);

/** In a game it is only mentioned, with nothing to press, and waits for the end. */
export function InviteNotice({ invite }: { invite: Invite }) {
  const { table, name, inviter } = invite;
  const isThere = path.value === `/t/${table}`;
  useEffect(() => {
    if (isPlaying.peek())
      tell(`${inviter.name} invites you to a table. You will be reminded after this game.`);
    else alertIfHidden("invite", `${inviter.name} invites you to play`, name);
    const timer = setTimeout(dismiss, KEPT_MS);
    return () => {
      clearTimeout(timer);
      withdrawAlert("invite");
    };
  }, [invite]);
  useEffect(() => void (isThere && dismiss()), [isThere]);
  if (isPlaying.value || isThere) return null;
  return (
    <Notice onDismiss={dismiss}>
      <bdi>{inviter.name}</bdi> invites you to “<bdi>{name}</bdi>”.{" "}
      <Link href={`/t/${table}`}>Go to the table</Link>
    </Notice>
  );
}
