//! Images, and how they are sampled.

use std::io::Cursor;
use std::sync::Arc;

use glam::UVec2;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::identified;
use crate::base::{Color, Location, Result, bail, choice, count, digest, fault};

choice!(Wrap, "wrap mode" { Repeat = "repeat", Clamp = "clamp", Mirror = "mirror" });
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
        let decode = || {
            let mut reader = ImageReader::new(Cursor::new(bytes));
            // TGA has no signature, so the extension is the starting guess.
            ImageFormat::from_path(file.path()).into_iter().for_each(|format| reader.set_format(format));
            let mut reader = reader.with_guessed_format()?;
            let mut limits = image::Limits::no_limits();
            limits.max_image_width = Some(Self::LONGEST_SIDE as u32);
            limits.max_image_height = limits.max_image_width;
            reader.limits(limits);
            let mut decoder = reader.into_decoder()?;
            let orientation = decoder.orientation()?;
            let mut image = DynamicImage::from_decoder(decoder)?;
            image.apply_orientation(orientation);
            Ok(image.into_rgba8())
        };
        let pixels = decode().map_err(|error: image::ImageError| fault!("cannot read the image `{file}`: {error}"))?;
        Self::checked_size(pixels.width().into(), pixels.height().into())?;
        Ok(Self::new(pixels, Some(file.clone())))
    }

    pub fn checked_size(width: i64, height: i64) -> Result<UVec2> {
        let side = |what, length| count(what, length, 1..=Self::LONGEST_SIDE).map(|length| length as u32);
        Ok(UVec2::new(side("a texture's width", width)?, side("a texture's height", height)?))
    }

    pub fn painted(size: UVec2, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        Self::new(RgbaImage::from_fn(size.x, size.y, |x, y| color(x, y).to_bytes().into()), None)
    }

    pub fn size(&self) -> UVec2 {
        self.pixels.dimensions().into()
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
