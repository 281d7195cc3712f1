// What the sync module takes from a page and gives to it. The server's own types are in wire.d.ts.

import type {
  AccessState,
  Action,
  BoardState,
  Change,
  Conflict,
  Edit,
  Hello,
  ListedBoard,
  Outcome,
  Presence,
  PuzzleInfo,
  Role,
  Scope,
  ServerMessage,
  Settings,
  Source,
  Square,
  State,
  Tally,
} from "./wire.js";

/** The platform, passed in so that Node can drive the files that browsers run. */
export interface Options {
  /** The page's address. The socket is found relative to it. */
  url: string;
  /** A watch or invitation key. Without one, the cookie's save is opened. */
  key?: string | undefined;
  /** What else to say in each `hello` of a link: a guest's name, or that this is a stage. */
  hello?: () => Pick<Hello, "name" | "stage">;
  fetch?: (url: URL, init: RequestInit) => Promise<Response>;
  WebSocket?: new (url: string) => WebSocket;
  /** Defaults to `localStorage`. Null, blocked or full storage shows as `storageAtRisk`. */
  storage?: Storage | null;
  /** Reaches this browser's other tabs. Defaults to a `BroadcastChannel`. */
  channel?: Pick<BroadcastChannel, "postMessage" | "onmessage" | "close"> | null;
  /** Defaults to `Date.now`. It need not agree with the server, and may jump. */
  now?: () => number;
  /** Whether the page starts out visible. Defaults to true. */
  visible?: boolean;
  /** Whether it starts out showing the board: see `setShowing`. Defaults to true. */
  showing?: boolean;
}

/** One run of one puzzle. Any `BoardState` is one. */
export interface Target {
  puzzle: string;
  run: string;
}

export interface Status {
  /**
   * "saved" only when the store has every command but for the clock's last seconds, and this browser
   * will get them back. "unkept": it blocks the cookie. "missing": the server lacks a save that it
   * had, so moves wait until that is restored or `startAfresh` is called.
   */
  kind: "saved" | "saving" | "offline" | "unkept" | "missing";
  /** How many commands the store has yet to acknowledge, those of closed tabs included. */
  waiting: number;
  /** The first attempt to connect is under way. `kind` is "saving" meanwhile. */
  connecting: boolean;
  /** The browser's storage is full or blocked, so closing the tab would lose what waits. */
  storageAtRisk: boolean;
  /** Why the server turned this tab away for now, or why the site does not work at this address. */
  problem: Trouble | null;
}

/** Everything there is to draw. A view never changes; the session replaces it. */
export interface View {
  /** Null while a link's key has not been checked. */
  role: Role | null;
  seat: string | null;
  /** For a spectator: what the link shows. The first release does not say, and shows all. */
  scope?: Scope;
  /** For a guest: whether they follow the host to the next puzzle. */
  lasting?: boolean;
  /** Where spectators point, while the audience is being asked. */
  tally?: Tally;
  /** The server's current release of the web client. */
  release: string | null;
  /** Null, like `board`, until the cache or the server has supplied one. */
  puzzle: PuzzleInfo | null;
  /** The server's board with the waiting commands applied. */
  board: BoardState | null;
  conflicts: Conflict[];
  /** Why the board is not to be shown. A player lifts either with `start`. */
  cover: "start" | "pause" | null;
  solved: boolean;
  /** The board is a race's, whose clock runs. A win ends that only once the server has it. */
  racing: boolean;
  /** With hearts: the cats in `board.marks` that the server has yet to check. */
  pending: Square[];
  /** A hint or a reveal has been asked for and not answered yet. */
  asking: boolean;
  settings: Settings;
  solves: number;
  access: AccessState | null;
  /** Null while offline, and while the save has no watch link or invitation. */
  presence: Presence | null;
  status: Status;
  /** The error code that ended this session. Only `reconnect` starts it again. */
  ended: string | null;
  canChooseHearts: boolean;
  /** Whether to offer Try a line. While one is tried, the board has a `bookmark`. */
  canTry: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** What went wrong, for `say` to word: by its phrase, or by the server's English. */
export interface Trouble {
  /** A refusal or error code of the protocol, or one of the client's own, such as "offline". */
  code: string;
  phrase?: { key: string } | null;
  text?: string;
}

/** Something that the player should be told. */
export interface Notice extends Trouble {
  /** The squares that it is about, if any. */
  squares: Square[];
}

export interface Events {
  /** The view was replaced. */
  view: View;
  notice: Notice;
  /**
   * A stored edit to the board on show that this tab could not foresee: another seat's, or
   * (`own`) a reveal or a cat checked against hearts. It follows the view that shows it.
   */
  edit: Edit & { own: boolean };
  /** Whatever the server says, once the tab has dealt with it. `send` works from the first view after a welcome. */
  message: ServerMessage;
}

/** A stretch of this device's time: start and end. */
export type Span = [number, number];

/** A command as it waits. Times are this device's, and become "ago" when it is sent. */
export interface Queued extends Target {
  seq: number;
  at: number;
  spans: Span[];
  layout?: Source;
  day?: string;
  /** Always one that the first release can take, since its page too may find this in storage. */
  action: Action;
  /** What is sent in its place to a node that understands it. */
  newer?: Action;
}

/** What the server last said, as it is kept for an offline reload. */
export interface Known {
  save: string | null;
  role: Role | null;
  /** The server has been seen to hold this save. */
  stored: boolean;
  /** The browser has been seen to send its cookie back. */
  kept: boolean;
  /** The actions, requests and words of the node last seen. Null before any. */
  understands: string[] | null;
  selected: string | null;
  settings: Settings;
  solves: number;
  /** The server's clock minus this device's. */
  skew: number;
  /** Least recently seen first. */
  boards: ListedBoard[];
}

/** One of this tab's edits, as Undo or Redo would reverse it. */
export interface Move {
  command: Queued;
  changes: Change[];
  /** The bookmark of the line that it was made in. */
  line?: string | null | undefined;
  /** It is a Go back, or the undoing of one. */
  back?: boolean;
}

/** What a conversation tells its tab. */
export interface Listener {
  changed(): void;
  /** Another tab or viewer has arrived. */
  joined(): void;
  /** Moves are missing from the store, and cannot be sent again. `key` may name a phrase for why. */
  lost(key?: string): void;
  /** The tab is in another save, and its moves have stayed behind. */
  moved(): void;
  /** These commands did not simply apply. */
  heard(news: [Queued, Outcome][]): void;
  edited(state: State): void;
  received(message: ServerMessage): void;
}
