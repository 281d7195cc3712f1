//! Generates the vectors that hold the client's forecast of a command to what the command does.
//!
//! Seeded play gives the cases, and one is kept for each kind of board, action and effect. Left out
//! is what no client can foresee: any kind of help, and a cat that hearts have to check.

use std::collections::BTreeMap;

use oorandom::Rand32;

use super::assert_current;
use crate::tests::*;

fn any_action(dice: &mut Rand32, board: &BoardState, new_run: &str) -> Value {
    let mut chance = |one_in| dice.rand_range(0..one_in) == 0;
    let seen = json!(board.marks).as_str().unwrap().to_owned();
    let (flag, stale) = (chance(2), chance(6));
    let believed = if stale { "xxxx xxxx xxxx xxxx" } else { &seen };
    let mut wanted = seen.clone();
    let at = dice.rand_range(0..16) as usize;
    wanted.replace_range(at..=at, [".", "x", "c"][dice.rand_range(0..3) as usize]);
    match dice.rand_range(0..32) {
        0 => winning(believed, WON),
        1 | 2 => {
            json!({"type": "reset", "newRun": new_run, "marks": marks(believed), "hearts": flag, "carry": !at.is_multiple_of(4)})
        }
        3 | 4 => json!({"type": "pause", "paused": flag}),
        5 | 6 => json!({"type": "hearts", "on": flag}),
        7 => json!({"type": "walk", "link": 0}),
        8 => json!({"type": "settings", "autoCross": flag}),
        9 | 10 => json!({"type": "hint", "bites": flag}),
        15..=19 => plain(["start", "try", "try", "keep", "go-back"][at % 5]),
        20 => {
            json!({"type": "position", "marks": wanted, "colours": &["red", "sky", "sand", "mint"][..4 * usize::from(flag)]})
        }
        21 | 22 => plain("ask-audience"),
        11..=14 => plain(["dismiss", "carry-on", "time", "select", "reveal"][at % 5]),
        _ => match &board.hint {
            Some(OpenHint::Step { step, .. }) if !stale => {
                let cats = step.cats.iter().map(|&square| (square, Mark::Cat));
                let wanted = cats.chain(step.crosses.iter().map(|&square| (square, Mark::Cross)));
                let changes = wanted.map(|(square, to)| Change {
                    square,
                    from: board.marks.get(square),
                    to,
                });
                let changes = changes
                    .filter(|change| change.from != change.to)
                    .take(if flag { 1 } else { 16 });
                json!({"type": "edit", "changes": changes.collect::<Vec<_>>()})
            }
            _ => edit(believed, &wanted),
        },
    }
}

/// The board without its times, and without the engine's wording and reasoning.
fn foreseeable(board: &BoardState) -> Value {
    let mut board = json!(board);
    (board["clock"]["ms"], board["clock"]["until"]) = (0.into(), 0.into());
    if let Some(hint) = board["hint"].as_object_mut() {
        hint.retain(|name, _| !["text", "phrase", "units", "squares"].contains(&name.as_str()));
        if let Some(step) = hint.get_mut("step").and_then(Value::as_object_mut) {
            step.retain(|name, _| name == "cats" || name == "crosses");
        }
    }
    board
}

#[test]
fn the_client_has_the_current_command_vectors() {
    let (mut cases, mut dice) = (BTreeMap::new(), Rand32::new(1));
    for round in 0..200 {
        let mut game = Game::new();
        let races = round >= 150;
        if races {
            game.race(FIRST, 1);
        }
        game.play(plain("time")).share(Scope::Board);
        for turn in 0..16 {
            if races && dice.rand_range(0..16) == 0 {
                game.now += races::LIMIT_MS;
            }
            let board = game.board();
            let origin = game.disk.whole().scene(Role::Player).unwrap().info().origin;
            let action = any_action(&mut dice, &board, &format!("run-{turn}"));
            let run = if dice.rand_range(0..20) == 0 {
                "gone".into()
            } else {
                board.run.to_string()
            };
            let refused = refusal(game.on(FIRST, &run).send(action.clone()));
            let checked = board.hearts.is_some() && action.to_string().contains(r#""to":"cat""#);
            if checked
                || ["hint", "reveal", "ask-audience"]
                    .map(Value::from)
                    .contains(&action["type"])
            {
                continue;
            }
            let (before, after) = (foreseeable(&board), foreseeable(&game.board()));
            let names = after.as_object().unwrap().keys();
            let changed: Vec<_> = names.filter(|&name| before[name] != after[name]).collect();
            let state = board.hearts.map(|hearts| hearts.left == 0);
            let mut kind = format!("{} {refused:?} {changed:?} {state:?}", action["type"]);
            let command = json!({"run": run, "action": action});
            let mut case = json!({"board": before, "command": command, "after": after});
            if let Origin::Race { ends, .. } = origin {
                kind += &format!(" race {} {:?}", game.now < ends, board.rank);
                (case["origin"], case["command"]["at"]) = (json!(origin), game.now.into());
            }
            cases.entry(kind).or_insert(case.to_string());
        }
    }
    let cases = Vec::from_iter(cases.into_values()).join(",\n");
    let text = format!(
        "{{\"rows\":{},\"cases\":[\n{cases}\n]}}\n",
        json!(rows(FIRST))
    );
    assert_current("tests/vectors/commands.json", &text);
}
