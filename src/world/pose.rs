//! Where an entity is in its parent's space. Its position is stored apart, since that alone is what most steps change.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, EulerRot};

use super::merge::properties;
use super::{Entity, World};
use crate::base::{Result, bail};

properties!(
    /// Angles are what is stored, so that `yaw` reads back as it was set and can pass a full turn.
    Pose {
        yaw: f64 = 0.0,
        pitch: f64 = 0.0,
        roll: f64 = 0.0,
        scale: DVec3 = DVec3::ONE,
        /// The linear part of a matrix that the script set, which may shear. Applied first.
        matrix: Option<Arc<DMat3>> = None,
    }
);

impl Pose {
    pub fn turn_to(&mut self, direction: DVec3, most: f64) {
        if let Some(level) = glam::dvec2(-direction.z, -direction.x).try_normalize() {
            self.yaw += glam::DVec2::from_angle(self.yaw).angle_to(level).clamp(-most, most);
        }
    }

    pub fn rotation(&self) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, self.roll)
    }

    pub fn set_rotation(&mut self, rotation: DQuat) {
        (self.yaw, self.pitch, self.roll) = rotation.to_euler(EulerRot::YXZ);
    }

    pub(super) fn at(&self, pos: DVec3) -> DAffine3 {
        let mut matrix3 = DMat3::from_diagonal(self.scale);
        if self.pitch != 0.0 || self.roll != 0.0 {
            matrix3 = DMat3::from_quat(self.rotation()) * matrix3;
        } else if self.yaw != 0.0 {
            matrix3 = DMat3::from_rotation_y(self.yaw) * matrix3;
        }
        if let Some(first) = &self.matrix {
            matrix3 *= **first;
        }
        DAffine3 { matrix3, translation: pos }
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
    pub fn pos(&self, entity: Entity) -> Result<DVec3> {
        Ok(*self.positions.get(self.slot(entity)?))
    }

    pub fn set_pos(&mut self, entity: Entity, pos: DVec3) -> Result<()> {
        let slot = self.slot(entity)?;
        self.shifted.insert(slot);
        *self.positions.get_mut(slot) = pos;
        Ok(())
    }

    /// From the entity's own space to its parent's.
    pub(super) fn local(&self, slot: usize) -> DAffine3 {
        self.poses.get(slot).at(*self.positions.get(slot))
    }

    pub fn matrix(&self, entity: Entity) -> Result<DMat4> {
        Ok(self.local(self.slot(entity)?).into())
    }

    pub fn set_matrix(&mut self, entity: Entity, matrix: DMat4) -> Result<()> {
        if !matrix.row(3).abs_diff_eq(glam::DVec4::W, 1e-9) {
            bail!("an entity's matrix cannot have perspective: its bottom row must be 0, 0, 0, 1");
        }
        *self.pose_mut(entity)? = Pose { matrix: Some(Arc::new(DMat3::from_mat4(matrix))), ..Pose::default() };
        self.set_pos(entity, matrix.w_axis.truncate())
    }

    pub fn pose(&self, entity: Entity) -> Result<&Pose> {
        Ok(self.poses.get(self.slot(entity)?))
    }

    pub fn pose_mut(&mut self, entity: Entity) -> Result<&mut Pose> {
        let slot = self.slot(entity)?;
        self.moved.insert(slot);
        Ok(self.poses.get_mut(slot))
    }
}
