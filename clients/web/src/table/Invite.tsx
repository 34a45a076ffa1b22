import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { tell } from "../app/notices";
import { Action } from "../ui/controls";
import { useFetched } from "../ui/hooks";
import type { ServerInfo } from "../wire";

const THIS_COMPUTER = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const HOME_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)[\d.]+$|\.local$/;

export function Invite({ table }: { table: string }) {
  const field = useRef<HTMLInputElement>(null);
  const { data, error } = useFetched<ServerInfo>("/api/server");
  if (!(data || error)) return null;
  const reach = farthest(data?.invite_url);
  const link = `${reach ?? location.origin}/t/${table}`;

  const copy = async () => {
    field.current?.select();
    // Over plain HTTP there is no `navigator.clipboard`, but the old way works.
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    tell(copied || document.execCommand("copy") ? "The link is copied." : "The link is selected: copy it.");
  };
  return (
    <div class="invite">
      <div class="stack grow">
        <input
          aria-label="Invite link"
          readOnly
          value={link}
          ref={field}
          onFocus={() => field.current?.select()}
        />
        <div class="row even">
          <Action does={copy}>Copy link</Action>
          {"share" in navigator && (
            <Action does={() => navigator.share({ url: link }).catch(() => undefined)}>Share</Action>
          )}
        </div>
        <p class="quiet small">{whoCanReach(reach)}</p>
      </div>
      {reach && <QrCode text={link} />}
    </div>
  );
}

/** The address that worked for this browser, unless the server knows one that more people can reach. */
function farthest(told: string | null | undefined): string | undefined {
  if (THIS_COMPUTER.test(location.hostname)) return told ?? undefined;
  return told && !HOME_NETWORK.test(new URL(told).hostname) && HOME_NETWORK.test(location.hostname)
    ? told
    : location.origin;
}

function whoCanReach(reach: string | undefined): string {
  if (!reach)
    return "This link works only on this computer. To let others in, start the server with --share.";
  return HOME_NETWORK.test(new URL(reach).hostname)
    ? "It works for anyone on the same Wi-Fi."
    : "Friends need only type a name.";
}

function QrCode({ text }: { text: string }) {
  const { size, data } = useMemo(() => encode(text, { border: 3 }), [text]);
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg
      class="qr"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
      shape-rendering="crispEdges"
    >
      <path d={squares.join("")} />
    </svg>
  );
}
