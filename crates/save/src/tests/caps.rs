//! What happens at a save's caps. The audit after each commit checks the counters and the orphans.

use super::*;
use crate::parts::Solve;

fn solve_again(game: &mut Game, times: usize, edits: usize) {
    for _ in 0..times {
        let next = format!("at{}", game.now);
        game.dither(edits)
            .play(edit(EMPTY, WON))
            .play(reset(&next, WON));
        game.run = next;
    }
}

#[test]
fn at_the_cap_of_unfinished_runs_one_must_be_finished_first() {
    let mut game = Game::with(Caps { runs: 2, ..ROOMY });
    game.dither(2)
        .on(SECOND, "first")
        .dither(2)
        .on(CUSTOM, "first");
    for action in [plain("select"), edit(EMPTY, WON)] {
        assert_eq!(refusal(game.send(action)), Some(TooManyRuns));
    }
    game.on(FIRST, "first").play(edit(EMPTY, WON));
    game.on(CUSTOM, "first").dither(2);
    game.on(FIRST, "first")
        .check(reset("two", WON), Some(TooManyRuns), WON);
    game.on(SECOND, "first").play(reset("two", EMPTY));
}

#[test]
fn the_oldest_solves_and_replays_go_first() {
    let mut game = Game::with(Caps {
        runs: 3,
        solves: 5,
        ..ROOMY
    });
    solve_again(&mut game, 8, 20);
    let kept = game.history().solves.into_iter().map(|solve| solve.past);
    assert_eq!(
        Vec::from_iter(kept),
        [None, None, Some(5), Some(6), Some(7)]
    );
    assert_eq!(game.frame().solves, 8);
    assert_eq!(error(game.replay(Some(4))), Some(ErrorCode::NotFound));
    assert_eq!(game.replay(Some(5)).unwrap().entries.len(), 21);
}

#[test]
fn a_solved_board_goes_with_its_replay_but_not_while_it_is_on_show() {
    let mut game = Game::with(Caps { runs: 3, ..ROOMY });
    game.dither(20).play(edit(EMPTY, WON));
    game.invite();
    game.on(SECOND, "first")
        .play(plain("select"))
        .dither(20)
        .play(edit(EMPTY, ALSO_WON));
    solve_again(game.on(CUSTOM, "first"), 5, 0);
    for solve in &game.history().solves[..2] {
        assert_eq!(
            game.replay(Some(solve.past.unwrap()))
                .unwrap()
                .entries
                .len(),
            21
        );
    }

    game.change(|draft, sender| draft.end_invitation(sender))
        .unwrap();
    solve_again(game.play(plain("select")), 3, 0);
    assert!(!game.has_board(FIRST) && !game.has_board(SECOND));
    assert_eq!(game.history().solves.len(), 10);
}

#[test]
fn play_goes_on_past_a_full_log_whose_replay_says_that_it_is_cut() {
    let mut game = Game::with(Caps {
        run_log_bytes: 700,
        ..ROOMY
    });
    let replay = game
        .dither(100)
        .check(edit(EMPTY, WON), None, WON)
        .replay(None)
        .unwrap();
    assert!(replay.cut && replay.solved && (20..50).contains(&replay.entries.len()));
}

#[test]
fn old_replays_make_room_for_new_ones() {
    let mut game = Game::with(Caps {
        save_log_bytes: 4000,
        ..ROOMY
    });
    solve_again(&mut game, 12, 40);
    let past = game.history().past;
    assert!(past.len() < 6);
    assert!(!game.replay(Some(past.last().unwrap().past)).unwrap().cut);
}

#[test]
fn a_run_stays_small_however_its_edits_are_batched() {
    let full = "xxxx xxxx xxxx xxxx";
    for (commits, pairs) in [(40, 1), (1, 40)] {
        let mut game = Game::new();
        for _ in 0..commits {
            let mut commands = vec![game.command(plain("hint"))];
            for _ in 0..pairs {
                commands.extend([
                    game.command(edit(EMPTY, full)),
                    game.command(edit(full, EMPTY)),
                ]);
            }
            game.submit(&batch("a", commands)).unwrap();
        }
        assert!(game.disk.0[&format!("run/{}", id_of(FIRST))].len() < 2000);
        assert_eq!(game.replay(None).unwrap().entries.len(), 80);
    }
}

#[test]
fn an_edit_reads_and_writes_the_same_with_five_thousand_solves_as_with_none() {
    let cost = |solves: usize| {
        let mut solved = Game::new();
        solved.play(edit(EMPTY, WON));
        let solve: Solve = serde_json::from_slice(&solved.disk.0["solve/0"]).unwrap();
        let mut game = Game::new();
        game.play(plain("time"));
        let fill = game.change(|draft, _| {
            (0..solves).for_each(|_| draft.add_solve(solve.clone()).unwrap());
            Ok(())
        });
        assert_eq!((fill, game.disk.count("solve/")), (Ok(()), solves));

        let commands = batch("a", vec![game.command(edit(EMPTY, "x... .... .... ...."))]);
        let read = game.change(|draft, sender| {
            draft.commands(sender, None, &commands)?;
            Ok(draft.base().names().count())
        });
        let sizes = game.wrote.iter().map(|(_, bytes)| bytes.len());
        (read.unwrap(), game.wrote.len(), sizes.sum::<usize>())
    };
    let (read, written, bytes) = cost(0);
    // The head counts the solves, in three more digits.
    assert_eq!(cost(5000), (read, written, bytes + 3));
}

#[test]
fn neither_long_edits_nor_their_refusals_take_a_save_far_past_its_bytes() {
    let caps = Caps {
        bytes: 30_000,
        ..ROOMY
    };
    let mut game = Game::with(caps);
    let full = "xxxx xxxx xxxx xxxx";
    let mut run = "first".to_owned();
    for round in 0..120 {
        game.on(FIRST, &run)
            .play(edit(EMPTY, full))
            .send(edit(EMPTY, full));
        run = format!("run-{round}");
        game.play(reset(&run, full));
        assert!(game.disk.0.values().map(Vec::len).sum::<usize>() < caps.bytes);
    }
    assert!((10..60).contains(&game.disk.count("past/")));
}

#[test]
fn a_full_save_takes_marks_and_opens_nothing_until_a_solve_has_made_room() {
    let mut game = Game::new();
    let mut run = "first".to_owned();
    for round in 0..20 {
        game.on(FIRST, &run).dither(2);
        run = format!("run-{round}");
        game.play(reset(&run, EMPTY));
    }
    game.caps.bytes = game.disk.whole().head().bytes.unwrap() - 100;
    assert_eq!(
        refusal(game.on(SECOND, "first").send(plain("select"))),
        Some(TooManyRuns)
    );
    game.on(FIRST, &run)
        .check(plain("hint"), Some(TooManyRuns), EMPTY)
        .check(plain("reveal"), Some(TooManyRuns), EMPTY);
    game.check(winning(EMPTY, WON), None, WON)
        .on(SECOND, "first")
        .play(plain("select"));
}

#[test]
fn a_full_save_with_nothing_left_to_finish_still_opens_one_puzzle() {
    let mut game = Game::new();
    game.play(winning(EMPTY, WON)).caps.bytes = 100;
    game.on(SECOND, "first").play(plain("select"));
    assert_eq!(
        refusal(game.on(CUSTOM, "first").send(plain("select"))),
        Some(TooManyRuns)
    );
}
