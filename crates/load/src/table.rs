//! Lays the runs out as the Markdown tables of docs/performance.md: medians with their ranges.

use std::collections::BTreeSet;

use clap::ValueEnum;

use crate::name;
use crate::results::Run;
use crate::servers::Server;
use crate::workloads::Workload::{self, *};

/// A workload, one of its figures, and that figure's wording.
type Row = (Workload, &'static str, &'static str);

/// Each table's corner, and its rows.
#[rustfmt::skip]
const TABLES: &[(&str, &[Row])] = &[
    ("Edits", &[
        (HighestRate, "rate", "Most a second with the 99th percentile under 20 ms"),
        (Edits, "edits-2000", "Stored per CPU-second, at 2,000 a second"),
        (Edits, "edits-5000", "At 5,000"),
        (Edits, "edits-10000", "At 10,000"),
        (Edits, "p99-2000", "99th percentile in ms to the other tab, at 2,000 a second"),
        (Edits, "p99-5000", "At 5,000"),
        (Edits, "p99-10000", "At 10,000"),
        (Edits, "redis-5000", "Redis's share of the CPU in %, at 5,000 a second"),
    ]),
    ("Sockets", &[
        (Watch, "single", "1,000 spectators: CPU µs per delivery"),
        (Watch, "burst", "The same in bursts of ten: CPU µs per edit delivered"),
        (Watch, "burst-skipped", "The same: % of frames skipped"),
        (TwoNodes, "p50", "To a spectator on another node, at 2,000 edits a second: median ms"),
        (TwoNodes, "p99", "The same: 99th percentile"),
        (IdleSpectators, "memory", "10,000 idle spectators: KiB each"),
        (IdlePlayers, "memory", "10,000 idle players: KiB each"),
    ]),
    ("Races", &[
        (Races, "few-plain", "A plain edit of 1,000 players, 2,000 a second: CPU µs"),
        (Races, "few-cost", "A move in 125 races, at the same rate"),
        (Races, "few-ratio", "The move against the plain edit"),
        (Races, "few-p99", "125 races: ms from a winning move to the last member's table, 99th percentile"),
        (Races, "many-cores", "500 races, 8,000 moves a second: cores in use"),
        (Races, "many-memory", "500 races: resident MiB of the larger node"),
        (Races, "many-p50", "500 races: median ms from a winning move to the last member's table"),
        (Races, "many-p99", "The same: 99th percentile"),
        (WatchedRace, "cores", "One race watched by 2,000: cores in use"),
        (WatchedRace, "frames", "The same: frames of live boards a second"),
        (WatchedRace, "memory", "The same: resident MiB of the larger node"),
        (WatchedRace, "slowest", "The same: ms to the last watcher's table, for the slowest of eight wins"),
    ]),
    ("Audience", &[
        (Audience, "calm", "5,000 spectators: ms to the player's ack, 99th percentile"),
        (Audience, "busy", "The same while each cheers or points once a second"),
        (Audience, "ratio", "Taking part against only watching"),
        (Audience, "reactions", "Cheers and points sent a second meanwhile"),
        (Audience, "frames", "Frames of cheers a second to the player"),
    ]),
    ("Growth", &[
        (MoreSaves, "ratio", "An edit's CPU among 5,000 saves, against 500"),
        (ManySolves, "new", "An edit alone on its node: CPU µs"),
        (ManySolves, "ratio", "The same in a save with 5,000 solves, against a new one"),
        (Reconnect, "many", "10,000 sockets reconnecting at once: CPU µs each"),
        (Reconnect, "ratio", "The same, against 1,000"),
        (Reconnect, "seconds", "Seconds until all 10,000 show their boards"),
        (Reconnect, "retries", "Joins that failed and were tried again"),
        (HeavyWork, "calm", "2,000 edits a second: 99th percentile in ms"),
        (HeavyWork, "busy", "The same with hints and generation flat out"),
        (HeavyWork, "hints", "Hints a second meanwhile (12×12, expert)"),
        (HeavyWork, "puzzles", "New puzzles a second meanwhile (15×15, expert)"),
    ]),
    ("Soak", &[
        (Soak, "cold", "MiB before anyone has come"),
        (Soak, "quarter-1", "The most in the first quarter"),
        (Soak, "quarter-2", "In the second"),
        (Soak, "quarter-3", "In the third"),
        (Soak, "quarter-4", "In the last"),
        (Soak, "resident", "The most resident, with the program's own pages"),
        (Soak, "threads", "The most threads"),
        (Soak, "visits", "Visits by each of the 600 players"),
    ]),
];

