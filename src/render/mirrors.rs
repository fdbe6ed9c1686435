//! Planar mirrors. The scene is drawn again from the far side, inside a stencil of the mirror's shape, into a
//! picture of its own. The mirror then blends that in as one layer, so things behind one another do not show through.

use std::rc::Rc;

use glam::{Mat3, Mat4, Vec4};

use super::Painter;
use super::draw_list::{DrawList, Pass};
use super::gl::{Pipeline, PixelRect, Target, Texture};
use super::group::Group;
use super::scene::{Batch, Instance};
use super::stage::Stage;
use super::view::{Extent, Frustum, View};
use crate::world::material::{Compare, Stencil, StencilOp};

const MIRROR_BIT: u8 = 0x80;
/// Each plane costs another drawing of the scene. Mirrors in further planes show no reflection.
const MOST_PLANES: usize = 4;

#[derive(Default)]
pub struct Reflections(Vec<(Vec4, Rc<Target>)>);

fn is_same_plane(a: Vec4, b: Vec4) -> bool {
    a.abs_diff_eq(b, 2e-3)
}

impl Reflections {
    pub fn draw(painter: &mut Painter, stage: &Stage, view: &View, seen: &[Batch]) -> Self {
        let mut planes: Vec<(Vec4, PixelRect)> = Vec::new();
        let mirrors: Vec<&Batch> = seen.iter().filter(|batch| batch.group.is_mirror()).collect();
        for (group, instance) in mirrors.iter().flat_map(|batch| batch.instances.iter().map(|one| (&batch.group, one)))
        {
            let (plane, area) = (
                view.facing_plane(group.extent, &instance.transform),
                view.area_of(group.extent.transformed(&instance.transform)),
            );
            match planes.iter_mut().find(|(known, _)| is_same_plane(*known, plane)) {
                Some((_, so_far)) => *so_far = so_far.union(area),
                None => planes.push((plane, area)),
            }
        }
        planes.sort_by_key(|(_, area)| -area.size().element_product());
        planes.truncate(MOST_PLANES);

        let reflect = |(plane, area): (Vec4, PixelRect)| {
            let target = painter.resources.target(stage.canvas.size, stage.canvas.samples);
            target.canvas().begin(view.viewport);
            painter.gl.clear(Some(area), Some(stage.frame.settings.sky.background.linear()));
            stage.lighting.block.send(painter, view);
            mark(painter, stage, &View { scissor: Some(area), ..*view }, &mirrors, Compare::Always);

            let normal = plane.truncate();
            let flip = Mat3::IDENTITY - Mat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z) * 2.0;
            let mirrored = view.view * Mat4::from_translation(normal * -2.0 * plane.w) * Mat4::from_mat3(flip);
            // Clipping a hair in front keeps the mirror, and the ground that it lies on, out of its own picture.
            let (clip, mask) =
                (Some(plane - Vec4::W * 1e-3), Stencil::on_bit(MIRROR_BIT, Compare::Equal, StencilOp::Keep));
            let behind = View { view: mirrored, scissor: Some(area), clip, mask, ..*view };
            stage.draw_scene(painter, &behind, &stage.visible(&behind), &Self::default());
            target.resolve(&mut painter.gl);
            (plane, target)
        };
        Self(planes.into_iter().map(reflect).collect())
    }

    pub fn picture_for(&self, group: &Group, instance: &Instance, view: &View) -> Option<&Texture> {
        let plane = view.facing_plane(group.extent, &instance.transform);
        self.0.iter().find(|(known, _)| is_same_plane(*known, plane)).map(|(_, target)| &target.texture)
    }
}

fn mark(painter: &mut Painter, stage: &Stage, view: &View, mirrors: &[&Batch], depth_test: Compare) {
    let mut list = DrawList::default();
    let draws: Vec<_> = mirrors.iter().flat_map(|batch| list.add(batch, &Frustum::EVERYTHING, |_| true)).collect();
    let stencil = Stencil::on_bit(MIRROR_BIT, Compare::Always, StencilOp::Replace);
    let only_stencil =
        |own| Pipeline { depth_test, depth_write: false, color_write: false, wireframe: false, stencil, ..own };
    list.draw_all(painter, &draws, Pass::outlines(view, &stage.lighting.block, &only_stencil));
}

/// Keeps soft shadows off clear mirrors that ask for it, by drawing what lies under them again with none.
pub fn lift_shadows(painter: &mut Painter, stage: &Stage, view: &View, seen: &[Batch]) {
    let is_spared = |batch: &&Batch| batch.group.is_mirror() && !batch.group.look.material.receives_shadow;
    let mirrors: Vec<&Batch> = seen.iter().filter(is_spared).collect();
    let Some(extent) = Extent::around(mirrors.iter().map(|batch| batch.extent)) else { return };
    let view = View { scissor: Some(view.area_of(extent)), ..*view };
    mark(painter, stage, &view, &mirrors, Compare::LessEqual);

    let near = Extent { half: extent.half + 0.5, ..extent };
    let mut under = stage.visible(&view);
    under.retain(|batch| !batch.group.is_mirror() && batch.extent.touches(near));
    let (list, draws) = DrawList::of(&under, &view.frustum(), |surface| !surface.is_blended() && !surface.is_unusual());
    let inside = |own| Pipeline { stencil: Stencil::on_bit(MIRROR_BIT, Compare::Equal, StencilOp::Keep), ..own };
    list.draw_all(painter, &draws, Pass { sun_maps: None, spot_maps: None, ..stage.pass(&view, &inside) });
}
