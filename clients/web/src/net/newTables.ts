/** Making or finding a table to play at. Each function ends by going to that table's page. */

import { firstGame, friendsRules, type Level, opponents, withChosenRules } from "../browser/preferences";
import { randomHex } from "../browser/random";
import { go } from "../browser/router";
import type { Update } from "../logic/messages";
import { partnersOf, seatingAt, southOf } from "../logic/seating";
import { playersIn, USUAL_PLAYERS } from "../logic/settings";
import type { Again, Catalogue, Commands } from "../wire";
import { t } from "../words";
import { isRefusal, request } from "./http";
import { sayReady } from "./receipts";
import { connection, send } from "./socket";

type Settings = Commands["table.create"];

let underWay: Promise<void> | undefined;

/** A press made while another is still finding its table, on whichever button, waits for that table. */
function oneAtATime(work: () => Promise<void>): Promise<void> {
  underWay ??= work().finally(() => (underWay = undefined));
  return underWay;
}

const serversRules = async () => (await request<Catalogue>("GET /api/rules")).default;

/** Its maker sits in the south, unless the settings name a seat. */
async function makeTable(settings: Settings): Promise<string> {
  const all = { ...withChosenRules(), ...settings };
  const south = southOf(playersIn(all.rules ?? (await serversRules())));
  return (await send("table.create", { seat: south, ...all, key: randomHex() })).table;
}

export function openTable(settings: Settings): Promise<void> {
  return oneAtATime(async () => go(`/t/${await makeTable(settings)}`));
}

/** The waiting room asks for the number and the rules, and the next such table starts with the answers. */
export function inviteFriends(): Promise<void> {
  return oneAtATime(async () => {
    const table = await makeTable({
      private: true,
      ...(friendsRules.value && { rules: friendsRules.value }),
    });
    rememberRulesOf(table);
    go(`/t/${table}`);
  });
}

let stopRemembering: (() => void) | undefined;

function rememberRulesOf(table: string): void {
  let before: string | undefined;
  stopRemembering?.();
  stopRemembering = connection.on("update", (update) => {
    if (update.table !== table) return;
    const { rules } = update.view.settings;
    const now = JSON.stringify(rules);
    if (before && now !== before) friendsRules.value = rules;
    before = now;
  });
}

/** A hand as practice, after `step` of the moves that were made in it. */
export function playAgain(again: Again, seat: number, step: number): Promise<void> {
  return openTable({ ...again, practice: { ...again.practice, step }, seat });
}

export function playWithBots(): Promise<void> {
  return oneAtATime(async () =>
    readyAndOpen(await seatBots({ name: t("lobby.with_the_bots") }, opponents.value)),
  );
}

/** The game that ends the course: the rules that it taught, the gentlest opponents, and no hurry. */
export function playFirstGame(): Promise<void> {
  return oneAtATime(async () => {
    const settings: Settings = {
      name: t("lobby.first_game"),
      // One open misère wins or loses the game, and its bidder's partner does not play a card.
      rules: { preset: "classic", open_misere: "off" },
      pace: "relaxed",
      hints: true,
    };
    firstGame.value = await seatBots(settings, "novice");
    await readyAndOpen(firstGame.value);
  });
}

async function seatBots(settings: Settings, level: Level | null): Promise<string> {
  const updates = new Map<string, Update>();
  // The table's first update comes before the acknowledgement.
  const stop = connection.on("update", (update) => updates.set(update.table, update));
  const table = await makeTable({ ...settings, private: true }).finally(stop);
  const seated = updates.get(table);
  const hasExpert = seated?.view.seats.length === USUAL_PLAYERS;
  for (const seat of hasExpert && seated.you ? partnersOf(seatingAt(seated), seated.you.seat) : []) {
    await send("table.add_bot", { table, seat, level: "expert" });
  }
  await send("table.fill", { table, level: level ?? undefined });
  return table;
}

/** It sends no rule but the number of players, so that all who want that number meet. */
export function quickPlay(players?: number): Promise<void> {
  return oneAtATime(async () => {
    const rules = players && players !== playersIn(await serversRules()) ? { players } : undefined;
    await readyAndOpen((await send("table.quick", { rules, ready: false })).table);
  });
}

export function sitWithGroup(asked: Commands["group.sit"]): Promise<void> {
  return oneAtATime(async () => go(`/t/${(await send("group.sit", asked)).table}`));
}

export async function rematch(table: string, partners?: "keep" | "rotate"): Promise<void> {
  await readyAndOpen((await send("table.rematch", { table, partners, ready: false })).table);
}

async function readyAndOpen(table: string): Promise<void> {
  await sayReady(table).catch((error) => {
    if (!isRefusal(error, "forbidden")) throw error;
  });
  go(`/t/${table}`);
}
