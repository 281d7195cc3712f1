//! The rules written out a second time, plainly and without caps. It never forgets a tab.

use std::collections::BTreeSet;

use super::*;

#[derive(Clone)]
pub struct Model {
    pub selected: PuzzleId,
    pub invitation: Option<(PuzzleId, Key)>,
    /// The commands of each tab that have been dealt with, and how they were refused.
    pub done: BTreeMap<Id, BTreeMap<u32, Option<RefusalCode>>>,
    pub seen: BTreeSet<&'static str>,
    boards: BTreeMap<PuzzleId, Run>,
    acted: BTreeMap<Id, u64>,
    solves: u64,
}

#[derive(Clone, Debug, PartialEq)]
struct Run {
    id: Id,
    marks: Marks,
    hearts: Option<Hearts>,
    assisted: bool,
    shared: bool,
    edited: bool,
    solved_before: bool,
    helped_before: bool,
    bookmark: Option<Marks>,
}

impl Run {
    fn new(id: Id, hearts: bool) -> Self {
        let hearts = hearts.then(|| Hearts {
            left: 3,
            misses: Vec::new(),
            unranked: false,
        });
        Self {
            id,
            marks: marks(EMPTY),
            hearts,
            assisted: false,
            shared: false,
            edited: false,
            solved_before: false,
            helped_before: false,
            bookmark: None,
        }
    }

    fn stored(save: &Save, puzzle: PuzzleId) -> Self {
        let Some(run) = save.get::<parts::Run>(&Name::Run(puzzle)).unwrap() else {
            let solved_before = save
                .get::<parts::Solved>(&Name::Solved(puzzle))
                .unwrap()
                .is_some();
            return Self {
                solved_before,
                ..Self::new(Id::first_run(), false)
            };
        };
        let BoardState {
            run: id,
            marks,
            hearts,
            assisted,
            shared,
            bookmark,
            ..
        } = run.state(puzzle);
        Self {
            id,
            marks,
            hearts,
            assisted,
            shared,
            edited: run.log.edits > 0,
            solved_before: run.solved_before,
            helped_before: run.helped_before,
            bookmark,
        }
    }

    fn is_out(&self) -> bool {
        self.hearts
            .as_ref()
            .is_some_and(|hearts| hearts.left == 0 && !hearts.unranked)
    }

    fn set(&mut self, square: Square, to: Mark) {
        self.marks.apply(Change {
            square,
            from: self.marks.get(square),
            to,
        });
    }

    /// False if a square is left alone.
    fn change(&mut self, Change { square, from, to }: Change, answer: &[Square]) -> bool {
        let fixed = self
            .hearts
            .as_ref()
            .is_some_and(|hearts| from == Mark::Cat || hearts.misses.contains(&square));
        if fixed || self.is_out() || self.marks.get(square) != from {
            return false;
        }
        match &mut self.hearts {
            Some(hearts) if to == Mark::Cat && !answer.contains(&square) => {
                hearts.left = hearts.left.saturating_sub(1);
                hearts.misses.push(square);
                self.set(square, Mark::Cross);
            }
            _ => self.set(square, to),
        }
        true
    }
}

pub fn cats(board: &Marks) -> Vec<Square> {
    squares()
        .filter(|&square| board.get(square) == Mark::Cat)
        .collect()
}

pub fn answer(puzzle: PuzzleId) -> Vec<Square> {
    let index = tab::IDS.iter().position(|&id| id == puzzle).unwrap();
    cats(&marks(PUZZLES[index].1))
}

impl Model {
    pub fn new() -> Self {
        Self {
            selected: id_of(FIRST),
            invitation: None,
            done: BTreeMap::new(),
            seen: BTreeSet::new(),
            boards: tab::IDS
                .iter()
                .map(|&id| (id, Run::new(Id::first_run(), false)))
                .collect(),
            acted: BTreeMap::new(),
            solves: 0,
        }
    }

    pub fn seq(&self, tab: &Id) -> u32 {
        self.done
            .get(tab)
            .and_then(|done| done.keys().last().copied())
            .unwrap_or(0)
    }

    pub fn admits(&self, pass: &Pass) -> bool {
        match pass {
            Pass::Cookie { .. } => true,
            Pass::Link(digest) => self
                .invitation
                .is_some_and(|(_, link)| link.digest() == *digest),
        }
    }

