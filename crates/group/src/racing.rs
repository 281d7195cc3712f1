//! Calling a race, joining it, and starting it.

use std::{ops::RangeInclusive, sync::Arc};

use meowdoku_core::Grade;
use meowdoku_save::{
    Layout, Sentence, say,
    wire::{ErrorCode, MemberId, Origin, Problem, RaceState},
};

use crate::{
    Group, Person,
    parts::{Race, Racer},
};

/// The most people in one race.
const MAX_RACERS: usize = 32;
/// From Go to zero.
pub(crate) const COUNTDOWN_MS: u64 = 5000;
/// The running score is of at most this many rounds. The next begins a new one.
const MAX_ROUNDS: u32 = 50;
const LIMITS_MS: RangeInclusive<u64> = 10_000..=3_600_000;

impl Group {
    /// Opens a lobby, or joins the one that is open.
    pub fn start_race(
        &mut self,
        who: Person,
        size: usize,
        grade: Grade,
        limit: Option<u64>,
        now: u64,
    ) -> Result<(), Problem> {
        self.require_member(who)?;
        match self
            .race_on_show(now)
            .map(|(number, race)| (number, race.state(now)))
        {
            Some((number, RaceState::Lobby)) => self.join_race(who, number, now),
            Some((_, RaceState::Countdown | RaceState::Running)) => Err(under_way()),
            Some((_, RaceState::Over)) | None => {
                let limit = limit.unwrap_or(usual_limit(size));
                self.call(who.member, (size, grade, limit), None, now)
            }
        }
    }

    /// Opens a lobby with the racers and the score of a race that is over.
    pub fn next_round(
        &mut self,
        who: Person,
        number: u32,
        size: Option<usize>,
        grade: Option<Grade>,
        now: u64,
    ) -> Result<(), Problem> {
        self.require_member(who)?;
        if self
            .race_on_show(now)
            .is_some_and(|(latest, _)| latest > number)
        {
            return Ok(());
        }
        let last = self.race_for_caller(who, number, now)?.clone();
        if last.state(now) != RaceState::Over {
            return Err(under_way());
        }
        let size = size.unwrap_or(last.size);
        let limit = if size == last.size {
            last.limit
        } else {
            usual_limit(size)
        };
        self.call(
            who.member,
            (size, grade.unwrap_or(last.grade), limit),
            Some(&last),
            now,
        )
    }

    /// Takes a place in the lobby.
    pub fn join_race(&mut self, who: Person, number: u32, now: u64) -> Result<(), Problem> {
        let race = self.race_for(who, number, now)?;
        if race.racer(who.member).is_some() {
            return Ok(());
        }
        if race.times.is_some() {
            return Err(started());
        }
        if race.racers.len() >= MAX_RACERS {
            return Err(Problem::new(
                ErrorCode::Limit,
                say!(
                    "error.race.full",
                    "This race is full. Up to {limit} people race at once, and the rest can watch.",
                    limit = MAX_RACERS
                ),
            ));
        }
        race.racers.push(Racer {
            member: who.member,
            outcome: None,
        });
        race.called = now;
        Ok(())
    }

    /// Gives up a place in the lobby. A caller who sits out is still the caller.
    pub fn leave_race(&mut self, who: Person, number: u32, now: u64) -> Result<(), Problem> {
        let race = self.race_for(who, number, now)?;
        if race.times.is_some() && race.racer(who.member).is_some() {
            return Err(started());
        }
        race.racers.retain(|it| it.member != who.member);
        Ok(())
    }

    /// The size and grade of the puzzle that [`go`](Self::go) needs, unless the race has started already.
    pub fn puzzle_to_make(
        &mut self,
        who: Person,
        number: u32,
        now: u64,
    ) -> Result<Option<(usize, Grade)>, Problem> {
        let race = self.race_for_caller(who, number, now)?;
        if race.times.is_none() && race.racers.is_empty() {
            return Err(refuse(say!(
                "error.race.empty",
                "Nobody has joined this race."
            )));
        }
        Ok(race.times.is_none().then_some((race.size, race.grade)))
    }

    /// Starts the countdown.
    pub fn go(
        &mut self,
        who: Person,
        number: u32,
        layout: &Layout,
        now: u64,
    ) -> Result<(), Problem> {
        if self.puzzle_to_make(who, number, now)?.is_none() {
            return Ok(());
        }
        for earlier in self.races.values_mut().filter(|it| it.layout.is_some()) {
            Arc::make_mut(earlier).layout = None;
        }
        let group = self.id;
        let race = self.race_for(who, number, now)?;
        let (starts, ends) = (now + COUNTDOWN_MS, now + COUNTDOWN_MS + race.limit);
        race.times = Some((starts, ends));
        let origin = Origin::Race {
            group,
            race: number,
            starts,
            ends,
        };
        race.layout = Some(Arc::new(layout.with_origin(origin)));
        Ok(())
    }

