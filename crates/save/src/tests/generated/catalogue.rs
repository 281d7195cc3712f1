//! Generates the client's English for all that the server says, and its copy of the palette.

use std::{collections::BTreeMap, fs, path::Path};

use meowdoku_core::Colour;

use super::{assert_current, root};

/// Adds the key and the English of each `say!` in a folder's sources.
fn gather(folder: &Path, found: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            gather(&path, found);
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        for call in source.split(concat!("say", "!(")).skip(1) {
            let [key, english] = [call, call.split_once(',').unwrap().1].map(|text| {
                let mut literals = serde_json::Deserializer::from_str(text).into_iter::<String>();
                let literal = literals.next().unwrap();
                literal.unwrap_or_else(|_| {
                    panic!("{path:?} has a sentence that is not a plain literal")
                })
            });
            let other = found.insert(key.clone(), english.clone());
            assert!(
                other.is_none_or(|other| other == english),
                "{key} names two sentences"
            );
        }
    }
}

#[test]
fn the_client_has_every_sentence_of_the_servers() {
    let mut found = BTreeMap::new();
    for folder in ["crates/group/src", "crates/save/src", "crates/server/src"] {
        gather(&root().join(folder), &mut found);
    }
    let text = serde_json::to_string_pretty(&found).unwrap() + "\n";
    assert_current("web-client/text/en/server.json", &text);
}

#[test]
fn the_client_has_the_current_palette() {
    let line = |&colour: &Colour| {
        let (light, dark) = (hex::encode(colour.light()), hex::encode(colour.dark()));
        format!(
            "  {{ name: {:?}, light: \"#{light}\", dark: \"#{dark}\" }},\n",
            colour.name()
        )
    };
    let text = format!(
        "// Generated from crates/core/src/colour by `MEOWDOKU_REGENERATE=1 cargo test`.\n\n\
         /** Every colour that a region can have. A puzzle of size N uses the first N. */\n\
         export const PALETTE = [\n{}];\n",
        Colour::ALL.iter().map(line).collect::<String>()
    );
    assert_current("web-client/sync/palette.js", &text);
}
