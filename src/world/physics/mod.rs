//! Colliders, rigid bodies and joints, on rapier.
//!
//! The entities are the truth. Rapier's world is brought into line with them before each query or step, and a
//! step's results are written back, so live edits and scenes need to know nothing of it.

mod character;
mod contacts;
mod joints;
mod outlines;
mod queries;
mod seams;
mod shapes;
mod sync;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::parry::query::DefaultQueryDispatcher;
use rapier3d_f64::prelude::*;
use rustc_hash::FxHashMap;

pub use self::character::Character;
pub use self::contacts::{Listener, Touch, TouchEvent};
pub use self::joints::{Joint, JointKind};
pub use self::queries::{EntityHit, Filter};
pub(super) use self::shapes::{ShapeCache, split};
use self::sync::Link;
use super::merge::properties;
use super::{Entity, World};
use crate::base::{Amount, Fraction, Positive, Result, fault};

/// A move of more metres than this in one step is a teleport, and pushes nothing on the way.
const LONGEST_SHOVE: f64 = 3.0;
const FEW_COLLIDERS: usize = 500;
/// For each of many new colliders, on average.
const MOST_OVERLAPS: usize = 600;
/// In metres a second.
const FASTEST: f64 = 100_000.0;

properties!(Body {
    /// Unless set, a body with mass is solid.
    solid: Option<bool> = None,
    trigger: bool = false,
    /// With a mass, forces move it.
    mass: Option<Positive> = None,
    friction: Amount = Amount(0.6),
    bounce: Fraction = Fraction(0.0),
    drag: Amount = Amount(0.0),
    spin_drag: Amount = Amount(0.3),
    /// In m/s², while it touches something.
    roll_drag: Amount = Amount(0.0),
    gravity_scale: f64 = 1.0,
    upright: bool = false,
    layer: Arc<str> = "default".into(),
    ignores: Vec<Arc<str>> = Vec::new(),
});

impl Body {
    pub fn is_solid(&self) -> bool {
        self.solid.unwrap_or(self.mass.is_some())
    }
}

/// Holds only working memory, and a copy must start without it, or its replay would diverge.
#[derive(Default)]
struct Pipeline(PhysicsPipeline);

impl Clone for Pipeline {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Default)]
pub(super) struct Physics {
    pipeline: Pipeline,
    parameters: IntegrationParameters,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    impulse_joints: ImpulseJointSet,
    multibody_joints: MultibodyJointSet,
    soft_bodies: SoftBodySet,
    ccd: CCDSolver,

    /// By slot.
    links: FxHashMap<u32, Link>,
    joints: BTreeMap<Entity, joints::Made>,
    /// What a joint with one end is fixed to.
    ground: Option<RigidBodyHandle>,
    layers: Vec<Arc<str>>,
    /// Where each body that a script has moved stood at the last step.
    shoved: BTreeMap<Entity, (RigidBodyHandle, Rigid)>,
    /// The bodies that outran themselves in the last step, and their moves.
    fast: Vec<(RigidBodyHandle, DVec3)>,
    /// The colliders that are new since the last step.
    added: Vec<ColliderHandle>,
    gravity: DVec3,
    is_stirred: bool,
}

fn user_data(entity: Entity) -> u128 {
    u128::from(entity.serial) << 32 | u128::from(entity.slot)
}

fn entity_of(user_data: u128) -> Entity {
    Entity { serial: (user_data >> 32) as u32, slot: user_data as u32 }
}

