//! The names that players give themselves and their groups.

use serde::{Deserialize, Serialize};

use super::{ErrorCode, Problem};
use crate::say;

/// A name in any script that shows as something, on one line, and cannot reorder the text around it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Nickname(String);

impl Nickname {
    /// The most characters in a person's name.
    pub const PERSON_LIMIT: usize = 24;
    /// The most characters in a group's name.
    pub const GROUP_LIMIT: usize = 40;

    /// A person's name, as they typed or pasted it.
    pub fn person(typed: &str) -> Result<Self, Problem> {
        Self::new(typed, Self::PERSON_LIMIT)
    }

    /// A group's name, as it was typed or pasted.
    pub fn group(typed: &str) -> Result<Self, Problem> {
        Self::new(typed, Self::GROUP_LIMIT)
    }

    /// The name as it is shown.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn new(typed: &str, limit: usize) -> Result<Self, Problem> {
        let kept: String = typed.chars().filter(|&it| !is_unseen(it)).collect();
        let name = kept.split_whitespace().collect::<Vec<_>>().join(" ");
        let why = if name.chars().all(|it| it == ' ' || only_joins(it)) {
            say!("error.no-name", "Type a name.")
        } else if name.chars().count() > limit {
            say!(
                "error.long-name",
                "A name can have at most {limit} characters.",
                limit = limit
            )
        } else {
            return Ok(Self(name));
        };
        Err(Problem::new(ErrorCode::Malformed, why))
    }
}

/// Controls, direction marks, and the letters that are drawn as nothing.
fn is_unseen(letter: char) -> bool {
    letter.is_control() && !letter.is_whitespace()
        || matches!(letter,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
            | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}')
}

/// Joiners, selectors and tags, which Persian and emoji need but which show nothing by themselves.
fn only_joins(letter: char) -> bool {
    matches!(letter, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_kept_as_it_looks() {
        for (typed, kept) in [
            ("  Ana \t Sofía\n", "Ana Sofía"),
            ("\u{feff}<b>猫</b>\u{0}", "<b>猫</b>"),
            ("\u{202e}nomis", "nomis"),
            ("علی\u{200c}رضا", "علی\u{200c}رضا"),
            ("🐈\u{200d}⬛", "🐈\u{200d}⬛"),
        ] {
            assert_eq!(Nickname::person(typed).unwrap().as_str(), kept);
        }
    }

    #[test]
    fn a_name_that_is_blank_or_too_long_is_refused() {
        for blank in ["", " \n", "\u{3164}", "\u{200d} \u{fe0f}"] {
            assert_eq!(Nickname::person(blank).unwrap_err().message, "Type a name.");
        }
        assert!(Nickname::person(&"猫".repeat(24)).is_ok());
        let long = Nickname::person(&"猫".repeat(25)).unwrap_err();
        assert_eq!(long.message, "A name can have at most 24 characters.");
        assert!(Nickname::group(&"猫".repeat(40)).is_ok());
    }
}
