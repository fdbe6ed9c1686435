//! Text layout: lines, wrapping and alignment. Measuring and drawing both use it, so they agree.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Font, Glyph};
use crate::base::{Color, choice};

choice!(Align, "alignment" { Left = "left", Center = "center", Right = "right" });

impl Align {
    /// The share of a line's width that lies left of the point it is aligned to.
    pub fn share(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

#[derive(Clone, PartialEq)]
pub struct TextStyle {
    pub font: Font,
    pub size: f32,
    pub color: Color,
    pub align: Align,
    /// The width to wrap at.
    pub width: Option<f32>,
    pub outline: f32,
    pub outline_color: Color,
}

impl TextStyle {
    pub const LARGEST: f64 = 512.0;
    pub const THICKEST_OUTLINE: f64 = 16.0;
    const LINE_HEIGHT: f32 = 1.25;
    const ASCENT: f32 = 0.95;

    /// What to draw, bottom layer first, as (spread, colour).
    pub fn layers(&self) -> impl Iterator<Item = (f32, Color)> {
        (self.outline > 0.0).then_some((self.outline, self.outline_color)).into_iter().chain([(0.0, self.color)])
    }
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            font: Font::default(),
            size: 20.0,
            color: Color::WHITE,
            align: Align::Left,
            width: None,
            outline: 0.0,
            outline_color: Color::BLACK,
        }
    }
}

#[derive(Default)]
pub struct Layout {
    /// Each glyph with its pen position, from the top left of the text.
    pub glyphs: Vec<(Glyph, Vec2)>,
    pub size: Vec2,
}

/// Lays out text, remembering the look-ups that are slow in the font library.
#[derive(Default)]
pub struct Typesetter {
    /// For a character after another: its glyph, the kerning and its advance.
    pairs: FxHashMap<(u64, char, char), (Glyph, f32, f32)>,
}

impl Typesetter {
    /// Lays out `text` at `scale` pixels to the style's unit.
    pub fn lay_out(&mut self, text: &str, style: &TextStyle, scale: f32) -> Layout {
        if self.pairs.len() > 1 << 17 {
            self.pairs.clear();
        }
        let (em, limit) = (style.size * scale, style.width.map_or(f32::INFINITY, |width| width * scale));
        let mut glyphs: Vec<(Glyph, Vec2)> = Vec::with_capacity(text.len());
        // Where each line ends in `glyphs`, and how wide it is.
        let mut lines: Vec<(usize, f32)> = Vec::new();
        for paragraph in text.split('\n') {
            let (mut pen, mut ink, mut previous) = (0.0, 0.0, ' ');
            // The last place to break: the next glyph, its pen position, and the width before it.
            let mut gap: Option<(usize, f32, f32)> = None;
            for character in paragraph.chars().filter(|c| *c != '\r') {
                let (glyph, kerning, advance) = self.pair(&style.font, previous, character);
                previous = character;
                if character.is_whitespace() {
                    pen += advance * em;
                    gap = (ink > 0.0).then_some((glyphs.len(), pen, ink));
                    continue;
                }
                pen += kerning * em;
                // With no spaces to break at, closing punctuation takes the character before it to the next line.
                if gap.is_none() && "。，、！？：；）」』》.,!?)".contains(character) {
                    gap = glyphs
                        .last()
                        .filter(|(_, at)| at.x > 0.0 && ink > 0.0)
                        .map(|(_, at)| (glyphs.len() - 1, at.x, at.x));
                    gap = gap.filter(|_| pen + advance * em > limit);
                }
                if pen + advance * em > limit && ink > 0.0 {
                    let (first, start, width) = gap.take().unwrap_or((glyphs.len(), pen, ink));
                    lines.push((first, width));
                    glyphs[first..].iter_mut().for_each(|(_, at)| at.x -= start);
                    pen -= start;
                }
                glyphs.push((glyph, Vec2::new(pen, 0.0)));
                pen += advance * em;
                ink = pen;
            }
            lines.push((glyphs.len(), pen.min(limit).max(ink)));
        }
        let widest = lines.iter().fold(0.0, |widest, (_, width)| width.max(widest));
        let mut first = 0;
        for (row, &(end, width)) in lines.iter().enumerate() {
            let baseline = (row as f32 * TextStyle::LINE_HEIGHT + TextStyle::ASCENT) * em;
            let shift = Vec2::new((widest - width) * style.align.share(), baseline);
            glyphs[first..end].iter_mut().for_each(|(_, at)| *at += shift);
            first = end;
        }
        Layout { glyphs, size: Vec2::new(widest, lines.len() as f32 * TextStyle::LINE_HEIGHT * em) }
    }

    fn pair(&mut self, font: &Font, previous: char, character: char) -> (Glyph, f32, f32) {
        *self.pairs.entry((font.id, previous, character)).or_insert_with(|| {
            if character == '\t' {
                return (Glyph::Missing, 0.0, 4.0 * font.glyph(' ').1);
            }
            let (glyph, advance) = font.glyph(character);
            (glyph, font.kerning(font.glyph(previous).0, glyph), advance)
        })
    }
}
