//! Couriers that take a save's notes to its group, slowly and unreliably, and what must hold of notes.

use super::*;
use crate::tests::groups::FAMILY;

#[derive(Default)]
pub struct Couriers {
    /// What each has read from the save and has yet to hand over.
    carried: [Vec<Note>; 2],
    /// What the group has been given.
    heard: Vec<Note>,
}

impl Store {
    /// Lets a courier take its next step, or the player join or leave.
    pub fn run_errand(&mut self, chance: &mut Chance) -> Checked {
        let save = self.latest().disk.whole();
        let member = !save.memberships().unwrap().is_empty();
        if !member {
            let name = Nickname::person("Ana").unwrap();
            return self.change(|draft, sender| {
                draft.join_group(sender, FAMILY, salt(1), &name).map(drop)
            });
        }
        if chance.below(16) == 0 {
            return self.change(|draft, sender| draft.leave_group(sender, FAMILY));
        }
        let carried = &mut self.couriers.carried[chance.below(2)];
        let notes = std::mem::take(carried);
        if notes.is_empty() {
            *carried = save.notes().unwrap();
            return Ok(());
        }
        if notes.iter().any(|note| self.couriers.heard.contains(note)) {
            chance.note("repeated note");
        }
        if notes
            .iter()
            .any(|note| matches!(note.news, News::Solved { .. }))
        {
            chance.note("solve delivered");
        }
        self.couriers.heard.extend(notes.clone());
        if chance.fault("lost courier", 30) {
            return Ok(());
        }
        self.change(|draft, _| draft.delivered(&notes))
    }

    fn change(&mut self, change: impl Fn(&mut Draft, Sender) -> Result<(), Halt>) -> Checked {
        let Version { disk, model, .. } = self.latest().clone();
        let pass = owner();
        let sender = Sender {
            pass: &pass,
            device_name: "Phone",
            now: self.now,
        };
        let drafted = disk.draft(&mut disk.whole(), self.caps, |draft| change(draft, sender));
        drafted
            .unwrap()
            .1
            .map_or(Ok(()), |writes| self.commit(&writes, model).map(drop))
    }
}

impl Couriers {
    /// Whatever a commit does, the group has or will get each thing that it should know, and a solve is told once.
    pub fn check(&self, before: &Save, after: &Save) -> Checked {
        let (earlier, waiting) = (before.notes().unwrap(), after.notes().unwrap());
        let told = |member, wanted: &dyn Fn(&News) -> bool| {
            let mut notes = waiting.iter().chain(&self.heard);
            ensure(
                notes.any(|note| note.member == member && wanted(&note.news)),
                || format!("a note was lost between {earlier:?} and {waiting:?}"),
            )
        };
        let (stayed, stays) = (before.memberships().unwrap(), after.memberships().unwrap());
        for left in stayed.iter().filter(|stay| !stays.contains(stay)) {
            told(left.member, &|news| *news == News::Leave)?;
        }
        // A save that has dropped solves cannot say which was the first.
        let Some(stay) = stays.first().filter(|_| after.head().solves.start == 0) else {
            return Ok(());
        };
        told(stay.member, &|news| matches!(news, News::Join { .. }))?;
        if let Some(first) = first_solve(after) {
            told(
                stay.member,
                &|news| matches!(*news, News::Solved { ms, rank, .. } if (ms, rank) == (first.ms, first.rank)),
            )?;
        } else if after
            .board(id_of(DAILY))
            .is_some_and(|board| board.clock.begun)
        {
            told(stay.member, &|news| matches!(news, News::Began { .. }))?;
        }
        let is_new_solve =
            |note| !earlier.contains(note) && matches!(note.news, News::Solved { .. });
        let had_told = stayed == stays && first_solve(before).is_some();
        ensure(!(had_told && waiting.iter().any(is_new_solve)), || {
            format!("a solve was told twice: {waiting:?}")
        })
    }
}

fn first_solve(save: &Save) -> Option<SolveInfo> {
    let mut solves = save.history(&owner()).unwrap().solves.into_iter();
    solves.find(|solve| solve.first && solve.puzzle == id_of(DAILY))
}
