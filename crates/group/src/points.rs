//! Points, which are the same for a daily and for a race.

/// What a finish earns: `place` counts from 1, and an unranked solve has none.
pub(crate) fn points(place: Option<usize>) -> u32 {
    match place {
        Some(1) => 5,
        Some(2) => 4,
        Some(3) => 3,
        Some(_) => 2,
        None => 1,
    }
}
