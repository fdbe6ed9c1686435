//! Wavefront OBJ models, through tobj.

mod materials;
mod scan;
mod statements;

use std::io::{BufReader, Cursor, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use glam::{Vec2, Vec3};

use self::scan::{Run, Smoothing};
use super::model::join_alike;
use super::{Geometry, Library, MeshBuilder, Vertex, triangulate};
use crate::base::{Color, Loading, Location, Result, fault};

struct Batches(Receiver<Vec<u8>>, Cursor<Vec<u8>>);

impl Read for Batches {
    fn read(&mut self, into: &mut [u8]) -> std::io::Result<usize> {
        if self.1.position() == self.1.get_ref().len() as u64 {
            self.1 = Cursor::new(self.0.recv().unwrap_or_default());
        }
        self.1.read(into)
    }
}

pub fn load(bytes: &[u8], file: &Location, library: &Library) -> Result<Geometry> {
    let unreadable = |error: &dyn std::fmt::Display| fault!("cannot read the model `{file}`: {error}");
    // tobj reads on another thread as the scan writes.
    let (sender, batches) = sync_channel(16);
    let parse = move || {
        // tobj's own triangulation is a fan, which is wrong for concave faces.
        let options = tobj::LoadOptions { triangulate: false, single_index: true, ..Default::default() };
        let mut lines = BufReader::with_capacity(1 << 16, Batches(batches, Cursor::default()));
        tobj::load_obj_buf(&mut lines, &options, |_| Ok(Default::default()))
    };
    let parser = std::thread::Builder::new().spawn(parse).map_err(|error| unreadable(&error))?;
    let scan = scan::scan(&statements::Text::new(bytes, file), sender)?;
    let (models, _) =
        parser.join().map_err(|_| unreadable(&"the parser failed"))?.map_err(|error| unreadable(&error))?;
    Loading::reach(0.8);
    let mut finishes = materials::Finishes::read(&scan.libraries, file, library);
    let meshes = models.iter().zip(&scan.runs).map(|(model, run)| {
        let part: Arc<str> = String::from_utf8_lossy(&run.part).into();
        (part, finishes.get(&run.material), mesh(&model.mesh, run))
    });
    Ok(Geometry::new(join_alike(meshes)))
}

fn mesh(read: &tobj::Mesh, run: &Run) -> MeshBuilder {
    let vertex = |(number, pos): (usize, &[f32])| Vertex {
        pos: Vec3::from_slice(pos),
        normal: if run.has_normals {
            Vec3::from_slice(&read.normals[3 * number..]).normalize_or_zero()
        } else {
            Vec3::ZERO
        },
        uv: if run.has_uv { Vec2::from_slice(&read.texcoords[2 * number..]) } else { Vec2::ZERO },
    };
    let color = |&[r, g, b]: &[f32; 3]| Color::rgb(r.into(), g.into(), b.into()).linear().to_array();
    let mut mesh = MeshBuilder {
        vertices: read.positions.chunks(3).enumerate().map(vertex).collect(),
        colors: read.vertex_color.as_chunks().0.iter().map(color).collect(),
        indices: Vec::with_capacity(read.indices.len()),
    };
    let mut rest = &read.indices[..];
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
