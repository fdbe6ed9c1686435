//! Shadow maps that are drawn again only where their casters have changed.

use glam::Mat4;

use super::Painter;
use super::draw_list::{DrawList, Pass};
use super::gl::{DepthLayers, Pipeline, PixelRect, Texture};
use super::scene::Scene;
use super::view::{Extent, View, ViewBlock};
use crate::world::material::{Compare, Cull};

const MOST_PATCHES: usize = 24;

/// All but the casters that decides what a map holds.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    to_clip: Mat4,
    /// How many level planes are left out, as they have nothing below them.
    grounds: Option<usize>,
    fineness: f32,
}

#[derive(Default)]
pub struct Maps {
    layers: Option<DepthLayers>,
    /// For each, how it was last drawn, and after which update of the scene.
    drawn: Vec<Option<(Setting, u64)>>,
}

/// Rectangles that cover the `changes` and do not overlap, or one if there would be more than `most`.
fn patches(changes: &[Extent], view: &View, most: usize) -> Vec<PixelRect> {
    let (mut patches, frustum) = (Vec::<PixelRect>::new(), view.frustum_with(false));
    for mut area in changes.iter().filter(|extent| frustum.touches(**extent)).map(|extent| view.area_of(*extent)) {
        while let Some(met) = patches.iter().position(|patch| !patch.within(area).is_empty()) {
            area = area.union(patches.swap_remove(met));
        }
        patches.extend(Some(area).filter(|area| !area.is_empty()));
    }
    if patches.len() > most { patches.into_iter().reduce(PixelRect::union).into_iter().collect() } else { patches }
}

impl Maps {
    pub fn texture(&self) -> Option<&Texture> {
        self.layers.as_ref().map(|layers| &layers.texture)
    }

    pub fn reserve(&mut self, texels: u32, count: usize) {
        if self.drawn.len() < count {
            *self = Self { layers: Some(DepthLayers::new(texels, count)), drawn: vec![None; count] };
        }
    }

    /// Brings a map up to date with the casters that reach `above` a height.
    pub fn draw(
        &mut self,
        painter: &mut Painter,
        layer: usize,
        (scene, above): (&Scene, Option<f32>),
        view: &View,
        block: &ViewBlock,
    ) {
        let Some(layers) = &self.layers else { return };
        let setting =
            Setting { to_clip: view.to_clip(), grounds: above.map(|_| scene.grounds()), fineness: scene.fineness };
        let last = self.drawn[layer].replace((setting, scene.updates)).filter(|(was, _)| *was == setting);
        let stale = match (last.map(|(_, update)| scene.updates - update), &scene.changes) {
            (Some(0), _) => Vec::new(),
            // A graphics card pays more for a call than for the pixels that it saves.
            (Some(1), Some(changes)) => patches(changes, view, if painter.gl.is_software() { MOST_PATCHES } else { 1 }),
            _ => vec![view.viewport],
        };
        if stale.is_empty() {
            return;
        }
        layers.begin(layer);
        block.send(painter, view);
        for area in stale {
            let view = View { scissor: Some(area).filter(|area| *area != view.viewport), ..*view };
            let (is_sun, frustum) = (view.is_orthographic(), view.frustum_with(!view.is_orthographic()));
            painter.gl.clear(view.scissor, None);
            let (list, draws) = DrawList::of(&scene.casters(&view, &frustum, above), &frustum, |one| one.casts_shadow);
            for draw in draws {
                let depth_only = |own: Pipeline| Pipeline {
                    depth_test: Compare::LessEqual,
                    depth_write: true,
                    depth_bias: 1.5,
                    depth_clamp: is_sun,
                    clockwise: own.clockwise,
                    scissor: view.scissor,
                    // Both sides cast, so that a plane does, unless the outside has been cut away to show the inside.
                    cull: match own.cull {
                        Cull::Front => Cull::Front,
                        _ if is_sun && draw.group.is_closed() => Cull::Back,
                        _ => Cull::None,
                    },
                    ..Pipeline::FLAT
                };
                list.draw(painter, &draw, Pass { samples: 1, ..Pass::outlines(&view, block, &depth_only) });
            }
        }
    }
}
