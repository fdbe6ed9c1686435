//! A frame's entities, sorted into groups and boxed for culling. Work is redone only for chunks that changed.

use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, Mat3, Vec3, Vec3A};
use rustc_hash::FxHashMap;

use super::Painter;
use super::posture::GpuPosture;
use super::surface::{Group, GroupKey};
use super::view::{Extent, Frustum};
use crate::world::material::Billboard;
use crate::world::{CHUNK, Chunk, Drawn, Frame, Look};

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Instance {
    pub transform: Affine3,
    pub color: [f32; 4],
}

struct Item {
    extent: Extent,
    instance: Instance,
    /// In its chunk's `groups`.
    group: u32,
    serial: u32,
}

struct Prepared {
    /// What it was made from. Holding these keeps their addresses from being used again.
    drawn: Chunk<Drawn>,
    looks: Chunk<Option<Arc<Look>>>,
    was_moving: bool,
    groups: Vec<Rc<Group>>,
    items: Vec<Item>,
    extent: Option<Extent>,
    casters: Option<Extent>,
    /// Level planes cast shadows only if something is below them, which other chunks decide.
    level_casters: Vec<Extent>,
    has_unbounded: bool,
}

/// The entities of one group that a view can see.
pub struct Batch {
    pub group: Rc<Group>,
    pub instances: Vec<Instance>,
    pub oldest: u32,
    min: Vec3A,
    max: Vec3A,
}

impl Batch {
    pub fn extent(&self) -> Extent {
        Extent { center: (self.min + self.max) / 2.0, half: (self.max - self.min) / 2.0 }
    }
}

#[derive(Default)]
pub struct Scene {
    chunks: Vec<Option<Prepared>>,
    groups: FxHashMap<GroupKey, Weak<Group>>,
    passes: Cell<u64>,
    /// The height of the lowest thing drawn.
    pub floor: f32,
    pub has_mirrors: bool,
    pub has_held: bool,
}

impl Scene {
    pub fn update(&mut self, painter: &mut Painter, frame: &Frame, share: f32) {
        let mut earlier = std::mem::take(&mut self.chunks);
        let animators: FxHashMap<usize, _> =
            frame.animators.iter().map(|(entity, animator)| (entity.index(), animator)).collect();
        let posture = |slot: usize, look: &Look| {
            GpuPosture::new(look.geometry.as_ref()?, animators.get(&slot)?, frame.dt * f64::from(1.0 - share))
        };
        for (number, looks) in frame.looks.chunks() {
            let Some(drawn) = frame.drawn.chunk(number) else { continue };
            let before = frame.drawn_before.chunk(number).filter(|before| share < 1.0 && !Arc::ptr_eq(before, drawn));
            let is_current = |old: &mut Prepared| {
                before.is_none() && !old.was_moving && Arc::ptr_eq(&old.drawn, drawn) && Arc::ptr_eq(&old.looks, looks)
            };
            // The old chunks stay until the end, so that their groups are found again.
            let kept = earlier.get_mut(number).and_then(|old| old.take_if(is_current));
            let prepared = kept.unwrap_or_else(|| {
                self.prepare(painter, (drawn, looks), before.map(|before| (before, share)), &|place, look| {
                    posture(number * CHUNK + place, look)
                })
            });
            self.chunks.resize_with(number, || None);
            self.chunks.push(Some(prepared));
        }
        drop(earlier);
        self.groups.retain(|_, group| group.strong_count() > 0);
        (self.has_mirrors, self.has_held) = (false, false);
        for group in self.groups.values().filter_map(Weak::upgrade) {
            self.has_mirrors |= group.is_mirror();
            self.has_held |= group.key.is_held;
            group.error.iter().for_each(|error| painter.programs.report(error));
        }
        self.floor = self
            .prepared()
            .filter_map(|chunk| chunk.extent)
            .fold(f32::INFINITY, |floor, extent| floor.min(extent.min().y));
    }

    fn prepared(&self) -> impl Iterator<Item = &Prepared> {
        self.chunks.iter().flatten()
    }

    fn prepare(
        &mut self,
        painter: &mut Painter,
        (drawn, looks): (&Chunk<Drawn>, &Chunk<Option<Arc<Look>>>),
        before: Option<(&Chunk<Drawn>, f32)>,
        posture: &impl Fn(usize, &Look) -> Option<GpuPosture>,
    ) -> Prepared {
        let (mut groups, mut items) = (Vec::<Rc<Group>>::new(), Vec::with_capacity(CHUNK));
        for (place, (now, look)) in drawn.iter().zip(looks.iter()).enumerate() {
            let Some(look) = look.as_ref().filter(|look| now.visible && look.geometry.is_some()) else { continue };
            let transform = before.map_or(now.transform, |(before, share)| now.since(&before[place], share));
            let is_inside_out = transform.matrix3.determinant() < 0.0;
            let posture = posture(place, look);
            let posed = posture.as_ref().map(|_| now.serial);
            let key = GroupKey {
                look: Arc::as_ptr(look),
                is_faded: now.color[3] < 1.0,
                is_inside_out,
                is_held: now.held,
                posed,
            };
            let group = groups.iter().rposition(|group| group.key == key).unwrap_or_else(|| {
                let known = self.groups.get(&key).and_then(Weak::upgrade);
                groups.push(known.unwrap_or_else(|| Rc::new(Group::new(painter, key, look))));
                self.groups.insert(key, Rc::downgrade(&groups[groups.len() - 1]));
                groups.len() - 1
            });
            let mut extent =
                posture.as_ref().map_or(groups[group].extent, |posture| posture.extent).transformed(&transform);
            if posture.is_some() {
                groups[group].posture.replace(posture);
            }
            if groups[group].is_billboard() {
                let center = transform.translation.into();
                extent = Extent { center, half: Vec3A::splat(extent.center.distance(center) + extent.half.length()) };
            }
            // A number too large for the driver would spoil the box of the whole chunk.
            if (extent.center + extent.half).is_finite() {
                items.push(Item {
                    extent,
                    instance: Instance { transform, color: now.color },
                    group: group as u32,
                    serial: now.serial,
                });
            }
        }
        let casters = items.iter().filter(|item| groups[item.group as usize].casts_shadow).map(|item| item.extent);
        Prepared {
            extent: Extent::around(items.iter().map(|item| item.extent)),
            casters: Extent::around(casters.clone().filter(|extent| extent.half.y > 0.0)),
            level_casters: casters.filter(|extent| extent.half.y == 0.0).collect(),
            has_unbounded: groups.iter().any(|group| group.is_unbounded()),
            drawn: drawn.clone(),
            looks: looks.clone(),
            was_moving: before.is_some() || groups.iter().any(|group| group.key.posed.is_some()),
            groups,
            items,
        }
    }

