//! Hinges and welds. Each is an entity, and goes when either of its ends does.

use std::sync::Arc;

use glam::{DQuat, DVec3};
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::prelude::*;

use super::shapes::split;
use crate::base::{Result, bail};
use crate::world::merge::properties;
use crate::world::{Entity, Kind, Origin, World, unit};

/// How hard a motor works to reach its speed.
const MOTOR_GRIP: f64 = 200.0;

#[derive(Clone, Copy, PartialEq)]
pub enum JointKind {
    Hinge,
    Weld,
}

properties!(Joint {
    kind: JointKind = JointKind::Weld,
    /// With no second, the first is joined to the world.
    ends: [Option<Entity>; 2] = [None; 2],
    /// The joint in each end's own space, with its axis along X.
    frames: [Rigid; 2] = [Rigid::IDENTITY; 2],
    limits: Option<[f64; 2]> = None,
    /// Radians a second.
    motor: Option<f64> = None,
});

/// A joint as rapier has it.
#[derive(Clone)]
pub(super) struct Made {
    joint: Joint,
    bodies: [RigidBodyHandle; 2],
    handle: ImpulseJointHandle,
}

impl World {
    /// Joins `joint.ends` as they now stand, at a point and about an axis in the world.
    pub fn join(&mut self, mut joint: Joint, point: DVec3, axis: DVec3, origin: Origin) -> Result<Entity> {
        let at = Rigid::from_parts(point, DQuat::from_rotation_arc(DVec3::X, unit(axis)?));
        for (end, frame) in joint.ends.iter().zip(&mut joint.frames) {
            *frame = end.map_or(Ok(at), |end| self.to_world(end).map(|placed| split(placed).0.inv_mul(&at)))?;
        }
        if joint.ends[0] == joint.ends[1] {
            bail!("an entity cannot be joined to itself");
        }
        if !joint.ends.iter().flatten().any(|end| self.bodies.get(end).is_some_and(|body| body.mass.is_some())) {
            bail!("at least one end of a joint needs a `mass`");
        }
        if joint.limits.is_some_and(|[low, high]| low > high) {
            bail!("a hinge's `limits` are [low, high]");
        }
        let entity = self.spawn(Kind::Joint, origin)?;
        self.attach(entity, joint);
        Ok(entity)
    }

    pub(super) fn sync_joints(&mut self) -> Result<()> {
        let mut wanted = Vec::new();
        for (entity, joint) in self.joints.clone().iter() {
            if joint.ends.iter().flatten().any(|end| !self.is_alive(*end)) {
                self.despawn(*entity)?;
            } else if let [Some(first), Some(second)] = [self.end_body(joint.ends[0])?, self.end_body(joint.ends[1])?] {
                wanted.push((*entity, joint.clone(), [first, second]));
            }
        }
        let is_made = |physics: &super::Physics, (entity, joint, bodies): &(Entity, Joint, [RigidBodyHandle; 2])| {
            physics.joints.get(entity).is_some_and(|made| made.joint == *joint && made.bodies == *bodies)
        };
        if wanted.len() == self.physics.joints.len() && wanted.iter().all(|one| is_made(&self.physics, one)) {
            return Ok(());
        }
        let frames: Vec<[Rigid; 2]> =
            wanted.iter().map(|(_, joint, bodies)| [0, 1].map(|end| self.frame_in(joint, end, bodies[end]))).collect();
        let physics = Arc::make_mut(&mut self.physics);
        physics.is_stirred = true;
        let mut old = std::mem::take(&mut physics.joints);
        for ((entity, joint, bodies), frames) in wanted.into_iter().zip(frames) {
            let kept =
                old.get(&entity).filter(|made| made.joint == joint && made.bodies == bodies).map(|made| made.handle);
            if kept.is_some() {
                old.remove(&entity);
            }
            // The second end comes first, so that angles are those of the first end as the second sees it.
            let handle = kept.unwrap_or_else(|| {
                physics.impulse_joints.insert(bodies[1], bodies[0], described(&joint, frames), true)
            });
            physics.joints.insert(entity, Made { joint, bodies, handle });
        }
        for made in old.values() {
            physics.impulse_joints.remove(made.handle, true);
        }
        Ok(())
    }

    fn end_body(&mut self, end: Option<Entity>) -> Result<Option<RigidBodyHandle>> {
        match end {
            Some(end) => self.host_body(end),
            None if self.physics.ground.is_some() => Ok(self.physics.ground),
            None => {
                let physics = Arc::make_mut(&mut self.physics);
                Ok(Some(*physics.ground.insert(physics.bodies.insert(RigidBodyBuilder::fixed()))))
            }
        }
    }

    /// An end can be a piece of a larger body.
    fn frame_in(&self, joint: &Joint, end: usize, body: RigidBodyHandle) -> Rigid {
        let placed = joint.ends[end].map_or(Rigid::IDENTITY, |entity| split(self.placement(entity)).0);
        self.physics.bodies[body].position().inv_mul(&placed) * joint.frames[end]
    }
}

fn described(joint: &Joint, frames: [Rigid; 2]) -> GenericJoint {
    let locked = if joint.kind == JointKind::Hinge {
        JointAxesMask::LOCKED_REVOLUTE_AXES
    } else {
        JointAxesMask::LOCKED_FIXED_AXES
    };
    let mut built = GenericJointBuilder::new(locked)
        .local_frame1(frames[1])
        .local_frame2(frames[0])
        .contacts_enabled(false)
        .build();
    if let Some(limits) = joint.limits {
        built.set_limits(JointAxis::AngX, limits);
    }
    if let Some(speed) = joint.motor {
        built.set_motor_velocity(JointAxis::AngX, speed, MOTOR_GRIP);
    }
    built
}
