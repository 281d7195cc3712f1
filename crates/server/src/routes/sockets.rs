//! The two routes that upgrade to a websocket.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{State, WebSocketUpgrade, ws::rejection::WebSocketUpgradeRejection},
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use meowdoku_save::{
    Key, say,
    wire::{CookieState, ErrorCode, Problem},
};

use super::{Failure, cookie, device_name};
use crate::{
    address::Address,
    connection::FrameWriter,
    room::Rooms,
    socket::{self, Handshake},
    system::random,
    warning::RepeatedWarning,
};

/// The default of 128 KiB is zeroed on every read, and held by every idle socket.
const READ_BUFFER_BYTES: usize = 512;

type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

static NO_UPGRADE: RepeatedWarning = RepeatedWarning::every(Duration::from_secs(60));

/// A player's socket. A first visit gets its cookie here, and nothing is stored for it yet.
pub(super) async fn for_player(
    State(rooms): State<Arc<Rooms>>,
    address: Address,
    headers: HeaderMap,
    Extension(writer): Extension<Arc<FrameWriter>>,
    upgrade: Upgrade,
) -> Result<Response, Failure> {
    let (key, state) = match cookie::read(&headers) {
        Some(key) => (key, CookieState::Kept),
        None => (Key::founder(random()), CookieState::New),
    };
    let page = rooms.app.site.page(&headers);
    let handshake = Handshake {
        address,
        cookie: Some((key, state)),
        for_races: false,
        device_name: device_name::of(&headers).into(),
        page: page.as_str().into(),
    };
    Ok((
        cookie::set(&page, key),
        accept(rooms, writer, &headers, upgrade, handshake)?,
    )
        .into_response())
}

/// The socket of a link to a save or to a group's races, which leaves its holder's own save alone.
pub(super) async fn for_link<const FOR_RACES: bool>(
    State(rooms): State<Arc<Rooms>>,
    address: Address,
    headers: HeaderMap,
    Extension(writer): Extension<Arc<FrameWriter>>,
    upgrade: Upgrade,
) -> Result<Response, Failure> {
    let page = rooms.app.site.page(&headers);
    accept(
        rooms,
        writer,
        &headers,
        upgrade,
        Handshake {
            address,
            cookie: None,
            for_races: FOR_RACES,
            device_name: "".into(),
            page: page.as_str().into(),
        },
    )
}

/// Whatever else may be wrong is said on the socket, since a page cannot read a refused handshake.
fn accept(
    rooms: Arc<Rooms>,
    writer: Arc<FrameWriter>,
    headers: &HeaderMap,
    upgrade: Upgrade,
    handshake: Handshake,
) -> Result<Response, Failure> {
    let upgrade = upgrade.map_err(|cause| {
        if headers.contains_key(header::SEC_WEBSOCKET_KEY) {
            NO_UPGRADE.log(format_args!(
                "a page's websocket arrived as a plain request ({cause}); \
                 make the proxy pass on the Upgrade and Connection headers"
            ));
        }
        Problem::new(
            ErrorCode::Malformed,
            say!(
                "error.not-upgrade",
                "This route is a websocket. {cause}.",
                cause = cause.to_string()
            ),
        )
    })?;
    let max_bytes = rooms.app.limits.max_message_bytes.get() as usize;
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(max_bytes)
        .max_frame_size(max_bytes);
    // A task of its own, because the upgrade's task would hold room for two more sockets.
    Ok(upgrade.on_upgrade(move |socket| {
        let connections = rooms.app.connections.clone();
        connections.spawn(socket::run(
            rooms,
            writer,
            Box::new(socket),
            Box::new(handshake),
        ));
        std::future::ready(())
    }))
}
