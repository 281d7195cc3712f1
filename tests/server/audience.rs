//! Spectators who take part, guests who follow, and the stage. On Redis they are spread over two nodes.

use super::*;

on_both_stores!(
    the_tally_is_kept_back_until_it_is_asked_for_and_counts_each_socket_once,
    cheers_are_summed_into_few_frames,
    guests_go_by_their_names_are_credited_and_follow,
);

const OTHER: &str = "AABC AACC ADCC DDDD";
const ONE_CAT: &str = ".c.. .... .... ....";

async fn narrow_link(player: &mut Client) -> Value {
    player.ask(json!({"type": "share", "scope": "board"})).await["key"].take()
}

async fn join(node: &Node, hello: Value) -> Result<Client, Ended> {
    node.socket("ws/link", &[]).await?.hello_with(hello).await
}

/// Returns once the node has dealt with the message. It refuses the second hello, in order.
async fn settle(client: &mut Client, message: Value) {
    client.send(message).await;
    client
        .send(json!({"type": "hello", "protocol": 1, "tab": "again"}))
        .await;
    client
        .gets(json!({"type": "error", "code": "malformed"}))
        .await;
}

async fn point(client: &mut Client, square: Value) {
    let puzzle = client.subject["puzzle"].clone();
    settle(
        client,
        json!({"type": "point", "puzzle": puzzle, "square": square}),
    )
    .await;
}

async fn gets_tally(client: &mut Client, squares: &[([u8; 2], u32)]) {
    let squares = squares
        .iter()
        .map(|(square, count)| json!({"square": square, "count": count}));
    client
        .gets(json!({"type": "tally", "squares": Value::from_iter(squares)}))
        .await;
}

fn all_of<'a>(client: &'a Client, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    client
        .heard
        .iter()
        .filter(move |message| message["type"] == kind)
}

async fn the_tally_is_kept_back_until_it_is_asked_for_and_counts_each_socket_once(
    storage: Storage,
) {
    let home = storage.node("").await;
    let twin = home.twin("").await;
    let other = twin.as_ref().unwrap_or(&home);
    let mut player = home.new_player().await;
    let key = narrow_link(&mut player).await;
    let mut near = home.link(&key).await.unwrap();
    let (mut far, mut leaver) = (
        other.link(&key).await.unwrap(),
        other.link(&key).await.unwrap(),
    );
    for square in [[3, 3], [0, 1], [0, 1]] {
        point(&mut near, json!(square)).await;
    }
    point(&mut far, json!([0, 1])).await;
    point(&mut leaver, json!([2, 0])).await;
    point(leaver.on(OTHER, "custom"), json!([1, 1])).await;
    // The cheer shows that a frame of reactions has been due since.
    leaver.send(json!({"type": "cheer", "cheer": "paw"})).await;
    player.gets(plain("cheers")).await;

    player.act(plain("ask-audience")).await;
    for client in [&mut player, &mut near, &mut far] {
        gets_tally(client, &[([0, 1], 2), ([2, 0], 1)]).await;
        let first = |wanted: Value| {
            client
                .heard
                .iter()
                .position(|it| fits(it, &wanted))
                .unwrap()
        };
        assert!(first(json!({"board": {"assisted": true, "asked": true}})) < first(plain("tally")));
    }
    let mut stage = join(&home, json!({"key": key, "stage": true}))
        .await
        .unwrap();
    gets_tally(&mut stage, &[([0, 1], 2), ([2, 0], 1)]).await;
    drop(leaver);
    gets_tally(&mut player, &[([0, 1], 2)]).await;

    // A cat settles its square for good, even if it is taken off again.
    player.act(edit(EMPTY, ONE_CAT)).await;
    far.sees(ONE_CAT).await;
    player.act(edit(ONE_CAT, EMPTY)).await;
    far.sees(EMPTY).await;
    point(&mut far, json!([9, 9])).await;
    point(&mut far, json!([1, 3])).await;
    player.act(plain("ask-audience")).await;
    gets_tally(&mut player, &[([1, 3], 1)]).await;

    player.on(OTHER, "custom").act(plain("select")).await;
    far.gets(json!({"board": {"puzzle": player.subject["puzzle"]}}))
        .await;
    point(near.on(OTHER, "custom"), json!([0, 2])).await;
    player.act(plain("ask-audience")).await;
    gets_tally(&mut player, &[([0, 2], 1)]).await;
}

