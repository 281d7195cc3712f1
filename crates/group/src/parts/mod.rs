//! What is stored of a group. The types refuse unknown fields, so a node never rewrites what it does not understand.

mod day;
mod head;
mod race;

pub(crate) use self::{
    day::{Day, Entry, Solve},
    head::{FORMAT, Head, Member, Secret},
    race::{Outcome, Race, Racer},
};
