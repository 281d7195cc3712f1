//! Invitations that last, and credit for guests' cats.

use super::*;

const CORNER: &str = "x... .... .... ....";

impl Game {
    fn invite_keeping(&mut self, lasting: bool) -> Result<Key, Problem> {
        let salt = Digest::of("salt", &self.now.to_be_bytes());
        self.change(|draft, sender| draft.invite_keeping_guests(sender, salt, lasting))
    }

    fn host(&mut self, puzzle: &str) -> &mut Self {
        self.by(owner()).tab("a").on(puzzle, "first")
    }

    fn open(&mut self, puzzle: &str) -> &mut Self {
        self.host(puzzle).play(plain("select"))
    }

    #[track_caller]
    fn guests_are_on(&mut self, puzzle: &str) -> &mut Self {
        let scene = self.disk.whole().scene(Role::Guest).unwrap();
        assert_eq!(scene.puzzle(), id_of(puzzle));
        self
    }

    fn play_as(&mut self, pass: Pass, tab: &'static str, guest: &Guest, action: Value) {
        let commands = batch(tab, vec![self.by(pass).tab(tab).command(action)]);
        self.change(|draft, sender| draft.commands(sender, Some(guest), &commands))
            .unwrap();
    }
}

fn with_lasting_invitation() -> (Game, Pass) {
    let mut game = Game::new();
    let guest = Pass::link(game.invite_keeping(true).unwrap());
    (game, guest)
}

#[test]
fn guests_follow_the_host_and_leave_no_untouched_board_behind() {
    let (mut game, guest) = with_lasting_invitation();
    game.open(SECOND).guests_are_on(SECOND);
    assert!(!game.has_board(FIRST));
    game.by(guest)
        .tab("g")
        .check(edit(EMPTY, CORNER), None, CORNER);
    game.open(CUSTOM).guests_are_on(CUSTOM);
    assert!(game.has_board(SECOND));
    assert!(
        game.disk
            .whole()
            .scene(Role::Guest)
            .unwrap()
            .state(None)
            .lasting
    );
}

#[test]
fn guests_follow_into_a_daily_at_its_start_and_into_a_solved_board_at_its_reset() {
    let (mut game, guest) = with_lasting_invitation();
    game.play(edit(EMPTY, WON)).open(DAILY).guests_are_on(FIRST);
    game.invite_keeping(true).unwrap();
    game.guests_are_on(FIRST)
        .by(guest)
        .tab("g")
        .check(edit(EMPTY, CORNER), Some(Forbidden), EMPTY);
    game.host(DAILY).play(plain("start")).guests_are_on(DAILY);
    game.open(FIRST).guests_are_on(DAILY);
    game.play(reset("two", WON)).guests_are_on(FIRST);
}

#[test]
fn a_race_takes_no_guests_and_no_help_from_the_audience() {
    let (mut game, _) = with_lasting_invitation();
    game.share(Scope::Board);
    game.race(CUSTOM, 1);
    game.play(edit(EMPTY, CORNER)).guests_are_on(FIRST);
    assert_eq!(
        error(game.invite_keeping(false)),
        Some(ErrorCode::Forbidden)
    );
    let first_release = game.change(|draft, sender| draft.invite(sender, salt(1)));
    assert_eq!(error(first_release), Some(ErrorCode::Forbidden));
    game.guests_are_on(FIRST)
        .check(plain("ask-audience"), Some(Forbidden), CORNER);
    assert!(!game.board().assisted);
}

#[test]
fn guests_are_never_left_behind_on_a_paused_board() {
    let is_paused_after = |lasting, leave: fn(&mut Game)| {
        let mut game = Game::new();
        game.invite_keeping(lasting).unwrap();
        game.play(edit(EMPTY, CORNER))
            .play(json!({"type": "pause", "paused": true}));
        leave(&mut game);
        game.host(FIRST).board().clock.paused
    };
    assert!(!is_paused_after(false, |game| _ = game.open(SECOND)));
    assert!(!is_paused_after(true, |game| _ = game.open(DAILY)));
    assert!(!is_paused_after(true, |game| _ = game.race(CUSTOM, 1)));
    // With the host, or having followed, they are not left behind.
    assert!(is_paused_after(false, |game| _ = game.open(FIRST)));
    assert!(is_paused_after(true, |game| _ = game.open(SECOND)));
}

