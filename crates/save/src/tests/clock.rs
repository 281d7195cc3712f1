//! A run's clock, as commands move it.

use super::*;

/// Ten seconds on, sends a command made `ago` with one span, and gives the clock.
fn report(game: &mut Game, action: Value, ago: u64, span: (u64, u64)) -> u64 {
    game.now += 9000;
    game.send_with(action, |command| {
        (command.ago, command.spans) = (ago, vec![span])
    });
    game.board().clock.ms
}

fn pause(paused: bool) -> Value {
    json!({"type": "pause", "paused": paused})
}

fn cross() -> Value {
    edit(EMPTY, "x... .... .... ....")
}

#[test]
fn nothing_counts_until_the_first_mark_which_brings_its_own_time() {
    let mut game = Game::new();
    let hearts = json!({"type": "hearts", "on": true});
    for action in [
        plain("select"),
        hearts,
        pause(true),
        pause(false),
        plain("hint"),
        plain("time"),
    ] {
        assert_eq!(report(&mut game, action, 0, (10_000, 0)), 0);
        assert!(!game.board().clock.begun);
    }
    assert_eq!(report(&mut game, cross(), 0, (4000, 0)), 4000);
    assert_eq!(report(&mut game, plain("time"), 0, (10_000, 0)), 14_000);
}

#[test]
fn two_tabs_do_not_double_it_and_a_late_queue_still_counts() {
    let mut game = Game::new();
    assert_eq!(report(&mut game, cross(), 0, (10_000, 0)), 10_000);
    assert_eq!(
        report(game.tab("b"), plain("time"), 10_000, (10_000, 0)),
        10_000
    );
    assert_eq!(report(game.tab("a"), plain("time"), 0, (5000, 0)), 15_000);
    assert_eq!(
        report(game.tab("b"), plain("time"), 20_000, (10_000, 0)),
        25_000
    );
}

#[test]
fn a_solves_time_ends_at_the_winning_edit_and_stays() {
    let mut game = Game::new();
    report(&mut game, cross(), 0, (10_000, 0));
    assert_eq!(
        report(game.tab("b"), edit(EMPTY, WON), 13_000, (0, 0)),
        7000
    );
    assert_eq!(report(&mut game, plain("time"), 0, (60_000, 0)), 7000);
    assert_eq!(game.history().solves[0].ms, 7000);
}

#[test]
fn a_pause_holds_on_every_device_until_it_is_lifted_or_an_edit_is_made() {
    for lift in [pause(false), cross()] {
        let mut game = Game::new();
        game.play(plain("start"));
        assert_eq!(report(&mut game, pause(true), 0, (3000, 0)), 3000);
        assert_eq!(report(game.tab("b"), plain("time"), 0, (10_000, 0)), 3000);
        assert_eq!(report(&mut game, lift, 0, (10_000, 0)), 3000);
        assert_eq!(report(&mut game, plain("time"), 0, (10_000, 0)), 13_000);
    }
}

#[test]
fn time_from_before_a_restart_never_reaches_the_new_run() {
    let mut game = Game::new();
    game.dither(2);
    assert_eq!(report(&mut game, reset("two", EMPTY), 0, (5000, 0)), 0);
    assert_eq!(report(game.tab("b"), plain("time"), 0, (10_000, 0)), 0);
    assert_eq!(
        report(game.on(FIRST, "two"), cross(), 0, (60_000, 0)),
        20_000
    );
}

#[test]
fn no_report_reaches_back_before_the_run_began() {
    let mut game = Game::new();
    assert_eq!(report(&mut game, cross(), 0, (0, u64::MAX)), 0);
    for ago in [u64::MAX, 172_800_000, 86_400_000] {
        assert_eq!(report(&mut game, plain("time"), ago, (u64::MAX, 0)), 0);
    }
    assert_eq!(report(&mut game, plain("time"), 0, (u64::MAX, 0)), 40_000);
    assert_eq!(report(&mut Game::new(), cross(), 0, (u64::MAX, 0)), 600_000);
}

#[test]
fn an_earlier_first_mark_from_a_late_queue_brings_its_time() {
    let mut game = Game::new();
    game.play(plain("time")).now += 100_000;
    assert_eq!(report(game.tab("b"), cross(), 0, (0, 0)), 0);
    report(
        game.tab("a"),
        edit(EMPTY, ".x.. .... .... ...."),
        90_000,
        (0, 0),
    );
    assert_eq!(
        report(&mut game, plain("time"), 70_000, (30_000, 0)),
        30_000
    );
}

#[test]
fn a_guest_runs_the_clock_only_after_marking_the_board() {
    let mut game = Game::new();
    let guest = game.play(cross()).invite();
    assert_eq!(
        report(game.by(guest).tab("g"), plain("time"), 0, (10_000, 0)),
        0
    );
    assert_eq!(
        report(
            &mut game,
            edit(EMPTY, ".x.. .... .... ...."),
            0,
            (10_000, 0)
        ),
        0
    );
    assert_eq!(report(&mut game, plain("time"), 0, (10_000, 0)), 10_000);
    assert_eq!(
        report(game.tab("g2"), plain("time"), 0, (10_000, 0)),
        10_000
    );
}

#[test]
fn a_move_made_while_the_servers_clock_was_fast_blocks_nothing_and_keeps_its_time() {
    let mut game = Game::new();
    game.play(plain("time")).now += 3_600_000;
    assert_eq!(report(&mut game, cross(), 0, (4000, 0)), 4000);
    game.now -= 3_600_000;
    game.tab("b")
        .on(SECOND, "first")
        .play(plain("select"))
        .on(FIRST, "first");
    assert_eq!(report(&mut game, edit(EMPTY, WON), 0, (10_000, 0)), 14_000);
}
