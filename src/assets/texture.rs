//! Images, and how they are sampled.

use std::sync::Arc;

use glam::{UVec2, Vec3, Vec4};
use image::RgbaImage;

use super::identified;
use crate::base::{Color, Location, Result, bail, choice, count, digest, fault, memory};

choice!(Wrap, "wrap mode" { Repeat = "repeat", Clamp = "clamp", Mirror = "mirror", ClampX = "clamp_x", ClampY = "clamp_y" });
choice!(Filter, "filter" { Linear = "linear", Nearest = "nearest" });

/// What an image's alpha asks of the renderer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    Opaque,
    /// Holes with thin soft edges, like leaves.
    Cutout,
    Translucent,
}

/// sRGB pixels, top row first.
pub struct Image {
    pub id: u64,
    pub pixels: RgbaImage,
    pub coverage: Coverage,
    pub file: Option<Location>,
}
identified!(Image);

impl Image {
    pub const LONGEST_SIDE: usize = 16_384;

    pub fn new(pixels: RgbaImage, file: Option<Location>) -> Self {
        let (mut solid, mut partial) = (0, 0);
        for pixel in pixels.pixels() {
            solid += usize::from(pixel[3] >= 250);
            partial += usize::from((6..250).contains(&pixel[3]));
        }
        let coverage = match solid {
            _ if solid == pixels.len() / 4 => Coverage::Opaque,
            _ if partial * 4 <= solid => Coverage::Cutout,
            _ => Coverage::Translucent,
        };
        Self { id: digest((pixels.width(), pixels.as_raw(), &file)), pixels, coverage, file }
    }

    pub fn decode(bytes: &[u8], file: &Location) -> Result<Self> {
        let pixels = super::decode::pixels(bytes).map_err(|error| fault!("cannot read the image `{file}`: {error}"))?;
        Ok(Self::new(pixels, Some(file.clone())))
    }

    pub fn checked_size(width: i64, height: i64) -> Result<UVec2> {
        let side = |what, length| count(what, length, 1..=Self::LONGEST_SIDE).map(|length| length as u32);
        let size = UVec2::new(side("a texture's width", width)?, side("a texture's height", height)?);
        memory::allow(4 * size.element_product() as usize).map(|()| size)
    }

    pub fn painted(size: UVec2, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        Self::new(RgbaImage::from_fn(size.x, size.y, |x, y| color(x, y).to_bytes().into()), None)
    }

    pub fn size(&self) -> UVec2 {
        self.pixels.dimensions().into()
    }

    /// Of each channel as it is stored, from 0 to 1.
    pub fn mean(&self) -> Vec4 {
        let sum: glam::DVec4 = self.pixels.pixels().map(|pixel| glam::DVec4::from(pixel.0.map(f64::from))).sum();
        (sum / 255.0 / self.size().as_dvec2().element_product()).as_vec4()
    }

    /// With the alpha of `mask` or, if that has none, its brightness.
    pub fn masked(&self, mask: &Self) -> Self {
        let size = std::cmp::max_by_key(self.size(), mask.size(), |size| size.element_product());
        let texel = |image: &Self, x: u32, y: u32| {
            let at = UVec2::new(x, y).as_u64vec2() * image.size().as_u64vec2() / size.as_u64vec2();
            image.pixels.get_pixel(at.x as u32, at.y as u32).0
        };
        let channel = if mask.coverage == Coverage::Opaque { 1 } else { 3 };
        let pixels = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let [r, g, b, _] = texel(self, x, y);
            [r, g, b, texel(mask, x, y)[channel]].into()
        });
        Self::new(pixels, None)
    }

    /// A map of heights as a normal map. Exporters call normal maps bump maps too; their blue gives them away.
    pub fn bumps_as_normals(&self, strength: f32) -> Self {
        let (mean, size) = (self.mean(), self.size());
        let holds_normals = mean.z > mean.x.max(mean.y) + 0.15;
        let texel = |x: u32, y: u32| {
            Vec4::from(self.pixels.get_pixel(x % size.x, y % size.y).0.map(f32::from)).truncate() / 255.0
        };
        Self::painted(size, |x, y| {
            let slope = || {
                Vec3::new(
                    texel(x + size.x - 1, y).y - texel(x + 1, y).y,
                    texel(x, y + 1).y - texel(x, y + size.y - 1).y,
                    0.5,
                )
            };
            let normal = if holds_normals { texel(x, y) * 2.0 - 1.0 } else { slope() };
            let normal = (normal * Vec3::new(strength, strength, 1.0)).normalize_or(Vec3::Z);
            Color::from((normal * 0.5 + 0.5).as_dvec3().extend(1.0))
        })
    }
}

#[derive(Clone, PartialEq, Hash)]
pub enum Picture {
    Flat(Arc<Image>),
    /// Right, left, top, bottom, front (-Z) and back.
    Cube(Arc<[Arc<Image>; 6]>),
    /// Whatever a camera last drew under this name.
    Target(Arc<str>, UVec2),
}

#[derive(Clone, PartialEq, Hash)]
pub struct Texture {
    pub picture: Picture,
    pub wrap: Wrap,
    pub filter: Filter,
}

impl Texture {
    pub fn new(picture: Picture) -> Self {
        Self { picture, wrap: Wrap::default(), filter: Filter::default() }
    }

    pub fn cube(faces: Vec<Arc<Image>>) -> Result<Self> {
        let given = faces.len();
        let Ok(faces) = <[Arc<Image>; 6]>::try_from(faces) else {
            bail!("a cube map has 6 faces (right, left, top, bottom, front, back), but got {given}");
        };
        if let Some(odd) = faces.iter().position(|face| face.size() != UVec2::splat(faces[0].size().x)) {
            let UVec2 { x, y } = faces[odd].size();
            bail!("the faces of a cube map must be squares of one size, but face {odd} is {x}×{y}");
        }
        Ok(Self::new(Picture::Cube(Arc::new(faces))))
    }

    pub fn size(&self) -> UVec2 {
        match &self.picture {
            Picture::Flat(image) => image.size(),
            Picture::Cube(faces) => faces[0].size(),
            Picture::Target(_, size) => *size,
        }
    }

    pub fn coverage(&self) -> Coverage {
        if let Picture::Flat(image) = &self.picture { image.coverage } else { Coverage::Opaque }
    }

    pub fn redrawn(&self, draw: impl FnOnce(&Image) -> Image) -> Self {
        let picture = self.image().map_or_else(|_| self.picture.clone(), |image| Picture::Flat(Arc::new(draw(image))));
        Self { picture, ..*self }
    }

    pub fn is_cube(&self) -> bool {
        matches!(self.picture, Picture::Cube(_))
    }

    /// This texture, unless it is a cube map.
    pub fn flat(self) -> Result<Self> {
        if self.is_cube() {
            bail!("a cube map can only be the sky or a reflection");
        }
        Ok(self)
    }

    pub fn image(&self) -> Result<&Arc<Image>> {
        let Picture::Flat(image) = &self.picture else {
            bail!("this needs an ordinary texture, not a cube map or a render target");
        };
        Ok(image)
    }
}

impl From<Image> for Texture {
    fn from(image: Image) -> Self {
        Self::new(Picture::Flat(Arc::new(image)))
    }
}
