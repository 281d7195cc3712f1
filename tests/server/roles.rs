//! Every command, request and route against every role. On Redis, access is granted and revoked
//! on one node and tried on another.

use std::collections::BTreeSet;

use meowdoku_store::Snapshot;

use super::*;

on_both_stores!(
    every_message_against_every_role,
    every_route_against_every_key
);

const UNLIMITED: &str = "--no-address-limits --hints-per-second 1000";
const OK: &str = "ok";
const NO: &str = "forbidden";

/// What a player, a spectator and a guest each get. A link to the board alone gets what a spectator
/// does, but for the requests that look past that board. A stage is refused everything.
fn table() -> Vec<(&'static str, Value, [&'static str; 3])> {
    let players_only = [OK, NO, NO];
    vec![
        ("commands", edit(CORNER, EMPTY), [OK, NO, OK]),
        ("commands", plain("time"), [OK, NO, OK]),
        ("commands", plain("select"), players_only),
        (
            "commands",
            json!({"type": "reset", "newRun": "two", "marks": marks(CORNER)}),
            players_only,
        ),
        ("commands", plain("hint"), players_only),
        ("commands", json!({"type": "walk", "link": 0}), players_only),
        ("commands", plain("dismiss"), players_only),
        ("commands", plain("reveal"), players_only),
        (
            "commands",
            json!({"type": "pause", "paused": true}),
            players_only,
        ),
        (
            "commands",
            json!({"type": "hearts", "on": true}),
            ["too_late", NO, NO],
        ),
        ("commands", plain("carry-on"), ["invalid", NO, NO]),
        (
            "commands",
            json!({"type": "settings", "pieces": "bombs"}),
            players_only,
        ),
        ("commands", plain("start"), players_only),
        ("commands", plain("ask-audience"), players_only),
        ("commands", plain("try"), players_only),
        ("commands", plain("keep"), players_only),
        ("commands", plain("go-back"), players_only),
        (
            "commands",
            json!({"type": "position", "marks": marks(WON)}),
            ["board_changed", NO, NO],
        ),
        ("request", plain("share"), players_only),
        (
            "request",
            json!({"type": "share", "scope": "board"}),
            players_only,
        ),
        (
            "request",
            json!({"type": "invite", "lasting": true}),
            players_only,
        ),
        ("request", plain("stop-sharing"), players_only),
        ("request", plain("invite"), players_only),
        ("request", plain("end-invitation"), players_only),
        ("request", plain("pair"), players_only),
        ("request", plain("remove-device"), players_only),
        (
            "request",
            json!({"type": "recovery", "on": true}),
            players_only,
        ),
        ("request", plain("delete"), players_only),
        ("request", plain("history"), [OK, OK, NO]),
        ("request", plain("replay"), [OK, OK, NO]),
        (
            "request",
            json!({"type": "explain", "entry": 0, "square": [0, 1]}),
            ["not_found", "not_found", NO],
        ),
        (
            "request",
            json!({"type": "summary", "today": "2027-01-04"}),
            [OK, OK, NO],
        ),
        (
            "request",
            json!({"type": "progress", "month": "2027-01-01"}),
            [OK, OK, NO],
        ),
        ("request", plain("boards"), [OK, OK, NO]),
        ("request", plain("solves"), [OK, OK, NO]),
        ("request", plain("past"), [OK, OK, NO]),
        ("request", plain("trends"), [OK, OK, NO]),
        ("request", of_group("name"), players_only),
        ("request", of_group("new-group"), players_only),
        ("request", of_group("preview-group"), ["bad_key", NO, NO]),
        ("request", of_group("join-group"), ["bad_key", NO, NO]),
        ("request", of_group("leave-group"), players_only),
        ("request", of_group("open-race"), ["not_found", NO, NO]),
        ("request", of_group("give-up"), players_only),
        ("request", of_group("group"), ["not_found", NO, NO]),
        ("focus", Value::Null, [OK, NO, OK]),
        (
            "unanswered",
            json!({"type": "cheer", "cheer": "clap"}),
            [NO, OK, NO],
        ),
        (
            "unanswered",
            json!({"type": "point", "square": [2, 2]}),
            [NO, OK, NO],
        ),
        (
            "unanswered",
            json!({"type": "rename", "name": "Ana"}),
            [NO, NO, OK],
        ),
    ]
}

/// A request about a group that nobody is in. What members may do is in `groups/roles.rs`.
fn of_group(kind: &str) -> Value {
    json!({
        "type": kind, "name": "Ana", "yourName": "Ana", "nonce": "n", "key": "none",
        "group": "0".repeat(32), "race": 1, "ask": {"type": "links"},
    })
}

/// A save with someone in each role. The last three have been revoked with their sockets open.
struct Cast {
    owner: Client,
    clients: [Client; 6],
    /// On a link to the board alone, and a stage on a link to all.
    narrow: [Client; 2],
    /// The owner's cookie, the two links, then the revoked cookie and links.
    keys: [String; 6],
}

