//! Which guest placed which of a run's cats.

use meowdoku_core::{Mark, Solution, Square};
use serde::{Deserialize, Serialize};

use crate::{
    guest::Guest,
    wire::{self, Change, Seat},
};

/// Only the solution's cats are listed, each once, so there are no more credits than rows. For the
/// same reason they are kept from view until the run is solved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Credits(Vec<Credit>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Credit {
    guest: Seat,
    /// As of their latest mark.
    name: String,
    cats: Vec<Square>,
}

impl Credits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Notes the changes of an edit, which is the player's if there is no `guest`.
    pub fn note(&mut self, changes: &[Change], guest: Option<&Guest>, solution: &Solution) {
        if let Some(guest) = guest {
            match self.0.iter_mut().find(|credit| credit.guest == guest.id) {
                Some(credit) => credit.name.clone_from(&guest.name),
                None => self.0.push(Credit {
                    guest: guest.id,
                    name: guest.name.clone(),
                    cats: Vec::new(),
                }),
            }
        }
        for credit in &mut self.0 {
            let is_author = guest.is_some_and(|guest| guest.id == credit.guest);
            for &Change { square, to, .. } in changes {
                credit.cats.retain(|&cat| cat != square);
                if is_author && to == Mark::Cat && solution.contains(square) {
                    credit.cats.push(square);
                }
            }
        }
        self.0.retain(|credit| !credit.cats.is_empty());
    }

    pub fn shown(&self) -> Vec<wire::Credit> {
        let shown = |credit: &Credit| wire::Credit {
            name: credit.name.clone(),
            cats: credit.cats.clone(),
        };
        self.0.iter().map(shown).collect()
    }
}
