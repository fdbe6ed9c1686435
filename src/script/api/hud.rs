//! Text, shapes, images and widgets over the picture, and debug lines in the world.

use glam::{DVec2, DVec3, dvec2};
use rhai::{Dynamic, ImmutableString};

use crate::assets::{Align, Font, TextStyle, Texture};
use crate::base::{Amount, Color, Positive, Result, bail};
use crate::script::convert::Several;
use crate::script::{Api, Live, Options, describe, ok};
use crate::world::widgets::{ACCENT, Widget};
use crate::world::{Anchor, HudShape, Line, Rect, Volume};

pub(super) fn as_text(value: &Dynamic) -> String {
    value.read_lock::<ImmutableString>().map_or_else(|| describe(value), |text| text.to_string())
}

pub(super) fn text_style(options: &mut Options, usual_size: f64) -> Result<TextStyle> {
    let (size, outline) = (*options.or("size", Positive(usual_size))?, *options.or("outline", Amount(0.0))?);
    if size > TextStyle::LARGEST || outline > TextStyle::THICKEST_OUTLINE {
        bail!(
            "text can have a `size` of up to {} and an `outline` of up to {}",
            TextStyle::LARGEST,
            TextStyle::THICKEST_OUTLINE
        );
    }
    Ok(TextStyle {
        font: options.get("font")?.unwrap_or_default(),
        size: size as f32,
        color: options.or("color", Color::WHITE)?,
        align: options.or("align", Align::Left)?,
        width: options.get("width")?.map(Positive::f32),
        outline: outline as f32,
        outline_color: options.or("outline_color", Color::BLACK)?,
    })
}

/// The point of the screen that `anchor` names, and the same point of an item as a share of its size.
fn anchor(live: &Live, options: &mut Options) -> Result<(DVec2, DVec2)> {
    let share = options.or("anchor", Anchor::TopLeft)?.share();
    Ok((live.world.input.screen * share, share))
}

fn area(live: &Live, options: &mut Options, at: DVec2, size: DVec2) -> Result<Rect> {
    let (origin, share) = anchor(live, options)?;
    Ok(Rect { pos: origin + at - size * share, size })
}

fn measure(live: &mut Live, text: &str, style: &TextStyle) -> DVec2 {
    live.typesetter.lay_out(text, style, 1.0).size.as_dvec2()
}

/// Fills an outline or, given a `thickness`, strokes it.
fn figure(live: &mut Live, outline: Vec<DVec2>, mut options: Options) -> Result<()> {
    let color = options.or("color", Color::WHITE)?;
    let shape = match options.get::<Positive>("thickness")? {
        Some(width) => HudShape::Stroke { path: outline, closed: true, width: *width, color },
        None => HudShape::Fill { outline, color },
    };
    live.world.sketch_mut().add(options.finish(shape)?)
}

pub fn declare(api: &mut Api) {
    api.function(
        "screen_size()",
        "The window's size in HUD pixels, as a vec2.",
        "screen_size().x / 2",
        |live: &mut Live| live.world.input.screen,
    );
    api.function(
        "px(length)",
        "A length in `window.layout`, scaled to fit this window: whole pixels, and at least 1 unless it is 0.",
        r#"text("Score", px(16), px(16), #{ size: px(24) })"#,
        |live: &mut Live, length: f64| {
            let scale = (live.world.input.screen / live.world.settings.window.layout).min_element();
            if length == 0.0 { 0.0 } else { (length.abs() * scale).round().max(1.0).copysign(length) }
        },
    );
    texts(api);
    figures(api);
    widgets(api);
    debug_lines(api);
}

fn texts(api: &mut Api) {
    api.function(
        "text(string, x, y, options?)",
        "Shows text for this step. Options: `size` (20), `color`, `font`, `outline`, `outline_color`, `width` to wrap \
         at, and `align` (`left`, `center` or `right` of x). Every HUD function takes an `anchor`: `top_left`, `top`, \
         `top_right`, `left`, `center`, `right`, `bottom_left`, `bottom` or `bottom_right`. Then x and y are measured \
         from that point of the screen to the same point of the item.",
        r#"text("Score", -16, 16, #{ anchor: "top_right", size: 32, outline: 2 })"#,
        |live: &mut Live, text: Dynamic, x: f64, y: f64, mut options: Options| {
            let (origin, share) = anchor(live, &mut options)?;
            let align = options.or("align", [Align::Left, Align::Center, Align::Right][(share.x * 2.0) as usize])?;
            let style = TextStyle { align, ..text_style(&mut options, 20.0)? };
            let (at, pivot) = (origin + dvec2(x, y), share.with_x(align.share().into()));
            live.world.sketch_mut().add(options.finish(HudShape::Text { text: as_text(&text), at, pivot, style })?)
        },
    );
    api.function(
        "text_size(string, options?)",
        "The width and height that `text` would cover, as a vec2.",
        r#"text_size("Score", #{ size: 32 }).x"#,
        |live: &mut Live, text: Dynamic, mut options: Options| {
            let style = text_style(&mut options, 20.0)?;
            options.get::<Anchor>("anchor")?;
            options.finish(measure(live, &as_text(&text), &style))
        },
    );
    api.function(
        "load_font(paths)",
        "Reads a TTF, OTF or TTC font, or an array of them to try in order. The bundled font, which has Latin, Greek \
         and Cyrillic, is tried last. A character that none has is drawn as a box.",
        r#"text("0123", 16, 16, #{ font: load_font("builtin:fonts/DejaVuSansMono.ttf") })"#,
        |live: &mut Live, Several(paths): Several<ImmutableString>| -> Result<Font> {
            live.library.font(&paths.iter().map(|path| live.locate(path)).collect::<Vec<_>>())
        },
    );
}