async fn cast(home: &Node, other: &Node) -> Cast {
    let mut owner = home.new_player().await;
    owner.act_all([edit(EMPTY, CORNER), plain("hint")]).await;
    let phone = home.join(&owner.make_link("pair").await);
    let removed = other.player(&cookie(&phone)).await.unwrap();
    let old = [
        owner.make_link("share").await,
        owner.make_link("invite").await,
    ];
    let (stopped, ended) = (
        other.link(&old[0]).await.unwrap(),
        other.link(&old[1]).await.unwrap(),
    );
    owner.ask(plain("stop-sharing")).await;
    owner.ask(plain("end-invitation")).await;
    let new = [
        owner.make_link("share").await,
        owner.make_link("invite").await,
    ];
    let (spectator, guest) = (
        other.link(&new[0]).await.unwrap(),
        other.link(&new[1]).await.unwrap(),
    );
    let board = owner.ask(json!({"type": "share", "scope": "board"})).await;
    let stage = other.socket("ws/link", &[]).await.unwrap();
    let narrow = [
        other.link(&board["key"]).await.unwrap(),
        stage
            .hello_with(json!({"key": new[0], "stage": true}))
            .await
            .unwrap(),
    ];
    let player = other.player(&owner.cookie()).await.unwrap();
    let device = home.get("api/save", &owner.cookie()).json()["devices"][1]["id"].take();
    owner
        .ask(json!({"type": "remove-device", "device": device}))
        .await;
    Cast {
        keys: [
            owner.key(),
            text(&new[0]),
            text(&new[1]),
            phone,
            text(&old[0]),
            text(&old[1]),
        ],
        clients: [player, spectator, guest, removed, stopped, ended],
        narrow,
        owner,
    }
}

/// Sends one message, and gives the code of its refusal or error.
async fn attempt(client: &mut Client, kind: &str, body: &Value) -> String {
    let message = match kind {
        "commands" => client.commands([body.clone()]),
        "request" => json!({"type": "request", "id": 1, "request": body}),
        "unanswered" => body.clone(),
        _ => json!({"type": "focus", "puzzle": client.subject["puzzle"], "square": [2, 2]}),
    };
    client.send(message).await;
    // If this is the first thing that is refused, the message before it was taken.
    if kind == "unanswered" {
        client.send(json!({"type": "request", "id": 1})).await;
    }
    let seat = client.last("welcome")["seat"].clone();
    let shows_focus = |message: &Value| {
        let mut people = message["people"].as_array().into_iter().flatten();
        people.any(|person| fits(person, &json!({"seat": seat, "square": [2, 2]})))
    };
    let reply = client.wait(|message| {
        message["type"] == "error"
            || message["id"] == 1
            || message["acks"][0]["seq"] == 1
            || shows_focus(message)
    });
    let reply = reply.await.unwrap();
    if kind == "unanswered" && reply["id"] == 1 {
        return OK.to_owned();
    }
    let refusal = &reply["acks"][0]["outcomes"][0]["refusal"];
    reply["code"]
        .as_str()
        .or(refusal["code"].as_str())
        .unwrap_or(OK)
        .to_owned()
}

/// A save without its record of tabs, in which a guest's refused command is noted, and without
/// the format that such a note takes.
fn substance(save: Option<Snapshot>) -> Vec<Value> {
    let parts = save
        .unwrap()
        .parts
        .into_iter()
        .filter(|(name, _)| !name.starts_with("tab/") && name != "roster");
    let mut parts: Vec<Value> = parts
        .map(|(_, bytes)| serde_json::from_slice(&bytes).unwrap())
        .collect();
    for head in parts.iter_mut().filter(|part| part.get("tabs").is_some()) {
        (head["tabs"], head["format"]) = (Value::Null, Value::Null);
    }
    parts
}

