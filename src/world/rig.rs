//! Ready-made controls that steer an entity, usually the camera. An entity has one at a time.

use std::sync::Arc;

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::merge::properties;
use super::{Bezier, Control, Easing, Entity, Filter, Keys, Lens, Moment, Pose, Projection, STEP, Volume, World};
use crate::base::{Amount, Positive, Result, bail};

/// Just short of straight up, where yaw would stop meaning anything.
const STEEPEST_PITCH: f64 = 89.4_f64.to_radians();
const ZOOM_PER_NOTCH: f64 = 0.9;
/// A right stick at full tilt turns as much as this many pixels of mouse movement in each step.
const STICK_PIXELS: f64 = 10.0;
/// The room that a camera keeps from walls.
const ELBOW_ROOM: f64 = 0.2;

properties!(FirstPerson {
    speed: Amount = Amount(3.0),
    /// Multiplies the speed while Shift is down.
    sprint: Amount = Amount(2.0),
    /// Radians for each pixel of mouse movement.
    sensitivity: f64 = 0.005,
    /// It moves the way it looks, and not on the level.
    flies: bool = false,
});

/// A point in the world, or an offset from an entity.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Focus {
    pub entity: Option<Entity>,
    pub offset: DVec3,
}

properties!(Orbit {
    center: Focus = Focus::default(),
    distance: Positive = Positive(10.0),
    min_distance: Positive = Positive(0.2),
    max_distance: Positive = Positive(500.0),
    min_pitch: f64 = -STEEPEST_PITCH,
    max_pitch: f64 = STEEPEST_PITCH,
    sensitivity: f64 = 0.005,
    avoid_walls: bool = false,
});

properties!(Follow {
    center: Focus = Focus::default(),
    /// From the centre, turning with the target's yaw unless `turns` is off.
    from: DVec3 = DVec3::new(0.0, 2.0, 5.0),
    turns: bool = true,
    /// Seconds to close most of a gap.
    lag: Amount = Amount(0.25),
    avoid_walls: bool = true,
    /// Where it would be with no walls.
    free: Option<DVec3> = None,
});

