//! Groups and races on real sockets, and short ways to play in one.

mod dailies;
pub mod every_feature;
mod races;
mod roles;

use jiff::{Timestamp, tz::Offset};
use meowdoku_core::{Puzzle, Solutions, solve};

use super::*;

/// A player in a group.
struct Member {
    client: Client,
    group: Value,
    id: Value,
}

fn now() -> u64 {
    Timestamp::now().as_millisecond().try_into().unwrap()
}

/// The date in UTC when it is first asked for, so that no test sees it change.
pub fn today() -> &'static str {
    static TODAY: std::sync::LazyLock<String> =
        std::sync::LazyLock::new(|| Offset::UTC.to_datetime(Timestamp::now()).date().to_string());
    &TODAY
}

/// An answer's type, or an error's code.
fn verdict(reply: &Value) -> String {
    text(reply.get("code").unwrap_or(&reply["type"]))
}

/// The edit that puts down the cats of these rows of a puzzle.
pub fn cats(puzzle: &Value, rows: impl IntoIterator<Item = usize>) -> Value {
    let drawn: Vec<String> = serde_json::from_value(puzzle["rows"].clone()).unwrap();
    let Ok(Solutions::One(solution)) = solve(&Puzzle::from_rows(&drawn).unwrap()) else {
        panic!("{puzzle} cannot be played")
    };
    let rows = rows.into_iter().take_while(|&row| row < drawn.len());
    let cat = |row| json!({"square": [row, solution.columns()[row]], "from": "empty", "to": "cat"});
    json!({"type": "edit", "changes": Value::from_iter(rows.map(cat))})
}

impl Client {
    /// The first unread view of a group that is `wanted`.
    async fn group_where(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let is_it = |it: &Value| it["type"] == "group" && wanted(&it["group"]);
        self.wait(is_it).await.unwrap()["group"].take()
    }

    /// The first unread boards that are `wanted`.
    async fn live_where(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let is_it = |it: &Value| it["type"] == "live" && wanted(it);
        self.wait(is_it).await.unwrap()
    }

    /// Hears all that has been sent so far, and gives the server's time.
    async fn catch_up(&mut self) -> u64 {
        // A node's clock is its store's, which it may read a little behind ours.
        let asked = now() - 500;
        self.send(plain("ping")).await;
        let is_reply = |it: &Value| it["type"] == "ping" && it["now"].as_u64() >= Some(asked);
        self.wait(is_reply).await.unwrap()["now"].as_u64().unwrap()
    }

    async fn follow(&mut self, group: &Value) {
        self.send(json!({"type": "follow", "today": today(), "boards": group}))
            .await;
    }

    async fn start_daily(&mut self, node: &Node) -> Value {
        let daily = node.get(&format!("api/daily/{}", today()), &[]).json();
        let layout = json!({"rows": daily["rows"], "origin": daily["origin"]});
        self.subject = json!({"puzzle": daily["id"], "run": "first", "layout": layout});
        self.act_all([plain("select"), plain("start")]).await;
        daily
    }

    async fn enter(mut self, request: Value) -> Member {
        let mut joined = self.ask(request).await;
        check(&joined, json!({"type": "joined"}));
        let group = joined["group"].take();
        let mut access = self.gets(json!({"groups": [{"group": group}]})).await;
        self.follow(&group).await;
        let id = access["groups"][0]["member"].take();
        Member {
            client: self,
            group,
            id,
        }
    }

    async fn join(self, key: &Value, name: &str) -> Member {
        self.enter(json!({"type": "join-group", "key": key, "yourName": name}))
            .await
    }
}

impl Node {
    /// A group's maker, and the keys of its group link and its watch link.
    async fn group(&self) -> (Member, Value, Value) {
        let request =
            json!({"type": "new-group", "nonce": "n", "name": "Family", "yourName": "Ana"});
        let mut maker = self.new_player().await.enter(request).await;
        let mut links = maker.ask(plain("links")).await;
        (
            maker,
            links["join"]["key"].take(),
            links["watch"]["key"].take(),
        )
    }

    async fn member(&self, key: &Value, name: &str) -> Member {
        self.player(&[]).await.unwrap().join(key, name).await
    }

    async fn watcher(&self, key: &Value) -> Result<Client, Ended> {
        let mut client = self.socket("ws/group", &[]).await?;
        let hello = json!({"type": "hello", "protocol": 1, "tab": client.tab, "key": key});
        client.send(hello).await;
        client.wait(|message| message["type"] == "welcome").await?;
        Ok(client)
    }
}

impl Member {
    async fn ask(&mut self, ask: Value) -> Value {
        self.client
            .ask(json!({"type": "group", "group": self.group, "ask": ask}))
            .await
    }

    async fn does(&mut self, ask: Value) {
        check(&self.ask(ask).await, plain("done"));
    }

    /// A request about the group's first race.
    fn about_race(&self, kind: &str) -> Value {
        json!({"type": kind, "group": self.group, "race": 1})
    }

    /// Waits for zero, and gives the puzzle.
    async fn open_race(&mut self) -> Value {
        check(
            &self.client.ask(self.about_race("open-race")).await,
            plain("done"),
        );
        let mut frame = self
            .client
            .gets(json!({"puzzle": {"origin": {"kind": "race"}}}))
            .await;
        let state = self
            .client
            .gets(json!({"board": {"puzzle": frame["puzzle"]["id"]}}))
            .await;
        self.client.subject =
            json!({"puzzle": state["board"]["puzzle"], "run": state["board"]["run"]});
        frame["puzzle"].take()
    }
}

fn call_race(limit: u64) -> Value {
    json!({"type": "start-race", "size": 7, "grade": "easy", "limit": limit})
}

fn first_race(kind: &str) -> Value {
    json!({"type": kind, "race": 1})
}
