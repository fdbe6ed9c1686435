//! Three-way merging of script values.

use rhai::{Array, Dynamic, FnPtr, Map};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Applied;
use crate::script::{Globals, cell_address, same};
use crate::world::{Entity, World};

/// Names a value for the notice, only if it comes to that.
type Path<'a> = &'a dyn Fn() -> String;

pub struct Merger<'a> {
    world: &'a World,
    globals: &'a Globals,
    applied: &'a mut Applied,
    /// A cell can be reached through several closures, or through itself.
    merged_cells: FxHashSet<usize>,
}

impl<'a> Merger<'a> {
    pub fn new(world: &'a World, globals: &'a Globals, applied: &'a mut Applied) -> Self {
        Self { world, globals, applied, merged_cells: FxHashSet::default() }
    }

    pub fn merge(&mut self, played: &mut Dynamic, old: &Dynamic, new: &Dynamic, path: Path) {
        if !same(old, new) && self.merge_inside(played, old, new, path).is_none() {
            self.applied.note(path(), !same(played, old) && !same(played, new));
            *played = new.clone();
        }
    }

    /// `None` where the value has no parts that correspond, and must be replaced whole.
    fn merge_inside(&mut self, played: &mut Dynamic, old: &Dynamic, new: &Dynamic, path: Path) -> Option<()> {
        if played.is_shared() || old.is_shared() || new.is_shared() {
            let own = |cell| cell_address(cell).filter(|address| !self.globals.owns(*address));
            if self.merged_cells.contains(&cell_address(played)?) {
                return Some(());
            }
            self.merged_cells.insert(own(old).and(own(new)).and(own(played))?);
            self.merge(
                &mut *played.write_lock::<Dynamic>()?,
                &*old.read_lock::<Dynamic>()?,
                &*new.read_lock::<Dynamic>()?,
                path,
            );
        } else if let (Some(old), Some(new)) = (old.read_lock::<Map>(), new.read_lock::<Map>()) {
            self.merge_maps(&mut *played.write_lock::<Map>()?, &old, &new, path);
        } else if let (Some(old), Some(new)) = (old.read_lock::<Array>(), new.read_lock::<Array>()) {
            let mut played = played.write_lock::<Array>()?;
            match EntityKey::of_arrays(&played, &old, &new) {
                Some(key) => self.merge_by_entity(&mut played, &old, &new, &key, path),
                None if played.len() == old.len() && old.len() == new.len() => {
                    for (index, item) in played.iter_mut().enumerate() {
                        self.merge(item, &old[index], &new[index], &|| format!("{}[{index}]", path()));
                    }
                }
                None => return None,
            }
        } else {
            let (old, new, mut played) =
                (old.read_lock::<FnPtr>()?, new.read_lock::<FnPtr>()?, played.write_lock::<FnPtr>()?);
            let is_like_new =
                |other: &FnPtr| other.fn_name() == new.fn_name() && other.curry().len() == new.curry().len();
            (is_like_new(&old) && is_like_new(&played)).then_some(())?;
            for (index, captured) in played.iter_curry_mut().enumerate() {
                self.merge(captured, &old.curry()[index], &new.curry()[index], path);
            }
        }
        Some(())
    }

    fn merge_maps(&mut self, played: &mut Map, old: &Map, new: &Map, path: Path) {
        for (key, before) in old.iter().filter(|(key, _)| !new.contains_key(*key)) {
            if let Some(value) = played.remove(key) {
                self.applied.note(format!("{}.{key}", path()), !same(&value, before));
            }
        }
        for (key, after) in new {
            let path = || format!("{}.{key}", path());
            match (played.get_mut(key), old.get(key)) {
                (Some(value), Some(before)) => self.merge(value, before, after, &path),
                (None, Some(before)) if same(before, after) => {}
                // What play removed stays removed with its entity.
                (None, Some(_)) if EntityKey::any_in(after).is_some_and(|entity| !self.world.is_alive(entity)) => {}
                (value, _) => {
                    self.applied.note(path(), value.is_some_and(|value| !same(value, after)));
                    played.insert(key.clone(), after.clone());
                }
            }
        }
    }

    /// Keeps what play added and removed, and the order that play left unless the edit changed it.
    fn merge_by_entity(&mut self, played: &mut Array, old: &Array, new: &Array, key: &EntityKey, path: Path) {
        let index = |items: &Array| -> FxHashMap<Entity, usize> {
            items.iter().enumerate().filter_map(|(index, item)| Some((key.of(item)?, index))).collect()
        };
        let (in_old, in_new) = (index(old), index(new));
        played.retain(|item| {
            key.of(item).is_none_or(|entity| in_new.contains_key(&entity) || !in_old.contains_key(&entity))
        });
        let in_both =
            |item: &Dynamic| key.of(item).and_then(|entity| Some((*in_old.get(&entity)?, *in_new.get(&entity)?)));
        let mut places = Vec::new();
        for (place, item) in played.iter_mut().enumerate() {
            if let Some((before, after)) = in_both(item) {
                self.merge(item, &old[before], &new[after], &|| format!("{}[]", path()));
                places.push(place);
            }
        }
        if !old.iter().filter_map(in_both).is_sorted_by_key(|(_, after)| after) {
            let mut items: Vec<Dynamic> = places.iter().map(|place| played[*place].take()).collect();
            items.sort_by_key(|item| in_both(item).map(|(_, after)| after));
            places.into_iter().zip(items).for_each(|(place, item)| played[place] = item);
        }

        // Each new item goes after the nearest one before it that is still there.
        let (in_played, mut anchor) = (index(played), None);
        let mut arrivals: FxHashMap<Option<usize>, Vec<Dynamic>> = FxHashMap::default();
        for (item, entity) in new.iter().filter_map(|item| Some((item, key.of(item)?))) {
            match in_played.get(&entity) {
                Some(place) => anchor = Some(*place),
                None if in_old.contains_key(&entity) || !self.world.is_alive(entity) => {}
                None => arrivals.entry(anchor).or_default().push(item.clone()),
            }
        }
        let mut merged = arrivals.remove(&None).unwrap_or_default();
        for (place, item) in played.drain(..).enumerate() {
            merged.push(item);
            merged.extend(arrivals.remove(&Some(place)).unwrap_or_default());
        }
        *played = merged;
    }
}

/// How the items of an array are told apart: each is an entity, or a map with one under this key.
struct EntityKey(Option<String>);

impl EntityKey {
    fn of_arrays(played: &Array, old: &Array, new: &Array) -> Option<Self> {
        let keys = match old.first().or(new.first())?.read_lock::<Map>() {
            Some(map) => map.keys().map(|key| Self(Some(key.to_string()))).collect(),
            None => vec![Self(None)],
        };
        // An entity that several items name, such as their common target, does not identify them.
        let identifies = |key: &Self, items: &Array| {
            let mut seen = FxHashSet::default();
            items.iter().all(|item| key.of(item).is_some_and(|entity| entity == Entity::GONE || seen.insert(entity)))
        };
        let keys = keys.into_iter().filter(|key| identifies(key, old) && identifies(key, new));
        keys.min_by_key(|key| !identifies(key, played))
    }

    fn of(&self, item: &Dynamic) -> Option<Entity> {
        match &self.0 {
            None => item.read_lock::<Entity>().map(|entity| *entity),
            Some(key) => Self(None).of(item.read_lock::<Map>()?.get(key.as_str())?),
        }
    }

    fn any_in(value: &Dynamic) -> Option<Entity> {
        Self(None).of(value).or_else(|| value.read_lock::<Map>()?.values().find_map(|item| Self(None).of(item)))
    }
}