async fn every_message_against_every_role(storage: Storage) {
    let home = storage.node(UNLIMITED).await;
    let twin = home.twin(UNLIMITED).await;
    for (kind, mut body, [player, spectator, guest]) in table() {
        let Cast {
            owner,
            mut clients,
            mut narrow,
            ..
        } = cast(&home, twin.as_ref().unwrap_or(&home)).await;
        if kind == "request" || kind == "unanswered" {
            body["puzzle"] = owner.subject["puzzle"].clone();
            body["device"] = owner.last("access")["devices"][0]["id"].clone();
        }
        let past_the_board =
            kind == "request" && body["type"] != "replay" && body["type"] != "explain";
        let board_only = if past_the_board { NO } else { spectator };
        for (client, expected) in narrow.iter_mut().zip([board_only, NO]) {
            assert_eq!(attempt(client, kind, &body).await, expected, "{body}");
        }
        let expected = [
            player,
            spectator,
            guest,
            "device_removed",
            "link_ended",
            "link_ended",
        ];
        for (role, (client, expected)) in clients.iter_mut().zip(expected).enumerate().rev() {
            // Such a message could be read before the revocation is heard of.
            if kind == "unanswered" && role >= 3 {
                assert_eq!(client.ends().await, format!("4401 {expected}"));
                continue;
            }
            let before = substance(storage.read(&owner.key()).await);
            assert_eq!(
                attempt(client, kind, &body).await,
                expected,
                "role {role}: {body}"
            );
            if role >= 3 {
                assert_eq!(client.ends().await, format!("4401 {expected}"));
            }
            if expected != OK {
                assert_eq!(
                    substance(storage.read(&owner.key()).await),
                    before,
                    "role {role}: {body}"
                );
            } else if role == 2 && body["type"] == "edit" {
                client.act(edit(EMPTY, CORNER)).await;
            }
        }
    }
}

async fn every_route_against_every_key(storage: Storage) {
    let home = storage.node(UNLIMITED).await;
    let twin = home.twin(UNLIMITED).await;
    let node = twin.as_ref().unwrap_or(&home);
    let Cast {
        mut owner, keys, ..
    } = cast(&home, node).await;
    let [own, watch, invite, removed, stopped, ended] = keys;
    let pairing = text(&owner.make_link("pair").await);
    let stranger = format!("{0}.{0}", text(&owner.last("welcome")["save"]));
    let before = storage.read(&own).await;

    // Each key is tried as a cookie, as a link, and as something to join with.
    for (key, as_link, as_pairing) in [
        (&own, "4401 link_ended", "403 bad_key"),
        (&watch, "let in", "403 bad_key"),
        (&invite, "let in", "403 bad_key"),
        (&pairing, "4401 link_ended", "200"),
        (&stranger, "4401 link_ended", "403 bad_key"),
        (&removed, "4401 link_ended", "403 bad_key"),
        (&stopped, "4401 link_ended", "403 bad_key"),
        (&ended, "4401 link_ended", "403 bad_key"),
    ] {
        let (headers, is_own) = (cookie(key), *key == own);
        assert_eq!(turned_away(node.link(&json!(key)).await), as_link);
        assert_eq!(
            node.post("api/join", &[], json!({"key": key})).verdict(),
            as_pairing
        );
        assert_eq!(
            turned_away(node.player(&headers).await),
            if is_own {
                "let in"
            } else {
                "4401 device_removed"
            }
        );
        assert_eq!(
            node.get("api/save", &headers).verdict(),
            if is_own { "200" } else { "401 device_removed" }
        );
        assert_eq!(
            node.post("api/leave", &headers, Value::Null)
                .header("set-cookie")
                .is_none(),
            is_own
        );
        let rejoin = node.post(
            "api/join",
            &headers,
            json!({"key": stranger, "confirm": true}),
        );
        assert_eq!(
            (rejoin.verdict(), rejoin.header("set-cookie")),
            ("403 bad_key".into(), None)
        );

        // Nobody else can carry the save's boards off into a save of their own.
        let elsewhere = node.new_player().await.make_link("pair").await;
        check(
            &node
                .post("api/join", &headers, json!({"key": elsewhere}))
                .json(),
            json!({"boards": u8::from(is_own)}),
        );

        for open_to_all in [
            node.get("", &headers),
            node.get("healthz", &headers),
            node.get("api/puzzles", &headers),
            node.get("api/daily/2027-01-04", &headers),
            node.post(
                "api/puzzles/new",
                &headers,
                json!({"size": 5, "grade": "easy"}),
            ),
            node.post(
                "api/puzzles/check",
                &headers,
                json!({"text": OWN.replace(' ', "\n")}),
            ),
            node.post("api/feedback", &headers, json!({"text": "Hello"})),
        ] {
            assert_eq!(
                (open_to_all.status / 100, open_to_all.header("set-cookie")),
                (2, None)
            );
        }
    }
    assert_eq!(storage.read(&own).await, before);
}

#[test]
fn the_table_has_every_action_and_request() {
    for (kind, unknown) in [
        (
            "commands",
            serde_json::from_value::<meowdoku_save::wire::Action>(plain("?")).unwrap_err(),
        ),
        (
            "request",
            serde_json::from_value::<meowdoku_save::wire::Request>(plain("?")).unwrap_err(),
        ),
    ] {
        // The error lists the types that there are.
        let known: BTreeSet<_> = unknown
            .to_string()
            .split('`')
            .skip(3)
            .step_by(2)
            .map(str::to_owned)
            .collect();
        let tried = table()
            .into_iter()
            .filter(|row| row.0 == kind)
            .map(|row| text(&row.1["type"]));
        assert_eq!(BTreeSet::from_iter(tried), known);
    }
}
