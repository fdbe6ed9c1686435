fn small() { resize(320, 180); step(1); }

fn test_a_click_picks_the_crate_under_it() {
    small();
    for item in crates {
        let at = camera.to_screen(item.pos + vec3(0, 0.6, 0));
        click(at.x, at.y);
        assert_eq(picked, item);
        assert(hud_text().contains(item.name));
    }
    click(5, 170);
    assert_eq(picked, crates[7]);
}

fn test_the_ray_hits_exactly_where_a_crate_is_drawn() {
    small();
    let y = camera.to_screen(crates[0].pos).y.to_int();
    let hits = 0;
    for x in 130..190 {
        let hit = crate_at(vec2(x - 0.5, y + 0.5)) == crates[0];
        if hit != (crate_at(vec2(x + 1.5, y + 0.5)) == crates[0]) { continue; } // An edge, which is blended.
        assert_eq(pixel(x, y).r > 1.8 * pixel(x, y).g, hit);
        if hit { hits += 1; }
    }
    assert(hits > 20 && hits < 55);
}

fn test_the_hovered_crate_glows() {
    small();
    let at = camera.to_screen(crates[0].pos);
    let before = pixel(at);
    place_mouse(at.x, at.y);
    step(1);
    assert(pixel(at).g > before.g + 0.05);
}

fn test_a_point_behind_the_camera_is_not_on_screen() {
    assert_eq(camera.to_screen(camera.pos - camera.forward), ());
}

fn test_a_ray_meets_a_scaled_entity_at_its_surface() {
    let big = spawn(cube(1), #{ pos: vec3(0, 20, -10), scale: 4 });
    let local = big.to_local(ray(vec3(0, 20, 0), vec3(0, 0, -1))).hit(big.local_bounds);
    assert_near(big.to_world(local.point), vec3(0, 20, -8), 0.001);
}
