//! The main thread: events in, pictures out.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use glam::UVec2;
use sdl2::event::Event;
use sdl2::video::{FullscreenType, SwapInterval};

use super::capture::{self, Capture, Film};
use super::devices::{Command, Devices};
use super::messages::{Messages, Notice, profile_table};
use super::peripherals::Peripherals;
use super::{Display, Message, RunOptions, Shared, Shown, lock, overlay_input, save_image};
use crate::assets::Typesetter;
use crate::base::{Diagnostic, Loading, Result, surviving_panics};
use crate::render::Shot;
use crate::world::{self, Frame, Input, World};

const FPS_PERIOD: Duration = Duration::from_millis(500);

struct Screen<'a> {
    display: &'a mut Display,
    options: &'a RunOptions,
    typesetter: Typesetter,
    /// The game's wishes for the window, as last carried out.
    wishes: world::Window,
    draw_error: Option<Diagnostic>,
    /// The profiler's figures, while it is on.
    profile: Option<String>,
    is_overlay_open: bool,
    /// What the overlay last put on the clipboard.
    copied: Option<String>,
    film: Option<Film>,
    /// Shown until the game has a frame.
    empty: Frame,
}

impl<'a> Screen<'a> {
    fn new(display: &'a mut Display, options: &'a RunOptions) -> Self {
        let mut world = World::new(0, Input::new(options.size.as_dvec2()), Default::default(), Default::default());
        let sky = &mut world.settings_mut().sky;
        (sky.visible, sky.background) = (false, crate::base::Color::rgb(0.16, 0.18, 0.22));
        let (typesetter, wishes) = Default::default();
        Self {
            display,
            options,
            typesetter,
            wishes,
            draw_error: None,
            profile: None,
            is_overlay_open: false,
            copied: None,
            film: None,
            empty: world.frame(),
        }
    }

    /// In the HUD's pixels, and in the display's.
    fn sizes(&self) -> (UVec2, UVec2) {
        let window = &self.display.window;
        let sizes = if self.options.headless {
            [self.options.size; 2]
        } else {
            [window.size().into(), window.drawable_size().into()]
        };
        (sizes[0].max(UVec2::ONE), sizes[1].max(UVec2::ONE))
    }

    fn draw(&mut self, shown: &Shown, is_still: bool) -> Result<()> {
        let (points, size) = self.sizes();
        let mut status = shown.status.clone();
        status.error = status.error.or_else(|| self.draw_error.as_ref().map(Diagnostic::to_string));
        let loading =
            Loading::report().map(|text| Notice { text, is_warning: false, until: Instant::now() + FPS_PERIOD });
        (status.notice, status.profile) = (loading.or(status.notice), self.profile.clone());
        let filming = self.film.as_ref().map(|film| Notice {
            text: film.progress(),
            is_warning: false,
            until: Instant::now() + FPS_PERIOD,
        });
        status.notice = filming.or(status.notice);
        let mut messages = Messages::lay_out(
            &status,
            shown.overlay.as_ref().map_or(points.as_dvec2(), |overlay| overlay.free.size),
            &mut self.typesetter,
        );
        messages.extend(shown.overlay.iter().flat_map(|overlay| overlay.items.iter().cloned()));
        let overlay = &messages[..];
        let share =
            shown.pace.filter(|_| !is_still).map_or(1.0, |(due, step)| due.elapsed().div_duration_f32(step).min(1.0));
        let (frame, scale) = (shown.frame.as_ref().unwrap_or(&self.empty), size.x as f32 / points.x as f32);
        let to_window = !self.options.headless && !is_still;
        let (renderer, shot) =
            (&mut self.display.renderer, Shot { frame, share, size, scale, is_still, to_window, overlay });
        let failure = surviving_panics(|| renderer.draw(shot)).err();
        let error = failure.clone().or_else(|| renderer.shader_error().cloned());
        if failure.is_some() {
            // The game waits for a fix behind its error, as it does for any other.
            renderer.draw(Shot { frame: &self.empty, ..shot })?;
        }
        match error {
            Some(error) if self.options.frames.is_some() => return Err(error),
            Some(error) if self.draw_error.as_ref() != Some(&error) => {
                eprintln!("{}\n", self.draw_error.insert(error))
            }
            error => self.draw_error = error,
        }
        if to_window {
            self.display.window.gl_swap_window();
        }
        Ok(())
    }

