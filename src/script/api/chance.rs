//! Random numbers and noise.

use std::any::TypeId;

use fastnoise_lite::{FastNoiseLite, FractalType};
use fastrand::Rng;
use glam::DVec3;
use rhai::{Array, Dynamic};

use crate::base::{Result, bail, count};
use crate::script::declare::{EntryKind, in_use};
use crate::script::{Api, Live, ok};

/// Each of these turns a number from 0 up to 1 into the kind of value that is wanted.
fn whole(low: i64, high: i64, share: f64) -> Result<i64> {
    if low > high {
        bail!("`low` is {low}, which is above `high`, {high}");
    }
    Ok(low.saturating_add_unsigned((share * (high.abs_diff(low) as f64 + 1.0)) as u64).min(high))
}

fn item(mut items: Array, share: f64) -> Result<Dynamic> {
    if items.is_empty() {
        bail!("there is nothing to pick from an empty array");
    }
    Ok(items.swap_remove((share * items.len() as f64) as usize))
}

fn shuffle(items: &mut Array, mut share: impl FnMut() -> f64) {
    (1..items.len()).rev().for_each(|last| items.swap(last, (share() * (last + 1) as f64) as usize));
}

pub fn declare(api: &mut Api) {
    api.function("random()", "A float from 0 up to 1.", "random() < 0.5", Live::random);
    api.function(
        "random(low, high)",
        "A float from `low` up to `high`.",
        "random(-5, 5)",
        |live: &mut Live, low: f64, high: f64| low + (high - low) * live.random(),
    );
    api.function(
        "random_int(low, high)",
        "An integer from `low` to `high`, both included.",
        "random_int(1, 6)",
        |live: &mut Live, low: i64, high: i64| whole(low, high, live.random()),
    );
    api.function("pick(array)", "One item, at random.", r#"pick(["red", "gold"])"#, |live: &mut Live, items: Array| {
        item(items, live.random())
    });
    api.document(
        EntryKind::Function,
        "array.shuffle()",
        "Puts the items in a random order.",
        "let cards = [1, 2, 3]; cards.shuffle()",
    );
    api.bind_raw("shuffle", &[TypeId::of::<Array>()], false, |live, arguments| {
        shuffle(&mut *arguments[0].write_lock::<Array>().ok_or_else(in_use)?, || live.random());
        Ok(Dynamic::UNIT)
    });
    generators(api);
    noise(api);
}

fn generators(api: &mut Api) {
    api.function(
        "rng(seed)",
        "A generator of its own, which gives the same numbers for the same seed. Like any value it is copied when \
         passed to a function, so keep it in a top-level variable.",
        "let dice = rng(42); dice.random_int(1, 6)",
        |seed: i64| Rng::with_seed(seed as u64),
    );
    api.mutator("rng.random()", "As `random`, from this generator.", "rng(1).random()", |rng: &mut Rng, ()| rng.f64());
    api.mutator(
        "rng.random(low, high)",
        "The same in a range.",
        "rng(1).random(2, 3)",
        |rng: &mut Rng, (low, high): (f64, f64)| low + (high - low) * rng.f64(),
    );
    api.mutator(
        "rng.random_int(low, high)",
        "As `random_int`.",
        "rng(1).random_int(1, 6)",
        |rng: &mut Rng, (low, high): (i64, i64)| whole(low, high, rng.f64()),
    );
    api.mutator("rng.pick(array)", "As `pick`.", "rng(1).pick([1, 2])", |rng: &mut Rng, (items,): (Array,)| {
        item(items, rng.f64())
    });
    api.mutator(
        "rng.shuffled(array)",
        "The items in a random order.",
        "rng(1).shuffled([1, 2, 3])",
        |rng: &mut Rng, (mut items,): (Array,)| {
            shuffle(&mut items, || rng.f64());
            items
        },
    );
}

fn noise(api: &mut Api) {
    let sample = |at: DVec3, octaves: usize| {
        let mut noise = FastNoiseLite::new();
        noise.set_frequency(Some(1.0));
        noise.set_fractal_type((octaves > 1).then_some(FractalType::FBm));
        noise.set_fractal_octaves(Some(octaves as i32));
        // Off the lattice, so that whole numbers do not all give 0.
        let at = (at + DVec3::new(0.317, 0.571, 0.853)).clamp(DVec3::splat(-1e8), DVec3::splat(1e8));
        f64::from(noise.get_noise_3d(at.x, at.y, at.z))
    };
    api.function(
        "noise(x, y?, z?)",
        "A smooth, repeatable value from -1 to 1, with about one bump to a unit. A spare coordinate serves as a seed.",
        "e.pos.y = noise(time())",
        move |x: f64, y: Option<f64>, z: Option<f64>| sample(DVec3::new(x, y.unwrap_or(0.0), z.unwrap_or(0.0)), 1),
    );
    api.function(
        "fractal_noise(x, y, z, octaves)",
        "The same with finer and finer detail added, as for hills.",
        "fractal_noise(0.3, 0.2, 0, 4)",
        move |x: f64, y: f64, z: f64, octaves: i64| {
            ok(sample(DVec3::new(x, y, z), count("the number of octaves", octaves, 1..=10)?))
        },
    );
}
