//! A room shows the save to those who may see it.

use meowdoku_save::{
    Scene,
    wire::{Problem, Role},
};

use super::{Room, scene_frames::SceneFrames};

impl Room {
    /// Sends away whoever the save, as it is about to be shown, no longer lets in.
    pub(super) fn check_access(&mut self) {
        let save = &self.cached.save;
        let access = Some(save.access_mark());
        if self.access == access {
            return;
        }
        self.access = access;
        self.audience.retain(|viewer| viewer.role(save).map(drop));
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
        let save = &self.cached.save;
        let mut selected = SceneFrames::new(save.scene(Role::Player)?, &mut self.selected);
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
        if !self.audience.is_empty() {
            Box::pin(self.audience.show(&selected.shared_frames())).await;
        }
        Ok(())
    }

    pub(super) async fn show_presence(&mut self) {
        if !self.cached.save.is_shared() && !self.presence.is_live() {
            return;
        }
        let invited = self.invited.as_ref().map(Scene::puzzle);
        let update = self.presence.update(
            self.cached.save.is_shared(),
            &mut self.members,
            &self.audience,
            invited,
        );
        if let (Some(report), Some(subscription)) = (Box::pin(update).await, &self.subscription) {
            let publisher = self.publisher.get_or_insert_default();
            publisher.publish(&self.app.store, self.cached.id(), subscription.id(), report);
        }
    }
}
