/** The tournaments that this tab watches: those on screen, and those that the user plays in, whatever is on screen. */

import { effect, signal, untracked } from "@preact/signals";
import { go, path } from "../browser/router";
import { stored } from "../browser/stored";
import { routeOf } from "../logic/routes";
import { isPlayingIn, takesToTable } from "../logic/tournament";
import { me } from "./identity";
import { connection } from "./socket";
import { WatchedTournament } from "./watchedTournament";

const MAX_ENTERED = 10;

// Stored, so that a round calls its player even after a reload on some other page.
const entered = stored<string[]>("tournaments", []);
const onScreen = signal<string[]>([]);
export const watching = signal<WatchedTournament[]>([]);
const stops = new Map<string, () => void>();

export const watchedTournament = (id: string | undefined) => watching.value.find((each) => each.id === id);

/** Keep a tournament watched. Returns the function that lets it go. */
export function hold(id: string): () => void {
  onScreen.value = [...onScreen.peek(), id];
  return () => {
    const at = onScreen.peek().indexOf(id);
    onScreen.value = onScreen.peek().filter((_, index) => index !== at);
  };
}

export function followTournaments(): void {
  effect(() => watchOnly(new Set([...entered.value, ...onScreen.value])));
  effect(() => watching.value.forEach(noteWhetherEntered));
  effect(() => watching.value.forEach(answerCall));
}

function watchOnly(wanted: Set<string>): void {
  for (const [id, stop] of stops) {
    if (wanted.has(id)) continue;
    stop();
    stops.delete(id);
  }
  const added = [...wanted].filter((id) => !stops.has(id)).map((id) => new WatchedTournament(connection, id));
  for (const watched of added) stops.set(watched.id, watched.open());
  watching.value = [...watching.peek().filter(({ id }) => wanted.has(id)), ...added];
}

function noteWhetherEntered({ id, state, refusal }: WatchedTournament): void {
  const [night, isGone] = [state.value, refusal.value?.code === "not_found"];
  const isIn = !isGone && night !== undefined && isPlayingIn(night, me.peek()?.id);
  if (!(night || isGone) || isIn === entered.peek().includes(id)) return;
  const others = entered.peek().filter((other) => other !== id);
  entered.value = isIn ? [...others, id].slice(-MAX_ENTERED) : others;
}

function answerCall(watched: WatchedTournament): void {
  const [night, table, route] = [watched.state.value, watched.call, routeOf(path.value)];
  if (!night || !table) return;
  const isThere = route.screen === "table" && route.id === table;
  if (!isThere && !takesToTable(night, route, table !== watched.firstTable, me.peek()?.id)) return;
  watched.answered.value = table;
  if (!isThere) untracked(() => go(`/t/${table}`));
}
