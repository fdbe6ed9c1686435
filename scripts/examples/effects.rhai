// Full-screen effects, run one after another on the finished picture. Move the pointer to slide the divide.
let comic = shader(`
    uniform float divide = 0.5;
    uniform float dots = 90.0; // From the bottom of the screen to the top.
    vec4 effect(vec2 uv) {
        vec3 color = texture(scene, uv).rgb;
        if (uv.x < divide) return vec4(color, 1.0);
        vec2 grid = mat2(0.707, 0.707, -0.707, 0.707) * (uv * screen_size / screen_size.y * dots);
        float dark = 1.0 - sqrt(max(color.r, max(color.g, color.b)));
        float paper = smoothstep(-0.1, 0.1, length(fract(grid) - 0.5) - dark * 0.9);
        return vec4(paper * color / (1.0 - dark + 0.001), 1.0);
    }`);
let vignette = load_shader("builtin:shaders/effects/vignette.glsl");
let divide = 0.5;

spawn(disk(6), #{ color: "wheat" });
spawn(sphere(1.2), #{ pos: vec3(0, 1.2, 0), color: "tomato" });
for x in [-2.8, 2.8] {
    spawn(torus(0.8, 0.3), #{ pos: vec3(x, 1.1, 0), pitch: deg(70), spin: vec3(0, 0.5, 0), color: "dodgerblue" });
}
camera.pos = vec3(0, 2.4, 5);
camera.orbit(vec3(0, 1, 0));

fn update(dt) {
    if mouse_delta().x != 0 { divide = mouse_pos().x / screen_size().x; }
}

fn draw() {
    effect(comic, #{ divide: divide });
    effect(vignette, #{ strength: 0.6 });

    // The HUD is drawn afterwards, untouched.
    let x = divide * screen_size().x;
    line(x, 0, x, screen_size().y, #{ thickness: 4 });
    text("Vignette", x - 16, 14, #{ align: "right", size: 26, outline: 2 });
    text("Halftone, then vignette", x + 16, 14, #{ size: 26, outline: 2 });
}
