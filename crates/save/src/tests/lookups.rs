//! The small answers about a save's past.

use jiff::civil::{Date, date};

use super::*;
use crate::parts::{Part, Solve};

const HOUR: u64 = 3_600_000;

fn summary(game: &mut Game, today: Date) -> Value {
    game.look_up(json!({"type": "summary", "today": today}))
}

/// A save as the first release stored it, with these solves of dailies: a date, a moment and a time.
fn old_save(solves: impl Iterator<Item = (Date, u64, u64)>) -> Game {
    let mut game = Game::new();
    game.play(plain("time"));
    let mut head = parts::Head::clone(game.disk.whole().head());
    for (date, at, ms) in solves {
        let number = head.solves.end;
        let solve = json!({"puzzle": format!("{number:016x}"), "name": "Daily, 25 Dec 2026", "size": 9, "grade": "hard",
            "origin": {"kind": "daily", "date": date}, "at": at, "ms": ms, "assisted": false, "shared": false, "hearts": null, "unranked": false});
        let solve: Solve = serde_json::from_value(solve).unwrap();
        game.disk.0.insert(
            format!("solve/{number}"),
            Part::Solve(solve.into()).encode(),
        );
        head.solves.end += 1;
    }
    game.disk
        .0
        .insert("head".into(), Part::Head(head.into()).encode());
    game
}

fn midnight_utc(day: Date) -> u64 {
    days::number_of(day) as u64 * 24 * HOUR
}

#[test]
fn a_streak_is_the_same_everywhere_and_alive_while_it_can_be_saved() {
    // The evening of the 25th in Los Angeles.
    let evening = midnight_utc(date(2026, 12, 26)) + 4 * HOUR;
    let mut game = old_save(
        [24, 25]
            .into_iter()
            .map(|day| (date(2026, 12, day), evening, 1000)),
    );
    let before = game.disk.clone();
    for (today, current, needs) in [
        (25, 2, None),
        (26, 2, Some("2026-12-26")),
        (27, 2, Some("2026-12-26")),
        (28, 0, None),
    ] {
        let streak = &summary(&mut game, date(2026, 12, today))["streak"];
        assert_eq!(
            *streak,
            json!({"current": current, "longest": 2, "needs": needs})
        );
    }
    assert_eq!(game.disk, before, "looking at a small save stores nothing");
}

#[test]
fn a_solve_is_on_time_by_its_solvers_own_day_if_that_can_be_true() {
    // The catalog's daily is that of the 8th. It is the 9th, 10th or, in the far east, nearly the 11th.
    let now = midnight_utc(date(2026, 11, 10)) + 9 * HOUR;
    for (now, day, longest) in [
        (now, 9, 1),
        (now, 10, 0),
        (now + 24 * HOUR, 8, 0),
        (now - 96 * HOUR, 6, 0),
    ] {
        let mut game = Game::new();
        game.now = now;
        game.on(DAILY, "first")
            .send_with(winning(EMPTY, ALSO_WON), |command| {
                command.day = Some(date(2026, 11, day))
            });
        assert_eq!(
            summary(&mut game, date(2026, 11, 10))["streak"]["longest"],
            longest
        );
    }
}

#[test]
fn times_count_ranked_solves_and_say_what_the_latest_one_means() {
    let mut game = Game::new();
    let today = date(2027, 1, 15);
    game.spend(30, winning(EMPTY, WON));
    game.on(SECOND, "first").spend(10, winning(EMPTY, ALSO_WON));
    let latest =
        json!({"puzzle": id_of(SECOND), "ms": 10_000, "personalBest": true, "usual": 30_000});
    assert_eq!(summary(&mut game, today)["latest"], latest);

    game.on(CUSTOM, "first")
        .play(plain("hint"))
        .spend(2, winning(EMPTY, WON));
    game.on(FIRST, "first")
        .play(clear("two", WON))
        .on(FIRST, "two")
        .spend(1, winning(EMPTY, WON));
    let summary = summary(&mut game, today);
    let row = |count, best, usual| json!([{"size": 4, "grade": "easy", "count": count, "best": best, "usual": usual}]);
    assert_eq!(
        (&summary["times"], &summary["assistedTimes"]),
        (&row(2, 10_000, 20_000), &row(1, 2000, 2000))
    );
    assert_eq!(
        (
            &summary["solves"],
            &summary["puzzles"],
            &summary["latest"]["personalBest"]
        ),
        (&json!(4), &json!(3), &json!(false))
    );

    let weeks =
        json!([{"monday": "2027-01-11", "size": 4, "grade": "easy", "count": 2, "mean": 20_000}]);
    let trends = game.look_up(plain("trends"));
    assert_eq!(
        (&trends["weeks"], &trends["stalls"][0]["ms"]),
        (&weeks, &json!(40_000))
    );
    let mut listed = game.history().solves;
    listed.reverse();
    assert_eq!(game.look_up(plain("solves"))["solves"], json!(listed));
}