impl Physics {
    /// Colliders on one spot make a pair of every two, in one call that nothing could stop.
    fn refuse_heaps(&mut self) -> Result<()> {
        let added = std::mem::take(&mut self.added);
        if added.len() < FEW_COLLIDERS {
            return Ok(());
        }
        let all = self.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            &self.bodies,
            &self.colliders,
            QueryFilter::default(),
        );
        let sample = added.iter().step_by(added.len() / FEW_COLLIDERS).filter_map(|handle| self.colliders.get(*handle));
        let mut overlaps = sample.flat_map(|collider| all.intersect_aabb_conservative(collider.compute_aabb()));
        match overlaps.nth(FEW_COLLIDERS * MOST_OVERLAPS) {
            Some(_) => {
                Err(fault!("hundreds of colliders are on top of one another")
                    .with_hint("were they spawned with no `pos`?"))
            }
            None => Ok(()),
        }
    }

    fn advance(&mut self, dt: f64) {
        // Queries had to see these where the script put them; the solver has to see them get there.
        for (handle, from) in std::mem::take(&mut self.shoved).into_values() {
            let Some(body) = self.bodies.get_mut(handle).filter(|body| body.is_kinematic()) else { continue };
            let to = *body.position();
            if from.translation.distance(to.translation) <= LONGEST_SHOVE {
                body.set_position(from, true);
                body.set_next_kinematic_position(to);
            }
        }
        let parts = (dt / super::STEP - 1e-9).ceil().max(1.0);
        (self.parameters.dt, self.parameters.normalized_max_linear_velocity) = (dt / parts, FASTEST);
        let starts: Vec<_> = self.bodies.iter().map(|(handle, body)| (handle, *body.position())).collect();
        // A bullet is swept against moving things too, but not against another bullet, so only fast bodies are.
        for (handle, _) in &starts {
            let body = &self.bodies[*handle];
            let is_bullet = body.is_dynamic() && self.outruns_itself(body, body.linvel() * self.parameters.dt);
            if is_bullet != body.is_ccd_enabled() {
                self.bodies[*handle].enable_ccd(is_bullet);
            }
        }
        // Softer, a bullet sinks so far into a thin moving wall that it comes out behind.
        self.parameters.contact_softness = self.parameters.static_contact_softness;
        for _ in 0..parts as usize {
            let floors = seams::Floors::new(&self.narrow_phase, &self.colliders);
            self.pipeline.0.step(
                self.gravity,
                &self.parameters,
                &mut self.islands,
                &mut self.broad_phase,
                &mut self.narrow_phase,
                &mut self.bodies,
                &mut self.colliders,
                &mut self.impulse_joints,
                &mut self.multibody_joints,
                &mut self.soft_bodies,
                &mut self.ccd,
                &floors,
                &(),
            );
        }
        let moves =
            starts.into_iter().map(|(handle, from)| (handle, self.bodies[handle].translation() - from.translation));
        self.fast = moves.filter(|(handle, by)| self.outruns_itself(&self.bodies[*handle], *by)).collect();
        // What they passed through has to be left in the next step, even if they stop.
        self.is_stirred = !self.fast.is_empty();
    }

    /// Whether a move is so long, for a body's size, that it could pass through something on the way.
    fn outruns_itself(&self, body: &RigidBody, by: DVec3) -> bool {
        let radius = |part: &ColliderHandle| self.colliders[*part].shape().compute_local_bounding_sphere().radius;
        by != DVec3::ZERO && body.colliders().iter().all(|part| by.length() > radius(part) / 2.0)
    }

    pub fn bytes(&self) -> usize {
        1200 * self.colliders.len() + 2000 * self.bodies.len()
    }
}

impl World {
    pub fn body(&self, entity: Entity) -> Result<Body> {
        self.slot(entity)?;
        Ok(self.bodies.get(&entity).cloned().unwrap_or_default())
    }

    pub fn change_body(&mut self, entity: Entity, change: impl FnOnce(&mut Body) -> Result<()>) -> Result<()> {
        let mut body = self.body(entity)?;
        change(&mut body)?;
        // Numbered now, a layer too many is an error at the line that names it.
        for layer in body.ignores.iter().chain([&body.layer]) {
            if !self.physics.layers.contains(layer) {
                Arc::make_mut(&mut self.physics).layer_bit(layer)?;
            }
        }
        self.attach(entity, body);
        // Its children's colliders depend on it, as they do on its place.
        self.moved.insert(entity.index());
        Ok(())
    }

    /// Whether something other than its plain `vel` and `spin` moves it.
    pub(super) fn is_simulated(&self, entity: Entity) -> bool {
        self.bodies.get(&entity).is_some_and(|body| body.mass.is_some()) || self.characters.contains_key(&entity)
    }

    /// Gives a body a kick at its centre of mass, or at a point in the world.
    pub fn push(&mut self, entity: Entity, impulse: DVec3, at: Option<DVec3>) -> Result<()> {
        self.slot(entity)?;
        self.sync_physics()?;
        let handle = self.physics.links.get(&entity.slot).and_then(|link| link.body);
        let physics = Arc::make_mut(&mut self.physics);
        let body = handle.and_then(|handle| physics.bodies.get_mut(handle)).filter(|body| body.is_dynamic());
        let body = body.ok_or_else(|| fault!("only an entity with a `mass` can be pushed"))?;
        body.apply_impulse_at_point(impulse, at.unwrap_or(body.center_of_mass()), true);
        physics.is_stirred = true;
        self.read_back(handle);
        Ok(())
    }

