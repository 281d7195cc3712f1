//! Each line is a socket message. None panics the decoder, what decodes reads back the same, and
//! commands leave a save that can be read, shown and replayed.

#![no_main]

use std::{collections::BTreeMap, sync::LazyLock};

use libfuzzer_sys::fuzz_target;
use meowdoku_save::{
    Caps, Catalog, Dailies, Draft, Halt, Key, Pass, Save, Sender, Worked,
    wire::{ClientMessage, Commands, Role},
};

const CAPS: Caps = Caps {
    devices: 2,
    tabs: 2,
    runs: 2,
    solves: 2,
    run_log_bytes: 700,
    bytes: 1 << 16,
    save_log_bytes: 1000,
};

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
    let day = |day| format!("2026-11-0{day}\teasy\tAAAA/BBAC/BBCC/BDCC\n");
    let dailies = Dailies::parse(&(2..9).map(day).collect::<String>()).unwrap();
    Catalog::new(
        &[("first".into(), b"ABCC\nAACC\nAADC\nDDDD\n".into())],
        &[],
        dailies,
    )
    .unwrap()
});

fuzz_target!(|text: &str| {
    let pass = Pass::cookie(Key::founder([1; 16]));
    let (mut save, mut stored) = (Save::blank(&CATALOG), BTreeMap::new());
    for (line, now) in text.lines().zip((1_800_000_000_000..).step_by(1000)) {
        let Ok(message) = ClientMessage::decode(line) else {
            continue;
        };
        assert_eq!(
            ClientMessage::decode(&serde_json::to_string(&message).unwrap()).as_ref(),
            Ok(&message)
        );
        if let ClientMessage::Commands(batch) = message {
            let sender = Sender {
                pass: &pass,
                device_name: "Phone",
                now,
            };
            commit(&save, &mut stored, sender, &batch);
        }
        if !stored.is_empty() {
            save = Save::decode(None, &Vec::from_iter(stored.clone())).unwrap();
        }
    }
    let shown = save.scene(Role::Player).unwrap().state(None).board.puzzle;
    save.recording(&pass, Some(shown), None).unwrap().replay();
    save.download(&pass).unwrap();
});

fn commit(save: &Save, stored: &mut BTreeMap<String, Vec<u8>>, sender: Sender, batch: &Commands) {
    let mut worked = Worked::default();
    let writes = loop {
        let mut draft = Draft::new(save, &CATALOG, CAPS, &worked);
        match draft.commands(sender, None, batch) {
            Ok(()) => break draft.finish(),
            Err(Halt::Work(job)) => worked.add(job.run()),
            Err(halt) => panic!("the save's own player was stopped: {halt:?}"),
        }
    };
    if let Some(writes) = writes {
        for name in writes.remove() {
            stored.remove(&name);
        }
        stored.extend(writes.put());
    }
}
