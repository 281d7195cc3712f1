//! A room shows the save to those who may see it.

use meowdoku_save::{
    Scene,
    wire::{Problem, Role},
};

use super::{Room, audience::Spectator, scene_frames::SceneFrames};

impl Room {
    /// Sends away whoever the save, as it is about to be shown, no longer lets in.
    pub(super) fn check_access(&mut self) {
        let save = &self.cached.save;
        let access = Some(save.access_mark());
        if self.access == access {
            return;
        }
        self.access = access;
        self.audience.retain(|viewer| {
            let role = viewer.role(save).map(drop);
            role.inspect_err(|_| self.handle.withdraw(viewer))
        });
        self.members.retain(|member| {
            member
                .viewer
                .role(save)
                .map_err(|problem| member.viewer.writer.close(problem))
                .is_ok()
        });
        self.members
            .iter()
            .for_each(|member| member.show_access(save));
    }

    /// Sends frames to those for whom something changed: first the members, who wait for acks.
    pub(super) async fn show(&mut self) -> Result<(), Problem> {
        let mut selected =
            SceneFrames::new(self.cached.save.scene(Role::Player)?, &mut self.selected);
        self.collect_reactions_to(&selected.scene);
        let save = &self.cached.save;
        let has_guests = self.members.iter().any(|member| member.role == Role::Guest);
        if has_guests {
            let mut invited = SceneFrames::new(save.scene(Role::Guest)?, &mut self.invited);
            self.members
                .iter_mut()
                .filter(|member| member.role == Role::Guest)
                .for_each(|guest| guest.show(save, &mut invited));
        } else {
            self.invited = None;
        }
        self.members
            .iter_mut()
            .filter(|member| member.role == Role::Player)
            .for_each(|player| player.show(save, &mut selected));
        if self.audience.has(&Spectator::OF_BOARD) {
            let frames = selected.board_only().shared_frames();
            Box::pin(self.audience.show(&Spectator::OF_BOARD, &frames)).await;
        }
        if self.audience.has(&[Spectator::OfAll]) {
            let frames = selected.shared_frames();
            Box::pin(self.audience.show(&[Spectator::OfAll], &frames)).await;
        }
        Ok(())
    }

    pub(super) async fn show_presence(&mut self) {
        if !self.cached.save.is_shared() && !self.presence.is_live() {
            return;
        }
        let shown = [&self.selected, &self.invited].map(|scene| scene.as_ref().map(Scene::puzzle));
        let update =
            self.presence
                .update(&self.cached.save, &mut self.members, &self.audience, shown);
        if let (Some(report), Some(subscription)) = (Box::pin(update).await, &self.subscription) {
            let publisher = self.publisher.get_or_insert_default();
            publisher.publish(&self.app.store, self.cached.id(), subscription.id(), report);
        }
    }
}