async fn cheers_are_summed_into_few_frames(storage: Storage) {
    const SPECTATORS: u64 = 30;
    let home = storage.node("").await;
    let twin = home.twin("").await;
    let nodes = [&home, twin.as_ref().unwrap_or(&home)];
    let mut player = home.new_player().await;
    let key = narrow_link(&mut player).await;
    let mut stage = join(nodes[1], json!({"key": key, "stage": true}))
        .await
        .unwrap();
    let mut spectators = Vec::new();
    for node in nodes.iter().cycle().take(SPECTATORS as usize) {
        spectators.push(node.link(&key).await.unwrap());
    }
    let before = storage.read(&player.key()).await;
    let started = std::time::Instant::now();
    for spectator in &mut spectators {
        for cheer in ["clap", "wow", "wow", "wow"] {
            spectator
                .send(json!({"type": "cheer", "cheer": cheer}))
                .await;
        }
    }
    for spectator in &mut spectators {
        settle(spectator, plain("ping")).await;
    }
    let gaps = started.elapsed().as_millis() as u64 / 500;
    for client in [&mut player, &mut stage] {
        let sum = |client: &Client, cheer: &str| -> u64 {
            all_of(client, "cheers")
                .filter_map(|it| it["counts"][cheer].as_u64())
                .sum()
        };
        while sum(client, "clap") < SPECTATORS {
            client.gets(plain("cheers")).await;
        }
        assert_eq!(sum(client, "clap"), SPECTATORS);
        assert!(sum(client, "wow") <= SPECTATORS * gaps.min(3));
        assert!(all_of(client, "cheers").count() as u128 <= started.elapsed().as_millis() / 250);
    }
    assert_eq!(storage.read(&player.key()).await, before);
}

async fn guests_go_by_their_names_are_credited_and_follow(storage: Storage) {
    let home = storage.node("").await;
    let twin = home.twin("").await;
    let other = twin.as_ref().unwrap_or(&home);
    let mut player = home.new_player().await;
    let key = player.ask(json!({"type": "invite", "lasting": true})).await["key"].take();
    let mut guest = join(other, json!({"key": key, "name": " Sam\u{202e} "}))
        .await
        .unwrap();
    player.ask(json!({"type": "name", "name": "Sam"})).await;
    let people = |guest: &str| json!({"people": [{"name": "Sam", "named": true, "colour": 0}, {"name": guest, "named": true, "guest": true}]});
    assert_ne!(guest.gets(people("Sam")).await["people"][1]["colour"], 0);
    guest
        .send(json!({"type": "rename", "name": "x".repeat(25)}))
        .await;
    guest
        .gets(json!({"code": "malformed", "phrase": {"key": "error.long-name"}}))
        .await;
    guest
        .send(json!({"type": "rename", "name": "<b>Kim"}))
        .await;
    player.gets(people("<b>Kim")).await;

    guest.act(edit(EMPTY, ONE_CAT)).await;
    let won = player.act(edit(ONE_CAT, WON)).await;
    check(
        &won["board"],
        json!({"solved": true, "credits": [{"name": "<b>Kim", "cats": [[0, 1]]}]}),
    );
    player.on(OTHER, "custom").act(plain("select")).await;
    guest
        .gets(json!({"puzzle": {"id": player.subject["puzzle"]}}))
        .await;
    let state = guest.on(OTHER, "custom").act(edit(EMPTY, CORNER)).await;
    check(
        &state,
        json!({"board": {"marks": marks(CORNER)}, "lasting": true, "solves": 0}),
    );

    let mut blank = join(other, json!({"key": key, "name": " "})).await.unwrap();
    blank
        .gets(json!({"phrase": {"key": "error.no-name"}}))
        .await;
    blank.on(OTHER, "custom").act(edit(CORNER, EMPTY)).await;
    player.sees(EMPTY).await;
    let stage = join(other, json!({"key": key, "stage": true})).await;
    assert_eq!(turned_away(stage), "4401 link_ended");
}

