//! Turns a file into pixels, having checked its size against the limits.

use std::fmt::Display;
use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{colorspace::ColorSpace, options::DecoderOptions};

use crate::PictureError;
use crate::raster::Raster;
use crate::tint::Rgb;

/// A kind of file that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Format {
    Png,
    Jpeg,
    WebP,
}

impl Format {
    /// How many of a file's first bytes [`of`](Self::of) needs.
    pub const SIGNATURE: usize = 12;

    /// The format of a file that starts with these bytes.
    pub fn of(start: &[u8]) -> Option<Self> {
        match start {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, kind @ ..] if kind.starts_with(b"WEBP") => {
                Some(Self::WebP)
            }
            _ => None,
        }
    }
}

/// The largest file that is decoded. Decoding takes up to ten bytes of memory for each pixel.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The length of the file.
    pub bytes: usize,
    /// Its width times its height.
    pub pixels: usize,
}

impl Limits {
    /// For a file as it was saved. An 8K screen has 33 million pixels.
    pub const FILE: Self = Self {
        bytes: 64 << 20,
        pixels: 40_000_000,
    };

    fn admit(self, width: usize, height: usize) -> Result<(), PictureError> {
        let limit = self.pixels;
        match width.saturating_mul(height) <= limit {
            true => Ok(()),
            false => Err(PictureError::Pixels {
                width,
                height,
                limit,
            }),
        }
    }
}

/// A larger picture is shrunk by a whole factor. The largest phone screens stay as they are.
const WORKING_PIXELS: usize = 5_000_000;

/// What a decoder gives: one to four bytes for each pixel, of which a second or fourth is opacity.
struct Samples {
    width: usize,
    height: usize,
    bytes: Vec<u8>,
}

pub fn decode(file: &[u8], limits: Limits) -> Result<Raster<Rgb>, PictureError> {
    let format = Format::of(file).ok_or(PictureError::Format)?;
    if file.len() > limits.bytes {
        let limit = limits.bytes;
        return Err(PictureError::Bytes { limit });
    }
    let samples = match format {
        Format::Png => png(file, limits),
        Format::Jpeg => jpeg(file, limits),
        Format::WebP => webp(file, limits),
    }?;
    match samples
        .bytes
        .len()
        .checked_div(samples.width * samples.height)
    {
        Some(1) => shrink(&samples, |[grey]| [grey; 3]),
        Some(2) => shrink(&samples, |[grey, alpha]| on_white([grey; 3], alpha)),
        Some(3) => shrink(&samples, |rgb| rgb),
        Some(4) => shrink(&samples, |[r, g, b, alpha]| on_white([r, g, b], alpha)),
        _ => None,
    }
    .ok_or(PictureError::NoBoard)
}

fn png(file: &[u8], limits: Limits) -> Result<Samples, PictureError> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    limits.admit(width as usize, height as usize)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    bytes.truncate(frame.buffer_size());
    Ok(Samples {
        width: frame.width as usize,
        height: frame.height as usize,
        bytes,
    })
}

fn jpeg(file: &[u8], limits: Limits) -> Result<Samples, PictureError> {
    // A lenient decoder paints what is missing in grey, which could pass for a region.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    // A height of 0 is one that the file states only at its end.
    limits.admit(width, if height == 0 { u16::MAX.into() } else { height })?;
    let bytes = decoder.decode().map_err(damaged)?;
    Ok(Samples {
        width,
        height,
        bytes,
    })
}

fn webp(file: &[u8], limits: Limits) -> Result<Samples, PictureError> {
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let (width, height) = (width as usize, height as usize);
    limits.admit(width, height)?;
    // A lossy frame states a size of its own, which the decoder believes until it has finished.
    for header in file.array_windows::<18>() {
        if let [b'V', b'P', b'8', b' ', .., 0x9d, 0x01, 0x2a, a, b, c, d] = *header {
            let side = |bytes| usize::from(u16::from_le_bytes(bytes) & 0x3fff);
            limits.admit(side([a, b]), side([c, d]))?;
        }
    }
    let mut bytes = vec![0; decoder.output_buffer_size().unwrap_or(0)];
    decoder.read_image(&mut bytes).map_err(damaged)?;
    Ok(Samples {
        width,
        height,
        bytes,
    })
}

fn damaged(cause: impl Display) -> PictureError {
    let cause = cause.to_string().replace(char::is_control, " ");
    PictureError::Damaged(cause.trim().to_owned())
}

fn on_white(colour: Rgb, alpha: u8) -> Rgb {
    if alpha == u8::MAX {
        return colour;
    }
    colour.map(|channel| 255 - (u16::from(255 - channel) * u16::from(alpha) / 255) as u8)
}

/// The picture at its working size, unless it is so thin that nothing is left.
fn shrink<const N: usize>(samples: &Samples, rgb: impl Fn([u8; N]) -> Rgb) -> Option<Raster<Rgb>> {
    let source = samples.bytes.as_chunks::<N>().0;
    let factor = (1..).find(|factor| source.len() <= WORKING_PIXELS * factor * factor)?;
    let (width, height) = (samples.width / factor, samples.height / factor);
    let mean = |at: usize| {
        let corner = (at / width * samples.width + at % width) * factor;
        let mut sum = [0; 3];
        for row in 0..factor {
            for &pixel in &source[corner + row * samples.width..][..factor] {
                let colour = rgb(pixel);
                sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
            }
        }
        sum.map(|sum| (sum / (factor * factor) as u32) as u8)
    };
    let pixels: Vec<_> = match factor {
        1 => source.iter().map(|&pixel| rgb(pixel)).collect(),
        _ => (0..width * height).map(mean).collect(),
    };
    (!pixels.is_empty()).then_some(Raster {
        width,
        height,
        pixels,
    })
}
