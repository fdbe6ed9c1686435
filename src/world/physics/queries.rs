//! Rays, swept shapes and overlaps against the colliders.

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::parry::partitioning::BvhNode;
use rapier3d_f64::parry::query::{self, DefaultQueryDispatcher, RayIntersection, ShapeCastOptions};
use rapier3d_f64::prelude::{BoundingVolume, Collider, ColliderHandle, Cuboid, QueryFilter, QueryPipeline, Shape};

use super::{Body, entity_of};
use crate::base::{Result, bail};
use crate::world::{Entity, Hit, Ray, Volume, World, unit};

/// In metres.
const IN_TOUCH: f64 = 1e-5;

/// What a query sees. By default that is every solid.
#[derive(Default)]
pub struct Filter<'a> {
    /// These and their descendants.
    pub ignore: Vec<Entity>,
    pub layers: Option<Vec<Arc<str>>>,
    pub triggers: bool,
    /// Leaves out bodies with mass, and characters.
    pub skips_moving: bool,
    pub meets: Option<&'a dyn Fn(&Body) -> bool>,
}

pub struct EntityHit {
    pub entity: Entity,
    pub hit: Hit,
}

impl World {
    /// The colliders as of the last sync.
    pub(super) fn ask<T>(&self, filter: &Filter, question: impl FnOnce(&QueryPipeline) -> T) -> T {
        let sees = |_: ColliderHandle, collider: &Collider| {
            let entity = entity_of(collider.user_data);
            let is_in =
                |layers: &Vec<Arc<str>>| self.bodies.get(&entity).is_some_and(|body| layers.contains(&body.layer));
            (filter.triggers || !collider.is_sensor())
                && (filter.ignore.is_empty() || !self.lineage(entity).any(|above| filter.ignore.contains(&above)))
                && filter.layers.as_ref().is_none_or(is_in)
                && filter.meets.is_none_or(|meets| self.bodies.get(&entity).is_some_and(meets))
                && !(filter.skips_moving && self.lineage(entity).any(|above| self.is_simulated(above)))
        };
        let physics = &*self.physics;
        let filter = QueryFilter::default().predicate(&sees);
        question(&physics.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            &physics.bodies,
            &physics.colliders,
            filter,
        ))
    }

    /// A ray that starts inside a solid hits it at once, unless that is a character: it is then the one looking.
    pub fn raycast(&mut self, ray: Ray, reach: f64, mut filter: Filter) -> Result<Option<EntityHit>> {
        self.sync_physics()?;
        let cast = query::Ray::new(ray.origin, ray.direction);
        while let Some((handle, found)) = self.ask(&filter, |colliders| first_along(colliders, &cast, reach)) {
            let (entity, distance) = (entity_of(self.physics.colliders[handle].user_data), found.time_of_impact);
            if distance == 0.0 && self.characters.contains_key(&entity) {
                filter.ignore.push(entity);
                continue;
            }
            let normal = if distance == 0.0 {
                -ray.direction
            } else {
                found.normal * -found.normal.dot(ray.direction).signum() + 0.0
            };
            return Ok(Some(EntityHit { entity, hit: Hit { point: ray.at(distance), normal, distance } }));
        }
        Ok(None)
    }

    /// What a sphere or box would first meet if it moved. The hit's distance is how far it gets.
    pub fn shapecast(
        &mut self,
        volume: &Volume,
        direction: DVec3,
        reach: f64,
        filter: &Filter,
    ) -> Result<Option<EntityHit>> {
        let direction = unit(direction)?;
        self.prepare_for(volume)?;
        let found =
            volume.with_shape(|at, shape| self.ask(filter, |colliders| sweep(colliders, at, shape, direction, reach)));
        Ok(found.map(|(handle, hit)| EntityHit { entity: entity_of(self.physics.colliders[handle].user_data), hit }))
    }

    /// The entities whose colliders a sphere or box touches, oldest first.
    pub fn overlapping(&mut self, volume: &Volume, filter: &Filter) -> Result<Vec<Entity>> {
        self.prepare_for(volume)?;
        let mut found: Vec<Entity> = volume.with_shape(|at, shape| {
            self.ask(filter, |colliders| {
                colliders.intersect_shape(*at, shape).map(|(_, one)| entity_of(one.user_data)).collect()
            })
        });
        found.sort();
        found.dedup();
        Ok(found)
    }

    fn prepare_for(&mut self, volume: &Volume) -> Result<()> {
        if matches!(volume, Volume::Plane { .. }) {
            bail!("this takes a sphere or a box, not an endless plane");
        }
        self.sync_physics()
    }
}

/// Rapier's own search divides and branches for each side of each box on the way, and takes twice as long.
fn first_along(scene: &QueryPipeline, ray: &query::Ray, reach: f64) -> Option<(ColliderHandle, RayIntersection)> {
    let per_metre = ray.dir.recip().clamp(DVec3::splat(-1e200), DVec3::splat(1e200));
    let to_box = |node: &BvhNode, nearest: f64| {
        let (a, b) = ((node.mins() - ray.origin) * per_metre, (node.maxs() - ray.origin) * per_metre);
        let (enters, leaves) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(nearest));
        if enters <= leaves { enters } else { f64::MAX }
    };
    let hit = |leaf: u32, nearest: f64| {
        let (collider, handle) = scene.colliders.get_unknown_gen(leaf)?;
        let found = collider.shape().cast_ray_and_get_normal(collider.position(), ray, nearest, true);
        found.filter(|_| scene.filter.predicate.is_none_or(|sees| sees(handle, collider)))
    };
    let (leaf, found) = scene.bvh.find_best(reach.next_up(), to_box, hit)?;
    Some((scene.colliders.get_unknown_gen(leaf)?.1, found))
}

fn sweep(
    colliders: &QueryPipeline,
    at: &Rigid,
    shape: &dyn Shape,
    direction: DVec3,
    reach: f64,
) -> Option<(ColliderHandle, Hit)> {
    // A sweep's own normal is unreliable where it starts in touch, as a thing on the floor does.
    let shrunk = shape.as_cuboid().map(|cuboid| Cuboid::new((cuboid.half_extents - IN_TOUCH / 2.0).max(DVec3::ZERO)));
    let probe: &dyn Shape = shrunk.as_ref().map_or(shape, |shrunk| shrunk);
    let mut left_behind = Vec::new();
    let mut near: Vec<_> = colliders.intersect_aabb_conservative(shape.compute_aabb(at).loosened(IN_TOUCH)).collect();
    near.sort_by_key(|(_, collider)| collider.user_data);
    for (handle, collider) in near {
        let Ok(Some(contact)) = query::contact(collider.position(), collider.shape(), at, probe, IN_TOUCH) else {
            continue;
        };
        if contact.normal1.dot(direction) < -1e-4 {
            return Some((handle, Hit { point: contact.point1, normal: contact.normal1, distance: 0.0 }));
        }
        left_behind.extend(collider.shape().is_convex().then_some(handle));
    }
    let sees = |handle, collider: &Collider| {
        !left_behind.contains(&handle) && colliders.filter.predicate.is_none_or(|sees| sees(handle, collider))
    };
    let ahead = QueryPipeline { filter: QueryFilter::default().predicate(&sees), ..*colliders };
    let options = ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(reach) };
    let (handle, found) = ahead.cast_shape(at, direction, shape, options)?;
    Some((
        handle,
        Hit { point: found.witness1, normal: found.normal1.normalize_or(-direction), distance: found.time_of_impact },
    ))
}
