// Generated from crates/save/src/wire by `MEOWDOKU_REGENERATE=1 cargo test`.

export type AccessState = { devices: Array<DeviceInfo>, sharing: boolean, scopes?: Array<Scope>, invitation: PuzzleId | null, lasting?: boolean, recovery: boolean,
/**
 * When this device's unspent pairing expires.
 */
pairing?: number, groups?: Array<Membership>, name?: Nickname, };

export type Ack = { tab: Id, seq: number, epoch: number, forgotten: boolean, outcomes: Array<Outcome>, };

export type Action = { "type": "edit", changes: Array<Change>, cause?: Cause, cats?: Array<Square> | null, } | { "type": "time" } | { "type": "select" } | { "type": "reset", newRun: Id, marks: Marks, hearts?: boolean, carry?: boolean, } | { "type": "hint", bites?: boolean, } | { "type": "walk", link: number, } | { "type": "dismiss" } | { "type": "reveal" } | { "type": "pause", paused: boolean, } | { "type": "hearts", on: boolean, } | { "type": "carry-on" } | { "type": "settings", pieces?: Pieces | null, autoCross?: boolean | null, } | { "type": "start" } | { "type": "try" } | { "type": "keep" } | { "type": "go-back" } | { "type": "position", marks: Marks, colours?: Array<string>, } | { "type": "ask-audience" };

export type Answer = { "type": "done" } | { "type": "link" } & SharedLink | { "type": "recovery", code: string, } | { "type": "history" } & History | { "type": "replay" } & Replay | { "type": "explain", marks: Marks, steps: Array<Step>, } | { "type": "summary" } & Summary | { "type": "progress", puzzles: Array<Progress>, } | { "type": "boards", boards: Array<ListedBoard>, more: boolean, } | { "type": "solves", solves: Array<SolveInfo>, next: number | null, } | { "type": "past", past: Array<PastRun>, next: number | null, } | { "type": "trends", weeks: Array<WeekTimes>, stalls: Array<StallTotal>, } | { "type": "joined", group: GroupId, } | { "type": "group-preview", group: GroupId, name: Nickname, members: number, already: boolean, } | { "type": "group-links", join: SharedLink, watch: SharedLink, } | { "type": "table", table: Table, };

export type Argument = { "number": number } | { "text": string } | { "choice": string } | { "squares": Array<Square> } | { "units": Array<Unit> };

export type BoardState = { puzzle: PuzzleId, run: Id, marks: Marks, started: boolean, edited: boolean, solved: boolean, assisted: boolean, shared: boolean, clock: ClockState, hint: OpenHint | null, hearts: Hearts | null, rank?: Rank, bookmark?: Marks, colours?: Array<string>, asked?: boolean, credits?: Array<Credit>, };

export type Cause = "play" | "undo" | "redo" | "hint" | "reveal";

export type Change = { square: Square, from: Mark, to: Mark, };

export type Chapter = { key: string, technique: Technique, first: number, last: number,
/**
 * The levels that are marked hard.
 */
hard: Array<number>, };

export type ChapterList = { chapters: Array<Chapter>, };

export type CheckPuzzle = { text: string, };

export type CheckedPuzzle = { puzzle: PuzzleInfo, connected: boolean, solutions: number, rivals: [Array<number>, Array<number>] | null, title?: string, more?: boolean, };

export type Cheer = "clap" | "heart" | "wow" | "think" | "paw";

export type ClientMessage = { "type": "hello" } & Hello | { "type": "commands" } & Commands | { "type": "request", id: number, request: Request, } | { "type": "focus" } & Focus | { "type": "rename", name: string, } | { "type": "cheer", cheer: Cheer, } | { "type": "point" } & Point | { "type": "follow" } & Follow | { "type": "ping" };

export type ClockState = { ms: number,
/**
 * The server time up to which `ms` has been counted.
 */
until: number, paused: boolean, begun?: boolean, };

export type Command = { seq: number, puzzle: PuzzleId, run: Id, ago?: number,
/**
 * When the tab showed this run, each as `[start, end]` in ms before the command was made.
 */
spans?: Array<[number, number]>, layout?: Source | null,
/**
 * The date on its author's calendar.
 */
day?: string, action: Action, };

export type Commands = { tab: Id, epoch?: number | null,
/**
 * The sender has no command older than the first one here.
 */
oldest?: boolean, commands: Array<Command>, };

export type Conflict = {
/**
 * The rule that they break.
 */
rule: Rule,
/**
 * All the cats of a crowded unit, or two cats that touch, in reading order.
 */
squares: Array<Square>, };

