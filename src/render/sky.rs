//! The sky, drawn at the far plane.

use glam::{Mat3, Vec3};

use super::Painter;
use super::gl::{Pipeline, Topology, Value};
use super::glsl::Recipe;
use super::stage::Stage;
use super::view::View;
use crate::world::material::Compare;

const SKY: Recipe = Recipe { common: None, vertex: "sky.vert", fragment: "sky.frag" };

pub fn draw(painter: &mut Painter, stage: &Stage, view: &View) {
    let sky = &stage.frame.settings.sky;
    if !sky.visible {
        return;
    }
    let kind = sky.texture.as_ref().map_or(0, |texture| 1 + u8::from(texture.is_cube()));
    let program = painter
        .programs
        .own(SKY, &[("SKY", kind), ("FOG", stage.lighting.has_fog.into()), ("RELAY", painter.gl.relays.into())]);
    let p = view.projection;
    let from_screen = if view.is_orthographic() {
        // Parallel rays would all see one colour, so the sky keeps a perspective of its own.
        Mat3::from_diagonal(Vec3::new(0.6 * p.y_axis.y / p.x_axis.x, 0.6, -1.0))
    } else {
        let (x, y) = (Vec3::X / p.x_axis.x, Vec3::Y / p.y_axis.y);
        Mat3::from_cols(x, y, x * p.z_axis.x + y * p.z_axis.y - Vec3::Z)
    };
    program.set("to_direction", Value::Mat3(view.axes() * from_screen));
    program.set("ground_color", Value::Vec4(sky.ground.linear().map(f32::sqrt)));
    if let Some(texture) = &sky.texture {
        let texture = painter.resources.texture(&mut painter.gl, texture, true);
        program.set("picture", painter.resources.sampled_flat(&texture));
    }
    painter.gl.set(&Pipeline {
        depth_test: Compare::LessEqual,
        depth_clamp: true,
        scissor: view.scissor,
        ..Pipeline::FLAT
    });
    painter.no_vertices.draw(Topology::Triangles, 3, 1);
}
