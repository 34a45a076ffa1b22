// Just enough of a Socket.IO client, since the stock one would cost more than the servers do.

import WebSocket from "ws";

export const traffic = { bytes: 0, moves: 0 };

/** `hear` is given each event's whole packet, undecoded. */
export function connect(url, greeting, hear) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/socket.io/?EIO=4&transport=websocket`, {
    perMessageDeflate: false,
    skipUTF8Validation: true,
  });
  const awaited = new Map();
  let calls = 0;
  const line = {
    close: () => socket.terminate(),
    write: (text) => socket.send(text),
    call: async (command, fields) => {
      const answer = await line.ask(command, fields);
      if (!answer.ok) throw new Error(`Refused: ${answer.error.message}`);
      return answer;
    },
    ask: (command, fields = {}) =>
      new Promise((done) => {
        awaited.set(++calls, done);
        socket.send(`42${calls}${JSON.stringify([command, fields])}`);
      }),
  };
  return new Promise((connected) => {
    socket.on("message", (data) => {
      traffic.bytes += data.length;
      const kind = data.latin1Slice(0, Math.min(2, data.length));
      if (kind === "42") hear(data);
      else if (kind === "2") socket.send("3");
      else if (kind === "0{") socket.send(greeting);
      else if (kind === "40") connected(line);
      else if (kind === "43") {
        const start = data.indexOf("[");
        const [number, [answer]] = [Number(data.latin1Slice(2, start)), JSON.parse(data.utf8Slice(start))];
        awaited.get(number)(answer);
        awaited.delete(number);
      } else throw new Error(`Unexpected: ${data}`);
    });
  });
}
