// A TCP proxy between a client and a loopback port, which fails in the ways that networks do.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { freePort } from "./process.js";

const withoutCookies = (bytes) =>
  Buffer.from(bytes.toString("latin1").replace(/^set-cookie:.*\r\n/gim, ""), "latin1");

/** Starts a proxy to `targetPort`, and closes it when the test `t` ends (if `t` is not null). */
export async function startProxy(t, targetPort) {
  const pairs = new Set();
  let mode = "open";

  const server = createServer({ noDelay: true }, (client) => {
    if (mode === "cut") return client.resetAndDestroy();
    const upstream = connect({ port: proxy.targetPort, host: "127.0.0.1", noDelay: true });
    const pair = { client, upstream, deaf: false };
    pairs.add(pair);
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ]) {
      from.on("data", (bytes) => {
        if (!(pair.deaf && from === upstream))
          to.write(proxy.dropsCookies ? withoutCookies(bytes) : bytes);
      });
      from.on("error", () => {});
      from.on("close", () => {
        pairs.delete(pair);
        if (!pair.deaf || from === client) to.end(() => to.destroy());
      });
      if (mode === "frozen") from.pause();
    }
  });
  const port = await freePort();
  await once(server.listen(port, "127.0.0.1"), "listening");
  const sockets = () => [...pairs].flatMap(({ client, upstream }) => [client, upstream]);

  const proxy = {
    url: `http://127.0.0.1:${port}/`,
    port,
    /** Where new connections go. */
    targetPort,
    /** Whether cookies are kept from the client, as if it blocked them. */
    dropsCookies: false,
    /** Drops every connection, and refuses new ones until `restore`. */
    cut() {
      mode = "cut";
      for (const socket of sockets()) socket.destroy();
    },
    /** Holds every byte, of new connections too, until `restore`. Nobody is told. */
    freeze() {
      mode = "frozen";
      for (const socket of sockets()) socket.pause();
    },
    /** The open connections go on delivering to the server, but never hear from it again. */
    deafen() {
      for (const pair of pairs) pair.deaf = true;
    },
    restore() {
      mode = "open";
      for (const socket of sockets()) socket.resume();
    },
    close() {
      proxy.cut();
      server.close();
    },
  };
  t?.after(proxy.close);
  return proxy;
}
