//! What a script can do to many entities in one call. All of it is in the world's space.

use glam::{DVec3, I64Vec3};
use rustc_hash::FxHashMap;

use super::{Entity, Volume, World};
use crate::base::Result;

/// A heap of entities on one spot comes apart over a few steps, and not in a number of pairs that stalls the game.
const MOST_NEIGHBOURS: usize = 12;

impl World {
    fn world_pos(&self, entity: Entity) -> DVec3 {
        match self.nodes.get(entity.index()).traits.parent {
            Some(_) => self.placement(entity).translation,
            None => *self.positions.get(entity.index()),
        }
    }

    pub fn inside(&self, crowd: &[Entity], volume: &Volume) -> Vec<Entity> {
        crowd.iter().copied().filter(|entity| volume.contains(self.world_pos(*entity))).collect()
    }

    pub fn nearest(&self, crowd: &[Entity], point: DVec3) -> Option<Entity> {
        let measured = crowd.iter().map(|entity| (self.world_pos(*entity).distance_squared(point), *entity));
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity)
    }

    /// Sets each one's `vel` towards a point and turns it that way. One that would pass the point stops on it.
    pub fn head_for(&mut self, crowd: &[Entity], point: DVec3, speed: f64) -> Result<()> {
        for &entity in crowd {
            let way = self.to_parent(entity)?.transform_vector3(point - self.world_pos(entity));
            let vel = way.normalize_or_zero() * speed.min(way.length() / self.dt);
            self.motion_mut(entity)?.vel = vel;
            if vel.x != 0.0 || vel.z != 0.0 {
                self.pose_mut(entity)?.yaw = (-vel.x).atan2(-vel.z);
            }
        }
        Ok(())
    }

    /// Moves those that are nearer to one another than `distance` apart.
    pub fn keep_apart(&mut self, crowd: &[Entity], distance: f64) -> Result<()> {
        let places: Vec<DVec3> = crowd.iter().map(|entity| self.world_pos(*entity)).collect();
        let cell_of = |place: DVec3| (place / (2.0 * distance)).floor().clamp(DVec3::splat(-1e15), DVec3::splat(1e15));
        // Each cell has the last one that entered it, and each of those the one before.
        let (mut last_in, mut earlier) = (FxHashMap::<I64Vec3, usize>::default(), Vec::with_capacity(crowd.len()));
        let mut pushes = vec![DVec3::ZERO; crowd.len()];
        for (one, &place) in places.iter().enumerate() {
            let corner = cell_of(place - distance).as_i64vec3();
            let cells = (0..8).map(|bits| corner + I64Vec3::new(bits & 1, bits >> 1 & 1, bits >> 2));
            let in_cell = |cell| {
                std::iter::successors(last_in.get(&cell).copied(), |other: &usize| earlier[*other])
                    .take(4 * MOST_NEIGHBOURS)
            };
            let is_close = |other: &usize| places[*other].distance_squared(place) < distance * distance;
            for other in cells.flat_map(in_cell).filter(is_close).take(MOST_NEIGHBOURS) {
                let apart = place - places[other];
                // Two on one spot part sideways, each pair its own way.
                let way = apart.try_normalize().unwrap_or_else(|| DVec3::X.rotate_y(one as f64 * 2.4));
                let push = way * (distance - apart.length()) / 2.0;
                pushes[one] += push;
                pushes[other] -= push;
            }
            earlier.push(last_in.insert(cell_of(place).as_i64vec3(), one));
        }
        let pushed = crowd.iter().zip(places).zip(pushes).filter(|(_, push)| *push != DVec3::ZERO);
        pushed.into_iter().try_for_each(|((entity, place), push)| {
            self.set_world_pos(*entity, place + push.clamp_length_max(distance / 2.0))
        })
    }
}
