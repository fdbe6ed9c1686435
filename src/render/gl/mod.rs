//! OpenGL behind safe types that free themselves. All of them need the context to be current.
#![allow(unsafe_code)]

mod buffer;
mod program;
mod state;
mod target;
mod texture;

use std::ffi::{CStr, c_void};

pub use buffer::{Attribute, Buffer, Topology, VertexArray};
pub use program::{Program, Value};
pub use state::{Blending, Pipeline, PixelRect};
pub use target::{Canvas, DepthLayers, Target};
pub use texture::{Sampler, Texture};

use crate::base::{Result, bail};

/// The context's abilities, and the state that it was last given.
pub struct Gl {
    pub renderer: String,
    pub largest_texture: u32,
    pub most_samples: u8,
    pub most_anisotropy: f32,
    /// It is sRGB and has depth and stencil, so a scene need not be drawn elsewhere and copied there.
    pub window_takes_scenes: bool,
    /// Fragment shaders should get their uniforms as `shaders/relay.glsl` has it.
    pub relays: bool,
    is_software: bool,
    pipeline: Option<Pipeline>,
}

const MAX_ANISOTROPY: u32 = 0x84FF;

fn integer(name: u32) -> i32 {
    let mut value = 0;
    // SAFETY: every name passed here has one value.
    unsafe { gl::GetIntegerv(name, &mut value) };
    value
}

/// # Safety
/// `text` is null, or a string that the driver returned.
unsafe fn driver_string(text: *const u8) -> String {
    if text.is_null() { String::new() } else { unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into() }
}

/// Calls one of the `glGen*` functions for one name.
fn generate(function: unsafe fn(i32, *mut u32)) -> u32 {
    let mut name = 0;
    // SAFETY: there is room for the one name asked for.
    unsafe { function(1, &mut name) };
    name
}

impl Gl {
    /// `find` gives the address of a function in the current context.
    pub fn load(find: impl FnMut(&'static str) -> *const c_void) -> Result<Self> {
        gl::load_with(find);
        // SAFETY: these take no pointers, and the strings are the driver's.
        unsafe {
            let (renderer, version) =
                (driver_string(gl::GetString(gl::RENDERER)), driver_string(gl::GetString(gl::VERSION)));
            if (integer(gl::MAJOR_VERSION), integer(gl::MINOR_VERSION)) < (3, 3) {
                bail!("Sandlot needs OpenGL 3.3, but the driver for {renderer} offers {version}");
            }
            let mut extensions =
                (0..integer(gl::NUM_EXTENSIONS)).map(|i| driver_string(gl::GetStringi(gl::EXTENSIONS, i as u32)));
            let has_anisotropy = extensions.any(|name| name.ends_with("texture_filter_anisotropic"));
            gl::Enable(gl::TEXTURE_CUBE_MAP_SEAMLESS);
            gl::PixelStorei(gl::UNPACK_ALIGNMENT, 1);
            gl::PixelStorei(gl::PACK_ALIGNMENT, 1);
            // What a mesh with no vertex colours gives a program that reads them.
            gl::VertexAttrib4f(3, 1.0, 1.0, 1.0, 1.0);
            // And an instance with no transform.
            for (location, [x, y, z]) in (4..).zip(glam::Affine3::IDENTITY.to_cols_array_2d()) {
                gl::VertexAttrib3f(location, x, y, z);
            }
            gl::Enable(gl::PROGRAM_POINT_SIZE);
            Ok(Self {
                is_software: ["llvmpipe", "softpipe", "SwiftShader", "Software"]
                    .iter()
                    .any(|name| renderer.contains(name)),
                relays: renderer.contains("llvmpipe") && integer(gl::MAX_FRAGMENT_INPUT_COMPONENTS) >= 128,
                window_takes_scenes: target::window_takes_scenes(),
                renderer,
                largest_texture: integer(gl::MAX_TEXTURE_SIZE) as u32,
                most_samples: integer(gl::MAX_SAMPLES).clamp(1, 16) as u8,
                most_anisotropy: if has_anisotropy { integer(MAX_ANISOTROPY) as f32 } else { 1.0 },
                pipeline: None,
            })
        }
    }

    pub fn is_software(&self) -> bool {
        self.is_software
    }

    /// Fails if any call since the last check was wrong. No script should be able to cause that.
    pub fn check(&self) -> Result<()> {
        // SAFETY: it takes no arguments.
        match unsafe { gl::GetError() } {
            gl::NO_ERROR => Ok(()),
            gl::OUT_OF_MEMORY => bail!("the graphics driver ran out of memory"),
            code => bail!("OpenGL reported error {code:#x}, which is a fault in Sandlot"),
        }
    }

    /// Has the driver start on what it has been given.
    pub fn flush(&self) {
        // SAFETY: it takes no arguments.
        unsafe { gl::Flush() }
    }

    /// Waits until everything has been drawn.
    pub fn finish(&self) {
        // SAFETY: it takes no arguments.
        unsafe { gl::Finish() }
    }
}
