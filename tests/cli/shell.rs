//! How the commands behave in a shell: pipes, help and completions.

use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn a_reader_that_leaves_early_ends_the_command_quietly() {
    let mut child = meowdoku("generate --size 8 --count 100000000 --threads 1")
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(0), &b""[..])
    );

    for command in [
        "check",
        "solve --json",
        "convert --to svg",
        "completions zsh",
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let outcome = finish(meowdoku(command).stdout(writer), ONE);
        assert_eq!((outcome.status, &outcome.stderr[..]), (0, ""), "{command}");
    }
}

#[test]
fn a_puzzle_is_answered_while_the_input_is_still_open() {
    let mut child = meowdoku("check --json").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for text in [
        format!("{ONE}\n"),
        "[\"ABCC\",\"AACC\",\"AADC\",\"DDDD\"]\n".to_owned(),
    ] {
        stdin.write_all(text.as_bytes()).unwrap();
        assert!(answers.next().unwrap().unwrap().contains("[1,3,0,2]"));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_hundred_thousand_puzzles_take_no_more_memory_than_a_thousand() {
    let mut child = meowdoku("convert --to sbn").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut peak_kib_after = |thousands| -> usize {
        for _ in 0..thousands * 2 {
            stdin
                .write_all(format!("{ONE}\n").repeat(500).as_bytes())
                .unwrap();
            assert_eq!(lines.by_ref().take(500).count(), 500);
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .unwrap();
        peak.trim_end_matches("kB").trim().parse().unwrap()
    };
    let (early, late) = (peak_kib_after(1), peak_kib_after(99));
    assert!(late <= early + 512, "{early} KiB grew to {late} KiB");
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_commands_help_has_examples() {
    let commands = "serve check solve generate convert export import feedback completions man";
    for command in commands.split(' ').chain([""]) {
        assert!(
            run(&format!("{command} --help"), "")
                .stdout
                .contains("Examples:\n  meowdoku")
        );
    }
}

#[test]
fn the_short_help_of_serve_leaves_the_limits_to_the_long_one() {
    let (short, long) = (run("serve -h", "").stdout, run("serve --help", "").stdout);
    assert!(short.contains("--data-dir") && !short.contains("--max-runs"));
    assert!(long.contains("--max-runs"));
}

#[test]
fn a_number_with_a_unit_is_refused_in_plain_words() {
    let help = run("serve --help", "").stdout;
    let options = help.lines().map(str::trim);
    let numbers: Vec<_> = options
        .filter_map(|line| line.strip_suffix(" <N>").or(line.strip_suffix(" <BYTES>")))
        .collect();
    assert!(numbers.contains(&"--max-runs") && numbers.contains(&"--max-data-bytes"));
    for option in numbers {
        let refusal = run(&format!("serve {option} 1G"), "").stderr;
        assert!(refusal.contains("with no unit"), "{refusal}");
    }
}

#[test]
fn the_link_in_the_help_is_a_good_puzzle() {
    let help = run("check --help", "").stdout;
    let example = help
        .lines()
        .find(|line| line.contains("puzz.link"))
        .unwrap();
    assert_eq!(run("check", example).status, 0);
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            run(&format!("completions {shell}"), "")
                .stdout
                .contains("threads")
        );
    }
}
