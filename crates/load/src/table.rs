//! Lays the runs out as Markdown: medians with their ranges, and our ratios to the others.

use std::collections::BTreeSet;

use crate::name;
use crate::results::Run;
use crate::servers::Server::{self, Bun, Embedded, Floor, Redis, SocketIo, Ws};
use crate::workloads::Workload::{self, *};

/// A workload, one of its figures, and that figure's wording.
type Row = (Workload, &'static str, &'static str);

const OURS: [Server; 2] = [Redis, Embedded];
const OTHERS: [Server; 4] = [Bun, Ws, SocketIo, Floor];

#[rustfmt::skip]
const COMPARED: [Row; 8] = [
    (Edits, "edits", "500 saves with two tabs: stored edits per CPU-second"),
    (Watch1000, "single", "1,000 spectators: CPU µs per delivery"),
    (Watch5000, "single", "5,000 spectators: CPU µs per delivery"),
    (Watch1000, "burst", "1,000 spectators, bursts of ten: CPU µs per edit delivered"),
    (Watch5000, "burst", "5,000 spectators, bursts of ten: CPU µs per edit delivered"),
    (IdleSpectators, "memory", "10,000 idle spectators: KiB each"),
    (IdlePlayers, "memory", "10,000 idle players: KiB each"),
    (TwoNodes, "p99", "Two nodes, 2,000 edits a second: ms to the spectator, 99th percentile"),
];

#[rustfmt::skip]
const BESIDE: [Row; 7] = [
    (TwoNodes, "p50", "Two nodes, 2,000 edits a second: ms to the spectator, median"),
    (Edits, "p99", "500 saves with two tabs: ms to the other tab, 99th percentile"),
    (Edits, "skipped", "500 saves with two tabs: % of frames skipped"),
    (Watch1000, "single-skipped", "1,000 spectators: % of frames skipped"),
    (Watch5000, "single-skipped", "5,000 spectators: % of frames skipped"),
    (Watch1000, "burst-skipped", "1,000 spectators, bursts of ten: % of frames skipped"),
    (Watch5000, "burst-skipped", "5,000 spectators, bursts of ten: % of frames skipped"),
];

#[rustfmt::skip]
const GROWTH: [Row; 20] = [
    (MoreSaves, "few", "500 saves: CPU µs per edit"),
    (MoreSaves, "many", "5,000 saves: CPU µs per edit"),
    (MoreSaves, "ratio", "5,000 saves against 500"),
    (ManySolves, "new", "A new save, alone on its node: CPU µs per edit"),
    (ManySolves, "old", "A save with 5,000 solves: CPU µs per edit"),
    (ManySolves, "ratio", "5,000 solves against none"),
    (Reconnect, "few", "1,000 sockets reconnecting at once: CPU µs each"),
    (Reconnect, "many", "10,000 sockets reconnecting at once: CPU µs each"),
    (Reconnect, "ratio", "10,000 sockets against 1,000"),
    (Reconnect, "seconds", "Seconds until all 10,000 show their boards"),
    (Reconnect, "retries", "Joins that failed and were tried again"),
    (HeavyWork, "calm", "2,000 edits a second: ms to the other tab, 99th percentile"),
    (HeavyWork, "busy", "The same with hints and generation flat out"),
    (HeavyWork, "hints", "Hints a second meanwhile (12×12, expert)"),
    (HeavyWork, "puzzles", "New puzzles a second meanwhile (15×15, expert)"),
    (Soak, "cold", "Soak: MiB before anyone has come"),
    (Soak, "first", "Soak: MiB after the first 1,000 sockets have left"),
    (Soak, "peak", "Soak: MiB at the peak"),
    (Soak, "last", "Soak: MiB after the last have left"),
    (Soak, "ratio", "Soak: after the last against after the first"),
];

pub fn markdown(runs: &[Run]) -> String {
    let everyone = [&OURS[..], &OTHERS].concat();
    let medians = |row: &Row, server| median_cell(runs, row, server);
    let mut tables = vec![table(
        "Median (range)",
        &[&COMPARED[..], &BESIDE].concat(),
        &everyone,
        medians,
    )];
    for ours in OURS {
        let ratio = |row: &Row, other| {
            let (ours, theirs) = (
                median(&values(runs, row, ours))?,
                median(&values(runs, row, other))?,
            );
            Some(format!("{}×", number(ours / theirs)))
        };
        tables.push(table(
            &format!("{}, as a multiple of", ours.title()),
            &COMPARED,
            &OTHERS,
            ratio,
        ));
    }
    tables.push(table("Growth, median (range)", &GROWTH, &OURS, medians));
    tables.push(notes(runs));
    tables.retain(|table| !table.is_empty());
    tables.join("\n")
}

/// Rows and columns without any cell are left out.
fn table(
    corner: &str,
    rows: &[Row],
    servers: &[Server],
    cell: impl Fn(&Row, Server) -> Option<String>,
) -> String {
    let has_cell = |&server: &Server| rows.iter().any(|row| cell(row, server).is_some());
    let servers: Vec<_> = servers.iter().copied().filter(has_cell).collect();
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
        0.0 => "0".to_owned(),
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
