//! Cookies, origins, the page's policy, and where secrets and solutions must not turn up.

use super::*;

on_both_stores!(no_secret_is_stored_logged_or_shown_to_others);

async fn no_secret_is_stored_logged_or_shown_to_others(storage: Storage) {
    let mut node = storage.node("--log-level debug").await;
    let mut player = node.new_player().await;
    let (watch, invite) = (
        player.make_link("share").await,
        player.make_link("invite").await,
    );
    let spent = player.ask(plain("pair")).await;
    let phone = node.join(&spent["url"]);
    let pairing = player.ask(plain("pair")).await;
    let recovery = player.ask(json!({"type": "recovery", "on": true})).await["code"].take();
    let (mut spectator, mut guest) = (
        node.link(&watch).await.unwrap(),
        node.link(&invite).await.unwrap(),
    );
    guest.act(edit(EMPTY, CORNER)).await;
    player.act(edit(CORNER, EMPTY)).await;
    spectator.ask(plain("history")).await;
    node.post("api/join", &[], json!({"key": watch}));
    node.post("api/join", &[], json!([recovery]));
    let download = node.get("api/save", &player.cookie()).body;
    let shown = json!([spectator.heard, guest.heard]).to_string();
    assert!(!shown.contains(&player.tab));
    let (own, tab) = (player.key(), player.tab.clone());
    drop((player, spectator, guest));
    node.terminate();
    node.exit().await;

    let (stored, log) = (
        std::fs::read(storage.file()).unwrap(),
        node.log() + &node.output(),
    );
    let holds = |bytes: &[u8]| stored.windows(bytes.len()).any(|window| window == bytes);
    assert!(
        holds(tab.as_bytes()),
        "the search cannot see into the store"
    );
    assert!(log.contains("DEBUG") && !log.contains(&tab) && !log.contains(redis_process::PASSWORD));
    let keys = [
        own,
        phone,
        text(&watch),
        text(&invite),
        text(&spent["key"]),
        text(&pairing["key"]),
        text(&recovery),
    ];
    let code = text(&pairing["code"]);
    for secret in keys
        .iter()
        .map(|key| &key[33..])
        .chain([code.as_str(), &code.replace('-', "")])
    {
        let raw = u128::from_str_radix(secret, 16)
            .ok()
            .filter(|_| secret.len() == 32);
        assert!(
            !holds(secret.as_bytes()) && !raw.is_some_and(|raw| holds(&raw.to_be_bytes())),
            "{secret} is stored"
        );
        assert!(
            ![&log, &download, &shown]
                .iter()
                .any(|text| text.contains(secret)),
            "{secret} got out"
        );
    }
}

#[tokio::test]
async fn the_cookie_is_hidden_from_scripts_and_other_sites_and_renewed_on_each_visit() {
    let attributes = |client: &Client| {
        let mut attributes: Vec<_> = client
            .set_cookie
            .as_ref()
            .unwrap()
            .split("; ")
            .skip(1)
            .collect();
        attributes.sort_unstable();
        attributes.join(" ")
    };
    let node = Node::start("").await;
    let mut player = node.new_player().await;
    assert_eq!(
        attributes(&player),
        "HttpOnly Max-Age=34560000 Path=/ SameSite=Lax"
    );
    assert_eq!(
        node.player(&player.cookie()).await.unwrap().set_cookie,
        player.set_cookie
    );
    assert_ne!(node.player(&[]).await.unwrap().key(), player.key());

    // A link neither sets a cookie nor gains anything from one.
    let spectator = node.socket("ws/link", &player.cookie()).await.unwrap();
    let spectator = spectator
        .hello(&player.make_link("share").await)
        .await
        .unwrap();
    assert_eq!(
        (
            &spectator.set_cookie,
            text(&spectator.last("welcome")["role"])
        ),
        (&None, "spectator".into())
    );

    let node = Node::start("--public-url https://cats.example/play").await;
    let player = node
        .player(&["origin: https://cats.example".into()])
        .await
        .unwrap();
    assert_eq!(
        attributes(&player),
        "HttpOnly Max-Age=34560000 Path=/play/ SameSite=Lax Secure"
    );
}

