//! The driver's copies of assets, made on first use and freed some time after the last.

use std::any::Any;
use std::cell::OnceCell;
use std::collections::VecDeque;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use glam::UVec2;
use image::{RgbaImage, imageops};
use rustc_hash::FxHashMap;

use super::detail::Ladder;
use super::gl::{self, Attribute, Buffer, Gl, Sampler, Target, Value, VertexArray};
use super::weld::Outline;
use crate::assets::skeleton::Deform;
use crate::assets::{Filter, Image, Mesh, Picture, Texture, Wrap};
use crate::base::{Result, bail, digest};

/// How long an asset that nothing shows is kept, so that one that comes and goes is not sent again.
const FRAMES_KEPT: u64 = 60;

const MOST_TARGET_TEXELS: u64 = 100_000_000;

pub struct GpuMesh {
    pub layout: VertexArray,
    pub mesh: Arc<Mesh>,
    outline: OnceCell<Option<Outline>>,
    _buffers: [Buffer; 3],
}

impl GpuMesh {
    pub fn new(mesh: &Arc<Mesh>) -> Self {
        let (layout, floats) = (VertexArray::default(), Attribute::Floats);
        let buffers = [Buffer::with(&mesh.vertices), Buffer::with(&mesh.colors), Buffer::with(&mesh.indices)];
        layout.source(&buffers[0], 0, &[floats(3), floats(3), floats(2)], None);
        if !mesh.colors.is_empty() {
            layout.source(&buffers[1], 3, &[floats(4)], None);
        }
        layout.use_indices(&buffers[2]);
        Self { layout, mesh: mesh.clone(), outline: OnceCell::new(), _buffers: buffers }
    }

    pub fn draw(&self, instances: usize) {
        self.layout.draw_indexed(0..self.mesh.indices.len(), instances);
    }

    pub fn outline(&self) -> Option<&Outline> {
        self.outline.get_or_init(|| Outline::of(&self.mesh)).as_ref()
    }
}

pub enum GpuPicture {
    Loaded(gl::Texture),
    Drawn(Target),
}

/// A texture that is ready to be sampled.
#[derive(Clone)]
pub struct GpuTexture {
    pub picture: Rc<GpuPicture>,
    wrap: Wrap,
    filter: Filter,
}

struct Cache<K, V>(FxHashMap<K, (Rc<V>, u64)>);

impl<K: Hash + Eq, V> Cache<K, V> {
    fn get(&mut self, key: K, frame: u64, make: impl FnOnce() -> V) -> Rc<V> {
        let (value, last_used) = self.0.entry(key).or_insert_with(|| (Rc::new(make()), frame));
        *last_used = frame;
        value.clone()
    }

    fn sweep(&mut self, frame: u64) {
        self.0.retain(|_, (value, last_used)| {
            if Rc::strong_count(value) > 1 {
                *last_used = frame;
            }
            *last_used + FRAMES_KEPT > frame
        });
    }
}

pub struct Resources {
    meshes: Cache<u64, GpuMesh>,
    ladders: Cache<(u64, bool), Ladder>,
    /// By their addresses, which holding them keeps from being used again.
    lists: Cache<usize, (Rc<Buffer>, Box<dyn Any>)>,
    /// Those that the last picture streamed, in order, and those that this one has.
    streams: (VecDeque<Rc<Buffer>>, VecDeque<Rc<Buffer>>),
    spare_lists: Vec<Rc<Buffer>>,
    pictures: Cache<(u64, bool), GpuPicture>,
    /// Each with the frame that last used it.
    targets: Vec<(Rc<Target>, u64)>,
    /// By wrap, filter and whether they are anisotropic.
    samplers: FxHashMap<(Wrap, Filter, bool), Sampler>,
    pub smooth: Sampler,
    pub exact: Sampler,
    pub shadow: Sampler,
    pub white: gl::Texture,
    is_anisotropic: bool,
    pub frame: u64,
    pub drawn: (usize, usize),
}

impl Resources {
    pub fn new(gl: &Gl) -> Self {
        let anisotropy = gl.most_anisotropy.min(8.0);
        let mut samplers = FxHashMap::default();
        for wrap in [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror, Wrap::ClampX, Wrap::ClampY] {
            for filter in [Filter::Linear, Filter::Nearest] {
                samplers.insert((wrap, filter, false), Sampler::mipmapped(wrap, filter, 1.0));
                samplers.insert((wrap, filter, true), Sampler::mipmapped(wrap, filter, anisotropy));
            }
        }
        Self {
            meshes: Cache(FxHashMap::default()),
            ladders: Cache(FxHashMap::default()),
            lists: Cache(FxHashMap::default()),
            streams: Default::default(),
            spare_lists: Vec::new(),
            pictures: Cache(FxHashMap::default()),
            targets: Vec::new(),
            samplers,
            smooth: Sampler::plain(Filter::Linear),
            exact: Sampler::plain(Filter::Nearest),
            shadow: Sampler::shadow(),
            white: gl::Texture::flat(&RgbaImage::from_pixel(1, 1, [255; 4].into()), true),
            is_anisotropic: false,
            frame: 0,
            drawn: (0, 0),
        }
    }

    pub fn begin_frame(&mut self, is_anisotropic: bool) {
        self.is_anisotropic = is_anisotropic;
        self.targets.retain(|(_, last_used)| *last_used == self.frame);
        let unused = self.lists.0.extract_if(|_, (_, last_used)| *last_used != self.frame);
        self.spare_lists = unused.map(|(_, (list, _))| list.0.clone()).collect();
        self.streams = (std::mem::take(&mut self.streams.1), VecDeque::new());
        (self.frame, self.drawn) = (self.frame + 1, (0, 0));
        if self.frame.is_multiple_of(16) {
            self.ladders.sweep(self.frame);
            self.meshes.sweep(self.frame);
            self.pictures.sweep(self.frame);
        }
    }

