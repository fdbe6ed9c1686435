//! Textures made without a file.

use std::f32::consts::TAU;

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{DVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Coverage, Filter, Image, TextStyle, Texture, Typesetter, Wrap};
use crate::base::{Color, Result, bail, choice, digest};

choice!(Sweep, "gradient direction" { Down = "down", Right = "right", Radial = "radial" });

/// Patterns by a digest of what they were made from, since every edit runs the set-up that asks for them again.
#[derive(Default)]
pub struct Remembered {
    textures: FxHashMap<u64, Texture>,
    texels: u32,
}

impl Remembered {
    const MOST_TEXELS: u32 = 1 << 23;

    pub fn get(&mut self, recipe: impl std::hash::Hash, make: impl FnOnce() -> Result<Texture>) -> Result<Texture> {
        let key = digest(recipe);
        if !self.textures.contains_key(&key) {
            if self.texels > Self::MOST_TEXELS {
                *self = Self::default();
            }
            self.texels += self.textures.entry(key).or_insert(make()?).size().element_product();
        }
        Ok(self.textures[&key].clone())
    }
}

pub fn checker(first: Color, second: Color, cells: u32) -> Texture {
    let cell = (256 / cells).max(4);
    Image::painted(UVec2::splat(cells * cell), |x, y| [first, second][((x / cell + y / cell) % 2) as usize]).into()
}

/// Shown in place of an image that a model names but that cannot be read.
pub fn stand_in() -> Texture {
    checker(Color::rgb(1.0, 0.0, 1.0), Color::gray(0.2), 8)
}

pub fn gradient(colors: &[Color], sweep: Sweep) -> Result<Texture> {
    if colors.len() < 2 {
        bail!("a gradient needs at least 2 colours");
    }
    let size = match sweep {
        Sweep::Down => UVec2::new(1, 256),
        Sweep::Right => UVec2::new(256, 1),
        Sweep::Radial => UVec2::splat(128),
    };
    let image = Image::painted(size, |x, y| {
        let share = match sweep {
            Sweep::Radial => (DVec2::new(x.into(), y.into()) / 63.5 - 1.0).length().min(1.0),
            _ => f64::from(x + y) / 255.0,
        };
        let place = share * (colors.len() - 1) as f64;
        let before = (place as usize).min(colors.len() - 2);
        colors[before].mix(colors[before + 1], place - before as f64)
    });
    Ok(Texture { wrap: Wrap::Clamp, ..image.into() })
}

/// Cloudy noise that tiles, with about `blobs` features across.
pub fn noise(dark: Color, light: Color, blobs: f32, seed: i32) -> Texture {
    const SIDE: u32 = 256;
    let mut noise = FastNoiseLite::with_seed(seed);
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(4));
    noise.set_frequency(Some(blobs / 2.0));
    Image::painted(UVec2::splat(SIDE), |x, y| {
        // Cross-fading four shifted copies makes opposite edges meet; the weights keep the contrast even.
        let at = Vec2::new(x as f32, y as f32) / SIDE as f32;
        let fade =
            |share: f32, far: f32| if far == 0.0 { (share * TAU / 4.0).cos() } else { (share * TAU / 4.0).sin() };
        let copy = |shift: Vec2| {
            noise.get_noise_2d((at.x - shift.x).into(), (at.y - shift.y).into())
                * fade(at.x, shift.x)
                * fade(at.y, shift.y)
        };
        let value: f32 = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(copy).iter().sum();
        dark.mix(light, f64::from(value * 0.6 + 0.5).clamp(0.0, 1.0))
    })
    .into()
}

/// One texel for each colour, top row first, with hard edges.
pub fn pixels(rows: &[Vec<Color>]) -> Result<Texture> {
    let size = Image::checked_size(crate::base::row_length(rows)? as i64, rows.len() as i64)?;
    Ok(Texture { filter: Filter::Nearest, ..Image::painted(size, |x, y| rows[y as usize][x as usize]).into() })
}

pub fn text(typesetter: &mut Typesetter, text: &str, style: &TextStyle, background: Color) -> Result<Texture> {
    let layout = typesetter.lay_out(text, style, 1.0);
    let margin = (style.size / 4.0 + style.outline).ceil();
    let padded = (layout.size + 2.0 * margin).ceil();
    let size = Image::checked_size(padded.x as i64, padded.y as i64)?;
    let edge = if style.outline > 0.0 { style.outline_color } else { style.color };
    // Clear texels take the ink's colour, or filtering would darken the edges.
    let paper = if background.a == 0.0 { edge.with_alpha(0.0) } else { background };
    let mut pixels = image::RgbaImage::from_pixel(size.x, size.y, paper.to_bytes().into());
    for (spread, color) in style.layers() {
        let mut drawn = FxHashMap::default();
        for (glyph, at) in &layout.glyphs {
            let bitmap = drawn.entry(glyph).or_insert_with(|| style.font.rasterize(*glyph, style.size, spread));
            let corner = (*at + margin).round().as_ivec2() + bitmap.offset;
            let ink = image::RgbaImage::from_fn(bitmap.size.x, bitmap.size.y, |x, y| {
                let coverage = f64::from(bitmap.coverage[(y * bitmap.size.x + x) as usize]) / 255.0;
                color.with_alpha(color.a * coverage).to_bytes().into()
            });
            image::imageops::overlay(&mut pixels, &ink, corner.x.into(), corner.y.into());
        }
    }
    let mut image = Image::new(pixels, None);
    if image.coverage == Coverage::Cutout {
        // Thin strokes would break up if they were cut out.
        image.coverage = Coverage::Translucent;
    }
    Ok(Texture { wrap: Wrap::Clamp, ..image.into() })
}
