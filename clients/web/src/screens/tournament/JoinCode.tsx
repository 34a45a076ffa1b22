import { useInvitation } from "../../components/Invite";
import { QrCode } from "../../components/QrCode";
import { whoCanReach } from "../../logic/inviteLink";
import type { Tournament } from "../../wire";
import { t } from "../../words";

/** The link and its QR code, for a whole room to read. */
export function JoinCode({ night, where }: { night: Tournament; where: "paper" | "wall" }) {
  const invitation = useInvitation(`/n/${night.id}`);
  if (!invitation) return null;
  const isReal = night.settings.cards === "real";
  if (!invitation.origin) return isReal ? null : <p class="join-code">{whoCanReach(undefined)}</p>;
  return (
    <div class="join-code">
      <QrCode text={invitation.link} />
      <p>
        {isReal
          ? t("draw.scan_to_follow")
          : t("night.scan", { where: night.status === "over" ? "over" : where })}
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
