//! The standard solids. Each is built once at unit size, and entities stretch it.

use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::{Arc, Weak};

use glam::{DVec3, Mat4, Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;

use super::swept::{lathe, revolve, tube};
use crate::assets::{Geometry, MeshBuilder, Model, Piece};
use crate::base::{Positive, digest};

/// All are centred on the origin, except that an arch stands on it.
#[derive(Clone, Copy, Hash)]
pub enum Primitive {
    Cube,
    /// Faces +Y.
    Plane,
    /// Faces +Z.
    Quad,
    Disk(usize),
    Sphere {
        segments: usize,
        rings: usize,
    },
    Cylinder(usize),
    Cone(usize),
    /// Radius 1, with this whole height.
    Capsule(Positive),
    /// Radius 1 to the middle of a tube of this radius.
    Torus(Positive, usize),
    /// Half a torus, upright.
    Arch(Positive),
}

impl Primitive {
    pub const SEGMENTS: usize = 40;

    /// With fewer segments than this, a cylinder is meant as a prism.
    pub const LOOKS_ROUND: usize = 12;

    pub fn is_convex(self) -> bool {
        !matches!(self, Self::Torus(..) | Self::Arch(_))
    }

    pub fn is_closed(self) -> bool {
        !matches!(self, Self::Plane | Self::Quad | Self::Disk(_) | Self::Arch(_))
    }

    fn build(self) -> MeshBuilder {
        let mut mesh = MeshBuilder::default();
        let mut square = |normal: Vec3, up: Vec3, lift: f32| {
            let corner = |uv: Vec2| (up.cross(normal) * (uv.x - 0.5) + up * (uv.y - 0.5) + normal * lift, uv);
            mesh.face(normal, [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner));
        };
        match self {
            Self::Cube => {
                [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().for_each(|side| square(side, Vec3::Y, 0.5));
                square(Vec3::Y, Vec3::NEG_Z, 0.5);
                square(Vec3::NEG_Y, Vec3::Z, 0.5);
            }
            Self::Plane => square(Vec3::Y, Vec3::NEG_Z, 0.0),
            Self::Quad => square(Vec3::Z, Vec3::Y, 0.0),
            Self::Disk(segments) => lid(&mut mesh, segments, 0.0, 1.0),
            Self::Sphere { segments, rings } => {
                let profile = arc(-FRAC_PI_2, PI, rings).map(|normal| (normal, normal));
                revolve(&mut mesh, &profile.collect::<Vec<_>>(), segments);
            }
            Self::Cylinder(segments) => {
                mesh = lathe(&[vec2(1.0, -0.5), vec2(1.0, 0.5)], segments);
                lid(&mut mesh, segments, 0.5, 1.0);
                lid(&mut mesh, segments, -0.5, -1.0);
            }
            Self::Cone(segments) => {
                // Rings that close in on the tip keep its shading smooth.
                mesh = lathe(&[1.0, 0.5, 0.2, 0.05, 0.0].map(|radius| vec2(radius, 0.5 - radius)), segments);
                lid(&mut mesh, segments, -0.5, -1.0);
            }
            Self::Capsule(height) => {
                let shift = Vec2::Y * (height.f32() / 2.0 - 1.0);
                let bottom = arc(-FRAC_PI_2, FRAC_PI_2, 8).map(|normal| (normal - shift, normal));
                let top = arc(0.0, FRAC_PI_2, 8).map(|normal| (normal + shift, normal));
                revolve(&mut mesh, &bottom.chain(top).collect::<Vec<_>>(), Self::SEGMENTS);
            }
            Self::Torus(thickness, segments) => {
                let profile = arc(-PI, TAU, 20).map(|normal| (Vec2::X + normal * thickness.f32(), normal));
                revolve(&mut mesh, &profile.collect::<Vec<_>>(), segments);
            }
            Self::Arch(thickness) => {
                let path: Vec<Vec3> = arc(0.0, PI, 32).map(|point| point.extend(0.0)).collect();
                mesh = tube(&path, thickness.f32(), 20);
                // The ends lean with the last stretch of path; stand them flat on the ground.
                for vertex in mesh.vertices.iter_mut().filter(|vertex| vertex.pos.y.abs() < 0.051 * thickness.f32()) {
                    vertex.pos.y = 0.0;
                }
            }
        }
        mesh
    }
}

/// Points on a unit circle, exact where they meet an axis so that poles close.
fn arc(start: f32, sweep: f32, steps: usize) -> impl Iterator<Item = Vec2> {
    let point = move |step| Vec2::from_angle(start + sweep * step as f32 / steps as f32);
    (0..=steps).map(move |step| point(step).map(|c| if c.abs() < 1e-6 { 0.0 } else { c }))
}

/// A unit disk at `height` that faces up (1) or down (-1).
fn lid(mesh: &mut MeshBuilder, segments: usize, height: f32, facing: f32) {
    let turn = Mat4::from_rotation_x(-facing * FRAC_PI_2);
    let corner = |point: Vec2| {
        let point = vec2(-point.y, point.x * facing);
        (turn.transform_point3(point.extend(0.0)).with_y(height), point / 2.0 + 0.5)
    };
    mesh.face(Vec3::Y * facing, arc(0.0, TAU * facing, segments).take(segments).map(corner));
}

/// Hands out the geometry that is already in use for a primitive.
#[derive(Default)]
pub struct Primitives {
    in_use: FxHashMap<u64, Weak<Geometry>>,
}

impl Primitives {
    pub fn sized(&mut self, primitive: Primitive, size: DVec3) -> Model {
        let key = digest(primitive);
        let geometry = self.in_use.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let geometry = Arc::new(Geometry {
                primitive: Some(primitive),
                ..Geometry::new(vec![Piece::plain(primitive.build())])
            });
            if self.in_use.len() == self.in_use.capacity() {
                self.in_use.retain(|_, geometry| geometry.strong_count() > 0);
                self.in_use.reserve(self.in_use.len());
            }
            self.in_use.insert(key, Arc::downgrade(&geometry));
            geometry
        });
        Model { geometry, size }
    }
}
