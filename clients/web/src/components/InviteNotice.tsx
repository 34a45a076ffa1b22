import { useEffect } from "preact/hooks";
import { alertIfHidden, withdrawAlert } from "../browser/alerts";
import { tell } from "../browser/notices";
import { path } from "../browser/router";
import { isPlaying, invite as latest } from "../net/invites";
import { Link } from "../ui/Link";
import { Notice } from "../ui/Notice";
import type { Invite } from "../wire";
import { rich, t } from "../words";

const KEPT_MS = 30 * 60_000;

const dismiss = () => (latest.value = undefined);

/** In a game it is only mentioned, with nothing to press, and waits for the end. */
export function InviteNotice({ invite }: { invite: Invite }) {
  const { table, name, inviter, readmitted } = invite;
  const isThere = path.value === `/t/${table}`;
  useEffect(() => {
    const letBack = readmitted && t("invite.let_back", { name: inviter.name, table: name });
    if (letBack && isThere) tell(letBack);
    else if (isPlaying.peek()) tell(t("invite.later", inviter));
    else alertIfHidden("invite", letBack || t("invite.to_play", inviter), name, `/t/${table}`);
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
      {rich(readmitted ? "invite.let_back" : "invite.to_table", {
        name: <bdi>{inviter.name}</bdi>,
        table: <bdi>{name}</bdi>,
      })}{" "}
      <Link href={`/t/${table}`}>{t("invite.go")}</Link>
    </Notice>
  );
}
