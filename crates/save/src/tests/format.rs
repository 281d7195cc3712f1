//! A node never rewrites what it does not fully understand.

use super::*;

/// Replaces text in a part of a save, or adds the part, and gives the problem that an edit then meets.
fn check(part: &str, from: &str, to: &str) -> Problem {
    let mut game = Game::new();
    game.play(edit(EMPTY, "x... .... .... ...."));
    let bytes = game
        .disk
        .0
        .entry(part.replace('#', &id_of(FIRST).to_string()))
        .or_default();
    let text = String::from_utf8(bytes.clone()).unwrap();
    assert!(text.contains(from), "{text}");
    *bytes = text.replacen(from, to, 1).into();

    let before = game.disk.clone();
    let commands = batch("a", vec![game.command(edit(EMPTY, WON))]);
    let problem = game.submit(&commands).unwrap_err();
    assert_eq!(game.disk, before);
    problem
}

#[test]
fn a_newer_format_is_refused_by_number_whatever_else_has_changed() {
    for head in [r#""format":3"#, r#""format":3,"new":[]"#] {
        let problem = check("head", r#""format":1"#, head);
        assert_eq!(problem.code, ErrorCode::NewerFormat);
        assert!(problem.message.contains("format 3, from a newer release"));
    }
    let parts = [
        ("access".into(), "?"),
        ("head".into(), r#"{"format":3}"#),
        ("new/1".into(), ""),
    ];
    assert_eq!(
        error(Save::decode(None, &parts)),
        Some(ErrorCode::NewerFormat)
    );
}

#[test]
fn a_damaged_part_is_refused() {
    for (part, from, to) in [
        ("head", "{", ""),
        ("access", "{", r#"{"new":1,"#),
        ("head", r#""settings":{"#, r#""settings":{"new":1,"#),
        ("layout/#", r#""origin":{"#, r#""origin":{"new":1,"#),
        (
            "run/#",
            r#""hearts":null"#,
            r#""hearts":{"left":3,"misses":[],"unranked":false,"new":1}"#,
        ),
        (
            "run/#",
            r#""hint":null"#,
            r#""hint":{"kind":"none","text":"","new":1}"#,
        ),
        (
            "tab/a",
            "[]",
            r#"[{"seq":1,"refusal":null,"skipped":[],"revealed":[],"new":1}]"#,
        ),
        ("run/#", "{", r#"{"new":1,"#),
        ("run/#", r#""x..."#, r#""?..."#),
        ("run/#", r#""x..."#, r#""x"#),
        ("layout/#", "[1,3,0,2]", "[0,1,2,3]"),
        ("layout/#", "ABCC", "ABBC"),
        ("tab/a", "seq", "qes"),
    ] {
        let problem = check(part, from, to);
        assert_eq!(problem.code, ErrorCode::DamagedSave, "{part}: {to}");
        assert!(!problem.message.contains("tab/a"));
    }
}

#[test]
fn a_missing_or_unknown_part_is_damage() {
    let mut game = Game::new();
    game.play(plain("time"));
    let changed = |change: &dyn Fn(&mut Disk) -> Option<Vec<u8>>| {
        let mut disk = game.disk.clone();
        change(&mut disk);
        error(disk.read(None).and_then(|save| save.scene(Role::Player)))
    };
    for name in [
        "head".into(),
        "access".into(),
        format!("run/{}", id_of(FIRST)),
    ] {
        assert_eq!(
            changed(&|disk| disk.0.remove(&name)),
            Some(ErrorCode::DamagedSave)
        );
    }
    assert_eq!(
        changed(&|disk| disk.0.insert("new/1".into(), Vec::new())),
        Some(ErrorCode::DamagedSave)
    );
}

#[test]
fn the_format_rises_with_the_first_part_that_needs_it_and_stays() {
    let format = |game: &Game| game.disk.whole().head().format;
    let mut game = Game::new();
    game.play(json!({"type": "hearts", "on": true})).dither(40);
    game.play(json!({"type": "settings", "pieces": "crowns"}));
    game.on(CUSTOM, "first").play(plain("select"));
    assert_eq!(format(&game), 1);
    // A refusal's phrase is stored with it.
    game.check(plain("carry-on"), Some(Invalid), EMPTY);
    assert_eq!(format(&game), 2);
    assert_eq!(format(game.tab("b").dither(2)), 2);
}

#[test]
fn a_tried_mark_raises_the_format_though_its_line_is_kept_in_the_same_commit() {
    let mut game = Game::new();
    let actions = [
        plain("try"),
        edit(EMPTY, "x... .... .... ...."),
        plain("keep"),
    ];
    let commands = actions.map(|action| game.command(action));
    game.submit(&batch("a", commands.into())).unwrap();
    assert_eq!(game.board().bookmark, None);
    assert_eq!(game.disk.whole().head().format, 2);
}

#[test]
fn an_action_of_a_later_release_is_refused_alone_if_the_page_can_take_that() {
    let mut game = Game::new();
    let commands = (0..4).map(|_| game.command(edit(EMPTY, "x... .... .... ....")));
    let mut message = json!(ClientMessage::Commands(batch("a", commands.collect())));
    message["commands"][0]["action"] = plain("purr");
    message["commands"][1]["action"] = json!({"type": "settings", "pieces": "dragons"});
    message["commands"][2]["layout"] = json!({"rows": [], "origin": {"kind": "dream"}});
    let text = message.to_string();
    assert_eq!(
        ClientMessage::decode(&text).unwrap_err().problem.code,
        ErrorCode::Malformed
    );

    let page = Understands {
        unknown_action: true,
    };
    let Ok(ClientMessage::Commands(batch)) = ClientMessage::decode_for(&text, page) else {
        panic!("not decoded");
    };
    let ack = game.submit(&batch).unwrap();
    let refusals = ack
        .outcomes
        .into_iter()
        .map(|outcome| refusal(Some(outcome)));
    assert_eq!(
        (ack.seq, refusals.collect()),
        (4, vec![Some(UnknownAction); 3])
    );
    assert_eq!(game.board().marks, marks("x... .... .... ...."));
}
