/** Which address to put in an invitation, and who can open it. */

const THIS_COMPUTER = /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const HOME_NETWORK = /^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)[\d.]+$|\.local$/;

const isOnHomeNetwork = (origin: string) => HOME_NETWORK.test(new URL(origin).hostname);

/** This page's origin, unless the server knows one that more people can reach. None if only this computer can. */
export function sharedOrigin(own: string, fromServer: string | null | undefined): string | undefined {
  if (THIS_COMPUTER.test(new URL(own).hostname)) return fromServer ?? undefined;
  return fromServer && !isOnHomeNetwork(fromServer) && isOnHomeNetwork(own) ? fromServer : own;
}

export function inviteLink(origin: string, path: string, code?: string | null): string {
  return `${origin}${path}${code ? `?code=${encodeURIComponent(code)}` : ""}`;
}

/** `code` is for a members-only server: its invitation code, or null if this browser does not know it. */
export function whoCanReach(origin: string | undefined, code?: string | null): string {
  if (!origin)
    return "This link works only on this computer. To let others in, start the server with --share or --public-url.";
  if (code === null) return "Newcomers will also need this server's invitation code.";
  const reach = isOnHomeNetwork(origin)
    ? "It works for anyone on the same Wi-Fi."
    : "Friends need only type a name.";
  return code ? `${reach} The link has this server's invitation code in it.` : reach;
}
