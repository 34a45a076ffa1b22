/** Loading the page again, for when some of its own files did not come. */

import { BASE } from "./base";
import { stored } from "./stored";

// A file that is missing for good must not have the page reload without end.
const LEAST_BETWEEN_MS = 60_000;

const reloadedAt = stored("reloaded-at", 0);

export const isServerThere = () =>
  fetch(`${BASE}/api/server`).then(
    ({ ok }) => ok,
    () => false,
  );

/** Without the server, a reload would leave the browser's own page of error. */
export async function reloadOnceInAWhile(): Promise<void> {
  if (Math.abs(Date.now() - reloadedAt.peek()) < LEAST_BETWEEN_MS || !(await isServerThere())) return;
  reloadedAt.value = Date.now();
  location.reload();
}
