//! The plain data that a renderer needs. It shares its storage with the world, so it costs nothing to make.

use std::sync::Arc;

use glam::{Affine3, DAffine3, DVec2, DVec3, Mat3, Vec3};

use super::entity::Node;
use super::storage::{Sparse, places};
use super::{Animator, CHUNK, Chunked, Emitter, Entity, Lens, Light, Look, Settings, Sketch, World};

/// A move of more metres than this in one step is a jump, and is not smoothed.
const LONGEST_GLIDE: f32 = 3.0;

/// An entity as it is drawn, but for its position: in the world's space, with what it inherits worked out.
#[derive(Clone, Copy, PartialEq)]
pub struct Drawn {
    pub matrix3: Mat3,
    /// Linear RGBA.
    pub color: [f32; 4],
    pub serial: u32,
    pub visible: bool,
    pub held: bool,
}

impl Default for Drawn {
    fn default() -> Self {
        Self { matrix3: Mat3::IDENTITY, color: [1.0; 4], serial: 0, visible: false, held: false }
    }
}

impl Drawn {
    /// Whether it can be shown part of the way from how it stood `before`, having moved by `shift`.
    pub fn glides(&self, before: &Self, shift: Vec3) -> bool {
        // Blending matrices shrinks a thing in mid-turn, which only shows for a sharp turn.
        let agrees = |axis| {
            let (a, b) = (before.matrix3.col(axis), self.matrix3.col(axis));
            a.dot(b) >= 0.35 * (a.length_squared() + b.length_squared())
        };
        shift.length_squared() <= LONGEST_GLIDE.powi(2)
            && (std::ptr::eq(self, before) || before.serial == self.serial && before.visible && (0..3).all(agrees))
    }

    /// Exactly its own matrix where that has not changed.
    pub fn matrix_since(&self, before: &Self, share: f32) -> Mat3 {
        self.matrix3 + (before.matrix3 - self.matrix3) * (1.0 - share)
    }
}

/// Every entity as it is drawn at one moment. Positions are apart, so that a thing which only drifts copies little.
#[derive(Clone, Default)]
pub struct Layout {
    pub drawn: Chunked<Drawn>,
    pub origins: Chunked<Vec3>,
}

impl Layout {
    fn place(&mut self, slot: usize, placed: DAffine3, size: DVec3, (visible, held): (bool, bool)) {
        let (matrix3, old) = (sized(placed, size), self.drawn.get(slot));
        self.drawn.set(slot, Drawn { matrix3, visible, held, ..*old });
        self.origins.set(slot, placed.translation.as_vec3());
    }

    pub(super) fn bytes_beyond(&self, other: &Self) -> usize {
        self.drawn.bytes_beyond(&other.drawn) + self.origins.bytes_beyond(&other.origins)
    }
}

fn sized(placed: DAffine3, size: DVec3) -> Mat3 {
    Mat3::from_cols_array_2d(&[0, 1, 2].map(|axis| (placed.matrix3.col(axis) * size[axis]).as_vec3().to_array()))
}

#[derive(Clone)]
pub struct Frame {
    pub now: Layout,
    /// A step ago.
    pub before: Layout,
    pub looks: Chunked<Option<Arc<Look>>>,
    pub lenses: Sparse<Lens>,
    pub lights: Sparse<Light>,
    pub emitters: Sparse<Emitter>,
    pub animators: Sparse<Animator>,
    pub settings: Arc<Settings>,
    pub sketch: Arc<Sketch>,
    /// The size that the HUD was laid out for.
    pub screen: DVec2,
    pub time: f64,
    /// The seconds of play that its last step covered.
    pub dt: f64,
}

impl Frame {
    /// Whether both were taken with no change to the world between.
    pub fn is_same_as(&self, other: &Self) -> bool {
        (self.screen, self.time) == (other.screen, other.time)
            && self.now.drawn.is_shared_with(&other.now.drawn)
            && self.now.origins.is_shared_with(&other.now.origins)
            && self.looks.is_shared_with(&other.looks)
            && Arc::ptr_eq(&self.lenses, &other.lenses)
            && Arc::ptr_eq(&self.lights, &other.lights)
            && Arc::ptr_eq(&self.emitters, &other.emitters)
            && Arc::ptr_eq(&self.animators, &other.animators)
            && Arc::ptr_eq(&self.settings, &other.settings)
            && Arc::ptr_eq(&self.sketch, &other.sketch)
    }

