//! One socket's task: it reads messages, and passes each to whoever acts on it.

mod pace;
mod request_queue;
mod requests;

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use meowdoku_save::{
    Key, Pass, Right, say,
    wire::{
        ClientMessage, CookieState, ErrorCode, Hello, Problem, Role, ServerMessage, Undecodable,
        Understands,
    },
};
use meowdoku_store::SaveId;

use self::{
    pace::{Cost, Pace},
    request_queue::RequestQueue,
};
use crate::{
    address::Address,
    app::App,
    connection::FrameWriter,
    metric,
    room::{Place, Rooms, Viewer},
};

/// What is kept of the upgrade request. It holds copies: a header's value would pin the whole request's buffer.
pub(crate) struct Handshake {
    pub address: Address,
    /// A player's cookie, and whether the browser sent it.
    pub cookie: Option<(Key, CookieState)>,
    pub device_name: Box<str>,
    pub page: Box<str>,
}

/// Why a conversation is over.
enum End {
    /// The other end has closed the socket.
    Gone,
    Refused(Problem),
}

impl From<Problem> for End {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

/// `socket` is only read: what is sent goes through `writer`.
pub(crate) async fn run(
    rooms: Arc<Rooms>,
    writer: Arc<FrameWriter>,
    mut socket: Box<WebSocket>,
    handshake: Box<Handshake>,
) {
    metrics::gauge!(metric::SOCKETS).increment(1);
    let mut place = None;
    let (_held, refusal) = match rooms.app.throttle.socket(handshake.address) {
        Ok(held) => (Some(held), None),
        Err(problem) => (None, Some(problem)),
    };
    let talk = async {
        let end = match refusal {
            Some(problem) => End::Refused(problem),
            None => {
                let Err(end) = converse(&rooms, &writer, &mut socket, handshake, &mut place).await;
                end
            }
        };
        if let End::Refused(problem) = end {
            let unreadable = problem.code == ErrorCode::TooLarge;
            writer.close(problem);
            if unreadable {
                // Closing with the rest of the message unread would reset the connection, error and all.
                std::future::pending::<()>().await;
            }
            while let Some(Ok(_)) = socket.recv().await {}
        }
    };
    tokio::select! {
        biased;
        () = writer.run(|| rooms.app.store.now()) => {}
        () = talk => {}
    }
    if let Some(place) = place {
        Box::pin(place.leave()).await;
    }
    metrics::gauge!(metric::SOCKETS).decrement(1);
}

async fn converse(
    rooms: &Arc<Rooms>,
    writer: &Arc<FrameWriter>,
    socket: &mut WebSocket,
    handshake: Box<Handshake>,
    place: &mut Option<Place>,
) -> Result<std::convert::Infallible, End> {
    let app = &rooms.app;
    let (role, client) = Box::pin(greet(rooms, writer, socket, *handshake, place)).await?;
    let place = place.as_ref().ok_or(End::Gone)?;
    let (pace, mut requests) = (Pace::new(&app.limits), RequestQueue::default());
    loop {
        let Some(message) = next(app, writer, socket, client).await? else {
            pace.pay(Cost::LEAST).await;
            continue;
        };
        // Boxed, so that an idle socket does not hold room for a message.
        Box::pin(handle(app, place, role, &pace, &mut requests, message)).await;
    }
}

/// Waits for the hello, and takes a place in its save's room.
async fn greet(
    rooms: &Arc<Rooms>,
    writer: &Arc<FrameWriter>,
    socket: &mut WebSocket,
    handshake: Handshake,
    place: &mut Option<Place>,
) -> Result<(Role, Understands), End> {
    let app = &rooms.app;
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
    let hello = tokio::time::timeout(app.limits.request_time(), hello)
        .await
        .map_err(|_| no_hello())??;

    let Handshake {
        address,
        cookie,
        device_name,
        page,
    } = handshake;
    let (cookie_key, cookie) = cookie.unzip();
    let link = || hello.key.as_deref()?.parse::<Key>().ok();
    let key = cookie_key.or_else(link).ok_or_else(|| {
        Problem::new(
            ErrorCode::LinkEnded,
            say!(
                "error.partial-link",
                "This link is not complete. Ask for a new one."
            ),
        )
    })?;
    let pass = if cookie.is_some() {
        Pass::cookie(key)
    } else {
        Pass::link(key)
    };
    let viewer = Arc::new(Viewer {
        writer: Arc::clone(writer),
        pass,
        address,
        device_name,
        page,
        cookie,
        // What the page knew was of another save than the one that a new cookie opens.
        knows_stored: hello
            .stored
            .map(|stored| (stored && cookie != Some(CookieState::New)).into()),
    });
    let client = Understands::of(&hello);
    let place = place.insert(rooms.find(SaveId(key.save()), viewer));
    Ok((place.enter(hello).await?, client))
}

/// The next message, or `None` for a frame that needs no answer.
async fn next(
    app: &App,
    writer: &FrameWriter,
    socket: &mut WebSocket,
    client: Understands,
) -> Result<Option<Result<ClientMessage, Undecodable>>, End> {
    let received = socket.recv().await.ok_or(End::Gone)?;
    writer.heard();
    match received {
        Ok(Message::Close(close)) => {
            writer.answer_close(close.map(|close| close.code));
            Ok(None)
        }
        Ok(_) if writer.is_closing() => Ok(None),
        Ok(Message::Text(text)) => Ok(Some(ClientMessage::decode_for(&text, client))),
        Ok(Message::Binary(_)) => {
            let problem = Problem::new(
                ErrorCode::Malformed,
                say!("error.binary", "Messages are JSON text, not binary."),
            );
            Ok(Some(Err(Undecodable { problem, id: None })))
        }
        Ok(Message::Ping(_) | Message::Pong(_)) => Ok(None),
        Err(error) => Err(match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => {
                let message = say!(
                    "error.long-message",
                    "A message may hold at most {limit} bytes.",
                    limit = app.limits.max_message_bytes
                );
                Problem::new(ErrorCode::TooLarge, message).into()
            }
            Some(tungstenite::Error::Utf8(_)) => Problem::new(
                ErrorCode::Malformed,
                say!("error.not-utf-8", "The message is not UTF-8."),
            )
            .into(),
            _ => End::Gone,
        }),
    }
}

async fn handle(
    app: &Arc<App>,
    place: &Place,
    role: Role,
    pace: &Pace,
    requests: &mut RequestQueue,
    message: Result<ClientMessage, Undecodable>,
) {
    // Commands say how long ago they were made, counting from now and not from after the wait.
    let received = app.store.now();
    pace.pay(message.as_ref().map_or(Cost::LEAST, Cost::of))
        .await;
    let writer = &place.viewer.writer;
    let refuse = |problem: Problem| writer.send_message(&problem.into_message(None));
    match message {
        Err(Undecodable { problem, id }) => writer.send_message(&problem.into_message(id)),
        Ok(ClientMessage::Ping) => writer.send_message(&ServerMessage::Ping {
            now: app.store.now(),
        }),
        Ok(ClientMessage::Hello(_)) => refuse(Problem::new(
            ErrorCode::Malformed,
            say!("error.second-hello", "This socket has said hello already."),
        )),
        Ok(ClientMessage::Commands(_) | ClientMessage::Focus(_))
            if let Err(problem) = role.require(Right::Play) =>
        {
            refuse(problem)
        }
        Ok(ClientMessage::Commands(batch)) => place.submit(batch, received).await,
        Ok(ClientMessage::Focus(focus)) => place.focus(focus).await,
        Ok(ClientMessage::Request { id, request }) => requests.push(app, place, id, request).await,
    }
}
