//! A room lets newcomers in. Reconnecting is the same: the first frame holds the whole board.

use std::sync::Arc;

use meowdoku_save::{
    say,
    wire::{ErrorCode, Problem, Role, Scope, ServerMessage, Welcome},
};

use super::{
    Entrant, Event, Room, Viewer, audience::Spectator, member::Member, scene_frames::SceneFrames,
};
use crate::problems::limit_reached;

impl Room {
    /// Tells those whom the save does not let in just that, whatever else may be wrong with it.
    pub(super) fn turn_away_strangers(&self, entrants: &mut Vec<Entrant>) {
        let role = |entrant: &Entrant| entrant.viewer.role(&self.cached.save);
        for stranger in entrants.extract_if(.., |entrant| role(entrant).is_err()) {
            let refusal = role(&stranger);
            let _ = stranger.admitted.send(refusal);
        }
    }

    pub(super) async fn admit(&mut self, entrants: &mut Vec<Entrant>) -> Result<(), Problem> {
        let mut first_sight = SceneFrames::new(self.cached.save.scene(Role::Player)?, &mut None);
        let mut board_only = first_sight.board_only();
        let mut visitors = Vec::new();
        for Entrant {
            viewer,
            hello,
            link,
            admitted,
        } in entrants.drain(..)
        {
            let save = &self.cached.save;
            let role = viewer
                .role(save)
                .and_then(|role| check_stage(&viewer, role))
                .and_then(|role| self.check_room_for(role));
            let Ok(role) = role else {
                let _ = admitted.send(role);
                continue;
            };
            // A socket that has gone meanwhile may have sent its last event already.
            if admitted.send(Ok(role)).is_err() {
                continue;
            }
            let spectator = save
                .scope(&viewer.pass)
                .map(|scope| Spectator::new(scope, viewer.stage));
            viewer.writer.send_message(&ServerMessage::Welcome(Welcome {
                cookie: viewer.cookie,
                scope: spectator.map(Spectator::scope),
                link,
                ..self.app.welcome(role, self.cached.id().to_string(), &hello)
            }));
            if let Some(spectator) = spectator {
                let sight = match spectator.scope() {
                    Scope::All => &mut first_sight,
                    Scope::Board => &mut board_only,
                };
                sight
                    .shared_frames()
                    .iter()
                    .for_each(|frame| viewer.writer.send(frame));
                self.presence.greet_spectator(&viewer, spectator.scope());
                self.greet_with_tally(&viewer);
                self.audience.add(viewer, spectator);
                continue;
            }
            let mut member = Member::new(Arc::clone(&viewer), role, hello);
            if role == Role::Guest {
                let scene = save.scene(role)?;
                self.invited = Some(scene.clone());
                member.show(save, &mut SceneFrames::new(scene, &mut None));
            } else {
                member.show(save, &mut first_sight);
                member.show_access(save);
                visitors.push(viewer);
            }
            if member.is_shown(&first_sight.scene) {
                self.greet_with_tally(&member.viewer);
            }
            self.members.reserve_exact(1);
            self.members.push(member);
        }
        self.note_visits(&visitors).await;
        Ok(())
    }

    /// A visit renews the save's expiry. If the store is too full for that, the next one will.
    async fn note_visits(&mut self, visitors: &[Arc<Viewer>]) {
        let (before, now) = (self.cached.revision(), self.app.store.now());
        let noted = self.cached.transact(&self.app, |draft| {
            visitors
                .iter()
                .for_each(|viewer| draft.visit(viewer.sender(now)));
            Ok(())
        });
        if noted.await.is_err() || self.cached.revision() != before {
            self.handle.notify(Event::Reread);
        }
    }

    fn check_room_for(&self, role: Role) -> Result<Role, Problem> {
        let limits = &self.app.limits;
        if role == Role::Spectator {
            if self.audience.len() + self.presence.watchers_elsewhere()
                >= limits.max_spectators.get() as usize
            {
                return Err(limit_reached(
                    "max-spectators",
                    say!(
                        "error.many-spectators",
                        "This game has as many spectators as it can take."
                    ),
                ));
            }
        } else if self
            .members
            .iter()
            .filter(|member| member.role == role)
            .count()
            >= limits.max_sockets_per_save.get() as usize
        {
            let why = match role {
                Role::Guest => say!(
                    "error.many-guests",
                    "This game has as many guests as it can take. Ask for a watch link."
                ),
                _ => say!(
                    "error.many-tabs",
                    "This game is open in too many tabs. Close one."
                ),
            };
            return Err(limit_reached("max-sockets-per-save", why));
        }
        Ok(role)
    }
}

fn check_stage(viewer: &Viewer, role: Role) -> Result<Role, Problem> {
    if viewer.stage && role != Role::Spectator {
        let why = say!(
            "error.stage-link",
            "A stage needs a watch link, and this is an invitation."
        );
        return Err(Problem::new(ErrorCode::LinkEnded, why));
    }
    Ok(role)
}
