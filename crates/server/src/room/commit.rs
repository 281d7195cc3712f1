//! A room commits its waiting commands.

use meowdoku_save::{
    Halt, Pass,
    wire::{ErrorCode, Problem},
};

use super::{Room, Submission};
use crate::metric;

impl Room {
    /// Applies all waiting commands in one commit.
    pub(super) async fn commit(&mut self, mut submissions: Vec<Submission>) -> Result<(), Problem> {
        submissions.retain(|Submission { viewer, .. }| {
            let allowed = self.app.throttle.may_grow(viewer.address);
            allowed
                .map_err(|problem| viewer.writer.close(problem))
                .is_ok()
        });
        // A guest can add only marks, so a commit that has a player's commands is theirs.
        let authors = submissions.iter().map(|submission| &submission.viewer);
        let author = authors.max_by_key(|viewer| matches!(viewer.pass, Pass::Cookie { .. }));
        self.cached.author = author.map(|viewer| viewer.address);
        // However many messages wait, they make one new save.
        if !self.cached.save.is_stored()
            && let Some(first) = submissions.iter().find(|it| !it.batch.commands.is_empty())
            && let Err(problem) = self.app.throttle.new_save(first.viewer.address)
        {
            for Submission { viewer, .. } in submissions {
                viewer.writer.close(problem.clone());
            }
            return Ok(());
        }
        let committed = self.cached.transact(&self.app, |draft| {
            let mut denied = Vec::new();
            for (
                index,
                Submission {
                    viewer,
                    batch,
                    received,
                },
            ) in submissions.iter().enumerate()
            {
                let stored = viewer.check_stored(draft.base()).map_err(Halt::from);
                let (sender, guest) = (viewer.sender(*received), viewer.guest());
                match stored.and_then(|()| draft.commands(sender, guest.as_deref(), batch)) {
                    Err(Halt::Denied(problem)) => denied.push((index, problem)),
                    other => other?,
                }
            }
            Ok(denied)
        });
        let denied = match committed.await {
            Ok(denied) => denied,
            // A full store still serves those who only look.
            Err(problem) => {
                submissions
                    .iter()
                    .for_each(|submission| submission.viewer.writer.close(problem.clone()));
                return Box::pin(self.catch_up(&[])).await;
            }
        };
        for (index, Submission { viewer, batch, .. }) in submissions.iter().enumerate() {
            match denied.iter().find(|(other, _)| *other == index) {
                Some((_, problem)) if problem.code == ErrorCode::Forbidden => viewer
                    .writer
                    .send_message(&problem.clone().into_message(None)),
                Some((_, problem)) => viewer.writer.close(problem.clone()),
                None => {
                    metrics::counter!(metric::COMMANDS).increment(batch.commands.len() as u64);
                    self.member(viewer)
                        .into_iter()
                        .for_each(|member| member.owe_ack(batch));
                }
            }
        }
        Ok(())
    }
}
