//! A command takes effect once, in its tab's order.

use super::*;

const CORNER: &str = "x... .... .... ....";

#[test]
fn a_repeat_is_ignored_and_writes_nothing() {
    let mut game = Game::new();
    let first = batch("a", vec![game.command(edit(EMPTY, CORNER))]);
    game.submit(&first).unwrap();
    game.play(edit(CORNER, EMPTY));
    assert_eq!(
        game.submit(&Commands {
            oldest: true,
            ..first
        })
        .unwrap()
        .seq,
        2
    );
    assert_eq!((game.board().marks, game.wrote.len()), (marks(EMPTY), 0));
}

#[test]
fn a_gap_is_skipped_only_by_the_oldest_command_that_the_tab_has() {
    let mut game = Game::new();
    let [_, second, _, fourth] = [0; 4].map(|_| game.command(plain("time")));
    let late = batch("a", vec![second, fourth]);
    assert_eq!(game.submit(&late).unwrap().seq, 0);
    assert_eq!(game.disk, Disk::default());
    assert_eq!(
        game.submit(&Commands {
            oldest: true,
            ..late
        })
        .unwrap()
        .seq,
        2
    );
}

#[test]
fn the_latest_sixteen_refusals_are_kept_for_the_tab_to_hear() {
    let mut game = Game::new();
    game.on(FIRST, "gone");
    let commands = [0; 20].map(|_| game.command(plain("hint")));
    let ack = game.submit(&batch("a", commands.into())).unwrap();
    assert!(ack.outcomes.iter().map(|outcome| outcome.seq).eq(5..=20));
    assert_eq!(
        game.disk
            .whole()
            .ack(&id("a"), None, Role::Player, 19)
            .outcomes
            .len(),
        1
    );
}

/// Tab "a" crosses the corner under `epoch`, others clear it and crowd "a" out, and "a" resends.
fn check_forgotten(epoch: u64) {
    let mut game = Game::with(Caps { tabs: 2, ..ROOMY });
    let first = Commands {
        epoch: Some(epoch),
        oldest: true,
        ..batch("a", vec![game.command(edit(EMPTY, CORNER))])
    };
    assert!(!game.submit(&first).unwrap().forgotten);
    game.tab("b")
        .play(edit(CORNER, EMPTY))
        .tab("c")
        .play(plain("time"));
    let ack = game.submit(&first).unwrap();
    assert_eq!((ack.forgotten, game.board().marks), (true, marks(EMPTY)));

    let renamed = Commands {
        tab: id("d"),
        epoch: Some(ack.epoch),
        ..first
    };
    assert_eq!(game.submit(&renamed).unwrap().seq, 1);
}

#[test]
fn a_forgotten_tab_is_told_so_and_erased_marks_do_not_return() {
    check_forgotten(0);
}

#[test]
fn so_is_one_whose_epoch_is_from_before_a_rollback() {
    check_forgotten(5);
}

#[test]
fn an_absurd_epoch_shuts_nobody_out() {
    let mut game = Game::new();
    let commands = vec![game.command(plain("time"))];
    let ack = game
        .submit(&Commands {
            epoch: Some(u64::MAX),
            ..batch("a", commands)
        })
        .unwrap();
    assert!(ack.epoch < 2000);
    game.tab("b").play(plain("time"));
}

#[test]
fn a_tab_in_use_is_not_forgotten() {
    let mut game = Game::with(Caps { tabs: 4, ..ROOMY });
    for visitor in ["b", "c", "d", "e", "f", "g", "h", "i"] {
        game.tab("a")
            .play(plain("time"))
            .tab(visitor)
            .play(plain("time"));
    }
    assert_eq!(game.disk.count("tab/"), 4);
}
