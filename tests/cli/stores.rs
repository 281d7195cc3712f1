//! `export`, `import` and `feedback`, on stores that are open elsewhere as a server's would be.

use std::time::Duration;

use meowdoku_store::{Commit, Committed, DocumentId, Revision, Snapshot, Store};
use serde_json::json;
use tempfile::TempDir;

use super::*;

const DAY: Duration = Duration::from_hours(24);

/// Written by the first release. It must import for good.
const PINNED: &str = r#"{"meowdoku_export":1}
{"save":{"id":"01010101010101010101010101010101","revision":"7-00c0ffee00c0ffee","expires_at":32503680000000,"parts":{"board":"Li5j"},"crc32":2931502000}}
{"end":{"saves":1}}
"#;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, arguments: &str, input: &str) -> Outcome {
        let mut command = meowdoku(arguments);
        command
            .env_remove("MEOWDOKU_REDIS_URL")
            .env_remove("MEOWDOKU_DATA_DIR");
        finish(command.current_dir(&self.0), input)
    }

    async fn open(&self) -> Store {
        Store::open_embedded(&self.0.path().join("meowdoku-data"))
            .await
            .unwrap()
    }

    async fn with_saves(count: u8) -> Self {
        let folder = Self::new();
        let store = folder.open().await;
        for number in 1..=count {
            put(&store, number, "board", DAY * number.into()).await;
        }
        folder
    }
}

async fn put(store: &Store, number: u8, name: &str, keep_for: Duration) {
    let expected = read(store, number).await.map(|save| save.revision);
    let commit = Commit {
        id: DocumentId([number; 16]),
        expected,
        next: Revision::after(expected),
        clear: false,
        put: vec![(name.into(), vec![number, 0, 0xff].into())],
        remove: Vec::new(),
        keep_for,
        origin: None,
    };
    assert_eq!(store.commit(commit).await.unwrap(), Committed::Yes);
}

async fn read(store: &Store, number: u8) -> Option<Snapshot> {
    store
        .read_prefixed(DocumentId([number; 16]), &[""])
        .await
        .unwrap()
}

#[track_caller]
fn ends(outcome: &Outcome, status: i32, says: &str) {
    assert!(outcome.stderr.contains(says), "{}", outcome.stderr);
    assert_eq!(outcome.status, status, "{}", outcome.stderr);
}

#[tokio::test]
async fn saves_move_from_a_store_in_use_with_their_revisions_and_expiry() {
    let (from, to) = (Folder::with_saves(40).await, Folder::new());
    let source = from.open().await;
    put(&source, 1, "a \"name\"\né", DAY).await;

    ends(&from.run("export saves.jsonl", ""), 0, "exported 40 saves");
    ends(&from.run("export saves.jsonl", ""), 2, "exists already");
    let export = std::fs::read_to_string(from.0.path().join("saves.jsonl")).unwrap();
    ends(&to.run("import -", &export), 0, "imported 40 saves");
    ends(&to.run("import -", &export), 0, "40 already there");
    ends(
        &from.run("import saves.jsonl", ""),
        2,
        "another process is using it",
    );

    let target = to.open().await;
    for number in 1..=40 {
        assert_eq!(read(&target, number).await, read(&source, number).await);
        let left = target
            .time_left(DocumentId([number; 16]))
            .await
            .unwrap()
            .unwrap();
        assert!(left.abs_diff(DAY * number.into()) < DAY / 24, "{left:?}");
    }
}

#[tokio::test]
async fn groups_move_with_the_saves_and_are_counted_apart() {
    let (from, to) = (Folder::with_saves(2).await, Folder::new());
    put(&from.open().await, 3, "group", DAY).await;
    let export = from.run("export -", "");
    ends(&export, 0, "exported 2 saves and 1 group from");
    // The first release takes any other kind of line for damage.
    assert!(export.json()[1..4].iter().all(|it| it["save"].is_object()));
    let import = || to.run("import -", &export.stdout);
    ends(&import(), 0, "imported 2 saves and 1 group into");
    assert_eq!(
        read(&to.open().await, 3).await,
        read(&from.open().await, 3).await
    );
    put(&to.open().await, 3, "race", DAY).await;
    ends(
        &import(),
        2,
        &format!("group {} is different", DocumentId([3; 16])),
    );
}

#[tokio::test]
async fn a_save_that_has_moved_on_is_replaced_only_on_request() {
    let folder = Folder::with_saves(2).await;
    let export = folder.run("export -", "").stdout;
    let exported = read(&folder.open().await, 2).await;
    put(&folder.open().await, 2, "later", DAY).await;

    ends(
        &folder.run("import -", &export),
        2,
        "save 02020202020202020202020202020202 is different",
    );
    assert_eq!(read(&folder.open().await, 2).await.unwrap().parts.len(), 2);
    ends(
        &folder.run("import - --overwrite", &export),
        0,
        "imported 1 save ",
    );
    assert_eq!(read(&folder.open().await, 2).await, exported);
}