#[test]
fn boards_are_listed_newest_first_with_own_puzzles_that_have_no_mark() {
    let ids = |game: &mut Game, solved| {
        let answer = game.look_up(json!({"type": "boards", "solved": solved}));
        let boards: Vec<ListedBoard> = serde_json::from_value(answer["boards"].clone()).unwrap();
        boards
            .iter()
            .map(|listed| listed.puzzle.id)
            .collect::<Vec<_>>()
    };
    let mut game = Game::new();
    assert_eq!(ids(&mut game, false), []);
    assert!(game.disk.0.is_empty());
    game.dither(2).on(CUSTOM, "first");
    game.send_with(plain("select"), |command| {
        command.layout.as_mut().unwrap().origin = Origin::Generated
    });
    game.on(SECOND, "first").play(plain("select"));
    assert_eq!(ids(&mut game, false), [CUSTOM, FIRST].map(id_of));
    game.play(winning(EMPTY, ALSO_WON))
        .on(FIRST, "first")
        .play(plain("select"));
    assert_eq!(ids(&mut game, false), [FIRST, CUSTOM].map(id_of));
    game.on(CUSTOM, "first").play(winning(EMPTY, WON));
    assert_eq!(
        [false, true].map(|solved| ids(&mut game, solved)),
        [[id_of(FIRST)], [id_of(CUSTOM)]]
    );

    let progress = game.look_up(json!({"type": "progress", "puzzles": [id_of(FIRST), id_of(SECOND)], "month": "2026-11-20"}));
    let has = |at: usize| ["board", "solve"].map(|name| !progress["puzzles"][at][name].is_null());
    assert_eq!(
        [0, 1, 2].map(has),
        [[true, false], [false, true], [false, false]]
    );
    assert_eq!(progress["puzzles"].as_array().unwrap().len(), 2 + 29);
}

#[test]
fn each_answer_reads_as_few_parts_at_7000_solves_as_at_70_and_is_small() {
    let costs = [70, 7000].map(|count| {
        let first = date(2026, 11, 2);
        let days = first.series(jiff::Span::new().days(1)).take(count);
        let mut game = old_save(days.map(|day| (day, midnight_utc(day), 61_000)));
        assert_eq!(summary(&mut game, first)["streak"]["longest"], count);
        let requests = [
            json!({"type": "summary", "today": first}),
            json!({"type": "progress", "month": first}),
            plain("boards"),
            plain("solves"),
            plain("past"),
            plain("trends"),
        ];
        requests.map(|request| {
            assert!(game.look_up(request).to_string().len() < 20_000);
            game.read
        })
    });
    assert_eq!(costs[0], costs[1]);
    assert!(costs[0].iter().all(|&parts| parts < 70));
}

#[test]
fn pages_of_solves_cover_each_once() {
    let mut game = old_save((0..60).map(|ms| (date(2026, 11, 2), START + ms, ms)));
    let (mut times, mut before) = (Vec::new(), json!(u64::MAX));
    while !before.is_null() {
        let page = game.look_up(json!({"type": "solves", "before": before}));
        times.extend(
            page["solves"]
                .as_array()
                .unwrap()
                .iter()
                .map(|solve| solve["ms"].as_u64().unwrap()),
        );
        before = page["next"].clone();
    }
    assert_eq!(times, Vec::from_iter((0..60).rev()));
}

#[test]
fn steps_are_explained_only_once_the_run_is_solved() {
    let request = json!({"type": "explain", "puzzle": id_of(FIRST), "entry": 0, "square": [3, 2]});
    let mut game = Game::new();
    assert_eq!(game.dither(2).look_up(request.clone())["code"], "not_found");
    let answer = game.play(winning(EMPTY, WON)).look_up(request);
    assert_eq!(
        answer["steps"].as_array().unwrap().last().unwrap()["cats"],
        json!([[3, 2]])
    );
}
