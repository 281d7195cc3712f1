//! A socket's requests, answered in order by a task of their own, so that its edits never wait for one.

use std::sync::Arc;

use meowdoku_save::{Right, wire::Request};
use tokio::sync::mpsc;

use super::{
    pace::{Cost, Pace},
    requests,
};
use crate::{connection::Frame, group::Groups, problems::store_unavailable, room::Place};

/// With more than this unanswered, the socket is not read until one is.
const MAX_WAITING: usize = 32;

/// Nothing is kept for a socket that has never asked, as most spectators have not.
#[derive(Default)]
pub(super) struct RequestQueue(Option<mpsc::Sender<(u32, Box<Request>)>>);

impl RequestQueue {
    pub async fn push(&mut self, groups: &Arc<Groups>, place: &Place, id: u32, request: Request) {
        let queue = self.0.get_or_insert_with(|| {
            let (queue, waiting) = mpsc::channel(MAX_WAITING);
            groups
                .app
                .connections
                .spawn(answer_all(Arc::clone(groups), place.clone(), waiting));
            queue
        });
        if queue.send((id, Box::new(request))).await.is_err() {
            place.viewer.writer.close(store_unavailable());
        }
    }
}

/// Ends with the socket, once the changes that it asked for are made.
async fn answer_all(
    groups: Arc<Groups>,
    place: Place,
    mut waiting: mpsc::Receiver<(u32, Box<Request>)>,
) {
    let (pace, writer) = (Pace::new(&groups.app.limits), &place.viewer.writer);
    while let Some((id, request)) = waiting.recv().await {
        if waiting.is_closed() && request.right() != Right::Manage {
            continue;
        }
        pace.pay(Cost::ANSWER).await;
        let answer = async {
            match requests::answer(&groups, &place, *request).await {
                Ok(answer) => Frame::answer(id, answer).into(),
                Err(problem) => vec![Frame::new(&problem.into_message(Some(id)))],
            }
        };
        // Boxed, so that an idle queue does not hold room for an answer.
        Box::pin(writer.answer(answer)).await;
    }
}