#[tokio::test]
async fn a_save_damaged_under_its_old_revision_is_restored() {
    let folder = Folder::with_saves(1).await;
    let export = folder.run("export -", "").stdout;
    let whole = read(&folder.open().await, 1).await.unwrap();
    let damage = Commit {
        id: DocumentId([1; 16]),
        expected: Some(whole.revision),
        next: whole.revision,
        clear: false,
        put: vec![("board".into(), "junk".into())],
        remove: Vec::new(),
        keep_for: DAY,
        origin: None,
    };
    let damaged = folder.open().await.commit(damage).await.unwrap();
    assert_eq!(damaged, Committed::Yes);

    ends(&folder.run("import -", &export), 2, "is different");
    let overwrite = || folder.run("import - --overwrite", &export);
    ends(&overwrite(), 0, "imported 1 save ");
    assert_eq!(read(&folder.open().await, 1).await, Some(whole));
    ends(&overwrite(), 0, "1 already there");
}

#[tokio::test]
async fn one_save_can_be_restored_alone() {
    let export = Folder::with_saves(3).await.run("export -", "").stdout;
    let (folder, only) = (Folder::new(), |number| {
        format!("import - --only {}", DocumentId([number; 16]))
    });
    ends(&folder.run(&only(2), &export), 0, "imported 1 save ");
    ends(&folder.run(&only(4), &export), 2, "the export lacks 1 save");
    assert!(read(&folder.open().await, 2).await.is_some());
}

#[tokio::test]
async fn damage_is_named_and_only_the_saves_before_it_are_imported() {
    let export = Folder::with_saves(3).await.run("export -", "").stdout;
    let lines: Vec<_> = export.split_inclusive('\n').collect();
    for (damaged, cause, imported) in [
        (lines[..4].concat(), "cut short at line 5", 3),
        (
            lines[..2].concat() + &lines[2][..50],
            "cut short at line 3",
            1,
        ),
        (export.replace("AgD/", "AgE/"), "line 3 is damaged", 1),
        (
            export.replace(lines[3], ""),
            "should have 3 saves, but has 2",
            2,
        ),
        (export.repeat(2), "more after the end", 3),
        (
            export.replacen('1', "2", 1),
            "format 2, from a newer release",
            0,
        ),
        (ONE.into(), "not a Meowdoku export", 0),
        (String::new(), "not a Meowdoku export", 0),
    ] {
        let folder = Folder::new();
        ends(&folder.run("import -", &damaged), 2, cause);
        let store = folder.open().await;
        for number in 1..=3 {
            assert_eq!(
                read(&store, number).await.is_some(),
                number <= imported,
                "{cause}"
            );
        }
    }
}

#[test]
fn a_compressed_export_is_refused_with_the_way_to_import_it() {
    let folder = Folder::new();
    let file = std::fs::File::create(folder.0.path().join("saves.gz")).unwrap();
    let mut packed = flate2::write::GzEncoder::new(file, flate2::Compression::default());
    packed.write_all(PINNED.as_bytes()).unwrap();
    packed.finish().unwrap();
    ends(&folder.run("import saves.gz", ""), 2, "zcat FILE |");
}

#[test]
fn a_command_run_in_the_wrong_place_says_where_it_looked() {
    let folder = Folder::new();
    let place = folder.0.path().file_name().unwrap();
    let looked_in = std::path::Path::new(place).join("meowdoku-data");
    for command in ["export -", "feedback"] {
        ends(&folder.run(command, ""), 2, looked_in.to_str().unwrap());
    }
}

#[tokio::test]
async fn feedback_moves_once_with_its_expiry_in_a_line_that_the_first_release_reads() {
    let (from, to) = (Folder::with_saves(1).await, Folder::new());
    let entry = |at| json!({"format": 1, "at": at, "text": "Purr", "board": null});
    for (folder, at) in [(&from, 1), (&from, 2), (&to, 3)] {
        let (store, entry) = (folder.open().await, entry(at).to_string());
        store.push_feedback(entry.into(), 9, DAY).await.unwrap();
    }
    let export = from.run("export -", "");
    ends(&export, 0, "exported 1 save and 2 feedback messages");
    let [header, save, end] = &export.json()[..] else {
        panic!("{}", export.stdout)
    };
    assert_eq!(*header, json!({"meowdoku_export": 1}));
    assert!(save["save"].is_object() && end["end"]["saves"] == 1);

    let damaged = export.stdout.replace("\"entry\":\"ey", "\"entry\":\"ez");
    ends(
        &Folder::new().run("import -", &damaged),
        2,
        "line 3 is damaged",
    );
    ends(
        &to.run("import -", &export.stdout),
        0,
        "1 save and 2 feedback messages into",
    );
    ends(
        &to.run("import -", &export.stdout),
        0,
        "imported 0 saves into",
    );
    assert_eq!(to.run("feedback --json", "").json(), [1, 2, 3].map(entry));
    for entry in to.open().await.feedback().await.unwrap() {
        assert!(entry.time_left.abs_diff(DAY) < DAY / 24);
    }
}

