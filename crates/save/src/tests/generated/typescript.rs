//! Generates the web client's declarations of the wire types.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::assert_current;
use crate::wire::*;

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
    seen: Vec<std::any::TypeId>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if self.seen.contains(&std::any::TypeId::of::<T>()) {
            return;
        }
        self.seen.push(std::any::TypeId::of::<T>());
        if T::output_path().is_some() {
            self.by_name
                .insert(T::ident(&self.config), T::decl(&self.config));
        }
        T::visit_dependencies(self);
    }
}

#[test]
fn the_client_has_the_current_wire_types() {
    let mut all = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
        seen: Vec::new(),
    };
    all.visit::<ClientMessage>();
    all.visit::<ServerMessage>();
    all.visit::<Problem>();
    all.visit::<PuzzleList>();
    all.visit::<ChapterList>();
    all.visit::<Lesson>();
    all.visit::<NewPuzzle>();
    all.visit::<CheckPuzzle>();
    all.visit::<CheckedPuzzle>();
    all.visit::<ReadPicture>();
    all.visit::<Join>();
    all.visit::<Joined>();
    all.visit::<Feedback>();
    all.visit::<Download>();
    all.visit::<meowdoku_core::Conflict>();

    let mut text =
        "// Generated from crates/save/src/wire by `MEOWDOKU_REGENERATE=1 cargo test`.\n"
            .to_owned();
    for declaration in all.by_name.values() {
        text += "\n";
        for line in format!("export {declaration}").lines() {
            text += line.trim_end();
            text += "\n";
        }
    }
    assert_current("web-client/sync/wire.d.ts", &text);
}
