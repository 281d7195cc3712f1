//! Measures the engine in CPU time. Name the parts to run, or none for all but the corpus:
//!
//! ```sh
//! cargo bench -p meowdoku-core --bench speed -- hints generator usual awkward corpus
//! ```

mod usual;

use std::hint::black_box;
use std::path::Path;

use cpu_time::ThreadTime;
use meowdoku_core::{Board, Grade, Hint, Puzzle, Solutions, generate, grade, hint, solve};

fn main() {
    let named: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with('-'))
        .collect();
    let parts: [(&str, fn()); 5] = [
        ("hints", hints),
        ("generator", generator),
        ("usual", usual),
        ("awkward", awkward),
        ("corpus", corpus),
    ];
    for (name, part) in parts {
        if named.iter().any(|word| word == name) || named.is_empty() && name != "corpus" {
            part();
        }
    }
}

fn milliseconds<T>(task: impl FnOnce() -> T) -> f64 {
    let start = ThreadTime::now();
    black_box(task());
    start.elapsed().as_secs_f64() * 1e3
}

fn report(name: &str, times: impl IntoIterator<Item = f64>) {
    let mut times: Vec<f64> = times.into_iter().collect();
    times.sort_by(f64::total_cmp);
    let count = times.len();
    let mean = times.iter().sum::<f64>() / count as f64;
    let (p99, most) = (times[count * 99 / 100], times[count - 1]);
    println!("{name:<28} n {count:>6}  mean {mean:>9.4} ms  p99 {p99:>8.3} ms  max {most:>8.3} ms");
}

/// The time of each hint from the empty board on. Auto-cross leaves out the cheapest kind.
fn hint_times(puzzle: &Puzzle) -> Vec<f64> {
    let Ok(Solutions::One(solution) | Solutions::Many(solution, _)) = solve(puzzle) else {
        return Vec::new();
    };
    let mut board = Board::new(puzzle);
    let mut times = Vec::new();
    loop {
        let mut answer = Hint::NoStep;
        times.push(milliseconds(|| answer = hint(&board, &solution, true)));
        match answer {
            Hint::Step(step) => board.apply(&step),
            _ => return times,
        }
    }
}

fn hints() {
    for (size, grade) in [8, 12]
        .into_iter()
        .flat_map(|size| Grade::ALL.map(|grade| (size, grade)))
    {
        let puzzles = (0..100).filter_map(|seed| generate(size, Some(grade), seed).ok());
        report(
            &format!("hint {size}×{size} {grade}"),
            puzzles.flat_map(|puzzle| hint_times(&puzzle)),
        );
    }
}

fn generator() {
    for (size, count) in [(10, 1000), (12, 500), (15, 50)] {
        for grade in [None].into_iter().chain(Grade::ALL.map(Some)) {
            let name = grade.map_or("any".to_owned(), |grade| grade.to_string());
            let times = (0..count)
                .map(|seed| milliseconds(|| generate(size, grade, seed).expect("a puzzle")));
            report(&format!("generate {size}×{size} {name}"), times);
        }
    }
}

fn usual() {
    for (size, count) in [(10, 200), (12, 40)] {
        let times = (0..count).map(|seed| milliseconds(|| usual::generate(size, seed)));
        report(&format!("usual method {size}×{size}"), times);
    }
}

/// Thirteen regions within six rows and six columns: hopeless, in a way that no technique sees.
fn awkward() {
    let region = |row: usize, column: usize| {
        (row * 7 + column * 3) % 13
            + if row % 4 == 3 || column % 4 == 3 {
                0
            } else {
                13
            }
    };
    let regions: Vec<u8> = (0..26 * 26).map(|i| region(i / 26, i % 26) as u8).collect();
    let puzzle = Puzzle::from_regions(26, &regions).expect("26 regions");
    report(
        "solve, whole budget",
        [milliseconds(|| solve(&puzzle).expect_err("too hard"))],
    );
    let board = Board::new(&puzzle);
    report("fruitless step 26×26", [milliseconds(|| board.next_step())]);
}

fn corpus() {
    let folder = std::env::var("MEOWDOKU_CORPUS").expect("MEOWDOKU_CORPUS names the corpus folder");
    let read = |name: &str| std::fs::read_to_string(Path::new(&folder).join(name)).expect(name);
    let parse = |line: &str| {
        let mut listed: serde_json::Value = serde_json::from_str(line).expect("JSON");
        let rows: Vec<String> = serde_json::from_value(listed["rows"].take()).expect("rows");
        Puzzle::from_rows(&rows).expect("a puzzle")
    };
    let puzzles: Vec<Puzzle> = read("community.jsonl").lines().map(parse).collect();
    // Whole passes, so that the processor cannot learn one board's branches by repeating it.
    let pass = || {
        milliseconds(|| {
            puzzles
                .iter()
                .for_each(|puzzle| _ = black_box(solve(puzzle)))
        })
    };
    report(
        "corpus solve",
        (0..20).map(|_| pass() / puzzles.len() as f64),
    );
    let playable = puzzles
        .iter()
        .filter(|puzzle| matches!(solve(puzzle), Ok(Solutions::One(_))));
    report(
        "corpus hint up to 12×12",
        playable
            .clone()
            .filter(|puzzle| puzzle.size() <= 12)
            .flat_map(hint_times),
    );
    report(
        "corpus hint past 12×12",
        playable
            .filter(|puzzle| puzzle.size() > 12)
            .flat_map(hint_times),
    );
    for name in ["large-21", "large-25"] {
        let text = read(&format!("inputs/{name}.txt"));
        let puzzle = Puzzle::from_rows(&text.lines().collect::<Vec<_>>()).expect("a puzzle");
        report(
            &format!("{name} solve"),
            [milliseconds(|| solve(&puzzle).expect("settled"))],
        );
        report(&format!("{name} grade"), [milliseconds(|| grade(&puzzle))]);
    }
}
