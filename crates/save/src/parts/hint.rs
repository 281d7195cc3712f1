//! The hint that is open on a run.

use meowdoku_core::{Phrase, Square, Technique, Unit};
use serde::{Deserialize, Serialize};

use crate::wire;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Hint {
    Step {
        step: Step,
        /// The link of its chain that is on show.
        link: usize,
        /// Only its first bite is on show: where to look.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        look: bool,
        /// It stays open while its marks are made by hand.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        stays: bool,
    },
    Mistake {
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        phrase: Option<Box<Phrase>>,
        units: Vec<Unit>,
        squares: Vec<Square>,
        wrong: Option<Square>,
    },
    None {
        text: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        phrase: Option<Box<Phrase>>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    technique: Technique,
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    phrase: Option<Box<Phrase>>,
    pub cats: Vec<Square>,
    pub crosses: Vec<Square>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reason {
    units: Vec<Unit>,
    targets: Vec<Unit>,
    squares: Vec<Square>,
    pub chain: Vec<Link>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Link {
    text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    phrase: Option<Box<Phrase>>,
    cats: Vec<Square>,
    crosses: Vec<Square>,
    units: Vec<Unit>,
}

impl Hint {
    pub fn format(&self) -> u32 {
        let (Self::Step {
            step: Step { phrase, .. },
            ..
        }
        | Self::Mistake { phrase, .. }
        | Self::None { phrase, .. }) = self;
        super::format_2_if(phrase.is_some() || matches!(self, Self::Step { stays: true, .. }))
    }
}

impl From<meowdoku_core::Step> for Step {
    fn from(step: meowdoku_core::Step) -> Self {
        let chain = step.reason.chain.into_iter().map(|link| Link {
            text: link.text,
            phrase: link.phrase.map(Box::new),
            cats: link.cats,
            crosses: link.crosses,
            units: link.units,
        });
        Self {
            technique: step.technique,
            text: step.text,
            phrase: step.phrase.map(Box::new),
            cats: step.cats,
            crosses: step.crosses,
            reason: Reason {
                units: step.reason.units,
                targets: step.reason.targets,
                squares: step.reason.squares,
                chain: chain.collect(),
            },
        }
    }
}

impl From<Step> for wire::Step {
    fn from(step: Step) -> Self {
        let chain = step.reason.chain.into_iter().map(|link| wire::Link {
            text: link.text,
            phrase: link.phrase,
            cats: link.cats,
            crosses: link.crosses,
            units: link.units,
        });
        Self {
            technique: step.technique,
            text: step.text,
            phrase: step.phrase,
            cats: step.cats,
            crosses: step.crosses,
            reason: wire::Reason {
                units: step.reason.units,
                targets: step.reason.targets,
                squares: step.reason.squares,
                chain: chain.collect(),
            },
        }
    }
}

impl From<Hint> for wire::OpenHint {
    fn from(hint: Hint) -> Self {
        match hint {
            Hint::Step {
                step,
                link,
                look,
                stays,
            } => Self::Step {
                step: step.into(),
                link,
                look,
                stays,
            },
            Hint::Mistake {
                text,
                phrase,
                units,
                squares,
                wrong,
            } => Self::Mistake {
                text,
                phrase,
                units,
                squares,
                wrong,
            },
            Hint::None { text, phrase } => Self::None { text, phrase },
        }
    }
}
