// The two cameras, and framing the model.

const FRAMING_SIDE = vec3(0.55, 0.42, 1);   // from the model to a camera that frames it
const FRAMING_MARGIN = 1.12;
const NEAREST = 0.3;
const FARTHEST = 20.0;
const FLY_SPEED = 2.5;                      // metres a second
const ZOOM_SPEED = 1.5;                     // for the pad's triggers

bind("frame", ["f", "pad_start"]);
bind_axis("zoom", "pad_right_trigger", "pad_left_trigger");

camera.fov = deg(40);
camera.near = 0.02;
camera.far = 100;

fn update_view(dt) {
    if action_pressed("frame") {
        camera.glide(0.4);
        frame_model();
    }
    if chosen.camera == "orbit" && axis("zoom") != 0 {
        camera.distance = clamp(camera.distance * (1 + axis("zoom") * ZOOM_SPEED * dt), NEAREST, FARTHEST);
    }
}

// Either camera starts from where the other left off.
fn start_camera() {
    if chosen.camera == "fly" {
        camera.fly(#{ speed: FLY_SPEED });
    } else {
        camera.orbit(stand, #{ min_distance: NEAREST, max_distance: FARTHEST });
    }
}

fn frame_model() {
    camera.stop_rig();
    camera.pos = stand.pos + FRAMING_SIDE.normalize() * framing_distance();
    camera.look_at(stand.pos);
    start_camera();
}

// How far away the model's sphere just fits the narrower way across the window.
fn framing_distance() {
    let narrowing = min(screen_size().x / screen_size().y, 1);
    let half_angle = atan(tan(camera.fov / 2) * narrowing);
    FRAMING_MARGIN * FIT_RADIUS / sin(half_angle)
}