    /// What is in `frustum`, of the groups that are `wanted`. Billboards are turned to a camera with these `axes`.
    pub fn visible(&self, frustum: &Frustum, axes: Mat3, wanted: impl Fn(&Group) -> bool) -> Vec<Batch> {
        self.gather(frustum, axes, wanted, |_| true)
    }

    /// What casts shadows, leaving out anything that does not reach `above` a height.
    pub fn casters(&self, frustum: &Frustum, axes: Mat3, above: Option<f32>) -> Vec<Batch> {
        self.gather(
            frustum,
            axes,
            |group| group.casts_shadow,
            |extent| above.is_none_or(|height| extent.max().y > height + 1e-4),
        )
    }

    /// Flat, with nothing below it to shade.
    fn is_ground(&self, extent: &Extent) -> bool {
        extent.max().y <= self.floor + 1e-4
    }

    fn gather(
        &self,
        frustum: &Frustum,
        axes: Mat3,
        wanted: impl Fn(&Group) -> bool,
        counts: impl Fn(&Extent) -> bool,
    ) -> Vec<Batch> {
        let pass = self.passes.replace(self.passes.get() + 1) + 1;
        let mut batches: Vec<Batch> = Vec::new();
        for chunk in self.prepared() {
            let Some(extent) = chunk.extent.filter(|extent| chunk.has_unbounded || frustum.touches(*extent)) else {
                continue;
            };
            if !chunk.groups.iter().any(|group| wanted(group)) {
                continue;
            }
            let is_all_inside = frustum.contains(extent);
            for item in &chunk.items {
                let group = &chunk.groups[item.group as usize];
                let is_seen =
                    is_all_inside || frustum.touches(item.extent) || chunk.has_unbounded && group.is_unbounded();
                if !is_seen || !wanted(group) || !counts(&item.extent) && !group.is_unbounded() {
                    continue;
                }
                if group.batch.get().0 != pass {
                    group.batch.set((pass, batches.len()));
                    let (min, max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
                    batches.push(Batch { group: group.clone(), instances: Vec::new(), oldest: item.serial, min, max });
                }
                let batch = &mut batches[group.batch.get().1];
                batch.instances.push(item.instance);
                (batch.min, batch.max) = (batch.min.min(item.extent.min()), batch.max.max(item.extent.max()));
                batch.oldest = batch.oldest.min(item.serial);
            }
        }
        for batch in batches.iter_mut().filter(|batch| batch.group.is_billboard()) {
            face_camera(batch, axes);
        }
        batches
    }

    /// The box around all that casts shadows, in the space that `transform` leads to.
    pub fn caster_extent(&self, transform: &Affine3) -> Option<Extent> {
        let level = self.prepared().flat_map(|chunk| &chunk.level_casters).filter(|extent| !self.is_ground(extent));
        let all = self.prepared().filter_map(|chunk| chunk.casters.as_ref()).chain(level);
        Extent::around(all.map(|extent| extent.transformed(transform)))
    }

    pub fn nearest_caster(&self, eye: Vec3) -> f32 {
        let mut nearest = f32::INFINITY;
        for chunk in self.prepared() {
            if chunk.extent.is_some_and(|extent| extent.distance(eye) < nearest) {
                let casting = chunk.items.iter().filter(|item| chunk.groups[item.group as usize].casts_shadow);
                let solid = casting.filter(|item| !self.is_ground(&item.extent));
                nearest = solid.fold(nearest, |nearest, item| nearest.min(item.extent.distance(eye)));
            }
        }
        nearest
    }
}

fn face_camera(batch: &mut Batch, camera: Mat3) {
    let mut axes = camera;
    if batch.group.look.material.billboard == Billboard::Upright {
        let right = camera.x_axis.with_y(0.0).normalize_or(Vec3::X);
        axes = Mat3::from_cols(right, Vec3::Y, right.cross(Vec3::Y));
    }
    // A mirror's camera is left-handed, and may be upside down. The billboard is neither; its reflection is.
    if camera.determinant() < 0.0 {
        let back = if axes.z_axis.dot(camera.z_axis) < 0.0 { -axes.z_axis } else { axes.z_axis };
        let up = if axes.y_axis.y < 0.0 { -axes.y_axis } else { axes.y_axis };
        axes = Mat3::from_cols(up.cross(back), up, back);
    }
    let flip = if batch.group.key.is_inside_out { -1.0 } else { 1.0 };
    for Instance { transform: Affine3 { matrix3, .. }, .. } in &mut batch.instances {
        let scale = Vec3::new(matrix3.x_axis.length() * flip, matrix3.y_axis.length(), matrix3.z_axis.length());
        *matrix3 = axes * Mat3::from_diagonal(scale);
    }
}
