//! Crowds of small meshes on a software renderer.
//!
//! There each instance and each triangle has a high fixed cost. So the instances are joined into one mesh here, less
//! the triangles that face away or fall between pixels. The picture is the same.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Mat4, Vec2, Vec3A, Vec4};

use super::gl::{Attribute, Buffer, Gl, VertexArray};
use super::scene::Instance;
use super::view::View;
use crate::assets::{Mesh, Vertex};

const MOST_VERTICES: usize = 128;
const FEWEST_INSTANCES: usize = 16;
/// The driver's other threads fill one slice's pixels while this one joins the next.
const SLICE: usize = 3 * 6000;
/// More than the driver's rounding of a corner, in pixels.
const SLACK: f32 = 1.0 / 128.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Welded(Vertex, [f32; 4]);

/// A mesh's triangles by their distinct positions, so that a cube is projected as 8 corners and not 24.
pub struct Outline {
    points: Vec<Vec3A>,
    triangles: Vec<[u8; 3]>,
}

impl Outline {
    pub fn of(mesh: &Mesh) -> Option<Self> {
        if mesh.vertices.len() > MOST_VERTICES || !mesh.colors.is_empty() {
            return None;
        }
        let mut points = Vec::new();
        let mut number = |pos: glam::Vec3| {
            let known = points.iter().position(|point| *point == Vec3A::from(pos));
            points.extend(known.is_none().then_some(Vec3A::from(pos)));
            known.unwrap_or(points.len() - 1) as u8
        };
        let triangles = mesh.triangles().map(|corners| corners.map(&mut number)).collect();
        Some(Self { points, triangles })
    }
}

#[derive(Default)]
pub struct Welder {
    vertices: Vec<Welded>,
    indices: Vec<u32>,
    buffers: [Buffer; 2],
    layout: VertexArray,
}

impl Welder {
    pub fn suits(gl: &Gl, instances: &[Instance]) -> bool {
        gl.is_software() && instances.len() >= FEWEST_INSTANCES
    }

    /// Draws the front faces, which are `clockwise` or not. With one sample to a pixel, slivers can be left out.
    pub fn draw(
        &mut self,
        gl: &Gl,
        (mesh, outline): (&Mesh, &Outline),
        instances: &[Instance],
        view: &View,
        (clockwise, has_one_sample): (bool, bool),
    ) {
        let half = view.viewport.size().as_vec2() / 2.0;
        // Whole numbers are the middles of pixels.
        let to_pixels = Mat4::from_translation((half - 0.5).extend(0.0)) * Mat4::from_scale(half.extend(1.0)) * view.to_clip();
        let (facing, mut seen) = (if clockwise { -1.0 } else { 1.0 }, [(Vec2::ZERO, Vec4::ZERO); MOST_VERTICES]);
        for Instance { transform, color } in instances {
            let (to_pixels, mut is_cut) = (to_pixels * Mat4::from(*transform), false);
            for (point, (pixel, span)) in outline.points.iter().zip(&mut seen) {
                let at = to_pixels * point.extend(1.0);
                is_cut |= at.w < 1e-3;
                *pixel = Vec2::new(at.x, at.y) / at.w;
                // The last pixel before it and, negated so that `max` joins spans, the first after it.
                *span = (Vec4::new(pixel.x, pixel.y, -pixel.x, -pixel.y) + SLACK).floor();
            }
            let (matrix, origin) = (Mat3A::from(transform.matrix3), Vec3A::from(transform.translation));
            let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
            let for_normals = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum();
            let (first, mut numbers) = (self.vertices.len(), [u8::MAX; MOST_VERTICES]);
            for (points, corners) in outline.triangles.iter().zip(mesh.indices.as_chunks::<3>().0) {
                let [a, b, c] = points.map(|point| &seen[usize::from(point) % MOST_VERTICES]);
                let span = a.1.max(b.1).max(c.1);
                let is_sliver = has_one_sample & ((span.x + span.z < 0.0) | (span.y + span.w < 0.0));
                if !is_cut & (is_sliver | ((b.0 - a.0).perp_dot(c.0 - a.0) * facing < 0.0)) {
                    continue;
                }
                self.indices.extend(corners.map(|corner| {
                    let number = &mut numbers[corner as usize % MOST_VERTICES];
                    if *number == u8::MAX {
                        *number = (self.vertices.len() - first) as u8;
                        let Vertex { pos, normal, uv } = mesh.vertices[corner as usize];
                        let (pos, normal) = (matrix * Vec3A::from(pos) + origin, for_normals * Vec3A::from(normal));
                        self.vertices.push(Welded(Vertex { pos: pos.into(), normal: normal.into(), uv }, *color));
                    }
                    first as u32 + u32::from(*number)
                }));
            }
            if self.indices.len() >= SLICE {
                self.send();
                gl.flush();
            }
        }
        self.send();
    }

    /// The attributes of an instance's transform are left off, and so read as the identity.
    fn send(&mut self) {
        let [vertices, indices] = &self.buffers;
        vertices.stream(&self.vertices);
        indices.stream(&self.indices);
        self.layout.source_at(vertices, [0, 1, 2, 8], &[3, 3, 2, 4].map(Attribute::Floats), None);
        self.layout.use_indices(indices);
        self.layout.draw_indexed(0..self.indices.len(), 1);
        self.vertices.clear();
        self.indices.clear();
    }
}