    pub(super) fn step_physics(&mut self, dt: f64) -> Result<()> {
        self.step_characters(dt)?;
        self.sync_physics()?;
        self.sync_joints()?;
        let gravity = self.settings.physics.gravity;
        if gravity != self.physics.gravity && !self.physics.links.is_empty() {
            let physics = Arc::make_mut(&mut self.physics);
            physics.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
            (physics.gravity, physics.is_stirred) = (gravity, true);
        }
        // A world at rest is left untouched, and so stays shared between keyframes.
        if self.physics.is_stirred || self.physics.islands.active_bodies().next().is_some() {
            self.slow_rolling(dt);
            let physics = Arc::make_mut(&mut self.physics);
            let mut awake: Vec<RigidBodyHandle> = physics.islands.active_bodies().collect();
            physics.refuse_heaps()?;
            physics.advance(dt);
            awake.extend(physics.islands.active_bodies());
            awake.sort_by_key(|handle| handle.into_raw_parts());
            awake.dedup();
            self.read_back(awake);
            self.find_touches();
        }
        Ok(())
    }

    /// Drag alone only ever takes a share of a ball's speed, so it would creep on for ever.
    fn slow_rolling(&mut self, dt: f64) {
        let solid = self.touches.iter().filter(|touch| touch.normal != DVec3::ZERO).flat_map(|touch| touch.pair);
        let rolling: BTreeMap<Entity, f64> = solid
            .filter_map(|entity| Some((entity, *self.bodies.get(&entity)?.roll_drag)).filter(|(_, by)| *by > 0.0))
            .collect();
        let physics = Arc::make_mut(&mut self.physics);
        for (entity, drag) in rolling {
            let handle = physics.links.get(&entity.slot).and_then(|link| link.body);
            let Some(body) = handle.filter(|it| !physics.bodies[*it].is_sleeping()).map(|it| &mut physics.bodies[it])
            else {
                continue;
            };
            let kept = (1.0 - drag * dt / body.linvel().length().max(1e-9)).max(0.0);
            body.set_linvel(body.linvel() * kept, false);
            body.set_angvel(body.angvel() * kept, false);
        }
    }

    /// Whether a body has come to rest, so that physics leaves it alone until it is disturbed.
    pub fn is_asleep(&self, entity: Entity) -> Result<bool> {
        let is_undisturbed = self.motion(entity)?.vel == DVec3::ZERO;
        let handle = self.physics.links.get(&entity.slot).and_then(|link| link.body);
        let body = handle.and_then(|handle| self.physics.bodies.get(handle));
        Ok(is_undisturbed
            && body.is_some_and(|body| entity_of(body.user_data) == entity && body.is_dynamic() && body.is_sleeping()))
    }

    /// Copies the places and speeds of bodies to their entities.
    fn read_back(&mut self, handles: impl IntoIterator<Item = RigidBodyHandle>) {
        let bodies =
            handles.into_iter().filter_map(|handle| self.physics.bodies.get(handle)).filter(|body| body.is_dynamic());
        let mut states: Vec<_> =
            bodies.map(|body| (entity_of(body.user_data), *body.position(), body.linvel(), body.angvel())).collect();
        // A body's place is stored in its parent's space, so parents go first.
        states.sort_by_cached_key(|(entity, ..)| self.lineage(*entity).count());
        for (entity, at, vel, spin) in states {
            let Ok(to_parent) = self.to_parent(entity) else { continue };
            let slot = entity.index();
            let pose = self.poses.get_mut(slot);
            self.positions.set(slot, to_parent.transform_point3(at.translation));
            pose.set_rotation(if to_parent == DAffine3::IDENTITY {
                at.rotation
            } else {
                shapes::split(to_parent).0.rotation * at.rotation
            });
            if let Some(first) = &pose.matrix {
                pose.set_rotation(pose.rotation() * shapes::split(DAffine3::from_mat3(**first)).0.rotation.inverse());
            }
            self.motions.set(slot, super::Motion { vel, spin, ..self.motions.get(slot).clone() });
            self.moved.insert(slot);
            let placed = self.placement(entity);
            if let Some(link) = Arc::make_mut(&mut self.physics).links.get_mut(&entity.slot) {
                link.placed = placed;
            }
        }
    }
}
