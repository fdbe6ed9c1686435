//! Colliders, rigid bodies, joints and characters.

use std::sync::Arc;

use glam::DVec3;
use rhai::{Dynamic, FnPtr, Map};

use super::fields::{Fields, fields};
use crate::base::{Result, bail};
use crate::script::convert::Several;
use crate::script::{Api, Live, Options, ok};
use crate::world::{Body, Character, Entity, Joint, JointKind, Kind, Listener, World};

impl Fields for Body {
    type Handle = Entity;

    fn read<R>(world: &World, entity: Entity, read: impl FnOnce(&Self) -> R) -> Result<R> {
        Ok(read(&world.body(entity)?))
    }

    fn write(world: &mut World, entity: Entity, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        world.change_body(entity, write)
    }
}

pub fn declare(api: &mut Api) {
    bodies(api);
    touches(api);
    joints(api);
    characters(api);
}

fn bodies(api: &mut Api) {
    api.field(
        [
            "entity.solid",
            "e.solid = true",
            "Gives it a collider that fits its shape and scale. See [physics](physics.md).",
        ],
        Body::is_solid,
        |body, solid| ok(solid).map(|solid| body.solid = Some(solid)),
    );
    fields! { api, Body, "entity" as "e":
        trigger = "true", "Gives it a collider that reports what enters it, and stops nothing.";
        mass = "2", "Kilograms, which make it a solid, rigid body that falls and tumbles; or `()`.";
        friction = "0", "0.6 unless set. Of two that touch, the lower counts.";
        bounce = "0.8", "From 0 to 1. Of two that touch, the higher counts.";
        drag = "0.5", "How fast a body loses speed: 0 unless set.";
        spin_drag = "2", "How fast it loses spin: 0.3 unless set.";
        roll_drag = "1", "The metres a second that it loses each second while it touches something, as a ball does on grass: 0 unless set.";
        gravity_scale = "0", "Multiplies gravity for a body or a character.";
        upright = "true", "Keeps a body from tipping over.";
        layer = r#""enemy""#, "A name for `ignores` and for queries: `default` unless set. A game can have 32.";
    }
    api.field(
        ["entity.ignores", r#"e.ignores = ["enemy"]"#, "The layers that it passes through."],
        |body: &Body| Several(body.ignores.clone()),
        |body, Several(layers): Several<Arc<str>>| ok(layers).map(|layers| body.ignores = layers),
    );
    api.read_only(
        "entity.asleep",
        "Whether a body has come to rest, and stayed so for a moment.",
        "e.asleep",
        World::is_asleep,
    );
    api.function(
        "entity.impulse(impulse, point?)",
        "Kicks a body, in newton-seconds, at its centre or at a point in the world. For a force, multiply by `dt`.",
        "e.mass = 1; e.impulse(vec3(0, 5, 0))",
        |live: &mut Live, entity: Entity, impulse: DVec3, point: Option<DVec3>| live.world.push(entity, impulse, point),
    );
}

fn touches(api: &mut Api) {
    let listen = |on_leave: bool| {
        move |live: &mut Live, entity: Entity, function: FnPtr| {
            let function = live.callable(function, 1)?;
            live.world.traits(entity)?;
            let listener = live.world.spawn(Kind::Timer, live.origin())?;
            live.world.attach(listener, Listener { on_leave });
            live.world.change_traits(listener, |traits| traits.parent = Some(entity))?;
            live.attached.insert(listener, function.into());
            ok(listener)
        }
    };
    api.function(
        "entity.on_touch(f)",
        "Calls `f(other)` whenever its collider starts to touch another, or enter a trigger. `cancel` the result to stop.",
        "e.trigger = true; e.on_touch(|other| other.despawn())",
        listen(false),
    );
    api.function(
        "entity.on_leave(f)",
        "Calls `f(other)` whenever that ends. `other` may have been despawned.",
        "e.on_leave(|other| print(other.alive))",
        listen(true),
    );
    api.read_only(
        "entity.contacts",
        "What it was touching after the last step: maps of `entity`, `point`, and the `normal` that points at this one (zero in a trigger).",
        "e.contacts.len()",
        |world, entity| {
            let seen = world.touches().iter().filter_map(|touch| Some((touch.point, touch.seen_from(entity)?)));
            let described = seen.filter(|(_, (other, _))| world.is_alive(*other)).map(|(point, (other, normal))| {
                let entries = [("entity", Dynamic::from(other)), ("point", Dynamic::from(point)), ("normal", Dynamic::from(normal))];
                Map::from_iter(entries.map(|(name, value)| (name.into(), value)))
            });
            world.traits(entity).map(|_| described.collect::<Vec<_>>())
        },
    );
}

fn joints(api: &mut Api) {
    api.function(
        "hinge(entity, other, point, axis, options?)",
        "Lets a body turn about an axis through a point in the world, fixed to `other` or, with `()`, to the world. \
         Options: `limits` as `[low, high]` radians from where it is now, and a `motor` speed. `despawn` the result to break it.",
        "e.mass = 1; hinge(e, (), vec3(0.5, 0, 0), vec3(0, 1, 0), #{ limits: [0, deg(90)] })",
        |live: &mut Live, entity: Entity, other: Option<Entity>, point: DVec3, axis: DVec3, mut options: Options| {
            let limits = match options.get::<Vec<f64>>("limits")?.as_deref() {
                None => None,
                Some(&[low, high]) => Some([low, high]),
                Some(_) => bail!("a hinge's `limits` are [low, high]"),
            };
            let joint = Joint { kind: JointKind::Hinge, ends: [Some(entity), other], limits, motor: options.get("motor")?, ..Joint::default() };
            live.world.join(options.finish(joint)?, point, axis, live.origin())
        },
    );
    api.function(
        "weld(entity, other)",
        "Fixes a body to another entity as they now stand or, with `()`, to the world.",
        "e.mass = 1; weld(e, ()).despawn()",
        |live: &mut Live, entity: Entity, other: Option<Entity>| {
            let point = live.world.to_world(entity)?.translation;
            live.world.join(Joint { ends: [Some(entity), other], ..Joint::default() }, point, DVec3::X, live.origin())
        },
    );
    fields! { api, Joint, "entity" as "e.mass = 1; let axle = hinge(e, (), e.pos, e.up); axle":
        motor = "2", "The radians a second at which a hinge drives itself, or `()`.";
    }
}

fn characters(api: &mut Api) {
    api.function(
        "entity.character(options?)",
        "Makes it an upright capsule that falls, slides along walls, climbs steps and slopes and rides platforms. It \
         is the size of its shape; the camera becomes the eyes of a person. Options: `radius`, `height`, `eye` (its \
         origin's height above its feet), `step` (0.35), `slope` (46°) and `jump` (5 m/s).",
        "camera.character(); camera.first_person()",
        |live: &mut Live, entity: Entity, mut options: Options| {
            let usual = live.world.character_for(entity)?;
            let character = Character {
                radius: options.or("radius", usual.radius)?,
                height: options.or("height", usual.height)?,
                eye: options.or("eye", usual.eye)?,
                step: options.or("step", usual.step)?,
                slope: options.or("slope", usual.slope)?,
                jump: options.or("jump", usual.jump)?,
                ground: None,
            };
            live.world.make_character(entity, options.finish(character)?)
        },
    );
    api.function(
        "entity.walk(velocity)",
        "Sets the level part of `vel`, leaving a jump or fall as it is. It walks on until told otherwise.",
        "e.character(); e.walk(e.forward * 3)",
        |live: &mut Live, entity: Entity, velocity: DVec3| live.world.walk(entity, velocity),
    );
    api.function(
        "entity.jump()",
        "Has a character jump if it is on the ground, and says whether it did.",
        "e.character(); e.jump()",
        |live: &mut Live, e: Entity| live.world.jump(e),
    );
    api.read_only(
        "entity.on_ground",
        "Whether a character is standing on something.",
        "e.character(); e.on_ground",
        |world, entity| ok(world.component::<Character>(entity)?.ground.is_some()),
    );
    api.read_only("entity.ground", "What it is standing on, or `()`.", "e.character(); e.ground", |world, entity| {
        ok(world.component::<Character>(entity)?.ground.map(|footing| footing.entity))
    });
}
