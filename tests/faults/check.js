// Judges one save's history against the logs that the store holds at the end.
//
// The history has these events, each with its time `at`:
//   made     a person's move, as they saw it take effect
//   sent     a `commands` message
//   welcome  a page has a new socket
//   state    a frame, with its acks
//   notice   a page told its player something
//   clock    the time that a page displayed
//   quiet    play stopped and every tab read Saved: who was still stale five seconds later

import { changesBetween } from "../../web-client/sync/rules.js";

export const VIOLATIONS = {
  appliedTwice: "stored effects that no acknowledged command accounts for",
  lost: "edits neither stored nor reported to their author",
  stale: "viewers not showing the stored board after five seconds of quiet",
  outOfOrder: "runs whose log breaks a tab's order, or does not add up to the board",
  ackWentBack: "acks that went backwards on a store that cannot roll back",
  unassisted: "frames with help but not Assisted, or in which Assisted cleared or a rank came back",
  clock: "clocks that outran wall time, or went backwards",
  leak: "frames with the solution, or with acks for a spectator",
};

/** The server remembers this many outcomes for a tab. */
const OUTCOMES = 16;
/** Time is rounded to milliseconds at several hands. */
const CLOCK_SLACK_MS = 50;

/** The actions that are followed besides edits, by what their author sees. */
const SEEN_AS = { try: "try", keep: "end of line", "go-back": "end of line", position: "position" };
/** The actions that begin a clock. */
const BEGINNINGS = ["edit", "reveal", "position", "start"];

const isMove = ({ action }) => action.type === "edit" || action.type in SEEN_AS;

const runOf = ({ puzzle, run }) => `${puzzle}/${run}`;

const effectOf = (changes) =>
  changes
    .map(({ square, from, to }) => `${square} ${from}>${to}`)
    .sort()
    .join("; ");

/** Returns the violations, each `{ kind, detail }`, and counts of what the history went through. */
export function check(history, runs, { mayRollBack }) {
  const violations = [];
  const report = (kind, detail) => violations.push({ kind, detail });
  const { commands, counts } = followCommands(history, mayRollBack, report);
  checkSent(history, commands, report);
  checkLogs(commands, runs, report);
  checkFrames(history, mayRollBack, report);
  return { violations, counts };
}

/** Works out each command's final fate, as its author's browser last heard it. */
function followCommands(history, mayRollBack, report) {
  const commands = new Map();
  const counts = { rolledBack: 0, refused: 0, beyondRepair: 0 };
  /** By page and tab: the last ack heard, and whether that was on the present socket. */
  const heard = new Map();
  const lastNotice = new Map();
  for (const [index, event] of history.entries()) {
    if (event.kind === "notice") lastNotice.set(`${event.device} ${event.code}`, index);
  }
  /** Notices come while the frame that causes them is being handled. */
  const toldAt = (index, code) => {
    for (let next = index + 1; ["sent", "notice"].includes(history[next]?.kind); next++) {
      if (history[next].code === code) return true;
    }
    return false;
  };

  for (const [index, event] of history.entries()) {
    if (!heard.has(event.page)) heard.set(event.page, new Map());
    const acks = heard.get(event.page);
    if (event.kind === "welcome") for (const ack of acks.values()) ack.fresh = false;

    if (event.kind === "sent") {
      for (const command of event.commands) {
        const id = `${event.tab} ${command.seq}`;
        if (!commands.has(id)) commands.set(id, { ...command, tab: event.tab, told: new Set() });
      }
      const from = acks.get(event.tab)?.seq ?? 0;
      for (let seq = from + 1; event.oldest && seq < event.commands[0].seq; seq++) {
        const command = commands.get(`${event.tab} ${seq}`);
        Object.assign(command, { dropped: true, warned: lastNotice.has(`${event.device} lost`) });
        counts.beyondRepair++;
      }
    }

    for (const { tab, seq, outcomes, forgotten } of event.acks ?? []) {
      if (forgotten) continue;
      const before = acks.get(tab);
      if (before && seq < before.seq) {
        if (!mayRollBack) report("ackWentBack", `${tab} from ${before.seq} to ${seq}`);
        for (let undone = seq + 1; undone <= before.seq; undone++) {
          const command = commands.get(`${tab} ${undone}`);
          if (command) command.rolledBack = true;
        }
      }
      const known = before?.fresh ? before.seq : 0;
      for (let next = Math.max(known, seq - OUTCOMES) + 1; next <= seq; next++) {
        const command = commands.get(`${tab} ${next}`);
        // A command that no tab sent is caught by its effect on the log.
        if (!command) continue;
        command.acked = true;
        command.outcome = outcomes.find((outcome) => outcome.seq === next);
        const code = command.outcome?.refusal?.code;
        if (code && toldAt(index, code)) command.told.add(code);
      }
      acks.set(tab, { seq, fresh: true });
    }
  }

  const edits = [...commands.values()].filter(isMove);
  counts.rolledBack = edits.filter((edit) => edit.rolledBack).length;
  for (const { tab, seq, acked, outcome, told, dropped, warned } of edits) {
    const code = outcome?.refusal?.code;
    if (code) counts.refused++;
    if (dropped ? !warned : !acked || (code && !told.has(code))) {
      report("lost", `${tab} ${seq} was ${code ?? "not stored"}, and its author was not told`);
    }
  }
  return { commands: [...commands.values()], counts };
}

