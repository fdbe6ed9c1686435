//! One glTF primitive, as a mesh at rest and as the data that poses it.

use glam::{Affine2, Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};

use super::data::Data;
use super::materials::coordinates;
use super::motion::Carrier;
use crate::assets::skeleton::{Bone, Deform};
use crate::assets::{Bounds, MeshBuilder, Vertex};
use crate::base::{Result, bail, digest};

/// Four of a carrier's bones, and their weights.
type Influence = ([usize; 4], Vec4);
const RIGID: Influence = ([0; 4], Vec4::X);

pub struct Unposed {
    mesh: MeshBuilder,
    /// For each of the mesh's vertices, its number in the file. Flat shading splits them.
    sources: Vec<u32>,
    /// Empty without a skin.
    influences: Vec<Influence>,
    /// For each morph, what it adds to the positions and to the normals. Either may be empty.
    morphs: Vec<[Vec<f32>; 2]>,
}

fn triangles(mode: Mode, corners: Vec<u32>) -> Option<Vec<u32>> {
    let later = 2..corners.len();
    Some(match mode {
        Mode::Triangles => corners[..corners.len() / 3 * 3].to_vec(),
        Mode::TriangleStrip => later.flat_map(|n| [n - 2 + n % 2, n - 1 - n % 2, n].map(|n| corners[n])).collect(),
        Mode::TriangleFan => later.flat_map(|n| [0, n - 1, n].map(|n| corners[n])).collect(),
        _ => return None,
    })
}

fn point(numbers: &[f32], index: usize) -> Vec3 {
    numbers.get(3 * index..3 * index + 3).map_or(Vec3::ZERO, Vec3::from_slice)
}

/// `None` for points and lines.
pub fn read(primitive: &Primitive, data: &Data, carrier: &Carrier) -> Result<Option<Unposed>> {
    let Some(count) = primitive.get(&Semantic::Positions).map(|positions| positions.count()) else { return Ok(None) };
    let for_each_vertex = |accessor: Option<Accessor>, widths: &[usize]| match accessor {
        Some(short) if short.count() != count => {
            bail!("accessor {} has {} values for {count} vertices", short.index(), short.count())
        }
        Some(accessor) => data.floats(&accessor, widths),
        None => Ok(Vec::new()),
    };
    let attribute = |semantic, widths: &[usize]| for_each_vertex(primitive.get(&semantic), widths);
    let positions = attribute(Semantic::Positions, &[3])?;
    let corners = primitive
        .indices()
        .map_or_else(|| Ok((0..count as u32).collect()), |indices| data.numbers(&indices, &[1], |n| n as u32))?;
    if let Some(beyond) = corners.iter().find(|corner| **corner as usize >= count) {
        bail!("a triangle uses vertex {beyond}, but there are {count}");
    }
    let Some(mut indices) = triangles(primitive.mode(), corners).filter(|indices| !indices.is_empty()) else {
        return Ok(None);
    };
    let (set, to_texture): (u32, Affine2) = coordinates(&primitive.material());
    let (normals, uvs) = (attribute(Semantic::Normals, &[3])?, attribute(Semantic::TexCoords(set), &[2])?);
    let colors = attribute(Semantic::Colors(0), &[3, 4])?;

    let sources = match normals.is_empty() {
        true => std::mem::take(&mut indices),
        false => (0..count as u32).collect(),
    };
    let vertex = |(place, source): (usize, &u32)| {
        let source = *source as usize;
        let flat = || {
            let [a, b, c] = [0, 1, 2].map(|corner| point(&positions, sources[place / 3 * 3 + corner] as usize));
            (b - a).cross(c - a)
        };
        let uv = uvs.get(2 * source..2 * source + 2).map(|uv| to_texture.transform_point2(Vec2::from_slice(uv)));
        Vertex {
            pos: point(&positions, source),
            normal: if normals.is_empty() { flat() } else { point(&normals, source) }.normalize_or(Vec3::Y),
            // glTF counts down from the top.
            uv: uv.map_or(Vec2::ZERO, |uv| Vec2::new(uv.x, 1.0 - uv.y)),
        }
    };
    let color = |source: &u32| {
        let (width, source) = (colors.len() / count, *source as usize);
        (width > 0).then(|| {
            point(&colors[width * source..], 0).extend(if width == 4 { colors[4 * source + 3] } else { 1.0 }).to_array()
        })
    };
    let mesh = MeshBuilder {
        vertices: sources.iter().enumerate().map(vertex).collect(),
        colors: sources.iter().filter_map(color).collect(),
        indices: if normals.is_empty() { (0..sources.len() as u32).collect() } else { indices },
    };

    let mut sets = Vec::new();
    for set in (0..).take_while(|set| carrier.is_skinned && primitive.get(&Semantic::Weights(*set)).is_some()) {
        sets.push([attribute(Semantic::Joints(set), &[4])?, attribute(Semantic::Weights(set), &[4])?]);
    }
    let influences =
        (0..if sets.is_empty() { 0 } else { count }).map(|vertex| strongest(&sets, vertex, carrier.bones.len()));
    let morphs = primitive
        .morph_targets()
        .map(|morph| Ok([for_each_vertex(morph.positions(), &[3])?, for_each_vertex(morph.normals(), &[3])?]));
    Ok(Some(Unposed {
        mesh,
        sources,
        influences: influences.collect::<Result<_>>()?,
        morphs: morphs.collect::<Result<_>>()?,
    }))
}

