//! Particle emitters.

use std::sync::Arc;

use rhai::Dynamic;

use super::Blueprint;
use crate::assets::Texture;
use crate::base::{Amount, Result, bail, count};
use crate::script::convert::Several;
use crate::script::{Api, Arg, Live, Options, ok};
use crate::world::{Emitter, Entity, Recipe, Span};

pub fn declare(api: &mut Api) {
    api.function(
        "particles(options?)",
        "An emitter to spawn. `rate` is particles a second; `burst` makes that many at once, and the entity then \
         despawns with the last of them. `life`, `speed`, `spin` and `size` are each a number or `[low, high]`. They \
         leave within `spread` radians of `direction`, from within `radius`, under `gravity` (a vec3) and `drag`. \
         `vel: [low, high]`, two vec3s in the world's space, replaces `speed`, `direction` and `spread`. With a \
         `head_start` it begins as if it had run for that many seconds. \
         `colors` and `growth` are up to 8 stops over a particle's life. `texture` replaces the soft dot, `round: \
         false` makes squares, and `blend` is `alpha` or `add`.",
        r#"spawn(particles(#{ rate: 80, speed: [2, 4], colors: ["yellow", "red", "transparent"], blend: "add" }))"#,
        emitter,
    );
    api.field(
        ["entity.rate", "spawn(particles()).rate", "An emitter's particles a second. 0 lets it die down."],
        |emitter: &Emitter| emitter.rate,
        |emitter, rate| ok(rate).map(|rate| emitter.rate = rate),
    );
    api.function(
        "entity.emit(count)",
        "Has an emitter make this many particles at once.",
        "spawn(particles(#{ rate: 0 })).emit(30)",
        |live: &mut Live, entity: Entity, number: i64| {
            live.world.component_mut::<Emitter>(entity)?.owed += particle_count(number)? as f64;
            ok(())
        },
    );
    api.read_only(
        "entity.particle_count",
        "An emitter's living particles.",
        "spawn(particles()).particle_count",
        |world, entity| ok(world.component::<Emitter>(entity)?.particles.count()),
    );
}

fn particle_count(number: i64) -> Result<usize> {
    count("the number of particles", number, 0..=Emitter::MOST_PARTICLES)
}

fn emitter(mut options: Options) -> Result<Blueprint> {
    let usual = Recipe::default();
    let recipe = Recipe {
        burst: particle_count(options.or("burst", 0)?)?,
        life: options.or("life", usual.life)?,
        speed: options.or("speed", usual.speed)?,
        spin: options.or("spin", usual.spin)?,
        size: options.or("size", usual.size)?,
        vel: match options.get::<Several<glam::DVec3>>("vel")?.as_ref().map(|vel| &vel.0[..]) {
            None => None,
            Some(&[low, high] | &[low @ high]) => Some([low.as_vec3(), high.as_vec3()]),
            Some(_) => bail!("`vel`: expected a vec3 or [low, high]"),
        },
        direction: options.or("direction", usual.direction)?,
        spread: *options.or("spread", Amount(usual.spread))?,
        radius: *options.or("radius", Amount(usual.radius))?,
        gravity: options.or("gravity", usual.gravity)?,
        drag: *options.or("drag", Amount(usual.drag))?,
        colors: options.or("colors", Several(usual.colors))?.0,
        growth: options.or("growth", Several(usual.growth))?.0,
        texture: options.get("texture")?.map(Texture::flat).transpose()?,
        round: options.or("round", usual.round)?,
        blend: options.or("blend", usual.blend)?,
    };
    let rate = options.or("rate", Amount(if recipe.burst > 0 { 0.0 } else { 50.0 }))?;
    let head_start = *options.or("head_start", Amount(0.0))?;
    if head_start > Emitter::LONGEST_HEAD_START {
        bail!("`head_start` can be up to {} seconds, but is {head_start}", Emitter::LONGEST_HEAD_START);
    }
    options.finish(())?;
    Ok(Blueprint::Emitter(Emitter {
        rate,
        owed: recipe.burst as f64,
        head_start,
        recipe: Arc::new(recipe.checked()?),
        ..Emitter::default()
    }))
}

impl Arg for Span {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        match Several::<f64>::from_script(value)?.0[..] {
            [only] => Ok(Self(only, only)),
            [low, high] => Ok(Self(low, high)),
            _ => bail!("expected a number or [low, high]"),
        }
    }
}
