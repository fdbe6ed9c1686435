//! The HUD, as one buffer of triangles. Only an image or a change of clipping starts a new draw call.

mod atlas;
mod triangles;

use glam::{DVec2, UVec2, Vec2};

use self::atlas::Atlas;
use self::triangles::Triangles;
use super::Painter;
use super::gl::{Attribute, Blending, Buffer, Pipeline, PixelRect, Value, VertexArray};
use super::programs::Recipe;
use crate::assets::{TextStyle, Texture, Typesetter};
use crate::world::{HudItem, HudShape, Rect};

const HUD: Recipe = Recipe { common: None, vertex: "hud.vert", fragment: "hud.frag" };

/// Triangles that share a texture and a clip, up to `end` in the indices.
struct Run<'a> {
    image: Option<&'a Texture>,
    clip: Option<Rect>,
    end: usize,
}

#[derive(Default)]
pub struct Hud {
    /// Made with the first text or shape.
    atlas: Option<Atlas>,
    typesetter: Typesetter,
    triangles: Triangles,
    vertices: Buffer,
    indices: Buffer,
    layout: VertexArray,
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
        let mut atlas = self.atlas.take().unwrap_or_else(Atlas::new);
        let mut runs = self.build(&mut atlas, items.clone(), size, scale);
        while atlas.make_room(painter.gl.largest_texture) {
            runs = self.build(&mut atlas, items.clone(), size, scale);
        }
        self.vertices.stream(&self.triangles.vertices);
        self.indices.stream(&self.triangles.indices);
        self.layout.source(&self.vertices, 0, &[Attribute::Floats(2), Attribute::Floats(2), Attribute::Rgba8], None);
        self.layout.use_indices(&self.indices);

        let mut start = 0;
        for Run { image, clip, end } in runs {
            let program = painter.programs.own(HUD, &[("IMAGE", image.is_some().into())]);
            let image = image.map(|texture| painter.resources.texture(&mut painter.gl, texture, true));
            let (picture, units) = match &image {
                Some(texture) => (painter.resources.sampled_flat(texture), Vec2::ONE),
                None => {
                    (Value::Texture(&atlas.texture, &painter.resources.exact), atlas.texture.size.as_vec2().recip())
                }
            };
            program
                .set("picture", picture)
                .set("texture_units", Value::Vec2(units))
                .set("canvas_size", Value::Vec2(size.as_vec2()));
            let pixel = |x: f64, y: f64| {
                let at = DVec2::new(x, y) * f64::from(scale);
                at.with_y(f64::from(size.y) - at.y).round().as_ivec2()
            };
            let scissor = clip
                .map(|clip| PixelRect { min: pixel(clip.pos.x, clip.end().y), max: pixel(clip.end().x, clip.pos.y) });
            let scissor = scissor.map(|area| area.within(PixelRect::whole(size)));
            painter.gl.set(&Pipeline { blending: Blending::Over, srgb: false, scissor, ..Pipeline::FLAT });
            self.layout.draw_indexed(start..end, 1);
            start = end;
        }
        self.atlas = Some(atlas);
    }

    fn build<'a>(
        &mut self,
        atlas: &mut Atlas,
        items: impl Iterator<Item = &'a HudItem>,
        size: UVec2,
        scale: f32,
    ) -> Vec<Run<'a>> {
        self.triangles.clear();
        let mut runs: Vec<Run> = Vec::new();
        let scaled = |points: &[DVec2]| points.iter().map(|point| point.as_vec2() * scale).collect::<Vec<_>>();
        for HudItem { shape, clip } in items {
            let mut image = None;
            match shape {
                HudShape::Text { text, at, pivot, style } => {
                    self.add_text(atlas, text, style, [at.as_vec2() * scale, pivot.as_vec2(), size.as_vec2()], scale);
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
                    image = Some(texture);
                }
            }
            runs.pop_if(|last| last.image == image && last.clip == *clip);
            runs.push(Run { image, clip: *clip, end: self.triangles.indices.len() });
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
        let (corner, em) = (at - layout.size * pivot, style.size * scale);
        for (spread, color) in style.layers() {
            let color = color.to_bytes();
            // On whole pixels, glyphs stay sharp and one picture of each is enough.
            let pens = layout.glyphs.iter().map(|(glyph, pen)| (*glyph, (corner + *pen + 0.5).floor()));
            for (glyph, pen) in
                pens.filter(|(_, pen)| pen.min_element() > -3.0 * em && (*pen - canvas).max_element() < 2.0 * em)
            {
                let Some(placed) = atlas.place(&style.font, glyph, em, spread * scale) else { continue };
                let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| corner * placed.size);
                self.triangles.quad(corners.map(|step| (pen + placed.offset + step, placed.corner + step)), color);
            }
        }
    }
}
