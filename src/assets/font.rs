//! Fonts. This is the only module that knows rusttype, which has no fallback of its own.

use std::sync::{Arc, LazyLock};

use glam::{IVec2, UVec2};
use rusttype::{GlyphId, IntoGlyphId, Scale, point};

use super::identified;
use crate::base::{Location, Result, digest, fault, read_builtin};

pub struct Face {
    id: u64,
    outlines: rusttype::Font<'static>,
    pub file: Location,
}
identified!(Face);

impl Face {
    pub fn decode(bytes: Vec<u8>, file: &Location) -> Result<Self> {
        let id = digest((&bytes, file));
        let outlines =
            rusttype::Font::try_from_vec(bytes).ok_or_else(|| fault!("`{file}` is not a TrueType or OpenType font"))?;
        // rusttype panics where a table is too short for the last glyph.
        let last = GlyphId(outlines.glyph_count().saturating_sub(1) as u16);
        let measure = std::panic::AssertUnwindSafe(|| outlines.glyph(last).scaled(Scale::uniform(1.0)).h_metrics());
        std::panic::catch_unwind(measure).map_err(|_| fault!("the font `{file}` is damaged"))?;
        Ok(Self { id, outlines, file: file.clone() })
    }

    fn builtin(path: &str) -> Arc<Self> {
        let bytes = read_builtin(path).expect("the bundled fonts are embedded").into_owned();
        Arc::new(Self::decode(bytes, &Location::Builtin(path.into())).expect("the bundled fonts are valid"))
    }

    /// rusttype scales by line height; sizes here are the em, as in CSS.
    fn scale(&self, size: f32) -> Scale {
        let metrics = self.outlines.v_metrics_unscaled();
        Scale::uniform(size * (metrics.ascent - metrics.descent) / f32::from(self.outlines.units_per_em()))
    }
}

/// A character's shape in one face of a font.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Glyph {
    Found { face: u8, index: u16 },
    Missing,
}

/// Coverage from 0 to 255, with its top left corner measured from the pen on the baseline.
#[derive(Default)]
pub struct Bitmap {
    pub offset: IVec2,
    pub size: UVec2,
    pub coverage: Vec<u8>,
}

/// Faces to try in order for each character. The bundled one is always among them.
#[derive(Clone)]
pub struct Font {
    pub id: u64,
    pub faces: Arc<[Arc<Face>]>,
}
identified!(Font);

static SANS: LazyLock<Arc<Face>> = LazyLock::new(|| Face::builtin("fonts/DejaVuSans.ttf"));

impl Default for Font {
    fn default() -> Self {
        static DEFAULT: LazyLock<Font> = LazyLock::new(|| Font::new(Vec::new()));
        DEFAULT.clone()
    }
}

impl Font {
    const MISSING_ADVANCE: f32 = 0.7;

    pub fn new(mut faces: Vec<Arc<Face>>) -> Self {
        if !faces.contains(&SANS) {
            faces.push(SANS.clone());
        }
        Self { id: digest(&faces), faces: faces.into() }
    }

    pub fn monospace() -> Self {
        static MONO: LazyLock<Font> = LazyLock::new(|| Font::new(vec![Face::builtin("fonts/DejaVuSansMono.ttf")]));
        MONO.clone()
    }

    /// The glyph for `character`, and its advance in ems.
    pub fn glyph(&self, character: char) -> (Glyph, f32) {
        let found = self.faces.iter().zip(0..=u8::MAX).find_map(|(found, face)| {
            let id = character.into_glyph_id(&found.outlines);
            let advance = || found.outlines.glyph(id).scaled(found.scale(1.0)).h_metrics().advance_width;
            (1..found.outlines.glyph_count())
                .contains(&id.0.into())
                .then(|| (Glyph::Found { face, index: id.0 }, advance()))
        });
        found.unwrap_or((Glyph::Missing, Self::MISSING_ADVANCE))
    }

    /// In ems.
    pub fn kerning(&self, left: Glyph, right: Glyph) -> f32 {
        match (left, right) {
            (Glyph::Found { face, index: left }, Glyph::Found { face: other, index: right }) if face == other => {
                let face = &self.faces[usize::from(face)];
                face.outlines.pair_kerning(face.scale(1.0), GlyphId(left), GlyphId(right))
            }
            _ => 0.0,
        }
    }

    /// Draws a glyph, thickened by `spread` pixels for an outline.
    pub fn rasterize(&self, glyph: Glyph, size: f32, spread: f32) -> Bitmap {
        let bitmap = match glyph {
            Glyph::Found { face, index } => {
                let face = &self.faces[usize::from(face)];
                let placed = face.outlines.glyph(GlyphId(index)).scaled(face.scale(size)).positioned(point(0.0, 0.0));
                // A damaged font can claim any size for a glyph.
                let sane = |area: &rusttype::Rect<i32>| (area.width().max(area.height()) as f32) < 4.0 * size + 4.0;
                let Some(area) = placed.pixel_bounding_box().filter(sane) else { return Bitmap::default() };
                let size = UVec2::new(area.width() as u32, area.height() as u32);
                let mut coverage = vec![0; size.element_product() as usize];
                placed.draw(|x, y, share| coverage[(y * size.x + x) as usize] = (share * 255.0).round() as u8);
                Bitmap { offset: IVec2::new(area.min.x, area.min.y), size, coverage }
            }
            Glyph::Missing => Bitmap::empty_box(size),
        };
        if spread > 0.0 { bitmap.thickened(spread) } else { bitmap }
    }
}

impl Bitmap {
    fn from_fn(offset: IVec2, size: IVec2, coverage: impl Fn(IVec2) -> u8) -> Self {
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        Self { offset, size: size.as_uvec2(), coverage: pixels.map(coverage).collect() }
    }

    /// Some fonts leave their own "missing" glyph blank, so the box is drawn here.
    fn empty_box(em: f32) -> Self {
        let size = IVec2::new((em * 0.5).ceil() as i32, (em * 0.75).ceil() as i32);
        let stroke = (em / 14.0).ceil() as i32;
        let on_edge = |at: IVec2| at.min(size - 1 - at).min_element() < stroke;
        Self::from_fn(IVec2::new((em * 0.1) as i32, -size.y), size, |at| 255 * u8::from(on_edge(at)))
    }

    fn thickened(&self, spread: f32) -> Self {
        let (reach, size) = (spread.ceil() as i32, self.size.as_ivec2());
        let square = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| IVec2::new(x, y)));
        let weighted = square.map(|step| (step, (spread + 1.0 - step.as_vec2().length()).min(1.0)));
        let brush: Vec<(IVec2, f32)> = weighted.filter(|(_, weight)| *weight > 0.0).collect();
        let coverage = |at: IVec2| {
            let inside = at.min_element() >= 0 && at.cmplt(size).all();
            if inside { f32::from(self.coverage[(at.y * size.x + at.x) as usize]) } else { 0.0 }
        };
        Self::from_fn(self.offset - reach, size + 2 * reach, |at| {
            brush.iter().map(|(step, weight)| (coverage(at - reach + *step) * weight) as u8).max().unwrap_or(0)
        })
    }
}