    fn set_fullscreen(&mut self, on: bool) {
        // A window manager may refuse, and the game is as good in a window.
        self.display.window.set_fullscreen(if on { FullscreenType::Desktop } else { FullscreenType::Off }).ok();
    }

    fn obey(&mut self, shown: &Shown, devices: &mut Devices) {
        let wishes = shown.frame.as_ref().unwrap_or(&self.empty).settings.window.clone();
        if wishes.title != self.wishes.title {
            let title = wishes.title.as_deref().map_or_else(|| self.options.root.main.game_name(), str::to_owned);
            self.display.window.set_title(&title.replace('\0', " ")).ok();
        }
        if wishes.fullscreen != self.wishes.fullscreen {
            self.set_fullscreen(wishes.fullscreen);
        }
        let copied = shown.overlay.as_ref().and_then(|overlay| overlay.copied.clone());
        if let Some(text) = copied.filter(|text| self.copied.as_ref() != Some(text)) {
            self.display
                .window
                .subsystem()
                .clipboard()
                .set_clipboard_text(&self.copied.insert(text).replace('\0', " "))
                .ok();
        }
        let needs_user = self.is_overlay_open
            || shown.status.error.is_some()
            || shown.status.paused.is_some()
            || self.draw_error.is_some();
        let (captures, mouse) = (wishes.capture_mouse && !needs_user, self.display.window.subsystem().sdl().mouse());
        if captures != mouse.relative_mouse_mode() {
            mouse.set_relative_mouse_mode(captures);
            devices.skip_motion = true;
        }
        devices.mouse_is_lent = wishes.capture_mouse && !(captures && self.display.window.has_input_focus());
        self.wishes = wishes;
    }

    /// Hands an event to the overlay, the game or the host. False if it closes the window.
    fn take(&mut self, event: &Event, devices: &mut Devices, shared: &Shared, game: &Sender<Message>) -> bool {
        if self.is_overlay_open {
            let video = self.display.window.subsystem();
            let events = overlay_input::translate(event, video.sdl().keyboard().mod_state(), &video.clipboard());
            game.send(Message::ForOverlay(events)).ok();
            if overlay_input::is_kept(
                event,
                lock(&shared.shown).overlay.as_ref().is_some_and(|overlay| overlay.is_typing),
            ) {
                return true;
            }
        }
        let command = devices.take(event, &mut lock(&shared.input));
        match command {
            Some(Command::Close) => return false,
            Some(Command::ToggleFullscreen) => {
                self.set_fullscreen(self.display.window.fullscreen_state() == FullscreenType::Off)
            }
            Some(Command::Game(Message::Restart(_)))
                if self.options.is_packed && lock(&shared.shown).status.error.is_some() =>
            {
                game.send(Message::Restart(world::Restart::Game)).ok();
            }
            _ if self.options.is_packed => {}
            Some(Command::Game(message)) => drop(game.send(message)),
            Some(Command::ToggleProfiler) => {
                self.profile = self.profile.is_none().then(|| "measuring".into());
                self.display.renderer.profile(self.profile.is_some());
            }
            Some(Command::ToggleOverlay) => {
                self.is_overlay_open = !self.is_overlay_open;
                game.send(Message::ToggleOverlay).ok();
            }
            None => {}
        }
        true
    }

    fn finish_captures(&mut self, shared: &Shared) -> Result<()> {
        while self.film.is_some() || !lock(&shared.captures).is_empty() {
            self.film
                .iter()
                .filter(|_| std::io::stderr().is_terminal())
                .for_each(|film| eprint!("{}\r", film.progress()));
            self.capture(shared).transpose()?.iter().for_each(|path| eprintln!("wrote `{}`      ", path.display()));
        }
        Ok(())
    }

    /// Does a little of the capturing that is waiting, and says how a capture that it has ended went.
    fn capture(&mut self, shared: &Shared) -> Option<Result<PathBuf>> {
        if let Some(mut film) = self.film.take() {
            return match film.advance(self.display) {
                Ok(true) => self.film.replace(film).and(None),
                drawn => Some(drawn.and_then(|_| film.finish())),
            };
        }
        let next = lock(&shared.captures).pop()?;
        match next {
            Capture::Screenshot(frame, stem) => Some(capture::screenshot(self.display, &frame, &stem)),
            Capture::Gif(frames, destination) => {
                Film::begin(frames, destination).map(|film| self.film = Some(film)).err().map(Err)
            }
        }
    }
}

