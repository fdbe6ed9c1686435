//! Times a game: its steps, its pictures, and the timeline's seeks and edits.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{UVec2, dvec2};
use serde_json::{Value, json};

use crate::assets::Library;
use crate::base::{Files, Result, Root};
use crate::game::{Session, Version};
use crate::host::Display;
use crate::render::Shot;
use crate::script::{Machine, Tests};
use crate::world::{Input, Keys, World};

const SEEKS: usize = 200;
const EDITS: usize = 10;
/// Pictures that compile shaders and send meshes are not counted.
const WARM_UP: u64 = 6;

pub struct BenchOptions {
    pub root: Root,
    pub steps: u64,
    /// How many of the steps to draw, spread evenly.
    pub pictures: u64,
    pub size: UVec2,
    pub seed: u64,
    pub random_input: bool,
}

/// Does what a restless player might in one step.
pub fn fidget(input: &mut Input, random: &mut fastrand::Rng) {
    input.mouse_delta = (dvec2(random.f64(), random.f64()) - 0.5) * 20.0;
    let names = ["w", "a", "s", "d", "w", "shift", "space", "mouse_left", "l", "enter"];
    if let Some(key) = random.choice(names).and_then(Keys::find).filter(|_| random.u8(..8) == 0) {
        if input.is_down(key) { input.release(key) } else { input.press(key) }
    }
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let result = work();
    times.push(started.elapsed());
    result
}

fn milliseconds(time: Duration) -> f64 {
    (time.as_secs_f64() * 1e7).round() / 1e4
}

fn mean(times: &[Duration]) -> Option<f64> {
    times.iter().sum::<Duration>().checked_div(times.len() as u32).map(milliseconds)
}

fn worst(times: &[Duration]) -> Option<f64> {
    times.iter().max().copied().map(milliseconds)
}

pub fn run(options: &BenchOptions) -> Result<Value> {
    let mut display = (options.pictures > 0).then(Display::offscreen).transpose()?;
    let [mut setup, mut steps, mut pictures, mut seeks, mut edits] = Default::default();
    let library = Rc::new(Library::new(Rc::new(Files::new(options.root.clone()))));
    let (mut input, mut random) = (Input::new(options.size.as_dvec2()), fastrand::Rng::with_seed(options.seed));
    let machine = Rc::new(Machine::new(library.clone(), |_| {}));
    let (mut session, _) = timed(&mut setup, || {
        let world = World::new(options.seed, input.clone(), Arc::default(), options.root.args.as_slice().into());
        Session::start(&machine, Version::load(&machine, library.clone(), &Tests::default())?, world)
            .map_err(|failure| failure.error)
    })?;

    let (cost_before, mut held) = (session.timeline.cost, None);
    for step in 0..options.steps {
        if options.random_input {
            fidget(&mut input, &mut random);
        }
        // The last frame is kept, as a window keeps it, so that the step pays for what it must copy.
        let frame = timed(&mut steps, || session.advance(&input.take()).map(|_| session.game.frame()))
            .map_err(|failure| failure.error)?;
        let frame = &*held.insert(frame);
        let is_drawn = step < WARM_UP || step.is_multiple_of(options.steps.div_ceil(options.pictures.max(1)));
        if let Some(Display { renderer, .. }) = display.as_mut().filter(|_| is_drawn) {
            let shot = Shot { frame, share: 1.0, size: options.size, scale: 1.0, is_still: false, overlay: &[] };
            timed(&mut pictures, || renderer.draw(shot).map(|()| renderer.finish()))?;
            renderer.shader_error().cloned().map_or(Ok(()), Err)?;
        }
    }
    let (timeline_cost, timeline_bytes) = (session.timeline.cost - cost_before, session.timeline.bytes());
    for _ in 0..SEEKS {
        let tick = random.u64(session.timeline.span());
        timed(&mut seeks, || {
            session.seek(tick);
            session.game.frame()
        });
    }
    for _ in 0..EDITS {
        // Seeking also keeps one edit from replacing the last.
        session.seek(u64::MAX);
        timed(&mut edits, || {
            session
                .edit(Version::load(&machine, Rc::new(library.refreshed()), &Tests::default())?)
                .map(|_| session.game.frame())
        })?;
    }
    Ok(json!({
        "game": options.root.main.game_name(),
        "steps": options.steps,
        "renderer": display.as_ref().map(|display| display.renderer.name()),
        "setup_ms": mean(&setup),
        "step_ms": mean(&steps),
        "draw_ms": mean(pictures.get(WARM_UP as usize..).unwrap_or_default()),
        "timeline_ms_per_step": milliseconds(timeline_cost / options.steps.max(1) as u32),
        "timeline_mb": (timeline_bytes as f64 / 1e4).round() / 100.0,
        "seek_ms": mean(&seeks),
        "worst_seek_ms": worst(&seeks),
        "edit_ms": mean(&edits),
    }))
}
