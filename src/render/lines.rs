//! Debug lines.

use super::Painter;
use super::gl::{Attribute, Blending, Pipeline, Topology, VertexArray};
use super::glsl::Recipe;
use super::view::View;
use crate::world::Line;
use crate::world::material::Compare;

const LINES: Recipe = Recipe { common: None, vertex: "line.vert", fragment: "line.frag" };

pub fn draw(painter: &mut Painter, lines: &[Line], view: &View) {
    if lines.is_empty() {
        return;
    }
    let eye = view.eye();
    let vertex = |line: &Line, end: usize| {
        // A little towards the eye, so that a line on a surface shows.
        let ([x, y, z], [r, g, b, a]) =
            (line.ends[end].as_vec3().lerp(eye, 0.002).to_array(), line.color.linear().to_array());
        [x, y, z, r, g, b, a]
    };
    let vertices: Vec<[f32; 7]> = lines.iter().flat_map(|line| [vertex(line, 0), vertex(line, 1)]).collect();
    let (buffer, layout) = (painter.resources.stream(&vertices), VertexArray::default());
    layout.source(&buffer, 0, &[3, 4].map(Attribute::Floats), None);
    painter.programs.own(LINES, &[]);
    painter.gl.set(&view.adapt(Pipeline {
        blending: Blending::Over,
        depth_test: Compare::LessEqual,
        ..Pipeline::FLAT
    }));
    layout.draw(Topology::Lines, vertices.len(), 1);
}
