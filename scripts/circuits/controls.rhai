// The keys, and one pointer that either the mouse or a pad's left stick moves.

const POINTER_SPEED = 0.8;      // screen heights a second, with the stick right over
const CLICK_SLACK = 5;          // pixels that a click may move before it counts as a drag

let pointer = vec2(0, 0);
let using_pad = false;
let dragged = 0.0;              // pixels since the button went down

bind("use", ["mouse_left", "pad_a"]);
bind("remove", ["mouse_right", "delete", "backspace", "pad_x"]);
bind("turn", ["y", "pad_y"]);
bind("walk", ["c", "pad_x"]);
bind("perspective", ["p", "pad_up"]);
bind("orthographic", ["o", "pad_down"]);
bind("debug", ["h", "pad_left"]);
bind("clear", ["r", "pad_y"]);
bind("previous", ["left", "pad_left_shoulder"]);
bind("next", ["right", "pad_right_shoulder"]);
bind("up", ["up", "w", "pad_up", "pad_left_stick_up"]);
bind("down", ["down", "s", "pad_down", "pad_left_stick_down"]);
bind("choose", ["enter", "space", "pad_a", "pad_start"]);
bind("back", ["escape", "pad_back", "pad_b"]);
bind_axis("sideways", ["a", "pad_left_stick_left"], ["d", "pad_left_stick_right"]);
bind_axis("backwards", ["w", "pad_left_stick_up"], ["s", "pad_left_stick_down"]);

let last_mouse = mouse_pos();

fn update_pointer(dt) {
    let push = stick("left");
    let was_using_pad = using_pad;
    if push.length() > 0 || key_pressed("pad_a") { using_pad = true; }
    if mouse_pos() != last_mouse || mouse_pressed("left") { using_pad = false; }
    last_mouse = mouse_pos();

    if !using_pad {
        pointer = mouse_pos();
    } else if walking || !was_using_pad {
        pointer = screen_size() / 2;    // A walker's stick is busy, so they aim by turning.
    } else {
        // Squaring the push makes small pins easy to reach.
        pointer += push * push.length() * POINTER_SPEED * screen_size().y * dt;
        pointer = pointer.max(vec2(0, 0)).min(screen_size());
    }
    dragged = if action_pressed("use") { 0.0 } else { dragged + mouse_delta().length() };
}

// Whether the button has come up about where it went down. Anything longer was a turn of the camera.
fn clicked() {
    action_released("use") && dragged <= CLICK_SLACK
}
