//! Everything that is sent, as `docs/protocol.md` describes it.
//!
//! The web client's types are generated from these.

#![expect(
    missing_docs,
    reason = "docs/protocol.md is the reference for every field"
)]

mod audience;
mod board;
mod decode;
mod from_client;
mod group;
mod hint;
mod history;
mod http;
mod ids;
mod levels;
mod marks;
mod nickname;
mod picture;
mod problem;
mod summary;
mod to_client;
mod understands;

pub use audience::*;
pub use board::*;
pub use decode::*;
pub use from_client::*;
pub use group::*;
pub use hint::*;
pub use history::*;
pub use http::*;
pub use ids::*;
pub use levels::*;
pub use marks::*;
pub use nickname::*;
pub use picture::*;
pub use problem::*;
pub use summary::*;
pub use to_client::*;
pub use understands::*;

/// The version of the socket protocol and the HTTP routes.
pub const PROTOCOL: u32 = 1;
