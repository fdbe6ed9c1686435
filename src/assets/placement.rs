//! How a model is turned, sized and centred as it is loaded.

use glam::{DMat4, DQuat, DVec3};

use super::{Bounds, Geometry};
use crate::base::{Positive, choice, digest};

choice!(Up, "axis" { Y = "y", Z = "z", X = "x" });
choice!(Center, "centre" { File = "file", Middle = "middle", Base = "base" });

#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub up: Up,
    pub rotation: DQuat,
    /// The length to give its longest side, before `scale`.
    pub fit: Option<Positive>,
    pub scale: DVec3,
    pub center: Center,
}

impl Placement {
    pub const AS_IT_IS: Self =
        Self { up: Up::Y, rotation: DQuat::IDENTITY, fit: None, scale: DVec3::ONE, center: Center::File };

    pub fn digest(&self) -> u64 {
        let numbers = (self.rotation.to_array().map(f64::to_bits), self.scale.to_array().map(f64::to_bits));
        digest((self.up, self.fit, self.center, numbers))
    }

    pub fn matrix(&self, geometry: &Geometry) -> DMat4 {
        let up = match self.up {
            Up::X => DVec3::X,
            Up::Y => DVec3::Y,
            Up::Z => DVec3::Z,
        };
        let turn = self.rotation * DQuat::from_rotation_arc(up, DVec3::Y);
        let vertices = geometry.pieces.iter().flat_map(|piece| &piece.mesh.vertices);
        let bounds = Bounds::around(vertices.map(|vertex| turn * vertex.pos.as_dvec3())).or_point(DVec3::ZERO);
        let longest = Some(bounds.size().max_element()).filter(|longest| *longest > 0.0);
        let scale = self.scale * self.fit.zip(longest).map_or(1.0, |(wanted, longest)| *wanted / longest);
        let origin = match self.center {
            Center::File => DVec3::ZERO,
            Center::Middle => bounds.center(),
            Center::Base => bounds.center().with_y(bounds.min.y),
        };
        DMat4::from_scale(scale) * DMat4::from_rotation_translation(turn, -origin)
    }
}
