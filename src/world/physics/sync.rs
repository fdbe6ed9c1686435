//! Brings rapier's bodies and colliders into line with the entities that have changed.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};
use rapier3d_f64::math::Pose as Rigid;
use rapier3d_f64::prelude::*;

use super::shapes::{Fitted, split, stretch_key};
use super::{Body, Physics, entity_of, user_data};
use crate::base::{Result, bail, digest};
use crate::world::{CHUNK, Entity, World};

/// Past this many metres the numbers in the solver stop meaning anything.
const FARTHEST: f64 = 1e9;

/// What stands for an entity in rapier.
#[derive(Clone)]
pub(super) struct Link {
    entity: Entity,
    pub body: Option<RigidBodyHandle>,
    /// Its own body, or that of the ancestor that it is a piece of.
    host: Option<RigidBodyHandle>,
    colliders: Vec<(u64, ColliderHandle)>,
    /// What the colliders were made from.
    settings: Body,
    shape: Option<u64>,
    /// From the entity's origin to theirs.
    offset: DVec3,
    pub placed: DAffine3,
    /// The step in which it was made. Until that ends, a move is only placing it.
    born: u64,
}

impl Physics {
    fn remove_collider(&mut self, handle: ColliderHandle) {
        self.colliders.remove(handle, &mut self.islands, &mut self.bodies, &mut self.soft_bodies, true);
    }

    fn remove_body(&mut self, handle: RigidBodyHandle) {
        let Self { islands, colliders, impulse_joints, multibody_joints, soft_bodies, .. } = self;
        self.bodies.remove(handle, islands, colliders, impulse_joints, multibody_joints, soft_bodies, true);
    }

    fn unlink(&mut self, link: Link) {
        link.colliders.iter().for_each(|(_, handle)| self.remove_collider(*handle));
        link.body.into_iter().for_each(|handle| self.remove_body(handle));
    }

    pub(super) fn layer_bit(&mut self, name: &Arc<str>) -> Result<Group> {
        let index = self.layers.iter().position(|known| known == name).unwrap_or(self.layers.len());
        if index == 32 {
            bail!("a game can have at most 32 layers, and `{name}` is one more");
        }
        self.layers.extend((index == self.layers.len()).then(|| name.clone()));
        Ok(Group::from_bits_retain(1 << index))
    }

