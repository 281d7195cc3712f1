//! Sets of squares and of units as bits, which is what makes every search fast.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of squares, each by its place in reading order, in `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits<const W: usize>([u64; W]);

/// Evaluates `$body` with the constant `$w` set to enough words for a board of side `$size`.
///
/// Searches are compiled once for each width, so that small boards do not pay for large ones.
macro_rules! with_words {
    ($size:expr, $w:ident => $body:expr) => {
        match $size {
            0..=11 => {
                const $w: usize = 2;
                $body
            }
            12..=16 => {
                const $w: usize = 4;
                $body
            }
            _ => {
                const $w: usize = 11;
                $body
            }
        }
    };
}
pub(crate) use with_words;

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn one(square: usize) -> Self {
        Self(array::from_fn(|i| {
            u64::from(i == square / 64) << (square % 64)
        }))
    }

    pub fn insert(&mut self, square: usize) {
        self.0[square / 64] |= 1 << (square % 64);
    }

    pub fn remove(&mut self, square: usize) {
        self.0[square / 64] &= !(1 << (square % 64));
    }

    pub fn contains(self, square: usize) -> bool {
        self.0[square / 64] >> (square % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    /// The one square of a set that has exactly one.
    pub fn only(self) -> Option<usize> {
        // Cheaper than counting where the target has no instruction for that.
        let several_in_a_word = self
            .0
            .iter()
            .fold(0, |any, word| any | (word & word.wrapping_sub(1)));
        let words = self.0.iter().filter(|&&word| word != 0).count();
        if several_in_a_word == 0 && words == 1 {
            self.first()
        } else {
            None
        }
    }

    /// Each square moved `by` places on in reading order, where `by` is from 1 to 63.
    pub fn later(self, by: usize) -> Self {
        Self(array::from_fn(|i| {
            self.0[i] << by | if i > 0 { self.0[i - 1] >> (64 - by) } else { 0 }
        }))
    }

    /// Each square moved `by` places back in reading order, where `by` is from 1 to 63.
    pub fn earlier(self, by: usize) -> Self {
        Self(array::from_fn(|i| {
            self.0[i] >> by | self.0.get(i + 1).map_or(0, |next| next << (64 - by))
        }))
    }

    /// The squares in reading order.
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let (mut at, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                at += 1;
                word = *self.0.get(at)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(at * 64 + bit)
        })
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

macro_rules! operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $op for Bits<W> {
            type Output = Self;

            fn $method(mut self, other: Self) -> Self {
                self.$assign_method(other);
                self
            }
        }

        impl<const W: usize> $assign for Bits<W> {
            fn $assign_method(&mut self, other: Self) {
                for i in 0..W {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    self.0[i] = $word;
                }
            }
        }
    };
}
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

/// The places of the ones in a mask of rows, columns or regions, lowest first.
pub(crate) fn ones(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}