    pub fn drawn(&self, entity: Entity) -> &Drawn {
        self.now.drawn.get(entity.index())
    }

    /// Where an entity is, `share` of the way through the last step.
    pub fn between(&self, entity: Entity, share: f32) -> Affine3 {
        let [(now, to), (before, from)] = [&self.now, &self.before]
            .map(|layout| (layout.drawn.get(entity.index()), *layout.origins.get(entity.index())));
        let share = if now.glides(before, to - from) { share } else { 1.0 };
        Affine3 { matrix3: now.matrix_since(before, share), translation: to.lerp(from, 1.0 - share) }
    }
}

pub(super) fn single_precision(transform: DAffine3) -> Affine3 {
    Affine3 { matrix3: transform.matrix3.as_mat3(), translation: transform.translation.as_vec3() }
}

impl World {
    pub fn frame(&mut self) -> Frame {
        self.refresh();
        Frame {
            now: self.layout.clone(),
            before: self.layout_before.clone(),
            looks: self.looks.clone(),
            lenses: self.lenses.clone(),
            lights: self.lights.clone(),
            emitters: self.emitters.clone(),
            animators: self.animators.clone(),
            settings: self.settings.clone(),
            sketch: self.sketch.clone(),
            screen: self.input.screen,
            time: self.time,
            dt: self.dt,
        }
    }

    /// Brings the layout up to date for the entities that moved, and for their descendants.
    pub fn refresh(&mut self) {
        self.refresh_shifted();
        let moved = std::mem::take(&mut self.moved);
        let mut in_families = Vec::new();
        for (number, word) in moved.words() {
            let entangled = word & self.entangled.in_chunk(number);
            if word != entangled {
                let (drawn, origins) = (self.layout.drawn.chunk_mut(number), self.layout.origins.chunk_mut(number));
                for (place, slot) in places(word & !entangled).map(|place| (place, number * CHUNK + place)) {
                    let Node { serial, traits, .. } = self.nodes.get(slot);
                    let placed = self.poses.get(slot).at(*self.positions.get(slot));
                    let one = &mut drawn[place];
                    (one.matrix3, origins[place]) =
                        (sized(placed, self.paints.get(slot).size), placed.translation.as_vec3());
                    (one.visible, one.held) = (traits.visible && *serial != 0, traits.held);
                }
            }
            in_families.extend(places(entangled).map(|place| self.occupant(number * CHUNK + place)));
        }
        for top in in_families {
            if !self.lineage(top).skip(1).any(|above| moved.contains(above.index())) {
                self.refresh_family(top);
            }
        }
    }

    /// A lone entity that has only shifted needs just its position copied.
    fn refresh_shifted(&mut self) {
        for (number, word) in std::mem::take(&mut self.shifted).words() {
            let entangled = self.entangled.in_chunk(number);
            if word & entangled != 0 {
                self.moved.insert_in_chunk(number, word & entangled);
            }
            let Some(positions) = self.positions.chunk(number).filter(|_| word & !entangled != 0) else { continue };
            if word & !entangled == u128::MAX {
                self.layout.origins.put_chunk(number, std::array::from_fn(|place| positions[place].as_vec3()));
            } else {
                let origins = self.layout.origins.chunk_mut(number);
                places(word & !entangled).for_each(|place| origins[place] = positions[place].as_vec3());
            }
        }
    }

    fn refresh_family(&mut self, top: Entity) {
        let inherited = self.lineage(top).map(|entity| &self.nodes.get(entity.index()).traits);
        let flags = inherited.fold((true, false), |(visible, held), of| (visible && of.visible, held || of.held));
        let (mut next, mut pending) = (Some((top, self.placement(top), flags)), Vec::new());
        while let Some((entity, placed, (visible, held))) = next {
            self.layout.place(entity.index(), placed, self.paints.get(entity.index()).size, (visible, held));
            if self.bodies.contains_key(&entity) {
                self.unsynced.insert(entity.index());
            }
            pending.extend(self.children.get(&entity).map(|child| {
                let own = &self.nodes.get(child.index()).traits;
                (child, placed * self.local(child.index()), (visible && own.visible, held || own.held))
            }));
            next = pending.pop();
        }
    }
}
