//! Collision shapes that fit what is drawn.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Weak};

use glam::{DAffine3, DMat3, DQuat, DVec3};
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::parry::shape::{Shape, SharedShape, TriMeshFlags};
use rustc_hash::FxHashMap;

use crate::assets::shapes::Primitive;
use crate::assets::{Geometry, Piece};
use crate::base::digest;

/// A flat shape is a slab this thick, behind its face.
const SLAB: f64 = 0.02;

/// A transform as a rigid move, after a stretch that holds its scale, shear and mirroring.
pub fn split(placed: DAffine3) -> (Rigid, DMat3) {
    let DMat3 { x_axis, y_axis, .. } = placed.matrix3;
    let x = x_axis.normalize_or(DVec3::X);
    let y = y_axis.reject_from_normalized(x).try_normalize().unwrap_or_else(|| x.any_orthonormal_vector());
    let turn = DMat3::from_cols(x, y, x.cross(y));
    (Rigid::from_parts(placed.translation, DQuat::from_mat3(&turn).normalize()), turn.transpose() * placed.matrix3)
}

/// Rounded, so that the noise of turning does not make it look like a new shape.
pub fn stretch_key(stretch: DMat3) -> [i64; 9] {
    stretch.to_cols_array().map(|value| (value * 1e7).round() as i64)
}

/// One collider's shape, with a key that is equal for equal shapes.
pub struct Fitted {
    pub key: u64,
    pub offset: DVec3,
    pub shape: SharedShape,
}

/// Snapshots share it, since no script can tell.
#[derive(Clone, Default)]
pub struct ShapeCache(Rc<RefCell<FxHashMap<u64, Weak<dyn Shape>>>>);

impl ShapeCache {
    fn get(&self, key: u64, make: impl FnOnce() -> Option<SharedShape>) -> Option<Fitted> {
        let mut known = self.0.borrow_mut();
        let shape =
            known.get(&key).and_then(Weak::upgrade).map(SharedShape).or_else(|| crate::base::clock::uncounted(make))?;
        if known.len() == known.capacity() {
            known.retain(|_, shape| shape.strong_count() > 0);
            let kept = known.len();
            known.reserve(kept);
        }
        known.insert(key, Arc::downgrade(&shape.0));
        Some(Fitted { key, offset: DVec3::ZERO, shape })
    }

    /// A model that `must_fill` its inside, to have mass or to be a trigger, is wrapped in its convex hull.
    pub fn fit(&self, geometry: &Geometry, stretch: DMat3, must_fill: bool) -> Vec<Fitted> {
        let rounded = stretch_key(stretch);
        // Built from the rounded numbers, a shape is the same whether or not it comes from the cache.
        let stretch = DMat3::from_cols_array(&rounded.map(|value| value as f64 / 1e7));
        let scale = Some(stretch.diagonal()).filter(|scale| DMat3::from_diagonal(*scale) == stretch);
        let key = |id: u64, kind: u8| digest((id, kind, rounded));
        if let Some((shape, offset)) = geometry.primitive.zip(scale).and_then(|(kind, scale)| exact(kind, scale.abs()))
        {
            return vec![Fitted { key: key(geometry.id, 0), offset, shape }];
        }
        // A collider for each tile or piece, so that changing one leaves the rest alone.
        let pieces = geometry.pieces.iter().enumerate().filter(|(_, piece)| !piece.mesh.indices.is_empty());
        if let Some((grid, scale)) = geometry.blocks.as_ref().zip(scale) {
            let boxes = |tile| {
                let cuboid = |block: crate::assets::Bounds| {
                    let half = (block.size() * scale).abs() / 2.0;
                    (Rigid::from_translation(block.center() * scale), SharedShape::cuboid(half.x, half.y, half.z))
                };
                Some(SharedShape::compound(grid.boxes(tile).into_iter().map(cuboid).collect()))
            };
            return pieces.filter_map(|(tile, piece)| self.get(key(piece.mesh.id, 1), || boxes(tile))).collect();
        }
        if must_fill || geometry.primitive.is_some_and(Primitive::is_convex) {
            return self.get(key(geometry.id, 2), || hull(geometry, stretch)).into_iter().collect();
        }
        pieces.filter_map(|(_, piece)| self.get(key(piece.mesh.id, 3), || triangles(piece, stretch))).collect()
    }
}

