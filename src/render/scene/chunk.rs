//! One chunk of entities, sorted into groups and boxed for culling.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3, Vec3, Vec3A};

use super::Instance;
use crate::render::group::{Group, GroupKey};
use crate::render::posture::GpuPosture;
use crate::render::view::Extent;
use crate::world::{CHUNK, Chunk, Drawn, Look};

/// Entities made one after another tend to stand together, so a box around a few of them culls well.
const CLUSTER: usize = 16;

pub type Looks = Chunk<Option<Arc<Look>>>;

pub struct Item {
    /// Its box, from its origin.
    offset: Vec3,
    half: Vec3,
    /// The most that it stretches its mesh.
    pub stretch: f32,
    place: u8,
    group: u8,
}

/// All that does not depend on where the entities are, and so outlasts their drifting.
pub struct Shapes {
    /// What it was made from. Holding these keeps their addresses from being used again.
    pub drawn: Chunk<Drawn>,
    pub looks: Looks,
    pub groups: Vec<Rc<Group>>,
    /// By group.
    items: Vec<Item>,
    /// Each with the age of its oldest entity.
    clusters: Vec<(Range<u8>, u32)>,
    pub has_unbounded: bool,
    pub has_posed: bool,
    /// A shader or an animation may change its shadows though nothing has moved.
    pub is_restless: bool,
}

impl Shapes {
    pub fn new(
        drawn: Chunk<Drawn>,
        looks: &Looks,
        mut group_for: impl FnMut(GroupKey, &Arc<Look>) -> Rc<Group>,
        posture: impl Fn(usize, &Look) -> Option<GpuPosture>,
    ) -> Self {
        let (mut groups, mut items) = (Vec::<Rc<Group>>::new(), Vec::with_capacity(CHUNK));
        for (place, (now, look)) in drawn.iter().zip(looks.iter()).enumerate() {
            let Some(look) = look.as_ref().filter(|look| now.visible && look.geometry.is_some()) else { continue };
            let (matrix3, posture) = (now.matrix3, posture(place, look));
            let key = GroupKey {
                look: Arc::as_ptr(look),
                is_faded: now.color[3] < 1.0,
                is_inside_out: matrix3.determinant() < 0.0,
                is_held: now.held,
                posed: posture.as_ref().map(|_| now.serial),
            };
            let number = groups.iter().rposition(|group| group.key == key).unwrap_or_else(|| {
                groups.push(group_for(key, look));
                groups.len() - 1
            });
            let group = &groups[number];
            let own = posture.as_ref().map_or(group.extent, |posture| posture.extent);
            let mut extent = own.transformed(&Affine3 { matrix3, translation: Vec3::ZERO });
            if posture.is_some() {
                group.posture.replace(posture);
            }
            if group.is_billboard() {
                extent =
                    Extent { center: Vec3A::ZERO, half: Vec3A::splat(extent.center.length() + extent.half.length()) };
            }
            let stretch =
                Vec3::from_array([0, 1, 2].map(|axis| matrix3.col(axis).length_squared())).max_element().sqrt();
            // A number too large for the driver would spoil the box of the whole chunk.
            if extent.is_finite() {
                let (offset, half) = (extent.center.into(), extent.half.into());
                items.push(Item { offset, half, stretch, place: place as u8, group: number as u8 });
            }
        }
        items.sort_by_key(|item| item.group);
        let runs = items.chunk_by(|a, b| a.group == b.group).flat_map(|alike| alike.chunks(CLUSTER));
        let clusters = runs.scan(0, |end, run| {
            *end += run.len() as u8;
            let oldest = run.iter().map(|item| drawn[usize::from(item.place)].serial).min()?;
            Some((*end - run.len() as u8..*end, oldest))
        });
        Self {
            clusters: clusters.collect(),
            has_unbounded: groups.iter().any(|group| group.is_unbounded()),
            has_posed: groups.iter().any(|group| group.key.posed.is_some()),
            is_restless: groups.iter().any(|group| group.is_restless()),
            looks: looks.clone(),
            drawn,
            groups,
            items,
        }
    }
}

