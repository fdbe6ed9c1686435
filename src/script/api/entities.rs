//! Spawning, finding and placing entities.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine3, DMat4, DQuat, DVec3};
use rhai::{Dynamic, ImmutableString, Map};

use super::crowds::Crowd;
use super::fields::fields;
use crate::assets::Model;
use crate::base::{Amount, Positive, Result, bail};
use crate::script::convert::{Several, Splat, mismatch};
use crate::script::declare::{Catalog, EntryKind, in_use, receiver};
use crate::script::report::unknown_property;
use crate::script::{Api, Arg, Live, ok};
use crate::world::{Emitter, Entity, Kind, Lens, Light, Motion, Pose, Sound, Traits, Volume, World};

/// Something other than a model that can be spawned.
#[derive(Clone, PartialEq)]
pub enum Blueprint {
    Group,
    Camera,
    Light(Light),
    Emitter(Emitter),
}

/// Other properties refine these or are measured from them, so a map sets them first.
const SET_FIRST: [&str; 5] = ["material", "matrix", "parent", "projection", "near"];

pub fn declare(api: &mut Api) {
    life(api);
    identity(api);
    data(api);
    placement(api);
    spaces(api);
}

fn set_all(catalog: &Catalog, live: &mut Live, entity: Entity, mut properties: Map) -> Result<()> {
    // Given together, `near` need only agree with the new `far`.
    if properties.contains_key("near") && properties.contains_key("far") {
        live.world.component_mut::<Lens>(entity)?.far = Positive(f32::MAX.into());
    }
    let first = SET_FIRST.map(|name| properties.remove_entry(name));
    let mut owner = Dynamic::from(entity);
    for (name, mut value) in first.into_iter().flatten().chain(properties) {
        let Some(set) = catalog.entity_setters.get(name.as_str()) else {
            return Err(unknown_property(&catalog.entries, "entity", &name));
        };
        set(live, &mut owner, &mut value).map_err(|error| error.for_value(&name))?;
    }
    Ok(())
}

fn spawn(catalog: &Catalog, live: &mut Live, what: Dynamic, properties: Option<Map>) -> Result<Entity> {
    let what = match what.try_cast_result::<Model>() {
        Ok(model) => Ok(model),
        Err(other) => Err(other
            .try_cast_result()
            .map_err(|other| mismatch("a shape or a model to spawn, such as cube(1)", &other))?),
    };
    let entity = live.world.spawn(Kind::Spawned, live.origin())?;
    match what {
        Ok(model) => live.world.set_model(entity, Some(model))?,
        Err(Blueprint::Group) => {}
        Err(Blueprint::Camera) => live.world.attach(entity, Lens::default()),
        Err(Blueprint::Light(light)) => live.world.attach(entity, light),
        Err(Blueprint::Emitter(emitter)) => live.world.attach(entity, emitter),
    }
    // A script that catches the error must not be left with half an entity.
    if let Err(error) = properties.map_or(Ok(()), |properties| set_all(catalog, live, entity, properties)) {
        live.world.despawn(entity)?;
        return Err(error);
    }
    Ok(entity)
}

fn life(api: &mut Api) {
    let catalog: Rc<RefCell<Catalog>> = api.catalog.clone();
    api.function(
        "spawn(what, properties?)",
        "Makes an entity from a shape, model, light, camera, emitter or group. The map sets any of its properties.",
        r#"spawn(cube(1), #{ pos: vec3(0, 1, 0), color: "tomato" })"#,
        move |live: &mut Live, what: Dynamic, properties: Option<Map>| spawn(&catalog.borrow(), live, what, properties),
    );
    let catalog = api.catalog.clone();
    api.function(
        "entity.set(properties)",
        "Sets several properties at once.",
        r#"e.set(#{ color: "gold", scale: 2 })"#,
        move |live: &mut Live, entity: Entity, properties: Map| set_all(&catalog.borrow(), live, entity, properties),
    );
    let catalog = api.catalog.clone();
    api.function(
        "set_all(entities, properties)",
        "Sets the same properties on every living entity of a [crowd](#crowds).",
        r#"set_all(entities(), #{ color: "gold" })"#,
        move |live: &mut Live, crowd: Crowd, properties: Map| {
            crowd.of(&live.world).into_iter().try_for_each(|e| set_all(&catalog.borrow(), live, e, properties.clone()))
        },
    );
    api.function(
        "group()",
        "Nothing to see: spawn it to be the parent of others.",
        "e.parent = spawn(group())",
        || Blueprint::Group,
    );
    api.function(
        "entity.despawn()",
        "Removes it and its children. Doing so twice is harmless.",
        "e.despawn()",
        |live: &mut Live, e: Entity| live.world.despawn(e),
    );
    api.read_only(
        "entity.alive",
        "False once it is despawned. Nothing else can then be used.",
        "e.alive",
        World::is_alive,
    );
    api.function(
        "entities()",
        "Every entity that the script spawned, oldest first.",
        "entities().len()",
        |live: &mut Live| live.world.spawned(),
    );
    api.function(
        "find(name)",
        "The oldest entity with this name, or `()`.",
        r#"find("door")"#,
        |live: &mut Live, name: ImmutableString| live.world.named(&name),
    );
    api.function(
        "entity(number)",
        "The entity that prints with this number, or `()`. It is meant for the console.",
        "entity(1) == camera",
        |live: &mut Live, number: i64| live.world.numbered(number),
    );
    api.function(
        "tagged(tag)",
        "The entities with this tag, oldest first.",
        r#"for coin in tagged("coin") { coin.yaw += 0.1 }"#,
        |live: &mut Live, tag: ImmutableString| live.world.tagged(&tag),
    );
}

