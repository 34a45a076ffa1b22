import { useMemo, useRef, useState } from "preact/hooks";
import { encode } from "uqr";
import { BASE } from "../browser/base";
import { copyFrom } from "../browser/clipboard";
import { inviteLink, sharedOrigin, whoCanReach } from "../logic/inviteLink";
import { invitationCode } from "../net/identity";
import { Button } from "../ui/controls";
import { useFetched, useMedia } from "../ui/hooks";
import type { ServerInfo } from "../wire";
import { t } from "../words";

/** The link to one of the page's addresses, as others must have it. Without `origin`, only this computer can. */
export function useInvitation(path: string) {
  const { data, error } = useFetched<ServerInfo>("/api/server");
  if (!(data || error)) return undefined;
  const origin = sharedOrigin(location.origin + BASE, data?.invite_url);
  const code = data?.members_only ? invitationCode.value : undefined;
  return { origin, code, link: inviteLink(origin ?? location.origin + BASE, path, code) };
}

export function Invite({ path }: { path: string }) {
  const field = useRef<HTMLInputElement>(null);
  const invitation = useInvitation(path);
  const hasRoom = useMedia("(min-width: 820px) and (min-height: 600px)");
  const [wantsQr, setWantsQr] = useState(false);
  if (!invitation) return <div class="invite" />;
  const { origin, code, link } = invitation;

  return (
    <div class="invite">
      <div class="stack grow">
        <input
          aria-label={t("invite.link")}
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
        <p class="quiet small">{whoCanReach(origin, code)}</p>
      </div>
      {origin && (hasRoom || wantsQr) && <QrCode text={link} />}
    </div>
  );
}

export function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label={t("invite.qr_picture")}
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join("")} />
    </svg>
  );
}
