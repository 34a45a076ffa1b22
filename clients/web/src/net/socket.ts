/** The page's one connection, made as whoever is signed in. */

import { computed, effect } from "@preact/signals";
import { hearOperator, tell } from "../browser/notices";
import type { Labelled } from "../logic/messages";
import { t } from "../words";
import { Connection } from "./connection";
import { isBan, keepsOut } from "./http";
import { dropIdentity, identity, isStillInUse, keepInCookie, me, obtainIdentity, updateMe } from "./identity";

export const connection = new Connection(location.origin, {
  token: () => identity.peek()?.token,
  obtain: obtainIdentity,
  rejected: async (token, refusal) => {
    if (!(await isStillInUse(token))) return;
    if (!keepsOut(refusal)) tell(t(me.value?.username ? "account.was_signed_out" : "account.forgotten"));
    dropIdentity(token, isBan(refusal));
  },
});

export const send = connection.send.bind(connection);

/** Send a command that comes as one object. */
export const perform = ({ command, label: _label, note: _note, caution: _caution, ...fields }: Labelled) =>
  send(command, fields as never);

export function connect(): void {
  // A name can change on another device.
  connection.on("connect", () => updateMe("GET /api/me").catch(() => undefined));
  connection.on("connect", () => keepInCookie().catch(() => undefined));
  connection.on("notice", ({ text }) => hearOperator(text));
  // The server reads who the user is as a connection opens, so a change needs a new one.
  const who = computed(() => `${identity.value?.token} ${me.value?.name} ${me.value?.username}`);
  effect(() => {
    void who.value;
    queueMicrotask(() => connection.reconnect());
  });
  // A phone that was locked does not know that its connection has died.
  addEventListener("online", () => connection.probe());
  document.addEventListener("visibilitychange", () => document.hidden || connection.probe());
}
