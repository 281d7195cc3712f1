// One save and the people at it: a laptop with two tabs, a phone, a guest and a spectator. They
// run the shipped sync module, and all that they do, send, hear and are told goes into a history.

import { changesBetween } from "../../web-client/sync/rules.js";
import { Device, mark, saved, until } from "../support/index.js";

const MARKS = ["empty", "cross", "cat"];

/** What a viewer must agree with the store about. */
export function picture({ view: { board } }) {
  return (
    board &&
    JSON.stringify([
      board.puzzle,
      board.run,
      board.marks,
      board.hint,
      board.assisted,
      board.bookmark,
      board.rank,
      board.clock.paused,
    ])
  );
}

export class Table {
  /** Events in the order they happened: see check.js. */
  history = [];
  save;
  #pages = 0;
  #options = new Map();
  #puzzles = [];
  #watchKey;
  #random;
  #witness;
  #plant;

  /** `plant(socket, device)` may tamper with a socket, out of the history's sight. */
  static async open(t, { nodes, witness }, random, plant) {
    const table = new Table();
    table.#random = random;
    table.#witness = witness;
    table.#plant = plant;
    await table.#seat(t, () => random.pick(nodes));
    return table;
  }

  async #seat(t, route) {
    const names = ["laptop", "phone", "guest", "spectator"];
    this.devices = names.map((name) => Object.assign(new Device(t, route), { name }));
    const [laptop, phone, guest, spectator] = this.devices;
    // No two clocks agree.
    for (const device of this.devices) device.skew = this.#random.below(7_200_000) - 3_600_000;

    const host = this.#openTab(laptop);
    await saved(host);
    const { puzzles } = await laptop.api("api/puzzles");
    this.#puzzles = puzzles.toSorted((a, b) => b.size - a.size).slice(0, 2);
    host.select(this.#puzzles[0]);
    await saved(host);
    this.#watchKey = (await host.request({ type: "share" })).key;
    this.#options.set(spectator, { key: this.#watchKey });
    this.#options.set(guest, { key: (await host.request({ type: "invite" })).key });
    await phone.join(host);
    for (const device of this.devices) this.#openTab(device);
    await saved(...this.tabs);
  }

  get tabs() {
    return this.devices.flatMap((device) => [...device.tabs]);
  }

  record(kind, fields) {
    this.history.push({ kind, at: performance.now(), ...fields });
  }

