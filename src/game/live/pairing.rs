//! Decides which entity of a new set-up is which of the old. It hashes, since a diff of 40,000 takes seconds.

use std::collections::VecDeque;
use std::hash::Hash;

use rhai::{Dynamic, Map};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::Lines;
use crate::script::{Snapshot, as_written};
use crate::world::{Entity, World};

/// The top-level variable, or the key of one that is a map, that holds each entity.
pub fn holders(snapshot: &Snapshot) -> FxHashMap<Entity, String> {
    fn search(value: &Dynamic, path: &dyn Fn() -> String, found: &mut FxHashMap<Entity, String>) {
        if let Some(entity) = value.read_lock::<Entity>() {
            found.entry(*entity).or_insert_with(path);
        } else if let Some(map) = value.read_lock::<Map>() {
            map.iter().for_each(|(key, item)| search(item, &|| format!("{}.{key}", path()), found));
        }
    }
    let mut found = FxHashMap::from_iter([(Entity::CAMERA, "camera".to_owned()), (Entity::SUN, "sun".to_owned())]);
    snapshot.variables.iter().for_each(|(name, variable)| search(&variable.value, &|| as_written(name), &mut found));
    found
}

pub struct Pairing {
    /// From new to old.
    pub pairs: FxHashMap<Entity, Entity>,
    pub removed: Vec<Entity>,
    pub added: Vec<Entity>,
}

/// The unpaired entities on the old side and on the new, oldest first.
type Sides = [Vec<Entity>; 2];

impl Pairing {
    /// Entities with serials below `first_made` were there before either set-up ran.
    pub fn new(old: &Snapshot, new: &Snapshot, first_made: u32, lines: &Lines) -> Self {
        let worlds = [&old.world, &new.world];
        let mut pairing = Self { pairs: FxHashMap::default(), removed: old.world.all(), added: new.world.all() };
        let unique =
            |[olds, news]: Sides| if olds.len() == 1 && news.len() == 1 { vec![(news[0], olds[0])] } else { vec![] };
        let by_place = |sides| pair_by_place(worlds, sides);
        let site = |side: usize, entity| worlds[side].origin(entity).ok().map(|origin| origin.site);
        let holders = [holders(old), holders(new)];

        pairing.pass(worlds, |_, entity| (entity.serial < first_made).then_some(entity), unique);
        pairing.pass(worlds, |side, entity| worlds[side].traits(entity).ok()?.name.clone(), unique);
        pairing.pass(worlds, |side, entity| holders[side].get(&entity), unique);
        pairing.pass(
            worlds,
            |side, entity| if side == 0 { lines.site(site(0, entity)?) } else { site(1, entity) },
            by_place,
        );
        // What is left of a site that was there before is new, and not another caller's entity moved.
        let old_sites: FxHashSet<_> = old.world.all().into_iter().filter_map(|old| lines.site(site(0, old)?)).collect();
        let call = |side, entity| {
            site(side, entity).filter(|site| side == 0 || !old_sites.contains(site)).map(|site| usize::from(site.call))
        };
        pairing.pass(
            worlds,
            |side, entity| if side == 0 { lines.line(call(0, entity)?) } else { call(1, entity) },
            by_place,
        );
        pairing.pass(worlds, |side, entity| worlds[side].record(entity).ok().map(|record| record.digest()), in_order);
        pairing
    }

    /// Groups the unpaired entities of each kind by `key`, and lets `pair` choose (new, old) pairs in each group.
    fn pass<K: Hash + Eq>(
        &mut self,
        worlds: [&World; 2],
        key: impl Fn(usize, Entity) -> Option<K>,
        pair: impl Fn(Sides) -> Vec<(Entity, Entity)>,
    ) {
        let mut groups: FxHashMap<_, Sides> = FxHashMap::default();
        for (side, entities) in [&self.removed, &self.added].into_iter().enumerate() {
            for &entity in entities {
                if let Some(key) = key(side, entity) {
                    groups.entry((worlds[side].kind(entity), key)).or_default()[side].push(entity);
                }
            }
        }
        let found: Vec<(Entity, Entity)> = groups.into_values().flat_map(pair).collect();
        let olds: FxHashSet<Entity> = found.iter().map(|(_, old)| *old).collect();
        self.pairs.extend(found);
        self.removed.retain(|old| !olds.contains(old));
        self.added.retain(|new| !self.pairs.contains_key(new));
    }
}

fn in_order([olds, news]: Sides) -> Vec<(Entity, Entity)> {
    news.into_iter().zip(olds).collect()
}

/// By starting place, if that accounts for three quarters of the smaller side; the rest in order.
fn pair_by_place(worlds: [&World; 2], [olds, news]: Sides) -> Vec<(Entity, Entity)> {
    let place = |side: usize, entity| worlds[side].pos(entity).ok().map(|pos| (pos + 0.0).to_array().map(f64::to_bits));
    let mut waiting: FxHashMap<_, VecDeque<Entity>> = FxHashMap::default();
    olds.iter().for_each(|old| waiting.entry(place(0, *old)).or_default().push_back(*old));
    let (mut pairs, mut other_news) = (Vec::new(), Vec::new());
    for &new in &news {
        match waiting.get_mut(&place(1, new)).and_then(VecDeque::pop_front) {
            Some(old) => pairs.push((new, old)),
            None => other_news.push(new),
        }
    }
    if 4 * pairs.len() < 3 * olds.len().min(news.len()) {
        return in_order([olds, news]);
    }
    let mut other_olds: Vec<Entity> = waiting.into_values().flatten().collect();
    other_olds.sort();
    pairs.extend(in_order([other_olds, other_news]));
    pairs
}
