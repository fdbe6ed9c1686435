//! Cameras and the rigs that steer them.

use glam::{DVec2, DVec3};
use rhai::Dynamic;

use super::Blueprint;
use super::fields::fields;
use crate::base::Result;
use crate::script::convert::Ret;
use crate::script::{Api, Arg, Live, Options, ok};
use crate::world::{Entity, FirstPerson, Lens, Orbit, Rect, World};

pub fn declare(api: &mut Api) {
    api.variable(
        "camera",
        "The main camera, an entity. It starts at (0, 2, 6), looking along -Z.",
        "camera.pos = vec3(4, 3, 6); camera.look_at(vec3(0, 0, 0))",
        Dynamic::from(Entity::CAMERA),
    );
    api.function(
        "extra_camera()",
        "Another camera to spawn. Give it a `viewport` or a `target`. Newer ones draw over older ones.",
        "spawn(extra_camera(), #{ viewport: [0.75, 0, 0.25, 0.25], pos: vec3(0, 9, 0), pitch: deg(-90) })",
        || Blueprint::Camera,
    );
    lens(api);
    picking(api);
    rigs(api);
}

fn lens(api: &mut Api) {
    fields! { api, Lens, "entity" as "camera":
        projection = r#""orthographic""#, "A camera's kind: `perspective` or `orthographic`.";
        fov (check Lens::checked_fov) = "deg(45)", "The angle from the bottom of a perspective view to its top. It starts at 60°.";
        view_height = "20", "The metres from the bottom of an orthographic view to its top. It starts at 10.";
        viewport (check Lens::checked_viewport) = "[0, 0, 0.5, 1]", "Where it draws: x, y, width and height, as fractions of the screen from the top left.";
        target (check each Lens::checked_target) = r#"render_target("view", 64, 64)"#, "A `render_target` to draw to in place of the screen, or `()`.";
    }
    api.field(
        [
            "entity.near",
            "camera.near = 0.5",
            "The distance at which it starts to see: 0.1 unless set. It can be negative if orthographic.",
        ],
        |lens: &Lens| lens.near,
        |lens, near| lens.set_depths(near, lens.far),
    );
    api.field(
        ["entity.far", "camera.far = 300", "The distance at which it stops: 1000 unless set."],
        |lens: &Lens| lens.far,
        |lens, far| lens.set_depths(lens.near, far),
    );
    api.property(
        "entity.view_matrix",
        "From the world to a camera's space. Setting it overrides the camera's place until it is set to `()`.",
        "camera.view_matrix = look_at(vec3(3, 3, 3), vec3(0, 0, 0), vec3(0, 1, 0))",
        |world, camera| world.view_matrix(camera).map(Some),
        |world: &mut World, camera, matrix| {
            world.component_mut::<Lens>(camera)?.view_matrix = matrix.map(Lens::checked_matrix).transpose()?;
            Ok(())
        },
    );
    api.property(
        "entity.projection_matrix",
        "From a camera's space to clip space. Setting it overrides `fov` and the rest until it is set to `()`.",
        "camera.projection_matrix = perspective(deg(50), 16.0 / 9, 0.1, 100)",
        |world, camera| world.projection_matrix(camera).map(Some),
        |world: &mut World, camera, matrix| {
            world.component_mut::<Lens>(camera)?.projection_matrix = matrix.map(Lens::checked_matrix).transpose()?;
            Ok(())
        },
    );
}

fn picking(api: &mut Api) {
    api.function(
        "entity.ray(point?)",
        "A camera's ray through a point of the screen, or through the middle of its view. It starts on the near plane.",
        "camera.ray(mouse_pos()).hit(e.bounds)",
        |live: &mut Live, camera: Entity, point: Option<DVec2>| {
            let middle = live.world.component::<Lens>(camera)?.area(live.world.input.screen).center();
            live.world.screen_ray(camera, point.unwrap_or(middle))
        },
    );
    api.function(
        "entity.to_screen(point)",
        "Where a camera shows a point of the world, as a vec2, or `()` if it is behind the camera.",
        "camera.to_screen(e.pos)",
        |live: &mut Live, camera: Entity, point: DVec3| live.world.to_screen(camera, point),
    );
}

fn rigs(api: &mut Api) {
    api.function(
        "entity.first_person(options?)",
        "Captures the mouse, which turns it up to 89.4° from level, while WASD walks it on the level. This happens \
         before `update`, which can correct it. Options: `speed` (3), `sprint` (2, for Shift) and `sensitivity` (0.005).",
        "camera.first_person(#{ speed: 5 })",
        |live: &mut Live, entity: Entity, mut options: Options| {
            let usual = FirstPerson::default();
            let rig = FirstPerson {
                speed: options.or("speed", usual.speed)?,
                sprint: options.or("sprint", usual.sprint)?,
                sensitivity: options.or("sensitivity", usual.sensitivity)?,
            };
            live.world.start_first_person(entity, options.finish(rig)?)
        },
    );
    api.function(
        "entity.orbit(center, options?)",
        "Circles a point or follows an entity, from the side where it is now. A left drag, or a captured mouse, turns \
         it and the wheel zooms, after `update`. Options: `offset`, `distance`, `min_distance` (0.2), `max_distance` \
         (500), `min_pitch`, `max_pitch` (below 0 keeps it above the centre) and `sensitivity`.",
        "camera.orbit(e, #{ offset: vec3(0, 1, 0), distance: 8 })",
        |live: &mut Live, entity: Entity, mut center: Dynamic, mut options: Options| {
            let (usual, target) = (Orbit::default(), center.read_lock::<Entity>().map(|target| *target));
            let point = if target.is_some() {
                DVec3::ZERO
            } else {
                Arg::from_script(&mut center).map_err(|e| e.for_value("center"))?
            };
            let distance = options.get("distance")?;
            let rig = Orbit {
                target,
                offset: point + options.or("offset", usual.offset)?,
                min_distance: options.or("min_distance", usual.min_distance)?,
                max_distance: options.or("max_distance", usual.max_distance)?,
                min_pitch: options.or("min_pitch", usual.min_pitch)?,
                max_pitch: options.or("max_pitch", usual.max_pitch)?,
                sensitivity: options.or("sensitivity", usual.sensitivity)?,
                ..usual
            };
            live.world.start_orbit(entity, options.finish(rig)?, distance)
        },
    );
    api.field(
        ["entity.distance", "camera.orbit(e); camera.distance = 3", "How far an orbiting entity is from its centre."],
        |rig: &Orbit| rig.distance,
        |rig, distance| ok(distance).map(|distance| rig.distance = distance),
    );
    api.function(
        "entity.stop_rig()",
        "Ends `first_person` or `orbit`.",
        "camera.stop_rig()",
        |live: &mut Live, entity: Entity| live.world.stop_rig(entity),
    );
}

impl Arg for Rect {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let [x, y, width, height] = Vec::<f64>::from_script(value)?[..] else {
            crate::base::bail!("expected four numbers: [x, y, width, height]");
        };
        Ok(Self { pos: DVec2::new(x, y), size: DVec2::new(width, height) })
    }
}

impl Ret for Rect {
    fn into_script(self) -> Result<Dynamic> {
        vec![self.pos.x, self.pos.y, self.size.x, self.size.y].into_script()
    }
}
