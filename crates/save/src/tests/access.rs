//! Roles, links and deleting.

use super::*;

fn role(game: &Game, pass: Pass) -> Result<Role, ErrorCode> {
    game.disk
        .whole()
        .role(&pass)
        .map_err(|problem| problem.code)
}

fn share(game: &mut Game, with: u8) -> Key {
    game.change(|draft, sender| draft.share(sender, salt(with), Scope::All))
        .unwrap()
}

#[test]
fn only_the_founder_can_create_a_save_and_its_id_gives_nothing() {
    let stranger = Pass::cookie(key(9));
    let mut game = Game::new();
    let commands = batch("s", vec![game.command(edit(EMPTY, WON))]);
    assert_eq!(
        error(game.by(stranger).submit(&commands)),
        Some(ErrorCode::UnknownSave)
    );
    share(game.by(owner()), 1);
    assert_eq!(
        error(game.by(stranger).submit(&commands)),
        Some(ErrorCode::DeviceRemoved)
    );
    assert_eq!(role(&game, Pass::link(key(9))), Err(ErrorCode::LinkEnded));
}

#[test]
fn a_watch_link_stays_the_same_until_it_is_stopped_and_never_comes_back() {
    let mut game = Game::new();
    let link = share(&mut game, 1);
    assert_eq!(share(&mut game, 2).expose(), link.expose());
    assert_eq!(role(&game, Pass::link(link)), Ok(Role::Spectator));
    assert_eq!(
        role(&game, Pass::cookie(link)),
        Err(ErrorCode::DeviceRemoved)
    );
    game.change(|draft, sender| draft.stop_sharing(sender, None))
        .unwrap();
    assert!(!game.disk.whole().is_shared());
    share(&mut game, 3);
    assert_eq!(role(&game, Pass::link(link)), Err(ErrorCode::LinkEnded));
}

#[test]
fn a_guest_edits_the_invited_puzzle_and_nothing_else() {
    let mut game = Game::new();
    let guest = game.invite();
    game.on(SECOND, "first").play(plain("select"));
    game.by(guest)
        .tab("g")
        .check(edit(EMPTY, ALSO_WON), Some(Forbidden), EMPTY);
    game.on(FIRST, "first")
        .check(reset("two", EMPTY), Some(Forbidden), EMPTY);
    assert!(game.check(edit(EMPTY, WON), None, WON).history().solves[0].shared);
    assert!(game.by(owner()).replay(None).unwrap().entries[0].guest);

    let frame = game.disk.whole().scene(Role::Guest).unwrap().state(None);
    assert_eq!((frame.board.puzzle, frame.solves), (id_of(FIRST), 0));
}

#[test]
fn a_guest_cannot_send_as_a_players_tab_or_read_its_acks() {
    let mut game = Game::new();
    let guest = game.play(plain("time")).invite();
    let commands = batch("a", vec![game.command(edit(EMPTY, WON))]);
    assert_eq!(
        error(game.by(guest).submit(&commands)),
        Some(ErrorCode::Forbidden)
    );
    assert_eq!(game.disk.whole().ack(&id("a"), None, Role::Guest, 0).seq, 0);
}

#[test]
fn an_invitation_to_another_puzzle_ends_the_one_before() {
    let mut game = Game::new();
    let earlier = game.invite();
    let later = game.on(SECOND, "first").play(plain("select")).invite();
    assert_eq!(
        [earlier, later].map(|pass| role(&game, pass)),
        [Err(ErrorCode::LinkEnded), Ok(Role::Guest)]
    );
}

#[test]
fn a_removed_device_takes_its_links_along_even_if_it_founded_the_save() {
    let mut game = Game::new();
    let (watch, guest) = (share(&mut game, 1), game.invite());
    game.change(|draft, sender| draft.set_recovery(sender, Some(key(2))))
        .unwrap();
    game.by(Pass::cookie(key(3)))
        .change(|draft, sender| draft.join(sender, key(2).into(), None))
        .unwrap();
    let own_watch = share(&mut game, 4);
    let founder = game.disk.whole().access().devices[0].id();
    game.change(|draft, sender| draft.remove_device(sender, &founder))
        .unwrap();

    assert_eq!(role(&game, owner()), Err(ErrorCode::DeviceRemoved));
    assert_eq!(
        [Pass::link(watch), guest].map(|pass| role(&game, pass)),
        [Err(ErrorCode::LinkEnded); 2]
    );
    assert_eq!(role(&game, Pass::link(own_watch)), Ok(Role::Spectator));
}

#[test]
fn a_deleted_save_keeps_nothing_and_an_offline_device_cannot_bring_it_back() {
    let mut game = Game::new();
    game.dither(40).play(edit(EMPTY, WON)).invite();
    for _ in 0..2 {
        game.change(|draft, sender| draft.delete(sender)).unwrap();
    }
    assert_eq!(Vec::from_iter(game.disk.0.keys()), ["access", "head"]);
    let commands = batch("b", vec![game.tab("b").command(edit(EMPTY, WON))]);
    assert_eq!(error(game.submit(&commands)), Some(ErrorCode::SaveDeleted));
}

#[test]
fn a_visit_stores_nothing_new_and_renews_a_save_once_an_hour() {
    let visit = |game: &mut Game, after: u64| {
        game.now += after;
        let noted = game.change(|draft, sender| {
            draft.visit(sender);
            Ok(())
        });
        noted.is_ok() && !game.wrote.is_empty()
    };
    let mut game = Game::new();
    assert!(!visit(&mut game, 7_200_000));
    game.play(plain("time"));
    assert_eq!(
        [60_000, 3_600_000, 60_000].map(|after| visit(&mut game, after)),
        [false, true, false]
    );
}
