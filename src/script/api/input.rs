//! The keyboard and the mouse.

use rhai::ImmutableString;

use crate::script::{Api, Live};
use crate::world::{Input, Keys};

pub fn declare(api: &mut Api) {
    type Question = fn(&Input, Keys) -> bool;
    let key = |ask: Question| move |live: &mut Live, keys: Keys| ask(&live.world.input, keys);
    let button = |ask: Question| {
        move |live: &mut Live, name: ImmutableString| Keys::mouse_button(&name).map(|keys| ask(&live.world.input, keys))
    };
    api.function(
        "key_down(key)",
        "Whether a key is held. Keys are named by their place on a US keyboard: letters, digits and punctuation, \
         `f1` to `f5`, `space`, `enter`, `escape`, `tab`, `backspace`, `delete`, `insert`, `home`, `end`, `page_up`, \
         `page_down`, `up`, `down`, `left`, `right`, `caps_lock`, `keypad_0` and so on, and `shift`, `ctrl` and \
         `alt`, which can take `left_` or `right_`. The mouse has `mouse_left`, `mouse_right` and `mouse_middle`.",
        r#"if key_down("w") { e.pos.z -= 0.1 }"#,
        key(Input::is_down),
    );
    api.function(
        "key_pressed(key)",
        "Whether a key went down in this step.",
        r#"key_pressed("space")"#,
        key(Input::was_pressed),
    );
    api.function(
        "key_released(key)",
        "Whether a key came up in this step.",
        r#"key_released("space")"#,
        key(Input::was_released),
    );
    api.function(
        "mouse_down(button)",
        r#"Whether the `"left"`, `"right"` or `"middle"` button is held."#,
        r#"mouse_down("left")"#,
        button(Input::is_down),
    );
    api.function(
        "mouse_pressed(button)",
        "Whether it went down in this step.",
        r#"mouse_pressed("left")"#,
        button(Input::was_pressed),
    );
    api.function(
        "mouse_released(button)",
        "Whether it came up in this step.",
        r#"mouse_released("left")"#,
        button(Input::was_released),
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
}
