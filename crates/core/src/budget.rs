//! The bound on every search. It counts work, not time, so results never depend on the machine.

/// The search used up its work budget before it could count the solutions.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this puzzle is too hard to settle within the work budget")]
#[non_exhaustive]
pub struct TooHard;

/// Work left to do. One unit is about one pass over the open units of a position.
pub(crate) struct Budget(u64);

impl Budget {
    pub fn new(work: u64) -> Self {
        Self(work)
    }

    pub fn spend(&mut self, work: u64) -> Result<(), TooHard> {
        let enough = self.0 >= work;
        self.0 = self.0.saturating_sub(work);
        if enough { Ok(()) } else { Err(TooHard) }
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Runs a task on at most `work` of what is left, and charges what it used.
    pub fn lend<T>(&mut self, work: u64, task: impl FnOnce(&mut Self) -> T) -> T {
        let lent = work.min(self.0);
        let mut part = Self(lent);
        let result = task(&mut part);
        self.0 -= lent - part.0;
        result
    }
}
