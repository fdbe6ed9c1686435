//! Saying once what happens to thousands of entities.

use glam::DVec3;
use rhai::{Array, Dynamic, ImmutableString};

use crate::base::{Amount, Positive, Result};
use crate::script::convert::mismatch;
use crate::script::{Api, Arg, Live};
use crate::world::{Entity, Volume, World};

pub(super) enum Crowd {
    Tagged(ImmutableString),
    Listed(Vec<Entity>),
}

impl Crowd {
    /// Those that are alive.
    pub fn of(self, world: &World) -> Vec<Entity> {
        match self {
            Self::Tagged(tag) => world.tagged(&tag),
            Self::Listed(list) => list.into_iter().filter(|entity| world.is_alive(*entity)).collect(),
        }
    }
}

impl Arg for Crowd {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        if value.is_string() {
            return Arg::from_script(value).map(Self::Tagged);
        }
        let items = value.read_lock::<Array>().ok_or_else(|| mismatch("a tag or an array of entities", value))?;
        let entity =
            |item: &Dynamic| item.read_lock().map(|e| *e).ok_or_else(|| mismatch("an entity in the array", item));
        items.iter().map(entity).collect::<Result<_>>().map(Self::Listed)
    }
}

pub fn declare(api: &mut Api) {
    api.function(
        "inside(entities, volume)",
        "Those whose position is in a sphere, a box or behind a plane. Here `entities` is a crowd: a tag, or an array \
         in which any that have been despawned are passed over. No colliders are needed.",
        r#"inside("enemy", sphere_at(e.pos, 3))"#,
        |live: &mut Live, crowd: Crowd, volume: Volume| live.world.inside(&crowd.of(&live.world), &volume),
    );
    api.function(
        "nearest(entities, point)",
        "The one nearest to a point, or `()`.",
        "nearest([e, lamp], v)",
        |live: &mut Live, crowd: Crowd, point: DVec3| live.world.nearest(&crowd.of(&live.world), point),
    );
    api.function(
        "head_for(entities, point, speed)",
        "Sets each one's `vel` towards a point, and its `yaw` to face that way. Call it in each step to give chase.",
        r#"head_for("enemy", e.pos, 3)"#,
        |live: &mut Live, crowd: Crowd, point: DVec3, speed: Amount| {
            live.world.head_for(&crowd.of(&live.world), point, *speed)
        },
    );
    api.function(
        "keep_apart(entities, distance)",
        "Nudges those that are closer than this away from one another. Call it in each step.",
        r#"keep_apart("enemy", 0.8)"#,
        |live: &mut Live, crowd: Crowd, distance: Positive| live.world.keep_apart(&crowd.of(&live.world), *distance),
    );
    api.function(
        "despawn_all(entities)",
        "Despawns each one.",
        r#"despawn_all(inside("enemy", sphere_at(v, 5)))"#,
        |live: &mut Live, crowd: Crowd| crowd.of(&live.world).into_iter().try_for_each(|e| live.world.despawn(e)),
    );
}
