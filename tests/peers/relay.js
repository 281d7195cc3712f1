// What the three relays share: the part of the protocol that the load generator speaks, with no
// rules and no access checks. An edit is stored in Redis before anyone hears of it.

import { randomUUID } from "node:crypto";

const [port, redisUrl, side] = process.argv.slice(2);
export const options = { port: Number(port), redisUrl };

const SIZE = Number(side);
const SYMBOLS = { empty: ".", cat: "c", cross: "x" };

/** Starts each message that this process publishes, so that it can drop the echo unparsed. */
export const NODE = randomUUID().slice(0, 8);

/** Logs an edit once, keeps the board for those who join, and tells the other nodes. */
export const COMMIT = `
if tonumber(redis.call('HGET', KEYS[1], ARGV[1]) or 0) >= tonumber(ARGV[2]) then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2], 'marks', ARGV[3])
redis.call('XADD', KEYS[2], 'MAXLEN', '~', 10000, '*', 'edit', ARGV[4])
if ARGV[5] then redis.call('PUBLISH', KEYS[1], ARGV[5]) end
return 1`;

/** What a relay keeps for one socket. Only one tab of a save edits, so it can own the marks. */
export function newTab(cookie) {
  return { save: cookie?.split("=")[1] ?? null, marks: "" };
}

/** A state message with the fields, and so the size, of the real server's. */
function state(marks, puzzle, edits) {
  const clock = { ms: 12_345, until: Date.now(), paused: false };
  return {
    type: "state",
    board: {
      puzzle,
      run: "first",
      marks,
      started: true,
      edited: true,
      solved: false,
      assisted: false,
      shared: false,
      clock,
      hint: null,
      hearts: null,
    },
    edits,
    settings: { pieces: "cats", autoCross: false },
    solves: 0,
  };
}

/**
 * Makes the message handler of a relay from its transport:
 * - `encode(message)` gives a frame, and `withAcks(frame, acks)` the same frame for its author;
 * - `send(socket, frame)` and `broadcast(socket, save, frame)`, which leaves out `socket`;
 * - `join(socket, save)`, `load(save)`, `commit(arguments, frame)` and `collect()`.
 */
export function relay(transport) {
  const { encode, withAcks, send, broadcast, join, load, commit, collect } = transport;

  async function hello(socket, tab, key) {
    tab.save = key ?? tab.save ?? randomUUID();
    await join(socket, tab.save);
    const marks = (await load(tab.save)) ?? SYMBOLS.empty.repeat(SIZE * SIZE);
    send(socket, encode({ type: "welcome", protocol: 1, save: tab.save, now: Date.now() }));
    send(socket, encode(state(marks, "", [])));
    if (!key) tab.marks = marks;
  }

  async function command(socket, tab, author, { seq, puzzle, action }) {
    const changes = action.changes ?? [];
    for (const { square, to } of changes) {
      const index = square[0] * SIZE + square[1];
      tab.marks = tab.marks.slice(0, index) + SYMBOLS[to] + tab.marks.slice(index + 1);
    }
    const edit = { seat: NODE, cause: "play", changes };
    const frame = encode(state(tab.marks, puzzle, [edit]));
    await commit(
      [tab.save, `${tab.save}:log`, author, seq, tab.marks, JSON.stringify(edit)],
      frame,
    );
    send(socket, withAcks(frame, [{ tab: author, seq, epoch: 0, forgotten: false, outcomes: [] }]));
    broadcast(socket, tab.save, frame);
  }

  return (socket, tab, message) => {
    if (message.type === "commands") {
      for (const each of message.commands) command(socket, tab, message.tab, each);
    } else if (message.type === "hello") {
      hello(socket, tab, message.key);
    } else if (message.type === "request") {
      // Memory is read after a collection, so that garbage does not count against a relay.
      if (message.request.type === "collect") collect();
      send(socket, encode({ type: "answer", id: message.id, answer: { key: tab.save } }));
    }
  };
}

/** For transports whose frames are JSON text: the author's frame costs no second encoding. */
export const text = {
  encode: JSON.stringify,
  withAcks: (frame, acks) => `${frame.slice(0, -1)},"acks":${JSON.stringify(acks)}}`,
};
