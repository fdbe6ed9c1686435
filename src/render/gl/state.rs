//! Fixed-function state as one value, so that no pass depends on what another left behind.

use glam::{IVec2, UVec2, Vec4};

use super::Gl;
use crate::world::material::{Compare, Cull, Stencil, StencilOp};

/// From the bottom left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl PixelRect {
    pub fn whole(size: UVec2) -> Self {
        Self { min: IVec2::ZERO, max: size.as_ivec2() }
    }

    pub fn size(self) -> IVec2 {
        (self.max - self.min).max(IVec2::ZERO)
    }

    pub fn is_empty(self) -> bool {
        self.size().min_element() == 0
    }

    pub fn within(self, other: Self) -> Self {
        Self { min: self.min.clamp(other.min, other.max), max: self.max.clamp(other.min, other.max) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(super) fn set_as_viewport(self) {
        // SAFETY: it takes no pointers.
        unsafe { gl::Viewport(self.min.x, self.min.y, self.size().x, self.size().y) }
    }
}

/// Shaders write colours with alpha already multiplied in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blending {
    Off,
    Over,
    Add,
    Multiply,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pipeline {
    pub blending: Blending,
    pub cull: Cull,
    pub clockwise: bool,
    pub depth_test: Compare,
    pub depth_write: bool,
    /// Pushes depth away by this many pixels of slope. Negative pulls it nearer.
    pub depth_bias: f32,
    /// Keeps what lies beyond the near and far planes.
    pub depth_clamp: bool,
    pub color_write: bool,
    pub stencil: Option<Stencil>,
    pub wireframe: bool,
    pub clip_plane: bool,
    pub scissor: Option<PixelRect>,
    /// Encodes linear colours as they are written.
    pub srgb: bool,
}

impl Pipeline {
    /// Draws over whatever is there.
    pub const FLAT: Self = Self {
        blending: Blending::Off,
        cull: Cull::None,
        clockwise: false,
        depth_test: Compare::Always,
        depth_write: false,
        depth_bias: 0.0,
        depth_clamp: false,
        color_write: true,
        stencil: None,
        wireframe: false,
        clip_plane: false,
        scissor: None,
        srgb: true,
    };
}

fn comparison(compare: Compare) -> u32 {
    match compare {
        Compare::Always => gl::ALWAYS,
        Compare::Never => gl::NEVER,
        Compare::Equal => gl::EQUAL,
        Compare::NotEqual => gl::NOTEQUAL,
        Compare::Less => gl::LESS,
        Compare::LessEqual => gl::LEQUAL,
        Compare::Greater => gl::GREATER,
        Compare::GreaterEqual => gl::GEQUAL,
    }
}

fn operation(operation: StencilOp) -> u32 {
    match operation {
        StencilOp::Keep => gl::KEEP,
        StencilOp::Zero => gl::ZERO,
        StencilOp::Replace => gl::REPLACE,
        StencilOp::Increment => gl::INCR_WRAP,
        StencilOp::Decrement => gl::DECR_WRAP,
        StencilOp::Invert => gl::INVERT,
    }
}

impl Gl {
    pub fn set(&mut self, pipeline: &Pipeline) {
        if self.pipeline.replace(*pipeline) == Some(*pipeline) {
            return;
        }
        let Pipeline { blending, cull, depth_test, depth_write, depth_bias, stencil, scissor, .. } = *pipeline;
        let color = u8::from(pipeline.color_write);
        // SAFETY: none of these takes a pointer.
        unsafe {
            let switch = |feature, on| if on { gl::Enable(feature) } else { gl::Disable(feature) };
            switch(gl::BLEND, blending != Blending::Off);
            match blending {
                Blending::Off | Blending::Over => gl::BlendFunc(gl::ONE, gl::ONE_MINUS_SRC_ALPHA),
                Blending::Add => gl::BlendFunc(gl::ONE, gl::ONE),
                Blending::Multiply => gl::BlendFunc(gl::DST_COLOR, gl::ZERO),
            }
            switch(gl::CULL_FACE, cull != Cull::None);
            gl::CullFace(if cull == Cull::Front { gl::FRONT } else { gl::BACK });
            gl::FrontFace(if pipeline.clockwise { gl::CW } else { gl::CCW });
            switch(gl::DEPTH_TEST, depth_test != Compare::Always || depth_write);
            gl::DepthFunc(comparison(depth_test));
            gl::DepthMask(depth_write.into());
            switch(gl::POLYGON_OFFSET_FILL, depth_bias != 0.0);
            gl::PolygonOffset(depth_bias, 4.0 * depth_bias);
            switch(gl::DEPTH_CLAMP, pipeline.depth_clamp);
            gl::ColorMask(color, color, color, color);
            switch(gl::STENCIL_TEST, stencil.is_some());
            gl::StencilMask(stencil.map_or(0xff, |stencil| stencil.write_mask.into()));
            if let Some(stencil) = stencil {
                gl::StencilFunc(comparison(stencil.test), stencil.reference.into(), stencil.read_mask.into());
                gl::StencilOp(operation(stencil.fail), operation(stencil.depth_fail), operation(stencil.pass));
            }
            gl::PolygonMode(gl::FRONT_AND_BACK, if pipeline.wireframe { gl::LINE } else { gl::FILL });
            switch(gl::CLIP_DISTANCE0, pipeline.clip_plane);
            switch(gl::SCISSOR_TEST, scissor.is_some());
            if let Some(area) = scissor {
                gl::Scissor(area.min.x, area.min.y, area.size().x, area.size().y);
            }
            switch(gl::FRAMEBUFFER_SRGB, pipeline.srgb);
        }
    }

    /// Clears depth and stencil, and the colour too if one is given, in linear light.
    pub fn clear(&mut self, scissor: Option<PixelRect>, color: Option<Vec4>) {
        self.set(&Pipeline { scissor, depth_write: true, ..Pipeline::FLAT });
        let [r, g, b, _] = color.unwrap_or_default().to_array();
        // SAFETY: these take no pointers.
        unsafe {
            gl::ClearColor(r, g, b, 1.0);
            gl::Clear(gl::DEPTH_BUFFER_BIT | gl::STENCIL_BUFFER_BIT | color.map_or(0, |_| gl::COLOR_BUFFER_BIT));
        }
    }
}
