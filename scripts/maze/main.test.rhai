// Run these with `sandlot test scripts/maze`. Each starts a fresh game.
// The numbers are written out, not taken from the game's constants, so that a changed rule fails a test.

import "test_helpers";

// ---- Whole games, by input alone

fn test_five_emblems_win_collect() {
    taps(["enter"]);
    for count in 0..5 {
        assert(hud_text().contains(`${count} / 5`) && screen == "playing");
        assert_eq(entities().filter(|e| e.name == "emblem").len(), 1);
        walk_to_target();
    }
    assert(hud_text().contains("You win!") && hud_text().contains("5 / 5"));
    assert_eq(find("emblem"), ());
    taps(["escape"]);
    assert(hud_text().contains(`best ${clock(seconds)}`));
}

fn test_five_emblems_win_on_the_island() {
    taps(["right", "enter"]);
    assert(level.smooth);
    for count in 0..5 { walk_to_target(); }
    assert_eq(screen, "won");
}

fn test_reaching_the_goal_wins_the_maze() {
    taps(["down", "enter"]);
    assert_eq(screen, "playing");
    walk_to_target();
    assert(hud_text().contains("You win!") && hud_text().contains("A new best time!"));
    taps(["enter"]);
    assert(screen == "playing" && player_cell() == vec2(1, 13) && seconds < 1);
}

fn test_a_random_maze_can_be_won_by_compass() {
    taps(["up", "left", "up", "right", "enter"]);
    assert_eq(guide, COMPASS);
    walk_to_target();
    assert_eq(saved("best: Small random, Compass only", ()), seconds);
}

fn test_a_pad_works_the_menu_and_the_player() {
    taps(["pad_a"]);
    assert(hold(["pad_left_stick_up"], 30).length() > 1.4);
    hold(["pad_right_stick_down"], 3);
    assert(player.pitch < deg(-7));
    aim_at(emblem_center());
    taps(["pad_right_trigger", "pad_x", "pad_y"]);
    assert(collected == 1 && tagged("marker").len() == 1 && view == "third person");
    assert(hold(["pad_a"], 20).y > 1);
    taps(["pad_back"]);
    assert(screen == "menu" && !has_quit());
    tap("pad_back");
    assert(has_quit());
}

// ---- The menu

fn test_escape_returns_to_the_menu_and_then_quits() {
    step();
    for word in ["Collect", "Maze", "WASD"] { assert(hud_text().contains(word)); }
    taps(["enter", "escape"]);
    assert(screen == "menu" && !window.capture_mouse && !has_quit());
    tap("escape");
    assert(has_quit());
}

fn test_the_mouse_works_the_menu() {
    resize(640, 400);
    step();
    click(332, 170);
    step();
    click(60, 170);
    step(3);
    assert(screen == "playing" && world.name == "Small random");
}

fn test_a_file_given_as_an_argument_plays_at_once() {
    restart_with(["maps/courtyard.txt"]);
    step();
    assert(screen == "playing" && level.mode == 1);
}

fn test_a_dropped_file_plays_at_once() {
    drop_file("samples/gbk.txt");
    step(3);
    assert(screen == "playing" && world.name == "gbk.txt");
}

fn test_only_a_faster_time_is_kept() {
    for run in [[60, true], [90, false], [10, true]] {
        open_field(1, "4 3");
        step(run[0]);
        walk_to_target();
        assert_eq(new_best, run[1]);
    }
    assert(saved("best: test.txt, Map", 9) < 1);
}

// ---- Walking

fn test_wasd_walks_with_the_eyes_at_1_6() {
    open_field(1, "0 0");
    assert_near(camera.pos, vec3(4.5, 2.6, 4.5), 0.005);
    for way in [["w", 0, -3], ["a", -3, 0], ["s", 0, 3], ["d", 3, 0]] {
        assert_near(hold([way[0]], 60), vec3(way[1], 0, way[2]), 0.01);
    }
}

