//! An SDL window with an OpenGL 3.3 core context and a renderer, on a screen or off it.

use std::path::Path;

use glam::UVec2;
use image::RgbImage;
use sdl2::video::{GLContext, GLProfile, SwapInterval, Window};
use sdl2::{EventPump, VideoSubsystem};

use crate::base::{Diagnostic, Result, fault, replace_file};
use crate::render::{Renderer, Shot};
use crate::world::Frame;

/// The drivers that SDL falls back on when there is no display.
const UNSEEN_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

pub(super) fn start_video(headless: bool) -> Result<VideoSubsystem> {
    // Elsewhere there is always a desktop, and a hidden window does the same job.
    if headless && cfg!(all(unix, not(target_os = "macos"))) {
        sdl2::hint::set_with_priority("SDL_VIDEODRIVER", "offscreen", &sdl2::hint::Hint::Override);
    }
    // A hidden window never has the focus.
    sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", if headless { "1" } else { "0" });
    sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
    sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
    let no_display = || fault!("there is no display to open a window on").with_hint("--headless runs without one");
    let video = sdl2::init().and_then(|sdl| sdl.video()).map_err(|error| match headless {
        true => fault!("cannot start SDL's video: {error}"),
        false => no_display().with_note(error),
    })?;
    if !headless && UNSEEN_DRIVERS.contains(&video.current_video_driver()) {
        return Err(no_display());
    }
    Ok(video)
}

/// The fields are dropped in order: the renderer needs the context, and that the window.
pub struct Display {
    pub renderer: Renderer,
    _context: GLContext,
    pub(super) window: Window,
    pub(super) events: EventPump,
}

impl Display {
    pub(super) fn open(video: &VideoSubsystem, title: &str, size: UVec2, hidden: bool) -> Result<Self> {
        let attributes = video.gl_attr();
        attributes.set_context_profile(GLProfile::Core);
        attributes.set_context_version(3, 3);
        attributes.set_context_flags().forward_compatible().set();
        let mut builder = if hidden { video.window(title, 16, 16) } else { video.window(title, size.x, size.y) };
        builder.opengl().resizable().allow_highdpi().position_centered();
        if hidden {
            builder.hidden();
        }
        let no_gl = |cause: String| -> Diagnostic {
            fault!("cannot start OpenGL 3.3: {cause}")
                .with_note("update the graphics driver; on Linux, `make deps` installs Mesa")
        };
        // Without depth, stencil and sRGB in the window, scenes are drawn elsewhere and copied to it.
        let build = |takes_scenes: bool| {
            attributes.set_depth_size(24 * u8::from(takes_scenes));
            attributes.set_stencil_size(8 * u8::from(takes_scenes));
            attributes.set_framebuffer_srgb_compatible(takes_scenes);
            builder.build()
        };
        let window = build(!hidden).or_else(|_| build(false)).map_err(|error| no_gl(error.to_string()))?;
        let context = window.gl_create_context().map_err(no_gl)?;
        let renderer = Renderer::new(|name| video.gl_get_proc_address(name).cast())?;
        let events = video.sdl().event_pump().map_err(|error| fault!("cannot read input: {error}"))?;
        Ok(Self { renderer, _context: context, window, events })
    }

    pub fn offscreen() -> Result<Self> {
        // Nobody reads the event that SDL would turn Ctrl+C into.
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        Self::open(&start_video(true)?, "Sandlot", UVec2::ONE, true)
    }

    /// A window that shows pictures as fast as they are drawn.
    pub fn unpaced_window(title: &str, size: UVec2) -> Result<Self> {
        let video = start_video(false)?;
        let display = Self::open(&video, title, size, false)?;
        video.gl_set_swap_interval(SwapInterval::Immediate).ok();
        Ok(display)
    }

    /// Ends a frame that nobody steers: shows it or waits for it, and drops the window's events.
    pub fn present(&mut self, is_shown: bool) {
        if is_shown {
            self.window.gl_swap_window()
        } else {
            self.renderer.finish()
        }
        self.events.poll_iter().for_each(drop);
    }

    /// A frame at full quality. One of the script's shaders that does not compile is an error.
    pub fn still(&mut self, frame: &Frame) -> Result<RgbImage> {
        let size = frame.screen.as_uvec2();
        self.renderer.draw(Shot {
            frame,
            share: 1.0,
            size,
            scale: 1.0,
            is_still: true,
            to_window: false,
            overlay: &[],
        })?;
        self.renderer.shader_error().cloned().map_or(Ok(()), Err)?;
        Ok(self.renderer.read())
    }
}

/// In the format that the extension names, or as PNG.
pub fn save_image(image: &RgbImage, path: &Path) -> Result<()> {
    let format = image::ImageFormat::from_path(path).unwrap_or(image::ImageFormat::Png);
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).map_err(|error| fault!("cannot write `{}`: {error}", path.display()))?;
    replace_file(path, bytes.get_ref())
}
