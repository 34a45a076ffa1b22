/** The user's unfinished tables, kept fresh on every screen so that any can say where it is their turn. */

import { computed, signal } from "@preact/signals";
import { slowTurns } from "../logic/lobby";
import type { Row } from "../wire";
import { connection, send } from "./socket";

export const myTables = signal<Row[]>([]);
export const myTurns = computed(() => slowTurns(myTables.value));

export function refreshMyTables(): void {
  if (!connection.isConnected) return;
  send("table.mine", {}).then(
    ({ tables }) => (myTables.value = tables),
    () => undefined,
  );
}

export function followMyTables(): void {
  connection.on("connect", refreshMyTables);
  connection.on("turn", refreshMyTables);
}
