//! Spheres, boxes, planes and rays as values.

use glam::{DQuat, DVec3};
use rhai::{Dynamic, Map};

use crate::assets::Bounds;
use crate::base::{Amount, Result, bail};
use crate::script::convert::{Ret, Splat};
use crate::script::{Api, ok};
use crate::world::{Contact, Hit, Ray, Volume};

pub fn declare(api: &mut Api) {
    api.function(
        "sphere_at(center, radius)",
        "A sphere to test against. It is not drawn.",
        "sphere_at(e.pos, 0.5)",
        |center: DVec3, radius: Amount| Volume::Sphere { center, radius: *radius },
    );
    api.function(
        "box_at(center, size)",
        "A box along the axes. `size` is a vec3 or one number.",
        "box_at(e.pos, 2)",
        |center: DVec3, Splat(size): Splat<DVec3>| Volume::Box(Bounds::centered(center, size.abs())),
    );
    api.function(
        "box_at(center, size, rotation)",
        "A box that is turned by a quaternion.",
        "box_at(v, 2, e.rotation)",
        |center: DVec3, Splat(size): Splat<DVec3>, rotation: DQuat| {
            Volume::Turned(Bounds::centered(center, size.abs()), rotation)
        },
    );
    api.function(
        "box_between(corner, opposite)",
        "The same, by two corners.",
        "box_between(-v, v)",
        |a: DVec3, b: DVec3| Volume::Box(Bounds::around([a, b])),
    );
    api.function(
        "plane_at(point, normal)",
        "An endless plane. What lies behind it is inside it.",
        "plane_at(vec3(0, 0, 0), vec3(0, 1, 0))",
        Volume::plane,
    );
    api.read_only(
        "volume.center",
        "The middle of a sphere or box, or a plane's point.",
        "e.bounds.center",
        |_, volume: Volume| volume.center(),
    );
    api.read_only("volume.min", "A box's lowest corner.", "e.bounds.min", |_, volume: Volume| ok(volume.as_box()?.min));
    api.read_only("volume.max", "A box's highest corner.", "e.bounds.max", |_, volume: Volume| {
        ok(volume.as_box()?.max)
    });
    api.read_only(
        "volume.size",
        "A box's width, height and depth.",
        "e.bounds.size",
        |_, volume: Volume| match volume {
            Volume::Turned(bounds, _) => Ok(bounds.size()),
            _ => ok(volume.as_box()?.size()),
        },
    );
    api.read_only("volume.radius", "A sphere's radius.", "sphere_at(v, 2).radius", |_, volume: Volume| match volume {
        Volume::Sphere { radius, .. } => Ok(radius),
        _ => bail!("only a sphere has a radius"),
    });
    api.function(
        "volume.contains(point)",
        "Whether a point is inside it or on it.",
        "e.bounds.contains(v)",
        |volume: Volume, point: DVec3| volume.contains(point),
    );
    api.function(
        "volume.clamp(point)",
        "The nearest point that is inside it.",
        "e.pos = box_at(v, 10).clamp(e.pos)",
        |volume: Volume, point: DVec3| volume.clamp(point),
    );
    api.function(
        "volume.touches(other)",
        "Whether two volumes touch or overlap.",
        "e.bounds.touches(sphere_at(v, 1))",
        |a: Volume, b: Volume| ok(a.contact(&b)?.is_some()),
    );
    api.function(
        "volume.contact(other)",
        "`()`, or a map of `point`, `normal` and `depth`. Moving this volume by `normal * depth` parts the two. `other` can be a point.",
        "sphere_at(e.pos, 1).contact(e.bounds).depth",
        |a: Volume, b: Volume| a.contact(&b),
    );
    api.also("contact", |volume: Volume, center: DVec3| volume.contact(&Volume::Sphere { center, radius: 0.0 }));
    api.function(
        "ray(origin, direction)",
        "A half-line. The direction is normalised.",
        "ray(e.pos, e.forward)",
        Ray::new,
    );
    api.read_only("ray.origin", "Where it starts.", "camera.ray().origin", |_, ray: Ray| ray.origin);
    api.read_only("ray.direction", "The way it goes.", "camera.ray().direction", |_, ray: Ray| ray.direction);
    api.function(
        "ray.at(distance)",
        "The point that far along it.",
        "camera.ray().at(5)",
        |ray: Ray, distance: f64| ray.at(distance),
    );
    api.function(
        "ray.hit(volume)",
        "`()`, or a map of the first `point`, its `normal` and its `distance`. From inside a sphere or box that is 0.",
        "camera.ray().hit(e.bounds) != ()",
        |ray: Ray, volume: Volume| ray.hit(&volume),
    );
}

fn surface(point: DVec3, normal: DVec3, (name, measure): (&str, f64)) -> Result<Dynamic> {
    let mut map = Map::new();
    map.extend([
        (name.into(), measure.into()),
        ("normal".into(), Dynamic::from(normal)),
        ("point".into(), Dynamic::from(point)),
    ]);
    map.into_script()
}

impl Ret for Hit {
    fn into_script(self) -> Result<Dynamic> {
        surface(self.point, self.normal, ("distance", self.distance))
    }
}

impl Ret for Contact {
    fn into_script(self) -> Result<Dynamic> {
        surface(self.point, self.normal, ("depth", self.depth))
    }
}
