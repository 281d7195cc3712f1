//! The `meowdoku` command.

fn main() {}
