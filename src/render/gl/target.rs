//! Things to draw into.

use glam::UVec2;
use image::RgbImage;

use super::{Gl, Pipeline, PixelRect, Texture, generate};

struct Framebuffer {
    name: u32,
    renderbuffers: Vec<u32>,
}

impl Framebuffer {
    fn new() -> Self {
        let framebuffer = Self { name: generate(gl::GenFramebuffers), renderbuffers: Vec::new() };
        framebuffer.bind();
        framebuffer
    }

    fn bind(&self) {
        // SAFETY: it takes no pointers.
        unsafe { gl::BindFramebuffer(gl::FRAMEBUFFER, self.name) }
    }

    fn add_storage(&mut self, attachment: u32, format: u32, size: UVec2, samples: u8) {
        let name = generate(gl::GenRenderbuffers);
        self.renderbuffers.push(name);
        // SAFETY: these take no pointers.
        unsafe {
            gl::BindRenderbuffer(gl::RENDERBUFFER, name);
            gl::RenderbufferStorageMultisample(gl::RENDERBUFFER, samples.into(), format, size.x as i32, size.y as i32);
            gl::FramebufferRenderbuffer(gl::FRAMEBUFFER, attachment, gl::RENDERBUFFER, name);
        }
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        // SAFETY: each pointer is to as many names as are read.
        unsafe {
            gl::DeleteFramebuffers(1, &self.name);
            gl::DeleteRenderbuffers(self.renderbuffers.len() as i32, self.renderbuffers.as_ptr());
        }
    }
}

/// An sRGB picture. A scene is drawn on its [`Self::canvas`], and can be read after [`Self::resolve`].
pub struct Target {
    pub texture: Texture,
    /// Zero for a picture alone, with no depth or stencil.
    pub samples: u8,
    resolved: Framebuffer,
    multisampled: Option<Framebuffer>,
}

impl Target {
    pub fn new(size: UVec2, samples: u8) -> Self {
        let (texture, mut resolved) = (Texture::canvas(size), Framebuffer::new());
        // SAFETY: it takes no pointers.
        unsafe { gl::FramebufferTexture2D(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, gl::TEXTURE_2D, texture.name, 0) };
        if samples == 1 {
            resolved.add_storage(gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH24_STENCIL8, size, 0);
        }
        let multisampled = (samples > 1).then(|| {
            let mut framebuffer = Framebuffer::new();
            framebuffer.add_storage(gl::COLOR_ATTACHMENT0, gl::SRGB8_ALPHA8, size, samples);
            framebuffer.add_storage(gl::DEPTH_STENCIL_ATTACHMENT, gl::DEPTH24_STENCIL8, size, samples);
            framebuffer
        });
        Self { texture, samples, resolved, multisampled }
    }

    /// A black picture with mipmaps. It can be made in the middle of a pass, whose target stays bound.
    pub fn black(gl: &mut Gl, size: UVec2) -> Self {
        let bound = super::integer(gl::DRAW_FRAMEBUFFER_BINDING);
        let target = Self::new(size, 0);
        gl.clear(None, Some(glam::Vec4::ZERO));
        target.texture.make_mipmaps();
        // SAFETY: it takes no pointers.
        unsafe { gl::BindFramebuffer(gl::FRAMEBUFFER, bound as u32) };
        target
    }

    /// Where its scene is drawn.
    pub fn canvas(&self) -> Canvas {
        Canvas { name: self.multisampled.as_ref().unwrap_or(&self.resolved).name, samples: self.samples, ..self.flat() }
    }

    /// The finished picture.
    pub fn flat(&self) -> Canvas {
        Canvas { name: self.resolved.name, size: self.texture.size, samples: 1 }
    }

    pub fn resolve(&self, gl: &mut Gl) {
        if let Some(multisampled) = &self.multisampled {
            self.blit(gl, multisampled.name, (self.resolved.name, self.texture.size), true);
        }
    }

