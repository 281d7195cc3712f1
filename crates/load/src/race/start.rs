//! Takes new players from nothing to zero: a group, a race, and its puzzle in each of their saves.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use futures_util::future::try_join_all;
use meowdoku_core::{Puzzle, Solutions, solve};
use serde_json::{Value, json};

use super::RACERS;
use crate::board;
use crate::socket::{Address, Credential, Socket, on_run};

/// A race in its countdown.
pub struct Called {
    sockets: Vec<Socket>,
    group: Value,
    race: Value,
    watch_key: String,
}

pub struct Started {
    pub sockets: Vec<Socket>,
    pub board: Arc<Board>,
    pub watch_key: String,
}

/// The run that each of a race's racers is on.
pub struct Board {
    puzzle: String,
    run: String,
    /// The action that wins.
    pub win: String,
}

impl Board {
    /// The `fields` of a command on it.
    pub fn fields(&self, action: &str) -> String {
        on_run(&self.puzzle, &self.run, action)
    }
}

pub async fn call(nodes: [Address; 2]) -> Result<Called> {
    let joining = (0..RACERS).map(|index| Socket::join(nodes[index % 2], &Credential::None));
    let mut sockets = try_join_all(joining).await?;
    let (caller, others) = sockets.split_first_mut().context("a race has racers")?;

    let found =
        json!({ "type": "new-group", "nonce": "load", "name": "Load", "yourName": "Caller" });
    let group = caller.ask(found).await?["group"].take();
    let of_group = |ask| json!({ "type": "group", "group": group, "ask": ask });
    let links = caller.ask(of_group(json!({ "type": "links" }))).await?;
    let start = json!({ "type": "start-race", "size": board::SIZE, "grade": "easy" });
    caller.ask(of_group(start)).await?;
    // The day matters only to the table of dailies, which stays empty.
    let follow = json!({ "type": "follow", "today": "2026-01-01", "boards": group }).to_string();
    caller.send(follow.clone()).await?;
    let race = caller.expect("group").await?["group"]["race"]["number"].take();

    for racer in others {
        let join =
            json!({ "type": "join-group", "key": links["join"]["key"], "yourName": "Racer" });
        racer.ask(join).await?;
        racer
            .ask(of_group(json!({ "type": "join-race", "race": race })))
            .await?;
        racer.send(follow.clone()).await?;
    }
    caller
        .ask(of_group(json!({ "type": "go", "race": race })))
        .await?;
    Ok(Called {
        watch_key: text(&links["watch"]["key"])?,
        sockets,
        group,
        race,
    })
}

impl Called {
    /// Returns once every racer has the puzzle.
    pub async fn open(mut self) -> Result<Started> {
        let request = &json!({ "type": "open-race", "group": self.group, "race": self.race });
        let opening = self.sockets.iter_mut().map(async |socket| {
            socket.send_request(request.clone()).await?;
            let puzzle = socket.expect("puzzle").await?["puzzle"].take();
            anyhow::Ok((puzzle, socket.expect("state").await?["board"].take()))
        });
        let (puzzle, state) = try_join_all(opening).await?.swap_remove(0);
        let rows: Vec<String> = serde_json::from_value(puzzle["rows"].clone())?;
        let Solutions::One(solution) = solve(&Puzzle::from_rows(&rows)?)? else {
            bail!("{rows:?} has not exactly one solution");
        };
        let cats: Vec<_> = solution.cats().collect();
        let board = Board {
            puzzle: text(&puzzle["id"])?,
            run: text(&state["run"])?,
            win: json!({ "type": "edit", "changes": [], "cats": cats }).to_string(),
        };
        Ok(Started {
            sockets: self.sockets,
            board: Arc::new(board),
            watch_key: self.watch_key,
        })
    }
}

fn text(value: &Value) -> Result<String> {
    Ok(serde_json::from_value(value.clone())?)
}
