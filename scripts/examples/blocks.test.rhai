fn small() { resize(320, 180); step(1); }

fn test_hidden_faces_are_dropped() {
    assert_eq(blocks([[1]]).area, 5);
    assert_eq(blocks([[2, 2], [2, 2]]).area, 4 + 16);
    assert_eq(blocks([[3, 3, 3], [3, 1, 3], [3, 3, 3]]).area, 9 + 36 + 8);
    assert_eq(blocks([[1, 0, 4]]).bounds.max, vec3(3, 4, 1));
}

fn test_building_raises_an_earth_wall_and_digging_removes_it() {
    small();
    let ground = land.height_at(column, row);
    let wall = camera.to_screen(vec3(column + 0.5, ground + 2.5, row + 1));
    let before = pixel(wall);
    for i in 0..4 { tap("space"); }
    assert_eq(land.height_at(column, row), ground + 4);
    assert(pixel(wall).r > pixel(wall).g && before.r < before.g, `${before} to ${pixel(wall)}`);
    for i in 0..4 { tap("backspace"); }
    assert_eq(pixel(wall), before);
}

fn test_edits_across_tile_borders_match_a_fresh_grid() {
    for cell in [[15, 15, 0], [16, 15, 9], [15, 16, 1], [16, 3, 0], [23, 23, 12]] {
        land.set_height(cell[0], cell[1], cell[2]);
        rows[cell[1]][cell[0]] = cell[2];
        assert_eq(land.shape.area, blocks(rows).area);
    }
    assert_eq(land.bounds.max.y, 12);
}

fn test_an_edit_leaves_another_entity_of_the_same_grid_alone() {
    let twin = spawn(land.shape);
    let before = land.height_at(0, 0);
    twin.set_height(0, 0, before + 1);
    assert_eq(land.height_at(0, 0), before);
}

fn test_rewinding_undoes_an_edit() {
    let before = land.height_at(column, row);
    step(5);
    tap("space");
    rewind(3);
    assert_eq(land.height_at(column, row), before);
}

fn test_every_wall_points_outward() {
    let facing = `void surface(inout Surface s) {
        bool outward = gl_FrontFacing && dot(s.normal, camera_pos - s.pos) > 0.0;
        s.color.rgb = outward ? vec3(0, 1, 0) : vec3(1, 0, 0);
    }`;
    land.set(#{ shader: shader(facing), cull: "none", unlit: true });
    sky.visible = false;
    sky.background = "black";
    graphics.msaa = 1;
    camera.stop_rig();
    for corner in [vec3(-10, 20, -10), vec3(34, 20, 34)] {
        camera.pos = corner;
        camera.look_at(vec3(12, 0, 12));
        small();
        for side in [0, 200] {
            let seen = average_color(side, 100, 120, 80);
            assert(seen.g > 0.1 && seen.r < 0.001, `${seen}`);
        }
    }
}

fn test_bad_heights_are_named() {
    assert_error(|| blocks([[1.5]]), "whole number");
    assert_error(|| land.set_height(SIZE, 0, 1), "column");
    assert_error(|| land.set_height(0, 0, -1), "height");
}
