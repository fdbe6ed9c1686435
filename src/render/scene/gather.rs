//! Finds what a view can see, as batches of instances.

use std::rc::Rc;

use glam::{Affine3, Mat3, Vec3, Vec3A};

use super::chunk::{Cluster, Item};
use super::{Instance, Scene};
use crate::render::detail::Zoom;
use crate::render::group::Group;
use crate::render::view::{Extent, Frustum, View};
use crate::world::material::Billboard;

/// The entities of one group that a view can see at one level of detail.
pub struct Batch {
    pub group: Rc<Group>,
    pub zoom: Zoom,
    pub instances: Rc<Vec<Instance>>,
    pub oldest: u32,
    /// Around these, and perhaps some of their neighbours.
    pub extent: Extent,
}

struct Filling {
    batch: Batch,
    instances: Vec<Instance>,
    /// The batch of the same group that was begun before it.
    earlier: Option<usize>,
}

struct Batches {
    pass: u64,
    all: Vec<Filling>,
}

impl Batches {
    fn of(&mut self, cluster: &Cluster, zoom: Zoom, extent: Extent) -> &mut Vec<Instance> {
        let (group, oldest) = (cluster.group, cluster.oldest);
        let earlier = Some(group.batch.get()).filter(|(pass, _)| *pass == self.pass).map(|(_, last)| last);
        let mut own = std::iter::successors(earlier, |number| self.all[*number].earlier);
        let number = own.find(|number| self.all[*number].batch.zoom == zoom).unwrap_or_else(|| {
            group.batch.set((self.pass, self.all.len()));
            let batch = Batch { group: group.clone(), zoom, instances: Rc::default(), oldest, extent };
            let room = if group.zooms.is_none() { group.last_count.get() } else { 0 };
            self.all.push(Filling { batch, instances: Vec::with_capacity(room), earlier });
            self.all.len() - 1
        });
        let Filling { batch, instances, .. } = &mut self.all[number];
        (batch.extent, batch.oldest) = (batch.extent.union(extent), batch.oldest.min(oldest));
        instances
    }
}

impl Scene {
    /// What `view` can see, of the groups that are `wanted`.
    pub fn visible(&self, view: &View, wanted: impl Fn(&Group) -> bool) -> Vec<Batch> {
        self.gather(view, &view.frustum(), wanted, None)
    }

    /// What casts shadows in `frustum`, leaving out anything that does not reach `above` a height.
    pub fn casters(&self, view: &View, frustum: &Frustum, above: Option<f32>) -> Vec<Batch> {
        self.gather(view, frustum, |group| group.casts_shadow, above)
    }

    fn gather(
        &self,
        view: &View,
        frustum: &Frustum,
        wanted: impl Fn(&Group) -> bool,
        above: Option<f32>,
    ) -> Vec<Batch> {
        let mut batches = Batches { pass: self.passes.replace(self.passes.get() + 1) + 1, all: Vec::new() };
        let (pixels, depth) = (view.pixels_in_a_metre() * self.fineness, view.to_clip().row(3));
        let (ahead, height) = (Vec3A::from_vec4(depth), above.map_or(f32::NEG_INFINITY, |height| height + 1e-4));
        for chunk in self.placed() {
            let Some(extent) = chunk.extent.filter(|extent| chunk.shapes.has_unbounded || frustum.touches(*extent))
            else {
                continue;
            };
            let is_all_inside = frustum.contains(extent);
            for cluster in chunk.clusters() {
                let is_unbounded = chunk.shapes.has_unbounded && cluster.group.is_unbounded();
                if !(is_all_inside || is_unbounded || frustum.touches(cluster.extent)) || !wanted(cluster.group) {
                    continue;
                }
                let is_inside = (is_all_inside || frustum.contains(cluster.extent)) && cluster.extent.min().y > height;
                let is_seen = |item: &&Item| {
                    let extent = chunk.extent_of(item);
                    frustum.touches(extent) && extent.max().y > height
                };
                let zooms = cluster.group.zooms.as_ref().filter(|_| self.fineness.is_finite());
                let Some(zooms) = zooms else {
                    let mut seen = cluster.items.iter().filter(is_seen).peekable();
                    let instance = |item| chunk.instance(item);
                    if is_inside || is_unbounded {
                        batches.of(&cluster, Zoom::FULL, cluster.extent).extend(cluster.items.iter().map(instance));
                    } else if seen.peek().is_some() {
                        batches.of(&cluster, Zoom::FULL, cluster.extent).extend(seen.map(instance));
                    }
                    continue;
                };
                for item in cluster.items.iter().filter(|item| is_inside || is_seen(item)) {
                    let extent = chunk.extent_of(item);
                    let nearest = ahead.dot(extent.center) + depth.w - ahead.abs().dot(extent.half);
                    let zoom = Zoom::of(pixels * item.stretch / nearest.max(1e-6));
                    let zoom = if zoom > *zooms.end() { Zoom::FULL } else { zoom.max(*zooms.start()) };
                    batches.of(&cluster, zoom, extent).push(chunk.instance(item));
                }
            }
        }
        let finished = batches.all.into_iter().map(|Filling { batch, mut instances, .. }| {
            if batch.group.is_billboard() {
                face_camera(&batch.group, &mut instances, view.axes());
            }
            batch.group.last_count.set(instances.len() + instances.len() / 8);
            Batch { instances: Rc::new(instances), ..batch }
        });
        finished.collect()
    }
}

fn face_camera(group: &Group, instances: &mut [Instance], camera: Mat3) {
    let mut axes = camera;
    if group.look.material.billboard == Billboard::Upright {
        let right = camera.x_axis.with_y(0.0).normalize_or(Vec3::X);
        axes = Mat3::from_cols(right, Vec3::Y, right.cross(Vec3::Y));
    }
    // A mirror's camera is left-handed, and may be upside down. The billboard is neither; its reflection is.
    if camera.determinant() < 0.0 {
        let back = if axes.z_axis.dot(camera.z_axis) < 0.0 { -axes.z_axis } else { axes.z_axis };
        let up = if axes.y_axis.y < 0.0 { -axes.y_axis } else { axes.y_axis };
        axes = Mat3::from_cols(up.cross(back), up, back);
    }
    let flip = if group.key.is_inside_out { -1.0 } else { 1.0 };
    for Instance { transform: Affine3 { matrix3, .. }, .. } in instances {
        let scale = Vec3::new(matrix3.x_axis.length() * flip, matrix3.y_axis.length(), matrix3.z_axis.length());
        *matrix3 = axes * Mat3::from_diagonal(scale);
    }
}
