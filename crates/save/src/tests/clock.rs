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

fn cross() -> Value {
    edit(EMPTY, "x... .... .... ....")
}

#[test]
fn nothing_counts_until_the_runs_first_command_which_brings_its_thinking_time() {
    let mut game = Game::new();
    assert_eq!(report(&mut game, plain("time"), 0, (10_000, 0)), 0);
    assert_eq!(report(&mut game, plain("select"), 0, (10_000, 0)), 0);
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
    let pause = |paused| json!({"type": "pause", "paused": paused});
    for lift in [pause(false), cross()] {
        let mut game = Game::new();
        assert_eq!(report(&mut game, pause(true), 0, (3000, 0)), 3000);
        assert_eq!(report(game.tab("b"), plain("time"), 0, (10_000, 0)), 3000);
        assert_eq!(report(&mut game, lift, 0, (10_000, 0)), 3000);
        assert_eq!(report(&mut game, plain("time"), 0, (10_000, 0)), 13_000);
    }
}

#[test]
fn time_from_before_a_reset_never_reaches_the_new_run() {
    let mut game = Game::new();
    assert_eq!(report(&mut game, reset("two", EMPTY), 0, (5000, 0)), 0);
    assert_eq!(report(game.tab("b"), plain("time"), 0, (10_000, 0)), 0);
    assert_eq!(
        report(game.on(FIRST, "two"), plain("time"), 0, (60_000, 0)),
        20_000
    );
}

#[test]
fn absurd_spans_count_for_a_day_at_most() {
    let mut game = Game::new();
    assert_eq!(report(&mut game, cross(), 0, (0, u64::MAX)), 0);
    assert_eq!(report(&mut game, plain("time"), u64::MAX, (u64::MAX, 0)), 0);
    assert_eq!(
        report(&mut game, plain("time"), 0, (u64::MAX, 0)),
        86_400_000
    );
}
