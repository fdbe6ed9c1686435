//! Meshes on a software renderer.
//!
//! There each instance, vertex and triangle has a high fixed cost. So the instances are joined into one mesh here,
//! less the triangles that face away, are off the screen or fall between pixels. The picture is the same.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Mat4, Vec2, Vec3A, Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;

use super::gl::{Attribute, Buffer, Gl, VertexArray};
use super::scene::Instance;
use super::view::View;
use crate::assets::{Mesh, Vertex};

const MOST_VERTICES: usize = 50_000;
/// The driver's other threads fill one slice's pixels while this one joins the next.
const SLICE: usize = 3 * 3000;
/// More than the driver's rounding of a corner, in pixels.
const SLACK: f32 = 1.0 / 128.0;
const UNUSED: u32 = u32::MAX;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Welded(Vertex, [f32; 4]);

/// A mesh's triangles by their distinct positions, so that a cube is projected as 8 corners and not 24.
pub struct Outline {
    points: Vec<Vec3A>,
    triangles: Vec<[u32; 3]>,
}

impl Outline {
    pub fn of(mesh: &Mesh) -> Option<Self> {
        let (mut points, mut known) = (Vec::new(), FxHashMap::default());
        let mut number = |pos: glam::Vec3| {
            *known.entry(pos.to_array().map(f32::to_bits)).or_insert_with(|| {
                points.push(Vec3A::from(pos));
                points.len() as u32 - 1
            })
        };
        let triangles = (mesh.vertices.len() <= MOST_VERTICES)
            .then(|| mesh.triangles().map(|three| three.map(&mut number)).collect())?;
        Some(Self { points, triangles })
    }
}

/// Which triangles are left out, besides those off the screen.
#[derive(Clone, Copy)]
pub struct Unseen {
    /// 1 for those that turn clockwise, -1 for the others, 0 for neither.
    pub turning: f32,
    /// With one sample to a pixel, those whose box holds no pixel's middle.
    pub slivers: bool,
}

#[derive(Clone, Copy)]
struct Projected {
    /// Whole numbers are the middles of pixels.
    pixel: Vec2,
    /// The last pixel before it and, negated so that `max` joins spans, the first after it.
    span: Vec4,
}

#[derive(Default)]
pub struct Welder {
    projected: Vec<Projected>,
    /// Where each of the present instance's vertices has gone.
    numbers: Vec<u32>,
    vertices: Vec<Welded>,
    indices: Vec<u32>,
    /// Indices drawn since the driver was last told to start.
    waiting: usize,
    buffers: [Buffer; 2],
    layout: VertexArray,
}

impl Welder {
    pub fn draw(
        &mut self,
        gl: &Gl,
        (mesh, outline): (&Mesh, &Outline),
        instances: &[Instance],
        view: &View,
        unseen: Unseen,
    ) {
        let half = view.viewport.size().as_vec2() / 2.0;
        let to_pixels =
            Mat4::from_translation((half - 0.5).extend(0.0)) * Mat4::from_scale(half.extend(1.0)) * view.to_clip();
        let area = view.scissor.unwrap_or(view.viewport);
        let (first, last) = ((area.min - view.viewport.min - 1).as_vec2(), (area.max - view.viewport.min).as_vec2());
        let least = Vec4::new(first.x, first.y, -last.x, -last.y);
        let thinnest = Vec2::splat(if unseen.slivers { 0.0 } else { f32::NEG_INFINITY });
        for Instance { transform, color } in instances {
            let to_pixels = to_pixels * Mat4::from(*transform);
            self.projected.clear();
            self.projected.extend(outline.points.iter().map(|point| {
                let at = to_pixels.x_axis * point.x
                    + to_pixels.y_axis * point.y
                    + to_pixels.z_axis * point.z
                    + to_pixels.w_axis;
                let pixel = at.xyxy() / at.wwww();
                match at.w > 1e-3 {
                    true => {
                        Projected { pixel: pixel.xy(), span: (pixel * Vec4::new(1.0, 1.0, -1.0, -1.0) + SLACK).floor() }
                    }
                    // A triangle with a corner behind the eye passes every test below.
                    false => Projected { pixel: Vec2::NAN, span: Vec4::INFINITY },
                }
            }));
            let (matrix, origin) = (Mat3A::from(transform.matrix3), Vec3A::from(transform.translation));
            let [x, y, z] = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
            let for_normals = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * x.dot(y.cross(z)).signum();
            self.numbers.clear();
            self.numbers.resize(mesh.vertices.len(), UNUSED);
            for (&[a, b, c], corners) in outline.triangles.iter().zip(mesh.indices.as_chunks::<3>().0) {
                let (a, b, c) = (&self.projected[a as usize], &self.projected[b as usize], &self.projected[c as usize]);
                let span = a.span.max(b.span).max(c.span);
                let faces_away = (b.pixel - a.pixel).perp_dot(c.pixel - a.pixel) * unseen.turning < 0.0;
                if faces_away | span.cmplt(least).any() | (span.xy() + span.zw()).cmplt(thinnest).any() {
                    continue;
                }
                for &corner in corners {
                    let number = &mut self.numbers[corner as usize];
                    if *number == UNUSED {
                        *number = self.vertices.len() as u32;
                        let Vertex { pos, normal, uv } = mesh.vertices[corner as usize];
                        let (pos, normal) = (matrix * Vec3A::from(pos) + origin, for_normals * Vec3A::from(normal));
                        let tint = mesh
                            .colors
                            .get(corner as usize)
                            .map_or(*color, |own| (Vec4::from(*own) * Vec4::from(*color)).into());
                        self.vertices.push(Welded(Vertex { pos: pos.into(), normal: normal.into(), uv }, tint));
                    }
                    self.indices.push(*number);
                }
            }
            if self.indices.len() >= SLICE {
                self.send(gl);
            }
        }
        self.send(gl);
    }

    /// The attributes of an instance's transform are left off, and so read as the identity.
    fn send(&mut self, gl: &Gl) {
        if self.indices.is_empty() {
            return;
        }
        let [vertices, indices] = &self.buffers;
        vertices.stream(&self.vertices);
        indices.stream(&self.indices);
        self.layout.source_at(vertices, [0, 1, 2, 8], &[3, 3, 2, 4].map(Attribute::Floats), None);
        self.layout.use_indices(indices);
        self.layout.draw_indexed(0..self.indices.len(), 1);
        self.waiting += self.indices.len();
        if self.waiting >= SLICE {
            self.waiting = 0;
            gl.flush();
        }
        self.vertices.clear();
        self.indices.clear();
    }
}
