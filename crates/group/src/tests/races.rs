use meowdoku_save::wire::RaceState;

use super::*;

const MINUTE: u64 = 60_000;

fn places(race: &RaceView) -> Vec<(u8, Option<u64>, u32)> {
    race.racers
        .iter()
        .map(|it| (it.member.0[0], it.ms, it.points))
        .collect()
}

#[test]
fn the_puzzle_is_in_no_frame_until_zero() {
    let mut club = Club::of(2);
    club.lobby(&[1]);
    club.go();
    club.now += COUNTDOWN_MS - 1;
    let shown = |club: &Club| {
        let onlookers = [club.watcher(), Onlooker::Member(person(2), TODAY)];
        serde_json::to_string(&onlookers.map(|it| club.seen_by(it)))
            .unwrap()
            .contains(&club.puzzle().to_string())
    };
    assert_eq!(
        (club.race().state, shown(&club)),
        (RaceState::Countdown, false)
    );
    assert!(club.group.race_puzzle(club.now).is_none());
    club.now += 1;
    assert_eq!(
        (club.race().state, shown(&club)),
        (RaceState::Running, true)
    );
}

#[test]
fn a_racer_sees_counts_until_they_finish_or_give_up() {
    let mut club = Club::of(4);
    let race = club.lobby(&[1, 2, 3]);
    club.run_from_zero();
    let sees_marks = |club: &Club| {
        [1, 2, 3, 4].map(|number| {
            let boards = club.live(number).race.unwrap().boards;
            assert_eq!(
                boards.iter().map(|it| it.cats).collect::<Vec<_>>(),
                [1, 1, 1]
            );
            boards.iter().any(|it| it.marks.is_some())
        })
    };
    assert_eq!(sees_marks(&club), [false, false, false, true]);
    club.finish_after(1000, 1);
    club.tell(2, News::GaveUp { race, at: club.now }).unwrap();
    assert_eq!(sees_marks(&club), [true, true, false, true]);
    assert_eq!(
        refusal(club.change(|group, at| group.join_race(person(4), race, at.now))),
        "error.race.started"
    );
}

#[test]
fn places_go_by_when_the_move_was_stored_however_late_its_note() {
    let mut club = Club::of(4);
    let race = club.lobby(&[1, 2, 3, 4]);
    club.run_from_zero();
    let zero = club.now;
    club.finish_after(20_000, 1);
    club.tell(3, News::GaveUp { race, at: club.now }).unwrap();
    club.now = zero + 5 * MINUTE;
    assert_eq!(club.race().state, RaceState::Over);

    club.change(|group, at| group.next_round(person(1), race, None, None, at.now))
        .unwrap();
    club.tell(
        2,
        News::Finished {
            race,
            at: zero + 10_000,
        },
    )
    .unwrap();
    club.tell(
        3,
        News::Finished {
            race,
            at: zero + 30_000,
        },
    )
    .unwrap();
    club.tell(
        4,
        News::Finished {
            race,
            at: zero + 5 * MINUTE,
        },
    )
    .unwrap();
    club.change(|group, at| group.end_race(person(1), race + 1, at.now))
        .unwrap();
    assert_eq!(
        places(&club.race()),
        [
            (2, Some(10_000), 5),
            (1, Some(20_000), 4),
            (4, None, 0),
            (3, None, 0)
        ]
    );
}

#[test]
fn rounds_keep_the_people_and_a_running_score_and_a_new_race_does_not() {
    let mut club = Club::of(3);
    let first = club.lobby(&[1, 2, 3]);
    for (round, order) in (0..).zip([[1, 2, 3], [3, 2, 1], [3, 1, 2]]) {
        if round > 0 {
            for _ in 0..2 {
                club.change(|group, at| {
                    group.next_round(person(1), first + round - 1, None, None, at.now)
                })
                .unwrap();
            }
        }
        club.run_from_zero();
        order
            .into_iter()
            .for_each(|number| club.finish_after(1000, number));
        assert_eq!(
            (club.race().round, club.race().state),
            (round + 1, RaceState::Over)
        );
    }
    let score = |club: &Club| {
        club.race()
            .score
            .iter()
            .map(|it| (it.member.0[0], it.points))
            .collect::<Vec<_>>()
    };
    assert_eq!(score(&club), [(3, 13), (1, 12), (2, 11)]);
    club.lobby(&[2]);
    assert_eq!(score(&club), [(2, 0)]);
    assert_eq!(club.group.races.len(), 2);
}

#[test]
fn a_caller_is_replaced_only_when_away_and_a_forgotten_lobby_lapses() {
    let mut club = Club::of(3);
    let race = club.lobby(&[1, 2]);
    assert_eq!(
        refusal(club.change(|group, at| group.puzzle_to_make(person(2), race, at.now))),
        "error.race.not-caller"
    );
    assert_eq!(
        refusal(club.change(|group, at| group.take_over(person(3), race, |_| true, at.now))),
        "error.race.caller-here"
    );
    club.change(|group, at| group.take_over(person(3), race, |_| false, at.now))
        .unwrap();
    assert_eq!(club.race().caller, person(3).member);
    club.tell(3, News::Leave).unwrap();
    assert_eq!(club.race().caller, person(1).member);
    club.now += 30 * MINUTE;
    assert_eq!(club.view(1).race, None);
}

#[test]
fn thirty_two_race_and_the_next_is_told_why_not() {
    let mut club = Club::of(33);
    let race = club.lobby(&Vec::from_iter(1..=32));
    assert_eq!(
        refusal(club.change(|group, at| group.join_race(person(33), race, at.now))),
        "error.race.full"
    );
    assert_eq!(
        numbers(club.race().racers.iter().map(|it| it.member)),
        Vec::from_iter(1..=32)
    );
}

#[test]
fn a_size_or_a_limit_that_makes_no_sense_is_refused() {
    let mut club = Club::of(1);
    for (size, limit, key) in [
        (3, None, "error.race.size"),
        (5, Some(u64::MAX), "error.race.limit"),
    ] {
        assert_eq!(
            refusal(club.change(|group, at| group.start_race(
                person(1),
                size,
                Grade::Easy,
                limit,
                at.now
            ))),
            key
        );
    }
}
