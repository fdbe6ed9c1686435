fn small() { resize(320, 180); step(1); }
fn at(point) { pixel(camera.to_screen(point)) }

fn test_a_red_cube_floats_under_a_blue_sky() {
    small();
    assert(at(box.pos).r > 2 * at(box.pos).b);
    assert(pixel(160, 5).b > pixel(160, 5).r + 0.2);
}

fn test_the_face_towards_the_sun_is_brighter() {
    box.yaw = deg(45);
    small();
    let right = box.to_world(vec3(0, 0, 0.5));
    let left = box.to_world(vec3(-0.5, 0, 0));
    assert(sun.direction.x < 0);
    assert(at(right).r > at(left).r + 0.15);
}

fn test_the_shadow_lies_along_the_sunlight() {
    small();
    let shadow = ray(box.pos, sun.direction).hit(plane_at(vec3(0, 0, 0), vec3(0, 1, 0))).point;
    assert(at(shadow).r < at(shadow * vec3(-1, 1, -1)).r - 0.1);
}

fn test_it_turns_a_radian_a_second() {
    step(60);
    assert_near(box.yaw, 1, 0.001);
    assert_eq(hud_text(), "60 fps");
}