#[tokio::test]
async fn upgrades_and_writes_from_another_origin_are_refused() {
    let node = Node::start("").await;
    let mut player = node.new_player().await;
    let join = json!({"key": player.make_link("pair").await, "confirm": true});
    for origin in ["http://127.0.0.1", "http://cats.example", "null"] {
        let headers = [format!("origin: {origin}")];
        for path in ["ws", "ws/link"] {
            assert_eq!(turned_away(node.socket(path, &headers).await), "403");
        }
        for path in [
            "api/join",
            "api/leave",
            "api/feedback",
            "api/puzzles/new",
            "api/puzzles/check",
        ] {
            assert_eq!(
                node.post(path, &headers, join.clone()).verdict(),
                "403 bad_origin"
            );
        }
        assert_eq!(
            node.get("api/save", &headers)
                .header("access-control-allow-origin"),
            None
        );
    }
    let own = [format!("origin: http://{}", node.address)];
    assert_eq!(turned_away(node.player(&own).await), "let in");
    assert_eq!(node.post("api/join", &own, join).verdict(), "200");
}

#[tokio::test]
async fn pages_have_a_strict_policy_and_links_keep_their_keys_in_the_fragment() {
    let node = Node::start("").await;
    for path in ["", "sw.js", "api/puzzles", "nothing"] {
        let reply = node.get(path, &[]);
        let policy = reply.header("content-security-policy").unwrap();
        for rule in [
            "default-src 'none'",
            "base-uri 'none'",
            "frame-ancestors 'none'",
        ] {
            assert!(policy.contains(rule), "{policy}");
        }
        // A page may show a picture that its player has given it.
        let others = policy.replace("img-src 'self' blob:", "");
        let mut sources = others
            .split(';')
            .flat_map(|rule| rule.split_whitespace().skip(1));
        assert!(
            sources.all(|source| ["'self'", "'none'"].contains(&source)),
            "{policy}"
        );
        assert_eq!(reply.header("x-content-type-options").unwrap(), "nosniff");
        assert_eq!(reply.header("referrer-policy").unwrap(), "same-origin");
    }
    let mut player = node.new_player().await;
    assert_eq!(
        node.get("api/save", &player.cookie())
            .header("cache-control")
            .unwrap(),
        "no-store"
    );
    for (request, kind) in [("share", "watch"), ("invite", "invite"), ("pair", "pair")] {
        let link = player.ask(plain(request)).await;
        assert_eq!(
            link["url"],
            format!("http://{}/#{kind}={}", node.address, text(&link["key"]))
        );
    }
}

#[tokio::test]
async fn the_solution_stays_on_the_server() {
    let node = Node::start("").await;
    let mut player = node.new_player().await;
    player
        .act_all([
            json!({"type": "hearts", "on": true}),
            edit(EMPTY, "c... .... .... ...."),
            plain("hint"),
        ])
        .await;
    player.ask(plain("history")).await;
    player
        .ask(json!({"type": "replay", "puzzle": player.subject["puzzle"]}))
        .await;
    let checked = node
        .post(
            "api/puzzles/check",
            &[],
            json!({"text": OWN.replace(' ', "\n")}),
        )
        .json();
    check(&checked, json!({"solutions": 1, "rivals": null}));
    let sent = json!([
        player.heard,
        checked,
        node.get("api/save", &player.cookie()).json()
    ])
    .to_string();

    let stored = format!("{:?}", node.storage.read(&player.key()).await);
    assert!(
        stored.contains("[1,3,0,2]"),
        "the search looks for the wrong thing"
    );
    // The hint gives the first cat, and nothing gives the others.
    for form in [
        "[1,3,0,2]",
        "[1,3]",
        "[2,0]",
        "[3,2]",
        &marks(WON),
        "\"solution\"",
    ] {
        assert!(!sent.contains(form), "{form} in {sent}");
    }
    for puzzle in [
        node.get("api/puzzles", &[]).json()["puzzles"][0].take(),
        node.get("api/daily/2027-01-04", &[]).json(),
        node.post("api/puzzles/new", &[], json!({"size": 5, "grade": "easy"}))
            .json(),
    ] {
        let mut fields: Vec<_> = puzzle.as_object().unwrap().keys().collect();
        fields.sort();
        assert_eq!(
            fields,
            ["colours", "grade", "id", "name", "origin", "rows", "size"]
        );
    }
}
