// A relay on Node: ws (with its native helper) and ioredis (pipelining), joined by pub/sub.

import { Redis } from "ioredis";
import { WebSocketServer } from "ws";
import { COMMIT, NODE, newTab, options, relay, text } from "./relay.js";

const redis = new Redis(options.redisUrl, { enableAutoPipelining: true });
const subscriber = new Redis(options.redisUrl);
redis.defineCommand("commit", { numberOfKeys: 2, lua: COMMIT });

/** For each save, its sockets on this node and the promise of its subscription. */
const rooms = new Map();
const AS_TEXT = { binary: false };

function broadcast(author, save, frame) {
  const bytes = Buffer.from(frame);
  for (const socket of rooms.get(save)?.sockets ?? []) {
    if (socket !== author) socket.send(bytes, AS_TEXT);
  }
}

const receive = relay({
  ...text,
  broadcast,
  send: (socket, frame) => socket.send(frame),
  load: (save) => redis.hget(save, "marks"),
  commit: (values, frame) => redis.commit(...values, NODE + frame),
  collect: () => globalThis.gc(),
  join(socket, save) {
    const room = rooms.get(save) ?? { sockets: new Set(), ready: subscriber.subscribe(save) };
    rooms.set(save, room);
    room.sockets.add(socket);
    return room.ready;
  },
});

subscriber.on("message", (save, message) => {
  if (!message.startsWith(NODE)) broadcast(null, save, message.slice(NODE.length));
});

function onMessage(data) {
  receive(this, this.tab, JSON.parse(data));
}

function onClose() {
  const { save } = this.tab;
  const sockets = rooms.get(save)?.sockets;
  if (sockets?.delete(this) && sockets.size === 0) {
    rooms.delete(save);
    subscriber.unsubscribe(save);
  }
}

const listen = { host: "127.0.0.1", port: options.port, clientTracking: false };
new WebSocketServer(listen).on("connection", (socket, request) => {
  socket.tab = newTab(request.headers.cookie);
  socket.on("message", onMessage).on("close", onClose).on("error", socket.terminate);
});
