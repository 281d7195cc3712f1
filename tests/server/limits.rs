//! Every limit in `serve --help`, set low and then reached. Those that go by address are in
//! `addresses.rs`.

use std::time::Instant;

use super::*;

on_both_stores!(
    spectators_are_counted_across_nodes,
    an_idle_save_expires,
    page_views_and_crawlers_store_nothing,
);

#[test]
fn every_limit_is_set_by_a_test() {
    const TESTS: &str = concat!(
        include_str!("limits.rs"),
        include_str!("addresses.rs"),
        include_str!("waiting.rs")
    );
    let help = String::from_utf8(
        Storage::disk()
            .command("serve --help")
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    let limits = help
        .split_once("Limits:")
        .unwrap()
        .1
        .split_once("Examples:")
        .unwrap()
        .0;
    let options: Vec<_> = limits
        .split_whitespace()
        .filter(|word| word.starts_with("--"))
        .collect();
    let untested: Vec<_> = options
        .iter()
        .filter(|option| !TESTS.contains(**option))
        .collect();
    assert!(options.len() > 15 && untested.is_empty(), "{untested:?}");
}

#[tokio::test]
async fn an_oversized_message_or_body_is_refused_and_changes_nothing() {
    let node = Node::start("--max-message-bytes 1000").await;
    let mut player = node.new_player().await;
    let before = node.storage.read(&player.key()).await;
    let message = player.commands(dithering(63));
    player.send(message).await;
    assert_eq!(player.ends().await, "1009 too_large");
    assert_eq!(node.storage.read(&player.key()).await, before);
    assert_eq!(
        node.post("api/feedback", &[], json!({"text": "a".repeat(1000)}))
            .verdict(),
        "413 too_large"
    );
}

#[tokio::test]
async fn a_long_queue_is_slowed_and_never_dropped() {
    let node = Node::start("--edits-per-second 50 --hints-per-second 1000").await;
    let started = Instant::now();
    let mut player = node.new_player().await;
    for _ in 0..4 {
        let message = player.commands(dithering(64));
        player.send(message).await;
    }
    player.acked().await.unwrap();
    // Four seconds' worth goes at once.
    assert!(started.elapsed() >= Duration::from_secs(1));
    let replay = player
        .ask(json!({"type": "replay", "puzzle": player.subject["puzzle"]}))
        .await;
    assert_eq!(replay["entries"].as_array().unwrap().len(), 256);
}

#[tokio::test]
async fn hints_are_slowed() {
    let node = Node::start("--hints-per-second 2").await;
    let started = Instant::now();
    let state = node
        .new_player()
        .await
        .act_all(vec![plain("hint"); 10])
        .await;
    check(&state["board"]["hint"], json!({"kind": "step"}));
    assert!(started.elapsed() >= Duration::from_secs(1));
}

#[tokio::test]
async fn guests_cannot_crowd_a_player_out() {
    let node = Node::start("--max-sockets-per-save 2").await;
    let mut player = node.new_player().await;
    let invite = player.make_link("invite").await;
    let _guests = (
        node.link(&invite).await.unwrap(),
        node.link(&invite).await.unwrap(),
    );
    let mut third = node.socket("ws/link", &[]).await.unwrap();
    third
        .send(json!({"type": "hello", "protocol": 1, "tab": third.tab, "key": invite}))
        .await;
    assert_eq!(third.ends().await, "4429 limit");
    check(
        third.last("error"),
        json!({"phrase": {"key": "error.many-guests"}}),
    );
    let _second = node.player(&player.cookie()).await.unwrap();
    assert_eq!(
        turned_away(node.player(&player.cookie()).await),
        "4429 limit"
    );
}

async fn spectators_are_counted_across_nodes(storage: Storage) {
    let node = storage.node("--max-spectators 2").await;
    let twin = node.twin("--max-spectators 2").await;
    let other = twin.as_ref().unwrap_or(&node);
    let mut player = node.new_player().await;
    let watch = player.make_link("share").await;
    let (_first, second) = (
        node.link(&watch).await.unwrap(),
        other.link(&watch).await.unwrap(),
    );
    player.gets(json!({"watchers": 2})).await;
    assert_eq!(turned_away(node.link(&watch).await), "4429 limit");
    drop(second);
    player.gets(json!({"watchers": 1})).await;
    assert_eq!(turned_away(node.link(&watch).await), "let in");
}

#[tokio::test]
async fn a_save_holds_only_so_many_devices_tabs_runs_and_solves() {
    let node = Node::start("--max-devices 1 --max-tabs 1 --max-runs 2 --max-solves 1").await;
    let mut player = node.new_player().await;
    let join = json!({"key": player.make_link("pair").await, "confirm": true});
    assert_eq!(node.post("api/join", &[], join).verdict(), "429 limit");

    player.act(edit(EMPTY, WON)).await;
    player
        .on("AAAA BACC BBCC BBDC", "custom")
        .act(edit(EMPTY, WON))
        .await;
    check(
        &player.ask(plain("history")).await["solves"],
        json!([{"puzzle": player.subject["puzzle"]}]),
    );
    player
        .on("AABC AACC ADCC DDDD", "custom")
        .act(plain("hint"))
        .await;
    player
        .on("AAAA BBAC BBCC BDCC", "custom")
        .act(plain("hint"))
        .await;
    let state = player
        .on(OWN, "custom")
        .act(json!({"type": "reset", "newRun": "two", "marks": marks(WON)}))
        .await;
    check(
        &state["acks"][0]["outcomes"],
        json!([{"refusal": {"code": "too_many_runs"}}]),
    );

    node.player(&player.cookie())
        .await
        .unwrap()
        .act(plain("time"))
        .await;
    player
        .send(json!({"type": "commands", "tab": player.tab, "epoch": 0, "commands": []}))
        .await;
    player.gets(json!({"acks": [{"forgotten": true}]})).await;
}

#[tokio::test]
async fn play_goes_on_past_a_full_log() {
    for option in ["--max-run-log-bytes 500", "--max-save-log-bytes 500"] {
        let node = Node::start(option).await;
        let mut player = node.new_player().await;
        for _ in 0..4 {
            player.act_all(dithering(20)).await;
        }
        check(
            &player.act(edit(EMPTY, WON)).await["board"],
            json!({"solved": true}),
        );
        check(
            &player.ask(json!({"type": "replay", "past": 0})).await,
            json!({"cut": true, "solved": true}),
        );
    }
}

#[tokio::test]
async fn a_save_stops_growing_at_its_limit_and_play_goes_on() {
    let node =
        Node::start("--max-save-bytes 20000 --edits-per-second 100000 --hints-per-second 100000")
            .await;
    let mut player = node.new_player().await;
    for run in 0..120 {
        player
            .act_all(dithering(20).chain([edit(EMPTY, CORNER)]))
            .await;
        let next = format!("run-{run}");
        let state = player
            .act(json!({"type": "reset", "newRun": next, "marks": marks(CORNER)}))
            .await;
        check(&state["board"], json!({"run": next}));
        player.subject["run"] = next.into();
    }
    let parts = node.storage.read(&player.key()).await.unwrap().parts;
    let bytes: usize = parts
        .iter()
        .map(|(name, part)| name.len() + part.len())
        .sum();
    assert!((10_000..25_000).contains(&bytes), "{bytes}");
}

#[tokio::test]
async fn a_full_store_acknowledges_nothing_and_still_shows_the_save() {
    let node = Node::start("--max-data-bytes 100").await;
    let mut player = node.new_player().await;
    player.act(edit(EMPTY, CORNER)).await;
    assert_eq!(player.ends().await, "1013 store_unavailable");
    let again = node.player(&player.cookie()).await.unwrap();
    check(
        &again.last("state")["board"],
        json!({"marks": marks(EMPTY)}),
    );
}

#[tokio::test]
async fn a_half_sent_request_or_a_missing_hello_is_timed_out() {
    let node = Node::start("--request-seconds 1").await;
    let mut silent = node.socket("ws", &[]).await.unwrap();
    assert!(!exchange(&node.address, "GET / HTTP/1.1\r\nhost:").contains(" 200 "));
    let half = "POST /api/feedback HTTP/1.1\r\nhost: localhost\r\ncontent-length: 50\r\n\r\n{";
    assert!(exchange(&node.address, half).starts_with("HTTP/1.1 408"));
    assert_eq!(silent.ends().await, "4400 malformed");
}

#[tokio::test]
async fn a_stalled_spectator_holds_nobody_up_and_skips_to_the_newest_frame() {
    const FULL: &str = "xxxx xxxx xxxx xxxx";
    const FRAMES: usize = 300;
    let node = Node::start("--edits-per-second 100000 --hints-per-second 100000").await;
    let mut player = node.new_player().await;
    let watch = player.make_link("share").await;
    let (mut stalled, mut lively) = (
        node.link(&watch).await.unwrap(),
        node.link(&watch).await.unwrap(),
    );
    // Each frame tells of these edits in some 4 KiB, which is several times what the sockets hold in all.
    for _ in 0..FRAMES {
        player
            .act_all(
                [edit(EMPTY, FULL), edit(FULL, EMPTY)]
                    .into_iter()
                    .cycle()
                    .take(6),
            )
            .await;
        lively.sees(EMPTY).await;
    }
    player.act(edit(EMPTY, WON)).await;
    lively.sees(WON).await;
    stalled.sees(WON).await;
    assert!(
        stalled.heard.len() < FRAMES / 2,
        "{} frames were kept",
        stalled.heard.len()
    );
}

async fn an_idle_save_expires(storage: Storage) {
    // Under three seconds.
    let node = storage.node("--keep-days 0.00003").await;
    let mut player = node.new_player().await;
    assert!(player.last("state")["acks"][0]["seq"] == 1);
    until_true("the save is gone", async || {
        storage.read(&player.key()).await.is_none()
    })
    .await;
    player
        .gets(json!({"type": "state", "acks": [{"seq": 0}], "board": {"started": false}}))
        .await;

    let lasting = match node.twin("").await {
        Some(twin) => twin,
        None => Node::start("").await,
    };
    let id = lasting.new_player().await.key()[..32].parse().unwrap();
    let left = lasting
        .storage
        .reader()
        .await
        .time_left(id)
        .await
        .unwrap()
        .unwrap();
    assert!(left.abs_diff(Duration::from_hours(400 * 24)) < Duration::from_hours(1));
}

async fn page_views_and_crawlers_store_nothing(storage: Storage) {
    let node = storage.node("").await;
    for path in [
        "",
        "sw.js",
        "robots.txt",
        "api/puzzles",
        "api/daily/2027-01-04",
        "api/save",
        "ws",
    ] {
        assert_eq!(node.get(path, &[]).header("set-cookie"), None, "{path}");
    }
    let mut visitor = node.player(&[]).await.unwrap();
    visitor
        .send(json!({"type": "focus", "square": [0, 0]}))
        .await;
    visitor.act_all([]).await;
    check(&visitor.ask(plain("history")).await["solves"], json!([]));
    assert_eq!(node.get("api/save", &visitor.cookie()).verdict(), "200");
    assert!(storage.is_empty().await);
    if let Storage::Redis(redis) = &storage {
        assert_eq!(redis.run::<u32>("DBSIZE"), 0);
    }
    visitor.act(plain("select")).await;
    assert!(!storage.is_empty().await);
}