fn figures(api: &mut Api) {
    api.function(
        "rect(x, y, width, height, options?)",
        "A rectangle. Options: `color`, corner `radius`, and a `thickness` to draw its outline alone, centred on its edge.",
        r#"rect(16, 16, 200, 20, #{ color: "red", radius: 6 })"#,
        |live: &mut Live, x: f64, y: f64, width: f64, height: f64, mut options: Options| {
            // A bar that has run below empty draws nothing.
            let area = area(live, &mut options, dvec2(x, y), dvec2(width, height).max(DVec2::ZERO))?;
            let outline = area.outline(*options.or("radius", Amount(0.0))?);
            figure(live, outline, options)
        },
    );
    api.function(
        "circle(x, y, radius, options?)",
        "A circle, by its centre. Options: `color` and `thickness`.",
        r#"circle(0, 0, 12, #{ anchor: "center", thickness: 2 })"#,
        |live: &mut Live, x: f64, y: f64, radius: Amount, mut options: Options| {
            let center = anchor(live, &mut options)?.0 + dvec2(x, y);
            figure(live, HudShape::circle_outline(center, *radius), options)
        },
    );
    api.function(
        "polygon(points, options?)",
        "A polygon from an array of vec2, which may be concave. Options: `color` and `thickness`.",
        "polygon([vec2(10, 10), vec2(60, 10), vec2(35, 50)])",
        |live: &mut Live, points: Vec<DVec2>, mut options: Options| {
            let (origin, _) = anchor(live, &mut options)?;
            figure(live, points.iter().map(|point| origin + point).collect(), options)
        },
    );
    api.function(
        "line(x1, y1, x2, y2, options?)",
        "A line. Options: `color` and `thickness` (1).",
        "line(0, 0, 100, 50, #{ thickness: 3 })",
        |live: &mut Live, x1: f64, y1: f64, x2: f64, y2: f64, mut options: Options| {
            let (origin, _) = anchor(live, &mut options)?;
            let (color, width) = (options.or("color", Color::WHITE)?, *options.or("thickness", Positive(1.0))?);
            let path = vec![origin + dvec2(x1, y1), origin + dvec2(x2, y2)];
            live.world.sketch_mut().add(options.finish(HudShape::Stroke { path, closed: false, width, color })?)
        },
    );
    api.function(
        "image(texture, x, y, options?)",
        "A texture. Options: `width` or `height` or both, `color` to tint it, `angle` to turn it clockwise, and \
         `region`, the `[x, y, width, height]` of the texture's pixels to show.",
        "image(bricks, 16, 16, #{ width: 64 })",
        |live: &mut Live, texture: Texture, x: f64, y: f64, mut options: Options| {
            let (whole, texture) = (texture.size().as_dvec2(), texture.flat()?);
            let region = options.or("region", Rect { pos: DVec2::ZERO, size: whole })?;
            let natural = region.size.abs().max(DVec2::splat(1e-6));
            let size = match (options.get::<Amount>("width")?, options.get::<Amount>("height")?) {
                (Some(width), Some(height)) => dvec2(*width, *height),
                (Some(width), None) => natural * *width / natural.x,
                (None, Some(height)) => natural * *height / natural.y,
                (None, None) => natural,
            };
            let area = area(live, &mut options, dvec2(x, y), size)?;
            let (angle, color) = (options.or("angle", 0.0)?, options.or("color", Color::WHITE)?);
            let region = Rect { pos: region.pos / whole, size: region.size / whole };
            live.world.sketch_mut().add(options.finish(HudShape::Image { texture, area, region, angle, color })?)
        },
    );
    api.function(
        "clip(x, y, width, height, options?)",
        "Keeps what the HUD draws next inside a rectangle.",
        "clip(0, 0, 200, 100)",
        |live: &mut Live, x: f64, y: f64, width: Amount, height: Amount, mut options: Options| {
            let area = area(live, &mut options, dvec2(x, y), dvec2(*width, *height))?;
            options.finish(()).map(|()| live.world.sketch_mut().clip = Some(area))
        },
    );
    api.function("clip()", "Ends clipping.", "clip()", |live: &mut Live| live.world.sketch_mut().clip = None);
}

