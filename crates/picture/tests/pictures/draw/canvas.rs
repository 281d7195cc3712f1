//! Paints smooth-edged shapes, and saves the result as a file.

pub type Colour = [u8; 3];
pub type Point = [f32; 2];

#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

pub fn mix(under: Colour, over: Colour, share: f32) -> Colour {
    [0, 1, 2]
        .map(|at| (f32::from(under[at]) * (1.0 - share) + f32::from(over[at]) * share + 0.5) as u8)
}

impl Canvas {
    pub fn new(width: usize, height: usize, colour: Colour) -> Self {
        Self {
            width,
            height,
            pixels: vec![colour; width * height],
        }
    }

    /// Paints within `[left, top, right, bottom]`, as much of each pixel as `cover` says.
    fn paint(&mut self, bounds: [f32; 4], colour: Colour, cover: impl Fn(Point) -> f32) {
        let [left, top, right, bottom] = bounds;
        for y in (top - 1.0) as usize..((bottom + 2.0) as usize).min(self.height) {
            for x in (left - 1.0) as usize..((right + 2.0) as usize).min(self.width) {
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = mix(
                    *pixel,
                    colour,
                    cover([x as f32 + 0.5, y as f32 + 0.5]).clamp(0.0, 1.0),
                );
            }
        }
    }

    pub fn rectangle(&mut self, bounds: [f32; 4], radius: f32, colour: Colour, opacity: f32) {
        let [left, top, right, bottom] = bounds;
        let overlap =
            |at: f32, from: f32, to: f32| ((at + 0.5).min(to) - (at - 0.5).max(from)).max(0.0);
        self.paint(bounds, colour, |[x, y]| {
            let across = (left + radius - x).max(x - right + radius);
            let down = (top + radius - y).max(y - bottom + radius);
            opacity
                * match radius > 0.0 && across > 0.0 && down > 0.0 {
                    true => (radius + 0.5 - across.hypot(down)).min(1.0),
                    false => overlap(x, left, right) * overlap(y, top, bottom),
                }
        });
    }

    pub fn disc(&mut self, [x, y]: Point, radius: f32, colour: Colour) {
        self.rectangle(
            [x - radius, y - radius, x + radius, y + radius],
            radius,
            colour,
            1.0,
        );
    }

    pub fn stroke(&mut self, [ax, ay]: Point, [bx, by]: Point, width: f32, colour: Colour) {
        let bounds = [
            ax.min(bx) - width,
            ay.min(by) - width,
            ax.max(bx) + width,
            ay.max(by) + width,
        ];
        let (dx, dy) = (bx - ax, by - ay);
        self.paint(bounds, colour, |[x, y]| {
            let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
            (width / 2.0 + 0.5 - (x - ax - along * dx).hypot(y - ay - along * dy)).min(width)
        });
    }

    pub fn polygon(&mut self, corners: &[Point], colour: Colour) {
        let bounds = corners
            .iter()
            .fold([f32::MAX, f32::MAX, 0.0, 0.0], |[l, t, r, b], &[x, y]| {
                [l.min(x), t.min(y), r.max(x), b.max(y)]
            });
        let is_inside = |x: f32, y: f32| {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let crossed = sides.filter(|([ax, ay], [bx, by])| {
                (*ay > y) != (*by > y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
            });
            crossed.count() % 2 == 1
        };
        self.paint(bounds, colour, |[x, y]| {
            let spots = [[-0.37, -0.12], [0.12, -0.37], [0.37, 0.12], [-0.12, 0.37]];
            spots
                .iter()
                .filter(|[dx, dy]| is_inside(x + dx, y + dy))
                .count() as f32
                / 4.0
        });
    }

    pub fn cropped(&self, bounds: [f32; 4]) -> Self {
        let [left, top, right, bottom] = bounds.map(|at| at.round() as usize);
        let (right, bottom) = (right.min(self.width), bottom.min(self.height));
        let rows = self.pixels.chunks(self.width).take(bottom).skip(top);
        let pixels = rows.flat_map(|row| &row[left..right]).copied().collect();
        Self {
            width: right - left,
            height: bottom - top,
            pixels,
        }
    }

    /// With its longer side at most this long, each new pixel the mean of what it covers.
    pub fn shrunk(&self, longest: usize) -> Self {
        let factor = (self.width.max(self.height) as f32 / longest as f32).max(1.0);
        self.narrowed_and_turned(factor).narrowed_and_turned(factor)
    }

    fn narrowed_and_turned(&self, factor: f32) -> Self {
        let width = (self.width as f32 / factor) as usize;
        let mut turned = Self::new(self.height, width, [0; 3]);
        for (y, row) in self.pixels.chunks(self.width).enumerate() {
            for x in 0..width {
                let (from, to) = (x as f32 * factor, (x + 1) as f32 * factor);
                let mut sum = [0.5; 3];
                for (at, pixel) in row
                    .iter()
                    .enumerate()
                    .take(to as usize + 1)
                    .skip(from as usize)
                {
                    let share = ((at as f32 + 1.0).min(to) - (at as f32).max(from)) / factor;
                    sum = [0, 1, 2].map(|channel| sum[channel] + share * f32::from(pixel[channel]));
                }
                turned.pixels[x * self.height + y] = sum.map(|channel| channel as u8);
            }
        }
        turned
    }

    pub fn png(&self) -> Vec<u8> {
        png(
            self.width,
            self.height,
            png::ColorType::Rgb,
            png::BitDepth::Eight,
            self.pixels.as_flattened(),
        )
    }

    /// With the hue at half the resolution, as chat apps save it.
    pub fn jpeg(&self, quality: u8, is_progressive: bool) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, quality);
        encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_2_0);
        encoder.set_progressive(is_progressive);
        let (width, height) = (self.width as u16, self.height as u16);
        encoder
            .encode(
                self.pixels.as_flattened(),
                width,
                height,
                jpeg_encoder::ColorType::Rgb,
            )
            .unwrap();
        file
    }

    pub fn webp(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let (width, height) = (self.width as u32, self.height as u32);
        let encoder = image_webp::WebPEncoder::new(&mut file);
        encoder
            .encode(
                self.pixels.as_flattened(),
                width,
                height,
                image_webp::ColorType::Rgb8,
            )
            .unwrap();
        file
    }
}

pub fn png(
    width: usize,
    height: usize,
    colour: png::ColorType,
    depth: png::BitDepth,
    samples: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::Fast);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(samples)
        .unwrap();
    file
}
