//! A piece of a look, worked out once into meshes, shader features, uniforms and pipeline state.

use std::ops::Range;
use std::rc::Rc;

use glam::{Vec3, Vec4};

use super::Painter;
use super::detail::Ladder;
use super::features::Features;
use super::gl::{Blending, Pipeline, Program, Value};
use super::group::GroupKey;
use super::posture::GpuPosture;
use super::resources::{GpuPicture, GpuTexture};
use super::view::Extent;
use crate::assets::{Alpha, Coverage, Piece, Texture};
use crate::base::Color;
use crate::world::material::{Blend, Compare, Cull, Lighting, Mapping, Material, Shading};

/// One piece of a model, with its material.
pub struct Surface {
    pub meshes: Rc<Ladder>,
    pub extent: Extent,
    pub features: Features,
    pub pipeline: Pipeline,
    pub casts_shadow: bool,
    pub color: Vec4,
    pub texture: Option<GpuTexture>,
    maps: [(&'static str, Option<GpuTexture>); 3],
    /// The records that pose its vertices, and which morphs they are for.
    deform: Option<(Rc<GpuPicture>, Range<usize>)>,
    surroundings: Option<GpuTexture>,
    values: [(&'static str, Vec4); 8],
}

impl Surface {
    pub fn new(painter: &mut Painter, piece: &Piece, material: &Material, key: GroupKey, whole: Extent) -> Self {
        let finish = &*piece.finish;
        let texture = material.texture.as_ref().or(finish.texture.as_ref());
        let normal_map = material.normal_map.as_ref().or(finish.normal_map.as_ref());
        let alpha = if material.texture.is_some() { Alpha::Unstated } else { finish.alpha };
        let coverage = match alpha {
            Alpha::Unstated => texture.map_or(Coverage::Opaque, Texture::coverage),
            Alpha::Ignored => Coverage::Opaque,
            Alpha::Cutout(_) => Coverage::Cutout,
            Alpha::Blended => Coverage::Translucent,
        };
        let two_sided = material.two_sided || finish.two_sided && material.cull == Cull::Back;
        let deform = piece.deform.as_ref().filter(|_| key.posed.is_some());
        let deform =
            deform.and_then(|deform| Some((painter.resources.deform(&painter.gl, deform)?, deform.morphs.clone())));
        let color = finish.color.unwrap_or(Color::WHITE).linear();
        let is_faded = key.is_faded || color.w < 1.0 && !matches!(alpha, Alpha::Cutout(_));
        let is_partial = material.cutout.is_none()
            && (coverage == Coverage::Translucent || piece.mesh.translucent && alpha == Alpha::Unstated);
        let blending = match material.blend {
            Blend::Auto if is_faded || is_partial => Blending::Over,
            Blend::Auto | Blend::Off => Blending::Off,
            Blend::Alpha => Blending::Over,
            Blend::Add => Blending::Add,
        };
        let is_blended = blending != Blending::Off;
        let usual_cutout = coverage == Coverage::Cutout && !is_blended && material.blend == Blend::Auto;
        let threshold = if let Alpha::Cutout(least) = alpha { least.f32() } else { 0.5 };
        let cutout = material.cutout.map(|alpha| alpha.f32()).or(usual_cutout.then_some(threshold));
        let specular = material.specular.or(finish.specular).unwrap_or(Material::SPECULAR).linear().truncate();
        let shininess = material.shininess.or(finish.shininess).unwrap_or(Material::SHININESS).f32();
        let unlit = material.unlit.unwrap_or(finish.unlit);

        let emission_map = finish.emission_map.as_ref().filter(|_| material.emission.is_none());
        let mentions = |word| material.shader.as_ref().is_some_and(|shader| shader.mentions(word));
        let is_faceted =
            piece.mesh.is_faceted && deform.is_none() && material.shader.as_ref().is_none_or(|s| !s.moves_vertices());
        let features = Features {
            texture: texture.is_some().into(),
            normal_map: (normal_map.is_some() && material.shading != Shading::Gouraud).into(),
            mapping: material.mapping as u8,
            pixel_mapping: matches!(
                (material.mapping, is_faceted),
                (Mapping::Spherical | Mapping::Cylindrical, _) | (Mapping::Box, false)
            )
            .into(),
            vertex_colors: (!piece.mesh.colors.is_empty()).into(),
            cutout: cutout.is_some().into(),
            unlit: unlit.into(),
            highlights: match material.lighting {
                Lighting::BlinnPhong if specular != Vec3::ZERO || mentions("specular") => 1,
                Lighting::Phong => 2,
                _ => 0,
            },
            broad_highlights: (shininess < 12.0 && specular != Vec3::ZERO || mentions("shininess")).into(),
            gouraud: (material.shading == Shading::Gouraud && !unlit).into(),
            flat: (material.shading == Shading::Flat && !material.wireframe).into(),
            two_sided: (two_sided || material.cull != Cull::Back).into(),
            reflection: material.reflection.as_ref().map_or(0, |surroundings| match surroundings.size() {
                _ if surroundings.is_cube() => 2,
                size if size.x == 2 * size.y => 3,
                _ => 1,
            }),
            faceted: is_faceted.into(),
            ambient_color: material.ambient.is_some().into(),
            posed: deform.is_some().into(),
            specular_map: finish.specular_map.is_some().into(),
            emission_map: emission_map.is_some().into(),
            additive: (blending == Blending::Add).into(),
            ..Features::default()
        };
        let pipeline = Pipeline {
            blending,
            cull: if two_sided || material.wireframe { Cull::None } else { material.cull },
            clockwise: key.is_inside_out,
            depth_test: material.depth_test,
            depth_write: material.depth_write.unwrap_or(!is_blended),
            // So that a puddle can lie exactly on the ground.
            depth_bias: if is_blended || *material.mirror > 0.0 { -0.5 } else { 0.0 },
            color_write: material.color_write,
            stencil: material.stencil,
            wireframe: material.wireframe,
            ..Pipeline::FLAT
        };
        let own_uv = finish.uv_transform.filter(|_| material.texture.is_none());
        let [su, sv, ou, ov] = own_uv.map_or([1.0, 1.0, 0.0, 0.0], |transform| transform.map(|value| value.f32()));
        let ([x, y], [u, v]) = (material.texture_scale.map(|s| s.f32()), material.texture_offset.map(|o| o.f32()));
        let amounts = [cutout.unwrap_or(0.0), material.reflectivity.f32(), material.mirror.f32(), 0.0];
        let values = [
            ("sl_color", color),
            ("sl_specular", specular.extend(shininess)),
            (
                "sl_emission",
                material.emission.or(finish.emission).unwrap_or(Color::BLACK).linear().with_w(is_blended.into()),
            ),
            ("sl_ambient_color", material.ambient.map_or(Vec4::ZERO, Color::linear)),
            ("sl_uv_transform", Vec4::new(su * x, sv * y, ou * x + u, ov * y + v)),
            ("sl_amounts", amounts.into()),
            ("sl_mesh_center", whole.center.extend(0.0)),
            ("sl_mesh_size", (whole.half * 2.0).max(glam::Vec3A::splat(1e-6)).extend(0.0)),
        ];
        let needs_uv = features.texture | features.normal_map | features.specular_map | features.emission_map == 1
            || material.shader.is_some();
        let mut send = |texture: Option<&Texture>, is_color| {
            texture.map(|t| painter.resources.texture(&mut painter.gl, t, is_color))
        };
        let is_solid =
            !is_blended && pipeline.depth_write && pipeline.color_write && !key.is_held && !material.wireframe;
        Self {
            texture: send(texture, true),
            maps: [
                ("sl_normal_map", send(normal_map, false)),
                ("sl_specular_map", send(finish.specular_map.as_ref(), true)),
                ("sl_emission_map", send(emission_map, true)),
            ],
            deform,
            surroundings: send(material.reflection.as_ref(), true),
            meshes: painter.resources.mesh(&piece.mesh, needs_uv),
            extent: Extent::of(piece.mesh.bounds),
            casts_shadow: material.casts_shadow.unwrap_or(is_solid),
            features,
            pipeline,
            color,
            values,
        }
    }

    pub fn is_blended(&self) -> bool {
        self.pipeline.blending != Blending::Off
    }

    /// One that does not is there only for its shadow.
    pub fn writes(&self) -> bool {
        self.pipeline.color_write || self.pipeline.depth_write || self.pipeline.stencil.is_some()
    }

    /// It tests or writes in a way that makes the order of drawing matter.
    pub fn is_unusual(&self) -> bool {
        let Pipeline { depth_test, depth_write, color_write, stencil, .. } = self.pipeline;
        depth_test != Compare::LessEqual || depth_write == self.is_blended() || !color_write || stencil.is_some()
    }

    pub fn set_uniforms(&self, painter: &Painter, program: &Program, posture: Option<&GpuPosture>) {
        if let Some(((records, morphs), posture)) = self.deform.as_ref().zip(posture)
            && let GpuPicture::Loaded(records) = &**records
        {
            let exact = &painter.resources.exact;
            program
                .set("sl_records", Value::Texture(records, exact))
                .set("sl_posture", Value::Texture(&posture.table, exact));
            program.set(
                "sl_layout",
                Value::Vec3([morphs.start, morphs.len(), posture.first_bone].map(|n| n as f32).into()),
            );
        }
        for (name, value) in self.values {
            program.set(name, Value::Vec4(value));
        }
        let textures = self.maps.iter().map(|(name, map)| (*name, map)).chain([("sl_texture", &self.texture)]);
        for (name, texture) in textures.filter_map(|(name, texture)| Some((name, texture.as_ref()?))) {
            program.set(name, painter.resources.sampled(texture));
        }
        if let Some(surroundings) = &self.surroundings {
            program.set("sl_surroundings", painter.resources.sampled_flat(surroundings));
        }
    }
}
