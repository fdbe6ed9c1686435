//! Ready-made controls that steer an entity, usually the camera.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3};

use super::merge::properties;
use super::{Entity, Keys, Lens, Pose, Projection, STEP, World};
use crate::base::{Amount, Positive, Result, bail};

/// Just short of straight up, where yaw would stop meaning anything.
const STEEPEST_PITCH: f64 = 89.4_f64.to_radians();
const ZOOM_PER_NOTCH: f64 = 0.9;

properties!(FirstPerson {
    speed: Amount = Amount(3.0),
    /// Multiplies the speed while Shift is down.
    sprint: Amount = Amount(2.0),
    /// Radians for each pixel of mouse movement.
    sensitivity: f64 = 0.005,
});

properties!(Orbit {
    /// The centre is `offset` from this entity, or from the origin.
    target: Option<Entity> = None,
    offset: DVec3 = DVec3::ZERO,
    distance: Positive = Positive(10.0),
    min_distance: Positive = Positive(0.2),
    max_distance: Positive = Positive(500.0),
    min_pitch: f64 = -STEEPEST_PITCH,
    max_pitch: f64 = STEEPEST_PITCH,
    sensitivity: f64 = 0.005,
});

fn turn(pose: &mut Pose, by: DVec2) {
    pose.yaw -= by.x;
    pose.pitch = (pose.pitch - by.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
}

impl World {
    pub fn start_first_person(&mut self, entity: Entity, rig: FirstPerson) -> Result<()> {
        self.stop_rig(entity)?;
        self.attach(entity, rig);
        self.settings_mut().window.capture_mouse = true;
        Ok(())
    }

    /// Starts on the side of the centre where the entity is, and at its distance unless one is given.
    pub fn start_orbit(&mut self, entity: Entity, mut rig: Orbit, distance: Option<Positive>) -> Result<()> {
        if rig.min_distance > rig.max_distance || rig.min_pitch > rig.max_pitch {
            bail!("an orbit's `min_distance` and `min_pitch` cannot be above its `max_distance` and `max_pitch`");
        }
        let center = self.orbit_center(&rig)?;
        if rig.target.is_some_and(|target| self.lineage(target).any(|above| above == entity)) {
            bail!("an entity cannot orbit itself or its own child");
        }
        let present = Positive(self.to_world(entity)?.translation.distance(center).max(*rig.min_distance));
        rig.distance = distance.unwrap_or(present);
        self.stop_rig(entity)?;
        self.look_at(entity, center)?;
        self.place_in_orbit(entity, &rig, DVec2::ZERO)?;
        self.attach(entity, rig);
        Ok(())
    }

    pub fn stop_rig(&mut self, entity: Entity) -> Result<()> {
        self.slot(entity)?;
        self.detach::<FirstPerson>(entity);
        self.detach::<Orbit>(entity);
        Ok(())
    }

    /// A free mouse steers only while it drags.
    fn mouse_steering(&self) -> DVec2 {
        let steers = self.settings.window.capture_mouse || self.input.is_down(Keys::MOUSE_LEFT) && !self.mouse_on_hud;
        if steers { self.input.mouse_delta } else { DVec2::ZERO }
    }

    pub(super) fn steer_walkers(&mut self) {
        let (input, mouse) = (self.input, self.mouse_steering());
        let axis = |less, more| f64::from(input.is_down(more)) - f64::from(input.is_down(less));
        let wish = DVec3::new(axis(Keys::A, Keys::D), 0.0, axis(Keys::W, Keys::S)).normalize_or_zero();
        for (entity, rig) in self.walkers.clone().iter() {
            let Ok(pose) = self.pose_mut(*entity) else { continue };
            turn(pose, mouse * rig.sensitivity);
            let speed = *rig.speed * if input.is_down(Keys::SHIFT) { *rig.sprint } else { 1.0 };
            pose.pos += DQuat::from_rotation_y(pose.yaw) * wish * speed * STEP;
        }
    }

    pub(super) fn steer_orbits(&mut self) {
        for (entity, mut rig) in Arc::unwrap_or_clone(self.orbits.clone()) {
            if self.input.wheel != 0.0 {
                let zoomed = *rig.distance * ZOOM_PER_NOTCH.powf(self.input.wheel);
                let zoomed = zoomed.min(*rig.max_distance).max(*rig.min_distance);
                // Coming nearer does not enlarge an orthographic view.
                if let Some(lens) =
                    self.component_mut::<Lens>(entity).ok().filter(|lens| lens.projection == Projection::Orthographic)
                {
                    lens.view_height.0 *= zoomed / *rig.distance;
                }
                rig.distance = Positive(zoomed);
                self.attach(entity, rig.clone());
            }
            // With its target despawned, it stays where it was.
            self.place_in_orbit(entity, &rig, self.mouse_steering()).ok();
        }
    }

    fn orbit_center(&self, rig: &Orbit) -> Result<DVec3> {
        Ok(rig.offset + rig.target.map(|target| self.to_world(target)).transpose()?.unwrap_or_default().translation)
    }

    fn place_in_orbit(&mut self, entity: Entity, rig: &Orbit, mouse: DVec2) -> Result<()> {
        let center = self.to_parent(entity)?.transform_point3(self.orbit_center(rig)?);
        let pose = self.pose_mut(entity)?;
        turn(pose, mouse * rig.sensitivity);
        pose.pitch = pose.pitch.min(rig.max_pitch).max(rig.min_pitch);
        pose.pos = center + pose.rotation() * DVec3::Z * *rig.distance;
        Ok(())
    }
}
