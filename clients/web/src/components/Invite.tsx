import { useRef, useState } from "preact/hooks";
import { BASE } from "../browser/base";
import { copyFrom } from "../browser/clipboard";
import { inviteLink, sharedOrigin, whoCanReach } from "../logic/inviteLink";
import { invitationCode } from "../net/identity";
import { Button } from "../ui/controls";
import { useFetched, useMedia } from "../ui/hooks";
import { LazyPart } from "../ui/LazyPart";
import type { ServerInfo } from "../wire";
import { t } from "../words";

const loadQrCode = () => import("./QrCode");

/** The link to one of the page's addresses, as others must have it. Without `origin`, only this computer can. */
export function useInvitation(path: string) {
  const { data, error } = useFetched<ServerInfo>("/api/server");
  if (!(data || error)) return undefined;
  const origin = sharedOrigin(location.origin + BASE, data?.invite_url);
  const code = data?.members_only ? invitationCode.value : undefined;
  const address = origin ?? location.origin + BASE;
  return { origin, address, code, link: inviteLink(address, path, code) };
}

type Props = {
  path: string;
  /** What the link lets them do. */
  about?: string;
  /** The QR code shows unasked where those invited are in the same room. */
  showsQr?: boolean;
  /** A link for the user's own use needs no invitation code. */
  isPersonal?: boolean;
};

export function Invite({ path, about, showsQr, isPersonal }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const invitation = useInvitation(path);
  const hasRoom = useMedia("(min-width: 820px) and (min-height: 600px)") || showsQr;
  const [wantsQr, setWantsQr] = useState(false);
  if (!invitation) return <div class="invite" />;
  const { origin, address } = invitation;
  const { code, link } = isPersonal ? { code: undefined, link: address + path } : invitation;

  return (
    <div class="invite">
      <div class="stack grow">
        <input
          aria-label={t(isPersonal ? "device.link" : "invite.link")}
          readOnly
          value={link}
          ref={field}
          onFocus={() => field.current?.select()}
        />
        <div class="row even">
          <Button does={() => copyFrom(field.current)}>{t("invite.copy_link")}</Button>
          {"share" in navigator && (
            <Button does={() => navigator.share({ url: link }).catch(() => undefined)}>
              {t("invite.share")}
            </Button>
          )}
          {origin && !hasRoom && (
            <Button
              aria-expanded={wantsQr}
              aria-label={t("invite.qr_code")}
              does={() => setWantsQr(!wantsQr)}
            >
              {t("invite.qr")}
            </Button>
          )}
        </div>
        <p class="quiet small">{whoCanReach(origin, code, about)}</p>
      </div>
      {origin && (hasRoom || wantsQr) && (
        <LazyPart
          load={loadQrCode}
          draw={({ QrCode }) => <QrCode text={link} />}
          meanwhile={<div class="qr" />}
        />
      )}
    </div>
  );
}
