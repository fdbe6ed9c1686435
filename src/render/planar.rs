//! Planar shadows: casters flattened onto the floor, with the stencil buffer to darken each pixel once.

use glam::{Mat4, Vec4};

use super::Painter;
use super::draw_list::{DrawList, Pass};
use super::features::Features;
use super::gl::{Blending, Pipeline};
use super::scene::Scene;
use super::view::{Frustum, View, ViewBlock};
use crate::world::material::{Compare, Stencil, StencilOp};

const SHADOW_BIT: u8 = 0x40;
/// Anything as low as this is part of the floor, and would lie in its own shadow.
const RUG_HEIGHT: f32 = 0.025;

pub fn draw(painter: &mut Painter, scene: &Scene, view: &View, block: &ViewBlock) {
    let (to_sun, floor) = (block.to_sun.truncate(), block.to_sun.w);
    if to_sun.y < 0.02 {
        return;
    }
    let slide = (to_sun / to_sun.y).extend(0.0);
    let flatten = Mat4::from_cols(Vec4::X, Vec4::Y - slide, Vec4::Z, Vec4::W + slide * floor);
    let frustum = View { view: view.view * flatten, ..*view }.frustum();
    let (list, draws) = DrawList::of(&scene.casters(view, &frustum, Some(floor + RUG_HEIGHT)), &frustum, |surface| {
        surface.casts_shadow
    });
    let flattened = |adjust| Pass {
        features: Features { flattened: 1, ..Features::default() },
        ..Pass::outlines(view, block, adjust)
    };
    let base = Pipeline { scissor: view.scissor, clip_plane: true, ..Pipeline::FLAT };

    // Mark where a shadow is not hidden by something in front of the floor.
    let stencil = Stencil::on_bit(SHADOW_BIT, Compare::Always, StencilOp::Replace);
    let mark = |_| Pipeline { depth_test: Compare::LessEqual, depth_bias: -1.5, color_write: false, stencil, ..base };
    list.draw_all(painter, &draws, flattened(&mark));

    let spared = scene.visible(view, |group| !group.look.material.receives_shadow && !group.key.is_held);
    let (spared_list, spared) = DrawList::of(&spared, &Frustum::EVERYTHING, |_| true);
    let stencil = Stencil::on_bit(SHADOW_BIT, Compare::Always, StencilOp::Zero);
    let unmark = |own| Pipeline { depth_write: false, color_write: false, stencil, ..own };
    spared_list.draw_all(painter, &spared, Pass::outlines(view, block, &unmark));

    // Darken the marks that have ground at the floor's height, and not empty space below it, clearing each.
    let stencil = Stencil::on_bit(SHADOW_BIT, Compare::Equal, StencilOp::Zero);
    let darken = |_| Pipeline {
        depth_test: Compare::GreaterEqual,
        depth_bias: 1.5,
        blending: Blending::Multiply,
        stencil,
        ..base
    };
    list.draw_all(painter, &draws, flattened(&darken));
}
