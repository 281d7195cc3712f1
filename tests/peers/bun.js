// A relay on Bun: its own websocket server with topics and its own Redis client, joined by pub/sub.

import { COMMIT, NODE, newTab, options, relay, text } from "./relay.js";

const redis = new Bun.RedisClient(options.redisUrl);
const subscriber = new Bun.RedisClient(options.redisUrl);
await subscriber.connect();
const script = await redis.send("SCRIPT", ["LOAD", COMMIT]);

/** For each save with a socket on this node, the promise of its subscription. */
const subscriptions = new Map();

function onPublished(message, save) {
  if (!message.startsWith(NODE)) server.publish(save, message.slice(NODE.length));
}

const receive = relay({
  ...text,
  send: (socket, frame) => socket.send(frame),
  broadcast: (author, save, frame) => author.publish(save, frame),
  load: (save) => redis.hget(save, "marks"),
  commit: (values, frame) => redis.send("EVALSHA", [script, 2, ...values, NODE + frame]),
  collect: () => Bun.gc(true),
  join(socket, save) {
    socket.subscribe(save);
    if (!subscriptions.has(save)) subscriptions.set(save, subscriber.subscribe(save, onPublished));
    return subscriptions.get(save);
  },
});

const server = Bun.serve({
  hostname: "127.0.0.1",
  port: options.port,
  fetch(request, server) {
    if (server.upgrade(request, { data: newTab(request.headers.get("cookie")) })) return;
    return new Response(null, { status: 426 });
  },
  websocket: {
    message: (socket, message) => receive(socket, socket.data, JSON.parse(message)),
    close({ data: { save } }) {
      if (save && server.subscriberCount(save) === 0 && subscriptions.delete(save)) {
        subscriber.unsubscribe(save);
      }
    },
  },
});
