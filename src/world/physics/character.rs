//! A character: an upright capsule that walks, and that nothing pushes but what it stands on or runs into.
//!
//! It moves in hops of under half its radius, and after each is pushed clear of whatever it overlaps. A hop that
//! cannot be made clear is not taken, so it never ends inside a solid or squeezes through a corner.

use glam::{DAffine3, DVec3};
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::parry::query::{self, Ray};
use rapier3d_f64::parry::shape::{Capsule, Segment, Shape, SharedShape};
use rapier3d_f64::prelude::QueryPipeline;

use super::shapes::Fitted;
use super::{Filter, entity_of};
use crate::base::{Amount, Positive, Result, bail, digest};
use crate::world::merge::properties;
use crate::world::{Entity, Lens, World};

/// The gap that it keeps.
const SKIN: f64 = 0.001;
const MOST_PUSHES: usize = 10;
const MOST_HOPS: f64 = 200.0;
/// The heaviest thing that it shoves along at its own pace, in kilograms.
const STRENGTH: f64 = 30.0;

properties!(Character {
    radius: Positive = Positive(0.3),
    height: Positive = Positive(1.8),
    /// How far the entity's origin is above its feet.
    eye: f64 = 0.0,
    step: Amount = Amount(0.35),
    slope: f64 = 46_f64.to_radians(),
    jump: Amount = Amount(5.0),
    /// What it stands on.
    ground: Option<Footing> = None,
});

#[derive(Clone, Copy, PartialEq)]
pub struct Footing {
    pub entity: Entity,
    /// Where that was, so that the character can be carried as it moves.
    placed: DAffine3,
    /// The height of the point that it stands on, above its feet.
    rise: f64,
    /// How fast that carried it upward, which a jump adds to.
    lift: f64,
}

impl Character {
    /// The centres of its two round ends, from the entity's origin.
    fn spine(&self) -> Segment {
        let low = DVec3::Y * (*self.radius - self.eye);
        Segment::new(low, low + DVec3::Y * (*self.height - 2.0 * *self.radius).max(1e-4))
    }

    pub(super) fn collider(&self) -> Fitted {
        let Segment { a, b } = self.spine();
        let key = digest((self.radius, self.height, self.eye.to_bits()));
        Fitted { key, offset: DVec3::ZERO, shape: SharedShape::capsule(a, b, *self.radius) }
    }
}

#[derive(Clone, Copy)]
struct Bump {
    entity: Entity,
    point: DVec3,
    normal: DVec3,
    depth: f64,
}

/// Where a move ended, and what it met.
#[derive(Clone, Default)]
struct Outcome {
    pos: DVec3,
    floor: Option<Bump>,
    walls: Vec<Bump>,
}

struct Mover<'a> {
    character: &'a Character,
    colliders: &'a QueryPipeline<'a>,
    /// The height of the highest edge that it can step onto.
    ceiling_of_steps: f64,
}

