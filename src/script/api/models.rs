//! Models from files, and making one model from others.

use glam::{DMat4, DVec3};
use rhai::ImmutableString;

use crate::assets::{Derivation, Model, Placement};
use crate::base::Color;
use crate::script::convert::Splat;
use crate::script::{Api, Live, Options, ok};
use crate::world::{Entity, Volume, World};

pub fn declare(api: &mut Api) {
    api.function(
        "load_model(path, options?)",
        "Reads an [OBJ, glTF or GLB file](files.md), once however often it is asked for. Options, in the order they apply: \
         the file's `up` axis (`y`, `z` or `x`), a `rotation`, the length to `fit` its longest side to, a `scale`, and \
         where to `center` it (`file`, `middle` or `base`).",
        r#"load_model("builtin:scripts/chase/models/target.obj")"#,
        |live: &mut Live, path: ImmutableString, mut options: Options| {
            let usual = Placement::AS_IT_IS;
            let placement = Placement {
                up: options.or("up", usual.up)?,
                rotation: options.or("rotation", usual.rotation)?,
                fit: options.get("fit")?,
                scale: options.or("scale", Splat(usual.scale))?.0,
                center: options.or("center", usual.center)?,
            };
            ok(Model { geometry: live.library.placed_geometry(&live.locate(&path), options.finish(placement)?)?, size: DVec3::ONE })
        },
    );
    api.read_only(
        "model.area",
        "The area of its triangles. Shapes are models too.",
        "cube(1).area",
        |_, model: Model| model.area(),
    );
    api.read_only("model.bounds", "The box around it.", "pistol.bounds.min", |_, model: Model| {
        Volume::Box(model.bounds().or_point(DVec3::ZERO))
    });
    api.read_only("model.triangles", "How many triangles it has.", "pistol.triangles", |_, model: Model| {
        model.triangle_count()
    });
    api.read_only(
        "model.has_uvs",
        "Whether it has texture coordinates. Without them a texture needs a `mapping`.",
        "pistol.has_uvs",
        |_, model: Model| {
            model
                .geometry
                .pieces
                .iter()
                .flat_map(|piece| &piece.mesh.vertices)
                .any(|vertex| vertex.uv != glam::Vec2::ZERO)
        },
    );
    api.read_only(
        "model.parts",
        "The names of its objects or, if it has none, its groups.",
        "pistol.parts",
        |_, model: Model| model.parts().into_iter().map(str::to_owned).collect::<Vec<_>>(),
    );
    api.function(
        "model.part(name)",
        "One part, as a model.",
        r#"pistol.part("grip")"#,
        |model: Model, name: ImmutableString| model.part(&name),
    );
    api.function(
        "model.without(name)",
        "A copy that lacks one part.",
        r#"pistol.without("slide")"#,
        |model: Model, name: ImmutableString| {
            model.part(&name).map(|_| model.derive(&Derivation::Without(name.as_str().into())))
        },
    );
    api.function(
        "entity.part(name)",
        "A part of its model as a child entity, which moves separately and turns about its own centre. Animations no longer move it.",
        r#"spawn(pistol).part("slide").pos.z"#,
        |live: &mut Live, entity: Entity, name: ImmutableString| live.world.part(entity, &name, live.origin()),
    );
    api.function(
        "model.transformed(matrix)",
        "A copy with its vertices moved.",
        "cone(1, 2).transformed(translation(vec3(0, 1, 0)))",
        |model: Model, matrix: DMat4| model.transformed(matrix),
    );
    api.function(
        "model.painted(color)",
        "A copy in one colour, which it keeps when merged.",
        r#"cube(1).painted("red")"#,
        |model: Model, color: Color| model.derive(&Derivation::Painted(color)),
    );
    api.function(
        "merge(models)",
        "One model from an array of them.",
        "merge([cube(1), sphere(0.65)])",
        |models: Vec<Model>| Model::merged(&models),
    );
    api.property("entity.shape", "Its shape or model, or `()`.", "e.shape = sphere(1)", World::model, World::set_model);
}