#[test]
fn a_mark_on_its_way_reaches_the_board_that_the_host_has_just_left() {
    let (mut game, guest) = with_lasting_invitation();
    game.play(edit(EMPTY, CORNER)).open(SECOND);
    game.by(guest).tab("g").on(FIRST, "first");
    game.check(edit(CORNER, EMPTY), None, EMPTY);
    game.check(plain("hint"), Some(Forbidden), EMPTY);
    game.now += 30_000;
    game.check(edit(EMPTY, CORNER), Some(Forbidden), EMPTY);
    let before = game.board();
    game.spend(5, plain("time")).play(plain("time"));
    assert_eq!(game.board(), before);
}

#[test]
fn inviting_again_keeps_the_link_and_this_puzzle_only_keeps_guests_where_they_are() {
    let mut game = Game::new();
    let first_release = game.invite();
    let link = game
        .open(SECOND)
        .guests_are_on(FIRST)
        .invite_keeping(false)
        .unwrap();
    assert_eq!(game.disk.whole().role(&first_release), Ok(Role::Guest));
    game.guests_are_on(SECOND)
        .open(CUSTOM)
        .guests_are_on(SECOND);
    assert_eq!(game.invite_keeping(true).unwrap().expose(), link.expose());
    // The first release's request is for one puzzle, whatever the invitation was.
    game.guests_are_on(CUSTOM).invite();
    game.open(FIRST).guests_are_on(CUSTOM).invite();
    assert_eq!(
        error(game.disk.whole().role(&first_release)),
        Some(ErrorCode::LinkEnded)
    );
}

#[test]
fn a_solved_puzzle_is_offered_only_by_the_first_releases_request() {
    let mut game = Game::new();
    game.play(edit(EMPTY, WON));
    for lasting in [true, false] {
        assert_eq!(
            error(game.invite_keeping(lasting)),
            Some(ErrorCode::Forbidden)
        );
    }
    game.invite();
    // Those who are on it already can be taken on from there.
    game.invite_keeping(true).unwrap();
    game.open(SECOND).guests_are_on(SECOND);
}

#[test]
fn a_win_credits_each_cat_to_whoever_placed_it_last() {
    let (mut game, pass) = with_lasting_invitation();
    let name = |typed| Nickname::person(typed).unwrap();
    let (ana, ben) = (Guest::new("ana").called(&name("Ana")), Guest::new("ben"));
    game.play_as(pass, "b", &ben, edit(EMPTY, ".c.. ...c .... c..."));
    game.play_as(
        pass,
        "g",
        &ana,
        edit(".c.. ...c .... c...", ".c.. .... .... ...."),
    );
    game.play_as(
        pass,
        "g",
        &ana,
        edit(".c.. .... .... ....", ".c.. ...c .... ...."),
    );
    // Which cats are credited would tell which are right.
    assert_eq!(game.board().credits, []);
    game.play_as(
        pass,
        "reloaded",
        &ana.called(&name("Anna")),
        edit(EMPTY, ".... .... c... ...."),
    );
    game.host(FIRST).play(edit(EMPTY, ".... .... .... ..c."));
    assert_eq!(
        json!(game.board().credits),
        json!([{"name": ben.name, "cats": [[0, 1]]}, {"name": "Anna", "cats": [[1, 3], [2, 0]]}])
    );
    game.play(reset("two", WON))
        .on(FIRST, "two")
        .play(edit(EMPTY, WON));
    assert_eq!(game.board().credits, []);
}

#[test]
fn credit_does_not_grow_with_the_number_of_guests() {
    const CAT: &str = ".c.. .... .... ....";
    let (mut game, pass) = with_lasting_invitation();
    for number in 0..20 {
        let guest = Guest::new(&number.to_string());
        game.play_as(pass, "g", &guest, edit(CAT, EMPTY));
        game.play_as(pass, "g", &guest, edit(EMPTY, CAT));
    }
    let stored: Value =
        serde_json::from_slice(&game.disk.0[&format!("run/{}", id_of(FIRST))]).unwrap();
    assert_eq!(stored["credits"].as_array().unwrap().len(), 1);
}

#[test]
fn only_a_new_kind_of_link_raises_the_format() {
    let format_after = |change: fn(&mut Game)| {
        let mut game = Game::new();
        change(&mut game);
        game.disk.whole().head().format
    };
    assert_eq!(format_after(|game| _ = game.share(Scope::All)), 1);
    assert_eq!(format_after(|game| _ = game.invite_keeping(false)), 1);
    assert_eq!(format_after(|game| _ = game.share(Scope::Board)), 2);
    assert_eq!(format_after(|game| _ = game.invite_keeping(true)), 2);
}
