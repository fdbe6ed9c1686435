//! The sun, point lights and spot lights.

use glam::DVec3;
use rhai::Dynamic;

use super::Blueprint;
use super::fields::fields;
use crate::base::Positive;
use crate::script::{Api, ok};
use crate::world::{Entity, Light, LightKind, World};

pub fn declare(api: &mut Api) {
    api.variable(
        "sun",
        "The light that every game starts with. It is an entity: set its `color`, `direction` or `visible`.",
        "sun.visible = false",
        Dynamic::from(Entity::SUN),
    );
    let light = |kind| move || Blueprint::Light(Light::new(kind));
    api.function(
        "point_light()",
        "A light to spawn that shines all around. It is the entity's `color`.",
        r#"spawn(point_light(), #{ pos: vec3(0, 2, 0), color: "orange", range: 8 })"#,
        light(LightKind::Point),
    );
    api.function(
        "spot_light()",
        "A light to spawn that shines in a cone from its front.",
        "spawn(spot_light(), #{ pos: vec3(0, 5, 0), direction: vec3(0, -1, 0) })",
        light(LightKind::Spot),
    );
    api.property(
        "entity.direction",
        "The way that the sun or a spot shines: the same as `forward`.",
        "sun.direction = vec3(1, -1, 0)",
        |world, entity| world.axis(entity, DVec3::NEG_Z),
        World::aim,
    );
    fields! { api, Light, "entity" as "lamp":
        intensity = "2", "Multiplies a light's colour.";
        attenuation (check each Light::checked_attenuation) = "vec3(1, 0.1, 0.03)", "The terms of 1 / (constant + linear·d + quadratic·d²). `()` fades smoothly to nothing at `range`.";
        cutoff (check Light::checked_cutoff) = "deg(25)", "The angle from a spot's axis to its edge.";
        exponent = "8", "Concentrates a spot on its axis, by this power of the cosine.";
        softness = "0", "The share of a spot's cone over which its edge fades. For the sun, how blurred its shadows are. It starts at 0.25.";
    }
    api.field(
        [
            "entity.range",
            "lamp.range = 30",
            "How far a light reaches: 15, or as far as its `attenuation` lets it show.",
        ],
        |light: &Light| Some(Positive(light.reach())),
        |light, range| ok(range).map(|range| light.range = range),
    );
    api.field(
        [
            "entity.shadows",
            "lamp.shadows = false",
            "Whether the sun or a spot casts shadows. The four nearest spots can.",
        ],
        |light: &Light| light.shadows,
        Light::set_shadows,
    );
}
