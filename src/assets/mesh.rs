//! Triangle meshes, and the builder that every shape and loader fills.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{Bounds, identified};
use crate::base::{Result, bail, digest, memory};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Vertex {
    pub pos: Vec3,
    pub normal: Vec3,
    /// (0, 0) is the bottom left of a texture.
    pub uv: Vec2,
}

/// Counter-clockwise triangles.
pub struct Mesh {
    pub id: u64,
    pub vertices: Vec<Vertex>,
    /// Linear RGBA for each vertex, or empty.
    pub colors: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
    pub bounds: Bounds,
    pub translucent: bool,
    /// Each triangle has one normal.
    pub is_faceted: bool,
}
identified!(Mesh);

impl Mesh {
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|i| self.vertices[i as usize].pos))
    }
}

#[derive(Default)]
pub struct MeshBuilder {
    pub vertices: Vec<Vertex>,
    pub colors: Vec<[f32; 4]>,
    pub indices: Vec<u32>,
}

impl MeshBuilder {
    /// Faces that meet at more than this many radians get a hard edge between them.
    pub const CREASE: f32 = 0.7;
    pub const MOST_TRIANGLES: usize = 20_000_000;

    /// Refuses a mesh before any of it is built.
    pub fn allow(triangles: usize) -> Result<()> {
        if triangles > Self::MOST_TRIANGLES {
            bail!("this would have {triangles} triangles, and the limit is {}", Self::MOST_TRIANGLES);
        }
        memory::allow(triangles * size_of::<Vertex>())
    }

    /// Adds a flat, convex polygon.
    pub fn face(&mut self, normal: Vec3, corners: impl IntoIterator<Item = (Vec3, Vec2)>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners.into_iter().map(|(pos, uv)| Vertex { pos, normal, uv }));
        self.indices.extend((first + 2..self.vertices.len() as u32).flat_map(|last| [first, last - 1, last]));
    }

    /// Adds a sheet of `columns` by `rows` quads. Seen from the front, columns go right and rows go up.
    pub fn sheet(&mut self, columns: usize, rows: usize, mut vertex: impl FnMut(usize, usize) -> Vertex) {
        let (first, stride) = (self.vertices.len(), columns + 1);
        for row in 0..=rows {
            self.vertices.extend((0..=columns).map(|column| vertex(column, row)));
        }
        for corner in (0..rows).flat_map(|row| (0..columns).map(move |column| first + row * stride + column)) {
            for triangle in [[corner, corner + 1, corner + stride + 1], [corner, corner + stride + 1, corner + stride]]
            {
                let [a, b, c] = triangle.map(|index| self.vertices[index].pos);
                // The quads at a pole are really triangles.
                if a != b && b != c && a != c {
                    self.indices.extend(triangle.map(|index| index as u32));
                }
            }
        }
    }

    pub fn append(&mut self, other: Self) {
        let first = self.vertices.len();
        if !self.colors.is_empty() || !other.colors.is_empty() {
            self.colors.resize(first, [1.0; 4]);
            self.colors.extend(other.colors);
            self.colors.resize(first + other.vertices.len(), [1.0; 4]);
        }
        self.vertices.extend(other.vertices);
        self.indices.extend(other.indices.iter().map(|index| index + first as u32));
    }

    pub fn transformed(mesh: &Mesh, matrix: Mat4) -> Self {
        let for_normals = Mat3::from_mat4(matrix).inverse().transpose();
        let moved = |vertex: &Vertex| Vertex {
            pos: matrix.transform_point3(vertex.pos),
            normal: (for_normals * vertex.normal).normalize_or(vertex.normal),
            uv: vertex.uv,
        };
        let mut indices = mesh.indices.clone();
        if matrix.determinant() < 0.0 {
            indices.reverse();
        }
        Self { vertices: mesh.vertices.iter().map(moved).collect(), colors: mesh.colors.clone(), indices }
    }

    /// Replaces the normals: smooth across edges gentler than `crease` radians, hard across the rest.
    pub fn with_computed_normals(self, crease: f32) -> Self {
        let pos = |index: u32| self.vertices[index as usize].pos;
        let triangles: &[[u32; 3]] = self.indices.as_chunks().0;
        let facing: Vec<Vec3> =
            triangles.iter().map(|&[a, b, c]| (pos(b) - pos(a)).cross(pos(c) - pos(a)).normalize_or_zero()).collect();
        // Weighting by the corner's angle makes the result independent of how a face was cut into triangles.
        let weighted = |corner: usize| {
            let [a, b, c] = [0, 1, 2].map(|turn| pos(triangles[corner / 3][(corner + turn) % 3]));
            facing[corner / 3] * (b - a).normalize_or_zero().dot((c - a).normalize_or_zero()).clamp(-1.0, 1.0).acos()
        };
        let place = |corner: &usize| (pos(self.indices[*corner]) + 0.0).to_array().map(f32::to_bits);
        let mut corners: Vec<usize> = (0..self.indices.len()).collect();
        corners.sort_by_cached_key(place);

        let mut result = Self { indices: vec![0; self.indices.len()], ..Self::default() };
        let (least_agreement, mut made) = (crease.cos() - 1e-5, FxHashMap::default());
        for meeting in corners.chunk_by(|a, b| place(a) == place(b)) {
            let shares: Vec<Vec3> = meeting.iter().map(|&corner| weighted(corner)).collect();
            // Where very many meet, some stand for all, or the work would grow with the square.
            let sample = meeting.iter().zip(&shares).step_by(meeting.len().div_ceil(256));
            made.clear();
            for &corner in meeting {
                let own = facing[corner / 3];
                let agreeing = sample.clone().filter(|(c, _)| facing[*c / 3].dot(own) >= least_agreement);
                let normal = agreeing.map(|(_, share)| share).sum::<Vec3>().normalize_or(own.normalize_or(Vec3::Y));
                let source = self.indices[corner] as usize;
                result.indices[corner] =
                    *made.entry((source, normal.to_array().map(f32::to_bits))).or_insert_with(|| {
                        result.vertices.push(Vertex { normal, ..self.vertices[source] });
                        result.colors.extend(self.colors.get(source));
                        result.vertices.len() as u32 - 1
                    });
            }
        }
        result
    }

    pub fn build(self) -> Arc<Mesh> {
        let Self { vertices, colors, indices } = self;
        let bytes: [&[u8]; 3] =
            [bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&colors), bytemuck::cast_slice(&indices)];
        let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.pos.as_dvec3()));
        let translucent = colors.iter().any(|color| color[3] < 1.0);
        let is_flat = |corners: &[u32]| {
            corners.iter().all(|i| vertices[*i as usize].normal == vertices[corners[0] as usize].normal)
        };
        let is_faceted = indices.chunks(3).all(is_flat);
        Arc::new(Mesh { id: digest(bytes), vertices, colors, indices, bounds, translucent, is_faceted })
    }
}

/// Cuts a polygon, which may be concave, into counter-clockwise triangles.
pub fn triangulate(outline: &[Vec2]) -> Vec<[u32; 3]> {
    let mut indices: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(|point| point.as_dvec2().to_array()), &[], &mut indices);
    let oriented = |&[a, b, c]: &[u32; 3]| {
        let [p, q, r] = [a, b, c].map(|index| outline[index as usize]);
        if (q - p).perp_dot(r - p) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(oriented).collect()
}
