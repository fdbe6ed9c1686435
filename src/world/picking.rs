//! Finds what is under a point of the screen, from the triangles that are drawn there.

use glam::{DAffine3, DMat3, DVec2, DVec3};

use super::material::{Billboard, Blend, Cull};
use super::{CHUNK, Entity, EntityHit, Hit, Lens, Look, Ray, World};
use crate::assets::Bounds;
use crate::base::Result;

/// Whether a line, whose direction need not have length 1, meets a box within `reach` of its own units.
fn meets(bounds: Bounds, origin: DVec3, direction: DVec3, reach: f64) -> bool {
    let [a, b] = [bounds.min - 1e-9, bounds.max + 1e-9].map(|corner| (corner - origin) / direction);
    !bounds.is_empty() && a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(reach)
}

/// The nearest triangle that faces a ray, as a distance and a normal in the world.
fn nearest_face(look: &Look, placed: DAffine3, ray: &Ray, mut reach: f64) -> Option<(f64, DVec3)> {
    let (geometry, inverse) = (look.geometry.as_ref()?, placed.inverse());
    let (origin, direction) = (inverse.transform_point3(ray.origin), inverse.transform_vector3(ray.direction));
    let cull = if look.material.two_sided || look.material.wireframe { Cull::None } else { look.material.cull };
    let mut nearest = None;
    for piece in &geometry.pieces {
        if !meets(piece.mesh.bounds, origin, direction, reach) {
            continue;
        }
        for [a, b, c] in piece.mesh.triangles().map(|corners| corners.map(|corner| corner.as_dvec3() - origin)) {
            // The ray is inside the triangle if it passes on the same side of all three edges.
            let sides = DVec3::new(a.cross(b).dot(direction), b.cross(c).dot(direction), c.cross(a).dot(direction));
            let (is_front, is_back) = (sides.max_element() <= 0.0, sides.min_element() >= 0.0);
            if is_front && cull != Cull::Front || is_back && cull != Cull::Back {
                let normal = (b - a).cross(c - a);
                let distance = normal.dot(a) / normal.dot(direction);
                if (0.0..reach).contains(&distance) {
                    (reach, nearest) = (distance, Some(if is_front { normal } else { -normal }));
                }
            }
        }
    }
    nearest.map(|normal| (reach, (inverse.matrix3.transpose() * normal).normalize_or(-ray.direction)))
}

impl World {
    /// The nearest visible entity at a point of a camera's view, solid or not. Held things come first, as they are drawn.
    pub fn pick(&mut self, camera: Entity, point: DVec2) -> Result<Option<EntityHit>> {
        self.refresh();
        let (ray, far) = (self.screen_ray(camera, point)?, *self.component::<Lens>(camera)?.far);
        let facing = DMat3::from_mat4(self.view_matrix(camera)?.inverse());
        let mut best: Option<(bool, EntityHit)> = None;
        for (number, looks) in self.looks.chunks() {
            for (look, slot) in
                looks.iter().zip(number * CHUNK..).filter_map(|(look, slot)| Some((look.as_ref()?, slot)))
            {
                let drawn = self.layout.drawn.get(slot);
                let Some(geometry) = look
                    .geometry
                    .as_ref()
                    .filter(|_| drawn.visible && look.material.color_write && look.material.blend != Blend::Add)
                else {
                    continue;
                };
                let mut placed = DAffine3 {
                    matrix3: drawn.matrix3.as_dmat3(),
                    translation: self.layout.origins.get(slot).as_dvec3(),
                };
                if look.material.billboard != Billboard::Off {
                    let scale = DVec3::from_array([0, 1, 2].map(|axis| placed.matrix3.col(axis).length()));
                    let right = facing.x_axis.with_y(0.0).normalize_or(DVec3::X);
                    let upright = DMat3::from_cols(right, DVec3::Y, right.cross(DVec3::Y));
                    placed.matrix3 = if look.material.billboard == Billboard::Full { facing } else { upright }
                        * DMat3::from_diagonal(scale);
                }
                let reach = match &best {
                    Some((true, _)) if !drawn.held => continue,
                    Some((held, found)) if *held == drawn.held => found.hit.distance,
                    _ => far,
                };
                if meets(geometry.bounds.transformed(placed), ray.origin, ray.direction, reach)
                    && let Some((distance, normal)) = nearest_face(look, placed, &ray, reach)
                {
                    best = Some((
                        drawn.held,
                        EntityHit {
                            entity: self.occupant(slot),
                            hit: Hit { point: ray.at(distance), normal, distance },
                        },
                    ));
                }
            }
        }
        Ok(best.map(|(_, found)| found))
    }
}
