//! Websockets: the upgrade, and then one task for each.

mod conversation;
mod frame;
mod outlet;
mod pace;
mod requests;

use std::sync::Arc;

use axum::{
    Extension,
    extract::{State, WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use meowdoku_save::{
    Key, Pass, Sender,
    wire::{ErrorCode, Problem},
};

pub(crate) use self::{
    frame::Frame,
    outlet::{Outlet, Writer},
};
use crate::{
    address::Address,
    app::{App, random},
    cookie, device_name,
    routes::Failure,
};

/// The default of 128 KiB is zeroed on every read, and held by every idle socket.
const READ_BUFFER_BYTES: usize = 512;

/// A socket that has said hello.
pub(crate) struct Viewer {
    pub outlet: Arc<Outlet>,
    pub pass: Pass,
    pub address: Address,
    /// Empty unless it is a player's, as is `page`.
    device_name: Box<str>,
    page: Box<str>,
}

impl Viewer {
    pub fn sender(&self, now: u64) -> Sender<'_> {
        Sender {
            pass: &self.pass,
            device_name: &self.device_name,
            now,
        }
    }
}

/// What is kept of the upgrade request. It holds copies: a header's value would pin the whole request's buffer.
struct Arrival {
    address: Address,
    cookie: Option<Key>,
    device_name: Box<str>,
    page: Box<str>,
}

type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

/// A player's socket. A first visit gets its cookie here, and nothing is stored for it yet.
pub(crate) async fn for_player(
    State(app): State<Arc<App>>,
    address: Address,
    headers: HeaderMap,
    Extension(outlet): Extension<Arc<Outlet>>,
    upgrade: Upgrade,
) -> Result<Response, Failure> {
    let key = cookie::read(&headers).unwrap_or_else(|| Key::founder(random()));
    let page = app.site.page(&headers);
    let arrival = Arrival {
        address,
        cookie: Some(key),
        device_name: device_name::of(&headers).into(),
        page: page.as_str().into(),
    };
    Ok((
        cookie::set(&page, key),
        accept(app, outlet, upgrade, arrival)?,
    )
        .into_response())
}

/// A spectator's or a guest's socket, which leaves their own save alone.
pub(crate) async fn for_link(
    State(app): State<Arc<App>>,
    address: Address,
    Extension(outlet): Extension<Arc<Outlet>>,
    upgrade: Upgrade,
) -> Result<Response, Failure> {
    accept(
        app,
        outlet,
        upgrade,
        Arrival {
            address,
            cookie: None,
            device_name: "".into(),
            page: "".into(),
        },
    )
}

/// Whatever else may be wrong is said on the socket, since a page cannot read a refused handshake.
fn accept(
    app: Arc<App>,
    outlet: Arc<Outlet>,
    upgrade: Upgrade,
    arrival: Arrival,
) -> Result<Response, Failure> {
    let upgrade = upgrade.map_err(|cause| {
        Problem::new(
            ErrorCode::Malformed,
            format!("This route is a websocket. {cause}."),
        )
    })?;
    let max_bytes = app.limits.max_message_bytes.get() as usize;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(max_bytes)
        .max_frame_size(max_bytes);
    // A task of its own, because the upgrade's task would hold room for two more sockets.
    Ok(upgrade.on_upgrade(move |socket| {
        let connections = app.connections.clone();
        connections.spawn(conversation::run(
            app,
            outlet,
            Box::new(socket),
            Box::new(arrival),
        ));
        std::future::ready(())
    }))
}
