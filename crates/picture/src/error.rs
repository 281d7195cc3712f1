//! Why a file gave no board.

/// Why a file gave no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PictureError {
    /// The file starts as none of the formats does.
    #[error("this is not a PNG, JPEG or WebP picture")]
    Format,
    /// The file is longer than the limit.
    #[error("the picture is larger than the limit of {} MiB", limit >> 20)]
    Bytes {
        /// The most bytes allowed.
        limit: usize,
    },
    /// The header names more pixels than the limit.
    #[error(
        "the picture is {width}×{height}, past the limit of {} million pixels",
        limit / 1_000_000
    )]
    Pixels {
        /// The width that the file states.
        width: usize,
        /// The height that the file states.
        height: usize,
        /// The most pixels allowed.
        limit: usize,
    },
    /// The decoder gave up, for this reason.
    #[error("the picture is damaged or incomplete ({0})")]
    Damaged(String),
    /// Nothing in the picture is a square grid of regions.
    #[error("no board was found in the picture")]
    NoBoard,
    /// The grid's lines run on past the largest square of it.
    #[error("the board in the picture is cut off, partly covered or not square")]
    CutOff,
}
