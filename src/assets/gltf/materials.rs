//! glTF's physically based materials, as the nearest Blinn-Phong finish.

use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::{Info, MagFilter, WrappingMode};
use gltf::{Document, Material};
use rustc_hash::FxHashMap;

use super::data::{Data, Linked, follow};
use crate::assets::{Alpha, Filter, Finish, Image, Library, Picture, Texture, Wrap, patterns};
use crate::base::{Amount, Color, Real, Result, bail};

pub struct Finishes<'a> {
    document: &'a Document,
    data: &'a Data<'a>,
    library: &'a Library,
    made: FxHashMap<Option<usize>, Arc<Finish>>,
    images: FxHashMap<usize, Result<Arc<Image>>>,
}

fn base_texture<'a>(material: &Material<'a>) -> Option<Info<'a>> {
    match material.pbr_specular_glossiness() {
        Some(glossy) => glossy.diffuse_texture(),
        None => material.pbr_metallic_roughness().base_color_texture(),
    }
}

/// Which set of texture coordinates a material reads, and how it moves them. All its maps follow the first.
pub fn coordinates(material: &Material) -> (u32, Affine2) {
    let Some(info) = base_texture(material).or_else(|| material.emissive_texture()) else {
        return (0, Affine2::IDENTITY);
    };
    info.texture_transform().map_or((info.tex_coord(), Affine2::IDENTITY), |moved| {
        let transform =
            Affine2::from_scale_angle_translation(moved.scale().into(), -moved.rotation(), moved.offset().into());
        (moved.tex_coord().unwrap_or(info.tex_coord()), transform)
    })
}

impl<'a> Finishes<'a> {
    pub fn new(document: &'a Document, data: &'a Data<'a>, library: &'a Library) -> Self {
        Self { document, data, library, made: FxHashMap::default(), images: FxHashMap::default() }
    }

    pub fn get(&mut self, material: &Material) -> Arc<Finish> {
        let finish = match self.made.get(&material.index()) {
            Some(finish) => finish.clone(),
            None => Arc::new(material.index().map_or_else(Finish::default, |_| self.finish(material))),
        };
        self.made.entry(material.index()).or_insert(finish).clone()
    }

    fn finish(&mut self, material: &Material) -> Finish {
        let (color, highlight, roughness) = match material.pbr_specular_glossiness() {
            Some(glossy) => {
                (Vec4::from(glossy.diffuse_factor()), glossy.specular_factor().into(), 1.0 - glossy.glossiness_factor())
            }
            None => {
                let metal = material.pbr_metallic_roughness();
                let map = metal.metallic_roughness_texture().and_then(|info| self.texture(&info.texture()));
                let mean = map.as_ref().and_then(|map| map.image().ok()).map_or(Vec4::ONE, |image| image.mean());
                let color = Vec4::from(metal.base_color_factor());
                let highlight = Vec3::splat(0.3).lerp(color.truncate(), metal.metallic_factor() * mean.z);
                (color, highlight, metal.roughness_factor() * mean.y)
            }
        };
        let roughness = roughness.clamp(0.2, 1.0);
        let glow = Vec3::from(material.emissive_factor()) * material.emissive_strength().unwrap_or(1.0);
        let clearness = material.transmission().map_or(0.0, |glass| glass.transmission_factor().clamp(0.0, 1.0));
        let color = color.with_w(color.w * (1.0 - 0.75 * clearness));
        let alpha = match material.alpha_mode() {
            _ if clearness > 0.0 => Alpha::Blended,
            AlphaMode::Opaque => Alpha::Ignored,
            AlphaMode::Mask => Alpha::Cutout(Real(material.alpha_cutoff().unwrap_or(0.5).into())),
            AlphaMode::Blend => Alpha::Blended,
        };
        Finish {
            color: Some(Color::from_linear(if alpha == Alpha::Ignored { color.with_w(1.0) } else { color })),
            specular: Some(Color::from_linear((highlight * (1.0 - roughness).powi(2)).extend(1.0))),
            shininess: Some(Amount(f64::from(2.0 / roughness.powi(4)))),
            emission: Some(Color::from_linear(glow.extend(1.0))),
            texture: base_texture(material).and_then(|info| self.texture(&info.texture())),
            normal_map: material.normal_texture().and_then(|info| {
                let map = self.texture(&info.texture())?;
                Some(if info.scale() == 1.0 { map } else { map.redrawn(|image| image.bumps_as_normals(info.scale())) })
            }),
            emission_map: material.emissive_texture().and_then(|info| self.texture(&info.texture())),
            unlit: material.unlit(),
            two_sided: material.double_sided(),
            alpha,
            ..Finish::default()
        }
    }

    fn texture(&mut self, texture: &gltf::Texture) -> Option<Texture> {
        let as_webp = texture.extension_value("EXT_texture_webp").and_then(|webp| webp["source"].as_u64());
        let index = texture.source().map(|image| image.index()).or(as_webp.map(|index| index as usize));
        let (index, sampler) = (index.unwrap_or(usize::MAX), texture.sampler());
        let image = self.images.get(&index).cloned().unwrap_or_else(|| self.image(index));
        let wrap = match (sampler.wrap_s(), sampler.wrap_t()) {
            (WrappingMode::MirroredRepeat, _) | (_, WrappingMode::MirroredRepeat) => Wrap::Mirror,
            (WrappingMode::ClampToEdge, WrappingMode::ClampToEdge) => Wrap::Clamp,
            (WrappingMode::ClampToEdge, _) => Wrap::ClampX,
            (_, WrappingMode::ClampToEdge) => Wrap::ClampY,
            _ => Wrap::Repeat,
        };
        let filter = if sampler.mag_filter() == Some(MagFilter::Nearest) { Filter::Nearest } else { Filter::Linear };
        Some(match self.images.entry(index).or_insert(image).clone() {
            Ok(image) => Texture { picture: Picture::Flat(image), wrap, filter },
            Err(error) => {
                self.library.warn(error.with_note(format!("`{}` uses it", self.data.file)));
                patterns::stand_in()
            }
        })
    }

    fn image(&self, index: usize) -> Result<Arc<Image>> {
        let (Some(image), model) = (self.document.as_json().images.get(index), self.data.file) else {
            bail!("a texture has no image in a format that Sandlot reads");
        };
        let embedded = |bytes: &[u8]| Ok(Arc::new(Image { file: None, ..Image::decode(bytes, model)? }));
        match (image.buffer_view.and_then(|view| self.document.views().nth(view.value())), &image.uri) {
            (Some(view), _) => embedded(self.data.view(&view)?),
            (None, Some(uri)) => match follow(uri, model)? {
                Linked::Inline(bytes) => embedded(&bytes),
                Linked::File(file) => self.library.image(&file, Some(model)),
            },
            (None, None) => bail!("an image has no data"),
        }
    }
}
