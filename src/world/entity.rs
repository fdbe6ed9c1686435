//! Handles, and the life of an entity from spawn to despawn.

use std::sync::Arc;

use super::merge::properties;
use super::{CHUNK, Drawn, World};
use crate::base::{Diagnostic, Result, bail, fault};

/// A slot, and the serial number that tells its present occupant from earlier ones. Sorts by age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub serial: u32,
    pub slot: u32,
}

impl Entity {
    pub const CAMERA: Self = Self { serial: 1, slot: 0 };
    pub const SUN: Self = Self { serial: 2, slot: 1 };
    /// Alive in no world.
    pub const GONE: Self = Self { serial: u32::MAX, slot: 0 };
    pub const MOST: u32 = 1_000_000;

    pub fn index(self) -> usize {
        self.slot as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    #[default]
    Spawned,
    /// The camera and the sun.
    BuiltIn,
    /// Split off its parent's model.
    Part,
    /// Follows a node of its parent's model.
    Bone,
    /// Also a tween, a sequence, or a listener for touches.
    Timer,
    Joint,
    Sound,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Maker {
    TopLevel,
    Scene,
    #[default]
    Play,
}

/// Where in the program something happened, as lines counted through all its files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub call: u16,
    /// The set-up's own statement that led there.
    pub statement: u16,
    /// The two nearest statements that called their way there, or 0. They tell apart the users of a helper.
    pub callers: [u16; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Origin {
    pub maker: Maker,
    pub site: Site,
}

properties!(Traits {
    name: Option<Arc<str>> = None,
    tags: Option<Arc<[Arc<str>]>> = None,
    parent: Option<Entity> = None,
    visible: bool = true,
    held: bool = false,
});

impl Traits {
    pub fn tags(&self) -> &[Arc<str>] {
        self.tags.as_deref().unwrap_or_default()
    }
}

#[derive(Clone, Default)]
pub(super) struct Node {
    /// Zero while the slot is vacant.
    pub serial: u32,
    pub kind: Kind,
    pub origin: Origin,
    pub traits: Traits,
}

impl World {
    pub fn spawn(&mut self, kind: Kind, origin: Origin) -> Result<Entity> {
        if self.vacant.is_empty() && self.slots >= Entity::MOST || self.next_serial == Entity::GONE.serial {
            bail!("there are too many entities: the limit is {}", Entity::MOST);
        }
        let slot = if self.vacant.is_empty() { None } else { Arc::make_mut(&mut self.vacant).pop() };
        let entity = Entity { serial: self.next_serial, slot: slot.unwrap_or(self.slots) };
        self.occupy(entity, kind, origin);
        Ok(entity)
    }

    pub(super) fn occupy(&mut self, entity: Entity, kind: Kind, origin: Origin) {
        self.slots = self.slots.max(entity.slot + 1);
        self.next_serial = self.next_serial.max(entity.serial + 1);
        *self.nodes.get_mut(entity.index()) = Node { serial: entity.serial, kind, origin, traits: Traits::default() };
        *self.layout.drawn.get_mut(entity.index()) = Drawn { serial: entity.serial, ..Drawn::default() };
        self.moved.insert(entity.index());
    }

    /// Removes an entity and its children. One that is already gone is left alone.
    pub fn despawn(&mut self, entity: Entity) -> Result<()> {
        if self.node(entity).is_ok_and(|node| node.kind == Kind::BuiltIn) {
            return Err(fault!("the camera and the sun cannot be despawned").with_hint("set `visible` to false"));
        }
        self.despawn_sparing(entity, |node| node.kind == Kind::BuiltIn);
        Ok(())
    }

    /// Removes everything that the top level did not make.
    pub fn clear_scene(&mut self) {
        let stays = |node: &Node| node.origin.maker == Maker::TopLevel;
        for entity in self.select(|node| !stays(node)) {
            self.despawn_sparing(entity, stays);
        }
    }

    /// A spared descendant loses its parent and stays where it is in the world.
    fn despawn_sparing(&mut self, root: Entity, spared: impl Fn(&Node) -> bool) {
        let mut doomed: Vec<Entity> = self.is_alive(root).then_some(root).into_iter().collect();
        let mut next = 0;
        while let Some(&parent) = doomed.get(next) {
            next += 1;
            for child in self.children.get(&parent).collect::<Vec<_>>() {
                if spared(self.nodes.get(child.index())) { self.cut_loose(child) } else { doomed.push(child) }
            }
        }
        for entity in doomed {
            let slot = entity.index();
            self.store_traits(entity, Traits::default());
            if self.bodies.contains_key(&entity) {
                self.unsynced.insert(slot);
            }
            self.free_mouse_of(entity);
            self.detach_all(entity);
            *self.nodes.get_mut(slot) = Node::default();
            *self.layout.drawn.get_mut(slot) = Drawn::default();
            self.entangled.remove(slot);
            self.positions.set(slot, Default::default());
            self.poses.set(slot, Default::default());
            self.motions.set(slot, Default::default());
            self.paints.set(slot, Default::default());
            self.looks.set(slot, None);
            Arc::make_mut(&mut self.vacant).push(entity.slot);
            self.despawned.push(entity);
        }
    }

    /// The most that have been alive at once.
    pub fn slot_count(&self) -> u32 {
        self.slots
    }

    pub fn is_alive(&self, entity: Entity) -> bool {
        self.nodes.get(entity.index()).serial == entity.serial
    }

    /// The slot of a living entity.
    pub(super) fn slot(&self, entity: Entity) -> Result<usize> {
        if self.is_alive(entity) { Ok(entity.index()) } else { Err(despawned()) }
    }

    /// Whoever is in a slot. For a vacant one, that is nobody alive.
    pub(super) fn occupant(&self, slot: usize) -> Entity {
        let serial = self.nodes.get(slot).serial;
        Entity { serial: if serial == 0 { Entity::GONE.serial } else { serial }, slot: slot as u32 }
    }

    pub(super) fn node(&self, entity: Entity) -> Result<&Node> {
        Ok(self.nodes.get(self.slot(entity)?))
    }

    pub(super) fn select(&self, wanted: impl Fn(&Node) -> bool) -> Vec<Entity> {
        let nodes = self.nodes.chunks().flat_map(|(number, chunk)| chunk.iter().zip((number * CHUNK) as u32..));
        let chosen = nodes.filter(|(node, _)| node.serial != 0 && wanted(node));
        let mut entities: Vec<Entity> = chosen.map(|(node, slot)| Entity { serial: node.serial, slot }).collect();
        entities.sort();
        entities
    }

    /// What the script spawned, oldest first.
    pub fn spawned(&self) -> Vec<Entity> {
        self.select(|node| node.kind == Kind::Spawned)
    }

    pub fn all(&self) -> Vec<Entity> {
        self.select(|_| true)
    }

    pub fn numbered(&self, serial: i64) -> Option<Entity> {
        self.select(|node| i64::from(node.serial) == serial).pop()
    }

    pub fn named(&self, name: &str) -> Option<Entity> {
        self.names.get(name).next()
    }

    pub fn tagged(&self, tag: &str) -> Vec<Entity> {
        self.tags.get(tag).collect()
    }

    pub fn traits(&self, entity: Entity) -> Result<&Traits> {
        Ok(&self.node(entity)?.traits)
    }

    pub fn change_traits(&mut self, entity: Entity, change: impl FnOnce(&mut Traits)) -> Result<()> {
        let mut traits = self.traits(entity)?.clone();
        change(&mut traits);
        if let Some(parent) = traits.parent.filter(|_| traits.parent != self.nodes.get(entity.index()).traits.parent) {
            self.allow_parent(entity, parent)?;
        }
        self.store_traits(entity, traits);
        Ok(())
    }

    pub(super) fn store_traits(&mut self, entity: Entity, traits: Traits) {
        let old = &self.nodes.get(entity.index()).traits;
        if *old != traits {
            self.names.refile(entity, old.name.as_slice(), traits.name.as_slice());
            self.tags.refile(entity, old.tags(), traits.tags());
            self.children.refile(entity, old.parent.as_slice(), traits.parent.as_slice());
            traits
                .parent
                .iter()
                .flat_map(|parent| [parent, &entity])
                .for_each(|kin| self.entangled.insert(kin.index()));
            self.nodes.get_mut(entity.index()).traits = traits;
            self.moved.insert(entity.index());
        }
    }
}

#[cold]
pub(super) fn despawned() -> Diagnostic {
    fault!("this entity has been despawned").with_hint("check `.alive` first")
}
