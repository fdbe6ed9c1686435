//! A look, worked out once into meshes, shader features, uniforms and pipeline state.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::Painter;
use super::gl::{Blending, Pipeline, Program, Value};
use super::programs::{GpuUniforms, Recipe};
use super::resources::{GpuMesh, GpuTexture};
use super::view::Extent;
use crate::assets::{Coverage, Hook, Piece, Shader, Texture};
use crate::base::{Color, Diagnostic};
use crate::world::Look;
use crate::world::material::{Billboard, Blend, Compare, Cull, Lighting, Material, Shading};

pub const SCENE: Recipe = Recipe { common: Some("material.glsl"), vertex: "scene.vert", fragment: "scene.frag" };

macro_rules! features {
    ($($field:ident $define:literal),*) => {
        /// The `#define`s of the scene shader.
        #[derive(Clone, Copy, Default)]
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
    spot_shadows "SPOT_SHADOWS", wide_shadows "WIDE_SHADOWS", mirror "MIRROR", texture "TEXTURE", normal_map "NORMAL_MAP", mapping "MAPPING",
    vertex_colors "VERTEX_COLORS", cutout "CUTOUT", unlit "UNLIT", highlights "HIGHLIGHTS", gouraud "GOURAUD",
    flat "FLAT", two_sided "TWO_SIDED", reflection "REFLECTION", additive "ADDITIVE", vertex_hook "VERTEX_HOOK",
    surface_hook "SURFACE_HOOK"
}

impl Features {
    pub fn with_hooks_of(self, shader: Option<&Shader>) -> Self {
        let has = |hook| shader.is_some_and(|shader| shader.has(hook)).into();
        Self { vertex_hook: has(Hook::Vertex), surface_hook: has(Hook::Surface), ..self }
    }

    /// Only what decides which pixels are covered.
    pub fn for_outline(self) -> Self {
        let cut = Self {
            cutout: 1,
            texture: self.texture,
            mapping: self.mapping,
            vertex_colors: self.vertex_colors,
            ..Self::default()
        };
        if self.cutout == 1 { cut } else { Self::default() }
    }
}

/// One piece of a model, with its material.
pub struct Surface {
    pub mesh: Rc<GpuMesh>,
    pub extent: Extent,
    pub features: Features,
    pub pipeline: Pipeline,
    pub casts_shadow: bool,
    pub color: Vec4,
    pub texture: Option<GpuTexture>,
    normal_map: Option<GpuTexture>,
    surroundings: Option<GpuTexture>,
    values: [(&'static str, Vec4); 8],
}

impl Surface {
    fn new(painter: &mut Painter, piece: &Piece, material: &Material, key: GroupKey, whole: Extent) -> Self {
        let finish = &*piece.finish;
        let texture = material.texture.as_ref().or(finish.texture.as_ref());
        let normal_map = material.normal_map.as_ref().or(finish.normal_map.as_ref());
        let coverage = texture.map_or(Coverage::Opaque, Texture::coverage);
        let color = finish.color.unwrap_or(Color::WHITE).linear();
        let is_faded = key.is_faded || color.w < 1.0;
        let is_partial = material.cutout.is_none() && (coverage == Coverage::Translucent || piece.mesh.translucent);
        let blending = match material.blend {
            Blend::Auto if is_faded || is_partial => Blending::Over,
            Blend::Auto | Blend::Off => Blending::Off,
            Blend::Alpha => Blending::Over,
            Blend::Add => Blending::Add,
        };
        let is_blended = blending != Blending::Off;
        let usual_cutout = coverage == Coverage::Cutout && !is_blended && material.blend == Blend::Auto;
        let cutout = material.cutout.map(|alpha| alpha.f32()).or(usual_cutout.then_some(0.5));
        let specular = material.specular.or(finish.specular).unwrap_or(Material::SPECULAR).linear().truncate();
        let shininess = material.shininess.or(finish.shininess).unwrap_or(Material::SHININESS).f32();
        let unlit = material.unlit.unwrap_or(finish.unlit);

        let features = Features {
            texture: texture.is_some().into(),
            normal_map: (normal_map.is_some() && material.shading != Shading::Gouraud).into(),
            mapping: material.mapping as u8,
            vertex_colors: (!piece.mesh.colors.is_empty()).into(),
            cutout: cutout.is_some().into(),
            unlit: unlit.into(),
            highlights: match material.lighting {
                Lighting::BlinnPhong if specular != Vec3::ZERO || material.shader.is_some() => 1,
                Lighting::Phong => 2,
                _ => 0,
            },
            gouraud: (material.shading == Shading::Gouraud && !unlit).into(),
            flat: (material.shading == Shading::Flat && !material.wireframe).into(),
            two_sided: (material.two_sided || material.cull != Cull::Back).into(),
            reflection: material.reflection.as_ref().map_or(0, |surroundings| match surroundings.size() {
                _ if surroundings.is_cube() => 2,
                size if size.x == 2 * size.y => 3,
                _ => 1,
            }),
            additive: (blending == Blending::Add).into(),
            ..Features::default()
        };
        let pipeline = Pipeline {
            blending,
            cull: if material.two_sided || material.wireframe { Cull::None } else { material.cull },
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
        let amounts =
            [cutout.unwrap_or(0.0), material.reflectivity.f32(), material.mirror.f32(), f32::from(is_blended)];
        let values = [
            ("sl_color", color),
            ("sl_specular", specular.extend(shininess)),
            ("sl_emission", material.emission.or(finish.emission).unwrap_or(Color::BLACK).linear()),
            ("sl_ambient_color", material.ambient.map_or(Vec4::ZERO, |ambient| ambient.linear().with_w(1.0))),
            ("sl_uv_transform", Vec4::new(su * x, sv * y, ou * x + u, ov * y + v)),
            ("sl_amounts", amounts.into()),
            ("sl_mesh_center", whole.center.extend(0.0)),
            ("sl_mesh_size", (whole.half * 2.0).max(glam::Vec3A::splat(1e-6)).extend(0.0)),
        ];
        let mut send = |texture: Option<&Texture>, is_color| {
            texture.map(|t| painter.resources.texture(&mut painter.gl, t, is_color))
        };
        let is_solid =
            !is_blended && pipeline.depth_write && pipeline.color_write && !key.is_held && !material.wireframe;
        Self {
            texture: send(texture, true),
            normal_map: send(normal_map, false),
            surroundings: send(material.reflection.as_ref(), true),
            mesh: painter.resources.mesh(&piece.mesh),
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

    /// It tests or writes in a way that makes the order of drawing matter.
    pub fn is_unusual(&self) -> bool {
        let Pipeline { depth_test, depth_write, color_write, stencil, .. } = self.pipeline;
        depth_test != Compare::LessEqual || depth_write == self.is_blended() || !color_write || stencil.is_some()
    }

    pub fn set_uniforms(&self, painter: &Painter, program: &Program) {
        for (name, value) in self.values {
            program.set(name, Value::Vec4(value));
        }
        let textures = [("sl_texture", &self.texture), ("sl_normal_map", &self.normal_map)];
        for (name, texture) in textures.into_iter().filter_map(|(name, texture)| Some((name, texture.as_ref()?))) {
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
}

pub struct Group {
    /// A digest of its look.
    pub id: u64,
    pub key: GroupKey,
    pub look: Arc<Look>,
    pub surfaces: Vec<Surface>,
    pub extent: Extent,
    pub casts_shadow: bool,
    /// The look's shader or, if that has an `error`, its last good version.
    pub shader: Option<Arc<Shader>>,
    pub error: Option<Diagnostic>,
    pub uniforms: GpuUniforms,
    /// Scratch space for culling: the pass that last met it, and its batch there.
    pub batch: Cell<(u64, usize)>,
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
            id: crate::base::digest(look),
            key,
            look: look.clone(),
            casts_shadow: surfaces.iter().any(|surface| surface.casts_shadow),
            surfaces,
            extent,
            shader,
            error,
            uniforms: GpuUniforms::new(painter, &material.uniforms),
            batch: Cell::default(),
        }
    }

    pub fn is_mirror(&self) -> bool {
        *self.look.material.mirror > 0.0
    }

    pub fn is_billboard(&self) -> bool {
        self.look.material.billboard != Billboard::Off
    }

    /// Its shader can put vertices anywhere, so it is never culled.
    pub fn is_unbounded(&self) -> bool {
        self.shader.as_ref().is_some_and(|shader| shader.moves_vertices())
    }
}
