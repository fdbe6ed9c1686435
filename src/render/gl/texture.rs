//! Textures and samplers.

use glam::UVec2;
use image::RgbaImage;

use super::generate;
use crate::assets::{Filter, Wrap};

const ANISOTROPY: u32 = 0x84FE;

pub struct Texture {
    pub(super) name: u32,
    kind: u32,
    pub size: UVec2,
}

impl Texture {
    fn new(kind: u32, size: UVec2) -> Self {
        let texture = Self { name: generate(gl::GenTextures), kind, size };
        texture.select();
        texture
    }

    /// Binds it for changes, on a unit that no program samples.
    fn select(&self) {
        // SAFETY: these take no pointers.
        unsafe {
            gl::ActiveTexture(gl::TEXTURE0 + 47);
            gl::BindTexture(self.kind, self.name);
        }
    }

    fn fill(&self, face: u32, stored: u32, given: u32, pixels: Option<&[u8]>) {
        let channels = if given == gl::RED { 1 } else { 4 };
        assert!(pixels.is_none_or(|pixels| pixels.len() >= channels * self.size.x as usize * self.size.y as usize));
        let (data, [width, height]) =
            (pixels.map_or(std::ptr::null(), <[u8]>::as_ptr), self.size.as_ivec2().to_array());
        // SAFETY: the data is null, or long enough as just checked.
        unsafe { gl::TexImage2D(face, 0, stored as i32, width, height, 0, given, gl::UNSIGNED_BYTE, data.cast()) }
    }

    /// The first row is at v = 0. Colours are sRGB; anything else, such as a normal map, is linear.
    pub fn flat(image: &RgbaImage, is_color: bool) -> Self {
        let texture = Self::new(gl::TEXTURE_2D, image.dimensions().into());
        texture.fill(gl::TEXTURE_2D, if is_color { gl::SRGB8_ALPHA8 } else { gl::RGBA8 }, gl::RGBA, Some(image));
        texture.make_mipmaps();
        texture
    }

    /// Square faces of one size, in OpenGL's order.
    pub fn cube(faces: [&RgbaImage; 6]) -> Self {
        let texture = Self::new(gl::TEXTURE_CUBE_MAP, faces[0].dimensions().into());
        for (image, face) in faces.into_iter().zip(gl::TEXTURE_CUBE_MAP_POSITIVE_X..) {
            texture.fill(face, gl::SRGB8_ALPHA8, gl::RGBA, Some(image));
        }
        texture.make_mipmaps();
        texture
    }

    /// Numbers for a shader to fetch, in rows of 4,096.
    pub fn table(entries: &[glam::Vec4]) -> Self {
        let size = UVec2::new(entries.len().clamp(1, 4096) as u32, entries.len().div_ceil(4096).max(1) as u32);
        let mut padded = entries.to_vec();
        padded.resize(size.element_product() as usize, glam::Vec4::ZERO);
        let (texture, [width, height]) = (Self::new(gl::TEXTURE_2D, size), size.as_ivec2().to_array());
        // SAFETY: the data has been padded to the whole area.
        unsafe {
            gl::TexImage2D(
                gl::TEXTURE_2D,
                0,
                gl::RGBA32F as i32,
                width,
                height,
                0,
                gl::RGBA,
                gl::FLOAT,
                padded.as_ptr().cast(),
            )
        };
        texture
    }

    /// One channel, all zero.
    pub fn coverage(size: UVec2) -> Self {
        let texture = Self::new(gl::TEXTURE_2D, size);
        texture.fill(gl::TEXTURE_2D, gl::R8, gl::RED, Some(&vec![0; size.element_product() as usize]));
        texture
    }

    pub fn write_coverage(&self, corner: UVec2, size: UVec2, coverage: &[u8]) {
        assert_eq!(coverage.len(), size.element_product() as usize);
        let ([x, y], [width, height]) = (corner.as_ivec2().to_array(), size.as_ivec2().to_array());
        self.select();
        // SAFETY: the data is as long as the area, as just checked.
        unsafe {
            gl::TexSubImage2D(
                gl::TEXTURE_2D,
                0,
                x,
                y,
                width,
                height,
                gl::RED,
                gl::UNSIGNED_BYTE,
                coverage.as_ptr().cast(),
            )
        }
    }

    /// To draw into. It samples as opaque, whatever blending leaves in its alpha.
    pub(super) fn canvas(size: UVec2) -> Self {
        let texture = Self::new(gl::TEXTURE_2D, size);
        texture.fill(gl::TEXTURE_2D, gl::SRGB8_ALPHA8, gl::RGBA, None);
        // SAFETY: it takes no pointers.
        unsafe { gl::TexParameteri(gl::TEXTURE_2D, gl::TEXTURE_SWIZZLE_A, gl::ONE as i32) };
        texture
    }

