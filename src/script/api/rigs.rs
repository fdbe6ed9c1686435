//! Ready-made ways to steer a camera, or any entity.

use glam::DVec3;
use rhai::Dynamic;

use crate::base::{Positive, Result};
use crate::script::convert::{Several, mismatch};
use crate::script::{Api, Arg, Live, Options, ok};
use crate::world::{Bezier, Entity, FirstPerson, Focus, Follow, Orbit, Route, World};

/// Starts a rig once its options have all been read, and the glide to it if one is asked for.
fn start(
    live: &mut Live,
    entity: Entity,
    mut options: Options,
    rig: impl FnOnce(&mut World) -> Result<()>,
) -> Result<()> {
    let glide = options.get("glide")?;
    options.finish(glide)?.map_or(Ok(()), |seconds| live.world.start_glide(entity, seconds))?;
    rig(&mut live.world)
}

pub fn declare(api: &mut Api) {
    steered(api);
    watching(api);
    api.function(
        "entity.glide(seconds)",
        "Eases a camera's picture from what it shows now to wherever it is put next. Every rig takes a `glide` option \
         that does the same.",
        "camera.glide(1); camera.pos = v",
        |live: &mut Live, camera: Entity, seconds: Positive| live.world.start_glide(camera, seconds),
    );
    api.function(
        "entity.stop_rig()",
        "Ends its rig. Starting another does so too. Ending `first_person` or `fly` frees the mouse.",
        "camera.stop_rig()",
        |live: &mut Live, entity: Entity| live.world.stop_rig(entity),
    );
    api.read_only("entity.has_rig", "Whether a rig is steering it.", "camera.has_rig", |world, entity| {
        world.traits(entity).map(|_| world.has_rig(entity))
    });
}

fn steered(api: &mut Api) {
    let walker = |usual: FirstPerson| {
        move |live: &mut Live, entity: Entity, mut options: Options| {
            let rig = FirstPerson {
                speed: options.or("speed", usual.speed)?,
                sprint: options.or("sprint", usual.sprint)?,
                sensitivity: options.or("sensitivity", usual.sensitivity)?,
                flies: usual.flies,
            };
            start(live, entity, options, |world| world.start_first_person(entity, rig))
        }
    };
    api.function(
        "entity.first_person(options?)",
        "Captures the mouse, which turns it up to 89.4° from level, while WASD walks it on the level; a pad's sticks do \
         the same. A `character` also jumps on Space or A. This happens before `update`, which can correct it. Options: \
         `speed` (3), `sprint` (2, for Shift) and `sensitivity` (0.005).",
        "camera.first_person(#{ speed: 5 })",
        walker(FirstPerson::default()),
    );
    api.function(
        "entity.fly(options?)",
        "The same, but it moves the way it looks, with E and Q for up and down.",
        "camera.fly(#{ speed: 10 })",
        walker(FirstPerson { flies: true, ..FirstPerson::default() }),
    );
}

fn watching(api: &mut Api) {
    api.function(
        "entity.orbit(center, options?)",
        "Circles a point or an entity, from the side where it is now. A left drag, a captured mouse or the right stick \
         turns it and the wheel zooms, after `update`. Options: `offset`, `distance`, `min_distance` (0.2), \
         `max_distance` (500), `min_pitch`, `max_pitch` (below 0 keeps it above the centre), `sensitivity` and `avoid_walls`.",
        "camera.orbit(e, #{ offset: vec3(0, 1, 0), distance: 8 })",
        |live: &mut Live, entity: Entity, center: Focus, mut options: Options| {
            let (usual, distance) = (Orbit::default(), options.get("distance")?);
            let rig = Orbit {
                center: Focus { offset: center.offset + options.or("offset", DVec3::ZERO)?, ..center },
                min_distance: options.or("min_distance", usual.min_distance)?,
                max_distance: options.or("max_distance", usual.max_distance)?,
                min_pitch: options.or("min_pitch", usual.min_pitch)?,
                max_pitch: options.or("max_pitch", usual.max_pitch)?,
                sensitivity: options.or("sensitivity", usual.sensitivity)?,
                avoid_walls: options.or("avoid_walls", usual.avoid_walls)?,
                ..usual
            };
            start(live, entity, options, |world| world.start_orbit(entity, rig, distance))
        },
    );
    api.field(
        ["entity.distance", "camera.orbit(e); camera.distance = 3", "How far an orbiting entity is from its centre."],
        |rig: &Orbit| rig.distance,
        |rig, distance| ok(distance).map(|distance| rig.distance = distance),
    );
    api.function(
        "entity.follow(target, options?)",
        "Trails an entity and looks at it, coming in front of any solid that would hide it. Options: `offset` to look \
         at, `from` (0, 2, 5), `turns` (true) to swing with the target's yaw, `lag` (0.25 s) and `avoid_walls` (true).",
        "camera.follow(e, #{ from: vec3(0, 3, 6), glide: 1 })",
        |live: &mut Live, entity: Entity, target: Entity, mut options: Options| {
            let usual = Follow::default();
            let rig = Follow {
                center: Focus { entity: Some(target), offset: options.or("offset", DVec3::ZERO)? },
                from: options.or("from", usual.from)?,
                turns: options.or("turns", usual.turns)?,
                lag: options.or("lag", usual.lag)?,
                avoid_walls: options.or("avoid_walls", usual.avoid_walls)?,
                free: None,
            };
            if rig.from == DVec3::ZERO {
                crate::base::bail!("`from` cannot be zero: there would be no direction to look in");
            }
            start(live, entity, options, |world| world.start_follow(entity, rig))
        },
    );
    api.function(
        "entity.follow_path(curves, seconds, options?)",
        "Travels along a Bézier or an array of them, facing ahead, and then lets go. Options: `look_at` a point or an \
         entity, `ease` (`linear`) and `looping`.",
        r#"camera.follow_path(curve, 4, #{ look_at: e, ease: "in_out" })"#,
        |live: &mut Live, entity: Entity, Several(curves): Several<Bezier>, seconds: Positive, mut options: Options| {
            let (easing, looping) = (options.get("ease")?.unwrap_or_default(), options.or("looping", false)?);
            let rig = Route { curves, seconds, easing, looping, watches: options.get("look_at")?, elapsed: 0.0 };
            start(live, entity, options, |world| world.start_route(entity, rig))
        },
    );
}

impl Arg for Focus {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        match value.read_lock::<Entity>().map(|entity| *entity) {
            Some(entity) => Ok(Self { entity: Some(entity), offset: DVec3::ZERO }),
            None if value.is::<DVec3>() => Ok(Self { entity: None, offset: DVec3::from_script(value)? }),
            None => Err(mismatch("an entity or a vec3", value)),
        }
    }
}