fn exact(kind: Primitive, scale: DVec3) -> Option<(SharedShape, DVec3)> {
    let (half, is_round) = (scale / 2.0, scale.x == scale.z);
    let centred = match kind {
        Primitive::Plane => return Some((SharedShape::cuboid(half.x, SLAB / 2.0, half.z), DVec3::NEG_Y * SLAB / 2.0)),
        Primitive::Quad => return Some((SharedShape::cuboid(half.x, half.y, SLAB / 2.0), DVec3::NEG_Z * SLAB / 2.0)),
        Primitive::Cube => SharedShape::cuboid(half.x, half.y, half.z),
        Primitive::Sphere { .. } if is_round && scale.x == scale.y => SharedShape::ball(scale.x),
        Primitive::Capsule(height) if is_round && scale.x == scale.y => {
            SharedShape::capsule_y((*height / 2.0 - 1.0) * scale.x, scale.x)
        }
        Primitive::Cylinder(segments) if is_round && segments >= Primitive::LOOKS_ROUND => {
            SharedShape::cylinder(half.y, scale.x)
        }
        Primitive::Cone(segments) if is_round && segments >= Primitive::LOOKS_ROUND => {
            SharedShape::cone(half.y, scale.x)
        }
        _ => return None,
    };
    Some((centred, DVec3::ZERO))
}

fn points(piece: &Piece, stretch: DMat3) -> impl Iterator<Item = DVec3> {
    piece.mesh.vertices.iter().map(move |vertex| stretch * vertex.pos.as_dvec3())
}

fn hull(geometry: &Geometry, stretch: DMat3) -> Option<SharedShape> {
    let mut points: Vec<DVec3> = geometry.pieces.iter().flat_map(|piece| points(piece, stretch)).collect();
    let size = geometry.bounds.size();
    if size.min_element() < 1e-6 {
        let behind = (stretch * DVec3::AXES[size.min_position()]).normalize_or_zero() * -SLAB;
        points.extend(points.clone().into_iter().map(|point| point + behind));
    }
    SharedShape::convex_hull(&points).map(with_feet)
}

/// parry rests a face on its first four corners, so a round base would wobble for ever. Each gets four, well spread.
fn with_feet(hull: SharedShape) -> SharedShape {
    let Some(solid) = hull.as_convex_polyhedron() else { return hull };
    let middle = solid.points().iter().sum::<DVec3>() / solid.points().len() as f64;
    let feet = solid.faces().iter().filter(|face| face.num_vertices_or_edges > 4).filter_map(|face| {
        let around =
            &solid.vertices_adj_to_face()[face.first_vertex_or_edge as usize..][..face.num_vertices_or_edges as usize];
        let corners = [0, 1, 2, 3].map(|quarter| solid.points()[around[quarter * around.len() / 4] as usize]);
        // A hundredth of the way to the hull's middle, so that it is inside and adds next to no mass.
        let inside = (corners.iter().sum::<DVec3>() / 4.0).lerp(middle, 0.01);
        SharedShape::convex_hull(&[&corners[..], &[inside]].concat())
    });
    let parts: Vec<_> = feet.chain([hull.clone()]).map(|part| (Rigid::IDENTITY, part)).collect();
    if parts.len() > 1 { SharedShape::compound(parts) } else { hull }
}

fn triangles(piece: &Piece, stretch: DMat3) -> Option<SharedShape> {
    // These keep a rolling body from catching on the edges between triangles.
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
    SharedShape::trimesh_with_flags(points(piece, stretch).collect(), piece.mesh.indices.as_chunks().0.to_vec(), flags)
        .ok()
}
