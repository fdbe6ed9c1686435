// Stands against a plain green wall, so that any other colour is the pistol.
fn face_the_wall() {
    wall.set(#{ texture: (), color: "lime", unlit: true });
    camera.set(#{ pos: vec3(-3, 1.6, -2.5), yaw: 0, pitch: 0 });
    resize(320, 180);
    press("w");
    step(20);
}

fn pistol_pixels() {
    let count = 0;
    for x in range(200, 320, 2) { for y in range(90, 130, 2) { if pixel(x, y).g < 0.9 { count += 1; } } }
    count
}

fn test_the_wall_swallows_the_pistol_only_when_it_is_not_held() {
    face_the_wall();
    assert(pistol.bounds.center.z < WALL_Z);
    assert(pistol_pixels() > 40);
    tap("h");
    assert_eq(pistol_pixels(), 0);
}

fn test_held_things_and_their_children_hide_each_other_by_depth() {
    let hand = spawn(group(), #{ parent: camera, held: true });
    let near = spawn(sphere(0.2), #{ parent: hand, pos: vec3(0, 0.5, -2), color: "red", unlit: true });
    spawn(sphere(1), #{ parent: hand, pos: vec3(0, 1, -4), color: "blue", unlit: true });
    face_the_wall();
    let at = camera.to_screen(near.world_pos);
    assert_eq(pixel(at), "red");
    assert_eq(pixel(at + vec2(25, 0)), "blue");
}

fn test_a_held_muzzle_flash_shows_over_the_wall() {
    let flash = spawn(particles(#{ rate: 120, speed: 0, size: 0.1, colors: ["red"], round: false }), #{
        parent: pistol, pos: vec3(0, 0.1, -0.3),
    });
    face_the_wall();
    assert_eq(pixel(camera.to_screen(flash.world_pos)), "red");
}
