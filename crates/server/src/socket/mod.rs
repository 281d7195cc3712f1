//! One socket's task: it reads messages, and passes each to whoever acts on it.

mod greeting;
mod group_requests;
mod pace;
mod race_watcher;
mod reading;
mod request_queue;
mod requests;

use std::sync::Arc;

use axum::extract::ws::WebSocket;
use meowdoku_save::{
    Right, say,
    wire::{ClientMessage, ErrorCode, Problem, Role, ServerMessage, Undecodable},
};

pub(crate) use self::greeting::Handshake;
use self::{
    greeting::{greet, hello},
    pace::{Cost, Pace},
    reading::{End, next},
    request_queue::RequestQueue,
};
use crate::{
    connection::FrameWriter,
    group::{Following, Groups},
    metric,
    room::{Place, Rooms},
};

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
    let hello = Box::new(Box::pin(hello(app, writer, socket)).await?);
    if handshake.for_races {
        return Box::pin(race_watcher::watch(&rooms.groups, writer, socket, *hello)).await;
    }
    let (role, client) = Box::pin(greet(rooms, writer, *hello, *handshake, place)).await?;
    let place = place.as_ref().ok_or(End::Gone)?;
    let (pace, mut requests) = (Pace::new(&app.limits), RequestQueue::default());
    let mut following = Following::default();
    loop {
        let Some(message) = next(app, writer, socket, client).await? else {
            pace.pay(Cost::LEAST).await;
            continue;
        };
        // Boxed, so that an idle socket does not hold room for a message.
        Box::pin(handle(
            &rooms.groups,
            place,
            role,
            &pace,
            &mut requests,
            &mut following,
            message,
        ))
        .await;
    }
}

async fn handle(
    groups: &Arc<Groups>,
    place: &Place,
    role: Role,
    pace: &Pace,
    requests: &mut RequestQueue,
    following: &mut Following,
    message: Result<ClientMessage, Undecodable>,
) {
    let app = &groups.app;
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
        Ok(message) if place.viewer.stage => {
            let id = match message {
                ClientMessage::Request { id, .. } => Some(id),
                _ => None,
            };
            let why = say!("error.stage", "A stage only shows the game.");
            writer.send_message(&Problem::new(ErrorCode::Forbidden, why).into_message(id));
        }
        Ok(ClientMessage::Cheer { .. } | ClientMessage::Point(_))
            if let Err(problem) = role.require(Right::React) =>
        {
            refuse(problem)
        }
        Ok(ClientMessage::Cheer { cheer }) => place.cheer(cheer, received),
        Ok(ClientMessage::Point(point)) => place.point(point),
        Ok(ClientMessage::Rename { name }) => place.rename(&name).await.unwrap_or_else(refuse),
        Ok(ClientMessage::Commands(_) | ClientMessage::Focus(_))
            if let Err(problem) = role.require(Right::Play) =>
        {
            refuse(problem)
        }
        Ok(ClientMessage::Commands(batch)) => place.submit(batch, received).await,
        Ok(ClientMessage::Follow(_)) if let Err(problem) = role.require(Right::Manage) => {
            refuse(problem)
        }
        Ok(ClientMessage::Follow(wish)) => {
            following.set(groups, place.save(), place.viewer.pass, writer, wish)
        }
        Ok(ClientMessage::Focus(focus)) => place.focus(focus).await,
        Ok(ClientMessage::Request { id, request }) => {
            requests.push(groups, place, id, request).await
        }
    }
}
