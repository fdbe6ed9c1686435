//! The plain data that a renderer needs. It shares its storage with the world, so it costs nothing to make.

use std::sync::Arc;

use glam::{Affine3, DAffine3, DMat3, DVec2};

use super::entity::Node;
use super::storage::Sparse;
use super::{Animator, CHUNK, Chunked, Emitter, Entity, Lens, Light, Look, Settings, Sketch, World};

/// An entity as it is drawn: in the world's space, with what it inherits worked out.
#[derive(Clone, Copy, PartialEq)]
pub struct Drawn {
    pub transform: Affine3,
    /// Linear RGBA.
    pub color: [f32; 4],
    pub serial: u32,
    pub visible: bool,
    pub held: bool,
}

impl Default for Drawn {
    fn default() -> Self {
        Self { transform: Affine3::IDENTITY, color: [1.0; 4], serial: 0, visible: false, held: false }
    }
}

impl Drawn {
    /// A move of more metres than this in one step is a jump, and is not smoothed.
    const LONGEST_GLIDE: f32 = 3.0;

    /// The transform `share` of the way from how it stood `before`.
    pub fn since(&self, before: &Self, share: f32) -> Affine3 {
        let (from, to) = (before.transform, self.transform);
        if before.serial != self.serial || !before.visible || from == to {
            return to;
        }
        // Blending matrices shrinks a thing in mid-turn, which only shows for a sharp turn.
        let agrees = |axis| {
            let (a, b) = (from.matrix3.col(axis), to.matrix3.col(axis));
            a.dot(b) >= 0.35 * (a.length_squared() + b.length_squared())
        };
        if from.translation.distance_squared(to.translation) > Self::LONGEST_GLIDE.powi(2) || !(0..3).all(agrees) {
            return to;
        }
        let matrix3 = from.matrix3 * (1.0 - share) + to.matrix3 * share;
        Affine3 { matrix3, translation: from.translation.lerp(to.translation, share) }
    }
}

#[derive(Clone)]
pub struct Frame {
    pub drawn: Chunked<Drawn>,
    pub drawn_before: Chunked<Drawn>,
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
            && self.drawn.is_shared_with(&other.drawn)
            && self.looks.is_shared_with(&other.looks)
            && Arc::ptr_eq(&self.lenses, &other.lenses)
            && Arc::ptr_eq(&self.lights, &other.lights)
            && Arc::ptr_eq(&self.emitters, &other.emitters)
            && Arc::ptr_eq(&self.settings, &other.settings)
            && Arc::ptr_eq(&self.sketch, &other.sketch)
    }

    /// An entity, `share` of the way through the last step.
    pub fn between(&self, entity: Entity, share: f32) -> Drawn {
        let now = self.drawn.get(entity.index());
        Drawn { transform: now.since(self.drawn_before.get(entity.index()), share), ..*now }
    }
}

pub(super) fn single_precision(transform: DAffine3) -> Affine3 {
    Affine3 { matrix3: transform.matrix3.as_mat3(), translation: transform.translation.as_vec3() }
}

impl World {
    pub fn frame(&mut self) -> Frame {
        self.refresh();
        Frame {
            drawn: self.drawn.clone(),
            drawn_before: self.drawn_before.clone(),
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

    /// Brings `drawn` up to date for the entities that moved, and for their descendants.
    pub(super) fn refresh(&mut self) {
        let moved = std::mem::take(&mut self.moved);
        let mut in_families = Vec::new();
        for (number, places) in moved.by_chunk() {
            let drawn = self.drawn.chunk_mut(number);
            for place in places {
                let slot = number * CHUNK + place;
                let Node { serial, traits, .. } = self.nodes.get(slot);
                let entity = Entity { serial: *serial, slot: slot as u32 };
                if traits.parent.is_some() || self.children.has(&entity) {
                    in_families.push(entity);
                } else if *serial != 0 {
                    let (placed, size) = (self.poses.get(slot).transform(), self.paints.get(slot).size);
                    drawn[place].place(placed, size, traits.visible, traits.held);
                    if self.bodies.contains_key(&entity) {
                        self.unsynced.insert(slot);
                    }
                }
            }
        }
        for top in in_families {
            if !self.lineage(top).skip(1).any(|above| moved.contains(above.index())) {
                self.refresh_family(top);
            }
        }
    }

    fn refresh_family(&mut self, top: Entity) {
        let inherited = self.lineage(top).map(|entity| &self.nodes.get(entity.index()).traits);
        let flags = inherited.fold((true, false), |(visible, held), of| (visible && of.visible, held || of.held));
        let mut pending = vec![(top, self.placement(top), flags)];
        while let Some((entity, placed, (visible, held))) = pending.pop() {
            self.drawn.get_mut(entity.index()).place(placed, self.paints.get(entity.index()).size, visible, held);
            if self.bodies.contains_key(&entity) {
                self.unsynced.insert(entity.index());
            }
            pending.extend(self.children.get(&entity).map(|child| {
                let own = &self.nodes.get(child.index()).traits;
                (child, placed * self.poses.get(child.index()).transform(), (visible && own.visible, held || own.held))
            }));
        }
    }
}

impl Drawn {
    fn place(&mut self, placed: DAffine3, size: glam::DVec3, visible: bool, held: bool) {
        let DMat3 { x_axis, y_axis, z_axis } = placed.matrix3;
        let matrix3 = DMat3::from_cols(x_axis * size.x, y_axis * size.y, z_axis * size.z);
        (self.transform, self.visible, self.held) = (single_precision(DAffine3 { matrix3, ..placed }), visible, held);
    }
}
