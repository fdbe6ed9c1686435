//! The frame's lights, as shaders read them.

use bytemuck::Zeroable;
use glam::{DVec3, Vec2, Vec3, Vec3A, Vec4};

use super::view::{Extent, Frustum, Lamp, ViewBlock};
use crate::world::{Entity, Frame, Light, LightKind};

/// With no more lamps than this, shaders have a fixed count of them.
const FEW: usize = 4;

pub struct Lighting {
    pub block: ViewBlock,
    /// The shader's `LAMPS`. It follows the scene and not the view, so that looking around compiles nothing.
    pub lamps: u8,
    /// A bit for each of a few lamps, or all bits for many: those with `attenuation` or an `exponent`, and the spots.
    pub terms: u8,
    pub cones: u8,
    pub sun_casts: bool,
    pub sun_softness: f32,
    pub has_fog: bool,
    /// The spots that want shadows, nearest first, as places in the block with their cut-offs.
    pub casting_spots: Vec<(usize, f32)>,
}

impl Lighting {
    pub fn gather(frame: &Frame, share: f32, eye: Vec3, frustum: &Frustum) -> Self {
        let mut block = ViewBlock::zeroed();
        let settings = &frame.settings;
        block.ambient =
            (settings.ambient.color.linear() * settings.ambient.intensity.f32()).with_w(settings.ambient.below.f32());
        block.time = (frame.time - f64::from(1.0 - share) * frame.dt) as f32;
        block.camera_pos = eye;
        let sky = &settings.sky;
        let fog_color = settings.fog.color.unwrap_or(if sky.visible { sky.horizon } else { sky.background });
        let gradient = if sky.visible && sky.texture.is_none() { [sky.top, sky.horizon] } else { [fog_color; 2] };
        [block.sky_top, block.sky_horizon] = gradient.map(|color| color.linear().map(f32::sqrt));
        block.fog_color = fog_color.linear();
        if let Some(end) = settings.fog.end {
            block.fog = Vec2::new(settings.fog.start.f32(), 1.0 / (end.f32() - settings.fog.start.f32()).max(1e-3));
        }

        let (mut lamps, mut sun_casts) = (Vec::new(), false);
        for (entity, light) in frame.lights.iter() {
            let (drawn, placed) = (frame.drawn(*entity), frame.between(*entity, share));
            let color = Vec4::from(drawn.color) * light.intensity.f32() * f32::from(drawn.visible);
            let axis = -placed.matrix3.z_axis.normalize_or(Vec3::Z);
            if *entity == Entity::SUN {
                (block.to_sun, block.sun_color) = ((-axis).extend(settings.graphics.shadow_floor as f32), color);
                sun_casts = light.shadows && color.truncate() != Vec3::ZERO;
            } else if drawn.visible {
                lamps.push((lamp(light, placed.translation, axis, color), light));
            }
        }
        let total = lamps.len();
        let bits = |has: fn(&Lamp) -> bool| match total {
            ..=FEW => lamps.iter().rev().fold(0, |bits, (lamp, _)| bits << 1 | u8::from(has(lamp))),
            _ => u8::MAX * u8::from(lamps.iter().any(|(lamp, _)| has(lamp))),
        };
        let (terms, cones) = (bits(|lamp| lamp.attenuation.w + lamp.extra.x > 0.0), bits(|lamp| lamp.axis.w > -2.0));
        if total > FEW {
            lamps.retain(|(lamp, _)| {
                frustum.touches(Extent { center: lamp.pos.truncate().into(), half: Vec3A::splat(lamp.extra.w) })
            });
            lamps.sort_by(|a, b| eye.distance(a.0.pos.truncate()).total_cmp(&eye.distance(b.0.pos.truncate())));
        }
        lamps.truncate(block.lamps.len());
        block.lamps.iter_mut().zip(&lamps).for_each(|(place, (lamp, _))| *place = *lamp);
        block.lamp_count = lamps.len() as i32;
        let casting = lamps.iter().enumerate().filter(|(_, (_, light))| light.shadows);
        Self {
            block,
            lamps: total.min(FEW + 1) as u8,
            terms,
            cones,
            sun_casts,
            sun_softness: frame.lights.get(&Entity::SUN).map_or(0.0, |sun| sun.softness.f32()),
            has_fog: settings.fog.end.is_some(),
            casting_spots: casting.map(|(place, (_, light))| (place, light.cutoff as f32)).collect(),
        }
    }
}

fn lamp(light: &Light, pos: Vec3, axis: Vec3, color: Vec4) -> Lamp {
    let (edge, exponent, softness) = if light.kind == LightKind::Spot {
        let edge = light.cutoff.cos();
        (edge, light.exponent.f32(), (light.cutoff * (1.0 - *light.softness)).cos() - edge)
    } else {
        (-2.0, 0.0, 0.0)
    };
    Lamp {
        pos: pos.extend(1.0 / light.reach() as f32),
        color: color.with_w(1.0 / softness.max(1e-5) as f32),
        axis: axis.extend(edge as f32),
        attenuation: light.attenuation.unwrap_or(DVec3::X).as_vec3().extend(light.attenuation.is_some().into()),
        extra: Vec4::new(exponent, -1.0, 0.0, light.reach() as f32),
    }
}
