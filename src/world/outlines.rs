//! Lines that show what cannot be seen: bounds and lights.

use glam::{DQuat, DVec3};

use super::{Entity, LightKind, Volume, World};

impl World {
    pub fn outline_of(&self, entity: Entity) -> Vec<[DVec3; 2]> {
        let own = self.bounds(entity, glam::DAffine3::IDENTITY).ok().zip(self.to_world(entity).ok());
        let shown = |(bounds, placed): (crate::assets::Bounds, glam::DAffine3)| match bounds.size() {
            DVec3::ZERO => Volume::Sphere { center: placed.translation, radius: 0.15 },
            _ => Volume::placed(bounds, placed),
        };
        own.map(shown).map_or(Vec::new(), |volume| volume.edges())
    }

    /// The box that each thing with a shape is culled by.
    pub fn bounds_outlines(&self) -> impl Iterator<Item = [DVec3; 2]> {
        let boxed = |entity| Some(self.model(entity).ok()??.bounds().transformed(self.placement(entity)));
        self.all()
            .into_iter()
            .filter_map(boxed)
            .filter(|bounds| !bounds.is_empty())
            .flat_map(|bounds| Volume::Box(bounds).edges())
    }

    /// A point light's reach, a spot's cone, and the way that the sun shines on the origin.
    pub fn light_outlines(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.lights.iter().flat_map(|(entity, light)| {
            let placed = self.placement(*entity);
            let (center, axis) =
                (placed.translation, placed.transform_vector3(DVec3::NEG_Z).normalize_or(DVec3::NEG_Z));
            let rim = |step: u8| {
                let aside = DQuat::from_axis_angle(axis, f64::from(step) * std::f64::consts::TAU / 24.0)
                    * axis.any_orthonormal_vector();
                center + (axis * light.cutoff.cos() + aside * light.cutoff.sin()) * light.reach()
            };
            match light.kind {
                LightKind::Sun => vec![[DVec3::ZERO, axis * -10.0]],
                LightKind::Point => [0.1, light.reach()]
                    .into_iter()
                    .flat_map(|radius| Volume::Sphere { center, radius }.edges())
                    .collect(),
                LightKind::Spot => {
                    (0..24).map(|at| [rim(at), rim(at + 1)]).chain((0..4).map(|at| [center, rim(6 * at)])).collect()
                }
            }
        })
    }
}
