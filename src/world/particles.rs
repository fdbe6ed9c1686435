//! An emitter's living particles, stored so that a step copies only what it changes.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// Enough to make a draw call worth while, and few enough that a death or a birth copies little.
const BLOCK: usize = 4096;

/// This and [`Birth`] are laid out as the particle shader reads them.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Flight {
    pub pos: Vec3,
    pub vel: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Birth {
    /// Its age when its block's clock was at 0.
    pub age: f32,
    pub life: f32,
    pub size: f32,
    pub angle: f32,
    pub spin: f32,
}

#[derive(Clone, PartialEq)]
pub struct Block {
    pub flights: Arc<[Flight]>,
    pub births: Arc<[Birth]>,
    pub clock: f32,
    first_death: f32,
}

impl Block {
    fn new(flights: &[Flight], births: &[Birth]) -> Self {
        let first_death = births.iter().map(|birth| birth.life - birth.age).fold(f32::INFINITY, f32::min);
        Self { flights: flights.into(), births: births.into(), clock: 0.0, first_death }
    }
}

/// Oldest first.
#[derive(Clone, Default, PartialEq)]
pub struct Particles(pub Arc<[Block]>);

impl Particles {
    pub fn count(&self) -> usize {
        self.0.iter().map(|block| block.flights.len()).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.count() * (size_of::<Flight>() + size_of::<Birth>())
    }

    /// Ages them by `dt`, moves those that live, and adds the `newborn`.
    pub(super) fn stepped(
        &self,
        dt: f32,
        fly: impl Fn(&Flight) -> Flight,
        newborn: impl ExactSizeIterator<Item = (Flight, Birth)>,
    ) -> Self {
        let (mut blocks, mut loose) = (Vec::new(), Loose::default());
        for (number, block) in self.0.iter().enumerate() {
            let clock = block.clock + dt;
            let takes_newborn = number + 1 == self.0.len() && newborn.len() > 0 && block.flights.len() < BLOCK;
            if clock < block.first_death && !takes_newborn {
                loose.pack_into(&mut blocks);
                let flights = block.flights.iter().map(&fly).collect();
                blocks.push(Block { flights, births: block.births.clone(), clock, ..*block });
                continue;
            }
            for (flight, birth) in block.flights.iter().zip(&*block.births) {
                if clock < birth.life - birth.age {
                    loose.add(fly(flight), Birth { age: birth.age + clock, ..*birth }, &mut blocks);
                }
            }
        }
        newborn.for_each(|(flight, birth)| loose.add(flight, birth, &mut blocks));
        loose.pack_into(&mut blocks);
        Self(blocks.into())
    }
}

/// Particles on their way into a new block.
#[derive(Default)]
struct Loose(Vec<Flight>, Vec<Birth>);

impl Loose {
    fn add(&mut self, flight: Flight, birth: Birth, blocks: &mut Vec<Block>) {
        self.0.push(flight);
        self.1.push(birth);
        if self.0.len() == BLOCK {
            self.pack_into(blocks);
        }
    }

    fn pack_into(&mut self, blocks: &mut Vec<Block>) {
        if !self.0.is_empty() {
            blocks.push(Block::new(&self.0, &self.1));
            self.0.clear();
            self.1.clear();
        }
    }
}
