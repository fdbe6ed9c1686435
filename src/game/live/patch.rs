//! The difference between two outcomes of a set-up, in the running game's handles.

use rhai::{Dynamic, Map, Position};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Applied;
use super::lines::Lines;
use super::pairing::{Pairing, holders};
use super::values::Merger;
use crate::base::Result;
use crate::game::setup::Setup;
use crate::script::{Copier, Machine, Snapshot, as_written, same};
use crate::world::{Change, Entity, Kind, Merge, Origin, Record, Settings, World};

pub struct Patch<'a> {
    machine: &'a Machine,
    /// Its script values hold the running game's handles. Handles to what the set-up despawned are all alike.
    old: Snapshot,
    /// The same, though its world still has the scratch game's handles.
    new: Snapshot,
    /// From each scratch entity to the one that stands for it.
    handles: FxHashMap<Entity, Entity>,
    /// The pairs, as (scratch, running), oldest first.
    kept: Vec<(Entity, Entity)>,
    changed: Vec<(Entity, [Record; 2])>,
    added: Vec<(Entity, Origin, Record)>,
    /// Oldest first.
    removed: Vec<Entity>,
    labels: FxHashMap<Entity, String>,
}

fn with_handles(snapshot: &Snapshot, machine: &Machine, translate: impl Fn(Entity) -> Entity) -> Snapshot {
    let substitute = |value: &Dynamic| Some(Dynamic::from(translate(*value.read_lock::<Entity>()?)));
    snapshot.copied(&mut Copier::substituting(&machine.globals, &substitute))
}

impl<'a> Patch<'a> {
    /// `worlds` are those that it will be applied to. A new entity gets one handle in all of them.
    pub fn new(
        old: &Snapshot,
        scratch: &Setup,
        worlds: &[&World],
        lines: &Lines,
        machine: &'a Machine,
    ) -> Result<Self> {
        let new = &scratch.after;
        let Pairing { pairs, removed, added } = Pairing::new(old, new, scratch.before.world.next_serial(), lines);
        let mut kept: Vec<(Entity, Entity)> = pairs.iter().map(|(new, old)| (*new, *old)).collect();
        kept.sort();
        let mut handles = pairs;
        handles.extend(added.iter().copied().zip(World::unused_handles(worlds, added.len())?));
        let translate = |entity| handles.get(&entity).copied().unwrap_or(Entity::GONE);

        let mut changed = Vec::new();
        for &(scratch, running) in &kept {
            let records = [old.world.record(running)?, new.world.record(scratch)?.translated(translate)];
            changed.extend((records[0] != records[1]).then_some((running, records)));
        }
        let newcomer = |scratch: &Entity| {
            Ok((translate(*scratch), new.world.origin(*scratch)?, new.world.record(*scratch)?.translated(translate)))
        };
        let added = added.iter().map(newcomer).collect::<Result<_>>()?;
        let labels = holders(new);
        let new = with_handles(new, machine, translate);
        let old = with_handles(old, machine, |entity| if old.world.is_alive(entity) { entity } else { Entity::GONE });
        Ok(Self { machine, old, new, handles, kept, changed, added, removed, labels })
    }

    pub fn apply(&self, target: &mut Snapshot, applied: &mut Applied) -> Result<()> {
        self.apply_to_entities(&mut target.world, applied)?;
        merge_settings(target.world.settings_mut(), &self.old.world.settings, &self.new.world.settings, applied);
        self.apply_to_values(target, applied);
        Ok(())
    }

    /// Turns the old outcome into the new one, still in the running game's handles.
    pub fn rebase(&self, outcome: &mut Snapshot) -> Result<()> {
        self.apply(outcome, &mut Applied::default())?;
        for (scratch, running) in &self.kept {
            outcome.world.set_origin(*running, self.new.world.origin(*scratch)?);
        }
        (outcome.request, outcome.world.random) = (self.new.request.clone(), self.new.world.random.clone());
        Ok(())
    }

    /// What the notice calls an entity of the scratch game.
    fn label(&self, scratch: Entity) -> String {
        let world = &self.new.world;
        let name = || Some(world.traits(scratch).ok()?.name.as_deref()?.to_owned());
        let line = || {
            let line = world.origin(scratch).ok().map(|origin| origin.site.call).filter(|line| *line > 0)?;
            let place = self.machine.live().program.place(Position::new(line, 1))?.to_string();
            Some(format!("({})", place.rsplit(['/', '\\']).next()?.strip_suffix(":1")?))
        };
        self.labels.get(&scratch).cloned().or_else(name).or_else(line).unwrap_or_default()
    }

