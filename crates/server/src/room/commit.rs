//! A room commits its waiting commands.

use meowdoku_save::{
    Halt,
    wire::{ErrorCode, Problem},
};

use super::{Room, Submission};

impl Room {
    /// Applies all waiting commands in one commit.
    pub(super) async fn commit(&mut self, mut submissions: Vec<Submission>) -> Result<(), Problem> {
        if !self.ledger.save.is_stored() {
            submissions.retain(|Submission { viewer, batch, .. }| {
                let allowed = if batch.commands.is_empty() {
                    Ok(())
                } else {
                    self.app.throttle.new_save(viewer.address)
                };
                allowed
                    .map_err(|problem| viewer.outlet.close(problem))
                    .is_ok()
            });
        }
        let committed = self.ledger.transact(&self.app, |draft| {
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
                match draft.commands(viewer.sender(*received), batch) {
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
                    .for_each(|submission| submission.viewer.outlet.close(problem.clone()));
                return Box::pin(self.catch_up(&[])).await;
            }
        };
        for (index, Submission { viewer, batch, .. }) in submissions.iter().enumerate() {
            match denied.iter().find(|(other, _)| *other == index) {
                Some((_, problem)) if problem.code == ErrorCode::Forbidden => {
                    viewer.outlet.say(&problem.clone().into_message(None))
                }
                Some((_, problem)) => viewer.outlet.close(problem.clone()),
                None => {
                    metrics::counter!("meowdoku_commands_total")
                        .increment(batch.commands.len() as u64);
                    self.member(viewer)
                        .into_iter()
                        .for_each(|member| member.owe_ack(batch));
                }
            }
        }
        Ok(())
    }
}
