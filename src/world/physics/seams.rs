//! Keeps a body that slides over level blocks from catching on the edge of the next one.
//!
//! A block that lies wholly under the plane on which a body rests cannot be in its way, so it may only hold it up.

use glam::DVec3;
use rapier3d_f64::prelude::*;
use rustc_hash::FxHashMap;

/// How near to a plane counts as on it, in metres.
const FLUSH: f64 = 0.005;

/// A plane that a collider rested on after the last step.
struct Floor {
    /// The collider, and the piece of it, whose face this is.
    owner: (ColliderHandle, u32),
    normal: DVec3,
    height: f64,
}

/// By the collider that rests on them.
pub(super) struct Floors(FxHashMap<ColliderHandle, Vec<Floor>>);

fn piece(manifold: &ContactManifold, side: usize) -> u32 {
    [manifold.subshape1, manifold.subshape2][side]
}

/// The index, 0 or 1, of the one in a pair that is scenery.
fn scenery_side(pair: [&Collider; 2]) -> Option<usize> {
    match pair.map(|collider| collider.active_hooks().contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)) {
        [true, false] => Some(0),
        [false, true] => Some(1),
        _ => None,
    }
}

/// How far the piece of a collider that a manifold is about reaches along a direction.
fn extent(collider: &Collider, manifold: &ContactManifold, side: usize, direction: DVec3) -> Option<f64> {
    let (at, shape) = match collider.shape().as_compound() {
        Some(compound) => {
            let (within, shape) = compound.shapes().get(piece(manifold, side) as usize)?;
            (collider.position() * within, &*shape.0)
        }
        None => (*collider.position(), collider.shape()),
    };
    Some(shape.as_support_map()?.support_point(&at, direction).dot(direction))
}

/// The slanted plane at an edge says nothing of what lies beyond it.
fn is_face(floor: &Floor, colliders: &ColliderSet) -> bool {
    let own_normal = colliders.get(floor.owner.0).map(|owner| owner.rotation().inverse() * floor.normal);
    own_normal.is_some_and(|normal| normal.abs().max_element() > 1.0 - 1e-6)
}

impl Floors {
    pub fn new(narrow_phase: &NarrowPhase, colliders: &ColliderSet) -> Self {
        let mut floors: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for pair in narrow_phase.contact_pairs() {
            let handles = [pair.collider1, pair.collider2];
            let [Some(first), Some(second)] = handles.map(|handle| colliders.get(handle)) else { continue };
            let Some(side) = scenery_side([first, second]) else { continue };
            let bears_weight = |manifold: &&ContactManifold| {
                !manifold.data.solver_contacts.is_empty() && manifold.points.iter().any(|point| point.dist < FLUSH)
            };
            let planes = pair.manifolds().iter().filter(bears_weight).filter_map(|manifold| {
                let normal = manifold.data.normal * [1.0, -1.0][side];
                let height = extent([first, second][side], manifold, side, normal)?;
                Some(Floor { owner: (handles[side], piece(manifold, side)), normal, height })
            });
            floors.entry(handles[1 - side]).or_default().extend(planes);
        }
        Self(floors)
    }

    fn hide(&self, handles: [ColliderHandle; 2], colliders: &ColliderSet, manifold: &ContactManifold) -> Option<bool> {
        let side = scenery_side(handles.map(|handle| &colliders[handle]))?;
        let push = manifold.data.normal * [1.0, -1.0][side];
        let hides_it = |floor: &Floor| {
            let top = || extent(&colliders[handles[side]], manifold, side, floor.normal);
            floor.owner != (handles[side], piece(manifold, side))
                && push.dot(floor.normal) < 1.0 - 1e-6
                && top().is_some_and(|top| (top - floor.height).abs() < FLUSH)
                && is_face(floor, colliders)
        };
        Some(self.0.get(&handles[1 - side])?.iter().any(hides_it))
    }
}

impl PhysicsHooks for Floors {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        if let ModifiableContacts::Rigid(contacts) = &mut context.contacts
            && self.hide([context.collider1, context.collider2], context.colliders, contacts.manifold) == Some(true)
        {
            contacts.solver_contacts.clear();
        }
    }
}
