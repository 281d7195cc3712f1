//! Plays a save until it uses every feature that leaves a trace in the store.

use super::*;
use crate::groups::{self, cats, today};

fn turn_to(player: &mut Client, puzzle: &Value) {
    let layout = json!({"rows": puzzle["rows"], "origin": puzzle["origin"]});
    player.subject =
        json!({"puzzle": puzzle["id"], "run": "first", "layout": layout, "spans": [[1500, 0]]});
}

async fn reset(player: &mut Client, run: &str, seen: &str) {
    player
        .act(json!({"type": "reset", "newRun": run, "marks": marks(seen)}))
        .await;
    player.subject["run"] = run.into();
}

/// Honest records, levels, lines and positions.
async fn learn(node: &Node, player: &mut Client) {
    // A level, cleared once with its clock carried on, solved on the solver's own day, and solved again.
    let level = node.get("api/levels/2", &[]).json();
    turn_to(player, &level);
    player.subject["day"] = today().into();
    player.act(plain("select")).await;
    let begun = player.act(cats(&level, 0..1)).await["board"]["marks"].take();
    player
        .act(json!({"type": "reset", "newRun": "carried", "marks": begun, "carry": true}))
        .await;
    player.subject["run"] = "carried".into();
    let won = player.act(cats(&level, 0..)).await["board"]["marks"].take();
    reset(player, "repeat", &text(&won)).await;
    let again = player.act(cats(&level, 0..)).await;
    check(&again["board"], json!({"solved": true, "rank": "repeat"}));

    // A line that was gone back on, another being tried, and the first bite of a hint.
    let level = node.get("api/levels/3", &[]).json();
    turn_to(player, &level);
    let line = [plain("try"), cats(&level, 0..1)];
    player.act_all(line.clone()).await;
    player.act(plain("go-back")).await;
    player.act_all(line).await;
    player.act(json!({"type": "hint", "bites": true})).await;

    // A position from a screenshot, with its colours.
    let colours = ["red", "green", "blue", "yellow"];
    let position = json!({"type": "position", "marks": marks(CORNER), "colours": colours});
    player.on("ABBB AACB ACCC DDDC", "custom");
    let win = edit(EMPTY, "..c. c... ...c .c..");
    let brought = player.act_all([plain("select"), position, win]).await;
    check(
        &brought["board"],
        json!({"solved": true, "rank": "brought"}),
    );
}

/// A named guest, who is credited and follows to a board where the audience is asked. Gives the link to that board alone.
async fn entertain(node: &Node, player: &mut Client) -> Value {
    let level = node.get("api/levels/4", &[]).json();
    turn_to(player, &level);
    player.act(plain("select")).await;
    let mut invitation = player.ask(json!({"type": "invite", "lasting": true})).await;
    let hello = json!({"key": invitation["key"].take(), "alias": "cy", "name": "Çy 🐈"});
    let guest = node.socket("ws/link", &[]).await.unwrap();
    let mut guest = guest.hello_with(hello).await.unwrap();
    guest.subject = player.subject.clone();
    guest.act(cats(&level, 0..2)).await;
    player.act(cats(&level, 2..)).await;

    let link = player.ask(json!({"type": "share", "scope": "board"})).await["key"].take();
    turn_to(player, &node.get("api/levels/5", &[]).json());
    player
        .act_all([plain("select"), plain("ask-audience")])
        .await;
    link
}

/// Gives the keys to the save. `OWN` is left empty, in the run `again`.
pub async fn play(node: &Node) -> Value {
    let listed = node.get("api/puzzles", &[]).json()["puzzles"].take();
    let mut player = node.player(&[]).await.unwrap();
    player.subject["spans"] = json!([[9000, 6000], [4000, 0]]);

    // A run given up after help, one solved with a guest, and a fresh one.
    player
        .act_all([plain("select"), edit(EMPTY, CORNER), plain("hint")])
        .await;
    reset(&mut player, "two", CORNER).await;
    let invite = player.make_link("invite").await;
    let mut guest = node.link(&invite).await.unwrap();
    guest.subject["run"] = "two".into();
    for cause in ["undo", "redo"] {
        player
            .act_all(dithering(20).map(|mut action| {
                action["cause"] = cause.into();
                action
            }))
            .await;
    }
    guest.act(edit(EMPTY, WON)).await;
    reset(&mut player, "again", WON).await;

    // Hearts: a solve carried on unranked, then a run with a miss that remembers earlier help.
    player.on("AAAA BACC BBCC BBDC", "custom");
    player
        .act_all([
            json!({"type": "hearts", "on": true}),
            edit(EMPTY, "c.cc .... .... ...."),
            plain("carry-on"),
            edit(EMPTY, WON),
        ])
        .await;
    player
        .on("AABC AACC ADCC DDDD", "custom")
        .act(plain("hint"))
        .await;
    player
        .act(json!({"type": "reset", "newRun": "two", "marks": marks(EMPTY), "hearts": true}))
        .await;
    player.subject["run"] = "two".into();
    player.act(edit(EMPTY, "c.c. .... .... ....")).await;

    // The host's puzzle: a cut log, a refusal, and a mistake that is shown.
    turn_to(&mut player, listed.as_array().unwrap().last().unwrap());
    for _ in 0..5 {
        player.act_all(dithering(20)).await;
    }
    player
        .act_all([
            edit(CORNER, "c... .... .... ...."),
            edit(EMPTY, "c... .... .... ...."),
            plain("hint"),
            plain("hint"),
        ])
        .await;

    // A teaching puzzle solved by reveals, a practice puzzle begun, and a daily paused.
    turn_to(&mut player, &listed[0]);
    player
        .act_all(vec![
            plain("reveal");
            listed[0]["size"].as_u64().unwrap() as usize
        ])
        .await;
    turn_to(&mut player, &listed[3]);
    player.act(plain("reveal")).await;
    turn_to(&mut player, &node.get("api/daily/2027-01-04", &[]).json());
    player.act(json!({"type": "pause", "paused": true})).await;

    learn(node, &mut player).await;
    let (mut player, group) = groups::every_feature::play(node, player).await;
    let board = entertain(node, &mut player).await;

    // A generated puzzle, followed by hints until one has a chain to walk.
    turn_to(
        &mut player,
        &node
            .post(
                "api/puzzles/new",
                &[],
                json!({"size": 8, "grade": "expert"}),
            )
            .json(),
    );
    player.act(plain("select")).await;
    loop {
        let step = player.act(plain("hint")).await["board"]["hint"]["step"].take();
        if !step["reason"]["chain"]
            .as_array()
            .expect("an expert puzzle needs a chain")
            .is_empty()
        {
            break;
        }
        let changes = [("cats", "cat"), ("crosses", "cross")]
            .into_iter()
            .flat_map(|(field, to)| {
                step[field]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(move |square| json!({"square": square, "from": "empty", "to": to}))
            });
        player
            .act(json!({"type": "edit", "cause": "hint", "changes": Value::from_iter(changes)}))
            .await;
    }
    player
        .act_all([
            json!({"type": "walk", "link": 1}),
            json!({"type": "settings", "pieces": "crowns", "autoCross": true}),
        ])
        .await;

    let phone = node.join(&player.make_link("pair").await);
    player.make_link("pair").await;
    node.post("api/feedback", &[], json!({"text": "Purr", "board": null}));
    let recovery = player.ask(json!({"type": "recovery", "on": true})).await["code"].take();
    json!({"cookie": player.key(), "tab": player.tab.clone(), "phone": phone, "watch": player.make_link("share").await, "invite": invite, "recovery": recovery, "board": board, "today": today(), "group": group})
}
