//! What an operator relies on: the drain, the health check, metrics and logs.

use super::*;
use crate::redis_process::RedisProcess;

on_both_stores!(sigterm_tells_pages_to_reconnect_and_keeps_what_was_acked);

async fn sigterm_tells_pages_to_reconnect_and_keeps_what_was_acked(storage: Storage) {
    let mut node = storage.node("--hints-per-second 1000").await;
    let mut player = node.new_player().await;
    let mut spectator = node.link(&player.make_link("share").await).await.unwrap();
    for action in dithering(40) {
        let message = player.commands([action]);
        player.send(message).await;
    }
    node.terminate();
    assert_eq!(
        [player.ends().await, spectator.ends().await],
        ["1012 restarting"; 2]
    );
    let acked = player.last("state")["acks"][0]["seq"].as_u64().unwrap();
    let (headers, tab) = (player.cookie(), player.tab.clone());
    drop((player, spectator));
    assert!(node.exit().await.success());

    // Some of what was not acked may be stored all the same.
    let node = storage.node("").await;
    let mut again = node.socket("ws", &headers).await.unwrap();
    (again.tab, again.seq) = (tab, acked as u32);
    let mut again = again.hello(&Value::Null).await.unwrap();
    again.act_all(dithering(40).skip(acked as usize - 1)).await;
    let replay = again
        .ask(json!({"type": "replay", "puzzle": again.subject["puzzle"]}))
        .await;
    assert_eq!(replay["entries"].as_array().unwrap().len(), 40);
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn the_health_check_follows_the_store_and_an_outage_hands_out_no_empty_save() {
    let redis = std::rc::Rc::new(RedisProcess::start("").await);
    let node = Storage::Redis(redis.clone()).node("").await;
    assert!(node.log().contains("append-only"), "{}", node.log());
    let mut player = node.new_player().await;
    player.act(edit(EMPTY, CORNER)).await;
    assert_eq!(node.get("healthz", &[]).verdict(), "200");

    redis.signal("STOP");
    assert_eq!(node.get("healthz", &[]).verdict(), "503 store_unavailable");
    assert_eq!(
        turned_away(node.player(&player.cookie()).await),
        "1013 store_unavailable"
    );
    assert_eq!(player.ends().await, "1013 store_unavailable");
    assert_eq!(
        node.post("api/leave", &player.cookie(), Value::Null)
            .header("set-cookie"),
        None
    );

    redis.signal("CONT");
    until_true("the node is healthy", async || {
        node.get("healthz", &[]).status == 200
    })
    .await;
    let again = support::until("the save opens", async || {
        node.player(&player.cookie()).await.ok()
    })
    .await;
    check(
        &again.last("state")["board"],
        json!({"marks": marks(CORNER)}),
    );
}

#[tokio::test]
async fn metrics_are_on_their_own_listener() {
    let node = Node::start("--metrics-listen 127.0.0.1:0 --max-sockets-per-save 1").await;
    let address = support::until("it is printed", async || node.printed("Metrics: http://")).await;
    let shows = async |lines: &[&str]| {
        until_true(&format!("the metrics have {lines:?}"), async || {
            let metrics = http(&address, "GET metrics", &[], "").body;
            lines
                .iter()
                .all(|wanted| metrics.lines().any(|line| line == *wanted))
        })
        .await;
    };
    shows(&["meowdoku_sockets 0", "meowdoku_store_errors_total 0"]).await;
    let mut player = node.new_player().await;
    player.act_all(dithering(2)).await;
    turned_away(node.player(&player.cookie()).await);
    let refused = r#"meowdoku_limit_refusals_total{limit="max-sockets-per-save"} 1"#;
    shows(&[
        "meowdoku_sockets 1",
        "meowdoku_open_saves 1",
        "meowdoku_commits_total 2",
        "meowdoku_commands_total 3",
        refused,
    ])
    .await;
    drop(player);
    shows(&["meowdoku_sockets 0", "meowdoku_open_saves 0"]).await;
    assert_eq!(node.get("metrics", &[]).status, 404);
}

#[tokio::test]
async fn logs_are_json_on_request() {
    let mut node = Node::start("--log-format json --log-level debug").await;
    node.terminate();
    node.exit().await;
    let lines: Vec<Value> = node
        .log()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    check(
        lines.last().unwrap(),
        json!({"level": "INFO", "message": "stopped"}),
    );
    assert!(lines.iter().all(|line| line["timestamp"].is_string()));
}
