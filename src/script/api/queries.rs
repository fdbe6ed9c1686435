//! Questions about the colliders.

use std::sync::Arc;

use glam::DVec3;
use rhai::{Dynamic, Map};

use crate::base::{Amount, Result};
use crate::script::convert::{Ret, Several};
use crate::script::{Api, Arg, Live, Options};
use crate::world::{EntityHit, Filter, Ray, Volume};

pub fn declare(api: &mut Api) {
    api.function(
        "raycast(origin, direction, reach, options?)",
        "The first solid along a ray: `()`, or a map of `entity`, `point`, `normal` and `distance`. Queries see what was \
         spawned or moved a moment ago. Their options: `ignore` an entity or several, with their children; only these \
         `layers`; and `triggers: true` to see those too.",
        "raycast(e.pos, e.forward, 20, #{ ignore: e })",
        |live: &mut Live, origin: DVec3, direction: DVec3, reach: Amount, filter: Filter<'static>| {
            live.world.raycast(Ray::new(origin, direction)?, *reach, filter)
        },
    );
    api.function(
        "shapecast(volume, direction, reach, options?)",
        "The first solid that a sphere or box would meet if it moved. `distance` is how far it gets.",
        "shapecast(sphere_at(v, 0.5), vec3(0, -1, 0), 10)",
        |live: &mut Live, volume: Volume, direction: DVec3, reach: Amount, filter: Filter<'static>| {
            live.world.shapecast(&volume, direction, *reach, &filter)
        },
    );
    api.function(
        "overlapping(volume, options?)",
        "The solids that a sphere or box touches, oldest first.",
        r#"overlapping(sphere_at(e.pos, 5), #{ layers: "enemy" })"#,
        |live: &mut Live, volume: Volume, filter: Filter<'static>| live.world.overlapping(&volume, &filter),
    );
}

impl Arg for Filter<'_> {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        if value.is_unit() {
            return Ok(Self::default());
        }
        let mut options = Options::from_script(value)?;
        let filter = Self {
            ignore: options.or("ignore", Several(Vec::new()))?.0,
            layers: options.get("layers")?.map(|Several(layers): Several<Arc<str>>| layers),
            triggers: options.or("triggers", false)?,
            ..Self::default()
        };
        options.finish(filter)
    }
}

impl Ret for EntityHit {
    fn into_script(self) -> Result<Dynamic> {
        let mut hit: Map = self.hit.into_script()?.cast();
        hit.insert("entity".into(), Dynamic::from(self.entity));
        hit.into_script()
    }
}
