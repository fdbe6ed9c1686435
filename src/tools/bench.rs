//! Times a game: its frames and their parts, and the timeline's seeks and edits.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use glam::{UVec2, dvec2};
use serde_json::{Map, Value, json};

use crate::assets::Library;
use crate::base::{Laps, Result, Root};
use crate::game::{Session, Version};
use crate::host::{Display, join_game_thread, save_image, spawn_game_thread};
use crate::render::Shot;
use crate::script::{Machine, Tests};
use crate::world::{Frame, Input, Keys, World};

const SEEKS: usize = 200;
const EDITS: usize = 10;
const FEWEST_FRAMES: u64 = 5;
/// Timing each pass slows drawing, so it has frames of its own.
const PROFILED_FRAMES: usize = 8;
const MOST_PRINTED: usize = 10;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Drawing {
    Offscreen,
    Window,
    Off,
}

#[derive(Clone)]
pub struct BenchOptions {
    pub root: Root,
    /// Untimed frames, which compile shaders and send meshes.
    pub warm_up: u64,
    pub frames: u64,
    pub longest: Duration,
    pub drawing: Drawing,
    pub size: UVec2,
    pub seed: u64,
    pub random_input: bool,
    pub timeline: bool,
    pub screenshot: Option<PathBuf>,
}

/// Does what a restless player might in one step.
pub fn fidget(input: &mut Input, random: &mut fastrand::Rng) {
    input.mouse_delta = (dvec2(random.f64(), random.f64()) - 0.5) * 20.0;
    let names = ["w", "a", "s", "d", "w", "shift", "space", "mouse_left", "l", "enter"];
    if let Some(key) = random.choice(names).and_then(Keys::find).filter(|_| random.u8(..8) == 0) {
        if input.is_down(key) { input.release(key) } else { input.press(key) }
    }
}

fn rounded(milliseconds: f64) -> f64 {
    (milliseconds * 1e4).round() / 1e4
}

fn milliseconds(time: Duration) -> f64 {
    rounded(time.as_secs_f64() * 1e3)
}

fn parts(laps: &Laps) -> Value {
    let total = ("total", laps.means().map(|(_, mean)| mean).sum());
    laps.means().chain([total]).map(|(part, mean)| (part.to_owned(), json!(rounded(mean)))).collect()
}

/// As in play, the next step runs on the game's thread while this frame is drawn.
pub fn run(options: &BenchOptions) -> Result<Value> {
    let mut display = match options.drawing {
        Drawing::Off => None,
        Drawing::Offscreen => Some(Display::offscreen()?),
        Drawing::Window => Some(Display::unpaced_window(&options.root.main.game_name(), options.size)?),
    };
    let ((sender, frames), for_game) = (sync_channel(1), options.clone());
    let game = spawn_game_thread(move || play(&for_game, &sender))?;
    let shown = show(options, display.as_mut(), frames);
    let mut figures = join_game_thread(game)?;
    figures.extend(object(shown?));
    Ok(figures.into())
}

fn object(value: Value) -> Map<String, Value> {
    if let Value::Object(entries) = value { entries } else { Map::new() }
}