impl Mover<'_> {
    fn deepest(&self, pos: DVec3) -> Option<Bump> {
        let (spine, at, reach) = (self.character.spine(), Rigid::from_translation(pos), *self.character.radius + SKIN);
        let around = Capsule::new(spine.a, spine.b, reach).compute_aabb(&at);
        let bumps = self.colliders.intersect_aabb_conservative(around).filter_map(|(_, collider)| {
            // Measuring from the bare spine keeps to distances, which are exact where overlaps are not.
            let contact = query::contact(collider.position(), collider.shape(), &at, &spine, reach).ok()??;
            let entity = entity_of(collider.user_data);
            Some(Bump { entity, point: contact.point1, normal: contact.normal1, depth: reach - contact.dist })
        });
        // The order of the broad phase must not decide between equals.
        bumps
            .filter(|bump| bump.depth > SKIN / 10.0)
            .max_by(|a, b| a.depth.total_cmp(&b.depth).then(a.entity.cmp(&b.entity)))
    }

    /// The top of a step whose edge or face it has met, if that is low and level enough to stand on.
    fn tread(&self, bump: &Bump) -> Option<DVec3> {
        let above = (bump.point - bump.normal.with_y(0.0).try_normalize()? * 0.005).with_y(self.ceiling_of_steps);
        let (_, found) = self.colliders.cast_ray_and_get_normal(
            &Ray::new(above, DVec3::NEG_Y),
            above.y - bump.point.y + 0.02,
            true,
        )?;
        let is_level = found.time_of_impact > 0.0 && found.normal.y.abs() >= self.character.slope.cos();
        is_level.then(|| bump.point.with_y(above.y - found.time_of_impact))
    }

    /// Pushes it clear at `pos`. Walking, it cannot be pushed up a slope that is too steep.
    fn clear(&self, mut pos: DVec3, is_walking: bool, may_step: bool) -> Option<Outcome> {
        let (mut floor, mut walls) = (None, Vec::new());
        for _ in 0..MOST_PUSHES {
            let Some(bump) = self.deepest(pos) else { return Some(Outcome { pos, floor, walls }) };
            let level = bump.normal.with_y(0.0);
            if bump.normal.y >= self.character.slope.cos() {
                // Straight up, so that it does not creep down hills.
                pos.y += bump.depth / bump.normal.y;
                floor = Some(bump);
            } else if let Some(edge) = self.tread(&bump).filter(|_| may_step && bump.normal.y > -0.01) {
                let (heel, reach) = (pos + self.character.spine().a, *self.character.radius + SKIN);
                let over_edge = edge.y + (reach * reach - (heel - edge).with_y(0.0).length_squared()).max(0.0).sqrt();
                pos.y += (over_edge - heel.y).max(SKIN / 2.0);
                floor = Some(Bump { point: edge, ..bump });
            } else {
                let is_sideways = is_walking && level.length_squared() > 0.1;
                pos += if is_sideways { level * bump.depth / level.length_squared() } else { bump.normal * bump.depth };
                walls.push(bump);
            }
        }
        None
    }

    fn slide(&self, from: DVec3, by: DVec3, is_walking: bool) -> Outcome {
        let longest = 0.4 * *self.character.radius;
        let hops = (by.length() / longest).ceil().min(MOST_HOPS);
        let (mut outcome, hop) = (Outcome { pos: from, ..Outcome::default() }, (by / hops).clamp_length_max(longest));
        for _ in 0..hops as usize {
            let wanted = outcome.pos + hop;
            // A push that carries it further than it hopped has found a way through, not a way clear.
            let is_near = |cleared: &Outcome| (cleared.pos - outcome.pos).with_y(0.0).length() <= 2.0 * longest;
            let Some(cleared) =
                [true, false].into_iter().find_map(|may_step| self.clear(wanted, is_walking, may_step).filter(is_near))
            else {
                // Wedged between steep slopes, it can stand as on a floor.
                let blocked = self.deepest(wanted);
                if hop.y < 0.0 {
                    outcome.floor = blocked
                } else {
                    outcome.walls.extend(blocked)
                }
                break;
            };
            outcome.walls.extend(cleared.walls);
            (outcome.pos, outcome.floor) = (cleared.pos, cleared.floor);
            if !is_walking && hop.y < 0.0 && outcome.floor.is_some() {
                break;
            }
        }
        outcome
    }

    /// Out of whatever it has been put in, or has moved into it: sideways if it can, otherwise up.
    fn free(&self, pos: DVec3) -> DVec3 {
        let mut tries = (0..100).map(|lift| pos + DVec3::Y * f64::from(lift) * *self.character.radius / 2.0);
        tries.find_map(|pos| self.clear(pos, false, false)).map_or(pos, |cleared| cleared.pos)
    }

    /// One step's movement. Changes `vel` for what it lands on or hits its head on.
    fn travel(&self, from: DVec3, vel: &mut DVec3, fall: f64, dt: f64) -> Outcome {
        let was_standing = self.character.ground.is_some() && vel.y <= 0.0;
        let walked = self.slide(from, vel.with_y(0.0) * dt, true);
        if was_standing {
            let settled = self.slide(walked.pos, DVec3::NEG_Y * self.character.step.max(0.05), false);
            if settled.floor.is_some() && (settled.pos - walked.pos).with_y(0.0).length() < 0.01 {
                vel.y = 0.0;
                return Outcome { walls: walked.walls, ..settled };
            }
        }
        // The mean of the speeds before and after gives the textbook's height of jump.
        let mut flown = self.slide(walked.pos, DVec3::Y * (vel.y + fall * dt / 2.0) * dt, false);
        vel.y += fall * dt;
        if vel.y > 0.0 {
            flown.floor = None;
        }
        if flown.floor.is_some() || vel.y > 0.0 && flown.walls.iter().any(|wall| wall.normal.y < -0.5) {
            vel.y = 0.0;
        }
        Outcome { walls: walked.walls, ..flown }
    }
}

impl World {
    /// The usual character for an entity: the size of its shape or, for a camera, a person with it for eyes.
    pub fn character_for(&self, entity: Entity) -> Result<Character> {
        let bounds = self.bounds(entity, DAffine3::from_scale(self.pose(entity)?.scale))?;
        let size = bounds.size();
        Ok(match Positive::new(size.x.max(size.z).min(size.y) / 2.0) {
            _ if self.lenses.contains_key(&entity) => Character { eye: 1.6, ..Character::default() },
            Ok(radius) => Character { radius, height: Positive(size.y), eye: -bounds.min.y, ..Character::default() },
            Err(_) => Character::default(),
        })
    }

    pub fn make_character(&mut self, entity: Entity, character: Character) -> Result<()> {
        if *character.height < 2.0 * *character.radius || *character.radius < 0.01 {
            bail!("a character's `radius` must be at least 0.01, and its `height` at least twice that");
        }
        if !(0.0..=85_f64.to_radians()).contains(&character.slope) {
            bail!("a character's `slope` is in radians, from 0 to deg(85), but is {}", character.slope);
        }
        self.change_body(entity, |body| {
            body.solid = Some(true);
            Ok(())
        })?;
        self.attach(entity, character);
        Ok(())
    }