fn strongest(sets: &[[Vec<f32>; 2]], vertex: usize, bones: usize) -> Result<Influence> {
    let pairs = sets.iter().flat_map(|[joints, weights]| joints.iter().zip(weights).skip(4 * vertex).take(4));
    let mut pairs: Vec<(usize, f32)> =
        pairs.map(|(joint, weight)| (*joint as usize, *weight)).filter(|(_, weight)| *weight > 0.0).collect();
    if let Some((joint, _)) = pairs.iter().find(|(joint, _)| *joint >= bones) {
        bail!("a vertex uses joint {joint}, but its skin has {bones}");
    }
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
    let four = [0, 1, 2, 3].map(|rank| pairs.get(rank).copied().unwrap_or_default());
    let weights = Vec4::from(four.map(|(_, weight)| weight));
    Ok(if pairs.is_empty() { RIGID } else { (four.map(|(joint, _)| joint), weights / weights.element_sum()) })
}

impl Unposed {
    /// Each vertex, with what carries it and its number in the file.
    fn vertices(&self) -> impl Iterator<Item = (&Vertex, Influence, usize)> {
        let sources = self.sources.iter().map(|source| *source as usize);
        self.mesh
            .vertices
            .iter()
            .zip(sources)
            .map(|(vertex, source)| (vertex, *self.influences.get(source).unwrap_or(&RIGID), source))
    }

    /// The mesh as the file poses it.
    pub fn at_rest(&self, carrier: &Carrier) -> MeshBuilder {
        let posed = |(vertex, (bones, weights), source): (&Vertex, Influence, usize)| {
            let matrix: Mat4 = (0..4).map(|rank| carrier.matrices[bones[rank]] * weights[rank]).sum();
            let morphed = |kind: usize| -> Vec3 {
                self.morphs
                    .iter()
                    .zip(&carrier.morph_weights)
                    .map(|(morph, weight)| point(&morph[kind], source) * *weight)
                    .sum()
            };
            let normal = Mat3::from_mat4(matrix).inverse().transpose() * (vertex.normal + morphed(1));
            Vertex {
                pos: matrix.transform_point3(vertex.pos + morphed(0)),
                normal: normal.normalize_or(Vec3::Y),
                uv: vertex.uv,
            }
        };
        let mut indices = self.mesh.indices.clone();
        if carrier.matrices[0].determinant() < 0.0 {
            indices.reverse();
        }
        MeshBuilder { vertices: self.vertices().map(posed).collect(), colors: self.mesh.colors.clone(), indices }
    }

    /// Also widens the reach of the `bones` that carry it.
    pub fn deform(&self, carrier: &Carrier, bones: &mut [Bone]) -> Deform {
        let mut records = Vec::new();
        for (vertex, (own, weights), source) in self.vertices() {
            let own = own.map(|bone| carrier.bones.start + bone);
            records.extend([
                vertex.pos.extend(1.0),
                vertex.normal.extend(0.0),
                own.map(|bone| bone as f32).into(),
                weights,
            ]);
            records.extend(self.morphs.iter().flatten().map(|shifts| point(shifts, source).extend(0.0)));
            let leeway: Vec3 = self.morphs.iter().map(|[shifts, _]| point(shifts, source).abs()).sum();
            let room = Bounds::around([vertex.pos - leeway, vertex.pos + leeway].map(|corner| corner.as_dvec3()));
            for rank in (0..4).filter(|rank| weights[*rank] > 0.0) {
                bones[own[rank]].reach = bones[own[rank]].reach.union(room);
            }
        }
        let morphs = carrier.morphs.start..carrier.morphs.start + self.morphs.len();
        Deform { id: digest((bytemuck::cast_slice::<_, u8>(&records), &morphs)), records, morphs }
    }
}