    pub fn submit(&mut self, pass: &Pass, batch: &Commands, now: u64) {
        for (index, command) in batch.commands.iter().enumerate() {
            let next = self.seq(&batch.tab) + 1;
            let due = command.seq == next || command.seq > next && index == 0 && batch.oldest;
            if due && self.admits(pass) {
                let guest = matches!(pass, Pass::Link(_));
                let refused = self
                    .act(&batch.tab, guest, command, now - command.ago)
                    .err();
                if !guest
                    && command.action != Action::Time
                    && matches!(refused, None | Some(SquaresChanged))
                {
                    let acted = self.acted.entry(batch.tab.clone()).or_default();
                    *acted = (now - command.ago).max(*acted);
                }
                self.done
                    .entry(batch.tab.clone())
                    .or_default()
                    .insert(command.seq, refused);
            }
        }
    }

    fn act(
        &mut self,
        tab: &Id,
        guest: bool,
        command: &Command,
        at: u64,
    ) -> Result<(), RefusalCode> {
        let invited = self
            .invitation
            .is_some_and(|(puzzle, _)| puzzle == command.puzzle);
        let (run, answer) = (
            self.boards.get_mut(&command.puzzle).unwrap(),
            answer(command.puzzle),
        );
        let before = run.clone();
        let mut result = Ok(());
        match &command.action {
            action
                if guest && !(invited && matches!(action, Action::Edit { .. } | Action::Time)) =>
            {
                return Err(Forbidden);
            }
            Action::Time => return Ok(()),
            Action::Select if self.selected == command.puzzle => return Ok(()),
            Action::Select
                if self
                    .acted
                    .iter()
                    .any(|(other, &when)| other != tab && when > at) =>
            {
                return Err(StaleSelection);
            }
            Action::Select => self.selected = command.puzzle,
            _ if command.run != run.id && guest && run.solved_before => return Err(WrongRun),
            Action::Edit {
                cats: Some(won), ..
            } if command.run != run.id && *won == answer && cats(&run.marks) != answer => {
                (self.solves, run.solved_before) = (self.solves + 1, true);
                self.seen.insert("late solve");
                return Err(WrongRun);
            }
            _ if command.run != run.id => return Err(WrongRun),
            Action::Reset { marks, .. } if *marks != run.marks => return Err(BoardChanged),
            Action::Reset {
                new_run,
                hearts,
                carry,
                ..
            } => {
                *run = Run::new(new_run.clone(), *hearts);
                run.solved_before = before.solved_before || cats(&before.marks) == answer;
                if *carry && !run.solved_before {
                    (run.assisted, run.shared) =
                        (before.assisted || before.helped_before, before.shared);
                    if let Some(Hearts {
                        left: left @ ..3, ..
                    }) = before.hearts
                    {
                        run.hearts = Some(Hearts {
                            left,
                            misses: Vec::new(),
                            unranked: left == 0,
                        });
                    }
                }
                run.helped_before =
                    !run.solved_before && (before.helped_before || before.assisted && !carry);
                return Ok(());
            }
            _ if cats(&run.marks) == answer => return Err(Solved),
            Action::Hearts { .. }
                if run.edited || run.hearts.as_ref().is_some_and(|hearts| hearts.left < 3) =>
            {
                return Err(TooLate);
            }
            Action::Hearts { on } => {
                run.hearts = Run::new(Id::first_run(), *on).hearts;
                run.bookmark.take_if(|_| *on);
            }
            Action::CarryOn => {
                run.hearts
                    .as_mut()
                    .filter(|hearts| hearts.left == 0)
                    .ok_or(Invalid)?
                    .unranked = true
            }
            Action::Pause { .. } | Action::Start => {}
            Action::Try if run.hearts.is_some() => return Err(Invalid),
            Action::Try => run.bookmark = before.bookmark.or(Some(before.marks.clone())),
            Action::Keep => run.bookmark = None,
            Action::GoBack => run.marks = run.bookmark.take().unwrap_or(before.marks.clone()),
            _ if run.is_out() => return Err(OutOfHearts),
            Action::Hint { .. } => run.assisted = true,
            Action::Reveal => {
                let (rows, _) = PUZZLES[tab::IDS
                    .iter()
                    .position(|&id| id == command.puzzle)
                    .unwrap()];
                let layout = Layout::new(
                    Puzzle::from_rows(&tests::rows(rows)).unwrap(),
                    None,
                    Origin::Custom,
                )
                .unwrap();
                for (square, to) in
                    meowdoku_core::reveal(&work::board(&layout, &before.marks), &layout.solution)
                {
                    run.set(square, to);
                }
                (run.assisted, run.edited) = (true, true);
            }
            Action::Edit {
                changes,
                cats: claimed,
                ..
            } => {
                for &change in changes {
                    if !run.change(change, &answer) {
                        result = Err(SquaresChanged);
                    }
                }
                if run.hearts.is_none() && claimed.as_ref() == Some(&answer) {
                    self.seen
                        .extend((cats(&run.marks) != answer).then_some("imposed win"));
                    cats(&run.marks)
                        .into_iter()
                        .for_each(|cat| run.set(cat, Mark::Empty));
                    answer.iter().for_each(|&cat| run.set(cat, Mark::Cat));
                    result = Ok(());
                }
                self.seen
                    .extend((run.hearts != before.hearts).then_some("miss"));
                if *run != before {
                    (run.edited, run.shared) = (true, run.shared || guest);
                    self.seen.extend(guest.then_some("guest edit"));
                }
            }
            Action::Unknown
            | Action::AskAudience
            | Action::Position { .. }
            | Action::Walk { .. }
            | Action::Dismiss
            | Action::Settings { .. } => {
                unreachable!("no simulated tab sends {:?}", command.action)
            }
        }
        if cats(&run.marks) == answer && cats(&before.marks) != answer {
            self.solves += 1;
            run.bookmark = None;
            self.seen.insert("solve");
        }
        result
    }

