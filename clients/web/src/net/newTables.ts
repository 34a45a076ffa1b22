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

async function makeTable(settings: Settings, seat = SOUTH): Promise<string> {
  const { table } = await send("table.create", { ...withChosenRules(), ...settings, key: randomHex() });
  await send("table.join", { table, seat });
  return table;
}

export async function openTable(settings: Settings, seat = SOUTH): Promise<void> {
  go(`/t/${await makeTable(settings, seat)}`);
}

export async function playWithBots(): Promise<void> {
  const updates = new Map<string, Update>();
  // The update that `table.join` causes comes before its acknowledgement.
  const stop = connection.on("update", (update) => updates.set(update.table, update));
  const table = await makeTable({ name: "With the bots", private: true }).finally(stop);
  const seated = updates.get(table);
  for (const seat of seated ? partnersOf(seatingAt(seated), SOUTH) : []) {
    await send("table.add_bot", { table, seat, level: "expert" });
  }
  await send("table.fill", { table });
  await sayReady(table);
  go(`/t/${table}`);
}

export async function quickPlay(): Promise<void> {
  await readyAndOpen((await send("table.quick", { ...withChosenRules(), ready: false })).table);
}

export async function rematch(table: string): Promise<void> {
  await readyAndOpen((await send("table.rematch", { table, ready: false })).table);
}

async function readyAndOpen(table: string): Promise<void> {
  await sayReady(table).catch((error) => {
    if (!isRefusal(error, "forbidden")) throw error;
  });
  go(`/t/${table}`);
}