/// Runs until the game's thread ends or the window is closed.
pub fn run(
    display: &mut Display,
    options: &RunOptions,
    shared: &Shared,
    game: &Sender<Message>,
    thread: &JoinHandle<Result<Option<Diagnostic>>>,
) -> Result<()> {
    let video = display.window.subsystem().clone();
    let has_vsync = !options.headless && video.gl_set_swap_interval(SwapInterval::VSync).is_ok();
    let (mut screen, mut devices) = (Screen::new(display, options), Devices::default());
    let (mut next_picture, mut counted, mut drawn) = (Instant::now(), (Instant::now(), 0_u32), None);
    let mut notice_until = None;
    let mut peripherals = Peripherals::default();
    while !thread.is_finished() {
        let mut had_events = false;
        while let Some(event) = screen.display.events.poll_event() {
            had_events = true;
            peripherals.take(&event, &mut lock(&shared.input));
            if !screen.take(&event, &mut devices, shared, game) {
                return screen.finish_captures(shared);
            }
        }
        let (points, pixels) = screen.sizes();
        (lock(&shared.input).screen, *lock(&shared.scale)) = (points.as_dvec2(), pixels.x as f32 / points.x as f32);
        if options.headless && options.frames.is_some() {
            // Nobody could see the frames on the way.
            std::thread::sleep(Duration::from_millis(1));
            continue;
        }

        screen.capture(shared).map(|captured| game.send(Message::Captured(captured)));
        let shown = lock(&shared.shown).clone();
        if !options.headless {
            screen.obey(&shown, &mut devices);
        }
        let notice_now =
            shown.status.notice.as_ref().map(|notice| notice.until).filter(|until| *until > Instant::now());
        let look = (shown.serial, screen.draw_error.is_some(), Loading::report());
        let has_changed = shown.pace.is_some()
            || screen.profile.is_some()
            || screen.film.is_some()
            || drawn.as_ref() != Some(&look)
            || had_events
            || notice_until != notice_now;
        if has_changed && !screen.display.window.is_minimized() {
            screen.draw(&shown, false)?;
            (drawn, notice_until) = (Some(look), notice_now);
        }
        peripherals.tend(&video.sdl(), shared);
        if shown.serial > 0 && shown.pace.is_none() {
            game.send(Message::Ready).ok();
        }

        counted.1 += 1;
        if counted.0.elapsed() >= FPS_PERIOD && options.frames.is_none() {
            let fps = (f64::from(counted.1) / counted.0.elapsed().as_secs_f64()).round() as u16;
            lock(&shared.input).fps = fps;
            if screen.profile.is_some() {
                let (passes, (calls, _)) = (screen.display.renderer.profile(true), screen.display.renderer.drawn());
                screen.profile = Some(profile_table(fps, calls, &shown.laps, &passes.unwrap_or_default()));
            }
            counted = (Instant::now(), 0);
        }
        // Some drivers accept vsync and ignore it. Where it works, this limit is just out of its way.
        let rate = screen.display.window.display_mode().map_or(0, |mode| mode.refresh_rate);
        let period = Duration::from_secs(1) / (if rate >= 24 { rate as u32 } else { 60 } + u32::from(has_vsync));
        next_picture = (next_picture + period).max(Instant::now() - period);
        std::thread::sleep(next_picture.saturating_duration_since(Instant::now()));
    }
    screen.finish_captures(shared)
}

/// Draws the last frame, which a run of fixed length may not have shown, and saves what was asked for.
pub fn finish(
    display: &mut Display,
    options: &RunOptions,
    shared: &Shared,
    departure: Option<Diagnostic>,
) -> Result<()> {
    let mut screen = Screen::new(display, options);
    screen.finish_captures(shared)?;
    if options.frames.is_some() || options.screenshot.is_some() {
        screen.draw(&lock(&shared.shown).clone(), options.screenshot.is_some())?;
    }
    options.screenshot.as_ref().map_or(Ok(()), |path| save_image(&display.renderer.read(), path))?;
    departure.map_or(Ok(()), Err)
}
