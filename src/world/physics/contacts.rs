//! Which entities are touching, and the events when that begins and ends.

use std::sync::Arc;

use glam::DVec3;
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::parry::query::{ShapeCastOptions, cast_shapes};

use super::{Filter, entity_of};
use crate::world::merge::properties;
use crate::world::{Entity, World};

/// Rapier also lists contacts that are only about to happen.
const TOUCHING: f64 = 0.005;

properties!(
    /// Its function is called when its parent starts to touch something or, if `on_leave`, stops.
    Listener { on_leave: bool = false }
);

/// Seen from the older of its two entities. The normal points at that one.
#[derive(Clone, Copy)]
pub struct Touch {
    pub pair: [Entity; 2],
    pub point: DVec3,
    pub normal: DVec3,
}

impl Touch {
    pub(super) fn new(own: Entity, other: Entity, point: DVec3, normal: DVec3) -> Self {
        if own < other {
            Self { pair: [own, other], point, normal }
        } else {
            Self { pair: [other, own], point, normal: -normal }
        }
    }

    /// The other entity, and the normal that points away from it.
    pub fn seen_from(&self, own: Entity) -> Option<(Entity, DVec3)> {
        match self.pair {
            [first, second] if first == own => Some((second, self.normal)),
            [first, second] if second == own => Some((first, -self.normal)),
            _ => None,
        }
    }
}

pub struct TouchEvent {
    pub listener: Entity,
    pub other: Entity,
}

impl World {
    /// As of the last step.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    pub(super) fn find_touches(&mut self) {
        let physics = &*self.physics;
        let collider = |handle| physics.colliders.get(handle);
        let contacts = physics.narrow_phase.contact_pairs().filter_map(|pair| {
            let (first, second) = (collider(pair.collider1)?, collider(pair.collider2)?);
            let (manifold, contact) = pair.find_deepest_contact()?;
            let local = manifold.subshape_pos1().map_or(contact.local_p1, |within| within * contact.local_p1);
            // A fast body can bounce before it is quite there.
            (contact.dist <= TOUCHING || pair.total_impulse_magnitude() > 0.0).then(|| {
                Touch::new(
                    entity_of(first.user_data),
                    entity_of(second.user_data),
                    first.position() * local,
                    -manifold.data.normal,
                )
            })
        });
        let overlaps =
            physics.narrow_phase.intersection_pairs().filter(|(.., overlap)| *overlap).filter_map(|(a, b, _)| {
                let (first, second) = (collider(a)?, collider(b)?);
                let visitor = if first.is_sensor() { second } else { first };
                Some(Touch::new(
                    entity_of(first.user_data),
                    entity_of(second.user_data),
                    visitor.translation(),
                    DVec3::ZERO,
                ))
            });
        let mut touches: Vec<Touch> = contacts
            .chain(overlaps)
            .chain(self.passed_through())
            .filter(|touch| touch.pair[0] != touch.pair[1])
            .collect();
        touches.sort_by_key(|touch| touch.pair);
        touches.dedup_by_key(|touch| touch.pair);
        self.touches = Arc::new(touches);
    }

    /// The triggers that fast things crossed between two steps, and what fast triggers crossed.
    fn passed_through(&self) -> Vec<Touch> {
        let (physics, mut touches) = (&*self.physics, Vec::new());
        let parts = physics.fast.iter().flat_map(|(body, by)| {
            physics.bodies[*body].colliders().iter().map(|part| (&physics.colliders[*part], *by))
        });
        self.ask(&Filter { triggers: true, ..Filter::default() }, |colliders| {
            for (part, by) in parts {
                let from = Rigid::from_translation(-by) * part.position();
                for (_, other) in
                    colliders.intersect_aabb_conservative(part.shape().compute_swept_aabb(&from, part.position()))
                {
                    let may_meet = (part.is_sensor() || other.is_sensor())
                        && part.parent() != other.parent()
                        && part.collision_groups().test(other.collision_groups());
                    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
                    let hit = may_meet.then(|| {
                        cast_shapes(&from, by, part.shape(), other.position(), DVec3::ZERO, other.shape(), options)
                    });
                    touches.extend(hit.and_then(Result::ok).flatten().filter(|hit| hit.time_of_impact > 0.0).map(
                        |hit| {
                            let point = from.translation + by * hit.time_of_impact;
                            Touch::new(entity_of(part.user_data), entity_of(other.user_data), point, DVec3::ZERO)
                        },
                    ));
                }
            }
        });
        touches
    }

    /// The calls that are owed, given what was touching `before` the step.
    pub(in crate::world) fn touch_events(&self, before: &Arc<Vec<Touch>>) -> Vec<TouchEvent> {
        if self.listeners.is_empty() || Arc::ptr_eq(before, &self.touches) {
            return Vec::new();
        }
        let only_in = |these: &[Touch], those: &[Touch], on_leave| {
            let missing =
                these.iter().filter(|touch| those.binary_search_by_key(&touch.pair, |other| other.pair).is_err());
            missing.flat_map(|Touch { pair: [a, b], .. }| [(*a, *b, on_leave), (*b, *a, on_leave)]).collect::<Vec<_>>()
        };
        let changes = only_in(before, &self.touches, true).into_iter().chain(only_in(&self.touches, before, false));
        let events = changes.flat_map(|(own, other, on_leave)| {
            let hears =
                move |child: &Entity| self.listeners.get(child).is_some_and(|listener| listener.on_leave == on_leave);
            // A body hears what its pieces touch.
            let body = self
                .lineage(own)
                .find(|above| self.is_simulated(*above))
                .filter(|body| *body != own && !self.characters.contains_key(body));
            [own]
                .into_iter()
                .chain(body)
                .flat_map(|owner| self.children.get(&owner))
                .filter(hears)
                .map(move |listener| TouchEvent { listener, other })
        });
        events.collect()
    }
}