    /// Checks a commit against the model, and against what must hold of any save.
    pub fn compare(&mut self, before: &Save, after: &Save, now: u64) -> Checked {
        // A solved board may have been dropped between two commands, which the model knows nothing of.
        let evicted = before.head().past.start != after.head().past.start;
        if evicted {
            self.seen.insert("eviction");
            self.solves = after.head().solves.end;
        }
        for (&puzzle, expected) in &mut self.boards {
            let stored = Run::stored(after, puzzle);
            ensure(evicted || stored == *expected, || {
                format!("the store has {stored:?}, the model has {expected:?}")
            })?;
            *expected = stored;

            let Some(board) = after.board(puzzle) else {
                continue;
            };
            ensure(
                board.solved == (cats(&board.marks) == answer(puzzle)),
                || format!("the win is misjudged: {board:?}"),
            )?;
            ensure(board.hint.is_none() || board.assisted, || {
                "help without Assisted".into()
            })?;
            ensure(board.clock.ms <= now - START, || {
                "the clock beat wall time".into()
            })?;
            if let Some(earlier) = before
                .board(puzzle)
                .filter(|earlier| earlier.run == board.run && !evicted)
            {
                let frozen = earlier.solved && earlier.clock.ms == board.clock.ms;
                let onward =
                    !earlier.solved && (board.solved || earlier.clock.ms <= board.clock.ms);
                ensure(frozen || onward, || "the clock went back".into())?;
            }
            let replay = after
                .recording(&owner(), Some(puzzle), None)
                .unwrap()
                .without_review();
            ensure(replay.cut || end_of(&replay) == board.marks, || {
                format!("the replay does not end on {board:?}")
            })?;
        }
        let (stored, expected) = (
            (after.head().selected, after.head().solves.end),
            (self.selected, self.solves),
        );
        ensure(stored == expected, || {
            format!("the store has {stored:?}, the model has {expected:?}")
        })?;
        for (tab, done) in &mut self.done {
            let role = if tab.to_string().starts_with('g') {
                Role::Guest
            } else {
                Role::Player
            };
            let earlier = before.ack(tab, None, role, u32::MAX).seq;
            let ack = after.ack(tab, None, role, earlier);
            // A tab that the save has forgotten has no sequence number.
            let last = done.keys().last().copied();
            ensure(ack.seq == 0 || Some(ack.seq) == last, || {
                format!("{tab} is at {}, the model has {last:?}", ack.seq)
            })?;
            let oldest_kept = if ack.outcomes.len() == 16 {
                ack.outcomes[0].seq
            } else {
                earlier + 1
            };
            for (seq, expected) in done
                .iter_mut()
                .filter(|(seq, _)| (oldest_kept..=ack.seq).contains(seq))
            {
                let stored = refusal(
                    ack.outcomes
                        .iter()
                        .find(|outcome| outcome.seq == *seq)
                        .cloned(),
                );
                ensure(evicted || stored == *expected, || {
                    format!("{tab} {seq} came to {stored:?}, the model has {expected:?}")
                })?;
                *expected = stored;
            }
        }
        Ok(())
    }
}
