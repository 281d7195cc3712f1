//! Plain pictures of boards, for the tests of the commands and of the route.

use png::{BitDepth, ColorType, Encoder};

const FILLS: [[u8; 3]; 5] = [
    [240, 120, 110],
    [120, 170, 240],
    [130, 200, 130],
    [240, 210, 110],
    [200, 90, 220],
];

/// A PNG of tiles lettered from `A` to `E`, with these marks. Spaces part the rows of both.
pub fn tiles(rows: &str, marks: &str) -> Vec<u8> {
    let side = 50 * rows.split(' ').count();
    let square = |text: &str, at: usize| {
        text.split(' ').nth(at / side / 50).unwrap().as_bytes()[at % side / 50]
    };
    let pixel = |at: usize| {
        let [x, y] = [at % side % 50, at / side % 50].map(|at| at.abs_diff(25));
        match square(marks, at) {
            _ if x.max(y) > 22 => [255; 3],
            b'c' if x * x + y * y < 200 => [0; 3],
            b'x' if x.abs_diff(y) < 3 && x < 10 => [0; 3],
            _ => FILLS[usize::from(square(rows, at) - b'A')],
        }
    };
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, side as u32, side as u32);
    encoder.set_color(ColorType::Rgb);
    let pixels: Vec<_> = (0..side * side).flat_map(pixel).collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    file
}

/// A PNG of a few kilobytes that decodes to four bytes for each pixel.
pub fn blank(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::One);
    encoder.set_palette([0; 3].as_slice());
    encoder.set_trns([9].as_slice());
    encoder.set_compression(png::Compression::Fastest);
    let bits = vec![0; (width.div_ceil(8) * height) as usize];
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&bits)
        .unwrap();
    file
}
