//! The named colours of regions.

use crate::Puzzle;

/// The colour of a region: a name that hints use, and a fill for each theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    name: &'static str,
    light: [u8; 3],
    dark: [u8; 3],
}

impl Colour {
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

const PALETTE: [Colour; 26] = [
    Colour::new("yellow", 0xf7dc6f, 0xdec663),
    Colour::new("blue", 0x7fa8ee, 0x7297d6),
    Colour::new("pink", 0xf7b3d0, 0xdea1bb),
    Colour::new("mint", 0xb5ecd0, 0xa2d4bb),
    Colour::new("orange", 0xf5a054, 0xdc904b),
    Colour::new("purple", 0xb08be0, 0x9e7dc9),
    Colour::new("white", 0xf8f5ef, 0xdfdcd7),
    Colour::new("green", 0x72bd74, 0x66aa68),
    Colour::new("red", 0xee7670, 0xd66a64),
    Colour::new("grey", 0xb4b4b8, 0xa2a2a5),
    Colour::new("sky", 0xb3e0fa, 0xa1c9e1),
    Colour::new("brown", 0xb98f6e, 0xa68063),
    Colour::new("lime", 0xc6e265, 0xb2cb5a),
    Colour::new("teal", 0x52b5b0, 0x49a29e),
    Colour::new("lilac", 0xdcc8f5, 0xc6b4dc),
    Colour::new("peach", 0xfcd0b0, 0xe2bb9e),
    Colour::new("olive", 0xa8a852, 0x979749),
    Colour::new("magenta", 0xe07ad0, 0xc96dbb),
    Colour::new("aqua", 0x6fe3e6, 0x63cccf),
    Colour::new("gold", 0xddb432, 0xc6a22d),
    Colour::new("cream", 0xfbf0c4, 0xe1d8b0),
    Colour::new("coral", 0xfa9886, 0xe18878),
    Colour::new("slate", 0x8497ab, 0x768799),
    Colour::new("sand", 0xd9c49c, 0xc3b08c),
    Colour::new("rose", 0xd98a9f, 0xc37c8f),
    Colour::new("sage", 0xa9c2a0, 0x98ae90),
];

pub(crate) fn assign(puzzle: &Puzzle) -> Vec<Colour> {
    PALETTE[..puzzle.size()].to_vec()
}
