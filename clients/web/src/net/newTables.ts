/** Making or finding a table to play at. Each function ends by going to that table's page. */

import { withChosenRules } from "../browser/preferences";
import { randomHex } from "../browser/random";
import { go } from "../browser/router";
import type { Update } from "../logic/messages";
import { partnersOf, SOUTH, seatingAt } from "../logic/seating";
import type { Commands } from "../wire";
import { isRefusal } from "./http";
import { sayReady } from "./receipts";
import { connection, send } from "./socket";

type Settings = Commands["table.create"];

let underWay: Promise<void> | undefined;

/** A press made while another is still finding its table, on whichever button, waits for that table. */
function oneAtATime(work: () => Promise<void>): Promise<void> {
  underWay ??= work().finally(() => (underWay = undefined));
  return underWay;
}

async function makeTable(settings: Settings, seat = SOUTH): Promise<string> {
  return (await send("table.create", { ...withChosenRules(), ...settings, seat, key: randomHex() })).table;
}

export function openTable(settings: Settings, seat = SOUTH): Promise<void> {
  return oneAtATime(async () => go(`/t/${await makeTable(settings, seat)}`));
}

export function playWithBots(): Promise<void> {
  return oneAtATime(async () => {
    const updates = new Map<string, Update>();
    // The table's first update comes before the acknowledgement.
    const stop = connection.on("update", (update) => updates.set(update.table, update));
    const table = await makeTable({ name: "With the bots", private: true }).finally(stop);
    const seated = updates.get(table);
    for (const seat of seated ? partnersOf(seatingAt(seated), SOUTH) : []) {
      await send("table.add_bot", { table, seat, level: "expert" });
    }
    await send("table.fill", { table });
    await readyAndOpen(table);
  });
}

/** It sends no rules, so that everyone who presses it meets. */
export function quickPlay(): Promise<void> {
  return oneAtATime(async () => readyAndOpen((await send("table.quick", { ready: false })).table));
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
