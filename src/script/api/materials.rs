//! How an entity's surface is lit, textured, blended and tested.

use glam::DVec2;
use rhai::{Dynamic, Map};

use super::fields::fields;
use crate::assets::Texture;
use crate::base::{Choice, Color, Real, Result};
use crate::script::convert::{Ret, Splat};
use crate::script::{Api, Arg, Options, ok};
use crate::world::material::{Material, Stencil};
use crate::world::{Traits, World};

pub fn declare(api: &mut Api) {
    lighting(api);
    texturing(api);
    drawing(api);
}

fn lighting(api: &mut Api) {
    api.property(
        "entity.color",
        "The diffuse colour, which multiplies the model's own colours and the texture. Alpha below 1 sees through.",
        r#"e.color = "tomato""#,
        World::color,
        World::set_color,
    );
    api.property(
        "entity.material",
        "Sets `specular`, `shininess` and, except for the first three, `color`, from a preset: `plastic`, `matte`, \
         `rubber`, `glass`, `gold`, `silver`, `bronze`, `brass`, `copper`, `chrome`, `steel`, `jade`, `ruby`, \
         `emerald`, `pearl` or `obsidian`.",
        r#"e.material = "gold""#,
        |world, entity| Ok(world.look(entity)?.material.preset),
        |world, entity, preset| preset.map_or(Ok(()), |preset| world.apply_preset(entity, preset)),
    );
    fields! { api, Material, "entity" as "e":
        ambient = r#""navy""#, "The colour that it shows in ambient light. `()` means the same as `color`.";
        specular (or Material::SPECULAR) = r#""white""#, "The colour of highlights. `()` leaves it to the model, as for the next three.";
        shininess (or Material::SHININESS) = "80", "The exponent that tightens highlights.";
        emission (or Color::BLACK) = r#""orange""#, "A glow of its own, which lights nothing else.";
        unlit (or false) = "true", "Shows its colour as it is, whatever the lights.";
        lighting = r#""phong""#, "`blinn_phong`, `phong`, or `lambert` for no highlights.";
        shading = r#""gouraud""#, "Where lighting is worked out: for each `pixel`, at the vertices (`gouraud`), or with each face's own normal (`flat`).";
        two_sided = "true", "Draws and lights the backs of faces too.";
        wireframe = "true", "Draws only the edges of its triangles.";
        casts_shadow (or true) = "false", "Unless set, it does if it is opaque or cut out, and writes colour and depth.";
        receives_shadow = "false", "Whether shadows fall on it. False on a mirror also keeps them off what lies under it.";
    }
}

fn texturing(api: &mut Api) {
    fields! { api, Material, "entity" as "e":
        texture (check each Texture::flat) = "bricks", "The image on its surface, in place of the model's own.";
        normal_map (check each Texture::flat) = r#"load_texture("builtin:assets/bricks_normal.png")"#, "Bumps, in tangent space with green up. It needs shading for each pixel.";
        mapping = r#""box""#, "Where texture coordinates come from: the `mesh`; `planar` (from above) or `box`, with one repeat to a metre; `spherical` or `cylindrical`, wrapped once around Y.";
        reflection = r#"load_texture("builtin:assets/dusk_ball.png")"#, "Surroundings to reflect: a cube map, a panorama (twice as wide as high), or a sphere map. They take the hue of `specular`.";
        reflectivity = "0.5", "How much of the surface is `reflection`, from 0 to 1.";
        mirror = "0.6", "How much of a flat shape is a true reflection of the scene, from 0 to 1. Mirrors in the four largest planes in view work; the rest, and a mirror seen in a mirror, reflect only the sky's colours.";
    }
    let read = |[x, y]: [Real; 2]| DVec2::new(*x, *y);
    api.field(
        ["entity.texture_scale", "e.texture_scale = 4", "How many times the texture repeats: a vec2, or one number."],
        move |material: &Material| Splat(read(material.texture_scale)),
        |material, Splat(scale): Splat<DVec2>| {
            ok(scale).map(|scale| material.texture_scale = scale.to_array().map(Real))
        },
    );
    api.field(
        [
            "entity.texture_offset",
            "e.texture_offset.x += 0.01",
            "Slides the texture, in repeats. (0, 0) is its bottom left.",
        ],
        move |material: &Material| read(material.texture_offset),
        |material, offset: DVec2| ok(offset).map(|offset| material.texture_offset = offset.to_array().map(Real)),
    );
}

fn drawing(api: &mut Api) {
    fields! { api, Material, "entity" as "e":
        blend = r#""add""#, "`auto` blends if its colour or texture has partial alpha; or `alpha`, `add` or `off`. Blended things are drawn last, far to near.";
        cutout = "0.5", "Pixels with less alpha than this are not drawn. `()` means 0.5 for a texture with hard-edged holes.";
        billboard = r#""full""#, "`full` turns its +Z side to the camera, `upright` does so about Y alone; or `off`.";
        order = "1", "Entities of a lower order are drawn first.";
        cull = r#""front""#, "The faces that are not drawn: `back`, `front` or `none`.";
        depth_test = r#""always""#, "`less_equal`, `less`, `equal`, `not_equal`, `greater`, `greater_equal`, `always` or `never`.";
        depth_write (or true) = "false", "Unless set, it writes depth if it is not blended.";
        color_write = "false", "False draws only to the depth and stencil buffers.";
        stencil = r#"#{ test: "always", reference: 1, pass: "replace" }"#, "`()`, or a map of `test` (as `depth_test`, with `reference` on its left), `reference`, `read_mask` and `write_mask` (0 to 63), and what to do on `fail`, `depth_fail` and `pass`: `keep`, `zero`, `replace`, `increment`, `decrement` or `invert`.";
    }
    fields! { api, Traits, "entity" as "e":
        held = "true", "Draws it and its children over the scene, so that what is held in view never pokes through walls.";
    }
}

impl Arg for Stencil {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let (mut given, usual) = (Options::from_script(value)?, Self::default());
        let mut bits =
            |name, usual: u8| Self::checked_bits(given.or(name, usual.into())?).map_err(|e| e.for_value(name));
        let stencil = Self {
            reference: bits("reference", usual.reference)?,
            read_mask: bits("read_mask", usual.read_mask)?,
            write_mask: bits("write_mask", usual.write_mask)?,
            test: given.or("test", usual.test)?,
            fail: given.or("fail", usual.fail)?,
            depth_fail: given.or("depth_fail", usual.depth_fail)?,
            pass: given.or("pass", usual.pass)?,
        };
        given.finish(stencil)
    }
}

impl Ret for Stencil {
    fn into_script(self) -> Result<Dynamic> {
        let bits = [("reference", self.reference), ("read_mask", self.read_mask), ("write_mask", self.write_mask)];
        let operations = [("fail", self.fail), ("depth_fail", self.depth_fail), ("pass", self.pass)];
        let mut map = Map::from_iter(bits.map(|(name, bits)| (name.into(), i64::from(bits).into())));
        map.extend(operations.map(|(name, operation)| (name.into(), operation.name().into())));
        map.insert("test".into(), self.test.name().into());
        map.into_script()
    }
}
