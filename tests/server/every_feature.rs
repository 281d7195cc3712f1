//! Plays a save until it uses every feature that leaves a trace in the store.

use super::*;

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
    let recovery = player.ask(json!({"type": "recovery", "on": true})).await["code"].take();
    json!({"cookie": player.key(), "tab": player.tab.clone(), "phone": phone, "watch": player.make_link("share").await, "invite": invite, "recovery": recovery})
}
