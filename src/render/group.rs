//! Entities that are drawn in one call for each surface.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Painter;
use super::detail::Zoom;
use super::features::{Features, SCENE};
use super::posture::GpuPosture;
use super::surface::Surface;
use super::uniforms::GpuUniforms;
use super::view::Extent;
use crate::assets::shapes::Primitive;
use crate::assets::{Hook, Shader};
use crate::base::Diagnostic;
use crate::world::Look;
use crate::world::material::{Billboard, Material, Shading};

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