    /// Closes a lobby, or brings a race's time limit forward to now.
    pub fn end_race(&mut self, who: Person, number: u32, now: u64) -> Result<(), Problem> {
        self.require_member(who)?;
        if !self.races.contains_key(&number) {
            return Ok(());
        }
        let race = self.race_for_caller(who, number, now)?;
        match (race.state(now), &mut race.times) {
            (RaceState::Over, _) => {}
            (_, Some((_, ends))) => *ends = now,
            (_, None) => drop(self.races.remove(&number)),
        }
        Ok(())
    }

    /// Becomes the caller, in place of one who does not have the site open.
    pub fn take_over(
        &mut self,
        who: Person,
        number: u32,
        is_here: impl Fn(MemberId) -> bool,
        now: u64,
    ) -> Result<(), Problem> {
        let race = self.race_for(who, number, now)?;
        if race.caller != who.member && is_here(race.caller) {
            return Err(refuse(say!(
                "error.race.caller-here",
                "The race's caller is still here."
            )));
        }
        race.caller = who.member;
        Ok(())
    }

    /// When a racer who is still racing may have the puzzle.
    pub fn zero_for(&self, who: Person, number: u32, now: u64) -> Result<Option<u64>, Problem> {
        self.require_member(who)?;
        let race = self.races.get(&number).ok_or_else(over)?;
        match (race.times, race.racer(who.member)) {
            (Some((starts, _)), Some(_)) => Ok(race.is_racing(who.member, now).then_some(starts)),
            (None, _) => Err(refuse(say!(
                "error.race.not-started",
                "This race has not started."
            ))),
            (_, None) => Err(refuse(say!(
                "error.race.not-racer",
                "You are not in this race."
            ))),
        }
    }

    /// The latest race, until it lapses.
    pub(crate) fn race_on_show(&self, now: u64) -> Option<(u32, &Race)> {
        let (&number, race) = self.races.last_key_value()?;
        (!race.has_lapsed(now)).then_some((number, race))
    }

    fn call(
        &mut self,
        caller: MemberId,
        (size, grade, limit): (usize, Grade, u64),
        after: Option<&Race>,
        now: u64,
    ) -> Result<(), Problem> {
        check_choice(size, grade, limit)?;
        let head = self.head_mut()?;
        head.races += 1;
        let number = head.races;
        let members = after.map_or(vec![caller], |last| {
            last.racers.iter().map(|it| it.member).collect()
        });
        let (series, round) = after
            .filter(|last| last.round < MAX_ROUNDS)
            .map_or((number, 1), |last| (last.series, last.round + 1));
        // The last race that was run stays too, since a result of it may be on its way.
        self.races.retain(|_, race| {
            race.times.is_some() && (race.series == series || race.layout.is_some())
        });
        let racers = members
            .into_iter()
            .map(|member| Racer {
                member,
                outcome: None,
            })
            .collect();
        let race = Race {
            series,
            round,
            caller,
            size,
            grade,
            limit,
            called: now,
            racers,
            times: None,
            layout: None,
        };
        self.races.insert(number, Arc::new(race));
        Ok(())
    }

    fn race_for(&mut self, who: Person, number: u32, now: u64) -> Result<&mut Race, Problem> {
        self.require_member(who)?;
        let on_show = self
            .race_on_show(now)
            .is_some_and(|(latest, _)| latest == number);
        let race = self.races.get_mut(&number).filter(|_| on_show);
        race.map(Arc::make_mut).ok_or_else(over)
    }

    fn race_for_caller(
        &mut self,
        who: Person,
        number: u32,
        now: u64,
    ) -> Result<&mut Race, Problem> {
        let race = self.race_for(who, number, now)?;
        if race.caller != who.member {
            return Err(refuse(say!(
                "error.race.not-caller",
                "Only the race's caller can do that."
            )));
        }
        Ok(race)
    }
}

fn usual_limit(size: usize) -> u64 {
    let minutes = match size {
        ..=7 => 5,
        8..=10 => 10,
        _ => 20,
    };
    minutes * 60_000
}

fn check_choice(size: usize, grade: Grade, limit: u64) -> Result<(), Problem> {
    let why = if !grade.sizes().contains(&size) {
        let (least, most) = grade.sizes().into_inner();
        say!(
            "error.race.size",
            "A puzzle of that grade has from {least} to {most} rows.",
            least = least,
            most = most
        )
    } else if !LIMITS_MS.contains(&limit) {
        say!(
            "error.race.limit",
            "A race lasts from ten seconds to an hour."
        )
    } else {
        return Ok(());
    };
    Err(Problem::new(ErrorCode::Malformed, why))
}

fn refuse(why: Sentence) -> Problem {
    Problem::new(ErrorCode::Forbidden, why)
}

fn under_way() -> Problem {
    refuse(say!(
        "error.race.under-way",
        "A race is under way. Wait until it ends."
    ))
}

fn started() -> Problem {
    refuse(say!("error.race.started", "This race has started already."))
}

fn over() -> Problem {
    Problem::new(
        ErrorCode::NotFound,
        say!("error.race.over", "That race is over."),
    )
}