fn test_a_jump_rises_1_25_and_lasts_a_second() {
    open_field(1, "0 0");
    assert_near(hold(["space"], 29).y, 1.25, 0.01);
    step(27);
    assert(!player.on_ground);
    step(5);
    assert(player.on_ground);
}

fn test_a_jump_climbs_one_block_but_not_two() {
    open_map(["1 4 1", "0 0", "3 0", "1 2 4 1"]);
    hold(["w"], 40);
    assert_near(feet(), vec3(0.8, 1, 0.5), 0.01);
    for jump in 0..3 { hold(["w", "space"], 70); }
    assert_near(feet(), vec3(1.8, 2, 0.5), 0.01);
}

fn test_the_edges_are_closed() {
    open_field(1, "0 8");
    hold(["w", "a", "shift", "space"], 120);
    assert_near(feet(), vec3(0.2, 1, 0.2), 0.01);
    hold(["s", "d", "shift", "space"], 180);
    assert_near(feet(), vec3(8.8, 1, 8.8), 0.01);
}

fn test_a_cell_of_no_height_has_a_floor() {
    open_map(["1 3 1", "0 0", "2 0", "0 0 0"]);
    step(30);
    assert_near(feet().y, 0, 0.01);
}

fn test_tab_frees_the_mouse_and_takes_it_back() {
    open_field(0, "4 0");
    assert(window.capture_mouse);
    taps(["tab"]);
    move_mouse(100, 0);
    click();
    assert(!window.capture_mouse && since_shot > 0.2);
    let yaw = player.yaw;
    move_mouse(100, 0);
    step();
    assert_eq(player.yaw, yaw);
    taps(["tab"]);
    assert(window.capture_mouse);
}

// ---- Emblems

fn test_the_first_emblem_spins_on_the_cell_of_line_4() {
    open_field(0, "2 7");
    let emblem = find("emblem");
    assert_near(emblem.world_pos, vec3(2.5, 2, 7.5), 0.001);
    assert(emblem.two_sided && emblem.unlit != true && emblem.cutout == 0.5);
    assert(emblem.texture.texel(0, 0).a == 0 && emblem.texture.texel(48, 48).a == 1);
    let yaw = emblem.yaw;
    step(10);
    assert(emblem.yaw > yaw);
}

fn test_an_emblem_bursts_into_sixty_that_die_away() {
    open_field(0, "4 3");
    hold(["w"], 12);
    assert_eq(collected, 1);
    assert_eq(find("burst").particle_count, 60);
    step(110);
    assert_eq(find("burst"), ());
}

fn test_emblems_avoid_pillars_pits_and_what_is_walled_off() {
    open_map(["2 9 0", "0 0", "", "3 3 3 3 3 3 4 6 3", "3 3 3 3 1 9 3 6 3"]);
    let cells = #{};
    for trial in 0..40 { cells[`${random_reachable_cell(vec2(0, 0))}`] = true; }
    let allowed = [vec2(4, 0), vec2(5, 0), vec2(6, 0), vec2(3, 1), vec2(6, 1)].map(|cell| `${cell}`);
    assert_eq(cells.len(), 5);
    for cell in cells.keys() { assert(cell in allowed, cell); }
}

fn test_a_shot_collects_an_emblem_and_a_miss_does_not() {
    open_field(0, "0 0");
    assert(gun.visible && gun.held && gun.parent == camera);
    click();
    assert(flash.visible && collected == 0 && !sounds().is_empty());
    step(20);
    aim_at(emblem_center());
    click();
    assert_eq(collected, 1);
}

fn test_a_wall_stops_a_shot() {
    open_map(["2 5 0", "0 0", "4 0", "1 1 4 1 1", "1 1 1 1 1"]);
    aim_at(emblem_center());
    click();
    assert_eq(collected, 0);
}

// ---- Mazes and their guides

