//! Particles, stepped natively. They live in the world's space, so a moving emitter leaves a trail.

use std::f32::consts::TAU;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, DVec3, Quat, Vec2, Vec3};

use super::material::Blend;
use super::merge::properties;
use super::{Entity, World};
use crate::assets::Texture;
use crate::base::{Amount, Color, Result, bail, count, digest};

/// A range from which each particle draws its own value.
#[derive(Clone, Copy, PartialEq)]
pub struct Span(pub f64, pub f64);

impl Span {
    fn draw(self, random: &mut fastrand::Rng) -> f32 {
        (self.0 + (self.1 - self.0) * random.f64()) as f32
    }
}

#[derive(Clone, PartialEq)]
pub struct Recipe {
    pub burst: usize,
    pub life: Span,
    pub speed: Span,
    pub spin: Span,
    pub size: Span,
    pub direction: DVec3,
    pub spread: f64,
    pub radius: f64,
    pub gravity: DVec3,
    pub drag: f64,
    /// Stops spread evenly over a particle's life.
    pub colors: Vec<Color>,
    pub growth: Vec<f64>,
    pub texture: Option<Texture>,
    pub round: bool,
    pub blend: Blend,
}

impl Recipe {
    pub const MOST_STOPS: usize = 8;

    pub fn checked(self) -> Result<Self> {
        count("the number of `colors`", self.colors.len() as i64, 1..=Self::MOST_STOPS)?;
        count("the number of `growth` stops", self.growth.len() as i64, 1..=Self::MOST_STOPS)?;
        if self.life.0.min(self.life.1) <= 0.0 {
            bail!("a particle's `life` must be above 0");
        }
        if self.size.0.min(self.size.1) < 0.0 {
            bail!("a particle's `size` cannot be negative");
        }
        if self.spread > std::f64::consts::PI + 1e-9 {
            bail!("`spread` is in radians, up to PI for all directions; for degrees, write deg({})", self.spread);
        }
        if !matches!(self.blend, Blend::Alpha | Blend::Add) {
            bail!("particles `blend` by `alpha` or `add`");
        }
        if self.direction == DVec3::ZERO {
            bail!("the particles' `direction` cannot have zero length");
        }
        Ok(Self { direction: self.direction.normalize(), ..self })
    }

    fn particle(&self, placed: &Affine3, random: &mut fastrand::Rng) -> Particle {
        // An even spread over the cap of a sphere, about +Z.
        let within = |angle: f32, random: &mut fastrand::Rng| {
            let z = 1.0 - random.f32() * (1.0 - angle.min(TAU / 2.0).cos());
            (Vec2::from_angle(random.f32() * TAU) * (1.0 - z * z).max(0.0).sqrt()).extend(z)
        };
        let axis = placed.transform_vector3(self.direction.as_vec3()).normalize_or(Vec3::Y);
        let offset = within(TAU, random) * random.f32().cbrt() * self.radius as f32;
        let spin = self.spin.draw(random);
        Particle {
            pos: placed.transform_point3(offset),
            age: 0.0,
            vel: Quat::from_rotation_arc(Vec3::Z, axis) * within(self.spread as f32, random) * self.speed.draw(random),
            size: self.size.draw(random),
            life: self.life.draw(random),
            angle: if spin == 0.0 { 0.0 } else { random.f32() * TAU },
            spin,
        }
    }
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            burst: 0,
            life: Span(1.0, 1.5),
            speed: Span(1.0, 2.0),
            spin: Span(0.0, 0.0),
            size: Span(0.15, 0.15),
            direction: DVec3::Y,
            spread: 0.4,
            radius: 0.0,
            gravity: DVec3::ZERO,
            drag: 0.0,
            colors: vec![Color::WHITE, Color::WHITE.with_alpha(0.0)],
            growth: vec![1.0],
            texture: None,
            round: true,
            blend: Blend::Alpha,
        }
    }
}

/// Laid out as the particle shader reads it.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Particle {
    pub pos: Vec3,
    pub age: f32,
    pub vel: Vec3,
    pub size: f32,
    pub life: f32,
    pub angle: f32,
    pub spin: f32,
}

properties!(Emitter {
    recipe: Arc<Recipe> = Arc::default(),
    /// Particles a second.
    rate: Amount = Amount(0.0),
    /// Particles asked for and not yet made.
    owed: f64 = 0.0,
    particles: Arc<Vec<Particle>> = Arc::default(),
});

impl Emitter {
    pub const MOST_PARTICLES: usize = 2_000_000;

    fn step(&mut self, placed: &Affine3, seconds: f64, random: &mut fastrand::Rng) {
        let (dt, recipe) = (seconds as f32, &self.recipe);
        let (fall, kept) = (recipe.gravity.as_vec3() * dt, (-recipe.drag as f32 * dt).exp());
        let advanced = |particle: &Particle| {
            let vel = particle.vel * kept + fall;
            Particle { pos: particle.pos + vel * dt, age: particle.age + dt, vel, ..*particle }
        };
        self.owed += *self.rate * seconds;
        let born = ((self.owed + 1e-9) as usize).min(Self::MOST_PARTICLES - self.particles.len());
        self.owed = (self.owed - born as f64).clamp(0.0, 1.0);
        // The last frame still holds the old list, so stepping into a new one costs no extra copy.
        let mut next = Vec::with_capacity(self.particles.len() + born);
        next.extend(self.particles.iter().filter(|particle| particle.age + dt < particle.life).map(advanced));
        next.extend((0..born).map(|_| recipe.particle(placed, random)));
        self.particles = Arc::new(next);
    }
}

impl World {
    pub(super) fn step_emitters(&mut self, dt: f64) {
        if self.emitters.is_empty() {
            return;
        }
        let mut emitters = Arc::unwrap_or_clone(std::mem::take(&mut self.emitters));
        for (entity, emitter) in &mut emitters {
            // Its own generator, so that adding an effect does not change what `random()` gives.
            let mut random = fastrand::Rng::with_seed(digest((entity, self.steps)));
            emitter.step(&super::frame::single_precision(self.placement(*entity)), dt, &mut random);
        }
        let is_spent =
            |emitter: &Emitter| emitter.recipe.burst > 0 && *emitter.rate == 0.0 && emitter.particles.is_empty();
        let spent: Vec<Entity> = emitters.iter().filter(|(_, emitter)| is_spent(emitter)).map(|(e, _)| *e).collect();
        self.emitters = Arc::new(emitters);
        for entity in spent {
            self.despawn(entity).ok();
        }
    }
}
