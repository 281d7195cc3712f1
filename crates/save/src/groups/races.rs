//! Puts race boards in a save, and ends them. `commands/race.rs` has the rules of play on one.

use std::sync::Arc;

use crate::{
    draft::{Draft, Halt, Sender},
    notes::News,
    parts::{Clock, Layout, Name, Origin, Run, Solve},
    roles::Right,
    say,
    wire::{ErrorCode, GroupId, Id, Problem, PuzzleId, Seat},
};

/// The most unfinished race boards that a save keeps. They come on top of its limits, so that
/// nobody is turned away at zero.
pub(crate) const MAX_OPEN_RACES: usize = 4;
/// Stands for the server where the head notes which tab acted last.
const STARTER: Seat = Seat([0; 4]);

type RaceBoard = (Arc<Layout>, Arc<Run>);

impl Draft<'_> {
    /// Puts a race's puzzle in the save and selects it. Nothing happens once the sender has
    /// finished that race or given it up.
    ///
    /// # Panics
    /// If the layout's origin is no race.
    pub fn open_race(&mut self, sender: Sender, layout: &Layout) -> Result<(), Halt> {
        self.require(sender, Right::Manage)?;
        let (id, race) = (layout.id, layout.origin.race().expect("a race's layout"));
        if self.groups()?.stay_in(race.group).is_none() {
            let why = say!(
                "error.race-of-others",
                "That race is in a group that you are not in."
            );
            return Err(Problem::new(ErrorCode::Forbidden, why).into());
        }
        self.need([Name::Layout(id), Name::Run(id)])?;
        let here = self.get::<Layout>(&Name::Layout(id))?;
        let opened = here.and_then(|here| here.origin.race());
        match opened.filter(|it| (it.group, it.number) == (race.group, race.number)) {
            Some(race) if sender.now >= race.ends || self.unsolved_race(id)?.is_none() => {
                return Ok(());
            }
            Some(_) => {}
            None => self.add_race_board(layout, race.starts, sender.now)?,
        }
        if self.head.selected != id {
            // A selection that another device made earlier, and has yet to send, must not win.
            self.head.note_action(STARTER, sender.now);
            self.select_board(id, false)?;
            self.lead_guests(sender.now)?;
        }
        self.tidy_races(sender.now)
    }

    /// Takes the sender out of a race that they have not finished. Its board stays, as an ordinary one.
    pub fn give_up(&mut self, sender: Sender, group: GroupId, race: u32) -> Result<(), Halt> {
        self.require(sender, Right::Manage)?;
        let mut finished = false;
        for id in self.groups()?.races {
            let layout = self.get::<Layout>(&Name::Layout(id))?;
            let its = layout.and_then(|layout| layout.origin.race());
            finished |= its.is_some_and(|its| (its.group, its.number) == (group, race))
                && self.unsolved_race(id)?.is_none();
        }
        if finished {
            return Ok(());
        }
        self.end_races(group, Some(race), sender.now)?;
        let (stay, at) = (self.groups()?.stay_in(group), sender.now);
        self.tell(stay.as_slice(), &[News::GaveUp { race, at }], at)
    }

    pub(super) fn tell_of_finish(&mut self, solve: &Solve, now: u64) -> Result<(), Halt> {
        let Some((group, news)) = finished(solve) else {
            return Ok(());
        };
        self.tell(self.groups()?.stay_in(group).as_slice(), &[news], now)
    }

    /// Ends the unsolved boards of one race of a group, or of all its races.
    pub(super) fn end_races(
        &mut self,
        group: GroupId,
        number: Option<u32>,
        now: u64,
    ) -> Result<(), Halt> {
        for id in self.groups()?.races {
            if let Some((layout, run)) = self.unsolved_race(id)?
                && let Some(race) = layout.origin.race()
                && race.group == group
                && number.is_none_or(|number| number == race.number)
                && now < race.ends
            {
                let mut run = Run::clone(&run);
                let layout = self.end_race_board(&layout, now);
                run.keep_race_time(&layout, now);
                self.put(Name::Run(id), run);
            }
        }
        Ok(())
    }

    /// Brings the end of a race board that is still on forward to `now`.
    pub(crate) fn end_race_board(&mut self, layout: &Layout, now: u64) -> Arc<Layout> {
        let mut layout = layout.clone();
        if let Origin::Race { ends, .. } = &mut layout.origin {
            *ends = now;
        }
        let layout = Arc::new(layout);
        self.put_shared(Name::Layout(layout.id), Arc::clone(&layout));
        layout
    }

    /// A small board can come up again, so the save may have it already. The race takes its place.
    fn add_race_board(&mut self, layout: &Layout, starts: u64, now: u64) -> Result<(), Halt> {
        self.index_if_large()?;
        let mut run = Run {
            started: true,
            begun: true,
            clock: Clock::starting_at(starts),
            ..self.first_run(layout)?
        };
        if let Some(old) = self.get::<Run>(&Name::Run(layout.id))? {
            run.id = Id::try_from(format!("race-{starts}")).expect("letters, a hyphen and digits");
            run.solved_before |= old.solved_before || old.solved.is_some();
            run.helped_before = old.was_helped() && !run.solved_before;
            if old.solved.is_none() {
                self.put_away(layout.id, now)?;
            }
        }
        run.keep_race_time(layout, now);
        self.open_run(Arc::new(layout.clone()), run)?;
        let mut groups = self.groups()?;
        groups.races.retain(|&id| id != layout.id);
        groups.races.push(layout.id);
        self.put_groups(groups);
        Ok(())
    }

    /// Forgets the race boards that are solved, and puts away the oldest of the others if there are too many.
    pub(super) fn tidy_races(&mut self, now: u64) -> Result<(), Halt> {
        let mut groups = self.groups()?;
        let boards = groups.races.iter();
        self.need(boards.flat_map(|&id| [Name::Layout(id), Name::Run(id)]))?;
        let mut open = Vec::new();
        for &id in &groups.races {
            if !open.contains(&id) {
                open.extend(self.unsolved_race(id)?.map(|_| id));
            }
        }
        while open.len() > MAX_OPEN_RACES
            && let Some(oldest) = open.iter().position(|&id| !self.is_shown(id))
        {
            self.put_away(open.remove(oldest), now)?;
        }
        if open != groups.races {
            groups.races = open;
            self.put_groups(groups);
        }
        Ok(())
    }

    /// Closes an unsolved board. Its moves stay among the past runs.
    fn put_away(&mut self, id: PuzzleId, now: u64) -> Result<(), Halt> {
        let layout = self.get::<Layout>(&Name::Layout(id))?;
        if let Some((layout, run)) = layout.zip(self.get::<Run>(&Name::Run(id))?)
            && run.log.edits > 0
        {
            self.archive(&layout, &run, now)?;
        }
        self.close_unsolved_run(id)
    }

    fn unsolved_race(&self, id: PuzzleId) -> Result<Option<RaceBoard>, Halt> {
        self.need([Name::Layout(id), Name::Run(id)])?;
        let layout = self.get::<Layout>(&Name::Layout(id))?;
        let board = layout.zip(self.get::<Run>(&Name::Run(id))?);
        Ok(board.filter(|(layout, run)| layout.origin.race().is_some() && run.solved.is_none()))
    }
}

/// The news of a solve that finished a race, and the group to tell.
pub(super) fn finished(solve: &Solve) -> Option<(GroupId, News)> {
    let race = solve.origin.race().filter(|race| solve.at < race.ends)?;
    let (number, at) = (race.number, solve.at);
    Some((race.group, News::Finished { race: number, at }))
}