    pub fn copy_to(&self, gl: &mut Gl, other: &Self) {
        self.blit(gl, self.resolved.name, (other.resolved.name, other.texture.size), false);
    }

    pub fn copy_to_window(&self, gl: &mut Gl, size: UVec2) {
        self.blit(gl, self.resolved.name, (0, size), false);
    }

    fn blit(&self, gl: &mut Gl, from: u32, (to, size): (u32, UVec2), srgb: bool) {
        gl.set(&Pipeline { srgb, ..Pipeline::FLAT });
        let ([width, height], [to_width, to_height]) =
            (self.texture.size.as_ivec2().to_array(), size.as_ivec2().to_array());
        // SAFETY: these take no pointers.
        unsafe {
            gl::BindFramebuffer(gl::READ_FRAMEBUFFER, from);
            gl::BindFramebuffer(gl::DRAW_FRAMEBUFFER, to);
            gl::BlitFramebuffer(0, 0, width, height, 0, 0, to_width, to_height, gl::COLOR_BUFFER_BIT, gl::NEAREST);
        }
    }
}

/// A target or the window, as somewhere to draw.
#[derive(Clone, Copy)]
pub struct Canvas {
    name: u32,
    pub size: UVec2,
    pub samples: u8,
}

pub(super) fn window_takes_scenes() -> bool {
    let about = |attachment, name| {
        let mut value = 0;
        // SAFETY: each name has one value.
        unsafe { gl::GetFramebufferAttachmentParameteriv(gl::FRAMEBUFFER, attachment, name, &mut value) };
        value as u32
    };
    [gl::BACK_LEFT, gl::DEPTH, gl::STENCIL]
        .iter()
        .all(|part| about(*part, gl::FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != gl::NONE)
        && about(gl::BACK_LEFT, gl::FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == gl::SRGB
        && about(gl::DEPTH, gl::FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE) >= 24
}

impl Canvas {
    pub fn window(size: UVec2) -> Self {
        Self { name: 0, size, samples: 1 }
    }

    pub fn area(self) -> PixelRect {
        PixelRect::whole(self.size)
    }

    pub fn begin(self, viewport: PixelRect) {
        // SAFETY: it takes no pointers.
        unsafe { gl::BindFramebuffer(gl::FRAMEBUFFER, self.name) }
        viewport.set_as_viewport();
    }

    pub fn read(self, gl: &mut Gl) -> RgbImage {
        gl.set(&Pipeline { srgb: false, ..Pipeline::FLAT });
        self.begin(self.area());
        let UVec2 { x: width, y: height } = self.size;
        let mut pixels = vec![[0u8; 4]; width as usize * height as usize];
        // SAFETY: there are four bytes for each pixel read.
        unsafe {
            gl::ReadPixels(0, 0, width as i32, height as i32, gl::RGBA, gl::UNSIGNED_BYTE, pixels.as_mut_ptr().cast())
        };
        RgbImage::from_fn(width, height, |x, y| {
            let [r, g, b, _] = pixels[((height - 1 - y) * width + x) as usize];
            [r, g, b].into()
        })
    }
}

/// Square shadow maps in one texture.
pub struct DepthLayers {
    pub texture: Texture,
    framebuffers: Vec<Framebuffer>,
}

impl DepthLayers {
    pub fn new(side: u32, layers: usize) -> Self {
        let texture = Texture::depth_layers(side, layers);
        let for_layer = |layer| {
            let framebuffer = Framebuffer::new();
            // SAFETY: these take no pointers.
            unsafe {
                gl::FramebufferTextureLayer(gl::FRAMEBUFFER, gl::DEPTH_ATTACHMENT, texture.name, 0, layer as i32);
                gl::DrawBuffer(gl::NONE);
                gl::ReadBuffer(gl::NONE);
            }
            framebuffer
        };
        Self { framebuffers: (0..layers).map(for_layer).collect(), texture }
    }

    pub fn begin(&self, layer: usize) {
        self.framebuffers[layer].bind();
        PixelRect::whole(self.texture.size).set_as_viewport();
    }
}