    pub fn mesh(&mut self, mesh: &Arc<Mesh>, needs_uv: bool) -> Rc<Ladder> {
        let whole = self.meshes.get(mesh.id, self.frame, || GpuMesh::new(mesh));
        self.ladders.get((mesh.id, needs_uv), self.frame, || Ladder::new(whole, needs_uv))
    }

    /// A list that is sent again only if the last picture did not use it too.
    pub fn list<T: bytemuck::Pod>(&mut self, list: &Arc<[T]>) -> Rc<Buffer> {
        let send = || {
            let buffer = self.spare_lists.pop().unwrap_or_default();
            buffer.stream(list);
            (buffer, Box::new(list.clone()) as Box<dyn Any>)
        };
        self.lists.get(list.as_ptr().addr(), self.frame, send).0.clone()
    }

    /// Data for this picture alone. Pictures are much alike, so each gets the last one's buffers in the same order.
    pub fn stream<T: bytemuck::Pod>(&mut self, data: &[T]) -> Rc<Buffer> {
        let buffer = self.streams.0.pop_front().unwrap_or_default();
        buffer.stream(data);
        self.streams.1.push_back(buffer.clone());
        buffer
    }

    /// `None` where it is more than the driver can hold.
    pub fn deform(&mut self, gl: &Gl, deform: &Deform) -> Option<Rc<GpuPicture>> {
        let make = || GpuPicture::Loaded(gl::Texture::table(&deform.records));
        (deform.records.len() <= 4096 * gl.largest_texture as usize)
            .then(|| self.pictures.get((deform.id, false), self.frame, make))
    }

    pub fn texture(&mut self, gl: &mut Gl, texture: &Texture, is_color: bool) -> GpuTexture {
        let is_color = is_color || !matches!(texture.picture, Picture::Flat(_));
        let is_refused = matches!(texture.picture, Picture::Target(..)) && self.check().is_err();
        let picture = self.pictures.get((digest(&texture.picture), is_color), self.frame, || match &texture.picture {
            Picture::Flat(image) => {
                let mut pixels = fitted(image, gl.largest_texture);
                imageops::flip_vertical_in_place(&mut pixels);
                GpuPicture::Loaded(gl::Texture::flat(&pixels, is_color))
            }
            Picture::Cube(faces) => {
                // OpenGL's cube maps are left-handed. Mirrored along Z, they can be sampled by world direction.
                let mirrored = [0, 1, 2, 3, 5, 4].map(|face| {
                    let pixels = fitted(&faces[face], gl.largest_texture);
                    if matches!(face, 2 | 3) {
                        imageops::flip_vertical(&pixels)
                    } else {
                        imageops::flip_horizontal(&pixels)
                    }
                });
                GpuPicture::Loaded(gl::Texture::cube(mirrored.each_ref()))
            }
            Picture::Target(_, size) => GpuPicture::Drawn(Target::black(
                gl,
                (*size).min(UVec2::splat(if is_refused { 1 } else { gl.largest_texture })),
            )),
        });
        GpuTexture { picture, wrap: texture.wrap, filter: texture.filter }
    }

    /// Render targets are the one thing that takes the driver's memory and none of the script's.
    pub fn check(&self) -> Result<()> {
        let texels = |(picture, _): &(Rc<GpuPicture>, u64)| match &**picture {
            GpuPicture::Drawn(target) => u64::from(target.texture.size.element_product()),
            GpuPicture::Loaded(_) => 0,
        };
        if self.pictures.0.values().map(texels).sum::<u64>() > MOST_TARGET_TEXELS {
            bail!("the render targets in use have more than {MOST_TARGET_TEXELS} pixels in all");
        }
        Ok(())
    }

    pub fn sampled<'a>(&'a self, texture: &'a GpuTexture) -> Value<'a> {
        self.sampled_as(texture, self.is_anisotropic)
    }

    /// For a texture that is seen face on, which gains nothing from anisotropy.
    pub fn sampled_flat<'a>(&'a self, texture: &'a GpuTexture) -> Value<'a> {
        self.sampled_as(texture, false)
    }

    fn sampled_as<'a>(&'a self, texture: &'a GpuTexture, anisotropic: bool) -> Value<'a> {
        let (GpuPicture::Loaded(stored) | GpuPicture::Drawn(Target { texture: stored, .. })) = &*texture.picture;
        Value::Texture(stored, &self.samplers[&(texture.wrap, texture.filter, anisotropic)])
    }

    /// A target that nothing else is holding.
    pub fn target(&mut self, size: UVec2, samples: u8) -> Rc<Target> {
        let is_free = |target: &Rc<Target>| {
            Rc::strong_count(target) == 1 && (target.texture.size, target.samples) == (size, samples)
        };
        let index = self.targets.iter().position(|(target, _)| is_free(target)).unwrap_or_else(|| {
            self.targets.push((Rc::new(Target::new(size, samples)), 0));
            self.targets.len() - 1
        });
        self.targets[index].1 = self.frame;
        self.targets[index].0.clone()
    }
}

/// The image, scaled down if the driver cannot take it.
fn fitted(image: &Image, largest: u32) -> RgbaImage {
    let size = image.size().min(UVec2::splat(largest));
    if size == image.size() { image.pixels.clone() } else { imageops::thumbnail(&image.pixels, size.x, size.y) }
}
