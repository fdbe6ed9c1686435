//! Full-screen effects.

use std::rc::Rc;

use bytemuck::Zeroable;
use glam::Mat4;

use super::Painter;
use super::gl::{Pipeline, Target, Topology, Value};
use super::glsl::Recipe;
use super::uniforms::GpuUniforms;
use super::view::{View, ViewBlock};
use crate::world::Frame;

const EFFECT: Recipe = Recipe { common: Some("effect.glsl"), vertex: "screen.vert", fragment: "effect.frag" };

pub fn apply(painter: &mut Painter, frame: &Frame, mut picture: Rc<Target>) -> Rc<Target> {
    for (shader, uniforms) in &frame.sketch.effects {
        let (shader, error) = painter.programs.vet(EFFECT, &[], shader);
        error.iter().for_each(|error| painter.programs.report(error));
        let Some(shader) = shader else { continue };
        let Ok(program) = painter.programs.get(EFFECT, &[], Some(&shader)) else { continue };
        let (uniforms, output) =
            (GpuUniforms::new(painter, uniforms), painter.resources.target(picture.texture.size, 0));
        let mut block = ViewBlock::zeroed();
        block.time = frame.time as f32;
        block.send(painter, &View::new(Mat4::IDENTITY, Mat4::IDENTITY, output.flat().area()));
        uniforms.set(painter, &program, &shader);
        program.set("scene", Value::Texture(&picture.texture, &painter.resources.smooth));
        output.flat().begin(output.flat().area());
        painter.gl.set(&Pipeline::FLAT);
        painter.no_vertices.draw(Topology::Triangles, 3, 1);
        picture = output;
    }
    picture
}