export type CookieState = "new" | "kept";

export type Credit = { name: string, cats: Array<Square>, };

export type DailyState = "solved" | "playing" | "begun" | "waiting";

export type DeviceInfo = { id: string, name: string, added: number, seen: number, current: boolean, };

export type Download = { format: number, selected: PuzzleId, settings: Settings, devices: Array<DeviceInfo>, history: History, replays: Array<Replay>, name?: Nickname, groups?: Array<Membership>, };

export type Edit = { seat: Seat, cause: Cause, changes: Array<Change>, misses?: Array<Square>, };

export type ErrorCode = "malformed" | "unknown_type" | "forbidden" | "not_found" | "too_large" | "unsupported_protocol" | "link_ended" | "device_removed" | "save_deleted" | "unknown_save" | "save_missing" | "newer_format" | "damaged_save" | "limit" | "store_unavailable" | "restarting" | "bad_origin" | "bad_key" | "bad_puzzle";

export type Feedback = { text: string, board: FeedbackBoard | null, };

export type FeedbackBoard = { rows: Array<string>, marks: Marks, };

export type Focus = { puzzle: PuzzleId | null, square: Square | null, away?: boolean, };

export type Follow = { today: string, boards?: GroupId | null, day?: string | null, };

export type Grade = "easy" | "medium" | "hard" | "expert";

export type GradeSizes = { grade: Grade, min: number, max: number, };

export type GroupAsk = { "type": "links" } | { "type": "table", date: string, } | { "type": "replay", date: string, member: MemberId, } | { "type": "rename", name: string, } | { "type": "remove", member: MemberId, } | { "type": "replace-links" } | { "type": "hand-over", member: MemberId, } | { "type": "delete" } | { "type": "start-race", size: number, grade: Grade, limit?: number | null, } | { "type": "join-race", race: number, } | { "type": "leave-race", race: number, } | { "type": "go", race: number, } | { "type": "next-round", race: number, size?: number | null, grade?: Grade | null, } | { "type": "take-over", race: number, } | { "type": "end-race", race: number, };

export type GroupEnd = "removed" | "gone";

export type GroupId = string;

export type GroupView = { id: GroupId, name: Nickname, maker: MemberId, members: Array<MemberInfo>, table: Table, race: RaceView | null, here: Array<MemberId>, };

export type Hearts = { left: number, misses: Array<Square>, unranked: boolean, };

export type Hello = { protocol: number, tab: Id, epoch?: number | null, key?: string | null, alias?: string | null, name?: string | null, stage?: boolean, understands?: Array<string>,
/**
 * Whether the page has known this save stored. With either value it asks to hear of a missing save.
 */
stored?: boolean | null, };

export type History = { boards: Array<ListedBoard>, past: Array<PastRun>, solves: Array<SolveInfo>, };

export type Id = string;

export type Join = { key: string, confirm?: boolean, };

export type Joined = { joined: boolean, already: boolean, solves: number, boards: number, leftBehind: Array<string>, leaving?: Leaving,
/**
 * How many groups come along, and how many the other save has no room for.
 */
groups?: number, groupsLeftBehind?: number, };

export type LatestSolve = { puzzle: PuzzleId, ms: number, personalBest: boolean,
/**
 * The usual time for its size and grade before it.
 */
usual: number | null, };

export type Leaving = { links: boolean, recovery: boolean, devices: Array<string>, };

export type Lesson = { puzzle: PuzzleInfo, marks: Marks, steps: Array<Step>, };

export type Link = { text: string, phrase?: Phrase, cats: Array<Square>, crosses: Array<Square>, units: Array<Unit>, };

export type ListedBoard = { puzzle: PuzzleInfo, board: BoardState, };

export type Live = { group: GroupId, race: LiveSet | null, daily: LiveSet | null, };

export type LiveSet = { puzzle: PuzzleInfo | null, boards: Array<MemberBoard>, };

export type Mark = "empty" | "cat" | "cross";

export type Marks = string;

export type MemberBoard = { member: MemberId, cats: number, marks?: Marks, ms?: number, };

export type MemberId = string;

export type MemberInfo = { id: MemberId, name: Nickname, colour: number, };

export type Membership = { group: GroupId, member: MemberId, };

export type NewPuzzle = { size: number, grade: Grade, };

export type Nickname = string;

export type OpenHint = { "kind": "step", step: Step, link: number, look?: boolean, stays?: boolean, } | { "kind": "mistake", text: string, phrase?: Phrase, units: Array<Unit>, squares: Array<Square>, wrong: Square | null, } | { "kind": "none", text: string, phrase?: Phrase, };

