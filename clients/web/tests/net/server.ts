/** A real Socket.IO server on a loopback port, whose every answer the test gives, and a connection to it. */

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate as nextTask } from "node:timers/promises";
import { Server } from "socket.io";
import { onTestFinished, vi } from "vitest";
import { Connection, type Credentials } from "../../src/net/connection";

type Received = { command: string; fields: object; answer: (answer: object) => void };

export const refusal = (code: string) => ({ ok: false, error: { code, message: `It is ${code}.` } });

/** Wait for the sockets, with the clock still. */
export async function until(condition: () => unknown): Promise<void> {
  while (!condition()) await nextTask();
}

export async function serve(credentials: Partial<Credentials> = {}) {
  const http = createServer().listen(0, "127.0.0.1");
  // Heartbeats are so rare that moving the clock never reaches one.
  const io = new Server(http, { pingInterval: 1e9 });
  await once(http, "listening");
  const received: Received[] = [];
  const handshakes: object[] = [];
  const refuseWith: string[] = [];
  io.use((socket, next) => {
    handshakes.push(socket.handshake.auth);
    socket.onAny((command, fields, answer) => received.push({ command, fields, answer }));
    const code = refuseWith.shift();
    next(code ? Object.assign(new Error(`It is ${code}.`), { data: { code } }) : undefined);
  });
  const connection = new Connection(`http://127.0.0.1:${(http.address() as AddressInfo).port}`, {
    token: () => "secret",
    obtain: async () => undefined,
    rejected: () => undefined,
    ...credentials,
  });
  onTestFinished(() => {
    connection.disconnect();
    return io.close();
  });
  let connections = 0;
  connection.on("connect", () => connections++);
  return {
    io,
    connection,
    received,
    handshakes,
    refuseWith,
    connected: (count = 1) => until(() => connections === count),
    async next(): Promise<Received> {
      await until(() => received.length);
      return received.shift() as Received;
    },
    /** Cut the transport, as a lost network does, and wait until the client has started its timers. */
    async drop(): Promise<void> {
      const noticed = new Promise((done) => connection.on("disconnect" as "connect", done));
      for (const socket of io.sockets.sockets.values()) socket.conn.close();
      await noticed;
      await vi.advanceTimersByTimeAsync(0);
    },
  };
}