#[tokio::test]
#[ignore = "needs redis-server"]
async fn guests_of_one_name_have_a_colour_each_in_all_their_tabs() {
    let home = Storage::redis().await.node("").await;
    let other = home.twin("").await.unwrap();
    let mut player = home.new_player().await;
    let key = player.ask(plain("invite")).await["key"].take();
    let mut tabs = Vec::new();
    for (node, alias) in [(&home, "one"), (&other, "two"), (&other, "one")] {
        let hello = json!({"key": key, "name": "Bo", "alias": alias});
        tabs.push(join(node, hello).await.unwrap());
    }
    let seen = player.gets(json!({"people": [{}, {}, {}, {}]})).await;
    let colour = |tab: &Client| {
        let mut people = seen["people"].as_array().unwrap().iter();
        let person = people.find(|it| it["seat"] == tab.last("welcome")["seat"]);
        person.unwrap()["colour"].clone()
    };
    assert_eq!(colour(&tabs[0]), colour(&tabs[2]));
    assert_ne!(colour(&tabs[0]), colour(&tabs[1]));
}

#[tokio::test]
async fn frames_tell_a_link_to_the_board_nothing_of_the_rest() {
    let node = Node::start("").await;
    let mut player = node.new_player().await;
    let (narrow, wide) = (
        narrow_link(&mut player).await,
        player.make_link("share").await,
    );
    let mut clients = [
        node.link(&wide).await.unwrap(),
        node.link(&narrow).await.unwrap(),
        join(&node, json!({"key": wide, "stage": true}))
            .await
            .unwrap(),
    ];
    player.act(edit(EMPTY, WON)).await;
    let elsewhere = player.on(OTHER, "custom").subject["puzzle"].clone();
    player
        .send(json!({"type": "focus", "puzzle": elsewhere, "square": [1, 1]}))
        .await;
    let expected = [
        ("all", 1, elsewhere, false),
        ("board", 0, Value::Null, true),
        ("board", 0, Value::Null, true),
    ];
    for (client, (scope, solves, puzzle, away)) in clients.iter_mut().zip(expected) {
        assert_eq!(client.last("welcome")["scope"], scope);
        assert_eq!(client.sees(WON).await["solves"], solves);
        client
            .gets(json!({"people": [{"puzzle": puzzle, "away": away}]}))
            .await;
    }
    let url = format!("http://{}/#watch={}", node.address, text(&wide));
    assert_eq!(clients[2].last("welcome")["link"]["url"], url);
}

#[tokio::test]
async fn only_the_stage_may_be_framed_and_restyled() {
    let node = Node::start("").await;
    let policy = |path| {
        node.get(path, &[])
            .header("content-security-policy")
            .unwrap()
    };
    for path in ["", "index.html", "sw.js", "stage/", "api/puzzles"] {
        assert!(policy(path).contains("frame-ancestors 'none'"), "{path}");
        assert!(!policy(path).contains("unsafe"), "{path}");
    }
    for path in ["stage", "stage?lang=de", "stage.html"] {
        assert!(!policy(path).contains("frame-ancestors"), "{path}");
        assert!(policy(path).contains("script-src 'self'; style-src 'self' 'unsafe-inline';"));
    }
    let with_cookie = node.get("stage", &["cookie: meowdoku-language=de".into()]);
    assert_eq!(with_cookie.body, node.get("stage", &[]).body);
    assert_eq!(with_cookie.header("set-cookie"), None);
}
