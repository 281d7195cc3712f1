//! What can go wrong. No message ever holds a password.

/// A call to the store failed. A write that fails may still have been applied, but never in part.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The store cannot be used as it is set up; trying again will not help.
    #[error("{0}")]
    Setup(String),
    /// The store could not be reached, did not answer in time, or failed.
    #[error("{0}")]
    Unavailable(String),
    /// The store has no room for more.
    #[error("the store is full: {0}")]
    Full(String),
    /// What is stored is damaged, or in a format that this release does not know.
    #[error("{0} is damaged, or was written by a newer release")]
    Unreadable(String),
    /// The embedded store's file is damaged. Nothing more is written to it.
    #[error("{0}")]
    Damaged(String),
    /// The call itself is wrong.
    #[error("{0}")]
    Invalid(&'static str),
}

impl StoreError {
    /// The cause without any address or path, fit for anyone to see.
    pub fn summary(&self) -> &'static str {
        match self {
            Self::Setup(_) => "the store does not allow what the game needs",
            Self::Unavailable(_) => "the store cannot be reached or is failing",
            Self::Full(_) => "the store is full",
            Self::Unreadable(_) => "something in the store cannot be read",
            Self::Damaged(_) => "the data file is damaged",
            Self::Invalid(reason) => reason,
        }
    }
}

/// Text that is not a [`DocumentId`](crate::DocumentId) or a [`Revision`](crate::Revision).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct ParseError(pub(crate) &'static str);

pub(crate) type Result<T, E = StoreError> = std::result::Result<T, E>;
