//! From a socket's upgrade to its place in a room.

use std::sync::{Arc, Mutex, atomic::AtomicU64};

use axum::extract::ws::WebSocket;
use meowdoku_save::{
    Key, Pass, say,
    wire::{ClientMessage, CookieState, ErrorCode, Hello, Problem, Role, Understands},
};
use meowdoku_store::DocumentId;

use super::reading::{End, next};
use crate::{
    address::Address,
    app::App,
    connection::FrameWriter,
    room::{Place, Rooms, Viewer},
};

/// What is kept of the upgrade request. It holds copies: a header's value would pin the whole request's buffer.
pub(crate) struct Handshake {
    pub address: Address,
    /// A player's cookie, and whether the browser sent it.
    pub cookie: Option<(Key, CookieState)>,
    pub device_name: Box<str>,
    pub page: Box<str>,
    /// Its link is a group's, and not a save's.
    pub for_races: bool,
}

/// Waits for the first message.
pub(super) async fn hello(
    app: &App,
    writer: &Arc<FrameWriter>,
    socket: &mut WebSocket,
) -> Result<Hello, End> {
    let no_hello = || {
        Problem::new(
            ErrorCode::Malformed,
            say!(
                "error.no-hello",
                "The first message must be a hello, sent at once."
            ),
        )
    };
    let hello = async {
        loop {
            match next(app, writer, socket, Understands::default()).await? {
                Some(Ok(ClientMessage::Hello(hello))) => return Ok::<Hello, End>(hello),
                Some(Ok(_)) => return Err(no_hello().into()),
                Some(Err(undecodable)) => return Err(undecodable.problem.into()),
                None => {}
            }
        }
    };
    let in_time = tokio::time::timeout(app.limits.request_time(), hello);
    in_time.await.map_err(|_| no_hello())?
}

/// The key of the link that a hello names.
pub(super) fn link_in(hello: &Hello) -> Result<Key, Problem> {
    let key = hello.key.as_deref().and_then(|key| key.parse().ok());
    key.ok_or_else(|| {
        let why = say!(
            "error.partial-link",
            "This link is not complete. Ask for a new one."
        );
        Problem::new(ErrorCode::LinkEnded, why)
    })
}

/// Takes a place in a save's room.
pub(super) async fn greet(
    rooms: &Arc<Rooms>,
    writer: &Arc<FrameWriter>,
    hello: Hello,
    handshake: Handshake,
    place: &mut Option<Place>,
) -> Result<(Role, Understands), End> {
    let Handshake {
        address,
        cookie,
        device_name,
        page,
        ..
    } = handshake;
    let (cookie_key, cookie) = cookie.unzip();
    let key = cookie_key.map_or_else(|| link_in(&hello), Ok)?;
    let pass = if cookie.is_some() {
        Pass::cookie(key)
    } else {
        Pass::link(key)
    };
    let stage = hello.stage && cookie.is_none();
    let link = stage.then(|| rooms.app.site.link(&page, "watch", key.expose()));
    let viewer = Arc::new(Viewer {
        writer: Arc::clone(writer),
        pass,
        address,
        device_name,
        page: cookie.map_or_else(Box::default, |_| page),
        cookie,
        stage,
        guest: Mutex::default(),
        cheered: AtomicU64::default(),
        // What the page knew was of another save than the one that a new cookie opens.
        knows_stored: hello
            .stored
            .map(|stored| (stored && cookie != Some(CookieState::New)).into()),
    });
    let client = Understands::of(&hello);
    let place = place.insert(rooms.find(DocumentId(key.save()), viewer));
    Ok((place.enter(hello, link).await?, client))
}
