//! The inspector's views of the stencil buffer and the shadow maps.

use glam::{IVec2, Vec4};

use super::Painter;
use super::gl::{Blending, Canvas, Pipeline, PixelRect, Topology, Value};
use super::glsl::Recipe;
use super::shadows::ShadowMaps;
use super::view::View;
use crate::world::material::{Compare, Stencil};
use crate::world::{Rect, Reveal};

const REVEAL: Recipe = Recipe { common: None, vertex: "screen.vert", fragment: "reveal.frag" };

/// Tints each pixel for each bit that is set there.
pub fn stencil(painter: &mut Painter, view: &View) {
    let program = painter.programs.own(REVEAL, &[("MAP", 0)]);
    for (bit, color) in Reveal::BIT_COLORS.iter().enumerate() {
        let stencil = Stencil {
            test: Compare::Equal,
            reference: 1 << bit,
            read_mask: 1 << bit,
            write_mask: 0,
            ..Stencil::default()
        };
        program.set("tint", Value::Vec4(color.linear().with_w(0.6)));
        painter.gl.set(&Pipeline {
            blending: Blending::Over,
            stencil: Some(stencil),
            scissor: view.scissor,
            ..Pipeline::FLAT
        });
        painter.no_vertices.draw(Topology::Triangles, 3, 1);
    }
}

/// Draws the maps in a row along the bottom of `area`, the sun's widest first.
pub fn shadow_maps(painter: &mut Painter, shadows: &ShadowMaps, canvas: Canvas, area: Rect, scale: f32) {
    let program = painter.programs.own(REVEAL, &[("MAP", 1)]);
    let (layers, scale) = (shadows.layers(), f64::from(scale));
    let side = ((area.size.x / layers.len().max(3) as f64).min(area.size.y) * scale) as i32;
    let corner = IVec2::new((area.pos.x * scale) as i32, canvas.size.y as i32 - (area.end().y * scale) as i32);
    painter.gl.set(&Pipeline { srgb: false, ..Pipeline::FLAT });
    for ((texture, layer, is_spot), number) in layers.into_iter().zip(0..) {
        let min = corner + IVec2::X * side * number;
        canvas.begin(PixelRect { min: min + 2, max: min + side.max(5) - 2 });
        program.set("maps", Value::Texture(texture, &painter.resources.exact)).set("layer", Value::Float(layer as f32));
        program.set("tint", Value::Vec4(Vec4::splat(if is_spot { 40.0 } else { 1.0 })));
        painter.no_vertices.draw(Topology::Triangles, 3, 1);
    }
}