pub struct Cluster<'a> {
    pub group: &'a Rc<Group>,
    pub items: &'a [Item],
    pub extent: Extent,
    pub oldest: u32,
}

pub struct Placed {
    pub shapes: Rc<Shapes>,
    pub origins: Chunk<Vec3>,
    /// One for each cluster.
    boxes: Vec<Extent>,
    pub extent: Option<Extent>,
    pub casters: Option<Extent>,
    /// Level planes cast shadows only if something is below them, which other chunks decide.
    pub level_casters: Vec<Extent>,
}

impl Placed {
    pub fn new(shapes: Rc<Shapes>, origins: Chunk<Vec3>) -> Self {
        let mut placed =
            Self { shapes, origins, boxes: Vec::new(), extent: None, casters: None, level_casters: Vec::new() };
        let (mut boxes, mut casters) = (Vec::with_capacity(placed.shapes.clusters.len()), None);
        for (range, _) in &placed.shapes.clusters {
            let items = &placed.shapes.items[range.start.into()..range.end.into()];
            let extents = items.iter().map(|item| placed.extent_of(item));
            let whole = Extent::around(extents.clone()).filter(Extent::is_finite);
            let whole =
                whole.or_else(|| Extent::around(extents.clone().filter(Extent::is_finite))).unwrap_or(Extent::POINT);
            boxes.push(whole);
            if placed.shapes.groups[usize::from(items[0].group)].casts_shadow {
                let is_level = |item: &&Item| item.half.y == 0.0;
                let level: Vec<Extent> = items.iter().filter(is_level).map(|item| placed.extent_of(item)).collect();
                let solid =
                    if level.is_empty() { Some(whole) } else { Extent::around(extents.filter(|e| e.half.y > 0.0)) };
                casters = Extent::around(casters.into_iter().chain(solid.filter(Extent::is_finite)));
                placed.level_casters.extend(level.into_iter().filter(Extent::is_finite));
            }
        }
        Self { extent: Extent::around(boxes.iter().copied()), casters, boxes, ..placed }
    }

    pub fn clusters(&self) -> impl Iterator<Item = Cluster<'_>> {
        self.shapes.clusters.iter().zip(&self.boxes).map(|((range, oldest), extent)| {
            let items = &self.shapes.items[range.start.into()..range.end.into()];
            Cluster { group: &self.shapes.groups[usize::from(items[0].group)], items, extent: *extent, oldest: *oldest }
        })
    }

    pub fn extent_of(&self, item: &Item) -> Extent {
        let origin = Vec3A::from(self.origins[usize::from(item.place) % CHUNK]);
        Extent { center: origin + Vec3A::from(item.offset), half: item.half.into() }
    }

    pub fn instance(&self, item: &Item) -> Instance {
        let place = usize::from(item.place) % CHUNK;
        let Drawn { matrix3, color, .. } = self.shapes.drawn[place];
        Instance { transform: Affine3 { matrix3, translation: self.origins[place] }, color }
    }

    /// The boxes of its casters whose shadows may not be as they are in `other`, another moment of the same chunk.
    pub fn casters_unlike<'a>(&'a self, other: Option<&'a Self>) -> impl Iterator<Item = (&'a Group, Extent)> {
        let is_alike = move |item: &Item| {
            let place = usize::from(item.place);
            let look = |of: &Self| of.shapes.looks[place].as_ref().map(Arc::as_ptr);
            other.is_some_and(|other| {
                let (own, theirs) = (&self.shapes.drawn[place], &other.shapes.drawn[place]);
                self.origins[place] == other.origins[place] && own == theirs && look(self) == look(other)
            })
        };
        self.clusters().filter(|cluster| cluster.group.casts_shadow).flat_map(
            move |Cluster { group, items, .. }| {
                let unlike = items.iter().filter(move |item| group.is_restless() || !is_alike(item));
                unlike.map(move |item| (&**group, self.extent_of(item)))
            },
        )
    }
}
