//! Shadow maps for the sun and for spots.
//!
//! The sun has up to four square maps, each a quarter the width of the last, nested around the camera.
//! Their widths are powers of two and their centres move in whole texels of a grid that is fixed in the
//! world, so shadows do not shimmer. `shadow_cache.rs` keeps what has not changed.

use glam::camera::rh::{proj::opengl, view::look_to_mat4};
use glam::{Affine3, Mat4, UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::Painter;
use super::gl::{PixelRect, Texture};
use super::lamps::Lighting;
use super::scene::Scene;
use super::shadow_cache::Maps;
use super::view::View;

const SUN_TEXELS: u32 = 1536;
/// `material.glsl` has this too.
const SPOT_TEXELS: u32 = 1024;
/// How many times coarser the maps are at a softness of 1 than at 0.
const SOFTEST: f32 = 9.0;
const MOST_MAPS: usize = 4;
/// A map's centre is a multiple of its width over this. Coarse steps let it be kept while the camera moves.
const STEPS_ACROSS: f32 = 16.0;

#[derive(Default)]
pub struct ShadowMaps {
    sun: Maps,
    spots: Maps,
    /// How many of the sun's maps, and of the spots'.
    in_use: (usize, usize),
    /// Where each of the sun's maps last was.
    centers: [Vec2; MOST_MAPS],
}

fn power_of_two_above(length: f32) -> f32 {
    length.max(0.25).log2().ceil().exp2()
}

fn looking_along(direction: Vec3, from: Vec3) -> Mat4 {
    look_to_mat4(from, direction, if direction.y.abs() > 0.999 { Vec3::NEG_Z } else { Vec3::Y })
}

impl ShadowMaps {
    pub fn textures(&self) -> (Option<&Texture>, Option<&Texture>) {
        (self.sun.texture().filter(|_| self.in_use.0 > 0), self.spots.texture().filter(|_| self.in_use.1 > 0))
    }

    /// Each map in use, with its layer and whether it is a spot's.
    pub fn layers(&self) -> Vec<(&Texture, usize, bool)> {
        let kinds = [(self.sun.texture(), self.in_use.0, false), (self.spots.texture(), self.in_use.1, true)];
        let present = kinds.into_iter().filter_map(|(texture, count, is_spot)| Some((texture?, count, is_spot)));
        present.flat_map(|(texture, count, is_spot)| (0..count).map(move |layer| (texture, layer, is_spot))).collect()
    }

    /// Draws the maps that `camera` needs, and enters them in the lighting. The sun's reach `distance`, if given.
    pub fn update(
        &mut self,
        painter: &mut Painter,
        scene: &Scene,
        camera: &View,
        lighting: &mut Lighting,
        distance: Option<f32>,
    ) {
        let has_sun =
            distance.is_some_and(|distance| self.update_sun(painter, scene, camera, lighting, distance).is_some());
        self.update_spots(painter, scene, lighting);
        self.in_use =
            (if has_sun { lighting.block.last_cascade as usize + 1 } else { 0 }, lighting.casting_spots.len());
    }

    fn update_sun(
        &mut self,
        painter: &mut Painter,
        scene: &Scene,
        camera: &View,
        lighting: &mut Lighting,
        distance: f32,
    ) -> Option<()> {
        let (block, softness) = (&mut lighting.block, lighting.sun_softness);
        let to_sun = block.to_sun.truncate();
        let rotation = looking_along(-to_sun, Vec3::ZERO);
        let casters = scene.caster_extent(&Affine3::from_mat4(rotation))?;
        let (eye, ahead) = (camera.eye(), -camera.axes().z_axis);
        let nearest = scene.nearest_caster(eye);

        // Texels are never finer than the sun's softness asks, as seen at the nearest caster.
        let height_seen = 2.0 / camera.projection.y_axis.y.abs() * if camera.is_orthographic() { 1.0 } else { nearest };
        let narrowest = (height_seen * (1.0 + SOFTEST * softness)).clamp(0.5, distance);
        let needed = casters.half.xy().max_element() * 2.0 / (0.92 - 1.0 / STEPS_ACROSS);
        let widest = power_of_two_above(needed.max(narrowest).min(1.6 * distance));
        // The finest map moves most often, and drawing it afresh is slow in software.
        let is_frugal = painter.gl.is_software() && scene.fineness.is_finite();
        let widths: Vec<f32> = (0..MOST_MAPS as i32 - i32::from(is_frugal))
            .map(|level| widest / 4_f32.powi(level))
            .filter(|width| *width >= narrowest.min(widest))
            .collect();

        let depth = power_of_two_above(casters.half.z * 2.5).max(widest / 8.0);
        let middle = (casters.center.z / depth * STEPS_ACROSS).round() * depth / STEPS_ACROSS;
        let (near, far) = (-middle - depth / 2.0, -middle + depth / 2.0);
        let to_sun_space = Mat4::from_translation(Vec3::Z * -near / depth)
            * Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0 / depth))
            * rotation;
        (block.to_sun_space, block.last_cascade) =
            ([0, 1, 2].map(|row| to_sun_space.row(row)), widths.len() as f32 - 1.0);
        self.sun.reserve(SUN_TEXELS, widths.len());
        for (layer, &width) in widths.iter().enumerate() {
            let around_camera = rotation.transform_point3(eye + ahead * nearest.max(0.35 * width)).xy();
            let wanted = if needed <= width { casters.center.xy() } else { around_camera };
            let snapped = |center: Vec2| (center / width * STEPS_ACROSS).round() * width / STEPS_ACROSS;
            // In play a map stays until the camera has got well away, so that it can be kept. A still has no past.
            let last = self.centers[layer];
            let stays =
                needed > width && scene.fineness.is_finite() && (wanted - last).abs().max_element() < width / 8.0;
            let center = snapped(if stays { last } else { wanted });
            self.centers[layer] = center;
            let cascade = Vec4::new(center.x, center.y, 1.0 / width, width / SUN_TEXELS as f32);
            block.cascades[..if layer == 0 { MOST_MAPS } else { widths.len() - layer }].fill(cascade);
            let (min, max) = (center - width / 2.0, center + width / 2.0);
            let projection = opengl::orthographic(min.x, max.x, min.y, max.y, near, far);
            let view = View::new(rotation, projection, PixelRect::whole(UVec2::splat(SUN_TEXELS)));
            self.sun.draw(painter, layer, (scene, (to_sun.y > 0.0).then_some(scene.floor)), &view, block);
        }
        Some(())
    }

    fn update_spots(&mut self, painter: &mut Painter, scene: &Scene, lighting: &mut Lighting) {
        lighting.casting_spots.truncate(MOST_MAPS);
        self.spots.reserve(SPOT_TEXELS, lighting.casting_spots.len());
        for (layer, &(place, cutoff)) in lighting.casting_spots.iter().enumerate() {
            let lamp = &mut lighting.block.lamps[place];
            let (half_angle, range) = ((cutoff + 0.02).min(1.4), lamp.extra.w);
            let projection = opengl::perspective(2.0 * half_angle, 1.0, (range / 200.0).min(0.1), range);
            let placed = looking_along(lamp.axis.truncate(), lamp.pos.truncate());
            let view = View::new(placed, projection, PixelRect::whole(UVec2::splat(SPOT_TEXELS)));
            (lamp.extra.y, lamp.extra.z) = (layer as f32, 2.0 * half_angle.tan() / SPOT_TEXELS as f32);
            lighting.block.to_spot_space[layer] = view.to_clip();
            let above = (view.eye().y > scene.floor).then_some(scene.floor);
            self.spots.draw(painter, layer, (scene, above), &view, &lighting.block);
        }
    }
}
