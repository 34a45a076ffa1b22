import { signal } from "@preact/signals";
import { muted } from "../browser/preferences";
import type { Gathering, Invite } from "../wire";
import { connection } from "./socket";

/** The latest invite from a recent partner, until it is answered. */
export const invite = signal<Invite | undefined>(undefined);
/** The latest word that someone in one of the user's groups is there. */
export const gathering = signal<Gathering | undefined>(undefined);
/** Whether the screen shows a game in which the user has a seat. */
export const isPlaying = signal(false);

export function listenForInvites(): void {
  connection.on("invite", (message) => {
    if (!muted.peek().includes(message.inviter.id)) invite.value = message;
  });
  connection.on("gathering", (message) => {
    if (!muted.peek().includes(message.by.id)) gathering.value = message;
  });
}