/** The keys that one list has more of than the other, as `[surplus, missing]`. */
function difference(actual, expected) {
  const balance = new Map();
  for (const key of actual) balance.set(key, (balance.get(key) ?? 0) + 1);
  for (const key of expected) balance.set(key, (balance.get(key) ?? 0) - 1);
  const side = (sign) =>
    [...balance].flatMap(([key, count]) => Array(Math.max(0, count * sign)).fill(key));
  return [side(1), side(-1)];
}

/** Each move made left the browser as exactly one command. */
function checkSent(history, commands, report) {
  const made = history.filter(({ kind }) => kind === "made");
  const sent = commands.filter(isMove);
  const [surplus, missing] = difference(
    sent.map(
      (command) =>
        `${runOf(command)}: ${SEEN_AS[command.action.type] ?? effectOf(command.action.changes)}`,
    ),
    made.map((edit) => `${runOf(edit)}: ${edit.what ?? effectOf(edit.changes)}`),
  );
  for (const key of surplus) report("appliedTwice", `sent but never made, ${key}`);
  for (const key of missing) report("lost", `made but never sent, ${key}`);
}

/** What a command did, by the server's own account. */
function promisedChanges({ action, outcome, dropped, acked }) {
  if (dropped || !acked) return [];
  if (action.type === "reveal") return outcome?.revealed ?? [];
  if (action.type === "position" && !outcome?.refusal) {
    return changesBetween(action.marks.replace(/./g, "."), action.marks);
  }
  if (action.type !== "edit" || (outcome?.refusal && !outcome.skipped.length)) return [];
  const skipped = new Set(outcome?.skipped.map(String));
  return action.changes.filter(({ square }) => !skipped.has(String(square)));
}

/** The logs hold the promised effects: each once, in its own run, on the marks its author saw. */
function checkLogs(commands, runs, report) {
  const logs = new Map();
  /** The effects that a Go back could have had: each brings back a board that its run has held. */
  const returns = new Set();
  for (const { puzzle, run, entries, cut, marks } of runs) {
    if (cut) throw new Error("A log reached its limit, so the history cannot be judged");
    const name = runOf({ puzzle: puzzle.id, run });
    const board = Array(puzzle.size ** 2).fill("empty");
    const held = new Set([String(board)]);
    const effects = entries.map((entry) => {
      const changes = entry.marks.map(([square, to]) => {
        const [from] = board.splice(square[0] * puzzle.size + square[1], 1, to);
        return { square, from, to };
      });
      const effect = `${name}: ${effectOf(changes)}`;
      if (entry.cause === "undo" && held.has(String(board))) returns.add(effect);
      held.add(String(board));
      return effect;
    });
    logs.set(name, effects);
    const replayed = board.map((mark) => ({ empty: ".", cat: "c", cross: "x" })[mark]).join("");
    if (marks && marks !== replayed) report("outOfOrder", `${name} is not its log's board`);
  }

  const promised = [];
  const positions = new Map();
  const disordered = new Set();
  for (const command of commands.toSorted((a, b) => a.seq - b.seq)) {
    const changes = promisedChanges(command);
    if (!changes.length) continue;
    const [name, lane] = [runOf(command), `${runOf(command)} ${command.tab}`];
    const effect = `${name}: ${effectOf(changes)}`;
    promised.push(effect);
    const position = logs.get(name)?.indexOf(effect, positions.get(lane) ?? 0) ?? -1;
    if (position >= 0) positions.set(lane, position + 1);
    else if (logs.get(name)?.includes(effect)) disordered.add(lane);
  }
  const [surplus, missing] = difference([...logs.values()].flat(), promised);
  const backs = commands
    .filter(({ action, acked, outcome }) => action.type === "go-back" && acked && !outcome?.refusal)
    .map(runOf);
  for (const effect of surplus) {
    const back = returns.has(effect) ? backs.indexOf(effect.split(":")[0]) : -1;
    if (back < 0) report("appliedTwice", effect);
    else backs.splice(back, 1);
  }
  for (const effect of missing) report("lost", effect);
  for (const lane of disordered) report("outOfOrder", lane);
}

/** The invariants that can be read off frames and screens. Nobody solves, so all outlast a reset. */
function checkFrames(history, mayRollBack, report) {
  const begun = new Map();
  const displayed = new Map();
  const previous = new Map();
  for (const event of history) {
    const { page, puzzle, ms } = event;
    const seen = `${page} ${runOf(event)}`;
    if (event.kind === "quiet") {
      for (const { device } of event.stale) report("stale", `the ${device}, after ${event.after}`);
    }
    for (const { puzzle: id, ago, action } of event.kind === "sent" ? event.commands : []) {
      if (!BEGINNINGS.includes(action.type)) continue;
      begun.set(id, Math.min(begun.get(id) ?? Infinity, event.at - ago));
    }
    if (event.kind === "clock") {
      const last = displayed.get(page);
      if (last?.puzzle === puzzle && ms < last.ms) report("clock", `${seen} went backwards`);
      displayed.set(page, event);
    }
    if (event.kind !== "state") continue;
    if (ms > event.at - (begun.get(puzzle) ?? event.at) + CLOCK_SLACK_MS) {
      report("clock", `${seen} read ${ms} ms`);
    }
    if (event.helped && !event.assisted) report("unassisted", seen);
    if (event.leak || (event.device === "spectator" && event.acks.length)) report("leak", seen);
    const before = !mayRollBack && previous.get(`${page} ${puzzle}`);
    previous.set(`${page} ${puzzle}`, event);
    if (!before) continue;
    if (ms < before.ms) report("clock", `${seen} was stored as ${before.ms} ms, then ${ms}`);
    const forgiven = before.rank !== "ranked" && event.rank === "ranked";
    if (forgiven || (before.assisted && !event.assisted)) report("unassisted", seen);
  }
}
