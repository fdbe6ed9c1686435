//! An animated entity's bones and morph weights, as the vertex shader reads them.

use glam::Vec4;

use super::gl::Texture;
use super::view::Extent;
use crate::assets::Geometry;
use crate::world::Animator;

pub struct GpuPosture {
    pub extent: Extent,
    /// A weight for each morph, and then three rows for each bone.
    pub table: Texture,
    pub first_bone: usize,
}

impl GpuPosture {
    /// `None` for a model in which nothing can move.
    pub fn new(geometry: &Geometry, animator: &Animator, earlier: f64) -> Option<Self> {
        let (skeleton, root) = geometry.skeleton.as_ref()?;
        let posture = animator.posture(skeleton, earlier);
        let matrices = skeleton.bone_matrices(&posture, *root);
        let bounds = Some(skeleton.bounds(&matrices)).filter(|bounds| !bounds.is_empty())?;
        let rows = matrices.iter().flat_map(|matrix| [0, 1, 2].map(|row| matrix.row(row)));
        let table: Vec<Vec4> = posture.morphs.iter().map(|weight| Vec4::splat(*weight)).chain(rows).collect();
        Some(Self { extent: Extent::of(bounds), table: Texture::table(&table), first_bone: posture.morphs.len() })
    }
}
