//! The tables of options in docs/operations.md and docs/scaling.md say what `serve` says.

use super::*;

const MANUAL: &str = concat!(
    include_str!("../../docs/operations.md"),
    include_str!("../../docs/scaling.md")
);

#[test]
fn every_option_of_serve_is_in_the_manual_with_its_default_and_no_other_is() {
    let help = run("serve --help", "").stdout;
    let mut rows: Vec<_> = MANUAL
        .lines()
        .filter(|line| line.starts_with("| `--"))
        .collect();
    for entry in help.split("\n      --").skip(1) {
        let name = entry.split_whitespace().next().unwrap();
        let variable = format!("MEOWDOKU_{}=", name.to_uppercase().replace('-', "_"));
        assert!(
            entry.replace(']', "=").contains(&variable),
            "--{name} lacks {variable}"
        );

        let row = rows
            .extract_if(.., |row| row.starts_with(&format!("| `--{name}` |")))
            .next();
        let row = row.unwrap_or_else(|| panic!("--{name} is not in the manual"));
        let default = entry
            .split_once("[default: ")
            .and_then(|(_, rest)| rest.split_once(']'));
        let documented = row.split('|').nth(2).unwrap().trim().trim_matches('`');
        assert_eq!(
            documented,
            default.map_or("", |(default, _)| default),
            "--{name}"
        );
    }
    assert_eq!(rows, [""; 0], "these are not options");
}
