//! Meshes made from a few numbers.

mod primitives;
mod swept;
mod terrain;

pub use primitives::{Primitive, Primitives};
pub use swept::{extrusion, lathe, slab, tube};
pub use terrain::height_field;

use glam::{Vec2, Vec3};

/// The point at `turns` of a circle about Y. It starts at the back, where a seam shows least.
fn around_y(turns: f32) -> Vec3 {
    let Vec2 { x: cos, y: sin } = Vec2::from_angle(turns.fract() * std::f32::consts::TAU);
    Vec3::new(-sin, 0.0, -cos)
}
