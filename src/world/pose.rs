//! Where an entity is in its parent's space, and how it drifts.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, EulerRot};

use super::merge::properties;
use super::{CHUNK, Entity, World};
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
        let slot = self.slot(entity)?;
        if self.bodies.contains_key(&entity) {
            self.unsynced.insert(slot);
        }
        Ok(self.motions.get_mut(slot))
    }

    pub(super) fn apply_motion(&mut self, dt: f64) {
        let moves = |motion: &Motion| motion.vel != DVec3::ZERO || motion.spin != DVec3::ZERO;
        for (number, motions) in self.motions.chunks().filter(|(_, motions)| motions.iter().any(moves)) {
            let mut moved = 0;
            let is_simulated = |place: usize| self.is_simulated(self.occupant(number * CHUNK + place));
            let candidates = (0..CHUNK).filter(|place| !self.bodies.is_empty() && moves(&motions[*place]));
            let simulated = candidates.filter(|place| is_simulated(*place)).fold(0_u128, |all, place| all | 1 << place);
            let both = self.poses.chunk_mut(number).iter_mut().zip(motions.iter()).enumerate();
            for (place, (pose, motion)) in
                both.filter(|(place, (_, motion))| moves(motion) && simulated >> place & 1 == 0)
            {
                pose.pos += motion.vel * dt;
                pose.pitch += motion.spin.x * dt;
                pose.yaw += motion.spin.y * dt;
                pose.roll += motion.spin.z * dt;
                moved |= 1 << place;
            }
            self.moved.insert_in_chunk(number, moved);
        }
    }
}
