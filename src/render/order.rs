//! The order in which a view's things are drawn.

use std::rc::Rc;

use glam::{Vec3, Vec4};

use super::draw_list::{Draw, DrawList};
use super::scene::{Batch, Instance};
use super::view::View;
use crate::world::Entity;
use crate::world::material::Cull;

/// A flat, blended thing that reaches this many metres from its centre is a divider: see [`dividers`].
const LARGE: f32 = 2.0;
const MOST_DIVIDERS: usize = 4;

/// Within one `order`, layers are drawn in this sequence.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Layer {
    /// Near to far, so that hidden pixels are not shaded.
    Opaque,
    /// Oldest first, since stencil and depth tricks depend on the order.
    Unusual,
    Backdrop,
    /// Usually on the ground, under whatever else is blended.
    ClearMirror,
    /// Far to near.
    Blended,
}

pub enum Job {
    Mesh(Draw),
    /// One instance, whose place in the list is settled by sorting.
    Single(Draw, Instance),
    Sky,
    GroundShadows,
    Particles(Entity, Vec3),
}

pub struct Entry {
    pub rank: (i64, Layer, f32),
    pub job: Job,
}

impl Job {
    /// Its name in the profiler.
    pub fn pass(&self) -> &'static str {
        match self {
            Self::Mesh(_) => "meshes",
            Self::Single(..) => "blended",
            Self::Sky => "sky",
            Self::GroundShadows => "shadows",
            Self::Particles(..) => "particles",
        }
    }

    fn place(&self) -> Option<Vec3> {
        match self {
            Self::Single(draw, instance) => {
                Some(instance.transform.transform_point3(draw.surface().extent.center.into()))
            }
            Self::Particles(_, place) => Some(*place),
            _ => None,
        }
    }
}

/// The planes of the largest flat, blended things, facing the viewer. The distance to the centre of a lake says
/// nothing of what is over or under it; the side of its plane does.
fn dividers(entries: &[Entry], view: &View) -> Vec<Vec4> {
    let plane = |entry: &Entry| {
        let Job::Single(draw, instance) = &entry.job else { return None };
        let reach = Vec3::from(draw.surface().extent.transformed(&instance.transform).half).length();
        let is_flat = draw.surface().extent.half.min_element() < 1e-5 && !draw.group.is_billboard();
        (entry.rank.1 == Layer::Blended && is_flat && reach >= LARGE)
            .then(|| (reach, view.facing_plane(draw.surface().extent, &instance.transform)))
    };
    let mut planes: Vec<(f32, Vec4)> = entries.iter().filter_map(plane).collect();
    planes.sort_by(|a, b| b.0.total_cmp(&a.0));
    planes.into_iter().take(MOST_DIVIDERS).map(|(_, plane)| plane).collect()
}

pub fn mesh_entries(list: &mut DrawList, view: &View, seen: &[Batch]) -> Vec<Entry> {
    let (frustum, mut entries) = (view.frustum(), Vec::new());
    for batch in seen {
        let (group, order) = (&batch.group, batch.group.look.material.order);
        let extent = batch.extent;
        // By its far side, so that the ground comes after what stands on it.
        let far = view.depth(extent.center.into()) + extent.half.length();
        let whole =
            list.add(batch, &frustum, |surface| !surface.is_blended() && !group.is_mirror() && surface.writes());
        entries.extend(whole.into_iter().map(|draw| {
            let rank = if draw.surface().is_unusual() {
                (order, Layer::Unusual, batch.oldest as f32)
            } else {
                (order, Layer::Opaque, far)
            };
            Entry { rank, job: Job::Mesh(draw) }
        }));
        for (number, surface) in
            group.surfaces.iter().enumerate().filter(|(_, surface)| surface.is_blended() || group.is_mirror())
        {
            let layer = match (surface.is_blended(), group.is_mirror()) {
                (false, _) => Layer::Unusual,
                (true, true) => Layer::ClearMirror,
                (true, false) => Layer::Blended,
            };
            entries.extend(batch.instances.iter().map(|instance| {
                let depth = view.depth(instance.transform.transform_point3(surface.extent.center.into()));
                let draw =
                    Draw { group: group.clone(), surface: number, zoom: batch.zoom, instances: 0..0, large: None };
                Entry { rank: (order, layer, -depth), job: Job::Single(draw, *instance) }
            }));
        }
    }
    entries
}

/// Sorts the entries, and joins neighbouring single instances of one surface into one draw.
pub fn in_order(list: &mut DrawList, mut entries: Vec<Entry>, view: &View) -> Vec<Job> {
    let dividers = dividers(&entries, view);
    entries.sort_by_cached_key(|Entry { rank: (order, layer, depth), job }| {
        // Behind, on or in front of each divider in turn.
        let side =
            |plane: &Vec4| job.place().map_or(0, |place| (plane.dot(place.extend(1.0)) * 1e3).clamp(-1.0, 1.0) as i32);
        let sides =
            dividers.iter().filter(|_| *layer == Layer::Blended).fold(0, |sides, plane| 3 * sides + side(plane));
        (*order, *layer as u8, sides, (f64::from(*depth) * 1e6) as i64)
    });
    let mut jobs = Vec::new();
    for Entry { job, .. } in entries {
        let Job::Single(draw, instance) = job else {
            jobs.push(job);
            continue;
        };
        list.instances.push(instance);
        let end = list.instances.len();
        let needs_own_draw = draw.group.is_mirror() || draw.surface().pipeline.cull == Cull::None;
        match jobs.last_mut() {
            Some(Job::Single(last, _))
                if Rc::ptr_eq(&last.group, &draw.group)
                    && (last.surface, last.zoom) == (draw.surface, draw.zoom)
                    && !needs_own_draw =>
            {
                last.instances.end = end;
            }
            _ => jobs.push(Job::Single(Draw { instances: end - 1..end, ..draw }, instance)),
        }
    }
    jobs
}
