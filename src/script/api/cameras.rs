//! Cameras.

use glam::{DVec2, DVec3};
use rhai::Dynamic;

use super::Blueprint;
use super::fields::fields;
use crate::base::Result;
use crate::script::convert::Ret;
use crate::script::{Api, Arg, Live};
use crate::world::{Entity, Lens, Rect, World};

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
        "entity.pick(point?)",
        "What a camera shows at a point of the screen, solid or not: `()`, or a hit as from `raycast`. It sees through additive glows.",
        "camera.pick(mouse_pos())",
        |live: &mut Live, camera: Entity, point: Option<DVec2>| {
            let middle = live.world.component::<Lens>(camera)?.area(live.world.input.screen).center();
            live.world.pick(camera, point.unwrap_or(middle))
        },
    );
    api.function(
        "entity.to_screen(point)",
        "Where a camera shows a point of the world, as a vec2, or `()` if it is behind the camera.",
        "camera.to_screen(e.pos)",
        |live: &mut Live, camera: Entity, point: DVec3| live.world.to_screen(camera, point),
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