properties!(Route {
    curves: Vec<Bezier> = Vec::new(),
    seconds: Positive = Positive(1.0),
    easing: Easing = Easing::Linear,
    looping: bool = false,
    /// With none, it faces the way it is going.
    watches: Option<Focus> = None,
    elapsed: f64 = 0.0,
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
        let center = self.center_for(entity, rig.center)?;
        let present =
            Positive(self.to_world(entity)?.translation.distance(center).clamp(*rig.min_distance, *rig.max_distance));
        rig.distance = distance.unwrap_or(present);
        self.stop_rig(entity)?;
        self.look_at(entity, center)?;
        self.place_in_orbit(entity, &rig, DVec2::ZERO)?;
        self.attach(entity, rig);
        Ok(())
    }

    pub fn start_follow(&mut self, entity: Entity, rig: Follow) -> Result<()> {
        self.center_for(entity, rig.center)?;
        self.stop_rig(entity)?;
        self.follow(entity, rig, 0.0)
    }

    pub fn start_route(&mut self, entity: Entity, rig: Route) -> Result<()> {
        if rig.curves.is_empty() {
            bail!("a path needs at least one curve");
        }
        rig.watches.map(|focus| self.center_for(entity, focus)).transpose()?;
        self.stop_rig(entity)?;
        self.travel(entity, rig, 0.0)
    }

    pub fn has_rig(&self, entity: Entity) -> bool {
        [
            self.walkers.contains_key(&entity),
            self.orbits.contains_key(&entity),
            self.followers.contains_key(&entity),
            self.routes.contains_key(&entity),
        ]
        .contains(&true)
    }

    /// Ending the last first-person rig gives the mouse back.
    pub(super) fn free_mouse_of(&mut self, entity: Entity) {
        if self.walkers.keys().eq([&entity]) {
            self.settings_mut().window.capture_mouse = false;
        }
    }

    pub fn stop_rig(&mut self, entity: Entity) -> Result<()> {
        self.slot(entity)?;
        self.free_mouse_of(entity);
        if self.walkers.contains_key(&entity) && self.characters.contains_key(&entity) {
            self.motion_mut(entity)?.vel *= DVec3::Y;
        }
        self.detach::<FirstPerson>(entity);
        self.detach::<Orbit>(entity);
        self.detach::<Follow>(entity);
        self.detach::<Route>(entity);
        Ok(())
    }

    fn center_for(&self, rider: Entity, focus: Focus) -> Result<DVec3> {
        let Some(target) = focus.entity else { return Ok(focus.offset) };
        let center = self.to_world(target)?.translation + focus.offset;
        if self.lineage(target).any(|above| above == rider) {
            bail!("an entity cannot circle, follow or watch itself or its own child");
        }
        Ok(center)
    }

    /// In pixels. A free mouse steers only while it drags.
    fn steering(&self) -> DVec2 {
        let drags = self.input.is_down(Keys::MOUSE_LEFT) && !self.mouse_on_hud;
        self.stick(1, None) * STICK_PIXELS
            + self.input.mouse_delta * f64::from(self.settings.window.capture_mouse || drags)
    }

    pub(super) fn steer_walkers(&mut self, dt: f64) -> Result<()> {
        if self.walkers.is_empty() || dt == 0.0 {
            return Ok(());
        }
        let is = |name, moment| Control::named(name).is_ok_and(|control| self.input.is(control, moment));
        let axis = |less, more| f64::from(is(more, Moment::Down)) - f64::from(is(less, Moment::Down));
        let level = DVec2::new(axis("a", "d"), axis("w", "s")) + self.stick(0, None);
        let rise = axis("q", "e") + axis("pad_left_shoulder", "pad_right_shoulder");
        let sprints = is("shift", Moment::Down) || is("pad_left_stick", Moment::Down);
        let (jumps, steering) = (is("space", Moment::Pressed) || is("pad_a", Moment::Pressed), self.steering());
        for (&entity, rig) in self.walkers.clone().iter() {
            let is_character = self.characters.contains_key(&entity);
            let pose = self.pose_mut(entity)?;
            turn(pose, steering * rig.sensitivity);
            let ahead = if rig.flies { pose.rotation() } else { DQuat::from_rotation_y(pose.yaw) };
            let wish = ahead * DVec3::new(level.x, 0.0, level.y) + DVec3::Y * if rig.flies { rise } else { 0.0 };
            let vel = wish.clamp_length_max(1.0) * *rig.speed * if sprints { *rig.sprint } else { 1.0 };
            if !is_character {
                self.set_pos(entity, self.pos(entity)? + vel * dt)?;
            } else if rig.flies {
                self.motion_mut(entity)?.vel = vel;
            } else {
                self.walk(entity, vel)?;
                if jumps {
                    self.jump(entity)?;
                }
            }
        }
        Ok(())
    }

    /// Sets a level velocity, leaving any jump or fall as it is.
    pub fn walk(&mut self, entity: Entity, vel: DVec3) -> Result<()> {
        let motion = self.motion_mut(entity)?;
        motion.vel = vel.with_y(motion.vel.y);
        Ok(())
    }

    /// The rigs that react to where things have moved. One whose target is gone stays where it was.
    pub(super) fn steer_watchers(&mut self, dt: f64) {
        for (entity, mut rig) in Arc::unwrap_or_clone(self.orbits.clone()) {
            if self.input.wheel != 0.0 {
                let zoomed = (*rig.distance * ZOOM_PER_NOTCH.powf(self.input.wheel))
                    .min(*rig.max_distance)
                    .max(*rig.min_distance);
                // Coming nearer does not enlarge an orthographic view.
                if let Some(lens) =
                    self.component_mut::<Lens>(entity).ok().filter(|lens| lens.projection == Projection::Orthographic)
                {
                    lens.view_height.0 *= zoomed / *rig.distance;
                }
                rig.distance = Positive(zoomed);
                self.attach(entity, rig.clone());
            }
            self.place_in_orbit(entity, &rig, self.steering()).ok();
        }
        for (entity, rig) in Arc::unwrap_or_clone(self.followers.clone()) {
            self.follow(entity, rig, dt).ok();
        }
        for (entity, rig) in Arc::unwrap_or_clone(self.routes.clone()) {
            self.travel(entity, rig, dt).ok();
        }
        if self.lenses.values().any(|lens| lens.glide.is_some()) {
            Arc::make_mut(&mut self.lenses).values_mut().for_each(|lens| lens.advance_glide(STEP));
        }
    }

    /// As near to `wanted` as a camera can get from `center` with nothing solid between. Things that move do not count.
    fn in_sight_of(&mut self, rider: Entity, focus: Focus, center: DVec3, wanted: DVec3) -> Result<DVec3> {
        let Some(way) = (wanted - center).try_normalize() else { return Ok(wanted) };
        let filter = Filter {
            ignore: focus.entity.into_iter().chain([rider]).collect(),
            skips_moving: true,
            ..Filter::default()
        };
        let found =
            self.shapecast(&Volume::Sphere { center, radius: ELBOW_ROOM }, way, center.distance(wanted), &filter)?;
        if self.lenses.get(&rider).is_some_and(|lens| lens.clearance != Some(ELBOW_ROOM)) {
            self.component_mut::<Lens>(rider)?.clearance = Some(ELBOW_ROOM);
        }
        Ok(found.map_or(wanted, |found| center + way * found.hit.distance.max(0.01)))
    }

    fn place_in_orbit(&mut self, entity: Entity, rig: &Orbit, steering: DVec2) -> Result<()> {
        let (center, to_parent) = (self.center_for(entity, rig.center)?, self.to_parent(entity)?);
        let pose = self.pose_mut(entity)?;
        turn(pose, steering * rig.sensitivity);
        pose.pitch = pose.pitch.min(rig.max_pitch).max(rig.min_pitch);
        let back = pose.rotation() * DVec3::Z;
        self.set_pos(entity, to_parent.transform_point3(center) + back * *rig.distance)?;
        if rig.avoid_walls {
            let pos = self.in_sight_of(entity, rig.center, center, self.placement(entity).translation)?;
            self.set_world_pos(entity, pos)?;
        }
        Ok(())
    }

    fn follow(&mut self, entity: Entity, mut rig: Follow, dt: f64) -> Result<()> {
        let center = self.center_for(entity, rig.center)?;
        let back = rig.center.entity.filter(|_| rig.turns).map(|target| self.axis(target, DVec3::Z)).transpose()?;
        let heading = back.map_or(0.0, |back| back.zx().to_angle());
        let wanted = center + DQuat::from_rotation_y(heading) * rig.from;
        let left = if *rig.lag > 0.0 { (-dt / *rig.lag).exp() } else { 0.0 };
        let free = *rig.free.insert(rig.free.map_or(wanted, |was| wanted.lerp(was, left)));
        let pos = if rig.avoid_walls { self.in_sight_of(entity, rig.center, center, free)? } else { free };
        self.attach(entity, rig);
        self.set_world_pos(entity, pos)?;
        self.look_at(entity, center)
    }

    /// Each curve gets an equal share of the time. At the end the rig lets go.
    fn travel(&mut self, entity: Entity, mut rig: Route, dt: f64) -> Result<()> {
        rig.elapsed += dt;
        let share = rig.elapsed / *rig.seconds;
        let is_done = share >= 1.0 - 1e-9 && !rig.looping;
        let along = rig.easing.apply(if is_done { 1.0 } else { share.fract() }) * rig.curves.len() as f64;
        let number = (along as usize).min(rig.curves.len() - 1);
        let (curve, t, watches) = (rig.curves[number], along - number as f64, rig.watches);
        if is_done {
            self.detach::<Route>(entity)
        } else {
            self.attach(entity, rig)
        }
        self.set_world_pos(entity, curve.at(t))?;
        let ahead = watches.map_or(Ok(curve.at(t) + curve.velocity(t.clamp(1e-4, 1.0 - 1e-4))), |focus| {
            self.center_for(entity, focus)
        })?;
        self.look_at(entity, ahead)
    }
}
