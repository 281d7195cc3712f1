//! The message decoder, by example and on seeded mutations. `fuzz/` searches further.

use oorandom::Rand32;

use super::*;

#[test]
fn a_bad_message_gets_a_named_error_and_keeps_its_request_id() {
    let command =
        json!({"seq": 1, "puzzle": id_of(FIRST), "run": "first", "action": plain("time")});
    let commands =
        |commands: Value| json!({"type": "commands", "tab": "a", "commands": commands}).to_string();
    let mut many_spans = command.clone();
    many_spans["spans"] = json!(vec![[1, 0]; 17]);
    for (text, code, id) in [
        ("", ErrorCode::Malformed, None),
        ("[]", ErrorCode::Malformed, None),
        (&"[".repeat(9999), ErrorCode::Malformed, None),
        (r#"{"type":"dance"}"#, ErrorCode::UnknownType, None),
        (
            r#"{"type":"cheer","cheer":"free text"}"#,
            ErrorCode::Malformed,
            None,
        ),
        (
            r#"{"type":"point","square":[0,0]}"#,
            ErrorCode::Malformed,
            None,
        ),
        (
            r#"{"type":"request","id":2,"request":{"type":"share","scope":"some"}}"#,
            ErrorCode::Malformed,
            Some(2),
        ),
        (
            r#"{"type":"hello","protocol":2}"#,
            ErrorCode::UnsupportedProtocol,
            None,
        ),
        (
            r#"{"type":"hello","protocol":2,"tab":"a"}"#,
            ErrorCode::UnsupportedProtocol,
            None,
        ),
        (
            r#"{"type":"hello","protocol":1,"tab":"a/b"}"#,
            ErrorCode::Malformed,
            None,
        ),
        (
            r#"{"type":"request","id":7,"request":{"type":"dance"}}"#,
            ErrorCode::Malformed,
            Some(7),
        ),
        (
            &commands(json!(vec![&command; 65])),
            ErrorCode::Malformed,
            None,
        ),
        (&commands(json!([many_spans])), ErrorCode::Malformed, None),
    ] {
        let error = ClientMessage::decode(text).unwrap_err();
        assert_eq!((error.problem.code, error.id), (code, id), "{text:.80}");
    }
    assert!(ClientMessage::decode(&commands(json!(vec![&command; 64]))).is_ok());
    assert!(ClientMessage::decode(r#"{"type":"ping","later":1}"#).is_ok());
}

/// Replaces, repeats or removes one value somewhere within.
fn mutate(value: &mut Value, random: &mut Rand32) {
    let mut pick = |count: usize| random.rand_range(0..count as u32) as usize;
    match (value, pick(8)) {
        (Value::Array(items), 0) => items.extend(items.clone()),
        (Value::Object(fields), 0) if !fields.is_empty() => {
            let name = fields.keys().nth(pick(fields.len())).unwrap().clone();
            fields.remove(&name);
        }
        (Value::Array(items), 2..) if !items.is_empty() => {
            let index = pick(items.len());
            mutate(&mut items[index], random);
        }
        (Value::Object(fields), 2..) if !fields.is_empty() => {
            let index = pick(fields.len());
            mutate(fields.values_mut().nth(index).unwrap(), random);
        }
        (value @ Value::Number(_), 2..) => {
            *value = json!([0, 1, 3, 4, 255, u32::MAX.into(), u64::MAX][pick(7)])
        }
        (value, _) => {
            *value = json!([
                null,
                true,
                -1,
                0.5,
                "",
                "cat",
                "first",
                "é\0",
                "c".repeat(500),
                [],
                {}
            ])[pick(11)]
            .clone()
        }
    }
}

#[test]
fn whatever_decodes_reads_back_the_same_and_leaves_a_sound_save() {
    let actions = [
        edit(EMPTY, "xc.. .... c... ...."),
        winning(EMPTY, WON),
        reset("two", EMPTY),
        reset("three", WON),
        plain("select"),
        plain("hint"),
        plain("reveal"),
        plain("ask-audience"),
        json!({"type": "walk", "link": 1}),
        json!({"type": "hearts", "on": true}),
        json!({"type": "pause", "paused": true}),
    ];
    let (mut applied, mut undecodable) = (0, 0);
    for seed in 0..200 {
        let mut random = Rand32::new(seed);
        let mut game = Game::new();
        game.share(Scope::Board);
        for _ in 0..15 {
            game.on([FIRST, CUSTOM][random.rand_range(0..2) as usize], "first");
            let command = Command {
                spans: vec![(900, 0)],
                ..game.command(actions[random.rand_range(0..actions.len() as u32) as usize].clone())
            };
            let mut message = json!({"type": "commands", "tab": "a", "epoch": 0, "oldest": true, "commands": [command]});
            let target =
                ["", "/commands/0", "/commands/0/action"][random.rand_range(0..3) as usize];
            mutate(message.pointer_mut(target).unwrap(), &mut random);
            match ClientMessage::decode(&message.to_string()) {
                Ok(decoded) => {
                    assert_eq!(
                        ClientMessage::decode(&json!(decoded).to_string()).as_ref(),
                        Ok(&decoded)
                    );
                    if let ClientMessage::Commands(batch) = decoded {
                        game.submit(&batch).unwrap();
                        applied += usize::from(!game.wrote.is_empty());
                    }
                }
                Err(error) => {
                    assert!(error.problem.message.chars().count() < 300);
                    undecodable += 1;
                }
            }
        }
    }
    assert!(
        applied > 200 && undecodable > 200,
        "{applied} applied, {undecodable} undecodable"
    );
}

#[test]
fn whatever_an_audience_sends_is_refused_or_safe_to_use() {
    let request = |request| json!({"type": "request", "id": 1, "request": request});
    let messages = [
        json!({"type": "hello", "protocol": 1, "tab": "a", "name": "Ana", "stage": true}),
        json!({"type": "rename", "name": "Ana"}),
        json!({"type": "cheer", "cheer": "clap"}),
        json!({"type": "point", "puzzle": id_of(FIRST), "square": [1, 3]}),
        request(json!({"type": "share", "scope": "board"})),
        request(json!({"type": "invite", "lasting": true})),
    ];
    let scene = Game::new()
        .play(plain("time"))
        .disk
        .whole()
        .scene(Role::Spectator)
        .unwrap();
    let (mut random, mut off_board) = (Rand32::new(1), 0);
    for mut message in messages.into_iter().cycle().take(3000) {
        mutate(&mut message, &mut random);
        let Ok(decoded) = ClientMessage::decode(&message.to_string()) else {
            continue;
        };
        assert_eq!(
            ClientMessage::decode(&json!(decoded).to_string()).as_ref(),
            Ok(&decoded)
        );
        if let ClientMessage::Point(Point {
            square: Some(square),
            ..
        }) = decoded
        {
            let on_board = squares().any(|other| other == square);
            assert_eq!(scene.can_point_at(square), on_board);
            off_board += usize::from(!on_board);
        }
    }
    assert!(off_board > 0);
}

#[test]
fn a_groups_message_is_refused_by_name_or_reads_back_the_same() {
    let seeds = include_str!("../../../../fuzz/seeds/messages/groups.jsonl");
    let (mut random, mut undecodable) = (Rand32::new(1), 0);
    for line in seeds.lines() {
        ClientMessage::decode(line).unwrap();
        for _ in 0..60 {
            let mut message: Value = serde_json::from_str(line).unwrap();
            mutate(&mut message, &mut random);
            match ClientMessage::decode(&message.to_string()) {
                Ok(decoded) => assert_eq!(
                    ClientMessage::decode(&json!(decoded).to_string()),
                    Ok(decoded)
                ),
                Err(error) => {
                    assert!(error.problem.message.chars().count() < 300);
                    let id = message["id"].as_u64().and_then(|id| id.try_into().ok());
                    assert_eq!(error.id, id, "its asker would wait for ever: {message}");
                    undecodable += 1;
                }
            }
        }
    }
    assert!(undecodable > 500, "{undecodable} undecodable");
}
