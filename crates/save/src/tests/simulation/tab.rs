//! A tab that plays at random, and keeps to what `docs/protocol.md` asks of a client.

use super::{
    model::{answer, cats},
    node::Socket,
    *,
};

pub static IDS: LazyLock<[PuzzleId; 4]> =
    LazyLock::new(|| PUZZLES.map(|(puzzle, _)| id_of(puzzle)));

/// So few that some rollbacks go back further.
const ACKED_KEPT: usize = 3;

pub struct Tab {
    name: &'static str,
    guest: bool,
    /// It takes a new id with each.
    life: usize,
    pub socket: Option<Socket>,
    epoch: Option<u64>,
    /// Recently acked commands, then those that wait, each with the time of its making.
    outbox: Vec<(Command, u64)>,
    made: u32,
    acked: u32,
    /// The highest `seq` ever sent, and the highest sent on this socket.
    sent: u32,
    sent_here: Option<u32>,
    /// The refusals that the player has heard of, and the commands that they were told are lost.
    heard: BTreeMap<u32, RefusalCode>,
    lost: Vec<u32>,
    /// A command that is applied again can come to something else than the player heard.
    rolled_back: bool,
    shown: Option<BoardState>,
    boards: BTreeMap<PuzzleId, BoardState>,
    reported: u64,
}

impl Tab {
    pub fn new(name: &'static str, guest: bool) -> Self {
        Self {
            name,
            guest,
            life: 0,
            socket: None,
            epoch: None,
            outbox: Vec::new(),
            made: 0,
            acked: 0,
            sent: 0,
            sent_here: None,
            heard: BTreeMap::new(),
            lost: Vec::new(),
            rolled_back: false,
            shown: None,
            boards: BTreeMap::new(),
            reported: START,
        }
    }

    fn id(&self) -> Id {
        id(&format!("{}{}", self.name, self.life))
    }

    pub fn is_waiting(&self) -> bool {
        self.acked < self.made
    }

    pub fn note_rollback(&mut self) {
        self.rolled_back = true;
    }

    pub fn connect(&mut self, node: usize, store: &Store) {
        let link = store
            .latest()
            .model
            .invitation
            .map(|(_, link)| Pass::link(link));
        self.sent_here = None;
        self.socket = if self.guest { link } else { Some(owner()) }.map(|pass| Socket {
            node,
            pass,
            tab: self.id(),
            epoch: self.epoch.filter(|_| self.sent > 0),
            up: Vec::new(),
            down: Vec::new(),
            closed: false,
            greeted: false,
            told: (None, 0),
        });
    }

    pub fn disconnect(&mut self, nodes: &mut [Node], chance: &mut Chance) {
        let Some(socket) = self.socket.take() else {
            return;
        };
        for batch in socket.up {
            if chance.fault("late message", 50) {
                nodes[socket.node].late.push((socket.pass, batch));
            }
        }
    }

    pub fn reload(&mut self) {
        if !self.is_waiting() {
            self.start_again();
        }
    }

    /// Goes on under a new id, with the commands that were never sent.
    fn start_again(&mut self) {
        let old = std::mem::replace(self, Self::new(self.name, self.guest));
        (self.life, self.reported, self.shown, self.boards) =
            (old.life + 1, old.reported, old.shown, old.boards);
        for (command, at) in old
            .outbox
            .into_iter()
            .filter(|(command, _)| command.seq > old.sent)
        {
            self.made += 1;
            self.outbox.push((
                Command {
                    seq: self.made,
                    ..command
                },
                at,
            ));
        }
    }

    /// The server's board with the waiting commands on top.
    fn view(&self) -> Option<(PuzzleId, Id, Marks)> {
        let waiting = || {
            self.outbox
                .iter()
                .map(|(command, _)| command)
                .filter(|command| command.seq > self.acked)
        };
        let selected = waiting().rfind(|command| command.action == Action::Select && !self.guest);
        let puzzle = selected.map_or(self.shown.as_ref()?.puzzle, |command| command.puzzle);
        let known = self
            .boards
            .get(&puzzle)
            .map(|board| (board.run.clone(), board.marks.clone()));
        let (mut run, mut board) = known.unwrap_or((Id::first_run(), marks(EMPTY)));
        for command in waiting().filter(|command| command.puzzle == puzzle) {
            match &command.action {
                _ if command.run != run => {}
                Action::Edit { changes, .. } => {
                    changes.iter().for_each(|&change| _ = board.apply(change))
                }
                Action::Reset { new_run, .. } if !self.guest => {
                    (run, board) = (new_run.clone(), marks(EMPTY))
                }
                _ => {}
            }
        }
        Some((puzzle, run, board))
    }

