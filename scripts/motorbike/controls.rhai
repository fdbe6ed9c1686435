// Every key and pad control, and the list of them that the title screen shows.

bind_axis("throttle", ["s", "down", "pad_left_trigger"], ["w", "up", "pad_right_trigger"]);
bind_axis("steer", ["a", "left", "pad_left_stick_left"], ["d", "right", "pad_left_stick_right"]);
bind("start", ["enter", "space", "pad_a", "pad_start"]);
bind("back", ["escape", "pad_back"]);
bind("camera", ["f1", "pad_y"]);
bind("wireframe", ["f2", "pad_left"]);
bind("environment", ["f3", "pad_right"]);
bind("headlight", ["f4", "pad_up"]);
bind("shadows", ["f5", "pad_down"]);

// What it does, its keys and its pad control.
const CONTROLS = [
    ["Speed up, brake", `${key_label("w")}  ${key_label("s")}`, "Triggers"],
    ["Steer", `${key_label("a")}  ${key_label("d")}`, "Left stick"],
    ["Camera", "F1", "Y"],
    ["Wireframe", "F2", "D-pad ←"],
    ["Environment map", "F3", "D-pad →"],
    ["Headlight", "F4", "D-pad ↑"],
    ["Shadows", "F5", "D-pad ↓"],
    ["Leave", "Esc", "Back"],
];
