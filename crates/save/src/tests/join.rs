//! Pairing, recovery, and what a new device brings along.

use super::*;

const CODE: [u8; 8] = [1, 2, 3, 4, 5, 6, 7, 8];

fn pair(game: &mut Game) {
    game.change(|draft, sender| draft.pair(sender, key(2), ShortCode::new(CODE)))
        .unwrap();
}

fn join(
    game: &mut Game,
    cookie: u8,
    proof: impl Into<Proof>,
    own: Option<&Game>,
) -> Result<Joined, Problem> {
    let (proof, own) = (proof.into(), own.map(|own| own.disk.whole()));
    let joined = game
        .by(Pass::cookie(key(cookie)))
        .change(|draft, sender| draft.join(sender, proof, own.as_ref()));
    game.by(owner());
    joined
}

fn bring(game: &mut Game, cookie: u8, own: &Game) -> (usize, usize, Vec<String>) {
    pair(game);
    let joined = join(game, cookie, key(2), Some(own)).unwrap();
    (joined.solves, joined.boards, joined.left_behind)
}

#[test]
fn a_pairing_works_once_by_link_or_code_and_a_repeat_of_that_join_is_harmless() {
    let mut game = Game::new();
    pair(&mut game);
    assert_eq!(
        error(join(&mut game, 10, key(3), None)),
        Some(ErrorCode::BadKey)
    );
    for _ in 0..2 {
        join(&mut game, 10, ShortCode::new(CODE), None).unwrap();
    }
    assert_eq!(
        error(join(&mut game, 11, key(2), None)),
        Some(ErrorCode::BadKey)
    );
    assert_eq!(game.disk.whole().access().devices.len(), 2);
}

#[test]
fn a_pairing_lasts_ten_minutes() {
    for (wait, expected) in [(598_000, None), (599_000, Some(ErrorCode::BadKey))] {
        let mut game = Game::new();
        pair(&mut game);
        game.now += wait;
        assert_eq!(error(join(&mut game, 10, key(2), None)), expected);
    }
}

#[test]
fn neither_a_watch_link_nor_a_cookie_pairs() {
    let mut game = Game::new();
    let watch = game
        .change(|draft, sender| draft.share(sender, salt(1), Scope::All))
        .unwrap();
    for proof in [watch, Key::founder([1; 16])] {
        assert_eq!(
            error(join(&mut game, 10, proof, None)),
            Some(ErrorCode::BadKey)
        );
    }
}

#[test]
fn a_full_save_refuses_a_pairing_but_makes_room_for_a_recovery() {
    let mut game = Game::with(Caps {
        devices: 1,
        ..ROOMY
    });
    pair(&mut game);
    game.change(|draft, sender| draft.set_recovery(sender, Some(key(5))))
        .unwrap();
    assert_eq!(
        error(join(&mut game, 10, key(2), None)),
        Some(ErrorCode::Limit)
    );
    for cookie in [10, 11] {
        join(&mut game, cookie, key(5), None).unwrap();
    }
    assert_eq!(
        error(game.disk.whole().role(&owner())),
        Some(ErrorCode::DeviceRemoved)
    );
}

#[test]
fn a_device_brings_its_solves_and_the_boards_that_the_save_has_not_started() {
    let mut own = Game::new();
    own.dither(40).play(edit(EMPTY, "x... .... .... ...."));
    own.on(SECOND, "first")
        .play(edit(EMPTY, ".x.. .... .... ...."));
    own.on(CUSTOM, "first").dither(40).play(edit(EMPTY, WON));
    let mut game = Game::new();
    game.on(SECOND, "first")
        .dither(40)
        .play(edit(EMPTY, "..x. .... .... ...."));

    assert_eq!(
        bring(&mut game, 10, &own),
        (1, 1, vec!["The Second".into()])
    );
    assert_eq!(game.board().marks, marks("..x. .... .... ...."));
    for puzzle in [FIRST, CUSTOM] {
        assert_eq!(
            game.on(puzzle, "first").board(),
            own.on(puzzle, "first").board()
        );
        assert_eq!(game.replay(None), own.replay(None));
    }
    let past = game.history().solves[0].past.unwrap();
    assert_eq!(game.replay(Some(past)), own.replay(None));

    // A second device of the same old save adds nothing twice.
    assert_eq!(
        bring(&mut game, 11, &own),
        (0, 0, vec!["The Second".into()])
    );
    assert_eq!(
        (game.history().solves.len(), game.history().past.len()),
        (1, 1)
    );
}

