//! What the server says to a player: English for any client, and a phrase for those that word it.

use std::num::NonZeroU32;

use meowdoku_core::{Argument, Phrase};

/// Makes a [`Sentence`] from its key, its English and its arguments.
///
/// A test gathers these into the web client's catalogue, so the key and the English are plain
/// literals, each on one line, and an argument is written `{name}`.
#[macro_export]
macro_rules! say {
    ($key:literal, $english:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        // A tuple, since `let cause = cause` would be a lint.
        let ($($name,)*) = ($($value,)*);
        $crate::Sentence::new($key, format!($english $(, $name = $name)*))
            $(.with(stringify!($name), $name))*
    }};
}

/// One sentence in both forms.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub(crate) english: String,
    pub(crate) phrase: Box<Phrase>,
}

impl Sentence {
    #[doc(hidden)]
    pub fn new(key: &str, english: String) -> Self {
        let phrase = Box::new(Phrase::new(key));
        Self { english, phrase }
    }

    /// The same English, with a phrase that says in arguments what it has as text.
    #[must_use]
    pub fn phrased(self, phrase: Phrase) -> Self {
        let phrase = Box::new(phrase);
        Self { phrase, ..self }
    }

    #[doc(hidden)]
    pub fn with(mut self, name: &str, value: impl Sayable) -> Self {
        *self.phrase = self.phrase.with(name, value.argument());
        self
    }
}

/// What can be an argument of [`say!`]: a number, or text that is shown as it is.
pub trait Sayable {
    /// The typed argument.
    fn argument(self) -> Argument;
}

macro_rules! sayable {
    ($($type:ty => |$it:ident| $argument:expr,)*) => {$(
        impl Sayable for $type {
            fn argument(self) -> Argument {
                let $it = self;
                $argument
            }
        }
    )*};
}

sayable! {
    u32 => |it| Argument::Number(it.into()),
    u64 => |it| Argument::Number(it),
    usize => |it| Argument::Number(it as u64),
    NonZeroU32 => |it| Argument::Number(it.get().into()),
    &str => |it| Argument::Text(it.to_owned()),
    String => |it| Argument::Text(it),
}
