//! The socket of a group's watch link. It is sent the group's races, and can change nothing.

use std::{convert::Infallible, sync::Arc};

use axum::extract::ws::WebSocket;
use meowdoku_group::Onlooker;
use meowdoku_save::{
    Right, link_ended,
    wire::{ClientMessage, GroupId, Hello, Role, ServerMessage, Understands},
};

use super::{
    greeting::link_in,
    pace::{Cost, Pace},
    reading::{End, next},
};
use crate::{
    connection::FrameWriter,
    group::{Follower, Groups},
    problems::restarting,
};

pub(super) async fn watch(
    groups: &Arc<Groups>,
    writer: &Arc<FrameWriter>,
    socket: &mut WebSocket,
    hello: Hello,
) -> Result<Infallible, End> {
    let (app, key) = (&groups.app, link_in(&hello)?);
    let (id, onlooker) = (GroupId(key.save()), Onlooker::Watcher(key.digest()));
    let open = groups.open(id);
    let sight = open.read().await?.sight(onlooker, app.store.now());
    sight.map_err(|_| link_ended())?;
    let welcome = app.welcome(Role::Spectator, id.to_string(), &hello);
    writer.send_message(&ServerMessage::Welcome(welcome));
    let follower = Follower {
        writer: Arc::clone(writer),
        onlooker,
        boards: Some(onlooker),
        ended: None,
    };
    let _place = open.enter(follower).await;

    let pace = Pace::new(&app.limits);
    loop {
        let message =
            app.stopping
                .run_until_cancelled(next(app, writer, socket, Understands::default()));
        let message = message.await.ok_or_else(restarting)??;
        pace.pay(Cost::LEAST).await;
        let (problem, id) = match message {
            None => continue,
            Some(Ok(ClientMessage::Ping)) => {
                writer.send_message(&ServerMessage::Ping {
                    now: app.store.now(),
                });
                continue;
            }
            Some(Err(undecodable)) => (Err(undecodable.problem), undecodable.id),
            Some(Ok(ClientMessage::Request { id, .. })) => {
                (Role::Spectator.require(Right::Play), Some(id))
            }
            Some(Ok(_)) => (Role::Spectator.require(Right::Play), None),
        };
        problem
            .err()
            .into_iter()
            .for_each(|it| writer.send_message(&it.into_message(id)));
    }
}
