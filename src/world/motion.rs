//! Drifting and spinning, with no physics.

use std::sync::Arc;

use glam::DVec3;

use super::merge::properties;
use super::storage::places;
use super::{CHUNK, Entity, World};
use crate::assets::Bounds;
use crate::base::Result;

properties!(Motion {
    vel: DVec3 = DVec3::ZERO,
    spin: DVec3 = DVec3::ZERO,
    /// The box whose sides turn `vel` back.
    arena: Option<Arc<Bounds>> = None,
});

impl World {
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

    pub fn set_arena(&mut self, entity: Entity, arena: Option<Bounds>) -> Result<()> {
        // Neighbours mostly have the same one, and sharing it keeps it in the processor's cache.
        let neighbours = self.motions.get(entity.index().saturating_sub(1)).arena.clone();
        let arena = arena.map(|arena| neighbours.filter(|theirs| **theirs == arena).unwrap_or_else(|| arena.into()));
        self.motion_mut(entity).map(|motion| motion.arena = arena)
    }

    pub(super) fn apply_motion(&mut self, dt: f64) {
        let mut bounces = Vec::new();
        let moves = |motion: &Motion| motion.vel != DVec3::ZERO || motion.spin != DVec3::ZERO;
        for (number, motions) in self.motions.chunks().filter(|(_, motions)| motions.iter().any(moves)) {
            let first = number * CHUNK;
            let entangled = self.entangled.in_chunk(number);
            let is_still = |place: &usize| !moves(&motions[*place]) || self.is_simulated(self.occupant(first + place));
            let free = !places(entangled).filter(is_still).fold(0_u128, |all, place| all | 1 << place);
            let mut any_spins = false;
            for (place, (pos, motion)) in self.positions.chunk_mut(number).iter_mut().zip(motions.iter()).enumerate() {
                if free != u128::MAX && free >> place & 1 == 0 {
                    continue;
                }
                *pos += motion.vel * dt;
                any_spins |= motion.spin.cmpne(DVec3::ZERO).any();
                if motion.arena.as_ref().is_some_and(|arena| (pos.cmplt(arena.min) | pos.cmpgt(arena.max)).any()) {
                    bounces.push(first + place);
                }
            }
            self.shifted.insert_in_chunk(number, free);
            if any_spins {
                let (poses, mut turned) = (self.poses.chunk_mut(number), 0);
                for place in (0..CHUNK).filter(|place| motions[*place].spin != DVec3::ZERO && free >> place & 1 == 1) {
                    let (pose, turn) = (&mut poses[place], motions[place].spin * dt);
                    (pose.pitch, pose.yaw, pose.roll) = (pose.pitch + turn.x, pose.yaw + turn.y, pose.roll + turn.z);
                    turned |= 1 << place;
                }
                self.moved.insert_in_chunk(number, turned);
            }
        }
        for slot in bounces {
            let (pos, Motion { vel, arena, .. }) = (self.positions.get(slot), self.motions.get_mut(slot));
            let Some(arena) = arena else { continue };
            *vel = DVec3::select(
                pos.cmplt(arena.min),
                vel.abs(),
                DVec3::select(pos.cmpgt(arena.max), 0.0 - vel.abs(), *vel),
            );
        }
    }
}
