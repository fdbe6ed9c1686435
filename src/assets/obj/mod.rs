//! Wavefront OBJ models, through tobj.

mod materials;
mod scan;
mod statements;

use std::sync::Arc;

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use self::scan::{Run, Smoothing};
use super::model::join_alike;
use super::{Geometry, Library, MeshBuilder, Vertex, triangulate};
use crate::base::{Color, Loading, Location, Result, fault};

pub fn load(bytes: &[u8], file: &Location, library: &Library) -> Result<Geometry> {
    let scan = scan::scan(&statements::Text::new(bytes, file))?;
    Loading::reach(0.3);
    // tobj's own triangulation is a fan, which is wrong for concave faces.
    let options = tobj::LoadOptions { triangulate: false, single_index: false, ..Default::default() };
    let (models, _) = tobj::load_obj_buf(&mut &scan.cleaned[..], &options, |_| Ok(Default::default()))
        .map_err(|error| fault!("cannot read the model `{file}`: {error}"))?;
    Loading::reach(0.7);
    let mut finishes = materials::Finishes::read(&scan.libraries, file, library);
    let meshes = models.iter().zip(&scan.runs).map(|(model, run)| {
        let part: Arc<str> = String::from_utf8_lossy(&run.part).into();
        (part, finishes.get(&run.material), mesh(&model.mesh, run))
    });
    Ok(Geometry::new(join_alike(meshes)))
}

fn mesh(read: &tobj::Mesh, run: &Run) -> MeshBuilder {
    let mut mesh = MeshBuilder::default();
    let mut made = FxHashMap::default();
    let mut add_vertex = |corner: usize| {
        let pick = |indices: &[u32], present: bool| present.then(|| indices[corner] as usize);
        let pos = read.indices[corner] as usize;
        let (uv, normal) = (pick(&read.texcoord_indices, run.has_uv), pick(&read.normal_indices, run.has_normals));
        *made.entry((pos, uv, normal)).or_insert_with(|| {
            mesh.vertices.push(Vertex {
                pos: Vec3::from_slice(&read.positions[3 * pos..]),
                normal: normal.map_or(Vec3::ZERO, |i| Vec3::from_slice(&read.normals[3 * i..]).normalize_or_zero()),
                uv: uv.map_or(Vec2::ZERO, |i| Vec2::from_slice(&read.texcoords[2 * i..])),
            });
            if let Some(&[r, g, b]) = read.vertex_color.get(3 * pos..3 * pos + 3) {
                mesh.colors.push(Color::rgb(r.into(), g.into(), b.into()).linear().to_array());
            }
            mesh.vertices.len() as u32 - 1
        })
    };
    let corners: Vec<u32> = (0..read.indices.len()).map(&mut add_vertex).collect();
    let mut rest = &corners[..];
    let mut arities = read.face_arities.iter();
    while let Some(face) = rest.split_off(..arities.next().map_or(3, |arity| *arity as usize)) {
        add_face(&mut mesh, face);
    }
    if mesh.vertices.iter().all(|vertex| vertex.normal != Vec3::ZERO) {
        return mesh;
    }
    mesh.with_computed_normals(match run.smoothing {
        Smoothing::Unstated => MeshBuilder::CREASE,
        Smoothing::Off => 0.0,
        Smoothing::Group(_) => std::f32::consts::PI,
    })
}

fn add_face(mesh: &mut MeshBuilder, face: &[u32]) {
    if face.len() == 3 {
        return mesh.indices.extend(face);
    }
    let origin = mesh.vertices[face[0] as usize].pos;
    let points: Vec<Vec3> = face.iter().map(|index| mesh.vertices[*index as usize].pos - origin).collect();
    let normal = points.windows(2).map(|edge| edge[0].cross(edge[1])).sum::<Vec3>().normalize_or(Vec3::Y);
    let right = normal.any_orthonormal_vector();
    let flat: Vec<Vec2> = points.iter().map(|p| Vec2::new(p.dot(right), p.dot(normal.cross(right)))).collect();
    let corner = |i: usize| flat[i % flat.len()];
    let convex = (0..flat.len()).all(|i| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i + 1)) > 0.0);
    if convex {
        mesh.indices.extend(face[1..].windows(2).flat_map(|edge| [face[0], edge[0], edge[1]]));
    } else {
        mesh.indices.extend(triangulate(&flat).iter().flatten().map(|corner| face[*corner as usize]));
    }
}