#[tokio::test]
async fn a_zeroed_page_costs_only_the_saves_on_it_and_each_of_those_is_named() {
    let (from, to) = (Folder::with_saves(250).await, Folder::new());
    let path = from.0.path().join("meowdoku-data/meowdoku.redb");
    let (mut file, key) = (
        std::fs::read(&path).unwrap(),
        [&[100; 16][..], b"board"].concat(),
    );
    for page in file.chunks_mut(4096) {
        // A leaf of the tree begins with 1.
        if page[0] == 1 && page.windows(key.len()).any(|bytes| bytes == key) {
            page.fill(0);
        }
    }
    std::fs::write(path, file).unwrap();

    let export = from.run("export -", "");
    ends(&export, 2, "meowdoku.redb is damaged");
    assert!(!export.stderr.contains("panic"), "{}", export.stderr);
    ends(&from.run("import -", PINNED), 2, "meowdoku.redb is damaged");
    ends(&to.run("import -", &export.stdout), 0, "imported");
    let store = to.open().await;
    for number in 1..=250 {
        let named = export
            .stderr
            .contains(&DocumentId([number; 16]).to_string());
        assert_eq!(read(&store, number).await.is_none(), named, "{number}");
    }
    assert!(read(&store, 100).await.is_none() && read(&store, 250).await.is_some());
}

#[tokio::test]
async fn an_export_of_format_1_still_imports() {
    let folder = Folder::new();
    ends(&folder.run("import -", PINNED), 0, "imported 1 save ");
    let save = read(&folder.open().await, 1).await.unwrap();
    assert_eq!(save.revision.to_string(), "7-00c0ffee00c0ffee");
    assert_eq!(save.parts, [("board".into(), "..c".into())]);
}

#[test]
fn a_save_that_has_expired_since_the_export_stays_gone() {
    let export = PINNED
        .replace("32503680000000", "1000")
        .replace("2931502000", "2774089926");
    ends(&Folder::new().run("import -", &export), 0, "1 expired");
}

#[tokio::test]
async fn an_export_that_nobody_reads_or_of_no_store_is_a_failure() {
    ends(
        &Folder::new().run("export -", ""),
        2,
        "there is no meowdoku.redb",
    );
    let folder = Folder::with_saves(1).await;
    let (_, closed) = std::io::pipe().unwrap();
    let outcome = finish(
        meowdoku("export -").current_dir(&folder.0).stdout(closed),
        "",
    );
    ends(&outcome, 2, "cannot write the export");
}

#[test]
fn two_stores_are_refused_and_the_help_keeps_a_password_to_itself() {
    let url = "redis://:hunter2@127.0.0.1:1";
    let outcome = finish(
        meowdoku("feedback --data-dir here").env("MEOWDOKU_REDIS_URL", url),
        "",
    );
    ends(&outcome, 2, "cannot be used with");
    let help = finish(
        meowdoku("feedback --help").env("MEOWDOKU_REDIS_URL", url),
        "",
    );
    assert!(help.stdout.contains("MEOWDOKU_REDIS_URL"));
    assert!(!(help.stdout + &outcome.stderr).contains("hunter2"));
}

#[test]
fn only_the_commands_that_write_take_a_size_cap_and_only_for_a_folder() {
    let folder = Folder::new();
    for command in ["export -", "feedback"] {
        let outcome = folder.run(&format!("{command} --max-data-bytes 9"), "");
        ends(&outcome, 2, "unexpected argument");
    }
    let outcome = folder.run("import - --max-data-bytes 9 --redis-url unused", "");
    ends(&outcome, 2, "cannot be used with");
}

#[tokio::test]
async fn feedback_is_shown_with_its_board_and_cannot_drive_the_terminal() {
    let folder = Folder::new();
    let store = folder.open().await;
    ends(&folder.run("feedback", ""), 0, "there is no feedback");
    let board = json!({"rows": ["ABCC", "AACC", "AADC", "DDDD"], "marks": "xcxx.x.........\u{7}"});
    let entries = [
        json!({"format": 1, "at": 0, "text": "Lovely 🐈\nReally", "board": board}),
        json!({"format": 2, "at": 0, "text": "from the future"}),
        json!({"format": 1, "at": 61_000, "text": "\u{1b}[2J\rgone\u{9b}\u{7f}\u{202e}", "board": null}),
    ];
    for entry in &entries {
        store
            .push_feedback(entry.to_string().into(), 9, DAY)
            .await
            .unwrap();
    }

    let shown = folder.run("feedback", "");
    ends(&shown, 0, "skipped an entry");
    let expected = r"1970-01-01 00:00:00 UTC
  | Lovely 🐈
  | Really
    ABCC   xcxx
    AACC   .x..
    AADC   ....
    DDDD   ...\u0007

1970-01-01 00:01:01 UTC
  | \u001b[2J\u000dgone\u009b\u007f\u202e

";
    assert_eq!(shown.stdout, expected);
    let json = folder.run("feedback --json", "");
    assert_eq!(json.json(), entries);
    assert!(
        !json
            .stdout
            .contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}'])
    );
}
