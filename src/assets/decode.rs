//! An image file's pixels, with the faults that the image crate lets through caught.

use std::borrow::Cow;
use std::error::Error;
use std::io::Cursor;

use glam::Vec3;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::base::{Color, memory};

const MOST_PIXELS: u64 = 1 << 28;

pub fn pixels(bytes: &[u8]) -> Result<RgbaImage, Box<dyn Error>> {
    let bytes: Cow<[u8]> =
        bytes.strip_prefix(b"#?RGBE").map_or(bytes.into(), |rest| [b"#?RADIANCE", rest].concat().into());
    // Only TGA has no signature.
    let format = image::guess_format(&bytes).ok().filter(ImageFormat::reading_enabled).unwrap_or(ImageFormat::Tga);
    let mut reader = ImageReader::with_format(Cursor::new(&bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(|error| match format {
        ImageFormat::Tga => "it is not a PNG, JPEG, GIF, BMP, TGA, WebP or HDR image".into(),
        _ => Box::<dyn Error>::from(error),
    })?;
    let (width, height) = decoder.dimensions();
    let area = u64::from(width) * u64::from(height);
    if !(1..=MOST_PIXELS).contains(&area) {
        return Err(format!("it is {width}×{height}, and the limit is {MOST_PIXELS} pixels").into());
    }
    if is_cut_short(&bytes, format, area) {
        return Err(format!("it is cut short, for a picture of {width}×{height}").into());
    }
    memory::allow(decoder.total_bytes() as usize + 4 * area as usize).map_err(|error| error.message.clone())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    // An HDR file holds amounts of light, where the rest hold sRGB.
    if let DynamicImage::ImageRgb32F(light) = &mut image {
        for pixel in light.pixels_mut() {
            pixel.0 = Color::from_linear(Vec3::from(pixel.0).extend(1.0)).channels().truncate().as_vec3().into();
        }
    }
    let mut pixels = image.into_rgba8();
    // Old tools write a fourth byte of zeros that is not alpha.
    if matches!(format, ImageFormat::Tga | ImageFormat::Bmp) && pixels.pixels().all(|pixel| pixel[3] == 0) {
        pixels.pixels_mut().for_each(|pixel| pixel[3] = 255);
    }
    Ok(pixels)
}

/// These two decoders make up whatever is missing.
fn is_cut_short(bytes: &[u8], format: ImageFormat, area: u64) -> bool {
    let first =
        |marker: [u8; 2], from: usize| bytes[from..].windows(2).position(|pair| pair == marker).map(|at| from + at);
    match format {
        // Each block of 64 pixels takes at least a bit. The last scan is followed by an end marker.
        ImageFormat::Jpeg => {
            let last_scan = bytes
                .windows(4)
                .rposition(|start| start[..3] == [0xff, 0xda, 0] && matches!(start[3], 8 | 10 | 12 | 14));
            area > 512 * bytes.len() as u64 || last_scan.is_some_and(|scan| first([0xff, 0xd9], scan).is_none())
        }
        ImageFormat::Gif => area > (4096 * bytes.len() as u64).max(1 << 22),
        _ => false,
    }
}