    fn apply_to_entities(&self, world: &mut World, applied: &mut Applied) -> Result<()> {
        // One that play despawned gains no children, nor they any of theirs.
        let mut admitted: FxHashSet<Entity> = self.added.iter().map(|(entity, ..)| *entity).collect();
        loop {
            let has_parent =
                |record: &Record| record.traits.parent.is_none_or(|p| world.is_alive(p) || admitted.contains(&p));
            let orphans =
                self.added.iter().filter(|(entity, _, record)| admitted.contains(entity) && !has_parent(record));
            let orphans: Vec<Entity> = orphans.map(|(entity, ..)| *entity).collect();
            if orphans.is_empty() {
                break;
            }
            for orphan in orphans {
                admitted.remove(&orphan);
            }
        }
        let newcomers = || self.added.iter().filter(|(entity, ..)| admitted.contains(entity));
        world.admit(newcomers().map(|(entity, origin, record)| (*entity, record.kind, *origin)));
        for (entity, _, record) in newcomers() {
            world.put(*entity, record.clone())?;
            applied.added += 1;
        }

        let scratch_of: FxHashMap<Entity, Entity> =
            self.kept.iter().map(|(scratch, running)| (*running, *scratch)).collect();
        let mut labels = FxHashMap::default();
        let mut reparented = Vec::new();
        for (entity, [old, new]) in &self.changed {
            let Ok(mut record) = world.record(*entity) else { continue };
            let mut changes = Vec::new();
            record.merge(old, new, &mut changes);
            reparented.extend((old.traits.parent != new.traits.parent).then(|| (*entity, record.clone())));
            world.put(*entity, record)?;
            // Finding a line is slow, and a loop's entities share theirs.
            let scratch = scratch_of[entity];
            let is_anonymous = !self.labels.contains_key(&scratch) && new.traits.name.is_none();
            let key = (self.new.world.origin(scratch)?.site.call, (!is_anonymous).then_some(scratch));
            note(labels.entry(key).or_insert_with(|| self.label(scratch)), changes, applied);
        }
        // A parent that was still its own child's child is free by now.
        reparented.into_iter().try_for_each(|(entity, record)| world.put(entity, record))?;
        // What is still in the file stays, though play had it carried by something that is not.
        for (_, entity) in self.kept.iter().filter(|_| !self.removed.is_empty()) {
            let carrier = world.traits(*entity).ok().and_then(|traits| traits.parent);
            if world.kind(*entity) == Kind::Spawned
                && carrier.is_some_and(|carrier| self.removed.binary_search(&carrier).is_ok())
            {
                world.cut_loose(*entity);
            }
        }
        for entity in self.removed.iter().filter(|entity| self.old.world.kind(**entity) != Kind::BuiltIn) {
            applied.removed += usize::from(world.is_alive(*entity));
            world.despawn(*entity)?;
        }
        Ok(())
    }

    fn apply_to_values(&self, target: &mut Snapshot, applied: &mut Applied) {
        // Each target gets cells of its own.
        let (old, new) = (&self.old, self.new.copied(&mut Copier::new(&self.machine.globals)));
        let mut merger = Merger::new(&target.world, &self.machine.globals, applied);
        target.variables.retain(|name, _| new.variables.contains_key(name) || !old.variables.contains_key(name));
        for (name, variable) in &new.variables {
            match (target.variables.get_mut(name), old.variables.get(name)) {
                (Some(played), Some(old)) => {
                    merger.merge(&mut played.value, &old.value, &variable.value, &|| as_written(name));
                    played.constant = variable.constant;
                }
                _ => drop(target.variables.insert(name.clone(), variable.clone())),
            }
        }

        let no_data = || Dynamic::from_map(Map::new()).into_shared();
        let dropped = self
            .kept
            .iter()
            .filter(|(scratch, running)| old.attached.contains_key(running) && !new.attached.contains_key(scratch));
        let dropped = dropped.map(|(scratch, _)| (*scratch, no_data()));
        for (scratch, value) in new.attached.iter().map(|(scratch, value)| (*scratch, value.clone())).chain(dropped) {
            let entity = self.handles[&scratch];
            let before = old.attached.get(&entity).cloned().unwrap_or_else(no_data);
            if !old.world.is_alive(entity) {
                target.attached.insert(entity, value);
            } else if target.world.is_alive(entity) && !same(&before, &value) {
                let played = target.attached.entry(entity).or_insert_with(no_data);
                merger.merge(played, &before, &value, &|| format!("{}.data", self.label(scratch)));
            }
        }
    }
}

fn note(owner: &str, changes: Vec<Change>, applied: &mut Applied) {
    changes.into_iter().for_each(|change| applied.note(format!("{owner}.{}", change.property), change.overwrote));
}

fn merge_settings(played: &mut Settings, old: &Settings, new: &Settings, applied: &mut Applied) {
    macro_rules! groups {
        ($($group:ident),*) => {$(
            let mut changes = Vec::new();
            played.$group.merge(&old.$group, &new.$group, &mut changes);
            note(stringify!($group), changes, applied);
        )*};
    }
    groups!(sky, ambient, fog, graphics, window, physics, audio, gamepads, bindings);
}
