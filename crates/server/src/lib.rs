//! The web and websocket server: pages, cookies, sockets, and one task for each open save.
//!
//! This crate is a part of the `meowdoku` program, and its API is no promise.

mod address;
mod app;
mod assets;
mod attempts;
mod cached_save;
mod connection;
mod group;
mod limits;
mod metric;
mod problems;
mod publisher;
mod ready_puzzles;
mod room;
mod routes;
mod server;
mod site;
mod socket;
mod system;
mod throttle;
mod warning;
mod workers;

pub use app::Config;
pub use assets::{Assets, BadFile};
pub use limits::Limits;
pub use server::Server;
pub use site::{PublicUrl, qr_code};
