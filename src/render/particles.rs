//! An emitter's particles, in one call. They are not sorted among themselves.

use glam::{Vec2, Vec4};

use super::Painter;
use super::gl::{Attribute, Blending, Buffer, Pipeline, Topology, Value, VertexArray};
use super::programs::Recipe;
use super::stage::Stage;
use super::view::View;
use crate::world::Entity;
use crate::world::material::{Blend, Compare};

const PARTICLES: Recipe = Recipe { common: None, vertex: "particle.vert", fragment: "particle.frag" };

pub fn draw(painter: &mut Painter, stage: &Stage, view: &View, entity: Entity) {
    let (emitter, drawn) = (&stage.frame.emitters[&entity], stage.frame.drawn.get(entity.index()));
    if emitter.particles.is_empty() || !drawn.visible {
        return;
    }
    let recipe = &emitter.recipe;
    let dot = if recipe.texture.is_some() { 2 } else { recipe.round.into() };
    let defines = [("DOT", dot), ("CLIPPED", view.clip.is_some().into()), ("FOG", stage.lighting.has_fog.into())];
    let program = painter.programs.own(PARTICLES, &defines);
    let mut colors: Vec<Vec4> = recipe.colors.iter().map(|color| color.linear() * Vec4::from(drawn.color)).collect();
    // "transparent" is clear black. Fading to it must not darken.
    for stop in 0..colors.len() {
        if colors[stop] == Vec4::ZERO {
            colors[stop] = colors[if stop > 0 { stop - 1 } else { 1 % colors.len() }].with_w(0.0);
        }
    }
    let growth: Vec<Vec4> = recipe.growth.iter().map(|factor| Vec4::splat(*factor as f32)).collect();
    program.set("colors", Value::Vec4s(&colors)).set("growth", Value::Vec4s(&growth));
    program.set("last_stops", Value::Vec2(Vec2::new(colors.len() as f32, growth.len() as f32) - 1.0));
    program.set("lag", Value::Float((1.0 - stage.share) * stage.frame.dt as f32));
    if let Some(texture) = &recipe.texture {
        let texture = painter.resources.texture(&mut painter.gl, texture, true);
        program.set("picture", painter.resources.sampled_flat(&texture));
    }
    let (buffer, layout) = (Buffer::default(), VertexArray::default());
    buffer.stream(&emitter.particles);
    layout.source(&buffer, 0, &[4, 4, 3].map(Attribute::Floats), Some(0));
    let blending = if recipe.blend == Blend::Add { Blending::Add } else { Blending::Over };
    painter.gl.set(&view.adapt(Pipeline { blending, depth_test: Compare::LessEqual, ..Pipeline::FLAT }));
    layout.draw(Topology::Strip, 4, emitter.particles.len());
}