pub fn markdown(runs: &[Run]) -> String {
    let tables = TABLES
        .iter()
        .map(|(corner, rows)| table(runs, corner, rows));
    let mut tables: Vec<_> = tables.chain([notes(runs)]).collect();
    tables.retain(|table| !table.is_empty());
    tables.join("\n")
}

/// Rows and columns without any cell are left out.
fn table(runs: &[Run], corner: &str, rows: &[Row]) -> String {
    let cell = |row, server| median_cell(runs, row, server);
    let mut servers = Server::value_variants().to_vec();
    servers.retain(|&server| rows.iter().any(|row| cell(row, server).is_some()));
    if servers.is_empty() {
        return String::new();
    }
    let titles: Vec<_> = servers.iter().map(|server| server.title()).collect();
    let mut text = format!(
        "| {corner} | {} |\n|---|{}\n",
        titles.join(" | "),
        "--:|".repeat(servers.len())
    );
    for row in rows {
        let cells: Vec<_> = servers.iter().map(|&server| cell(row, server)).collect();
        if cells.iter().any(Option::is_some) {
            let cells: Vec<_> = cells.into_iter().map(Option::unwrap_or_default).collect();
            text += &format!("| {} | {} |\n", row.2, cells.join(" | "));
        }
    }
    text
}

fn runs_of(runs: &[Run], workload: Workload, server: Server) -> impl Iterator<Item = &Run> {
    runs.iter()
        .filter(move |run| (run.workload, run.server) == (workload, server))
}

/// In rising order.
fn values(runs: &[Run], &(workload, figure, _): &Row, server: Server) -> Vec<f64> {
    let values = runs_of(runs, workload, server).filter_map(|run| run.figures.get(figure));
    let mut values: Vec<_> = values.copied().collect();
    values.sort_by(f64::total_cmp);
    values
}

fn median(sorted: &[f64]) -> Option<f64> {
    Some((sorted.get(sorted.len() / 2)? + sorted[(sorted.len() - 1) / 2]) / 2.0)
}

fn median_cell(runs: &[Run], row: &Row, server: Server) -> Option<String> {
    let values = values(runs, row, server);
    let mut words: Vec<_> = median(&values).map(number).into_iter().collect();
    if let [least, .., most] = values[..]
        && number(least) != number(most)
    {
        words.push(format!("({}–{})", number(least), number(most)));
    }
    let failures = runs_of(runs, row.0, server)
        .filter(|run| run.failure.is_some())
        .count();
    words.extend((failures > 0).then(|| format!("**{failures} failed**")));
    (!words.is_empty()).then(|| words.join(" "))
}

/// About three significant figures, which is more than the measurements deserve.
fn number(value: f64) -> String {
    match value {
        ..999.5 if value.fract() == 0.0 => value.to_string(),
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        ..999.5 => format!("{value:.0}"),
        _ => {
            let step = 10_u64.pow((value.round() as u64).max(1000).ilog10() - 2);
            let rounded = (value / step as f64).round() as u64 * step;
            format!("{},{:03}", rounded / 1000, rounded % 1000)
        }
    }
}

/// How many runs each figure rests on, under which options, and why any failed.
fn notes(runs: &[Run]) -> String {
    let mut notes = BTreeSet::new();
    for run in runs {
        let count = runs_of(runs, run.workload, run.server).count();
        notes.insert(format!(
            "- Measured with `--runs {count} {}`.\n",
            run.conditions
        ));
        if let Some(failure) = &run.failure {
            notes.insert(format!(
                "- {} on {} failed: {failure:?}\n",
                name(&run.workload),
                name(&run.server)
            ));
        }
    }
    notes.into_iter().collect()
}
