//! The HUD. Neighbouring shapes are drawn in one call, and so are neighbouring texts.

mod atlas;
mod triangles;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2};

use self::atlas::Atlas;
use self::triangles::Triangles;
use super::Painter;
use super::gl::{Attribute, Blending, Buffer, Pipeline, PixelRect, Topology, Value, VertexArray};
use super::glsl::Recipe;
use crate::assets::{TextStyle, Texture, Typesetter};
use crate::world::{HudItem, HudShape, Rect};

const SHAPES: Recipe = Recipe { common: None, vertex: "hud.vert", fragment: "hud.frag" };
const GLYPHS: Recipe = Recipe { common: None, vertex: "glyph.vert", fragment: "glyph.frag" };

/// Laid out as `glyph.vert` reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Stamp {
    corner: Vec2,
    size: Vec2,
    atlas_corner: Vec2,
    color: [u8; 4],
}

#[derive(Clone, Copy, PartialEq)]
enum Ink<'a> {
    Plain,
    Image(&'a Texture),
    Mask(&'a Texture),
    /// A software renderer draws a point several times faster than a square.
    Glyphs {
        as_points: bool,
    },
}

/// What one call draws: some of the stamps, or of the triangles' indices.
struct Run<'a> {
    ink: Ink<'a>,
    clip: Option<Rect>,
    range: Range<usize>,
}

#[derive(Default)]
pub struct Hud {
    /// Made with the first item.
    atlas: Option<Atlas>,
    typesetter: Typesetter,
    triangles: Triangles,
    stamps: Vec<Stamp>,
    /// Vertices, indices and stamps.
    buffers: [Buffer; 3],
    layouts: [VertexArray; 2],
}

