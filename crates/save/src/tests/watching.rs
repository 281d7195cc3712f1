//! What each kind of watch link shows, and asking the audience.

use super::*;

#[test]
fn a_link_to_the_board_reaches_no_other_board_or_run() {
    let mut game = Game::new();
    game.play(edit(EMPTY, WON))
        .on(SECOND, "first")
        .play(plain("select"));
    game.play(edit(EMPTY, ALSO_WON));
    let (narrow, wide) = (game.share(Scope::Board), game.share(Scope::All));
    let (shown, other) = (id_of(SECOND), id_of(FIRST));
    for (request, allowed) in [
        (json!({"type": "replay", "puzzle": shown}), true),
        (
            json!({"type": "explain", "puzzle": shown, "entry": 0, "square": [0, 2]}),
            true,
        ),
        (json!({"type": "replay", "puzzle": other}), false),
        (json!({"type": "replay", "past": 0}), false),
        (json!({"type": "replay", "puzzle": shown, "past": 0}), false),
        (
            json!({"type": "explain", "puzzle": other, "entry": 0, "square": [0, 1]}),
            false,
        ),
        (
            json!({"type": "explain", "puzzle": shown, "past": 0, "entry": 0, "square": [0, 1]}),
            false,
        ),
        (json!({"type": "progress", "puzzles": [shown]}), false),
    ] {
        assert_eq!(
            game.by(wide).look_up(request.clone())["type"],
            request["type"]
        );
        let answer = game.by(narrow).look_up(request.clone());
        assert_eq!(answer["code"] == "forbidden", !allowed, "{request}");
        assert_eq!(answer["type"] == request["type"], allowed, "{request}");
    }
    // A board that the save lacks gets the same answer as one that it has.
    let absent = game.look_up(json!({"type": "replay", "puzzle": id_of(CUSTOM)}));
    assert_eq!(absent["code"], "forbidden");
}

#[test]
fn each_scope_has_its_own_link_which_can_be_stopped_alone() {
    let mut game = Game::new();
    let links = [game.share(Scope::Board), game.share(Scope::All)];
    let scopes = |game: &Game| links.map(|link| game.disk.whole().scope(&link));
    assert_eq!(scopes(&game), [Some(Scope::Board), Some(Scope::All)]);
    game.change(|draft, sender| draft.stop_sharing(sender, Some(Scope::All)))
        .unwrap();
    assert_eq!(scopes(&game), [Some(Scope::Board), None]);
    let access = game.disk.whole().access_state(&owner());
    assert_eq!((access.sharing, access.scopes), (true, vec![Scope::Board]));
    game.change(|draft, sender| draft.stop_sharing(sender, None))
        .unwrap();
    assert!(!game.disk.whole().is_shared());
    game.share(Scope::Board);
    assert_eq!(scopes(&game), [None, None]);
}

#[test]
fn asking_the_audience_is_help_and_lasts_until_a_cat_moves() {
    let mut game = Game::new();
    game.check(plain("ask-audience"), Some(Invalid), EMPTY);
    assert!(!game.board().assisted);
    game.share(Scope::Board);
    for (action, stays) in [
        (edit(EMPTY, "x... .... .... ...."), true),
        (plain("time"), true),
        (edit(EMPTY, ".c.. .... .... ...."), false),
        (plain("dismiss"), false),
        (plain("hint"), false),
        (clear("two", "xc.. .... .... ...."), false),
    ] {
        let board = game.play(plain("ask-audience")).board();
        assert_eq!(
            (board.asked, board.rank, board.hint),
            (true, Rank::Assisted, None)
        );
        let board = game.play(action.clone()).board();
        assert_eq!((board.asked, board.assisted), (stays, true), "{action}");
    }
}
