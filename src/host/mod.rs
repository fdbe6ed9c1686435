//! The window, devices, pacing and file watching.
//!
//! The game runs on a thread of its own, so the window stays alive through a slow script or load.

mod about;
mod capture;
mod devices;
mod display;
mod messages;
mod overlay_input;
mod pads;
mod peripherals;
mod player;
mod watcher;
mod window_loop;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use glam::UVec2;

pub use self::about::{IS_SDL_BUILT_IN, about_sdl};
use self::capture::Capture;
pub use self::display::{Display, save_image};
use self::messages::Status;
use self::player::Player;
pub use self::player::print_lines;
use crate::audio::Speaker;
use crate::base::{Laps, Result, Root, fault};
use crate::game::Recording;
use crate::overlay::{Painted, Wish};
use crate::world::{Frame, Input, Restart, Rumble};

/// Scripts recurse on the native stack. It is only reserved, and costs memory as it is used.
const GAME_STACK: usize = 1 << 30;

#[derive(Clone)]
pub struct RunOptions {
    pub root: Root,
    pub headless: bool,
    /// Run this many steps as fast as possible, and end at the first error.
    pub frames: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub size: UVec2,
    pub seed: u64,
    /// The developer tools are off.
    pub is_packed: bool,
    pub record: Option<PathBuf>,
    pub replay: Option<Recording>,
    /// Where to save a GIF at the end, and how much play any GIF covers.
    pub gif: Option<PathBuf>,
    pub gif_length: Duration,
    /// At the end, make a test that asserts these.
    pub make_test: Option<Vec<String>>,
    /// The test runner's part in that, which the host cannot reach by itself.
    pub write_test: fn(&Root, &Recording, Claims) -> Result<String>,
}

/// What a test that is made from play should assert.
pub struct Claims {
    /// Each value as play left it, with the expression that gives it.
    pub played: Vec<(rhai::Dynamic, String)>,
    /// Otherwise they are only offered.
    pub are_chosen: bool,
}

/// From the window and the file watcher to the game's thread.
enum Message {
    /// The window has shown the first picture, so the player can see what happens next.
    Ready,
    TogglePause,
    /// Steps back or forward.
    Scrub(i64),
    CycleSpeed,
    Restart(Restart),
    ToggleOverlay,
    ForOverlay(Vec<egui::Event>),
    Wish(Wish),
    /// How a capture ended.
    Captured(Result<PathBuf>),
    Files(notify::Event),
    Stop,
}

/// From the game's thread to the window.
#[derive(Clone, Default)]
struct Shown {
    frame: Option<Frame>,
    /// When its step was due, and how long steps take. `None` while the game stands still.
    pace: Option<(Instant, Duration)>,
    status: Status,
    /// The parts of some recent steps.
    laps: Laps,
    overlay: Option<Painted>,
    serial: u64,
}

struct Shared {
    input: Mutex<Input>,
    shown: Mutex<Shown>,
    speaker: Speaker,
    rumbles: Mutex<Vec<Rumble>>,
    captures: Mutex<Vec<Capture>>,
    /// Pixels to one of the HUD's.
    scale: Mutex<f32>,
}

/// Both sides only ever store whole values, so a panic on one leaves nothing half done for the other.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts a thread with the stack that scripts need.
pub fn spawn_game_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<std::thread::JoinHandle<T>> {
    let builder = std::thread::Builder::new().name("game".into()).stack_size(GAME_STACK);
    builder.spawn(work).map_err(|error| fault!("cannot start the game's thread: {error}"))
}

pub fn join_game_thread<T>(thread: std::thread::JoinHandle<Result<T>>) -> Result<T> {
    thread.join().map_err(|_| fault!("Sandlot itself failed; the message above says where"))?
}

/// Plays a game until it quits, its window is closed or its steps are done.
pub fn run(options: &RunOptions) -> Result<()> {
    let video = display::start_video(options.headless)?;
    let shared = Arc::new(Shared {
        input: Mutex::new(Input::new(options.size.as_dvec2())),
        shown: Mutex::default(),
        speaker: Speaker::default(),
        rumbles: Mutex::default(),
        captures: Mutex::default(),
        scale: Mutex::new(1.0),
    });
    let (sender, receiver) = mpsc::channel();
    let (for_game, abandon) = ((options.clone(), shared.clone(), sender.clone()), mpsc::channel());
    // The set-up runs while the window opens.
    let game = spawn_game_thread(move || {
        let player = Player::new(for_game.0, for_game.1, for_game.2);
        abandon.0.send(player.abandon_flag()).ok();
        player.run(&receiver)
    })?;
    let title = options.root.main.game_name();
    let played = Display::open(&video, &title, options.size, options.headless)
        .and_then(|mut display| window_loop::run(&mut display, options, &shared, &sender, &game).map(|()| display));
    sender.send(Message::Stop).ok();
    // A script that is stuck must not keep the window from closing.
    abandon.1.recv().into_iter().for_each(|flag| flag.store(true, std::sync::atomic::Ordering::Relaxed));
    let ended = join_game_thread(game);
    let mut display = played?;
    // A replay that departs still has a last picture.
    window_loop::finish(&mut display, options, &shared, ended?)
}
