//! The keyboard, the mouse, gamepads, and actions that bind them together.

use std::sync::Arc;

use rhai::ImmutableString;

use crate::base::{Amount, Diagnostic, Fraction, Result, count};
use crate::script::convert::Several;
use crate::script::{Api, Live, ok};
use crate::world::{Control, Keys, Moment, Pad, Rumble};

pub fn declare(api: &mut Api) {
    let key = |moment| move |live: &mut Live, control: Control| live.world.input.is(control, moment);
    let button = |moment| {
        move |live: &mut Live, name: ImmutableString| {
            Keys::mouse_button(&name).map(|keys| live.world.input.is(Control::Keys(keys), moment))
        }
    };
    api.function(
        "key_down(key)",
        "Whether a key is held. Keys are named by their place on a US keyboard: letters, digits and punctuation, \
         `f1` to `f5`, `space`, `enter`, `escape`, `tab`, `backspace`, `delete`, `insert`, `home`, `end`, `page_up`, \
         `page_down`, `up`, `down`, `left`, `right`, `caps_lock`, `keypad_0` and so on, and `shift`, `ctrl` and \
         `alt`, which can take `left_` or `right_`. The mouse has `mouse_left`, `mouse_right` and `mouse_middle`. \
         Gamepads have [names of their own](input.md#gamepads).",
        r#"if key_down("w") { e.pos.z -= 0.1 }"#,
        key(Moment::Down),
    );
    api.function(
        "key_pressed(key)",
        "Whether a key went down in this step.",
        r#"key_pressed("space")"#,
        key(Moment::Pressed),
    );
    api.function(
        "key_released(key)",
        "Whether a key came up in this step.",
        r#"key_released("space")"#,
        key(Moment::Released),
    );
    api.function(
        "mouse_down(button)",
        r#"Whether the `"left"`, `"right"` or `"middle"` button is held."#,
        r#"mouse_down("left")"#,
        button(Moment::Down),
    );
    api.function(
        "mouse_pressed(button)",
        "Whether it went down in this step.",
        r#"mouse_pressed("left")"#,
        button(Moment::Pressed),
    );
    api.function(
        "mouse_released(button)",
        "Whether it came up in this step.",
        r#"mouse_released("left")"#,
        button(Moment::Released),
    );
    api.function("mouse_pos()", "The pointer, in pixels from the top left.", "mouse_pos().x", |live: &mut Live| {
        live.world.input.mouse
    });
    api.function(
        "mouse_delta()",
        "How far the mouse moved in this step.",
        "e.yaw -= mouse_delta().x / 200",
        |live: &mut Live| live.world.input.mouse_delta,
    );
    api.function(
        "mouse_wheel()",
        "Notches turned in this step; away from you is positive.",
        "e.pos.y += mouse_wheel()",
        |live: &mut Live| live.world.input.wheel,
    );
    api.function(
        "key_label(key)",
        "What is printed on that key of the user's keyboard, for a prompt.",
        r#"key_label("w")"#,
        |live: &mut Live, name: ImmutableString| live.world.input.label(&name),
    );
    api.function(
        "typed()",
        "The text typed in this step, in the user's layout.",
        "e.name = `${e.name}${typed()}`",
        |live: &mut Live| live.world.input.typed.clone(),
    );
    pads(api);
    actions(api);
}

fn pad_place(number: Option<i64>) -> Result<Option<usize>> {
    number.map(|number| Ok(count("a pad's number", number, 1..=Pad::MOST)? - 1)).transpose()
}

