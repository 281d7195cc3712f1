//! The web and websocket server: pages, cookies, sockets, and one task for each open save.
//!
//! This crate is a part of the `meowdoku` program, and its API is no promise.

mod address;
mod app;
mod assets;
mod cookie;
mod device_name;
mod ledger;
mod limits;
mod listen;
mod meters;
mod room;
mod routes;
mod runtime;
mod shelf;
mod site;
mod socket;
mod throttle;
mod workshop;

pub use app::Config;
pub use limits::Limits;
pub use listen::Server;
pub use runtime::runtime;
pub use site::{PublicUrl, qr_code};