/// `natural` gives the usual width and height for a text style.
fn widget(
    live: &mut Live,
    at: DVec2,
    mut options: Options,
    natural: impl FnOnce(&mut Live, &TextStyle) -> DVec2,
) -> Result<Widget> {
    let (width, height) = (options.get::<Positive>("width")?, options.get::<Positive>("height")?);
    let color = options.or("color", ACCENT)?;
    let text = TextStyle { color: options.or("text_color", Color::WHITE)?, ..text_style(&mut options, 20.0)? };
    let natural = natural(live, &text);
    let size = dvec2(width.map_or(natural.x, |width| *width), height.map_or(natural.y, |height| *height));
    let area = area(live, &mut options, at, size)?;
    live.world.sketch_mut().widgets.push(area);
    options.finish(Widget { area, color, text })
}

fn widgets(api: &mut Api) {
    api.function(
        "mouse_on_hud()",
        "Whether the mouse is over a widget or dragging one. Such a drag does not steer a camera.",
        r#"if mouse_pressed("left") && !mouse_on_hud() { e.pos.y += 1 }"#,
        |live: &mut Live| live.world.mouse_on_hud,
    );
    api.function(
        "button(label, x, y, options?)",
        "Shows a button, and is true in the step when it is clicked. Widgets take `width`, `height`, `color`, \
         `text_color`, `size` and `font`.",
        r#"if button("Again", 16, 16) { restart() }"#,
        |live: &mut Live, label: Dynamic, x: f64, y: f64, options: Options| {
            let label = as_text(&label);
            let padded = |live: &mut Live, style: &TextStyle| {
                measure(live, &label, style) + dvec2(1.6, 0.75) * f64::from(style.size)
            };
            widget(live, dvec2(x, y), options, padded)?.button(&mut live.world, label)
        },
    );
    api.function(
        "slider(value, min, max, x, y, options?)",
        "Shows a slider, and returns the value as dragged.",
        "e.yaw = slider(e.yaw, 0, TAU, 16, 16)",
        |live: &mut Live, value: f64, min: f64, max: f64, x: f64, y: f64, options: Options| {
            widget(live, dvec2(x, y), options, |_, _| dvec2(200.0, 24.0))?.slider(&mut live.world, value, min, max)
        },
    );
    api.function(
        "toggle(label, on, x, y, options?)",
        "Shows a switch, and returns whether it is on now.",
        r#"e.wireframe = toggle("Wireframe", e.wireframe, 16, 16)"#,
        |live: &mut Live, label: Dynamic, on: bool, x: f64, y: f64, options: Options| {
            let label = as_text(&label);
            let beside = |live: &mut Live, style: &TextStyle| {
                let size = measure(live, &label, style);
                size + dvec2(Widget::TOGGLE_INDENT * size.y, 0.0)
            };
            widget(live, dvec2(x, y), options, beside)?.toggle(&mut live.world, label, on)
        },
    );
}

fn debug_lines(api: &mut Api) {
    let add = |live: &mut Live, ends, color: Option<Color>| {
        live.world.sketch_mut().add_line(Line { ends, color: color.unwrap_or(Color::rgb(1.0, 1.0, 0.0)) })
    };
    api.function(
        "debug_line(from, to, color?)",
        "A thin line in the world, for this step.",
        r#"debug_line(e.pos, e.pos + e.forward, "red")"#,
        move |live: &mut Live, from: DVec3, to: DVec3, color: Option<Color>| add(live, [from, to], color),
    );
    api.function(
        "debug_normals(entity, length, color?)",
        "A line along the normal of each of its vertices, for this step. Of more than 10,000, an even sample is shown.",
        "debug_normals(e, 0.2)",
        move |live: &mut Live, entity: crate::world::Entity, length: f64, color: Option<Color>| {
            let Some(model) = live.world.model(entity)? else { return Ok(()) };
            let placed = live.world.to_world(entity)? * glam::DAffine3::from_scale(model.size);
            let turn = placed.matrix3.inverse().transpose();
            let vertices = || model.geometry.pieces.iter().flat_map(|piece| &piece.mesh.vertices);
            vertices().step_by(vertices().count().div_ceil(10_000).max(1)).try_for_each(|vertex| {
                let foot = placed.transform_point3(vertex.pos.as_dvec3());
                add(live, [foot, foot + (turn * vertex.normal.as_dvec3()).normalize_or_zero() * length], color)
            })
        },
    );
    api.function(
        "debug_volume(volume, color?)",
        "The outline of a sphere, box or plane, for this step.",
        "debug_volume(e.bounds)",
        move |live: &mut Live, volume: Volume, color: Option<Color>| {
            volume.edges().into_iter().try_for_each(|ends| add(live, ends, color))?;
            ok(())
        },
    );
}
