import { useInvitation } from "../../components/Invite";
import { QrCode } from "../../components/QrCode";
import { whoCanReach } from "../../logic/inviteLink";
import { t } from "../../words";

/** The link and its QR code, for a whole room to read. */
export function JoinCode({ id, where }: { id: string; where: "paper" | "over" | "wall" }) {
  const invitation = useInvitation(`/n/${id}`);
  if (!invitation) return null;
  if (!invitation.origin) return <p class="join-code">{whoCanReach(undefined)}</p>;
  return (
    <div class="join-code">
      <QrCode text={invitation.link} />
      <p>
        {t("night.scan", { where })}
        <br />
        <b>
          {invitation.origin}
          <wbr />
          {invitation.link.slice(invitation.origin.length)}
        </b>
      </p>
    </div>
  );
}