export type Origin = { "kind": "teaching", lesson: string, } | { "kind": "practice" } | { "kind": "host" } | { "kind": "daily", date: string, } | { "kind": "level", number: number, } | { "kind": "generated" } | { "kind": "custom" } | { "kind": "race", group: GroupId, race: number, starts: number, ends: number, };

export type Outcome = { seq: number, refusal: Refusal | null, skipped: Array<Square>, revealed: Array<Change>, };

export type PastRun = { past: number, puzzle: PuzzleId, name: string, at: number, ms: number, solved: boolean, };

export type Person = { seat: Seat, guest: boolean, name: string,
/**
 * They chose the name themselves.
 */
named?: boolean, colour: number, puzzle: PuzzleId | null, square: Square | null, away: boolean, };

export type Phrase = {
/**
 * Names the sentence in a catalogue. A later release may add keys.
 */
key: string,
/**
 * What the sentence speaks of, by name.
 */
args: { [key in string]: Argument }, };

export type Pieces = "cats" | "bombs" | "crowns";

export type Point = { puzzle: PuzzleId, square: Square | null, };

export type Pointed = { square: Square, count: number, };

export type Presence = { watchers: number | null, people: Array<Person>, };

export type Problem = { code: ErrorCode, message: string, phrase?: Phrase, };

export type Progress = { puzzle: PuzzleId, date?: string, board: BoardState | null, solve: SolveInfo | null, onTime: boolean, };

export type PuzzleId = string;

export type PuzzleInfo = { id: PuzzleId, name: string, size: number, rows: Array<string>, grade: Grade | null, colours: Array<RegionColour>, origin: Origin, };

export type PuzzleList = { puzzles: Array<PuzzleInfo>, grades: Array<GradeSizes>, firstDaily: string, };

export type RaceState = "lobby" | "countdown" | "running" | "over";

export type RaceView = { number: number, round: number, caller: MemberId, size: number, grade: Grade, state: RaceState,
/**
 * In milliseconds.
 */
limit: number, starts?: number, ends?: number, puzzle?: PuzzleId, racers: Array<RacerInfo>, score: Array<ScoreRow>, };

export type RacerInfo = { member: MemberId, place?: number, ms?: number, gaveUp: boolean, points: number, };

export type Rank = "ranked" | "repeat" | "brought" | "assisted" | "shared" | "out-of-hearts" | "untimed";

export type ReadPicture = { rows: Array<string>, marks: Marks, doubtful: Array<Square>, fills: Array<[number, number, number]> | null, frame: [number, number, number, number], };

export type Reason = { units: Array<Unit>, targets: Array<Unit>, squares: Array<Square>, chain: Array<Link>, };

export type Refusal = { code: RefusalCode, message: string, phrase?: Phrase, };

export type RefusalCode = "squares_changed" | "wrong_run" | "board_changed" | "stale_selection" | "solved" | "out_of_hearts" | "too_late" | "unknown_puzzle" | "bad_puzzle" | "invalid" | "forbidden" | "too_many_runs" | "unknown_action";

export type RegionColour = { name: string, light: string, dark: string, };

export type Replay = { puzzle: PuzzleInfo, run: Id, ms: number, solved: boolean, cut: boolean, entries: Array<ReplayEntry>, review: Array<ReviewedCat> | null, stall: Stall | null, };

export type ReplayEntry = { ms: number, cause: Cause, guest: boolean, tried?: boolean, marks: Array<[Square, Mark]>, misses: Array<Square>, };

export type Request = { "type": "share", scope?: Scope | null, } | { "type": "stop-sharing", scope?: Scope | null, } | { "type": "invite", lasting?: boolean | null, } | { "type": "end-invitation" } | { "type": "pair" } | { "type": "remove-device", device: string, } | { "type": "recovery", on: boolean, } | { "type": "delete" } | { "type": "history" } | { "type": "replay", puzzle?: PuzzleId | null, past?: number | null, } | { "type": "explain", puzzle?: PuzzleId | null, past?: number | null, entry: number, square: Square, } | { "type": "summary", today: string, } | { "type": "progress", puzzles?: Array<PuzzleId>, month?: string, } | { "type": "boards", solved?: boolean, skip?: number, } | { "type": "solves", before?: number | null, } | { "type": "past", before?: number | null, } | { "type": "trends" } | { "type": "name", name: string, } | { "type": "new-group", nonce: Id, name: string, yourName: string, } | { "type": "preview-group", key: string, } | { "type": "join-group", key: string, yourName: string, } | { "type": "leave-group", group: GroupId, } | { "type": "open-race", group: GroupId, race: number, } | { "type": "give-up", group: GroupId, race: number, } | { "type": "group", group: GroupId, ask: GroupAsk, };