#[test]
fn a_solved_board_does_not_come_without_its_past_run() {
    let mut own = Game::new();
    own.on(CUSTOM, "first").dither(40).play(edit(EMPTY, WON));
    let mut game = Game::with(Caps { runs: 3, ..ROOMY });
    game.on(CUSTOM, "first").play(edit(EMPTY, WON));
    bring(&mut game, 10, &own);
    game.on(SECOND, "first")
        .play(edit(EMPTY, ALSO_WON))
        .on(FIRST, "first")
        .play(edit(EMPTY, WON));
    assert!(!game.has_board(CUSTOM));
    bring(&mut game, 11, &own);
    assert!(!game.has_board(CUSTOM));
}

#[test]
fn what_is_brought_stays_within_the_caps() {
    let mut own = Game::new();
    for puzzle in [SECOND, CUSTOM, DAILY] {
        own.on(puzzle, "first")
            .dither(40)
            .play(reset("two", EMPTY))
            .on(puzzle, "two")
            .dither(40);
    }
    let mut game = Game::with(Caps {
        runs: 3,
        save_log_bytes: 1000,
        ..ROOMY
    });
    let (_, boards, left_behind) = bring(&mut game, 10, &own);
    assert_eq!((boards, left_behind.len()), (2, 1));
}

#[test]
fn marks_come_along_over_a_blank_board_whose_help_still_counts() {
    let mut own = Game::new();
    own.play(edit(EMPTY, ".c.. .... .... ...."));
    for (action, rank) in [
        (json!({"type": "pause", "paused": true}), Rank::Ranked),
        (plain("hint"), Rank::Assisted),
        (plain("start"), Rank::Untimed),
    ] {
        let mut game = Game::new();
        assert_eq!(bring(game.play(action), 10, &own), (0, 1, vec![]));
        assert_eq!(
            (game.board().marks, game.board().rank),
            (own.board().marks, rank)
        );
    }
    assert_eq!(bring(Game::new().dither(40), 10, &own), (0, 1, vec![]));
}

#[test]
fn at_the_cap_the_newest_solves_of_both_saves_stay_and_the_oldest_is_the_first() {
    let mut own = Game::new();
    own.on(CUSTOM, "first")
        .play(edit(EMPTY, WON))
        .on(FIRST, "first")
        .play(edit(EMPTY, WON));
    let mut game = Game::with(Caps { solves: 3, ..ROOMY });
    game.now += 60_000;
    game.play(edit(EMPTY, WON))
        .spend(1, plain("time"))
        .on(SECOND, "first")
        .play(edit(EMPTY, ALSO_WON));
    assert_eq!(bring(&mut game, 10, &own).0, 1);
    let mut solves = game.history().solves;
    let kept: Vec<_> = solves
        .iter()
        .map(|solve| (solve.puzzle, solve.rank))
        .collect();
    assert_eq!(
        kept,
        [
            (id_of(FIRST), Rank::Ranked),
            (id_of(FIRST), Rank::Repeat),
            (id_of(SECOND), Rank::Ranked)
        ]
    );
    solves.reverse();
    assert_eq!(game.look_up(plain("solves"))["solves"], json!(solves));
}

#[test]
fn last_seen_follows_play_to_the_minute_once_there_are_two_devices() {
    let mut game = Game::new();
    game.play(plain("time")).now += 1_800_000;
    pair(&mut game);
    join(&mut game, 10, key(2), None).unwrap();
    for _ in 0..20 {
        let seen = game.disk.whole().access().devices[0].seen;
        assert!(game.now - seen <= 60_000);
        game.spend(10, plain("time"));
    }
}
