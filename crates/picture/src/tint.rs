//! Colours as they are measured and compared. Distances are in levels of an 8-bit channel.

pub type Rgb = [u8; 3];

/// A pixel's lightness. Compression keeps it sharper than the hue, so lines are found by it.
#[inline]
pub fn luma([red, green, blue]: Rgb) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
}

/// An sRGB colour that need not be a whole number.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tint(pub [f32; 3]);

impl From<Rgb> for Tint {
    fn from(pixel: Rgb) -> Self {
        Self(pixel.map(f32::from))
    }
}

impl Tint {
    pub fn mean(tints: impl IntoIterator<Item = Self>) -> Self {
        let (mut sum, mut count) = ([0.0; 3], 0.0_f32);
        for Self(tint) in tints {
            sum = [0, 1, 2].map(|channel| sum[channel] + tint[channel]);
            count += 1.0;
        }
        Self(sum.map(|sum| sum / count.max(1.0)))
    }

    pub fn rgb(self) -> Rgb {
        self.0.map(|channel| channel.round() as u8)
    }

    #[inline]
    pub fn luma(self) -> f32 {
        let [red, green, blue] = self.0;
        0.299 * red + 0.587 * green + 0.114 * blue
    }

    /// The colour that is this share of the way to the other.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self([0, 1, 2].map(|at| self.0[at] + (other.0[at] - self.0[at]) * share))
    }

    /// How unlike two fills are, in JPEG's colour space, where its errors are alike every way.
    pub fn distance(self, other: Self) -> f32 {
        self.weighted_distance(other, 1.0)
    }

    /// How well one colour shows on another. Hue counts for less, since compression smears it.
    #[inline]
    pub fn contrast(self, other: Self) -> f32 {
        self.weighted_distance(other, 0.5)
    }

    #[inline]
    fn weighted_distance(self, other: Self, hue: f32) -> f32 {
        let change = Self([0, 1, 2].map(|at| self.0[at] - other.0[at]));
        let luma = change.luma();
        let blue = (change.0[2] - luma) * 0.564 * hue;
        let red = (change.0[0] - luma) * 0.713 * hue;
        (luma * luma + blue * blue + red * red).sqrt()
    }
}