fn test_a_generated_maze_has_one_way_to_every_room() {
    let maze = generate_maze(7).heights;
    assert_eq(maze.count(1), 49 + 48);
    assert_eq(maze.distances(vec2(1, 1), #{ climb: 1 }).count(-1), maze.count(3));
    assert(maze.rows() != generate_maze(7).heights.rows());
}

fn test_with_line_4_empty_the_goal_is_the_farthest_cell() {
    open_map(["2 3 1", "0 0", "", "1 1 1", "3 3 1"]);
    assert_eq(target_cell, vec2(2, 1));
    assert(!gun.visible);
}

fn test_the_map_shows_walls_player_and_goal_at_the_top_right() {
    resize(400, 300);
    open_map(["3 3 1", "0 0", "2 2", "1 1 1", "3 3 1", "1 1 1"]);
    // The map is 90 pixels square, and 22 from the corner.
    for spot in [[0, 0, PLAYER_COLOR], [2, 2, GOAL_COLOR], [1, 1, "#e3d7bb"], [1, 0, "#2b3344"]] {
        assert_near(pixel(303 + 30 * spot[0], 37 + 30 * spot[1]), color(spot[2]), 0.05);
    }
}

fn test_fog_of_war_lifts_from_what_has_been_seen() {
    open_map(["4 3 1", "0 0", "0 3", "1 1 1", "3 3 1", "3 3 1", "1 1 1"]);
    taps(["m"]);
    assert(chart.texel(2, 0).a == 1 && chart.texel(2, 3).a == 0);
    aim_at(vec3(3, 2.6, 0.5));
    hold(["w"], 45);
    assert(chart.texel(0, 0).a == 1 && chart.texel(2, 3).a == 1);
}

fn test_the_compass_replaces_the_map_and_the_overhead_view() {
    open_field(1, "0 0");
    assert(!hud_text().contains("N\nE"));
    taps(["m", "m"]);
    assert(hud_text().contains("N\nE\nS\nW"));
    taps(["v", "v"]);
    assert_eq(view, "first person");
}

fn test_a_look_at_the_map_counts_against_a_compass_time() {
    open_field(1, "0 0");
    taps(["m", "m"]);
    assert_eq(record_key(), "best: test.txt, Compass only");
    hold(["w"], 30);
    taps(["m", "m", "m"]);
    assert_eq(record_key(), "best: test.txt, Map");
}

fn test_e_sticks_a_marker_on_the_floor_and_takes_it_up() {
    open_field(1, "0 0");
    move_mouse(200, 0);
    taps(["e"]);
    assert_near(tagged("marker")[0].pos, vec3(4.5, 1, 4.5), 0.02);
    assert_near(tagged("marker")[0].yaw, -0.6, 0.001);
    taps(["e"]);
    assert(tagged("marker").is_empty());
}

// ---- Views

fn test_v_cycles_three_views() {
    open_field(0, "4 0");
    assert(!explorer.visible);
    taps(["v"]);
    assert(explorer.visible && !gun.visible && camera.pos.z > player.pos.z + 2);
    taps(["v"]);
    assert(explorer.visible && camera.pos.y > 9 && camera.forward.y < -0.98);
    click();
    assert_eq(collected, 1);
    taps(["v"]);
    assert(!explorer.visible && gun.visible && camera.pos == player.pos);
}

fn test_the_third_person_camera_stays_out_of_walls() {
    open_map(["1 5 1", "2 0", "4 0", "9 1 1 1 1"]);
    taps(["v"]);
    assert(camera.pos.x > 1.1 && camera.pos.x < 2);
}

// ---- Edit mode

fn test_edit_mode_adds_and_removes_solid_blocks() {
    open_field(1, "0 0");
    aim_at(vec3(4.5, 1, 2.5));
    taps(["mouse_right"]);
    assert_eq(land.height_at(4, 2), 1);
    taps(["b", "mouse_right"]);
    assert(land.height_at(4, 2) == 2 && level.heights.get(4, 2) == 2);
    assert_near(hold(["w"], 60).z, -1.3, 0.01);
    aim_at(vec3(4.5, 2, 2.5));
    taps(["mouse_left"]);
    assert_eq(land.height_at(4, 2), 1);
}

fn test_a_block_added_underfoot_lifts_the_player() {
    open_field(1, "0 0");
    move_mouse(0, 900);
    taps(["b", "mouse_right"]);
    assert_near(feet(), vec3(4.5, 2, 4.5), 0.01);
}

fn test_a_saved_map_is_in_the_menu_and_plays_as_edited() {
    taps(["down", "enter", "b"]);
    aim_at(vec3(1.5, 2, 13));
    taps(["mouse_left", "enter"]);
    let heights = level.heights.rows();
    assert_eq(heights[12][1], 2);
    assert(saved_to.starts_with(data_folder()) && saved_to.ends_with("Courtyard.txt") && saved_to in hud_text());
    taps(["escape", "left", "enter"]);
    assert_eq(world.path, "data:maze/Courtyard.txt");
    assert(level.heights.rows() == heights && level.start == vec2(1, 13) && level.goal == vec2(13, 7));
}

fn test_an_edited_round_sets_no_best_time() {
    open_field(1, "4 3");
    aim_at(vec3(6.5, 1, 4.5));
    taps(["b", "mouse_right", "b"]);
    walk_to_target();
    assert(screen == "won" && saved(record_key(), ()) == ());
}

// ---- Map files

fn test_a_map_is_rows_then_columns_and_its_cells_column_then_row() {
    let map = parse_map("9 9 is only a comment\n2 3 1\n2 0\n0 1\n1 2 3\n4 5 6\n");
    assert(map.mode == 1 && map.start == vec2(2, 0) && map.goal == vec2(0, 1));
    assert_eq(map.heights.rows(), [[1, 2, 3], [4, 5, 6]]);
}

fn test_any_white_space_commas_or_line_ends_will_do() {
    for source in [
        "\r\n2,3,0\r\n0, 0\r\n\r\n1,2,3,\r\n4,5,6", "x\n 2\t3  0 \n0 0\n \n1 2 3\n\n4 5 6\n\n\x1a",
        "x\n2 3 0\n0 0\n\n1 2 3 4 5 6", "x\n2;3;0\n0;0;\n;;\n1\n2\n3.0\n4\n5\n6",
    ] {
        open_file("test.txt", source);
        assert_eq(problem, "");
        assert(level.goal == () && level.heights.rows() == [[1, 2, 3], [4, 5, 6]]);
    }
}

fn test_a_comment_in_gbk_is_passed_over() {
    restart_with(["samples/gbk.txt"]);
    step();
    assert_eq(level.heights.rows(), [[1, 1, 1], [3, 3, 1]]);
}

fn test_a_wrong_map_is_told_by_its_line() {
    assert_wrong([], "line 2: expected 3 numbers");
    assert_wrong(["0 2 0"], "line 2: the number of rows must be from 1 to 256, not 0");
    assert_wrong(["2 2 2"], "line 2: the mode is 0 (collect) or 1 (maze), not 2");
    assert_wrong(["2 3 0", "0 2"], "line 3: the row must be from 0 to 1, not 2");
    assert_wrong(["2 3 0", "0 0", "1 1 1", "1 1 1"], "line 4: expected 2 numbers");
    assert_wrong(["2 3 0", "0 0", "-1 0"], "line 4: the column must be from 0 to 2, not -1");
    let head = ["2 3 0", "0 0", ""];
    assert_wrong(head + ["1 1 1", "1 l 1"], `line 6: "l" is not a whole number`);
    assert_wrong(head + ["1 1.5 1", "1 1 1"], `line 5: "1.5" is not a whole number`);
    assert_wrong(head + ["1 1 1", "", "1 99 1"], "line 7: a height must be from 0 to 64, not 99");
    assert_wrong(head + ["1 1", "1 1 1 1"], "line 5: expected 3 heights in this row, but found 2");
    assert_wrong(head + ["1 1 1"], "line 6: line 2 says 2 rows, but the map ends after 1");
    assert_wrong(head + ["1 1 1", "1 1 1", "1 1 1"], "line 7: line 2 says 2 rows, but here is another");
    assert_wrong(head + ["1 1", "1 1", "1 1"], "line 2: this says 2 rows of 3, but the map has 3 rows of 2");
}

fn test_a_wrong_or_missing_file_shows_its_message() {
    open_map(["1 2 0", "0 0", "", "1 x"]);
    assert(hud_text().contains(`test.txt: line 5: "x"`));
    rewrite_map(["1 2 0", "0 0", "", "1 1"]);
    assert_eq(screen, "playing");
    restart_with(["nothing.txt"]);
    step();
    assert(hud_text().contains("there is no file"));
    taps(["escape"]);
    assert_eq(screen, "menu");
}

fn test_a_goal_out_of_reach_gets_a_warning() {
    open_map(["1 3 1", "0 0", "2 0", "1 3 1"]);
    assert(hud_text().contains("Line 4: there is no way"));
}

fn test_a_change_to_the_file_keeps_the_round_even_through_a_slip() {
    open_map(["1 5 1", "0 0", "4 0", "1 1 1 1 1"]);
    hold(["w"], 20);
    rewrite_map(["1 5 1", "0 0", "4 0", "1 1 1 1"]);
    assert(hud_text().contains("line 5") && screen == "playing");
    rewrite_map(["1 5 1", "0 0", "3 0", "1 2 1 1 3"]);
    assert(!hud_text().contains("line 5") && land.height_at(4, 0) == 3 && target_cell == vec2(3, 0));
    assert_near(feet(), vec3(1.5, 2, 0.5), 0.01);
}

// ---- Terrain

fn test_an_esri_grid_keeps_its_proportions() {
    let expected = [[0, 10, 20], [30, 0, 5]];
    assert_eq(esri(esri_header(), ["100 110 120", "130 -9999 105"]).heights.rows(), expected);
    let header = ["NCOLS\t3", "NROWS 2", "", "XLLCENTER 0,5", "CELLSIZE 100,0", "nodata_value nan"];
    assert_eq(esri(header, [" -10,0 0", "1e1 20", "nan", "-5"]).heights.rows(), expected);
}

fn test_a_steep_grid_is_flattened_and_can_be_played() {
    open_file("dem.txt", "ncols 3\nnrows 2\ncellsize 0.0008\n0 900 0\n0 0 0\n");
    assert(screen == "playing" && level.smooth);
    assert_eq(level.top, 0.45);
}

fn test_the_edge_of_a_plateau_is_level() {
    open_file("dem.asc", "ncols 4\nnrows 3\ncellsize 1\n9 9 9 0\n9 9 9 0\n9 9 9 0");
    place_emblem(vec2(3, 2));
    aim_at(vec3(-9, 2, 1.5));
    hold(["w"], 90);
    assert_near(feet(), vec3(0.2, 0.6, 1.5), 0.1);
}

fn test_a_wrong_grid_is_told_by_its_line() {
    assert_error(|| esri(esri_header(), ["1 2 3", "4 x 6"]), `line 8: "x" is not a number`);
    assert_error(|| esri(esri_header(), ["1 2", "4 5 6"]), "line 7: the header says 2 rows of 3");
    assert_error(|| esri(esri_header(), ["1 2", "3 4 5 6"]), "line 7: expected 3 heights");
    assert_error(|| esri(esri_header(), ["1 2", "3 4", "5 6"]), "line 7: the header says 2 rows of 3");
    assert_error(|| esri(["ncols 3", "nrows 2"], ["1 2 3"]), "line 3: the header ends with no cellsize");
    assert_error(|| esri(["ncols 3", "rows 2"], []), "line 2: expected a key");
}

fn test_a_height_image_of_512_is_smooth_and_light_to_draw() {
    restart_with(["maps/highlands.png"]);
    step(30);
    assert(level.heights.width == 512 && level.heights.height == 512 && player.on_ground);
    assert(far_ground.shape.triangles + patch.shape.triangles < 30000);
    assert(patch.solid && hold(["w", "shift"], 300).length() > 15);
    assert(patch_middle.distance(player_cell()) < 12);
    assert_near(feet().y, ground_at(player_cell()).y, 0.8);
    taps(["b"]);
    assert(!editing);
}
