//! What each side says that it understands, so that a page and a node may be of different releases.

use super::Hello;

const ACTIONS: &str = "edit time select reset hint walk dismiss reveal pause hearts carry-on settings start try keep go-back position ask-audience";
const REQUESTS: &str = "share stop-sharing invite end-invitation pair remove-device recovery delete history replay explain summary progress boards solves past trends name new-group preview-group join-group leave-group open-race give-up group";
/// Fields and messages that an older node would not heed, and that a page must not count on unless they are listed.
const FIELDS: &str = "carry bites day scope lasting stage rename cheer point follow";

/// The list for a `welcome`.
pub fn understood_here() -> Vec<String> {
    let words = [ACTIONS, REQUESTS, FIELDS]
        .into_iter()
        .flat_map(str::split_whitespace);
    words.map(str::to_owned).collect()
}

/// What a client's `hello` says that it understands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Understands {
    /// A command that cannot be decoded is refused by itself. Otherwise its whole message is malformed.
    pub unknown_action: bool,
}

impl Understands {
    pub fn of(hello: &Hello) -> Self {
        Self {
            unknown_action: hello
                .understands
                .iter()
                .any(|word| word == "unknown-action"),
        }
    }
}

#[cfg(test)]
mod tests {
    use ts_rs::{Config, TS};

    use super::*;
    use crate::wire::{Action, Request};

    fn types_of<T: TS>() -> String {
        let declaration = T::decl(&Config::new());
        let tags = declaration.split(r#""type": ""#).skip(1);
        let names: Vec<_> = tags.filter_map(|rest| rest.split('"').next()).collect();
        names.join(" ")
    }

    #[test]
    fn a_welcome_lists_every_action_and_request() {
        assert_eq!(types_of::<Action>(), ACTIONS);
        assert_eq!(types_of::<Request>(), REQUESTS);
    }
}
