//! The engine's searches that commands depend on. They may take long, so the caller runs them
//! wherever suits it and hands the results to the next draft.

use std::sync::Arc;

use meowdoku_core::{Board, Hint, Puzzle, full_hint, hint};

use crate::{Marks, draft::Halt, layout::Unplayable, parts::Layout, wire::Origin};

/// One search.
#[derive(Debug, PartialEq, Eq)]
pub struct Job(Question);

#[derive(Debug, PartialEq, Eq)]
enum Question {
    Admit(Puzzle, Origin),
    Hint {
        layout: Arc<Layout>,
        marks: Marks,
        auto_cross: bool,
        full: bool,
    },
}

#[derive(Debug)]
enum Finding {
    Admit(Result<Arc<Layout>, Unplayable>),
    Hint(Box<Hint>),
}

/// A job with its result.
#[derive(Debug)]
pub struct Done(Question, Finding);

impl Job {
    /// Does the search.
    pub fn run(self) -> Done {
        let finding = match &self.0 {
            Question::Admit(puzzle, origin) => {
                Finding::Admit(Layout::new(puzzle.clone(), None, origin.clone()).map(Arc::new))
            }
            Question::Hint {
                layout,
                marks,
                auto_cross,
                full,
            } => {
                let find = if *full { full_hint } else { hint };
                Finding::Hint(Box::new(find(
                    &board(layout, marks),
                    &layout.solution,
                    *auto_cross,
                )))
            }
        };
        Done(self.0, finding)
    }
}

/// The results gathered for one change to a save.
#[derive(Debug, Default)]
pub struct Worked(Vec<Done>);

impl Worked {
    /// Adds a result.
    pub fn add(&mut self, done: Done) {
        self.0.push(done);
    }

    pub(crate) fn admit(
        &self,
        puzzle: Puzzle,
        origin: Origin,
    ) -> Result<Result<Arc<Layout>, Unplayable>, Halt> {
        match self.finding(Question::Admit(puzzle, origin))? {
            Finding::Admit(layout) => Ok(layout.clone()),
            Finding::Hint(_) => unreachable!("a finding is of its question's kind"),
        }
    }

    pub(crate) fn hint(
        &self,
        layout: &Arc<Layout>,
        marks: &Marks,
        auto_cross: bool,
        full: bool,
    ) -> Result<&Hint, Halt> {
        match self.finding(Question::Hint {
            layout: Arc::clone(layout),
            marks: marks.clone(),
            auto_cross,
            full,
        })? {
            Finding::Hint(hint) => Ok(hint),
            Finding::Admit(_) => unreachable!("a finding is of its question's kind"),
        }
    }

    fn finding(&self, question: Question) -> Result<&Finding, Halt> {
        let done = self.0.iter().find(|done| done.0 == question);
        done.map(|done| &done.1)
            .ok_or_else(|| Halt::Work(Box::new(Job(question))))
    }
}

/// The core's view of a run's marks.
pub(crate) fn board<'a>(layout: &'a Layout, marks: &Marks) -> Board<'a> {
    Board::with_marks(&layout.puzzle, marks.to_vec()).expect("a run's marks fit its layout")
}