fn pads(api: &mut Api) {
    api.function(
        "key_value(key)",
        "How far a key, trigger or direction of a stick is pressed, from 0 to 1.",
        r#"key_value("pad_right_trigger")"#,
        |live: &mut Live, control: Control| live.world.strength(&[control]),
    );
    api.function(
        "stick(side, pad?)",
        r#"The `"left"` or `"right"` stick as a vec2, with right and down positive, on one pad or on any."#,
        r#"let push = stick("left"); e.vel = vec3(push.x, 0, push.y)"#,
        |live: &mut Live, side: ImmutableString, number: Option<i64>| {
            let sides = ["left", "right"];
            let stick = sides.iter().position(|known| *known == side.as_str());
            let stick =
                stick.ok_or_else(|| Diagnostic::unknown(format!("there is no stick `{side}`"), &side, sides))?;
            ok(live.world.stick(stick, pad_place(number)?))
        },
    );
    api.function(
        "pads()",
        "The numbers, from 1, of the pads that are plugged in.",
        "pads().len()",
        |live: &mut Live| {
            (1..)
                .zip(&live.world.input.pads)
                .filter(|(_, pad)| pad.is_some())
                .map(|(number, _)| number)
                .collect::<Vec<i64>>()
        },
    );
    api.function(
        "pad_name(pad)",
        "Its name, or `()` if it is not plugged in.",
        "pad_name(1)",
        |live: &mut Live, number: i64| {
            ok(live.world.input.pads_for(pad_place(Some(number))?).next().map(|pad| pad.name.clone()))
        },
    );
    api.function(
        "rumble(strength, seconds, pad?)",
        "Shakes one pad or all, from 0 to 1.",
        "rumble(0.6, 0.2)",
        |live: &mut Live, strength: Fraction, seconds: Amount, number: Option<i64>| {
            pad_place(number)
                .map(|pad| live.effects.rumbles.push(Rumble { pad, strength: *strength, seconds: *seconds }))
        },
    );
}

fn axis(live: &Live, name: &str) -> Result<f64> {
    let [negative, positive] = live.world.settings.bindings.get(name)?;
    Ok(live.world.strength(positive) - live.world.strength(negative))
}

fn actions(api: &mut Api) {
    let bind =
        |live: &mut Live, name: Arc<str>, Several(negative): Several<Control>, Several(positive): Several<Control>| {
            live.world.settings_mut().bindings.0.insert(name, [negative, positive]);
        };
    api.function(
        "bind(action, keys)",
        "Names an action, and the keys and pad controls that do it.",
        r#"bind("jump", ["space", "pad_a"])"#,
        move |live: &mut Live, name: Arc<str>, keys: Several<Control>| bind(live, name, Several(Vec::new()), keys),
    );
    api.function(
        "bind_axis(axis, negative, positive)",
        "Names an axis, and what moves it each way.",
        r#"bind_axis("steer", ["a", "pad_left_stick_left"], ["d", "pad_left_stick_right"])"#,
        bind,
    );
    let action = |moment| move |live: &mut Live, name: ImmutableString| live.world.action_is(&name, moment);
    api.function(
        "action_down(action)",
        "Whether any of its keys is held.",
        r#"bind("go", "w"); action_down("go")"#,
        action(Moment::Down),
    );
    api.function(
        "action_pressed(action)",
        "Whether it began in this step.",
        r#"bind("go", "w"); action_pressed("go")"#,
        action(Moment::Pressed),
    );
    api.function(
        "action_released(action)",
        "Whether it ended in this step.",
        r#"bind("go", "w"); action_released("go")"#,
        action(Moment::Released),
    );
    api.function(
        "axis(axis)",
        "An axis from -1 to 1, or an action from 0 to 1.",
        r#"bind_axis("steer", "a", "d"); e.yaw -= axis("steer") / 60"#,
        |live: &mut Live, name: ImmutableString| axis(live, &name),
    );
    api.function(
        "axes(x, y)",
        "Two axes as a vec2 that is no longer than 1, so that two keys together are no faster than one.",
        r#"bind_axis("x", "a", "d"); bind_axis("z", "w", "s"); let push = axes("x", "z"); e.vel = vec3(push.x, 0, push.y)"#,
        |live: &mut Live, x: ImmutableString, y: ImmutableString| {
            ok(glam::dvec2(axis(live, &x)?, axis(live, &y)?).clamp_length_max(1.0))
        },
    );
}