fn show(options: &BenchOptions, mut display: Option<&mut Display>, frames: Receiver<Frame>) -> Result<Value> {
    let (size, to_window) = (options.size, options.drawing == Drawing::Window);
    let draw = |display: &mut Option<&mut Display>, frame: &Frame, screenshot: Option<&PathBuf>| {
        let Some(display) = display else { return Ok(()) };
        display.renderer.draw(Shot {
            frame,
            share: 1.0,
            size,
            scale: 1.0,
            is_still: false,
            to_window,
            overlay: &[],
        })?;
        display.renderer.shader_error().cloned().map_or(Ok(()), Err)?;
        screenshot.map_or(Ok(()), |path| save_image(&display.renderer.read(), path))?;
        display.present(to_window);
        Result::<()>::Ok(())
    };
    let clock = |display: &Option<&mut Display>| {
        display.iter().for_each(|display| display.renderer.finish());
        Instant::now()
    };
    let (began, mut first_frame) = (Instant::now(), None);
    let (mut started, mut timed) = (began, 0);
    for (frame, done) in frames.iter().zip(1_u64..) {
        timed = done.saturating_sub(options.warm_up);
        let is_last = timed == options.frames || timed >= FEWEST_FRAMES && started.elapsed() > options.longest;
        draw(&mut display, &frame, options.screenshot.as_ref().filter(|_| is_last))?;
        first_frame.get_or_insert_with(|| clock(&display) - began);
        if is_last {
            break;
        } else if done == options.warm_up {
            started = clock(&display);
        }
    }
    let frame = (clock(&display) - started).div_f64(timed.max(1) as f64);
    display.iter_mut().for_each(|display| drop(display.renderer.profile(true)));
    frames.iter().take(PROFILED_FRAMES).try_for_each(|frame| draw(&mut display, &frame, None))?;
    Ok(json!({
        "renderer": display.as_ref().map(|display| display.renderer.name()),
        "frames": timed,
        "first_frame_ms": first_frame.map(milliseconds),
        "frame_ms": milliseconds(frame),
        "draw_ms": display.and_then(|display| display.renderer.profile(false)).as_ref().map(parts),
    }))
}

/// Steps the game for as long as its frames are taken.
fn play(options: &BenchOptions, frames: &SyncSender<Frame>) -> Result<Map<String, Value>> {
    let started = Instant::now();
    let library = Rc::new(Library::of(options.root.clone()));
    let (mut input, mut random) = (Input::new(options.size.as_dvec2()), fastrand::Rng::with_seed(options.seed));
    let machine = Rc::new(Machine::new(library.clone(), |_| {}));
    let world = World::new(options.seed, input.clone(), Arc::default(), options.root.args.as_slice().into());
    let version = Version::load(&machine, library, &Tests::default())?;
    let (mut session, effects) = Session::start(&machine, version, world).map_err(|failure| failure.error)?;
    let (setup, mut printed) = (started.elapsed(), effects.printed);
    for step in 0.. {
        if options.random_input {
            fidget(&mut input, &mut random);
        }
        if step == options.warm_up {
            session.game.laps = Laps::default();
        }
        printed.extend(session.advance(&input.take()).map_err(|failure| failure.error)?.printed);
        printed.truncate(MOST_PRINTED);
        let frame = session.game.frame();
        session.game.laps.lap("systems");
        if frames.send(frame).is_err() {
            break;
        }
    }
    let mut figures = object(json!({
        "game": options.root.main.game_name(),
        "setup_ms": milliseconds(setup),
        "step_ms": parts(&session.game.laps),
        "timeline_mb": (session.timeline.bytes() as f64 / 1e4).round() / 100.0,
        "printed": printed,
    }));
    if options.timeline {
        figures.extend(object(time_travel(&machine, &mut session, &mut random)?));
    }
    Ok(figures)
}

fn time_travel(machine: &Machine, session: &mut Session, random: &mut fastrand::Rng) -> Result<Value> {
    let seeks: Vec<Duration> = (0..SEEKS)
        .map(|_| {
            let started = Instant::now();
            session.seek(random.u64(session.timeline.span()));
            session.game.frame();
            started.elapsed()
        })
        .collect();
    let mut edits = Duration::ZERO;
    for _ in 0..EDITS {
        // Seeking also keeps one edit from replacing the last.
        session.seek(u64::MAX);
        let (started, library) = (Instant::now(), Rc::new(session.game.version().library.refreshed()));
        session.edit(Version::load(machine, library, &Tests::default())?)?;
        session.game.frame();
        edits += started.elapsed();
    }
    Ok(json!({
        "seek_ms": milliseconds(seeks.iter().sum::<Duration>() / SEEKS as u32),
        "worst_seek_ms": seeks.into_iter().max().map(milliseconds),
        "edit_ms": milliseconds(edits / EDITS as u32),
    }))
}
