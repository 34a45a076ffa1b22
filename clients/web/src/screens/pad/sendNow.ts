import { randomHex } from "../../browser/random";
import { connection, send } from "../../net/socket";
import type { Commands, Pad } from "../../wire";
import { t } from "../../words";

/** Only hands wait for signal. Any other change might come when the pad has moved on, and surprise the table. */
export async function sendNow<K extends keyof Commands>(command: K, fields: Commands[K]): Promise<void> {
  const isConnected = () => !connection.outage.peek();
  if (!isConnected()) throw new Error(t("connection.wait"));
  await send(command, fields, isConnected);
}

export const startNextGame = ({ id, game }: Pad) => sendNow("pad.next", { pad: id, game, key: randomHex() });
