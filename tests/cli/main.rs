//! The commands, run as a user runs them.

mod check;
mod convert;
mod corpus;
mod generate;
mod manual;
mod pictures;
mod shell;
mod stores;

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

const ONE: &str = "ABCC\nAACC\nAADC\nDDDD\n";
const MANY: &str = "AAAA\nBBBB\nCCCC\nDDDD\n";
const NONE: &str = "ABCC\nCCCC\nCCCC\nDDDD\n";
const RAGGED: &str = "ABCC\nAACC\nAAD\nDDDD\n";
const DISCONNECTED: &str = "ABCA\nAACC\nAADC\nDDDD\n";

struct Outcome {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn json(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn meowdoku(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_meowdoku"));
    command
        .args(arguments.split_whitespace())
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &str) -> Outcome {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // A command that reads no input may be gone before it is written.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    Outcome {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(arguments: &str, input: &str) -> Outcome {
    finish(&mut meowdoku(arguments), input)
}
