//! Generated names for puzzles, and for guests who have not chosen one.

use crate::{key::Digest, wire::PuzzleId};

const MOODS: [&str; 24] = [
    "Bold", "Breezy", "Bright", "Cosy", "Curious", "Dapper", "Dreamy", "Drowsy", "Fluffy",
    "Gentle", "Jolly", "Lucky", "Mellow", "Merry", "Misty", "Nimble", "Plucky", "Quiet", "Sleek",
    "Snug", "Sunny", "Velvet", "Wily", "Zesty",
];
const CATS: [&str; 16] = [
    "Bengal", "Birman", "Bobtail", "Calico", "Ginger", "Kitten", "Lynx", "Manx", "Moggy", "Mouser",
    "Ocelot", "Ragdoll", "Siamese", "Sphynx", "Tabby", "Tortie",
];
const PLACES: [&str; 24] = [
    "Alley",
    "Attic",
    "Balcony",
    "Barn",
    "Basket",
    "Bookshelf",
    "Cellar",
    "Courtyard",
    "Cushion",
    "Doorstep",
    "Garden",
    "Hammock",
    "Harbour",
    "Hayloft",
    "Hearth",
    "Kitchen",
    "Landing",
    "Meadow",
    "Orchard",
    "Pantry",
    "Porch",
    "Rooftop",
    "Stairway",
    "Window",
];

fn pair(second: &[&str], seed: &str) -> String {
    let [mood, noun] = Digest::of("name", seed.as_bytes())
        .prefix()
        .map(usize::from);
    format!(
        "{} {}",
        MOODS[mood % MOODS.len()],
        second[noun % second.len()]
    )
}

/// The name of the guest whose browser keeps `alias`.
pub(crate) fn guest_name(alias: &str) -> String {
    pair(&CATS, alias)
}

/// A player makes many puzzles, so two words alone would soon come round again.
pub(crate) fn generated(id: PuzzleId) -> String {
    let number = u32::from_be_bytes(Digest::of("number", id.to_string().as_bytes()).prefix());
    format!("{} {}", puzzle(id), 100 + number % 900)
}

pub(crate) fn puzzle(id: PuzzleId) -> String {
    pair(&PLACES, &id.to_string())
}
