// A relay that makes a server on this machine seem far away: `node delay.js PORT TARGET MS`.

import { connect, createServer } from "node:net";

const [port, target, ms] = process.argv.slice(2).map(Number);

createServer({ noDelay: true }, (near) => {
  const far = connect({ host: "127.0.0.1", port: target, noDelay: true });
  near.pipe(far);
  far.on("data", (data) => setTimeout(() => near.write(data), ms));
  for (const socket of [near, far]) socket.on("error", () => undefined);
}).listen(port, "127.0.0.1", () => console.log("ready"));
