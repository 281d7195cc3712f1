// Every fault once on every deployment that it applies to, and proof that the checker can fail.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { saved, until } from "../support/index.js";
import { campaign, faultsOn, schedule } from "./campaign.js";
import { DEPLOYMENTS } from "./deployments.js";

const seed = Number(process.env.MEOWDOKU_SEED ?? 1);

/** Rewrites a socket's outgoing `commands` messages into the messages that `change` returns. */
function tamper(socket, change) {
  const send = socket.send.bind(socket);
  socket.send = (text) => {
    const message = JSON.parse(text);
    const messages = message.commands?.length ? change(message) : [message];
    for (const each of messages) send(JSON.stringify(each));
  };
}

/** Bugs planted between the tabs and the server, by the violation that each must cause. */
const PLANTED = {
  /** Deduplication fails: a tab's first edits come again, under a name that the server lacks. */
  appliedTwice(socket, device) {
    if (device.name !== "phone") return;
    const earlier = [];
    tamper(socket, (message) => {
      earlier.push(...message.commands.filter(({ action }) => action.type === "edit"));
      if (earlier.length < 15) return [message];
      const commands = earlier.splice(0).map((command, index) => ({ ...command, seq: index + 1 }));
      return [message, { ...message, tab: `${message.tab}-again`, commands }];
    });
  },

  /** Every tenth command is acknowledged, but its effect is not stored. */
  lost(socket) {
    const gut = (command) =>
      command.seq % 10 ? command : { ...command, action: { type: "time" } };
    tamper(socket, (message) => [{ ...message, commands: message.commands.map(gut) }]);
  },

  /** A reset starts the clock again. */
  clock(socket) {
    const restart = ({ action: { carry: _, ...action }, ...command }) => ({ ...command, action });
    tamper(socket, (message) => [{ ...message, commands: message.commands.map(restart) }]);
  },

  /** A spectator stays connected, but gets no state after its first few. */
  stale(socket, device) {
    if (device.name !== "spectator") return;
    const emit = socket.emit.bind(socket);
    let states = 0;
    socket.emit = (event, data, ...rest) =>
      event === "message" && String(data).includes('"type":"state"') && ++states > 3
        ? false
        : emit(event, data, ...rest);
  },
};

/** Resets a board, trying until no other tab's move has come in between. */
const resetOne = ({ tables: [table] }) =>
  until(async () => {
    const [tab] = table.tabs;
    tab.reset();
    const { run } = tab.view.board;
    await saved(tab);
    return tab.view.board.run === run;
  });

describe("faults lose, repeat and hide nothing", { concurrency: true }, () => {
  for (const name of Object.keys(DEPLOYMENTS)) {
    test(name, async (t) => {
      const faults = schedule(name, faultsOn(name).length, seed);
      const result = await campaign(t, name, { faults, edits: 500, seed, rate: 50 });
      t.diagnostic(
        `${result.edits} edits, ${faults.length} faults, ${JSON.stringify(result.counts)}`,
      );
      assert.deepEqual(result.violations, []);
      if (["unflushed", "sentinel", "cluster"].includes(name)) {
        assert.ok(result.counts.rolledBack > 0, "no acknowledged edit was rolled back");
      }
    });
  }
});

describe("the checker notices a planted bug", { concurrency: true }, () => {
  for (const [kind, plant] of Object.entries(PLANTED)) {
    test(kind, async (t) => {
      const faults = [{ name: "no fault", inject: resetOne }];
      const { violations } = await campaign(t, "embedded", { faults, edits: 200, seed, plant });
      assert.ok(
        violations.some((violation) => violation.kind === kind),
        JSON.stringify(violations),
      );
    });
  }
});
