//! Screenshots and GIFs.

use std::path::PathBuf;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::JoinHandle;

use color_quant::NeuQuant;
use image::{Pixel, Rgb, RgbImage};

use super::Display;
use crate::base::{Result, bail, fault, replace_file, write_numbered};
use crate::render::Shot;
use crate::world::Frame;

/// A GIF has every third step, which is 20 pictures a second: its delays are whole hundredths.
pub const GIF_STRIDE: usize = 3;
const GIF_DELAY: u16 = 5;
const GIF_WIDTH: f64 = 640.0;

/// From the game's thread, which has the frames, to the window's, which can draw them.
pub enum Capture {
    Screenshot(Box<Frame>, String),
    Gif(Vec<Frame>, Destination),
}

pub enum Destination {
    Named(PathBuf),
    /// A new file whose name starts with this.
    Numbered(String),
}

pub fn screenshot(display: &mut Display, frame: &Frame, stem: &str) -> Result<PathBuf> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    display
        .still(frame)?
        .write_to(&mut bytes, image::ImageFormat::Png)
        .map_err(|error| fault!("cannot make a PNG: {error}"))?;
    write_numbered(stem, "png", bytes.get_ref())
}

/// A GIF in the making. It is drawn a picture at a time, so that the window stays alive, and packed on another thread.
pub struct Film {
    frames: std::vec::IntoIter<Frame>,
    length: usize,
    size: glam::DVec2,
    pictures: Option<SyncSender<RgbImage>>,
    packer: JoinHandle<Result<PathBuf>>,
}

impl Film {
    pub fn begin(frames: Vec<Frame>, destination: Destination) -> Result<Self> {
        let Some(screen) = frames.last().map(|frame| frame.screen) else { bail!("there is nothing to make a GIF of") };
        let (sender, pictures) = sync_channel(2);
        let pack = move || {
            let bytes = encode(pictures.iter()).map_err(|error| fault!("cannot make a GIF: {error}"))?;
            match destination {
                Destination::Named(path) => replace_file(&path, &bytes).map(|()| path),
                Destination::Numbered(stem) => write_numbered(&stem, "gif", &bytes),
            }
        };
        let packer = std::thread::Builder::new().spawn(pack).map_err(|error| fault!("cannot make a GIF: {error}"))?;
        let size = (screen * (GIF_WIDTH / screen.max_element()).min(1.0)).round().max(glam::DVec2::ONE);
        Ok(Self { length: frames.len(), frames: frames.into_iter(), size, pictures: Some(sender), packer })
    }

    pub fn progress(&self) -> String {
        format!("making a GIF: {}%", 100 * (self.length - self.frames.len()) / self.length)
    }

    /// Draws the next picture. False once there are no more.
    pub fn advance(&mut self, display: &mut Display) -> Result<bool> {
        let Some((frame, pictures)) = self.frames.next().zip(self.pictures.as_ref()) else { return Ok(false) };
        let (size, scale) = (self.size.as_uvec2(), (self.size.x / frame.screen.x) as f32);
        display.renderer.draw(Shot {
            frame: &frame,
            share: 1.0,
            size,
            scale,
            is_still: true,
            to_window: false,
            overlay: &[],
        })?;
        Ok(pictures.send(display.renderer.read()).is_ok())
    }

    pub fn finish(mut self) -> Result<PathBuf> {
        self.pictures = None;
        self.packer.join().map_err(|_| fault!("cannot make a GIF"))?
    }
}

fn encode(pictures: impl Iterator<Item = RgbImage>) -> Result<Vec<u8>, gif::EncodingError> {
    let mut pictures = pictures.peekable();
    let (width, height) = pictures.peek().map_or((1, 1), |first| (first.width() as u16, first.height() as u16));
    let (mut encoder, mut last) = (gif::Encoder::new(Vec::new(), width, height, &[])?, None::<RgbImage>);
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for picture in pictures {
        encoder.write_frame(&changes(&picture, last.as_ref()))?;
        last = Some(picture);
    }
    encoder.into_inner()
}

/// What has not changed is left clear, which packs into almost nothing and cannot flicker.
fn changes(picture: &RgbImage, last: Option<&RgbImage>) -> gif::Frame<'static> {
    const CLEAR: u8 = 255;
    let has_changed = |&(x, y, color): &(u32, u32, &Rgb<u8>)| last.is_none_or(|last| last[(x, y)] != *color);
    let changed = picture.enumerate_pixels().filter(has_changed);
    let colors: Vec<u8> = changed.flat_map(|(.., Rgb([r, g, b]))| [*r, *g, *b, 255]).chain([0, 0, 0, 255]).collect();
    // Learnt from the changed pixels alone, the palette serves them best. Few of them need a closer look.
    let palette = NeuQuant::new((colors.len() / 200_000).clamp(1, 10) as i32, CLEAR.into(), &colors);
    let index = |pixel: (u32, u32, &Rgb<u8>)| match has_changed(&pixel) {
        true => palette.index_of(&pixel.2.to_rgba().0) as u8,
        false => CLEAR,
    };
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    let indices: Vec<u8> = picture.enumerate_pixels().map(index).collect();
    let frame = gif::Frame::from_palette_pixels(width, height, indices, palette.color_map_rgb(), Some(CLEAR));
    gif::Frame { delay: GIF_DELAY, dispose: gif::DisposalMethod::Keep, ..frame }
}
