use jiff::ToSpan;
use meowdoku_save::wire::DailyState::{Begun, Playing, Solved, Waiting};

use super::*;

fn began(club: &Club) -> News {
    News::Began {
        date: TODAY,
        puzzle: club.puzzle(),
    }
}

#[test]
fn ranked_solves_lead_the_table_by_time_and_the_rest_follow() {
    let mut club = Club::of(6);
    club.tell(2, began(&club)).unwrap();
    club.tell(3, began(&club)).unwrap();
    club.tell(4, club.solved(TODAY, 10_000, Rank::Assisted))
        .unwrap();
    club.tell(5, club.solved(TODAY, 90_000, Rank::Ranked))
        .unwrap();
    club.tell(6, club.solved(TODAY, 60_000, Rank::Ranked))
        .unwrap();
    let mut present = club.present();
    present
        .boards
        .get_mut(&(person(2).member, club.puzzle()))
        .unwrap()
        .until = NOON - 16_000;

    let rows = club.group.table(TODAY, &present).rows;
    let rows: Vec<_> = rows
        .iter()
        .map(|it| (it.member.0[0], it.state, it.place))
        .collect();
    assert_eq!(
        rows,
        [
            (6, Solved, Some(1)),
            (5, Solved, Some(2)),
            (4, Solved, None),
            (3, Playing, None),
            (2, Begun, None),
            (1, Waiting, None)
        ]
    );
}

#[test]
fn the_week_runs_from_monday_to_sunday() {
    let mut club = Club::of(3);
    for (number, days_ago, ms, rank) in [
        (1, 6, 1000, Rank::Ranked),
        (1, 5, 2000, Rank::Ranked),
        (2, 5, 1000, Rank::Ranked),
        (2, 0, 1000, Rank::Shared),
        (3, -1, 1000, Rank::Ranked),
    ] {
        club.tell(number, club.solved(TODAY - days_ago.days(), ms, rank))
            .unwrap();
    }
    let week = club.view(1).table.week;
    let week: Vec<_> = week
        .iter()
        .map(|it| (it.member.0[0], it.points, it.solved))
        .collect();
    assert_eq!(week, [(2, 6, 2), (3, 5, 1), (1, 4, 1)]);
}

#[test]
fn marks_and_replays_are_only_for_those_who_have_solved_that_daily() {
    let mut club = Club::of(3);
    club.tell(1, club.solved(TODAY, 1000, Rank::Ranked))
        .unwrap();
    club.tell(2, began(&club)).unwrap();
    club.tell(3, club.solved(TODAY - 1.day(), 1000, Rank::Ranked))
        .unwrap();
    let replay = |asker, of| {
        club.group
            .solve_to_replay(person(asker), TODAY, person(of).member, NOON)
    };

    for unsolved in [2, 3] {
        assert_eq!(club.live(unsolved).daily, None);
        assert_eq!(refusal(replay(unsolved, 1)), "error.group.solve-first");
    }
    let boards = club.live(1).daily.unwrap().boards;
    assert!(boards.len() == 1 && boards[0].marks.is_some());
    assert_eq!(refusal(replay(1, 2)), "error.group.no-solve");
    assert_eq!(replay(1, 1), Ok(([1; 16], club.puzzle())));

    let (view, live) = club.seen_by(club.watcher()).unwrap();
    assert!(view.members.is_empty() && view.table.rows.is_empty() && live.daily.is_none());
}

#[test]
fn a_paused_board_is_shown_to_nobody() {
    let mut club = Club::of(2);
    club.tell(1, club.solved(TODAY, 1000, Rank::Ranked))
        .unwrap();
    club.tell(2, began(&club)).unwrap();
    let mut present = club.present();
    present
        .boards
        .values_mut()
        .for_each(|board| board.paused = true);
    let sight = club
        .group
        .sight(Onlooker::Member(person(1), TODAY), NOON)
        .unwrap();
    assert_eq!(
        club.group.live(sight, &present).daily.unwrap().boards[0].marks,
        None
    );
    assert_eq!(club.group.table(TODAY, &present).rows[1].state, Begun);
}

#[test]
fn a_year_of_dailies_keeps_five_weeks() {
    let mut club = Club::of(1);
    for day in 0..365 {
        club.now = NOON + day as u64 * 86_400_000;
        club.tell(1, club.solved(TODAY + day.days(), 1000, Rank::Ranked))
            .unwrap();
    }
    club.tell(1, club.solved(TODAY, 1000, Rank::Ranked))
        .unwrap();
    club.tell(1, club.solved(TODAY + 366.days(), 1000, Rank::Ranked))
        .unwrap();
    let dates: Vec<_> = club.group.days.keys().collect();
    assert_eq!((dates.len(), *dates[35]), (36, TODAY + 364.days()));
}
