/** Whole updates from the changes that the server sends in their place. */

import type { Update } from "./messages";

type Parts = Pick<Update, "view" | "you" | "actions" | "prompts">;
export type Delta = Omit<Update, keyof Parts> & { set?: Record<string, unknown>; unset?: string[] };

const MOST_TABLES = 100;

export class Deltas {
  /** By table, the least lately heard of first. */
  private readonly latest = new Map<string, Parts>();

  /** Undefined for a table that has not been sent whole. */
  whole(message: Update | Delta): Update | undefined {
    const update = "view" in message ? message : applied(this.latest.get(message.table), message);
    if (!update) return undefined;
    const { table, view, you, actions, prompts } = update;
    this.latest.delete(table);
    this.latest.set(table, { view, you, actions, prompts });
    for (const old of [...this.latest.keys()].slice(0, -MOST_TABLES)) this.latest.delete(old);
    return update;
  }
}

function applied(parts: Parts | undefined, { set = {}, unset = [], ...rest }: Delta): Update | undefined {
  if (!parts) return undefined;
  const changes: [string, unknown?][] = [...unset.map((path): [string] => [path]), ...Object.entries(set)];
  const changed = changes.reduce<unknown>((all, [path, value]) => put(all, path.split("."), value), parts);
  return { ...rest, ...(changed as Parts) };
}

/** A copy, since earlier updates are still waiting to be drawn. An undefined value removes its field. */
function put(parent: unknown, [key, ...deeper]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const copy = Object.assign(Array.isArray(parent) ? [] : {}, parent) as Record<string, unknown>;
  copy[key] = put(copy[key], deeper, value);
  if (copy[key] === undefined) delete copy[key];
  return copy;
}
