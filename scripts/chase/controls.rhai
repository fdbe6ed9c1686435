// What the keys and the pad do. Walking and looking come with the `first_person` rig.

bind("start", ["enter", "space", "mouse_left", "pad_a", "pad_start"]);
bind("back", ["escape", "pad_back", "pad_b"]);
bind("shoot", ["mouse_left", "pad_right_trigger"]);
bind("orbit", ["l", "pad_y"]);
bind("orthographic", ["o", "pad_left"]);
bind("perspective", ["p", "pad_right"]);
bind_axis("zoom", "pad_up", "pad_down");

// For the title screen: what it does, its keys, and its pad controls.
const CONTROLS = [
    ["Walk", "W A S D", "Left stick"],
    ["Sprint", "Shift", "Click left stick"],
    ["Look", "Mouse", "Right stick"],
    ["Shoot", "Left click", "Right trigger"],
    ["Orbit", "L", "Y"],
    ["Leave", "Esc", "B"],
];
