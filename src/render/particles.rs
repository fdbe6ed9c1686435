//! An emitter's particles, a call for each block. They are not sorted among themselves.

use glam::{Vec2, Vec4};

use super::Painter;
use super::gl::{Attribute, Blending, Pipeline, Topology, Value, VertexArray};
use super::glsl::Recipe;
use super::stage::Stage;
use super::view::View;
use crate::world::material::{Blend, Compare};
use crate::world::{Block, Emitter, Entity, Span};

const PARTICLES: Recipe = Recipe { common: None, vertex: "particle.vert", fragment: "particle.frag" };
/// A software renderer draws a point several times faster than a square. But a point vanishes once its middle is off
/// the screen, which shows for one of more pixels than this.
const LARGEST_POINT: f32 = 16.0;
/// A smaller emitter is not worth a second shader.
const FEWEST_POINTS: usize = 500;

fn fit_in_points(emitter: &Emitter, view: &View) -> bool {
    let (recipe, depth) = (&emitter.recipe, view.to_clip().row(3));
    let largest =
        recipe.size.0.max(recipe.size.1) * recipe.growth.iter().fold(0.0, |most, factor| factor.abs().max(most));
    let too_near = largest as f32 * view.pixels_in_a_metre() / LARGEST_POINT;
    let is_far =
        |block: &Block| block.flights.iter().all(|one| !(0.0..too_near).contains(&depth.dot(one.pos.extend(1.0))));
    recipe.spin == Span(0.0, 0.0)
        && emitter.particles.count() >= FEWEST_POINTS
        && emitter.particles.0.iter().all(is_far)
}

pub fn draw(painter: &mut Painter, stage: &Stage, view: &View, entity: Entity) {
    let (emitter, drawn) = (&stage.frame.emitters[&entity], stage.frame.drawn(entity));
    if emitter.particles.0.is_empty() || !drawn.visible {
        return;
    }
    let recipe = &emitter.recipe;
    let dot = if recipe.texture.is_some() { 2 } else { recipe.round.into() };
    let as_points = !stage.is_lavish && fit_in_points(emitter, view);
    let (clipped, fog) = (view.clip.is_some().into(), stage.lighting.has_fog.into());
    let program = painter
        .programs
        .own(PARTICLES, &[("DOT", dot), ("CLIPPED", clipped), ("FOG", fog), ("POINTS", as_points.into())]);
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
    let blending = if recipe.blend == Blend::Add { Blending::Add } else { Blending::Over };
    painter.gl.set(&view.adapt(Pipeline { blending, depth_test: Compare::LessEqual, ..Pipeline::FLAT }));
    let (layout, from_instance) = (VertexArray::default(), (!as_points).then_some(0));
    for Block { flights, births, clock, .. } in emitter.particles.0.iter() {
        layout.source(&painter.resources.stream(flights), 0, &[3, 3].map(Attribute::Floats), from_instance);
        layout.source(&painter.resources.list(births), 2, &[3, 2].map(Attribute::Floats), from_instance);
        program.set("clock", Value::Float(*clock));
        if as_points {
            layout.draw(Topology::Points, flights.len(), 1);
            painter.gl.flush();
        } else {
            layout.draw(Topology::Strip, 4, flights.len());
        }
    }
}
