//! Particles, stepped natively. They live in the world's space, so a moving emitter leaves a trail.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3, DVec3, Quat, Vec2, Vec3};

use super::material::Blend;
use super::merge::properties;
use super::particles::{Birth, Flight};
use super::{Entity, Particles, STEP, World};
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
    /// Two corners, between which a velocity is drawn in place of `speed`, `direction` and `spread`.
    pub vel: Option<[Vec3; 2]>,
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

    /// Makes particles for an emitter that is `placed` so.
    fn maker(&self, placed: Affine3, random: &mut fastrand::Rng) -> impl FnMut(usize) -> (Flight, Birth) {
        // An even spread over the cap of a sphere about +Z, down to a height.
        let within = |lowest: f32, random: &mut fastrand::Rng| {
            let z = 1.0 - random.f32() * (1.0 - lowest);
            (Vec2::from_angle(random.f32() * TAU) * (1.0 - z * z).max(0.0).sqrt()).extend(z)
        };
        let axis = placed.transform_vector3(self.direction.as_vec3()).normalize_or(Vec3::Y);
        let (aim, lowest) = (Quat::from_rotation_arc(Vec3::Z, axis), self.spread.cos() as f32);
        move |_| {
            let mut pos = placed.translation;
            if self.radius > 0.0 {
                pos = placed.transform_point3(within(-1.0, random) * random.f32().cbrt() * self.radius as f32);
            }
            let vel = match self.vel {
                Some([low, high]) => low + (high - low) * Vec3::new(random.f32(), random.f32(), random.f32()),
                None => aim * within(lowest, random) * self.speed.draw(random),
            };
            let (spin, size, life) = (self.spin.draw(random), self.size.draw(random), self.life.draw(random));
            let angle = if spin == 0.0 { 0.0 } else { random.f32() * TAU };
            (Flight { pos, vel }, Birth { age: 0.0, life, size, angle, spin })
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
            vel: None,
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

properties!(Emitter {
    recipe: Arc<Recipe> = Arc::default(),
    /// Particles a second.
    rate: Amount = Amount(0.0),
    /// Particles asked for and not yet made.
    owed: f64 = 0.0,
    particles: Particles = Particles::default(),
    /// Seconds to run for before its first step.
    head_start: f64 = 0.0,
});

impl Emitter {
    /// In all the emitters together.
    pub const MOST_PARTICLES: usize = 2_000_000;
    pub const LONGEST_HEAD_START: f64 = 10.0;

    fn step(&mut self, placed: Affine3, seconds: f64, room: usize, random: &mut fastrand::Rng) {
        let (dt, recipe) = (seconds as f32, &self.recipe);
        let (fall, kept) = (recipe.gravity.as_vec3() * dt, (-recipe.drag as f32 * dt).exp());
        let fly = |flight: &Flight| {
            let vel = flight.vel * kept + fall;
            Flight { pos: flight.pos + vel * dt, vel }
        };
        self.owed += *self.rate * seconds;
        let born = ((self.owed + 1e-9) as usize).min(room.saturating_sub(self.particles.count()));
        self.owed = (self.owed - born as f64).clamp(0.0, 1.0);
        self.particles = self.particles.stepped(dt, fly, (0..born).map(recipe.maker(placed, random)));
    }
}

impl World {
    pub(super) fn step_emitters(&mut self, dt: f64) {
        if self.emitters.is_empty() {
            return;
        }
        let mut emitters = Arc::unwrap_or_clone(std::mem::take(&mut self.emitters));
        let mut room = Emitter::MOST_PARTICLES.saturating_sub(emitters.values().map(|one| one.particles.count()).sum());
        for (entity, emitter) in &mut emitters {
            room += emitter.particles.count();
            // Its own generator, so that adding an effect does not change what `random()` gives.
            let mut random = fastrand::Rng::with_seed(digest((entity, self.steps)));
            let placed = super::frame::single_precision(self.placement(*entity));
            // Particles from before the longest life would be gone by now.
            let Span(one, other) = emitter.recipe.life;
            for _ in 0..(std::mem::take(&mut emitter.head_start).min(one.max(other) + STEP) / STEP).round() as usize {
                emitter.step(placed, STEP, room, &mut random);
            }
            emitter.step(placed, dt, room, &mut random);
            room -= emitter.particles.count().min(room);
        }
        let is_spent =
            |emitter: &Emitter| emitter.recipe.burst > 0 && *emitter.rate == 0.0 && emitter.particles.count() == 0;
        let spent: Vec<Entity> = emitters.iter().filter(|(_, emitter)| is_spent(emitter)).map(|(e, _)| *e).collect();
        self.emitters = Arc::new(emitters);
        for entity in spent {
            self.despawn(entity).ok();
        }
    }
}
