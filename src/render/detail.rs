//! Levels of detail. They are made on another thread, once a mesh has been seen from afar.

use std::cell::{Cell, OnceCell};
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, LazyLock, OnceLock};

use super::resources::GpuMesh;
use crate::assets::{Mesh, simplified};

/// How far a coarser mesh may stray from the real one, in pixels. Rounding the zoom up makes it less on average.
const TOLERANCE: f32 = 0.6;
const LEVELS: i8 = 8;
/// A mesh with a larger radius on the screen is drawn whole.
const LARGEST_RADIUS: f32 = 256.0;
const FEWEST_TRIANGLES: usize = 64;

/// One of a mesh's own units covers at most 2 to this power pixels.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(pub i8);

impl Zoom {
    pub const FULL: Self = Self(i8::MAX);

    pub fn of(pixels: f32) -> Self {
        Self(((pixels.to_bits() >> 23 & 0xff) as i32 - 126).min(127) as i8)
    }
}

type Levels = Vec<Option<Arc<Mesh>>>;

static WORKER: LazyLock<Sender<Box<dyn FnOnce() + Send>>> = LazyLock::new(|| {
    let (sender, jobs) = channel::<Box<dyn FnOnce() + Send>>();
    // With no thread to be had, meshes stay whole.
    std::thread::Builder::new().name("detail".into()).spawn(move || jobs.iter().for_each(|job| job())).ok();
    sender
});

/// A mesh and its coarser versions.
pub struct Ladder {
    pub whole: Rc<GpuMesh>,
    keeps_uv: bool,
    /// The frame that first wanted a coarser version. A mesh that lasts no longer is not worth the work.
    wanted: Cell<Option<u64>>,
    made: OnceCell<Arc<OnceLock<Levels>>>,
    /// Finest first.
    levels: OnceCell<Vec<Rc<GpuMesh>>>,
}

impl Ladder {
    pub fn new(whole: Rc<GpuMesh>, keeps_uv: bool) -> Self {
        Self { whole, keeps_uv, wanted: Cell::default(), made: OnceCell::new(), levels: OnceCell::new() }
    }

    /// The zooms for which it has a level of its own.
    pub fn zooms(&self) -> Option<RangeInclusive<Zoom>> {
        let mesh = &self.whole.mesh;
        let finest = Zoom::of(LARGEST_RADIUS / (mesh.bounds.size().max_element() as f32 / 2.0)).0.clamp(-100, 100);
        (mesh.indices.len() >= 3 * FEWEST_TRIANGLES).then_some(Zoom(finest - LEVELS + 1)..=Zoom(finest))
    }

    pub fn at(&self, zoom: Zoom, frame: u64) -> &Rc<GpuMesh> {
        let Some(zooms) = self.zooms().filter(|zooms| zoom <= *zooms.end()) else { return &self.whole };
        if self.wanted.replace(self.wanted.get().or(Some(frame))).is_none_or(|first| first == frame) {
            return &self.whole;
        }
        let Some(made) = self.made.get_or_init(|| self.order(&zooms)).get() else { return &self.whole };
        let levels = self.levels.get_or_init(|| {
            let carry = |finer: &mut Rc<GpuMesh>, level: &Option<Arc<Mesh>>| {
                level.iter().for_each(|mesh| *finer = Rc::new(GpuMesh::new(mesh)));
                Some(finer.clone())
            };
            made.iter().scan(self.whole.clone(), carry).collect()
        });
        levels.get(zooms.end().0.abs_diff(zoom.0) as usize).or(levels.last()).unwrap_or(&self.whole)
    }

    fn order(&self, zooms: &RangeInclusive<Zoom>) -> Arc<OnceLock<Levels>> {
        let made = Arc::new(OnceLock::new());
        let (wanted, mesh, keeps_uv) = (Arc::downgrade(&made), self.whole.mesh.clone(), self.keeps_uv);
        let errors = (zooms.start().0..=zooms.end().0).rev().map(|zoom| TOLERANCE / f32::from(zoom).exp2());
        let job = move || {
            let Some(made) = wanted.upgrade() else { return };
            let levels = simplified(&mesh, keeps_uv, errors);
            made.set(levels.into_iter().map(|level| level.map(|mesh| mesh.build())).collect()).ok();
        };
        WORKER.send(Box::new(job)).ok();
        made
    }
}