export type ReviewedCat = {
/**
 * Its index in the replay's entries.
 */
entry: number, square: Square, verdict: Verdict, technique: Technique | null,
/**
 * The time since the previous cat.
 */
ms: number, };

export type Role = "player" | "spectator" | "guest";

export type Rule = "row" | "column" | "region" | "touching";

export type Scope = "board" | "all";

export type ScoreRow = { member: MemberId, points: number, };

export type Seat = string;

export type ServerMessage = { "type": "welcome" } & Welcome | { "type": "puzzle", puzzle: PuzzleInfo, } | { "type": "state" } & State | { "type": "access" } & AccessState | { "type": "presence" } & Presence | { "type": "cheers", counts: { [key in Cheer]?: number }, } | { "type": "tally" } & Tally | { "type": "group", group: GroupView, } | { "type": "live" } & Live | { "type": "group-unavailable", group: GroupId, } | { "type": "group-ended", group: GroupId, cause: GroupEnd, } | { "type": "answer", id: number, answer: Answer, } | { "type": "error", code: ErrorCode, message: string, phrase?: Phrase, id?: number | null, } | { "type": "ping", now: number, };

export type Settings = { pieces: Pieces, autoCross: boolean, };

export type SharedLink = { url: string, key: string, qr: Array<string>,
/**
 * No other machine can reach `url`.
 */
local: boolean, code?: string | null, expires?: number | null, };

export type SolveInfo = { puzzle: PuzzleId, name: string, size: number, grade: Grade | null, origin: Origin, at: number, ms: number, first: boolean, assisted: boolean, shared: boolean, hearts: number | null, unranked: boolean, past: number | null, rank: Rank, };

export type SolvedLevels = {
/**
 * Hex digits. Level N is bit `(N - 1) % 4` of digit `(N - 1) / 4`, and missing digits are 0.
 */
solved: string, count: number,
/**
 * The number after the highest solved one, which may be past the last level.
 */
next: number, };

export type Source = { rows: Array<string>, origin: Origin, };

export type Square = [number, number];

export type Stall = {
/**
 * The entry that ended it.
 */
entry: number, ms: number, square: Square, technique: Technique, };

export type StallTotal = { technique: Technique, count: number, ms: number, };

export type State = { board: BoardState, edits: Array<Edit>, settings: Settings, solves: number,
/**
 * For a guest: they will follow the player to the next puzzle.
 */
lasting?: boolean, acks?: Array<Ack>, others?: Array<BoardState>, };

export type Step = { technique: Technique, text: string, phrase?: Phrase, cats: Array<Square>, crosses: Array<Square>, reason: Reason, };

export type Streak = { current: number, longest: number,
/**
 * The daily that would make `current` longer, unless today's has done so.
 */
needs: string | null, };

export type Summary = { solves: number, ms: number, puzzles: number, dailies: number, streak: Streak, times: Array<Times>, assistedTimes: Array<Times>, levels: SolvedLevels, latest: LatestSolve | null, };

export type Table = { date: string, rows: Array<TableRow>, week: Array<WeekRow>, };

export type TableRow = { member: MemberId, state: DailyState, ms?: number, rank?: Rank, place?: number, };

export type Tally = { puzzle: PuzzleId, run: Id, squares: Array<Pointed>, };

export type Technique = "ruled-out" | "single" | "confinement" | "common-attack" | "pair" | "set" | "what-if" | "deep-what-if";

export type Times = { size: number, grade: Grade | null, count: number, best: number, usual: number, };

export type Unit = { "kind": "row", "index": number } | { "kind": "column", "index": number } | { "kind": "region", "index": number };

export type Verdict = "deduced" | "guess" | "mistake" | "tried";

export type WeekRow = { member: MemberId, points: number, solved: number, };

export type WeekTimes = { monday: string, size: number, grade: Grade | null, count: number, mean: number, };

export type Welcome = { protocol: number, role: Role, save: string, seat: Seat, now: number, release: string, understands?: Array<string>,
/**
 * For a player: whether the upgrade came with the cookie.
 */
cookie?: CookieState, scope?: Scope,
/**
 * For a stage: the watch link that it shows.
 */
link?: SharedLink, };
