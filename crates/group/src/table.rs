//! A daily's table, and the standing in its week.

use std::{cmp::Reverse, collections::HashMap};

use jiff::{ToSpan, civil::Date};
use meowdoku_save::wire::{DailyState, MemberId, Rank, Table, TableRow, WeekRow};

use crate::{
    Group, Present,
    parts::{Day, Member, Solve},
    points::points,
};

/// A page reports its time every ten seconds for as long as it shows a board.
const PLAYING_MS: u64 = 15_000;

impl Group {
    /// Ranked solves by time, then the other solves, then those who are playing, have begun and have not.
    pub fn table(&self, date: Date, present: &Present) -> Table {
        let members = self.head.as_ref().map_or(&[][..], |head| &head.members);
        let day = self.days.get(&date);
        let solved = day.into_iter().flat_map(|day| results(day));
        let mut rows: Vec<_> = solved
            .map(|(member, solve, place)| TableRow {
                member,
                state: DailyState::Solved,
                ms: Some(solve.ms),
                rank: Some(solve.rank),
                place,
            })
            .collect();
        let unsolved = members
            .iter()
            .filter_map(|it| unsolved_row(it.id, day.map(|day| &**day), present));
        rows.extend(unsolved);
        rows.sort_by_key(|row| row.state);
        Table {
            date,
            rows,
            week: self.week(date, members),
        }
    }

    /// From Monday to Sunday.
    fn week(&self, date: Date, members: &[Member]) -> Vec<WeekRow> {
        let monday = date.saturating_sub(date.weekday().to_monday_zero_offset().days());
        let mut sums = HashMap::<_, (u32, u32)>::new();
        for (_, day) in self.days.range(monday..=monday.saturating_add(6.days())) {
            for (member, _, place) in results(day) {
                let sum = sums.entry(member).or_default();
                *sum = (sum.0 + points(place), sum.1 + 1);
            }
        }
        let row = |member: &Member| {
            let (points, solved) = sums.get(&member.id).copied().unwrap_or_default();
            WeekRow {
                member: member.id,
                points,
                solved,
            }
        };
        let mut rows: Vec<_> = members.iter().map(row).collect();
        rows.sort_by_key(|row| Reverse((row.points, row.solved)));
        rows
    }
}

/// A day's solves in order, with the places of the ranked ones. Of equal times, the earlier solve is first.
fn results(day: &Day) -> impl Iterator<Item = (MemberId, Solve, Option<usize>)> {
    let mut solves: Vec<_> = day
        .entries
        .iter()
        .filter_map(|it| Some((it.member, it.solve?)))
        .collect();
    solves.sort_by_key(|&(member, solve)| (solve.rank != Rank::Ranked, solve.ms, solve.at, member));
    let placed = solves.into_iter().zip(1..);
    placed.map(|((member, solve), place)| {
        (member, solve, (solve.rank == Rank::Ranked).then_some(place))
    })
}

fn unsolved_row(member: MemberId, day: Option<&Day>, present: &Present) -> Option<TableRow> {
    let entry = day.and_then(|day| {
        Some((
            day.puzzle,
            day.entries.iter().find(|it| it.member == member)?,
        ))
    });
    let state = match entry {
        None => DailyState::Waiting,
        Some((_, entry)) if entry.solve.is_some() => return None,
        Some((puzzle, _)) => match present.boards.get(&(member, puzzle)) {
            Some(board) if !board.paused && present.now < board.until + PLAYING_MS => {
                DailyState::Playing
            }
            _ => DailyState::Begun,
        },
    };
    Some(TableRow {
        member,
        state,
        ms: None,
        rank: None,
        place: None,
    })
}
