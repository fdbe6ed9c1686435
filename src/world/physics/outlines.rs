//! The colliders as lines.

use glam::DVec3;
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::parry::shape::{Shape, TypedShape};

use crate::world::World;

const AROUND: u32 = 24;

impl World {
    /// Each line with whether it is a trigger's. Looking must not change the game, so this works on a copy.
    pub fn collider_outlines(&self) -> Vec<([DVec3; 2], bool)> {
        let mut copy = self.clone();
        copy.sync_physics().ok();
        let lines = copy.physics.colliders.iter().flat_map(|(_, collider)| {
            edges(collider.shape(), collider.position()).into_iter().map(|ends| (ends, collider.is_sensor()))
        });
        lines.take(crate::world::Sketch::MOST_GUIDES).collect()
    }
}

fn edges(shape: &dyn Shape, at: &Rigid) -> Vec<[DVec3; 2]> {
    let of_triangles = |(points, triangles): (Vec<DVec3>, Vec<[u32; 3]>)| {
        (points, triangles.into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect())
    };
    let (points, pairs): (Vec<DVec3>, Vec<[u32; 2]>) = match shape.as_typed_shape() {
        TypedShape::Compound(whole) => {
            return whole.shapes().iter().flat_map(|(within, part)| edges(&**part, &(*at * *within))).collect();
        }
        TypedShape::Ball(ball) => ball.to_outline(AROUND),
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::Capsule(capsule) => capsule.to_outline(AROUND),
        TypedShape::Cylinder(cylinder) => cylinder.to_outline(AROUND),
        TypedShape::Cone(cone) => cone.to_outline(AROUND),

        TypedShape::ConvexPolyhedron(hull) => of_triangles(hull.to_trimesh()),
        TypedShape::TriMesh(mesh) => of_triangles((mesh.vertices().to_vec(), mesh.indices().to_vec())),
        _ => shape.compute_local_aabb().to_outline(),
    };
    pairs.into_iter().map(|ends| ends.map(|end| at.transform_point(points[end as usize]))).collect()
}
