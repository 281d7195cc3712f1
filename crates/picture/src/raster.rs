//! A rectangle of pixels. The pixel in column `x` covers the positions from `x` to `x + 1`.

pub struct Raster<T> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<T>,
}

/// A position: x, then y. Indexing it by an axis, 0 or 1, lets one function serve both directions.
pub type Point = [f32; 2];

/// The point that is `across` on this axis and `along` on the other.
#[inline]
pub fn point(axis: usize, across: f32, along: f32) -> Point {
    match axis {
        0 => [across, along],
        _ => [along, across],
    }
}

impl<T: Copy> Raster<T> {
    pub fn extent(&self) -> Point {
        [self.width as f32, self.height as f32]
    }

    pub fn row(&self, y: usize) -> &[T] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The pixel at this position, or the nearest one.
    #[inline]
    pub fn at(&self, [x, y]: Point) -> T {
        let x = (x as u32 as usize).min(self.width - 1);
        let y = (y as u32 as usize).min(self.height - 1);
        self.pixels[y * self.width + x]
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Raster<U> {
        Raster {
            width: self.width,
            height: self.height,
            pixels: self.pixels.iter().map(|&pixel| convert(pixel)).collect(),
        }
    }
}

impl Raster<u8> {
    /// At half the width and height.
    pub fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let [upper, lower] = [0, 1].map(|row| self.row(2 * y + row).as_chunks::<2>().0);
            let mean = |(&[a, b], &[c, d]): (&[u8; 2], &[u8; 2])| {
                ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
            };
            pixels.extend(upper.iter().zip(lower).map(mean));
        }
        Self {
            width,
            height,
            pixels,
        }
    }
}
