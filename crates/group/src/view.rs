//! The two frames of a group: what is stored of it, and the boards that are being played.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use jiff::civil::Date;
use meowdoku_save::{
    Layout, LiveRun,
    wire::{
        GroupView, Live, LiveSet, MemberBoard, MemberId, MemberInfo, PuzzleId, PuzzleInfo,
        RaceView, RacerInfo, ScoreRow, Table,
    },
};

use crate::{
    Group, Sight,
    parts::{Outcome, Race},
    points::points,
};

/// What a node knows of a group beyond what is stored.
#[derive(Default)]
pub struct Present {
    /// The store's time.
    pub now: u64,
    /// The [wanted](Group::wanted) boards that exist.
    pub boards: HashMap<(MemberId, PuzzleId), LiveRun>,
    /// The puzzles of those boards.
    pub puzzles: HashMap<PuzzleId, PuzzleInfo>,
    /// Who has the site open.
    pub here: BTreeSet<MemberId>,
}

/// A board to keep an eye on, in a member's save.
pub struct Wanted {
    /// Whose it is.
    pub member: MemberId,
    /// Where it is.
    pub save: [u8; 16],
    /// Its puzzle.
    pub puzzle: PuzzleId,
    /// The group has no result of it.
    pub awaited: bool,
}

impl Group {
    /// The boards of the race on show, and those of these dailies that are under way.
    pub fn wanted(&self, dates: &BTreeSet<Date>, now: u64) -> Vec<Wanted> {
        let mut boards = Vec::new();
        if let Some((_, race)) = self.race_on_show(now)
            && let Some(layout) = race.layout.as_ref()
        {
            boards.extend(
                race.racers
                    .iter()
                    .map(|it| (it.member, layout.id(), it.outcome.is_none())),
            );
        }
        for day in dates.iter().filter_map(|date| self.days.get(date)) {
            boards.extend(day.unsolved().map(|member| (member, day.puzzle, true)));
        }
        let locate = |(member, puzzle, awaited)| {
            Some(Wanted {
                member,
                save: self.member(member)?.save,
                puzzle,
                awaited,
            })
        };
        boards.into_iter().filter_map(locate).collect()
    }

    /// The puzzle of the race on show, from zero.
    pub fn race_puzzle(&self, now: u64) -> Option<&Arc<Layout>> {
        self.race_on_show(now)?.1.puzzle(now)
    }

    /// Whether a race is on show, from its lobby to its podium.
    pub fn has_race(&self, now: u64) -> bool {
        self.race_on_show(now).is_some()
    }

    /// When the race on show next changes by itself: at zero, or at its time limit.
    pub fn next_deadline(&self, now: u64) -> Option<u64> {
        let (starts, ends) = self.race_on_show(now)?.1.times?;
        [starts, ends].into_iter().filter(|&at| at > now).min()
    }

    /// All but the boards. A watcher gets no table, and the names only of those in the race.
    pub fn view(&self, sight: Sight, present: &Present) -> Option<GroupView> {
        let head = self.head.as_ref()?;
        let race = self
            .race_on_show(present.now)
            .map(|(number, race)| self.race_view(number, race, present.now));
        let in_race = |id| {
            race.as_ref().is_some_and(|race| {
                race.caller == id || race.score.iter().any(|it| it.member == id)
            })
        };
        let shown = head
            .members
            .iter()
            .filter(|it| sight.table.is_some() || in_race(it.id));
        let members: Vec<_> = shown
            .map(|it| MemberInfo {
                id: it.id,
                name: it.name.clone(),
                colour: it.colour,
            })
            .collect();
        let no_table = || Table {
            date: Date::default(),
            rows: Vec::new(),
            week: Vec::new(),
        };
        let ids = members.iter().map(|it| it.id);
        Some(GroupView {
            id: self.id,
            name: head.name.clone(),
            maker: head.maker,
            table: sight
                .table
                .map_or_else(no_table, |date| self.table(date, present)),
            here: ids
                .filter(|id| race.is_some() && present.here.contains(id))
                .collect(),
            members,
            race,
        })
    }

    /// The boards that are being played, as far as they may be seen.
    pub fn live(&self, sight: Sight, present: &Present) -> Live {
        let race = self.race_on_show(present.now).and_then(|(_, race)| {
            let racers = race.racers.iter().map(|it| it.member);
            Some(present.live_set(
                race.puzzle(present.now)?.id(),
                racers,
                sight.race_marks,
                false,
            ))
        });
        let day = sight
            .table
            .filter(|_| sight.daily_marks)
            .and_then(|date| self.days.get(&date));
        let daily = day.map(|day| present.live_set(day.puzzle, day.unsolved(), true, true));
        Live {
            group: self.id,
            race,
            daily,
        }
    }

    fn race_view(&self, number: u32, race: &Race, now: u64) -> RaceView {
        let mut score: Vec<ScoreRow> = Vec::new();
        let rounds = self.races.values().filter(|it| it.series == race.series);
        // Latest first, so that of equal scores the better in the last round leads.
        let run_first = rounds.clone().rev().filter(|it| it.times.is_some());
        for racer in run_first
            .chain(rounds.filter(|it| it.times.is_none()))
            .flat_map(|it| standings(it))
        {
            match score.iter_mut().find(|it| it.member == racer.member) {
                Some(row) => row.points += racer.points,
                None => score.push(ScoreRow {
                    member: racer.member,
                    points: racer.points,
                }),
            }
        }
        score.sort_by_key(|row| Reverse(row.points));
        let (starts, ends) = race.times.unzip();
        RaceView {
            number,
            round: race.round,
            caller: race.caller,
            size: race.size,
            grade: race.grade,
            state: race.state(now),
            limit: race.limit,
            starts,
            ends,
            puzzle: race.puzzle(now).map(|layout| layout.id()),
            racers: standings(race),
            score,
        }
    }
}

impl Present {
    fn live_set(
        &self,
        puzzle: PuzzleId,
        members: impl Iterator<Item = MemberId>,
        marks: bool,
        times: bool,
    ) -> LiveSet {
        let board = |member| {
            let board = self.boards.get(&(member, puzzle));
            MemberBoard {
                member,
                cats: board.map_or(0, |it| it.cats),
                marks: board
                    .filter(|it| marks && !it.paused)
                    .map(|it| it.marks.clone()),
                ms: board.filter(|_| times).map(|it| it.ms),
            }
        };
        LiveSet {
            puzzle: self.puzzles.get(&puzzle).filter(|_| marks).cloned(),
            boards: members.map(board).collect(),
        }
    }
}

/// Finishers by the time of their winning move, then those still racing, then those who gave up.
fn standings(race: &Race) -> Vec<RacerInfo> {
    let starts = race.times.unwrap_or_default().0;
    let mut racers = race.racers.clone();
    racers.sort_by_key(|racer| match racer.outcome {
        Some(Outcome::Finished(at)) => (0, at),
        None => (1, 0),
        Some(Outcome::GaveUp(_)) => (2, 0),
    });
    let placed = racers.into_iter().zip(1..).map(|(racer, place)| {
        let ms = match racer.outcome {
            Some(Outcome::Finished(at)) => Some(at.saturating_sub(starts)),
            _ => None,
        };
        RacerInfo {
            member: racer.member,
            place: ms.map(|_| place),
            ms,
            gave_up: matches!(racer.outcome, Some(Outcome::GaveUp(_))),
            points: ms.map_or(0, |_| points(Some(place))),
        }
    });
    placed.collect()
}