    pub(super) fn depth_layers(side: u32, layers: usize) -> Self {
        let (texture, side, kind) =
            (Self::new(gl::TEXTURE_2D_ARRAY, UVec2::splat(side)), side as i32, gl::TEXTURE_2D_ARRAY);
        let (stored, given) = (gl::DEPTH_COMPONENT32F as i32, gl::DEPTH_COMPONENT);
        // SAFETY: no data is passed.
        unsafe { gl::TexImage3D(kind, 0, stored, side, side, layers as i32, 0, given, gl::FLOAT, std::ptr::null()) };
        texture
    }

    pub fn make_mipmaps(&self) {
        self.select();
        // SAFETY: it takes no pointers.
        unsafe { gl::GenerateMipmap(self.kind) }
    }

    pub(super) fn unbind(unit: u32) {
        // SAFETY: these take no pointers.
        unsafe {
            gl::ActiveTexture(gl::TEXTURE0 + unit);
            gl::BindTexture(gl::TEXTURE_2D, 0);
            gl::BindTexture(gl::TEXTURE_CUBE_MAP, 0);
        }
    }

    pub(super) fn bind(&self, unit: u32, sampler: &Sampler) {
        // SAFETY: these take no pointers.
        unsafe {
            gl::ActiveTexture(gl::TEXTURE0 + unit);
            gl::BindTexture(self.kind, self.name);
            gl::BindSampler(unit, sampler.0);
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: one name is read.
        unsafe { gl::DeleteTextures(1, &self.name) }
    }
}

pub struct Sampler(u32);

impl Sampler {
    fn with(parameters: &[(u32, u32)]) -> Self {
        let sampler = Self(generate(gl::GenSamplers));
        // SAFETY: it takes no pointers.
        parameters.iter().for_each(|(name, value)| unsafe { gl::SamplerParameteri(sampler.0, *name, *value as i32) });
        sampler
    }

    /// For textures with mipmaps. `Nearest` keeps hard texels up close, and still does not glitter far away.
    pub fn mipmapped(wrap: Wrap, filter: Filter, anisotropy: f32) -> Self {
        let [across, up] = match wrap {
            Wrap::Repeat => [gl::REPEAT; 2],
            Wrap::Clamp => [gl::CLAMP_TO_EDGE; 2],
            Wrap::Mirror => [gl::MIRRORED_REPEAT; 2],
            Wrap::ClampX => [gl::CLAMP_TO_EDGE, gl::REPEAT],
            Wrap::ClampY => [gl::REPEAT, gl::CLAMP_TO_EDGE],
        };
        let (near, far) = match filter {
            Filter::Linear => (gl::LINEAR, gl::LINEAR_MIPMAP_LINEAR),
            Filter::Nearest => (gl::NEAREST, gl::NEAREST_MIPMAP_LINEAR),
        };
        let mut parameters = vec![
            (gl::TEXTURE_WRAP_S, across),
            (gl::TEXTURE_WRAP_T, up),
            (gl::TEXTURE_MAG_FILTER, near),
            (gl::TEXTURE_MIN_FILTER, far),
        ];
        // Drivers blur a nearest-filtered texture if it is anisotropic.
        parameters.extend((anisotropy > 1.0 && filter == Filter::Linear).then_some((ANISOTROPY, anisotropy as u32)));
        Self::with(&parameters)
    }

    fn clamped(filter: u32, more: &[(u32, u32)]) -> Self {
        let edges = [(gl::TEXTURE_WRAP_S, gl::CLAMP_TO_EDGE), (gl::TEXTURE_WRAP_T, gl::CLAMP_TO_EDGE)];
        Self::with(&[&edges, &[(gl::TEXTURE_MAG_FILTER, filter), (gl::TEXTURE_MIN_FILTER, filter)], more].concat())
    }

    /// For textures with no mipmaps.
    pub fn plain(filter: Filter) -> Self {
        Self::clamped(if filter == Filter::Linear { gl::LINEAR } else { gl::NEAREST }, &[])
    }

    pub fn shadow() -> Self {
        Self::clamped(
            gl::LINEAR,
            &[(gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE), (gl::TEXTURE_COMPARE_FUNC, gl::LEQUAL)],
        )
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: one name is read.
        unsafe { gl::DeleteSamplers(1, &self.0) }
    }
}