    /// Returns whether it was standing on anything to jump from.
    pub fn jump(&mut self, entity: Entity) -> Result<bool> {
        let character = self.component::<Character>(entity)?;
        let (speed, can) =
            (*character.jump + character.ground.map_or(0.0, |footing| footing.lift), character.ground.is_some());
        if can {
            self.motion_mut(entity)?.vel.y = speed;
        }
        Ok(can)
    }

    pub(super) fn step_characters(&mut self, dt: f64) -> Result<()> {
        for (entity, character) in self.characters.clone().iter() {
            // Each must see where the last one went.
            self.sync_physics()?;
            self.step_character(*entity, character, dt)?;
        }
        Ok(())
    }

    fn step_character(&mut self, entity: Entity, character: &Character, dt: f64) -> Result<()> {
        let (from, body) = (self.placement(entity).translation, self.body(entity)?);
        let moved = |footing: Footing| {
            Some(self.to_world(footing.entity).ok().filter(|now| *now != footing.placed)? * footing.placed.inverse())
        };
        let carry = character
            .ground
            .and_then(moved)
            .filter(|carry| carry.transform_point3(from).distance(from) < super::LONGEST_SHOVE);
        let shift = carry.map_or(DVec3::ZERO, |carry| carry.transform_point3(from) - from);
        let mut vel = self.motions.get(entity.index()).vel;
        let fall = self.settings.physics.gravity.y * body.gravity_scale;

        let meets = |other: &super::Body| !other.ignores.contains(&body.layer) && !body.ignores.contains(&other.layer);
        let filter = Filter { ignore: vec![entity], meets: Some(&meets), ..Filter::default() };
        let outcome = self.ask(&filter, |colliders| {
            let reach_up = character
                .ground
                .map_or(character.step.min(*character.radius / 2.0), |footing| footing.rise + *character.step);
            let mover = |pos: DVec3| Mover {
                character,
                colliders,
                ceiling_of_steps: pos.y - character.eye + reach_up + 2.0 * SKIN,
            };
            // Its platform has already moved, so it rises with it before looking for overlaps.
            let start = mover(from).free(from + DVec3::Y * shift.y);
            let carried = mover(start).slide(start, shift.with_y(0.0), true).pos;
            mover(carried).travel(carried, &mut vel, fall, dt)
        });

        let pos = self.to_parent(entity)?.transform_point3(outcome.pos);
        let turn = carry.map_or(0.0, |carry| carry.matrix3.z_axis.x.atan2(carry.matrix3.z_axis.z));
        let spin = self.motions.get(entity.index()).spin.y * dt;
        if pos != self.pos(entity)? || turn + spin != 0.0 {
            self.set_pos(entity, pos)?;
            self.pose_mut(entity)?.yaw += turn + spin;
        }
        self.motion_mut(entity)?.vel = vel;
        let feet = outcome.pos.y - character.eye;
        let footing = |floor: Bump| Footing {
            entity: floor.entity,
            placed: self.placement(floor.entity),
            rise: floor.point.y - feet,
            lift: (shift.y / dt).max(0.0),
        };
        self.component_mut::<Character>(entity)?.ground = outcome.floor.map(footing);
        self.keep_cameras_clear(entity, character, outcome.pos)?;
        outcome.walls.first().map_or(Ok(()), |wall| self.shove(wall, vel))
    }

    /// Tells a camera inside the capsule how much room it has, so that its near plane cannot reach a wall.
    fn keep_cameras_clear(&mut self, entity: Entity, character: &Character, pos: DVec3) -> Result<()> {
        let Segment { a, b } = character.spine();
        let is_inside = |camera: &Entity| self.lineage(*camera).any(|above| above == entity);
        for camera in self.lenses.keys().copied().filter(is_inside).collect::<Vec<_>>() {
            let eye = self.placement(camera).translation - pos;
            let room = Some(*character.radius - eye.distance(eye.clamp(a, b)))
                .filter(|room| *room > 0.0)
                .map(|room| (room * 1e3).floor().max(1.0) / 1e3);
            if self.component::<Lens>(camera)?.clearance != room {
                self.component_mut::<Lens>(camera)?.clearance = room;
            }
        }
        Ok(())
    }

    fn shove(&mut self, wall: &Bump, vel: DVec3) -> Result<()> {
        let weighed =
            |entity| (!self.characters.contains_key(&entity)).then_some((entity, self.bodies.get(&entity)?.mass?));
        let Some((entity, mass)) = self.lineage(wall.entity).find_map(weighed) else { return Ok(()) };
        let way = -wall.normal.with_y(0.0).normalize_or_zero();
        let closing = (vel - self.motions.get(entity.index()).vel).dot(way).max(0.0);
        self.push(entity, way * closing * mass.min(STRENGTH * STRENGTH / *mass), None)
    }
}
