// A relay on Socket.IO, over websockets only. Its Redis streams adapter tells the other nodes.

import { createServer } from "node:http";
import { createAdapter } from "@socket.io/redis-streams-adapter";
import { Redis } from "ioredis";
import { Server } from "socket.io";
import { COMMIT, newTab, options, relay } from "./relay.js";

const redis = new Redis(options.redisUrl, { enableAutoPipelining: true });
redis.defineCommand("commit", { numberOfKeys: 2, lua: COMMIT });

const receive = relay({
  encode: (message) => message,
  withAcks: (message, acks) => ({ ...message, acks }),
  send: (socket, message) => socket.emit("m", message),
  broadcast: (author, save, message) => author.to(save).emit("m", message),
  join: (socket, save) => socket.join(save),
  load: (save) => redis.hget(save, "marks"),
  commit: (values) => redis.commit(...values),
  collect: () => globalThis.gc(),
});

const http = createServer();
const io = new Server(http, {
  transports: ["websocket"],
  serveClient: false,
  adapter: createAdapter(redis, { onlyPlaintext: true }),
});

// Socket.IO's advice for saving memory: let go of each socket's HTTP request.
io.engine.on("connection", (connection) => {
  connection.tab = newTab(connection.request.headers.cookie);
  connection.request = null;
});

io.on("connection", (socket) => {
  socket.on("m", (message) => receive(socket, socket.conn.tab, message));
});

http.listen(options.port, "127.0.0.1");
