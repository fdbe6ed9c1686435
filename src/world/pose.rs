//! Where an entity is in its parent's space, and how it drifts.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, EulerRot};

use super::merge::properties;
use super::{Entity, STEP, World};
use crate::base::{Result, bail};

properties!(
    /// Angles are what is stored, so that `yaw` reads back as it was set and can pass a full turn.
    Pose {
        pos: DVec3 = DVec3::ZERO,
        yaw: f64 = 0.0,
        pitch: f64 = 0.0,
        roll: f64 = 0.0,
        scale: DVec3 = DVec3::ONE,
        /// The linear part of a matrix that the script set, which may shear. Applied first.
        matrix: Option<Arc<DMat3>> = None,
    }
);

properties!(Motion { vel: DVec3 = DVec3::ZERO, spin: DVec3 = DVec3::ZERO });

impl Pose {
    pub fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, self.roll)
    }

    pub fn set_rotation(&mut self, rotation: DQuat) {
        (self.yaw, self.pitch, self.roll) = rotation.to_euler(EulerRot::YXZ);
    }

    pub fn transform(&self) -> DAffine3 {
        let mut matrix3 = DMat3::from_diagonal(self.scale);
        if self.pitch != 0.0 || self.roll != 0.0 {
            matrix3 = DMat3::from_quat(self.rotation()) * matrix3;
        } else if self.yaw != 0.0 {
            matrix3 = DMat3::from_rotation_y(self.yaw) * matrix3;
        }
        if let Some(first) = &self.matrix {
            matrix3 *= **first;
        }
        DAffine3 { matrix3, translation: self.pos }
    }

    pub fn from_matrix(matrix: DMat4) -> Result<Self> {
        if !matrix.row(3).abs_diff_eq(glam::DVec4::W, 1e-9) {
            bail!("an entity's matrix cannot have perspective: its bottom row must be 0, 0, 0, 1");
        }
        Ok(Self { pos: matrix.w_axis.truncate(), matrix: Some(Arc::new(DMat3::from_mat4(matrix))), ..Self::default() })
    }

    /// Turns the front (-Z) along `direction`, with no roll. Straight up or down keeps the yaw.
    pub(super) fn face(&mut self, direction: DVec3) {
        let level = direction.with_y(0.0).length();
        if level > 1e-12 * direction.y.abs() {
            self.yaw = (-direction.x).atan2(-direction.z) + 0.0;
        }
        (self.pitch, self.roll) = (direction.y.atan2(level), 0.0);
    }
}

impl World {
    pub fn pose(&self, entity: Entity) -> Result<&Pose> {
        Ok(self.poses.get(self.slot(entity)?))
    }

    pub fn pose_mut(&mut self, entity: Entity) -> Result<&mut Pose> {
        let slot = self.slot(entity)?;
        self.moved.insert(slot);
        Ok(self.poses.get_mut(slot))
    }

    pub fn motion(&self, entity: Entity) -> Result<&Motion> {
        Ok(self.motions.get(self.slot(entity)?))
    }

    pub fn motion_mut(&mut self, entity: Entity) -> Result<&mut Motion> {
        Ok(self.motions.get_mut(self.slot(entity)?))
    }

    pub(super) fn apply_motion(&mut self) {
        let moves = |motion: &Motion| motion.vel != DVec3::ZERO || motion.spin != DVec3::ZERO;
        for (number, motions) in self.motions.chunks().filter(|(_, motions)| motions.iter().any(moves)) {
            let mut moved = 0;
            let both = self.poses.chunk_mut(number).iter_mut().zip(motions.iter()).enumerate();
            for (place, (pose, motion)) in both.filter(|(_, (_, motion))| moves(motion)) {
                pose.pos += motion.vel * STEP;
                pose.pitch += motion.spin.x * STEP;
                pose.yaw += motion.spin.y * STEP;
                pose.roll += motion.spin.z * STEP;
                moved |= 1 << place;
            }
            self.moved.insert_in_chunk(number, moved);
        }
    }
}