fn identity(api: &mut Api) {
    fields! { api, Traits, "entity" as "e":
        name = r#""door""#, "A name for `find`. It also tells live editing which entity is which.";
        parent = "camera", "The entity that it moves with, or `()`. `pos`, the angles and `scale` are in the parent's space.";
        visible = "false", "Whether it and its children are drawn. A light or camera that is not visible is off.";
    }
    let set_tags = |traits: &mut Traits, tags: Option<Several<Arc<str>>>| {
        traits.tags = tags.map(|tags| tags.0.into());
        Ok(())
    };
    api.field(
        ["entity.tags", r#"e.tags = ["enemy", "flying"]"#, "Labels for `tagged`."],
        |traits: &Traits| Some(Several(traits.tags().to_vec())),
        set_tags,
    );
    api.field(
        ["entity.tag", r#"e.tag = "coin""#, "Its first tag. Setting this replaces all its tags."],
        |traits: &Traits| traits.tags().first().cloned(),
        move |traits, tag| set_tags(traits, tag.map(|tag| Several(vec![tag]))),
    );
    api.function(
        "entity.has_tag(tag)",
        "Whether it has this tag.",
        r#"e.has_tag("enemy")"#,
        |live: &mut Live, entity: Entity, tag: Arc<str>| ok(live.world.traits(entity)?.tags().contains(&tag)),
    );
    api.read_only(
        "entity.children",
        "The entities whose parent it is, oldest first.",
        "e.children.len()",
        |world, entity| world.traits(entity).map(|_| world.children(entity)),
    );
}

fn data_cell(live: &mut Live, entity: &Dynamic) -> Result<Dynamic> {
    let entity = receiver(entity)?;
    live.world.traits(entity)?;
    if live.world.kind(entity) == Kind::Timer {
        bail!("a timer has no `data`");
    }
    Ok(live.attached.entry(entity).or_insert_with(|| Dynamic::from_map(Map::new()).into_shared()).clone())
}

fn data(api: &mut Api) {
    let description = "The script's own map. Changes made through any handle to the entity stay.";
    api.document(EntryKind::Property, "entity.data", description, "e.data.hp = 3; e.data.hp -= 1");
    api.bind_raw("get$data", &[TypeId::of::<Entity>()], true, |live, arguments| {
        Some(data_cell(live, arguments[0])?).filter(|cell| !cell.is_locked()).ok_or_else(in_use)
    });
    api.bind_setter::<Entity>("data", |live, entity, value| {
        // After `e.data.hp = 1`, Rhai hands the map back while it still holds the cell, already changed.
        let is_written_back = live.attached.get(&receiver(entity)?).is_some_and(Dynamic::is_locked);
        if !is_written_back {
            *data_cell(live, entity)?.write_lock::<Dynamic>().ok_or_else(in_use)? = Map::from_script(value)?.into();
        }
        Ok(())
    });
}

fn placement(api: &mut Api) {
    api.property(
        "entity.pos",
        "Where it is. A move of over 3 m in one step is shown as a jump, not a glide.",
        "e.pos = vec3(0, 1, 0)",
        World::pos,
        World::set_pos,
    );
    fields! { api, Pose, "entity" as "e":
        yaw = "deg(90)", "The turn about Y. Positive turns left.";
        roll = "deg(10)", "The lean about its own Z. Positive leans left.";
    }
    api.property(
        "entity.pitch",
        "The tilt about its own X. Positive looks up. For a sound it is how fast and high it plays: 2 is an octave up.",
        "e.pitch = deg(10)",
        |world, entity| match world.kind(entity) {
            Kind::Sound => Ok(*world.component::<Sound>(entity)?.pitch),
            _ => Ok(world.pose(entity)?.pitch),
        },
        |world, entity, pitch| match world.kind(entity) {
            Kind::Sound => ok(Sound::checked_pitch(Positive::new(pitch)?)?)
                .and_then(|pitch| world.component_mut::<Sound>(entity).map(|sound| sound.pitch = pitch)),
            _ => world.pose_mut(entity).map(|pose| pose.pitch = pitch),
        },
    );
    fields! { api, Motion, "entity" as "e":
        vel = "vec3(0, 0, -2)", "Metres a second, added to `pos` in each step. Physics changes it for a body or a character.";
        spin = "vec3(0, 1, 0)", "Radians a second, added to `pitch` (x), `yaw` (y) and `roll` (z). For a body it is the angular velocity in the world.";
    }
    api.property(
        "entity.arena",
        "A box that it bounces around in: outside it, `vel` is turned back. Bodies and characters ignore this.",
        "e.arena = box_at(vec3(0, 0, 0), 40)",
        |world, entity| ok(world.motion(entity)?.arena.as_deref().copied().map(Volume::Box)),
        |world, entity, arena: Option<Volume>| match arena {
            Some(Volume::Box(bounds)) => world.set_arena(entity, Some(bounds)),
            Some(_) => bail!("expected a box along the axes, from `box_at` or `box_between`"),
            None => world.set_arena(entity, None),
        },
    );
    api.field(
        ["entity.scale", "e.scale = 2", "A vec3. Set it to one number to scale evenly."],
        |pose: &Pose| Splat(pose.scale),
        |pose, Splat(scale): Splat<DVec3>| ok(scale).map(|scale| pose.scale = scale),
    );
    api.field(
        [
            "entity.rotation",
            "e.rotation = quat(vec3(0, 1, 0), deg(45))",
            "`yaw`, `pitch` and `roll` as one quaternion.",
        ],
        Pose::rotation,
        |pose, rotation: DQuat| ok(rotation).map(|rotation| pose.set_rotation(rotation)),
    );
    api.property(
        "entity.matrix",
        "The model matrix, in the parent's space. Setting it resets the angles and `scale`, which then apply after it.",
        "e.matrix = translation(v) * rotation_y(1) * scaling(2)",
        World::matrix,
        World::set_matrix,
    );
    api.function(
        "entity.look_at(point)",
        "Turns its front (-Z) to a point in the world.",
        "camera.look_at(e.pos)",
        |live: &mut Live, entity: Entity, point: DVec3| live.world.look_at(entity, point),
    );
    api.function(
        "entity.turn_to(direction, angle)",
        "Changes its `yaw` by at most `angle`, the shorter way, to face a direction in its parent's space. A direction \
         with no level part leaves it as it is.",
        "e.turn_to(e.vel, 0.1)",
        |live: &mut Live, entity: Entity, direction: DVec3, angle: Amount| {
            live.world.pose_mut(entity).map(|pose| pose.turn_to(direction, *angle))
        },
    );
    api.also("look_at", |live: &mut Live, entity: Entity, other: Entity| {
        live.world.look_at(entity, live.world.to_world(other)?.translation)
    });
}

fn spaces(api: &mut Api) {
    api.property(
        "entity.forward",
        "The way its front faces, in the world. Setting it turns the entity.",
        "e.pos += e.forward * 0.1",
        |world, entity| world.axis(entity, DVec3::NEG_Z),
        // Rhai may write back what it read, which must not lose the roll.
        |world, entity, direction| {
            if world.axis(entity, DVec3::NEG_Z)? == direction { Ok(()) } else { world.aim(entity, direction) }
        },
    );
    api.read_only("entity.right", "The way its right side faces, in the world.", "e.right", |world, e| {
        world.axis(e, DVec3::X)
    });
    api.read_only("entity.up", "The way its top faces, in the world.", "e.up", |world, e| world.axis(e, DVec3::Y));
    api.property(
        "entity.world_pos",
        "Where it is in the world, whatever its parent.",
        "e.world_pos.y",
        |world, entity| Ok(world.to_world(entity)?.translation),
        World::set_world_pos,
    );
    api.read_only("entity.world_matrix", "From its own space to the world.", "e.world_matrix * v", |world, entity| {
        world.to_world(entity).map(DMat4::from)
    });
    api.function(
        "entity.to_world(point)",
        "A point or a ray, from its own space to the world.",
        "e.to_world(vec3(0, 0, -1))",
        |live: &mut Live, entity: Entity, point: DVec3| ok(live.world.to_world(entity)?.transform_point3(point)),
    );
    api.function(
        "entity.to_local(point)",
        "A point or a ray, from the world to its own space.",
        "e.to_local(camera.ray()).hit(e.local_bounds)",
        |live: &mut Live, entity: Entity, point: DVec3| ok(live.world.to_local(entity)?.transform_point3(point)),
    );
    api.also("to_world", |live: &mut Live, entity: Entity, ray: crate::world::Ray| {
        ray.transformed(live.world.to_world(entity)?)
    });
    api.also("to_local", |live: &mut Live, entity: Entity, ray: crate::world::Ray| {
        ray.transformed(live.world.to_local(entity)?)
    });
    api.read_only(
        "entity.bounds",
        "The box around it and its children, in the world.",
        "e.bounds.max.y",
        |world, entity| world.bounds(entity, world.to_world(entity)?).map(Volume::Box),
    );
    api.read_only(
        "entity.local_bounds",
        "The same box in its own space, before `scale`.",
        "e.local_bounds.size",
        |world, entity| world.bounds(entity, DAffine3::IDENTITY).map(Volume::Box),
    );
    api.read_only(
        "entity.oriented_bounds",
        "That box as it stands in the world, turned with it.",
        "e.oriented_bounds.contains(v)",
        |world, entity| ok(Volume::placed(world.bounds(entity, DAffine3::IDENTITY)?, world.to_world(entity)?)),
    );
}
