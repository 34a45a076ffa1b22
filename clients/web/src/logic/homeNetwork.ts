/** Where a password may go. A page cannot resolve a name, so it trusts only those that public DNS never has. */

const HOME_HOSTS = [
  // This computer, private and link-local ranges, and the shared range that VPNs such as Tailscale use.
  /^(0\.0|(127|10)\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/,
  /^\[(::1\]|f[cd][\da-f]{2}:|fe[89ab][\da-f]:)/,
  /^[^.[]+$/,
  /\.(local|localhost|localdomain|lan|home|home\.arpa|internal|test)\.?$/,
];

/** `hostname` is as a browser spells it: in lower case, with an address in its one usual form. */
export const isSafeForPasswords = ({ protocol, hostname }: { protocol: string; hostname: string }) =>
  protocol === "https:" || HOME_HOSTS.some((pattern) => pattern.test(hostname));
