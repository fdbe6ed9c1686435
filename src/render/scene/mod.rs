//! A frame's entities, ready to cull. Work is redone only for chunks that changed.

mod chunk;
mod gather;

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, Vec3};
use rustc_hash::{FxHashMap, FxHashSet};

use self::chunk::{Placed, Shapes};
pub use self::gather::Batch;
use super::Painter;
use super::group::{Group, GroupKey};
use super::posture::GpuPosture;
use super::view::Extent;
use crate::world::{CHUNK, Chunk, Drawn, Frame, Look};

/// With more changes than this, shadow maps are drawn afresh.
const MOST_CHANGES: usize = 256;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Instance {
    pub transform: Affine3,
    pub color: [f32; 4],
}

#[derive(Default)]
pub struct Scene {
    chunks: Vec<Option<Placed>>,
    groups: FxHashMap<GroupKey, Weak<Group>>,
    passes: Cell<u64>,
    /// How many times it has been updated.
    pub updates: u64,
    /// Where the casters that the last update changed were and are, unless that is too much to list.
    pub changes: Option<Vec<Extent>>,
    /// The height of the lowest thing drawn.
    pub floor: f32,
    pub has_mirrors: bool,
    pub has_held: bool,
    /// How many times finer than `detail.rs` allows meshes must be. Infinite for no levels of detail.
    pub fineness: f32,
}

/// A chunk `share` of the way through the last step. What did not change stays shared.
fn between(frame: &Frame, number: usize, share: f32) -> Option<(Chunk<Drawn>, Chunk<Vec3>)> {
    let (drawn, origins) = (frame.now.drawn.chunk(number)?, frame.now.origins.chunk(number));
    let origins = origins.cloned().unwrap_or_else(|| Arc::new([Vec3::ZERO; CHUNK]));
    let before = frame.before.drawn.chunk(number).zip(frame.before.origins.chunk(number));
    let is_same =
        |(was, stood): &(&Chunk<Drawn>, &Chunk<Vec3>)| Arc::ptr_eq(was, drawn) && Arc::ptr_eq(stood, &origins);
    let Some((was, stood)) = before.filter(|before| share < 1.0 && !is_same(before)) else {
        return Some((drawn.clone(), origins));
    };
    let shares: [f32; CHUNK] =
        std::array::from_fn(|at| if drawn[at].glides(&was[at], origins[at] - stood[at]) { share } else { 1.0 });
    let turned = |at: usize| Drawn { matrix3: drawn[at].matrix_since(&was[at], shares[at]), ..drawn[at] };
    let shifted = |at: usize| origins[at] + (stood[at] - origins[at]) * (1.0 - shares[at]);
    let drawn = if Arc::ptr_eq(was, drawn) { drawn.clone() } else { Arc::new(std::array::from_fn(turned)) };
    Some((drawn, Arc::new(std::array::from_fn(shifted))))
}

