fn click_cell(button, cell) {
    let tile = tiles[(cell.y * WIDTH + cell.x).to_int()];
    let at = camera.to_screen(tile.pos + vec3(0, 0.5, -0.3));
    place_mouse(at.x, at.y);
    tap(button);
}

fn test_the_walker_arrives_without_leaving_the_grass() {
    assert(route.len() > 10);
    let goal = route[-1];
    for i in 0..600 {
        step();
        assert_eq(map.get(walker.pos.x, walker.pos.z), GRASS);
    }
    assert_eq([walker_cell(), route], [goal, []]);
}

fn test_a_click_sets_the_goal_unless_there_is_no_way() {
    let goal = route[5];
    click_cell("mouse_left", goal);
    assert_eq(route[-1], goal);
    click_cell("mouse_left", map.cells(WATER)[-1]);
    assert_eq(route, []);
}

fn test_a_new_wall_changes_the_route() {
    let blocked = route[3];
    click_cell("mouse_right", blocked);
    assert_eq(map.get(blocked.x, blocked.y), ROCK);
    assert(blocked !in route);
}

fn test_land_that_is_walled_off_turns_dark() {
    step(60);
    let home = walker_cell();
    for side in [vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1)] { map.set(home.x + side.x, home.y + side.y, ROCK); }
    paint();
    assert_eq(tiles.filter(|tile| tile.color == color(COLORS[REACHED])).len(), 1);
}
