/** The ways to a new table. Each ends on that table's page. */

import { withChosenRules } from "../app/preferences";
import { go } from "../app/router";
import type { Commands } from "../wire";
import { sayReady } from "./fairness";
import { isRefusal } from "./http";
import { randomHex, send } from "./line";

type Settings = Commands["table.create"];

const SOUTH = 2;

async function makeTable(settings: Settings, seat = SOUTH): Promise<string> {
  const { table } = await send("table.create", { ...withChosenRules(), ...settings, key: randomHex() });
  await send("table.join", { table, seat });
  return table;
}

export async function openTable(settings: Settings, seat = SOUTH): Promise<void> {
  go(`/t/${await makeTable(settings, seat)}`);
}

export async function playWithBots(): Promise<void> {
  const table = await makeTable({ name: "With the bots", private: true });
  await send("table.add_bot", { table, seat: SOUTH ^ 2, level: "expert" });
  await send("table.fill", { table });
  await sayReady(table);
  go(`/t/${table}`);
}

export async function quickPlay(): Promise<void> {
  await enter((await send("table.quick", { ...withChosenRules(), ready: false })).table);
}

export async function rematch(table: string): Promise<void> {
  await enter((await send("table.rematch", { table, ready: false })).table);
}

async function enter(table: string): Promise<void> {
  await sayReady(table).catch((error) => {
    if (!isRefusal(error, "forbidden")) throw error;
  });
  go(`/t/${table}`);
}
