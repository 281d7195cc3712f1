//! Players who do more than edit: they solve by the thousand, or ask for hints and new puzzles
//! as fast as they are answered.

use std::cell::Cell;
use std::collections::HashSet;
use std::convert::Infallible;
use std::net::Ipv4Addr;

use anyhow::{Context, Result, bail, ensure};
use meowdoku_core::{Grade, Puzzle, Solutions, generate, solve};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::socket::{Address, Credential, Socket, on_run};

/// The `fields` of a command on a puzzle that the server may not know.
fn with_layout(puzzle: &Puzzle, run: &str, action: &Value) -> String {
    let layout = json!({ "rows": puzzle.rows(), "origin": { "kind": "generated" } });
    format!(
        r#""layout":{layout},{}"#,
        on_run(&puzzle.id(), run, &action.to_string())
    )
}

/// Solves this many different puzzles.
pub async fn solve_many(socket: &mut Socket, count: usize) -> Result<()> {
    let mut solved = HashSet::new();
    for seed in 0.. {
        let puzzle = generate(6, None, seed)?;
        let Solutions::One(solution) = solve(&puzzle)? else {
            bail!("{puzzle:?} has not exactly one solution");
        };
        if !solved.insert(puzzle.id()) {
            continue;
        }
        let cats: Vec<_> = solution.cats().collect();
        let changes: Vec<_> = cats
            .iter()
            .map(|cat| json!({ "square": cat, "from": "empty", "to": "cat" }))
            .collect();
        let win = json!({ "type": "edit", "changes": changes, "cats": cats });
        socket.command(&with_layout(&puzzle, "first", &win)).await?;
        if solved.len() == count {
            break;
        } else if solved.len() % 32 == 0 {
            socket.acknowledged().await?;
        }
    }
    let recorded = socket.acknowledged().await?["solves"].take();
    ensure!(
        recorded == count,
        "{recorded} of {count} solves were recorded"
    );
    Ok(())
}

/// The kind of puzzle whose hints cost most.
pub fn hard_puzzle(seed: u64) -> Result<Puzzle> {
    Ok(generate(12, Some(Grade::Expert), seed)?)
}

/// Solves a puzzle by hints alone, over and over.
pub async fn ask_for_hints(
    node: Address,
    puzzle: &Puzzle,
    hints: &Cell<u64>,
) -> Result<Infallible> {
    let mut socket = Socket::join(node, &Credential::None).await?;
    let (mut run, mut action) = ("first".to_owned(), json!({ "type": "select" }));
    loop {
        socket.command(&with_layout(puzzle, &run, &action)).await?;
        let board = socket.acknowledged().await?["board"].take();
        run = board["run"]
            .as_str()
            .context("a board has no run")?
            .to_owned();
        action = if board["solved"] == true {
            json!({ "type": "reset", "newRun": format!("run{}", socket.seq), "marks": board["marks"] })
        } else if action["type"] == "hint" {
            hints.set(hints.get() + 1);
            apply(&board["hint"]["step"])
                .with_context(|| format!("the hint is not a step: {board}"))?
        } else {
            json!({ "type": "hint" })
        };
    }
}

fn apply(step: &Value) -> Option<Value> {
    let mut changes = Vec::new();
    for (field, to) in [("cats", "cat"), ("crosses", "cross")] {
        let squares = step[field].as_array()?.iter();
        changes
            .extend(squares.map(|square| json!({ "square": square, "from": "empty", "to": to })));
    }
    Some(json!({ "type": "edit", "cause": "hint", "changes": changes }))
}

/// Asks for the slowest kind of puzzle, again and again. Being told to wait is an answer too.
pub async fn ask_for_puzzles(
    Address { port, .. }: Address,
    puzzles: &Cell<u64>,
) -> Result<Infallible> {
    let body = json!({ "size": 15, "grade": "expert" }).to_string();
    let request = format!(
        "POST /api/puzzles/new HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: http://127.0.0.1:{port}\r\n\
         Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    loop {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
        let mut response = String::new();
        stream.write_all(request.as_bytes()).await?;
        stream.read_to_string(&mut response).await?;
        match response.split(' ').nth(1) {
            Some("200") => puzzles.set(puzzles.get() + 1),
            Some("429") => tokio::time::sleep(std::time::Duration::from_millis(10)).await,
            _ => bail!("a new puzzle was refused: {response}"),
        }
    }
}
