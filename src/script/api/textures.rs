//! Textures from files and from numbers.

use std::sync::Arc;

use glam::dvec3;
use rhai::{Dynamic, ImmutableString};

use super::hud::{as_text, text_style};
use crate::assets::patterns::{self, Sweep};
use crate::assets::shapes::Primitive;
use crate::assets::{Finish, Geometry, Model, Picture, Piece, Texture};
use crate::base::{Color, Positive, Result, count};
use crate::script::{Api, Live, Options, ok};

fn sampled(texture: Texture, mut options: Options) -> Result<Texture> {
    let (wrap, filter) = (options.or("wrap", texture.wrap)?, options.or("filter", texture.filter)?);
    options.finish(Texture { wrap, filter, ..texture })
}

fn lettering(live: &mut Live, text: &Dynamic, mut options: Options) -> Result<(Texture, f32)> {
    let (style, background) = (text_style(&mut options, 64.0)?, options.or("background", Color::CLEAR)?);
    options.finish(())?;
    let (text, sizes) = (as_text(text), [style.size, style.width.unwrap_or(0.0), style.outline].map(f32::to_bits));
    let recipe = ("text", &text, &style.font, sizes, [style.color, style.outline_color, background], style.align);
    Ok((live.patterns.get(recipe, || patterns::text(&mut live.typesetter, &text, &style, background))?, style.size))
}

pub fn declare(api: &mut Api) {
    api.function(
        "load_texture(path, options?)",
        "Reads a PNG, JPEG, GIF, BMP, TGA, WebP or HDR image. The options are those of `sampled`.",
        r#"load_texture("builtin:assets/cobbles.png")"#,
        |live: &mut Live, path: ImmutableString, options: Options| {
            sampled(Texture::new(Picture::Flat(live.library.image(&live.locate(&path), None)?)), options)
        },
    );
    api.function(
        "texture.sampled(options)",
        "The same image with another `wrap` (`repeat`, `clamp`, `clamp_x`, `clamp_y` or `mirror`) or `filter` (`linear` or `nearest`).",
        r#"bricks.sampled(#{ wrap: "mirror", filter: "nearest" })"#,
        sampled,
    );
    api.read_only("texture.size", "Its width and height in pixels.", "bricks.size.x", |_, texture: Texture| {
        texture.size().as_dvec2()
    });
    api.function(
        "texture.texel(x, y)",
        "The colour of a pixel, from the top left.",
        "bricks.texel(0, 0)",
        |texture: Texture, x: i64, y: i64| {
            let last = texture.size().as_usizevec2() - 1;
            let (x, y) = (count("x", x, 0..=last.x)?, count("y", y, 0..=last.y)?);
            ok(Color::from_bytes(texture.image()?.pixels.get_pixel(x as u32, y as u32).0))
        },
    );
    api.function(
        "cube_map(faces)",
        "Surroundings for a sky or a reflection, from six square textures as seen from inside: right, left, top, \
         bottom, front (-Z) and back.",
        "cube_map([bricks, bricks, bricks, bricks, bricks, bricks])",
        |faces: Vec<Texture>| Texture::cube(faces.iter().map(|face| face.image().cloned()).collect::<Result<_>>()?),
    );
    api.function(
        "render_target(name, width, height)",
        "A texture for a camera's `target`. The same name and size give the same texture.",
        r#"e.texture = render_target("monitor", 256, 256)"#,
        |name: Arc<str>, width: i64, height: i64| {
            let side = |what, length| count(what, length, 1..=4096).map(|length| length as u32);
            ok(Texture::new(Picture::Target(name, [side("the width", width)?, side("the height", height)?].into())))
        },
    );
    made(api);
}

fn made(api: &mut Api) {
    api.function(
        "checker_texture(first, second, cells?)",
        "A chequerboard, 2 cells across unless told.",
        r#"checker_texture("white", "gray", 8)"#,
        |live: &mut Live, first: Color, second: Color, cells: Option<i64>| {
            let cells = count("the number of cells", cells.unwrap_or(2), 1..=512)? as u32;
            live.patterns.get(("checker", first, second, cells), || Ok(patterns::checker(first, second, cells)))
        },
    );
    api.function(
        "gradient_texture(colors, direction?)",
        "Evenly spaced colours that run `down`, `right`, or `radial` from the centre.",
        r#"gradient_texture(["navy", "orange"], "right")"#,
        |live: &mut Live, colors: Vec<Color>, sweep: Option<Sweep>| {
            live.patterns.get(("gradient", &colors, sweep), || patterns::gradient(&colors, sweep.unwrap_or_default()))
        },
    );
    api.function(
        "noise_texture(dark, light, options?)",
        "Cloudy noise that tiles. Options: `blobs` across (8) and `seed`.",
        r#"noise_texture("darkgreen", "olive", #{ blobs: 16 })"#,
        |live: &mut Live, dark: Color, light: Color, mut options: Options| {
            let (blobs, seed) = (options.or("blobs", Positive(8.0))?, options.or("seed", 0_i64)?);
            options.finish(())?;
            live.patterns.get(("noise", dark, light, blobs, seed), || {
                Ok(patterns::noise(dark, light, blobs.f32().min(1e4), seed as i32))
            })
        },
    );
    api.function(
        "pixel_texture(rows)",
        "A texture from rows of colours, top row first, with `nearest` filtering.",
        r#"pixel_texture([["red", "white"], ["white", "red"]])"#,
        |rows: Vec<Vec<Color>>| patterns::pixels(&rows),
    );
    api.function(
        "text_texture(string, options?)",
        "Text as a clamped texture, with a margin of a quarter em. It takes the style options of `text` (`size` is 64 here) and a `background`.",
        r#"text_texture("EXIT", #{ background: "green" })"#,
        |live: &mut Live, text: Dynamic, options: Options| ok(lettering(live, &text, options)?.0),
    );
    api.function(
        "label(string, size, options?)",
        "Text as an unlit shape that faces +Z, with letters `size` metres to the em. Options as for `text_texture`.",
        r#"spawn(label("Start", 0.5), #{ billboard: "full" })"#,
        |live: &mut Live, text: Dynamic, size: Positive, options: Options| {
            let (texture, em) = lettering(live, &text, options)?;
            let metres = texture.size().as_dvec2() * *size / f64::from(em);
            let quad = live.primitives.sized(Primitive::Quad, dvec3(metres.x, metres.y, 1.0));
            let finish = Arc::new(Finish { texture: Some(texture), unlit: true, ..Finish::default() });
            let lettered = Geometry::new(vec![Piece { finish, ..quad.geometry.pieces[0].clone() }]);
            ok(Model { geometry: Arc::new(lettered), ..quad })
        },
    );
}
