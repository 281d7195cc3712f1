//! One save and short ways to play on it.

use std::collections::HashMap;

use super::*;

pub const START: u64 = 1_800_000_000_000;

pub struct Game {
    pub disk: Disk,
    pub caps: Caps,
    /// Moves on a second with each change.
    pub now: u64,
    /// Who sends the next commands, from which tab, and on which puzzle and run.
    pub pass: Pass,
    pub tab: &'static str,
    pub puzzle: String,
    pub run: String,
    seqs: HashMap<&'static str, u32>,
    /// The bytes of each part that the last commit put.
    pub wrote: Vec<(String, Vec<u8>)>,
    /// How many parts the last change read.
    pub read: usize,
}

pub fn owner() -> Pass {
    Pass::cookie(Key::founder([1; 16]))
}

pub fn key(secret: u8) -> Key {
    Key::new(Key::founder([1; 16]).save(), [secret; 16])
}

pub fn salt(salt: u8) -> Digest {
    Digest::of("salt", &[salt])
}

pub fn batch(tab: &str, commands: Vec<Command>) -> Commands {
    Commands {
        tab: id(tab),
        epoch: None,
        oldest: false,
        commands,
    }
}

impl Game {
    pub fn new() -> Self {
        Self::with(ROOMY)
    }

    pub fn with(caps: Caps) -> Self {
        Self {
            disk: Disk::default(),
            caps,
            now: START,
            pass: owner(),
            tab: "a",
            puzzle: FIRST.into(),
            run: "first".into(),
            seqs: HashMap::new(),
            wrote: Vec::new(),
            read: 0,
        }
    }

    pub fn tab(&mut self, tab: &'static str) -> &mut Self {
        self.tab = tab;
        self
    }

    pub fn by(&mut self, pass: Pass) -> &mut Self {
        self.pass = pass;
        self
    }

    pub fn on(&mut self, puzzle: &str, run: &str) -> &mut Self {
        (self.puzzle, self.run) = (puzzle.into(), run.into());
        self
    }

    /// Commits a change as a node that has read nothing yet would.
    pub fn change<T>(
        &mut self,
        mut change: impl FnMut(&mut Draft, Sender) -> Result<T, Halt>,
    ) -> Result<T, Problem> {
        self.now += 1000;
        let sender = Sender {
            pass: &self.pass,
            device_name: "Phone",
            now: self.now,
        };
        let mut save = self.disk.read(Some(vec![Name::Head, Name::Access]))?;
        let (result, writes) = self
            .disk
            .draft(&mut save, self.caps, |draft| change(draft, sender))?;
        self.read = save.names().count();
        self.wrote = writes.iter().flat_map(Writes::put).collect();
        if let Some(writes) = writes {
            self.disk.commit(&writes);
            self.disk.audit(self.caps);
        }
        Ok(result)
    }

    /// The tab's next command.
    pub fn command(&mut self, action: Value) -> Command {
        let seq = self.seqs.entry(self.tab).or_default();
        *seq += 1;
        let puzzle = id_of(&self.puzzle);
        Command {
            seq: *seq,
            puzzle,
            run: id(&self.run),
            ago: 0,
            spans: Vec::new(),
            layout: CATALOG.listed(puzzle).is_none().then(|| Source {
                rows: rows(&self.puzzle),
                origin: Origin::Custom,
            }),
            day: None,
            action: serde_json::from_value(action).unwrap(),
        }
    }

    pub fn submit(&mut self, batch: &Commands) -> Result<Ack, Problem> {
        self.change(|draft, sender| draft.commands(sender, None, batch))?;
        let save = self.disk.whole();
        Ok(save.ack(&batch.tab, batch.epoch, save.role(&self.pass)?, 0))
    }

    /// Sends one command, after `adjust`, and gives its outcome unless it simply applied.
    pub fn send_with(
        &mut self,
        action: Value,
        adjust: impl FnOnce(&mut Command),
    ) -> Option<Outcome> {
        let mut command = self.command(action);
        adjust(&mut command);
        let seq = command.seq;
        let mut ack = self.submit(&batch(self.tab, vec![command])).unwrap();
        assert_eq!(ack.seq, seq, "every command advances its tab's sequence");
        ack.outcomes.pop().filter(|outcome| outcome.seq == seq)
    }

