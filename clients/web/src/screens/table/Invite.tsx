import { useMemo, useRef } from "preact/hooks";
import { encode } from "uqr";
import { tell } from "../../browser/notices";
import { sharedOrigin, whoCanReach } from "../../logic/inviteLink";
import { Button } from "../../ui/controls";
import { useFetched } from "../../ui/hooks";
import type { ServerInfo } from "../../wire";

export function Invite({ table }: { table: string }) {
  const field = useRef<HTMLInputElement>(null);
  const { data, error } = useFetched<ServerInfo>("/api/server");
  if (!(data || error)) return null;
  const origin = sharedOrigin(location.origin, data?.invite_url);
  const link = `${origin ?? location.origin}/t/${table}`;

  const copy = async () => {
    field.current?.select();
    // Over plain HTTP there is no `navigator.clipboard`, so `execCommand` is the fallback.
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
          <Button does={copy}>Copy link</Button>
          {"share" in navigator && (
            <Button does={() => navigator.share({ url: link }).catch(() => undefined)}>Share</Button>
          )}
        </div>
        <p class="quiet small">{whoCanReach(origin)}</p>
      </div>
      {origin && <QrCode text={link} />}
    </div>
  );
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
