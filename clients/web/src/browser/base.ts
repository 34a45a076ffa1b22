/** The path that the server is hosted under, such as "/cards", or nothing. No other path in the code has it. */
export const BASE = (document.documentElement.dataset.base ?? "/").slice(0, -1);

/** A path as it would be with no base. */
export const withinBase = (path: string) =>
  `${path}/`.startsWith(`${BASE}/`) ? path.slice(BASE.length) || "/" : path;
