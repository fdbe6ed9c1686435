//! An entity as one value, so that it can be compared with another world's and carried across.

use std::hash::Hasher;
use std::sync::Arc;

use super::component::Components;
use super::look::Paint;
use super::{Body, Change, Entity, Kind, Look, Maker, Merge, Motion, Origin, Pose, Site, Traits, World, merge_value};
use crate::base::{Result, bail};

#[derive(Clone, PartialEq)]
pub struct Record {
    pub kind: Kind,
    pub traits: Traits,
    pub pos: glam::DVec3,
    pub pose: Pose,
    motion: Motion,
    paint: Paint,
    look: Option<Arc<Look>>,
    components: Components,
}

impl Record {
    /// Replaces each handle to another entity.
    pub fn translated(mut self, translate: impl Fn(Entity) -> Entity) -> Self {
        self.traits.parent = self.traits.parent.map(&translate);
        self.components.handles().for_each(|handle| *handle = translate(*handle));
        self
    }

    /// Equal for records that are equal apart from their handles.
    pub fn digest(&self) -> u64 {
        let place = self.pos.to_array().map(f64::to_bits);
        let seconds = self.components.timers.as_ref().map(|timer| timer.seconds);
        crate::base::digest((self.kind, &self.traits.name, place, self.paint.color, &self.look, seconds))
    }
}

impl Merge for Record {
    fn merge(&mut self, old: &Self, new: &Self, changes: &mut Vec<Change>) {
        self.traits.merge(&old.traits, &new.traits, changes);
        merge_value("pos", &mut self.pos, &old.pos, &new.pos, changes);
        self.pose.merge(&old.pose, &new.pose, changes);
        self.motion.merge(&old.motion, &new.motion, changes);
        self.paint.merge(&old.paint, &new.paint, changes);
        if old.look != new.look {
            let (old, new) = (old.look.clone().unwrap_or_default(), new.look.clone().unwrap_or_default());
            let look = Arc::make_mut(self.look.get_or_insert_default());
            merge_value("shape", &mut look.geometry, &old.geometry, &new.geometry, changes);
            // Uniforms are a map, and so merge key by key.
            let mut uniforms = look.material.uniforms.clone();
            let (before, after) = (&old.material.uniforms.0, &new.material.uniforms.0);
            uniforms.0.retain(|name, _| after.contains_key(name) || !before.contains_key(name));
            let edited = after.iter().filter(|(name, value)| before.get(*name) != Some(value));
            uniforms.0.extend(edited.map(|(name, value)| (name.clone(), value.clone())));
            look.material.uniforms = old.material.uniforms.clone();
            look.material.merge(&old.material, &new.material, changes);
            look.material.uniforms = uniforms;
        }
        // Having no body is the same as having the usual one, so that one property does not bring the rest with it.
        let (mut old, mut new) = (old.components.clone(), new.components.clone());
        if old.bodies != new.bodies {
            for all in [&mut self.components, &mut old, &mut new] {
                all.bodies.get_or_insert_with(Box::<Body>::default);
            }
        }
        self.components.merge(&old, &new, changes);
    }
}

impl World {
    pub fn origin(&self, entity: Entity) -> Result<Origin> {
        Ok(self.node(entity)?.origin)
    }

    pub fn kind(&self, entity: Entity) -> Kind {
        self.node(entity).map(|node| node.kind).unwrap_or_default()
    }

    pub fn set_origin(&mut self, entity: Entity, origin: Origin) {
        if self.origin(entity).is_ok_and(|present| present != origin) {
            self.nodes.get_mut(entity.index()).origin = origin;
        }
    }

    /// After an edit, moves the lines that spawned things during play. Set-ups are followed by running them again.
    pub fn follow_lines(&mut self, follow: impl Fn(Site) -> Option<Site>) {
        for entity in self.select(|node| node.origin.maker == Maker::Play && node.origin.site.call > 0) {
            let site = follow(self.nodes.get(entity.index()).origin.site).unwrap_or_default();
            self.set_origin(entity, Origin { maker: Maker::Play, site });
        }
    }

    /// Where everything is and is going, and the state of chance. Looks are left out.
    pub fn hash_play(&self, sum: &mut impl Hasher) {
        sum.write_u64(self.random.get_seed());
        for slot in (0..self.slots as usize).filter(|slot| self.nodes.get(*slot).serial != 0) {
            let (pose, motion) = (self.poses.get(slot), self.motions.get(slot));
            let angles = glam::dvec3(pose.pitch, pose.yaw, pose.roll);
            sum.write(bytemuck::cast_slice(&[*self.positions.get(slot), angles, pose.scale, motion.vel, motion.spin]));
        }
    }

    pub fn record(&self, entity: Entity) -> Result<Record> {
        let (node, slot) = (self.node(entity)?, entity.index());
        Ok(Record {
            kind: node.kind,
            traits: node.traits.clone(),
            pos: *self.positions.get(slot),
            pose: self.poses.get(slot).clone(),
            motion: self.motions.get(slot).clone(),
            paint: self.paints.get(slot).clone(),
            look: self.looks.get(slot).clone(),
            components: self.components(entity),
        })
    }

    /// Overwrites a living entity. A parent that is gone, or that would make a loop, is not taken.
    pub fn put(&mut self, entity: Entity, mut record: Record) -> Result<()> {
        let slot = self.slot(entity)?;
        if record.traits.parent.is_some_and(|parent| self.allow_parent(entity, parent).is_err()) {
            record.traits.parent = self.nodes.get(slot).traits.parent;
        }
        self.store_traits(entity, record.traits);
        self.positions.set(slot, record.pos);
        self.poses.set(slot, record.pose);
        self.moved.insert(slot);
        self.motions.set(slot, record.motion);
        self.set_color(entity, record.paint.color)?;
        self.paints.set(slot, record.paint);
        self.looks.set(slot, record.look.map(|look| self.known_looks.share(Arc::unwrap_or_clone(look))));
        self.unsynced.insert(slot);
        self.put_components(entity, record.components);
        Ok(())
    }

    /// The serial number that the next entity will get.
    pub fn next_serial(&self) -> u32 {
        self.next_serial
    }

    /// Handles that none of `worlds` has ever used, in slots that are vacant in all of them.
    pub fn unused_handles(worlds: &[&Self], wanted: usize) -> Result<Vec<Entity>> {
        let first_serial = worlds.iter().map(|world| world.next_serial).max().unwrap_or(1);
        let is_vacant = |slot: &u32| worlds.iter().all(|world| world.nodes.get(*slot as usize).serial == 0);
        let handles =
            (0..Entity::MOST).filter(is_vacant).zip(first_serial..).map(|(slot, serial)| Entity { serial, slot });
        let handles: Vec<Entity> = handles.take(wanted).collect();
        if handles.len() < wanted {
            bail!("there are too many entities: the limit is {}", Entity::MOST);
        }
        Ok(handles)
    }

    /// Makes blank entities with handles from [`Self::unused_handles`].
    pub fn admit(&mut self, newcomers: impl IntoIterator<Item = (Entity, Kind, Origin)>) {
        let serial_before = self.next_serial;
        for (entity, kind, origin) in newcomers {
            self.occupy(entity, kind, origin);
        }
        if self.next_serial != serial_before {
            let vacant = (0..self.slots).rev().filter(|slot| self.nodes.get(*slot as usize).serial == 0);
            self.vacant = Arc::new(vacant.collect());
        }
    }
}
