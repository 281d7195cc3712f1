//! The named colours of regions.

mod assign;
mod vision;

use crate::puzzle::MAX_SIZE;

/// The colour of a region: a name that hints use, and a fill for each theme.
///
/// Ink as dark as `#382d36` reads on every fill, in both themes, at a contrast of 4.5 to 1 or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    name: &'static str,
    light: [u8; 3],
    dark: [u8; 3],
}

impl Colour {
    /// Every colour. A puzzle of size N uses the first N.
    pub const ALL: &[Self] = &PALETTE;

    const fn new(name: &'static str, light: u32, dark: u32) -> Self {
        const fn rgb(hex: u32) -> [u8; 3] {
            let [_, red, green, blue] = hex.to_be_bytes();
            [red, green, blue]
        }
        Self {
            name,
            light: rgb(light),
            dark: rgb(dark),
        }
    }

    /// One lower-case word, such as `mint`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The sRGB fill in the light theme.
    pub fn light(self) -> [u8; 3] {
        self.light
    }

    /// The sRGB fill in the dark theme.
    pub fn dark(self) -> [u8; 3] {
        self.dark
    }
}

/// Small puzzles use only the first few, so plain names and distinct fills come first.
const PALETTE: [Colour; MAX_SIZE] = [
    Colour::new("yellow", 0xfde881, 0xebd366),
    Colour::new("blue", 0x85b2fd, 0x77a5f4),
    Colour::new("pink", 0xf8b8d3, 0xe5a3c2),
    Colour::new("mint", 0xc0f9e1, 0xa2e5c9),
    Colour::new("orange", 0xf2a24f, 0xe0903b),
    Colour::new("purple", 0xaf8bd8, 0xac8bd5),
    Colour::new("green", 0x78c27c, 0x5eaa6a),
    Colour::new("red", 0xec7b70, 0xea786c),
    Colour::new("grey", 0xbdbbbd, 0xaaa7aa),
    Colour::new("sky", 0xb4e2fd, 0x99cdf1),
    Colour::new("brown", 0xbd9272, 0xb9926e),
    Colour::new("teal", 0x4db5b2, 0x44a8a7),
    Colour::new("lime", 0xc8e467, 0xaecd54),
    Colour::new("lilac", 0xdecdfb, 0xc8b4ec),
    Colour::new("cream", 0xfdf4ce, 0xe8dbb4),
    Colour::new("peach", 0xfdd0af, 0xefb897),
    Colour::new("olive", 0xaaa94f, 0x9f9d4b),
    Colour::new("magenta", 0xe981d8, 0xdb75ca),
    Colour::new("aqua", 0x6be4e8, 0x5acdd4),
    Colour::new("gold", 0xe0b62f, 0xcda52a),
    Colour::new("white", 0xfdfdfd, 0xe3e5e8),
    Colour::new("coral", 0xfd9e8a, 0xf08f7b),
    Colour::new("slate", 0x8c9fb4, 0x879caf),
    Colour::new("sand", 0xdcc89d, 0xc5b187),
    Colour::new("rose", 0xdd90a6, 0xd0839b),
    Colour::new("sage", 0xa9c4a0, 0x92b18d),
];
