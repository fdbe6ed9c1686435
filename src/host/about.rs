//! Which SDL this binary has, and what that can drive.

pub const IS_SDL_BUILT_IN: bool = cfg!(feature = "static-sdl");

/// A few lines for `--version`. `make dist` reads the one about video.
pub fn about_sdl() -> String {
    let origin = if IS_SDL_BUILT_IN { "built in" } else { "from the system" };
    let video = sdl2::video::drivers().collect::<Vec<_>>().join(" ");
    let audio = sdl2::audio::drivers().collect::<Vec<_>>().join(" ");
    format!("SDL {}, {origin}\nvideo: {video}\naudio: {audio}", sdl2::version::version())
}
