//! A look, worked out once into meshes, shader features, uniforms and pipeline state.

use std::cell::{Cell, RefCell};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::Painter;
use super::detail::{Ladder, Zoom};
use super::gl::{Blending, Pipeline, Program, Value};
use super::posture::GpuPosture;
use super::programs::{GpuUniforms, Recipe};
use super::resources::{GpuPicture, GpuTexture};
use super::view::Extent;
use crate::assets::shapes::Primitive;
use crate::assets::{Alpha, Coverage, Hook, Piece, Shader, Texture};
use crate::base::{Color, Diagnostic};
use crate::world::Look;
use crate::world::material::{Billboard, Blend, Compare, Cull, Lighting, Mapping, Material, Shading};

pub const SCENE: Recipe = Recipe { common: Some("material.glsl"), vertex: "scene.vert", fragment: "scene.frag" };

macro_rules! features {
    ($($field:ident $define:literal),*) => {
        /// The `#define`s of the scene shader.
        #[derive(Clone, Copy, Default, PartialEq)]
        pub struct Features {
            $(pub $field: u8),*
        }

        impl Features {
            pub fn defines(self) -> [(&'static str, u8); [$($define),*].len()] {
                [$(($define, self.$field)),*]
            }
        }
    };
}

features! {
    colored "COLORED", flattened "FLATTENED", clipped "CLIPPED", fog "FOG", lamps "LAMPS", sun_shadows "SUN_SHADOWS",
    spot_shadows "SPOT_SHADOWS", lavish "LAVISH", relay "RELAY", even "EVEN", faceted "FACETED", ambient_color "AMBIENT_COLOR", lamp_terms "LAMP_TERMS", lamp_cones "LAMP_CONES", mirror "MIRROR", texture "TEXTURE", normal_map "NORMAL_MAP", mapping "MAPPING", pixel_mapping "PIXEL_MAPPING",
    vertex_colors "VERTEX_COLORS", cutout "CUTOUT", unlit "UNLIT", highlights "HIGHLIGHTS", broad_highlights "BROAD_HIGHLIGHTS", gouraud "GOURAUD",
    flat "FLAT", two_sided "TWO_SIDED", reflection "REFLECTION", additive "ADDITIVE", vertex_hook "VERTEX_HOOK",
    surface_hook "SURFACE_HOOK", posed "POSED", specular_map "SPECULAR_MAP", emission_map "EMISSION_MAP"
}

impl Features {
    pub fn with_hooks_of(self, shader: Option<&Shader>) -> Self {
        let has = |hook| shader.is_some_and(|shader| shader.has(hook)).into();
        Self { vertex_hook: has(Hook::Vertex), surface_hook: has(Hook::Surface), ..self }
    }

    /// For a surface whose every face is one colour all over, which can be worked out at a corner.
    pub fn evened(self) -> Option<Self> {
        let Self { clipped, lavish, unlit, additive, .. } = self;
        let plain = Self { colored: 1, faceted: 1, clipped, lavish, unlit, additive, ..Self::default() };
        (self == plain).then_some(Self { even: 1, ..plain })
    }

    /// With as much relayed as fits in 32 varyings, counted generously.
    pub fn relayed(self) -> Self {
        let own = 4 + 2 * self.pixel_mapping + 5 * self.gouraud;
        let view = 6 + 4 * self.fog.max(self.mirror.min(1)) + 8 * self.sun_shadows;
        Self { relay: if (1..=4).contains(&self.lamps) && own + view + 3 * self.lamps <= 32 { 2 } else { 1 }, ..self }
    }

    /// Only what decides which pixels are covered.
    pub fn for_outline(self) -> Self {
        let cut = Self {
            cutout: 1,
            texture: self.texture,
            mapping: self.mapping,
            pixel_mapping: self.pixel_mapping,
            vertex_colors: self.vertex_colors,
            ..Self::default()
        };
        Self { posed: self.posed, ..if self.cutout == 1 { cut } else { Self::default() } }
    }
}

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
    fn new(painter: &mut Painter, piece: &Piece, material: &Material, key: GroupKey, whole: Extent) -> Self {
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

/// What entities must have in common to be drawn in one call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GroupKey {
    pub look: *const Look,
    /// Its colour has alpha.
    pub is_faded: bool,
    /// A negative scale has reversed its triangles.
    pub is_inside_out: bool,
    pub is_held: bool,
    /// The serial number of an animated entity, which is drawn alone.
    pub posed: Option<u32>,
}

pub struct Group {
    pub key: GroupKey,
    pub look: Arc<Look>,
    pub surfaces: Vec<Surface>,
    pub extent: Extent,
    pub casts_shadow: bool,
    /// The look's shader or, if that has an `error`, its last good version.
    pub shader: Option<Arc<Shader>>,
    pub error: Option<Diagnostic>,
    pub uniforms: GpuUniforms,
    pub posture: RefCell<Option<GpuPosture>>,
    /// Scratch space for culling: the pass that last met it, and its batch there.
    pub batch: Cell<(u64, usize)>,
    pub last_count: Cell<usize>,
    /// Those for which any of its meshes has a level of detail.
    pub zooms: Option<RangeInclusive<Zoom>>,
}

/// `None` where the very triangles can show: in flat or Gouraud shading, as lines, or through what moves vertices.
fn zooms(surfaces: &[Surface], key: GroupKey, material: &Material) -> Option<RangeInclusive<Zoom>> {
    let is_smooth = material.shading == Shading::Pixel && !material.wireframe && *material.mirror == 0.0;
    let is_rigid = key.posed.is_none() && material.shader.as_ref().is_none_or(|shader| !shader.moves_vertices());
    let each = surfaces.iter().filter_map(|surface| surface.meshes.zooms());
    let all = each.reduce(|a, b| *a.start().min(b.start())..=*a.end().max(b.end()));
    all.filter(|_| is_smooth && is_rigid && !surfaces.iter().any(Surface::is_unusual))
}

impl Group {
    pub fn new(painter: &mut Painter, key: GroupKey, look: &Arc<Look>) -> Self {
        let material = &look.material;
        let extent = look
            .geometry
            .as_ref()
            .map_or(Extent::of(crate::assets::Bounds::EMPTY), |geometry| Extent::of(geometry.bounds));
        let pieces =
            look.geometry.iter().flat_map(|geometry| &geometry.pieces).filter(|piece| !piece.mesh.indices.is_empty());
        let surfaces: Vec<Surface> = pieces.map(|piece| Surface::new(painter, piece, material, key, extent)).collect();
        let (shader, error) = material.shader.as_ref().map_or((None, None), |shader| {
            painter.programs.vet(SCENE, &Features::default().with_hooks_of(Some(shader)).defines(), shader)
        });
        Self {
            zooms: zooms(&surfaces, key, material),
            last_count: Cell::default(),
            key,
            look: look.clone(),
            casts_shadow: surfaces.iter().any(|surface| surface.casts_shadow),
            surfaces,
            extent,
            shader,
            error,
            uniforms: GpuUniforms::new(painter, &material.uniforms),
            batch: Cell::default(),
            posture: RefCell::default(),
        }
    }

    pub fn is_mirror(&self) -> bool {
        *self.look.material.mirror > 0.0
    }

    pub fn is_billboard(&self) -> bool {
        self.look.material.billboard != Billboard::Off
    }

    /// A shader or an animation can move or cut its mesh as time passes.
    pub fn is_restless(&self) -> bool {
        self.casts_shadow && (self.has_shaped_outline() || self.key.posed.is_some())
    }

    pub fn has_shaped_outline(&self) -> bool {
        let is_cut = || self.surfaces.iter().any(|surface| surface.features.cutout == 1);
        self.shader.as_ref().is_some_and(|shader| shader.shapes_outline() || shader.has(Hook::Surface) && is_cut())
    }

    /// Seen from outside, its front faces hide all its back faces.
    pub fn is_closed(&self) -> bool {
        let primitive = self.look.geometry.as_ref().and_then(|geometry| geometry.primitive);
        primitive.is_some_and(Primitive::is_closed)
            && !self.has_shaped_outline()
            && self.surfaces.iter().all(|s| s.features.cutout == 0)
    }

    /// Its shader can put vertices anywhere, so it is never culled.
    pub fn is_unbounded(&self) -> bool {
        self.shader.as_ref().is_some_and(|shader| shader.moves_vertices())
    }
}
