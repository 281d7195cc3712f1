//! Extends the table of daily puzzles by whole weeks. It never changes a line that is there.
//!
//! ```sh
//! cargo run --release -p meowdoku-core --example daily -- puzzles/daily.tsv 2033-01-01
//! ```
//!
//! The table then runs to the first Sunday on or after that date.

use std::collections::HashSet;
use std::error::Error;
use std::fs::OpenOptions;
use std::io::{Read, Write};

use jiff::civil::{Date, Weekday, date};
use meowdoku_core::{Grade, generate};

const FIRST_DAY: Date = date(2026, 11, 2);

/// The size and grade of each day, from Monday.
const WEEK: [(usize, Grade); 7] = [
    (7, Grade::Easy),
    (8, Grade::Easy),
    (8, Grade::Medium),
    (9, Grade::Medium),
    (10, Grade::Medium),
    (9, Grade::Hard),
    (10, Grade::Hard),
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, until] = &arguments[..] else {
        return Err("usage: daily TABLE YYYY-MM-DD".into());
    };
    let until: Date = until.parse()?;
    let mut file = OpenOptions::new()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let mut table = String::new();
    file.read_to_string(&mut table)?;

    let layouts = table.lines().filter_map(|line| line.rsplit('\t').next());
    let mut used: HashSet<String> = layouts.map(str::to_owned).collect();
    let mut day = match table
        .lines()
        .last()
        .and_then(|line| line.split('\t').next())
    {
        Some(last) => last.parse::<Date>()?.tomorrow()?,
        None => FIRST_DAY,
    };
    let mut added = String::new();
    while day <= until || day.weekday() != Weekday::Monday {
        let (size, grade) = WEEK[day.weekday().to_monday_zero_offset() as usize];
        let mut seed = day.strftime("%Y%m%d000").to_string().parse()?;
        let layout = loop {
            let layout = generate(size, Some(grade), seed)?.rows().join("/");
            if used.insert(layout.clone()) {
                break layout;
            }
            seed += 1;
        };
        added += &format!("{day}\t{grade}\t{layout}\n");
        day = day.tomorrow()?;
    }
    file.write_all(added.as_bytes())?;
    println!(
        "added {} days; the table ends on {}",
        added.lines().count(),
        day.yesterday()?
    );
    Ok(())
}