impl Scene {
    pub fn update(&mut self, painter: &mut Painter, frame: &Frame, share: f32) {
        (self.updates, self.changes) = (self.updates + 1, Some(Vec::new()));
        let animators: FxHashMap<usize, _> =
            frame.animators.iter().map(|(entity, animator)| (entity.index(), animator)).collect();
        let animated: FxHashSet<usize> = animators.keys().map(|slot| slot / CHUNK).collect();
        // These stay until the end, so that their groups are found again.
        let mut replaced = Vec::new();
        let count = frame.looks.chunks().last().map_or(0, |(number, _)| number + 1).max(self.chunks.len());
        self.chunks.resize_with(count, || None);
        for number in 0..count {
            let (old, looks) = (self.chunks[number].as_ref(), frame.looks.chunk(number));
            let is_like = |shapes: &Shapes, drawn: &Chunk<Drawn>| {
                !shapes.has_posed
                    && !animated.contains(&number)
                    && Arc::ptr_eq(&shapes.drawn, drawn)
                    && looks.is_some_and(|l| Arc::ptr_eq(&shapes.looks, l))
            };
            let is_current = |old: &Placed| {
                [&frame.now, &frame.before][..if share < 1.0 { 2 } else { 1 }].iter().all(|layout| {
                    layout.drawn.chunk(number).is_some_and(|drawn| is_like(&old.shapes, drawn))
                        && layout.origins.chunk(number).is_some_and(|origins| Arc::ptr_eq(origins, &old.origins))
                })
            };
            if old.is_some_and(|old| !old.shapes.is_restless && is_current(old)) {
                continue;
            }
            let new = looks.zip(between(frame, number, share)).map(|(looks, (drawn, origins))| {
                let kept = old.map(|old| old.shapes.clone()).filter(|shapes| is_like(shapes, &drawn));
                let group_for = |key, look: &Arc<Look>| {
                    let known = self.groups.get(&key).and_then(Weak::upgrade);
                    let group = known.unwrap_or_else(|| Rc::new(Group::new(painter, key, look)));
                    self.groups.insert(key, Rc::downgrade(&group));
                    group
                };
                let posture = |place: usize, look: &Look| {
                    let animator = animators.get(&(number * CHUNK + place))?;
                    GpuPosture::new(look.geometry.as_ref()?, animator, frame.dt * f64::from(1.0 - share))
                };
                Placed::new(kept.unwrap_or_else(|| Rc::new(Shapes::new(drawn, looks, group_for, posture))), origins)
            });
            self.changes = self.changes.take().and_then(|changes| with_changes(changes, old, new.as_ref()));
            replaced.extend(std::mem::replace(&mut self.chunks[number], new).map(|old| old.shapes));
        }
        drop(replaced);
        self.groups.retain(|_, group| group.strong_count() > 0);
        (self.has_mirrors, self.has_held) = (false, false);
        for group in self.groups.values().filter_map(Weak::upgrade) {
            self.has_mirrors |= group.is_mirror();
            self.has_held |= group.key.is_held;
            group.error.iter().for_each(|error| painter.programs.report(error));
        }
        self.floor =
            self.placed().filter_map(|chunk| chunk.extent).fold(f32::INFINITY, |y, extent| y.min(extent.min().y));
    }

    fn placed(&self) -> impl Iterator<Item = &Placed> {
        self.chunks.iter().flatten()
    }

    /// Flat, with nothing below it to shade.
    fn is_ground(&self, extent: &Extent) -> bool {
        extent.max().y <= self.floor + 1e-4
    }

    pub fn grounds(&self) -> usize {
        self.placed().flat_map(|chunk| &chunk.level_casters).filter(|extent| self.is_ground(extent)).count()
    }

    /// The box around all that casts shadows, in the space that `transform` leads to.
    pub fn caster_extent(&self, transform: &Affine3) -> Option<Extent> {
        let level = self.placed().flat_map(|chunk| &chunk.level_casters).filter(|extent| !self.is_ground(extent));
        let all = self.placed().filter_map(|chunk| chunk.casters.as_ref()).chain(level);
        Extent::around(all.map(|extent| extent.transformed(transform)))
    }

    pub fn nearest_caster(&self, eye: Vec3) -> f32 {
        let mut nearest = f32::INFINITY;
        for chunk in self.placed() {
            if chunk.extent.is_none_or(|extent| extent.distance(eye) >= nearest) {
                continue;
            }
            for cluster in chunk.clusters().filter(|cluster| cluster.group.casts_shadow) {
                if cluster.extent.distance(eye) < nearest {
                    let solid = cluster.items.iter().map(|item| chunk.extent_of(item)).filter(|e| !self.is_ground(e));
                    nearest = solid.fold(nearest, |nearest, extent| nearest.min(extent.distance(eye)));
                }
            }
        }
        nearest
    }
}

fn with_changes(mut changes: Vec<Extent>, old: Option<&Placed>, new: Option<&Placed>) -> Option<Vec<Extent>> {
    for (one, other) in [(old, new), (new, old)] {
        for (group, extent) in one.into_iter().flat_map(|one| one.casters_unlike(other)) {
            changes.push((!group.is_unbounded() && changes.len() < MOST_CHANGES).then_some(extent)?);
        }
    }
    Some(changes)
}