    pub fn send(&mut self, action: Value) -> Option<Outcome> {
        self.send_with(action, |_| {})
    }

    /// Sends a command after showing the run for so many seconds.
    pub fn spend(&mut self, seconds: u64, action: Value) -> &mut Self {
        self.now += seconds * 1000;
        self.send_with(action, |command| command.spans = vec![(seconds * 1000, 0)]);
        self
    }

    /// The answer to a request that looks back, or its error.
    pub fn look_up(&mut self, request: Value) -> Value {
        let request = serde_json::from_value(request).unwrap();
        let answer = self.change(|draft, sender| draft.look_up(sender, &request));
        let answer = answer.and_then(|lookup| match lookup {
            Lookup::Ready(answer) => Ok(answer),
            Lookup::Search(search) => search(),
        });
        answer.map_or_else(|problem| json!(problem), |answer| json!(answer))
    }

    /// Sends a command that must not be refused.
    #[track_caller]
    pub fn play(&mut self, action: Value) -> &mut Self {
        assert_eq!(refusal(self.send(action)), None);
        self
    }

    /// Sends a command, and checks how it was refused and the board afterwards.
    #[track_caller]
    pub fn check(&mut self, action: Value, refused: Option<RefusalCode>, board: &str) -> &mut Self {
        assert_eq!(refusal(self.send(action)), refused);
        assert_eq!(self.board().marks, marks(board));
        self
    }

    /// Crosses a corner and clears it again, in so many edits, to fill the log.
    pub fn dither(&mut self, edits: usize) -> &mut Self {
        const CORNER: &str = "x... .... .... ....";
        for _ in 0..edits / 2 {
            self.play(edit(EMPTY, CORNER)).play(edit(CORNER, EMPTY));
        }
        self
    }

    /// Invites a guest to the selected puzzle, and gives their pass.
    pub fn invite(&mut self) -> Pass {
        let salt = Digest::of("salt", &self.now.to_be_bytes());
        Pass::link(
            self.change(|draft, sender| draft.invite(sender, salt))
                .unwrap(),
        )
    }

    /// Makes a watch link, and gives a spectator's pass.
    pub fn share(&mut self, scope: Scope) -> Pass {
        let salt = Digest::of("salt", &self.now.to_be_bytes());
        Pass::link(
            self.change(|draft, sender| draft.share(sender, salt, scope))
                .unwrap(),
        )
    }

    pub fn has_board(&self, puzzle: &str) -> bool {
        self.disk.whole().board(id_of(puzzle)).is_some()
    }

    #[track_caller]
    pub fn board(&self) -> BoardState {
        self.disk.whole().board(id_of(&self.puzzle)).unwrap()
    }

    pub fn frame(&self) -> State {
        self.disk.whole().scene(Role::Player).unwrap().state(None)
    }

    pub fn history(&self) -> History {
        self.disk.whole().history(&owner()).unwrap()
    }

    /// Of the puzzle's current run, unless a past one is named.
    pub fn replay(&mut self, past: Option<u64>) -> Result<Replay, Problem> {
        let puzzle = Some(id_of(&self.puzzle));
        self.change(|draft, sender| draft.base().recording(sender.pass, puzzle, past))
            .map(|recording| recording.replay())
    }
}

pub fn refusal(outcome: Option<Outcome>) -> Option<RefusalCode> {
    Some(outcome?.refusal?.code)
}

pub fn error<T>(result: Result<T, Problem>) -> Option<ErrorCode> {
    result.err().map(|problem| problem.code)
}

/// The 4×4 board that a replay ends on.
pub fn end_of(replay: &Replay) -> Marks {
    let mut board = marks(EMPTY);
    for &(square, to) in replay.entries.iter().flat_map(|entry| &entry.marks) {
        board.apply(Change {
            square,
            from: board.get(square),
            to,
        });
    }
    board
}
