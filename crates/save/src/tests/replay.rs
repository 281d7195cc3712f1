//! Replays, reviews and the download.

use super::*;

#[test]
fn a_replay_holds_the_effects_across_chunks_and_gives_nothing_away_before_the_solve() {
    let mut game = Game::new();
    game.dither(60).play(edit(EMPTY, "c... .... .... ...."));
    game.tab("b").send(edit(EMPTY, "xx.. .... .... ...."));
    game.send(edit(EMPTY, "xx.. .... .... ...."));
    let replay = game.replay(None).unwrap();
    assert!(game.disk.count("log/") > 1);
    assert_eq!(
        (replay.entries.len(), replay.cut, &replay.review),
        (62, false, &None)
    );
    assert_eq!(replay.entries[61].marks, [(Square::new(0, 1), Mark::Cross)]);
    assert_eq!(end_of(&replay), game.board().marks);

    game.play(reset("two", "cx.. .... .... ...."));
    assert_eq!(game.replay(Some(0)).unwrap(), replay);
    assert_eq!(game.replay(None).unwrap().entries, []);
}

#[test]
fn a_review_names_each_cat_and_the_time_that_it_took() {
    let mut game = Game::new();
    let mut seen = EMPTY;
    for (next, ms) in [
        ("c... .... .... ....", 1000),
        (EMPTY, 0),
        (".c.. .... .... ....", 500),
        (WON, 700),
    ] {
        game.send_with(edit(seen, next), |command| command.spans = vec![(ms, 0)]);
        seen = next;
    }
    let review = game.replay(None).unwrap().review.unwrap();
    let cats: Vec<_> = review
        .iter()
        .map(|cat| (cat.entry, cat.verdict, cat.technique.is_some(), cat.ms))
        .collect();
    assert_eq!(
        cats[..3],
        [
            (0, Verdict::Mistake, false, 1000),
            (2, Verdict::Deduced, true, 500),
            (3, Verdict::Deduced, true, 700)
        ]
    );
    assert_eq!(cats.len(), 5);
}

#[test]
fn a_miss_is_reviewed_as_a_mistake() {
    let mut game = Game::new();
    game.play(json!({"type": "hearts", "on": true}))
        .play(edit(EMPTY, "c... .... .... ...."));
    let replay = game.play(edit(EMPTY, WON)).replay(None).unwrap();
    assert_eq!(replay.entries[0].misses, [Square::new(0, 0)]);
    assert_eq!(replay.review.unwrap()[0].verdict, Verdict::Mistake);
}

#[test]
fn a_late_edit_does_not_turn_a_replays_time_back() {
    let mut game = Game::new();
    game.send_with(edit(EMPTY, "x... .... .... ...."), |command| {
        command.spans = vec![(9000, 0)]
    });
    game.tab("b")
        .send_with(edit(EMPTY, "..x. .... .... ...."), |command| {
            command.ago = 5000
        });
    assert!(
        game.replay(None)
            .unwrap()
            .entries
            .iter()
            .map(|entry| entry.ms)
            .eq([9000, 9000])
    );
}

#[test]
fn a_download_has_each_run_once_and_no_secret_or_solution() {
    let mut game = Game::new();
    game.play(edit(EMPTY, WON))
        .on(SECOND, "first")
        .dither(2)
        .invite();
    let save = game.disk.whole();
    let download = save.download(&owner()).unwrap();
    let runs = download
        .replays
        .iter()
        .map(|replay| (replay.puzzle.id, replay.entries.len()));
    assert_eq!(
        Vec::from_iter(runs),
        [(id_of(SECOND), 2), (id_of(FIRST), 1)]
    );
    let text = serde_json::to_string(&download).unwrap();
    let device = &save.access().devices[0];
    for hidden in [
        "solution".to_owned(),
        device.cookie.to_string(),
        device.grants.invite.unwrap().to_string(),
    ] {
        assert!(!text.contains(&hidden), "{hidden}");
    }
}