    fn add_collider(&mut self, link: &Link, fitted: &Fitted) -> Result<ColliderHandle> {
        let body = &link.settings;
        let ignored =
            body.ignores.iter().try_fold(Group::NONE, |all, name| self.layer_bit(name).map(|bit| all | bit))?;
        let groups = InteractionGroups::all().with_memberships(self.layer_bit(&body.layer)?).with_filter(!ignored);
        // Things that scripts move report what they touch, though nothing pushes them back.
        let still = if body.trigger { ActiveCollisionTypes::empty() } else { ActiveCollisionTypes::FIXED_FIXED };
        let is_scenery = link.host.is_none_or(|host| !self.bodies[host].is_dynamic());
        let collider = ColliderBuilder::new(fitted.shape.clone())
            .user_data(user_data(link.entity))
            .sensor(body.trigger)
            .collision_groups(groups)
            .active_collision_types(ActiveCollisionTypes::all() - still)
            .friction(*body.friction)
            .friction_combine_rule(CoefficientCombineRule::Min)
            .restitution(*body.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_hooks(if is_scenery { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { ActiveHooks::empty() })
            .density(0.0);
        let handle = match link.host {
            Some(host) => self.colliders.insert_with_parent(collider, host, &mut self.bodies),
            None => self.colliders.insert(collider),
        };
        self.added.push(handle);
        Ok(handle)
    }

    /// Spreads a body's mass over its solid colliders by volume.
    fn weigh(&mut self, handle: RigidBodyHandle, mass: f64) {
        let body = &mut self.bodies[handle];
        let solid: Vec<ColliderHandle> =
            body.colliders().iter().copied().filter(|part| !self.colliders[*part].is_sensor()).collect();
        let volume: f64 = solid.iter().map(|part| self.colliders[*part].volume()).sum();
        let has_volume = volume > 1e-12;
        solid.iter().for_each(|part| self.colliders[*part].set_density(if has_volume { mass / volume } else { 0.0 }));
        let without_shape = if has_volume { 0.0 } else { mass };
        body.set_additional_mass_properties(
            MassProperties::new(DVec3::ZERO, without_shape, DVec3::splat(without_shape / 6.0)),
            true,
        );
        body.recompute_mass_properties_from_colliders(&self.colliders);
    }
}

impl World {
    pub(super) fn sync_physics(&mut self) -> Result<()> {
        self.refresh();
        let unsynced = std::mem::take(&mut self.unsynced);
        let mut slots =
            unsynced.by_chunk().flat_map(|(number, places)| places.map(move |place| number * CHUNK + place));
        let synced = slots.try_for_each(|slot| self.sync_entity(self.occupant(slot), false));
        if synced.is_err() {
            self.unsynced = unsynced.clone();
        }
        synced
    }

    /// The body that moves an entity, making one that follows it if there is none.
    pub(super) fn host_body(&mut self, entity: Entity) -> Result<Option<RigidBodyHandle>> {
        if self.physics.links.get(&entity.slot).is_none_or(|link| link.host.is_none()) {
            self.change_body(entity, |_| Ok(()))?;
            self.sync_entity(entity, true)?;
        }
        Ok(self.physics.links.get(&entity.slot).and_then(|link| link.host))
    }

    fn sync_entity(&mut self, entity: Entity, needs_body: bool) -> Result<()> {
        let placed = self.placement(entity);
        let is_sane = placed.is_finite() && placed.to_cols_array().iter().all(|value| value.abs() < FARTHEST);
        let settings = self.bodies.get(&entity).filter(|_| is_sane).cloned();
        let is_character = self.characters.contains_key(&entity);
        let has_mass = |entity: &Entity| self.is_simulated(*entity) && !self.characters.contains_key(entity);
        let owner =
            self.lineage(entity).skip(1).find(has_mass).filter(|_| settings.is_some() && !self.is_simulated(entity));
        let is_dynamic = has_mass(&entity);
        if let Some(owner) = owner {
            self.sync_entity(owner, false)?;
        }
        let old = self.physics.links.get(&entity.slot).cloned();
        let old_host = old.as_ref().and_then(|link| link.host);
        let old = old.and_then(|link| {
            if link.entity == entity && settings.is_some() {
                return Some(link);
            }
            let physics = Arc::make_mut(&mut self.physics);
            physics.links.remove(&entity.slot);
            physics.unlink(link);
            physics.is_stirred = true;
            None
        });
        if old.is_none() {
            self.reweigh(old_host);
        }
        let Some(settings) = settings else { return Ok(()) };

        let (rigid, stretch) = split(placed);
        let model = self.model(entity)?.filter(|_| settings.is_solid() || settings.trigger);
        let stretch = stretch * DMat3::from_diagonal(model.as_ref().map_or(DVec3::ONE, |model| model.size));
        let must_fill = is_dynamic || owner.is_some() || settings.trigger;
        let capsule = self.characters.get(&entity).map(|character| character.collider());
        let shape = match &capsule {
            Some(capsule) => settings.is_solid().then_some(capsule.key),
            None => model.as_ref().map(|model| digest((model.geometry.id, stretch_key(stretch), must_fill))),
        };
        let shape = shape.filter(|_| stretch.determinant().abs() > 1e-15);
        // A character's capsule stays upright however it looks about.
        let rigid = if is_character { Rigid::from_translation(rigid.translation) } else { rigid };
        let has_moved = old.as_ref().is_some_and(|link| link.placed != placed);
        let is_kinematic = is_character
            || needs_body
            || old.as_ref().is_some_and(|link| link.body.is_some() || has_moved && link.born < self.steps);
        let kind = match owner {
            None if is_dynamic => Some(RigidBodyType::Dynamic),
            None if is_kinematic => Some(RigidBodyType::KinematicPositionBased),
            _ => None,
        };
        let owner_body = owner.and_then(|owner| self.physics.links.get(&owner.slot)?.body);
        let motion = self.motions.get(entity.index()).clone();
        if let Some(link) = &old {
            let body = link.body.and_then(|handle| self.physics.bodies.get(handle));
            let is_in_step = body
                .is_none_or(|body| !body.is_dynamic() || (body.linvel(), body.angvel()) == (motion.vel, motion.spin));
            let is_as_built = link.settings == settings && link.shape == shape && link.host == owner_body.or(link.body);
            // A piece of a body is carried by it, unless a script has moved either.
            let is_carried = |handle: &ColliderHandle| {
                let at = self.physics.colliders.get(*handle).map(|collider| *collider.position());
                at.is_some_and(|at| {
                    at.to_mat4().abs_diff_eq((rigid * Rigid::from_translation(link.offset)).to_mat4(), 1e-7)
                })
            };
            let is_in_place =
                !has_moved || owner.is_some() && link.colliders.iter().all(|(_, handle)| is_carried(handle));
            if is_as_built && is_in_step && is_in_place && body.map(RigidBody::body_type) == kind {
                return Ok(());
            }
        }

        let fitted = match (shape, capsule, &model) {
            (Some(_), Some(capsule), _) => vec![capsule],
            (Some(_), None, Some(model)) => self.collision_shapes.fit(&model.geometry, stretch, must_fill),
            _ => Vec::new(),
        };
        let born = self.steps;
        let fresh = || Link {
            entity,
            body: None,
            host: None,
            colliders: Vec::new(),
            settings: settings.clone(),
            shape,
            offset: DVec3::ZERO,
            placed,
            born,
        };
        let mut link = old.unwrap_or_else(fresh);
        let physics = Arc::make_mut(&mut self.physics);
        physics.is_stirred = true;
        physics.sync_body(&mut link, kind, &settings, (rigid, has_moved), motion);
        let is_rebuilt =
            link.settings != settings || link.host != owner_body.or(link.body) || link.colliders.is_empty();
        (link.host, link.settings, link.shape, link.placed) = (owner_body.or(link.body), settings, shape, placed);
        let synced = physics.sync_colliders(&mut link, &fitted, rigid, is_rebuilt);
        let host = link.host;
        physics.links.insert(entity.slot, link);
        if synced? {
            self.reweigh(host);
            self.reweigh(old_host.filter(|_| old_host != host));
        }
        Ok(())
    }

    /// For a body that has gained or lost a collider.
    fn reweigh(&mut self, handle: Option<RigidBodyHandle>) {
        let body = handle.and_then(|handle| self.physics.bodies.get(handle)).filter(|body| body.is_dynamic());
        let mass = body.and_then(|body| self.bodies.get(&entity_of(body.user_data))?.mass);
        if let Some((handle, mass)) = handle.zip(mass) {
            Arc::make_mut(&mut self.physics).weigh(handle, *mass);
        }
    }
}

impl Physics {
    fn sync_body(
        &mut self,
        link: &mut Link,
        kind: Option<RigidBodyType>,
        settings: &Body,
        (rigid, has_moved): (Rigid, bool),
        motion: crate::world::Motion,
    ) {
        if let Some(handle) = link.body.take_if(|handle| Some(self.bodies[*handle].body_type()) != kind) {
            self.remove_body(handle);
        }
        let Some(kind) = kind else { return };
        let made = || RigidBodyBuilder::new(kind).pose(split(link.placed).0).user_data(user_data(link.entity));
        let handle = link.body.unwrap_or_else(|| self.bodies.insert(made()));
        let body = &mut self.bodies[handle];
        if has_moved || link.body.is_none() {
            self.shoved.entry(link.entity).or_insert((handle, *body.position()));
            body.set_position(rigid, true);
        }
        link.body = Some(handle);
        if body.is_dynamic() {
            body.set_linvel(motion.vel, true);
            body.set_angvel(motion.spin, true);
            body.set_linear_damping(*settings.drag);
            body.set_angular_damping(*settings.spin_drag);
            body.set_gravity_scale(settings.gravity_scale, true);
            body.set_enabled_rotations(!settings.upright, true, !settings.upright, true);
        }
    }

    /// Returns whether the host's mass must be shared out again.
    fn sync_colliders(&mut self, link: &mut Link, fitted: &[Fitted], rigid: Rigid, is_rebuilt: bool) -> Result<bool> {
        let mut kept: rustc_hash::FxHashMap<u64, ColliderHandle> = rustc_hash::FxHashMap::default();
        let wanted: rustc_hash::FxHashSet<u64> = fitted.iter().map(|fitted| fitted.key).collect();
        let mut is_changed = is_rebuilt;
        for (key, handle) in std::mem::take(&mut link.colliders) {
            if is_rebuilt || !wanted.contains(&key) || kept.contains_key(&key) {
                self.remove_collider(handle);
                is_changed = true;
            } else {
                kept.insert(key, handle);
            }
        }
        for fitted in fitted {
            let handle = kept.remove(&fitted.key).filter(|handle| self.colliders.contains(*handle));
            is_changed |= handle.is_none();
            let handle = handle.map_or_else(|| self.add_collider(link, fitted), Ok)?;
            link.colliders.push((fitted.key, handle));
            link.offset = fitted.offset;
            let at = rigid * Rigid::from_translation(fitted.offset);
            let within_host = match link.host {
                Some(_) if link.body.is_some() => Some(Rigid::from_translation(fitted.offset)),
                host => host.map(|host| self.bodies[host].position().inv_mul(&at)),
            };
            if self.colliders[handle].position_wrt_parent() != within_host.as_ref() {
                within_host.into_iter().for_each(|within| self.colliders[handle].set_position_wrt_parent(within));
                is_changed = true;
            }
            if *self.colliders[handle].position() != at || is_changed {
                self.colliders[handle].set_position(at);
                // Without this, queries would miss it until the next step.
                self.broad_phase.set_aabb(&self.parameters, handle, self.colliders[handle].compute_aabb());
            }
        }
        Ok(is_changed)
    }
}