impl Hud {
    pub fn draw<'a>(
        &mut self,
        painter: &mut Painter,
        items: impl Iterator<Item = &'a HudItem> + Clone,
        size: UVec2,
        scale: f32,
    ) {
        if items.clone().next().is_none() {
            return;
        }
        let (mut atlas, likes_points) = (self.atlas.take().unwrap_or_else(Atlas::new), painter.gl.is_software());
        let mut runs = self.build(&mut atlas, items.clone(), size, scale, likes_points);
        while atlas.make_room(painter.gl.largest_texture) {
            runs = self.build(&mut atlas, items.clone(), size, scale, likes_points);
        }
        let ([vertices, indices, stamps], [shapes, glyphs]) = (&self.buffers, &self.layouts);
        vertices.stream(&self.triangles.vertices);
        indices.stream(&self.triangles.indices);
        stamps.stream(&self.stamps);
        shapes.source(vertices, 0, &[Attribute::Floats(2), Attribute::Floats(2), Attribute::Rgba8], None);
        shapes.use_indices(indices);

        for Run { ink, clip, range } in runs {
            let pixel = |x: f64, y: f64| {
                let at = DVec2::new(x, y) * f64::from(scale);
                at.with_y(f64::from(size.y) - at.y).round().as_ivec2()
            };
            let scissor = clip
                .map(|clip| PixelRect { min: pixel(clip.pos.x, clip.end().y), max: pixel(clip.end().x, clip.pos.y) });
            let scissor = scissor.map(|area| area.within(PixelRect::whole(size)));
            let image = if let Ink::Image(texture) | Ink::Mask(texture) = ink { Some(texture) } else { None };
            let image = image.map(|texture| painter.resources.texture(&mut painter.gl, texture, true));
            let program = match ink {
                Ink::Glyphs { as_points } => painter.programs.own(GLYPHS, &[("POINTS", as_points.into())]),
                Ink::Mask(_) => painter.programs.own(SHAPES, &[("IMAGE", 2)]),
                _ => painter.programs.own(SHAPES, &[("IMAGE", image.is_some().into())]),
            };
            let letters = Value::Texture(&atlas.texture, &painter.resources.exact);
            program.set("picture", image.as_ref().map_or(letters, |image| painter.resources.sampled_flat(image)));
            program.set("canvas_size", Value::Vec2(size.as_vec2()));
            painter.gl.set(&Pipeline { blending: Blending::Over, srgb: false, scissor, ..Pipeline::FLAT });
            let columns = [Attribute::Floats(4), Attribute::Floats(2), Attribute::Rgba8];
            match ink {
                Ink::Plain | Ink::Image(_) | Ink::Mask(_) => shapes.draw_indexed(range, 1),
                Ink::Glyphs { as_points: true } => {
                    glyphs.source(stamps, 0, &columns, None);
                    glyphs.draw_range(Topology::Points, range, 1);
                }
                Ink::Glyphs { as_points: false } => {
                    glyphs.source(stamps, 0, &columns, Some(range.start));
                    glyphs.draw(Topology::Strip, 4, range.len());
                }
            }
        }
        self.atlas = Some(atlas);
    }

    fn build<'a>(
        &mut self,
        atlas: &mut Atlas,
        items: impl Iterator<Item = &'a HudItem>,
        size: UVec2,
        scale: f32,
        likes_points: bool,
    ) -> Vec<Run<'a>> {
        self.triangles.clear();
        self.stamps.clear();
        let mut runs: Vec<Run> = Vec::new();
        let scaled = |points: &[DVec2]| points.iter().map(|point| point.as_vec2() * scale).collect::<Vec<_>>();
        for HudItem { shape, clip } in items {
            let (first_index, first_stamp) = (self.triangles.indices.len(), self.stamps.len());
            let mut ink = Ink::Plain;
            match shape {
                HudShape::Text { text, at, pivot, style } => {
                    self.add_text(atlas, text, style, [at.as_vec2() * scale, pivot.as_vec2(), size.as_vec2()], scale);
                    // A point vanishes once its middle is off the screen.
                    let fits = |stamp: &Stamp| {
                        let (side, middle) = (stamp.size.max_element(), stamp.corner + stamp.size.max_element() / 2.0);
                        side <= Atlas::LARGEST_SQUARE as f32 && middle.min(size.as_vec2() - middle).min_element() > 0.0
                    };
                    ink = Ink::Glyphs { as_points: likes_points && self.stamps[first_stamp..].iter().all(fits) };
                }
                HudShape::Mesh { vertices, indices, texture } => {
                    self.triangles.mesh(vertices, indices, scale);
                    ink = Ink::Mask(texture);
                }
                HudShape::Fill { outline, color } => self.triangles.fill(scaled(outline), *color),
                HudShape::Stroke { path, closed, width, color } => {
                    self.triangles.stroke(scaled(path), *closed, *width as f32 * scale, *color);
                }
                HudShape::Image { texture, area, region, angle, color } => {
                    let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| {
                        let pos = area.center() + DVec2::from_angle(*angle).rotate((corner - 0.5) * area.size);
                        let uv = (region.pos + corner * region.size).as_vec2();
                        (pos.as_vec2() * scale, uv.with_y(1.0 - uv.y))
                    });
                    self.triangles.quad(corners, color.to_bytes());
                    ink = Ink::Image(texture);
                }
            }
            let range = match ink {
                Ink::Glyphs { .. } => first_stamp..self.stamps.len(),
                _ => first_index..self.triangles.indices.len(),
            };
            match runs.last_mut() {
                Some(last) if last.ink == ink && last.clip == *clip => last.range.end = range.end,
                _ if range.is_empty() => {}
                _ => runs.push(Run { ink, clip: *clip, range }),
            }
        }
        runs
    }

    fn add_text(
        &mut self,
        atlas: &mut Atlas,
        text: &str,
        style: &TextStyle,
        [at, pivot, canvas]: [Vec2; 3],
        scale: f32,
    ) {
        let layout = self.typesetter.lay_out(text, style, scale);
        let (corner, em) = (at - layout.size * pivot + 0.5, style.size * scale);
        for (spread, color) in style.layers() {
            let (color, mut alphabet) = (color.to_bytes(), atlas.alphabet(&style.font, em, spread * scale));
            for (glyph, pen) in &layout.glyphs {
                let pen = corner + *pen;
                if pen.min_element() > -3.0 * em
                    && (pen - canvas).max_element() < 2.0 * em
                    && let Some(placed) = alphabet.place(*glyph)
                {
                    // On whole pixels, glyphs stay sharp and one picture of each is enough.
                    // The shift makes the cast round down, which `floor` is slow to do without SSE4.
                    let pen = ((pen + 8192.0).as_ivec2() - 8192).as_vec2();
                    self.stamps.push(Stamp {
                        corner: pen + placed.offset,
                        size: placed.size,
                        atlas_corner: placed.corner,
                        color,
                    });
                }
            }
        }
    }
}