  #openTab(device, visible = true) {
    const who = { page: this.#pages++, device: device.name };
    const tap = (socket) => {
      this.#plant?.(socket, device);
      const send = socket.send.bind(socket);
      socket.send = (text) => {
        const { type, tab, oldest, commands } = JSON.parse(text);
        if (type === "commands") this.record("sent", { ...who, tab, oldest, commands });
        send(text);
      };
      socket.on("message", (data) => {
        // A socket that the tab has given up is no longer listened to.
        if (socket.onmessage) this.#heard(who, String(data));
      });
    };
    const tab = device.open({ tap, visible, ...this.#options.get(device) });
    tab.on("notice", ({ code }) => this.record("notice", { ...who, code }));
    return Object.assign(tab, { who });
  }

  #heard(who, text) {
    const { type, save, board, acks = [] } = JSON.parse(text);
    if (type === "welcome") {
      this.save = save;
      this.record("welcome", who);
    }
    if (type !== "state") return;
    const { puzzle, run, assisted, rank, hint, clock } = board;
    const helped = hint !== null && hint.kind !== "none";
    const leak = text.includes('"solution"');
    const { ms } = clock;
    this.record("state", { ...who, puzzle, run, assisted, rank, helped, ms, leak, acks });
  }

  /** Closes a device's tabs, and opens as many new ones. */
  reload(device, visible = true) {
    const count = device.tabs.size;
    device.close();
    for (let tab = 0; tab < count; tab++) this.#openTab(device, visible);
  }

  /** Hidden tabs report no time, so a quiet save stays quiet and nothing refreshes a stale viewer. */
  setVisible(visible) {
    for (const tab of this.tabs) tab.setVisible(visible);
  }

  /** Someone does one thing. Returns whether it was an edit. */
  act() {
    const random = this.#random;
    const tab = random.pick(this.tabs);
    const { board: before, puzzle, status } = tab.view;
    if (!before) return false;
    const { page } = tab.who;
    this.record("clock", { page, puzzle: puzzle.id, run: before.run, ms: tab.clockMs() });
    // People play on through a fault, but not without end.
    if (status.waiting > 150) return false;

    const roll = random.below(1000);
    if (roll < 1) this.reload(this.devices.find(({ tabs }) => tabs.has(tab)));
    else if (roll < 4) tab.reset();
    else if (roll < 9) tab.select(random.pick(this.#puzzles));
    else if (roll < 14) tab.hint();
    else if (roll < 17) tab.reveal();
    else if (roll < 18) this.#position(tab);
    else if (roll < 24) tab.pause(true);
    else if (roll < 34) tab.start();
    else if (roll < 44) this.#made(tab, before, tab.tryLine());
    else if (roll < 47) this.#made(tab, before, tab.keep());
    else if (roll < 57) this.#made(tab, before, tab.goBack());
    else if (roll < 100) return this.#made(tab, before, tab.undo());
    else if (roll < 120) return this.#made(tab, before, tab.redo());
    else {
      const square = () => [random.below(puzzle.size), random.below(puzzle.size)];
      const squares = new Map([square(), square(), square()].map((each) => [String(each), each]));
      return this.#made(tab, before, mark(tab, random.pick(MARKS), ...squares.values()));
    }
    return false;
  }

  #position(tab) {
    const { puzzle } = tab.view;
    const letters = Array.from({ length: puzzle.size ** 2 }, () => this.#random.pick([..."....x"]));
    if (!tab.position(puzzle, letters.join(""))) return;
    this.record("made", {
      ...tab.who,
      puzzle: puzzle.id,
      run: tab.view.board.run,
      what: "position",
    });
  }

  /** Records a move as its author saw it take effect. Undo and Redo too can open and end a line. */
  #made(tab, before, accepted) {
    if (!accepted) return false;
    const { puzzle, run, marks, bookmark } = tab.view.board;
    const made = (move) => this.record("made", { ...tab.who, puzzle, run, ...move });
    if (bookmark !== before.bookmark) made({ what: bookmark ? "try" : "end of line" });
    if (marks === before.marks || (before.bookmark && !bookmark)) return false;
    made({ changes: changesBetween(before.marks, marks) });
    return true;
  }

  /** Runs `read` on a new spectator's tab at the witness. Joining reads the store. */
  async #asWitness(read) {
    const device = new Device(null, this.#witness);
    try {
      return await read(await device.connect({ key: this.#watchKey }));
    } finally {
      device.close();
    }
  }

  /** The viewers whose board is not the stored one. */
  staleViewers() {
    return this.#asWitness(async (witness) => {
      const { boards } = await witness.request({ type: "history" });
      const invited = boards.find(({ puzzle }) => puzzle.id === this.#puzzles[0].id);
      const expected = ({ view }) => picture(view.role === "guest" ? { view: invited } : witness);
      return this.tabs.filter((tab) => picture(tab) !== expected(tab)).map(({ who }) => who);
    });
  }

  /** Every run that the store holds, with its log. Current runs also have their `marks`. */
  storedRuns() {
    const read = async (witness) => {
      const { boards, past } = await witness.request({ type: "history" });
      const runs = [];
      for (const { past: number } of past) {
        runs.push(await witness.request({ type: "replay", past: number }));
      }
      for (const { puzzle, board } of boards) {
        const replay = await witness.request({ type: "replay", puzzle: puzzle.id });
        runs.push({ ...replay, marks: board.marks });
      }
      return runs;
    };
    return until(() => this.#asWitness(read), "the stored runs", 120_000);
  }
}
