//! A set of numbers that mostly come in rows, such as solved levels and days.

use serde::{Deserialize, Serialize};

/// The first and last number of each row. Rows are in order, and no two meet.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ranges(Vec<(i32, i32)>);

impl Ranges {
    pub fn insert(&mut self, number: i32) {
        let start = self.0.partition_point(|&(_, last)| last < number - 1);
        let end = self.0.partition_point(|&(first, _)| first <= number + 1);
        let met = self.0[start..end].iter();
        let joined = met.fold((number, number), |all, row| {
            (all.0.min(row.0), all.1.max(row.1))
        });
        self.0.splice(start..end, [joined]);
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, i32)> {
        self.0.iter().copied()
    }
}