    pub fn play(&mut self, chance: &mut Chance, now: u64) {
        let Some((mut puzzle, run, board)) = self.view() else {
            return;
        };
        let answer = answer(puzzle);
        let edit = |wanted: Vec<(Square, Mark)>| {
            let changes = wanted.into_iter().map(|(square, to)| Change {
                square,
                from: board.get(square),
                to,
            });
            let changes: Vec<_> = changes.filter(|change| change.from != change.to).collect();
            let mut after = board.clone();
            changes.iter().for_each(|&change| _ = after.apply(change));
            Action::Edit {
                changes,
                cause: Cause::Play,
                cats: Some(cats(&after)).filter(|cats| *cats == answer),
            }
        };
        let action = match chance.below(if cats(&board) == answer { 10 } else { 50 }) {
            0..3 => Action::Reset {
                new_run: id(&format!("at{now}")),
                marks: board.clone(),
                hearts: chance.below(3) == 0,
                carry: chance.below(2) == 0,
            },
            3..5 => {
                puzzle = IDS[chance.below(4)];
                Action::Select
            }
            5 => Action::Time,
            6 => Action::Hint {
                bites: chance.below(2) == 0,
            },
            10 => Action::Reveal,
            11 => Action::Hearts { on: true },
            12 => Action::CarryOn,
            13 => Action::Pause {
                paused: chance.below(2) == 0,
            },
            26 => Action::Start,
            27 => Action::Try,
            28 => [Action::Keep, Action::GoBack][chance.below(2)].clone(),
            14..26 => {
                let wrong = cats(&board)
                    .into_iter()
                    .filter(|cat| !answer.contains(cat))
                    .map(|cat| (cat, Mark::Empty));
                let right = answer
                    .iter()
                    .find(|&&cat| board.get(cat) != Mark::Cat)
                    .map(|&cat| (cat, Mark::Cat));
                edit(wrong.chain(right).collect())
            }
            _ => {
                let to = [Mark::Empty, Mark::Cross, Mark::Cross, Mark::Cat][chance.below(4)];
                let stroke = squares().skip(chance.below(16)).take(1 + chance.below(3));
                edit(stroke.map(|square| (square, to)).collect())
            }
        };
        let (rows, _) = PUZZLES[IDS.iter().position(|&id| id == puzzle).unwrap()];
        let layout = Some(Source {
            rows: tests::rows(rows),
            origin: Origin::Custom,
        });
        let spans = vec![(now - std::mem::replace(&mut self.reported, now), 0)];
        self.made += 1;
        self.outbox.push((
            Command {
                seq: self.made,
                puzzle,
                run,
                ago: 0,
                spans,
                layout,
                day: None,
                action,
            },
            now,
        ));
        self.send(chance, now);
    }

    fn send(&mut self, chance: &mut Chance, now: u64) {
        let tab = self.id();
        let (Some(socket), Some(after)) = (&mut self.socket, self.sent_here) else {
            return;
        };
        let unsent = self
            .outbox
            .iter()
            .filter(|(command, _)| command.seq > after);
        let commands: Vec<_> = unsent
            .map(|(command, at)| Command {
                ago: now - at,
                ..command.clone()
            })
            .collect();
        let Some(first) = commands.first() else {
            return;
        };
        let batch = Commands {
            tab,
            epoch: self.epoch,
            oldest: after == self.acked && first.seq > after + 1,
            commands,
        };
        (self.sent, self.sent_here) = (self.made, Some(self.made));
        if chance.fault("repeated message", 10) {
            socket.up.push(batch.clone());
        }
        if !chance.fault("lost message", 3) {
            socket.up.push(batch);
        }
    }

    pub fn receive(&mut self, chance: &mut Chance, now: u64) {
        let Some(socket) = &mut self.socket else {
            return;
        };
        let frames = std::mem::take(&mut socket.down);
        self.socket.take_if(|socket| socket.closed);
        for State {
            board,
            others,
            mut acks,
            ..
        } in frames
        {
            self.boards.extend(
                others
                    .into_iter()
                    .chain([board.clone()])
                    .map(|board| (board.puzzle, board)),
            );
            self.shown = Some(board);
            let ack = acks.remove(0);
            if ack.forgotten {
                chance.note("forgotten");
                return self.start_again();
            }
            self.take_ack(ack, chance);
        }
        self.send(chance, now);
    }

    fn take_ack(&mut self, ack: Ack, chance: &mut Chance) {
        if self.sent == 0 {
            self.epoch = Some(ack.epoch);
        }
        for outcome in ack.outcomes {
            if let Some(refusal) = outcome.refusal {
                chance.note(&format!("{:?}", refusal.code));
                self.heard.insert(outcome.seq, refusal.code);
            }
        }
        if ack.seq < self.acked {
            chance.note("resent after a rollback");
            let gone = ack.seq + 1..self.outbox[0].0.seq;
            if !gone.is_empty() {
                chance.note("gap");
            }
            self.lost.extend(gone);
            self.sent_here = None;
        }
        self.sent_here.get_or_insert(ack.seq);
        self.acked = ack.seq;
        let acked = self
            .outbox
            .partition_point(|(command, _)| command.seq <= ack.seq);
        self.outbox.drain(..acked.saturating_sub(ACKED_KEPT));
    }

    /// After quiet: it shows what is stored, and each command took effect or its author was told.
    pub fn check_settled(&self, Version { disk, model, .. }: &Version) -> Checked {
        let (save, tab) = (disk.whole(), self.id());
        if self.guest && model.invitation.is_none() {
            return ensure(self.socket.is_none(), || {
                "a guest outstayed the invitation".into()
            });
        }
        let role = if self.guest {
            Role::Guest
        } else {
            Role::Player
        };
        let stored = save.scene(role).unwrap().state(None).board;
        ensure(self.shown.as_ref() == Some(&stored), || {
            format!("{tab} shows {:?}, not {stored:?}", self.shown)
        })?;
        ensure(!self.is_waiting(), || format!("{tab}'s outbox is jammed"))?;
        let done = model.done.get(&tab).cloned().unwrap_or_default();
        for seq in 1..=self.made {
            match done.get(&seq) {
                // A second rollback can widen a gap that the player has been told of.
                None => {
                    let mut gap = (seq..=self.made).take_while(|seq| !done.contains_key(seq));
                    ensure(gap.any(|seq| self.lost.contains(&seq)), || {
                        format!("{tab} {seq} was lost silently")
                    })?;
                }
                // Only so many refusals are stored, but the last 16 commands' always are.
                Some(refused) if !self.rolled_back && seq + 16 > self.made => {
                    ensure(self.heard.get(&seq) == refused.as_ref(), || {
                        format!("{tab} {seq} came to {refused:?}, unheard")
                    })?;
                }
                Some(_) => {}
            }
        }
        Ok(())
    }
}
