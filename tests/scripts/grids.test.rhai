const NAN = 0.0 / 0.0;
const LEGEND = #{ ".": 0, "#": 1, "~": 2 };

let map = text_grid([
    "..#..",
    "..#~.",
    ".....",
], LEGEND);

fn update(dt) {
    map.set(random(0, 5), random(0, 3), random_int(0, 2));
    if frame() % 9 == 0 { map.flood(0, 0, frame()); }
}

fn test_cells_are_named_by_column_and_then_row() {
    assert_eq([map.width, map.height, map.get(3, 1), map.get(2.9, 0.9)], [5, 3, 2, 1]);
    assert_eq([map.count(1), map.cells(1)], [2, [vec2(2, 0), vec2(2, 1)]]);
    assert_eq([map.contains(4.9, 2), map.contains(5, 0), map.contains(-0.1, 0)], [true, false, false]);
}

fn test_rows_go_in_and_come_out() {
    assert_eq(grid(2, 1, 7).rows(), [[7, 7]]);
    assert_eq(grid(map.rows()).rows(), map.rows());
    assert_eq(text_grid(["é█"], #{ "é": 1, "█": 2 }).rows(), [[1, 2]]);
}

fn test_a_copy_is_a_value_of_its_own() {
    let copy = map;
    assert(copy == map);
    copy.fill(9);
    assert(copy != map);
    assert_eq([copy.count(9), map.count(9)], [15, 0]);
}

fn test_a_grid_can_be_changed_inside_a_map_an_entity_or_a_closure() {
    let level = #{ cells: grid(2, 2) };
    level.cells.set(1, 1, 5);
    let board = spawn(group(), #{ data: #{ cells: grid(2, 2) } });
    board.data.cells.set(1, 1, 6);
    let local = grid(2, 2);
    let change = || local.set(1, 1, 7);
    change.call();
    assert_eq([level.cells.get(1, 1), board.data.cells.get(1, 1), local.get(1, 1)], [5, 6, 7]);
}

fn test_a_grid_can_be_changed_by_what_it_holds() {
    map.set(0, 0, map.get(3, 1) + map.width);
    assert_eq(map.get(0, 0), 7);
}

fn test_blocks_are_built_from_a_grid() {
    assert_eq(spawn(blocks(map)).height_at(3, 1), 2);
}

fn test_a_path_has_both_ends_and_goes_around_walls() {
    let path = map.path(vec2(1, 0), vec2(3.5, 0.5));
    assert_eq([path.len(), path[0], path[-1]], [9, vec2(1, 0), vec2(3, 0)]);
    assert_eq(map.path(vec2(1, 1), vec2(1, 1)), [vec2(1, 1)]);
}

fn test_there_is_no_path_into_or_through_a_wall() {
    assert_eq(map.path(vec2(0, 0), vec2(2, 0)), ());
    map.set(2, 2, 1);
    assert_eq(map.path(vec2(0, 0), vec2(4, 0)), ());
    assert_eq(map.distances(vec2(0, 0)).rows(), [[0, 1, -1, -1, -1], [1, 2, -1, -1, -1], [2, 3, -1, -1, -1]]);
}

fn test_walls_can_be_listed() {
    assert_eq(map.path(vec2(1, 0), vec2(3, 0), #{ walls: [1] }).len(), 7);
    assert_eq(map.path(vec2(1, 0), vec2(3, 0), #{ walls: 2 }).len(), 3);
}

fn test_diagonal_steps_cut_no_corner() {
    let slant = #{ diagonal: true };
    assert_eq(grid(3, 3).path(vec2(0, 0), vec2(2, 2), slant).len(), 3);
    assert_eq(grid([[0, 1], [0, 0]]).path(vec2(0, 0), vec2(1, 1), slant).len(), 3);
    assert_eq(grid([[0, 1], [1, 0]]).path(vec2(0, 0), vec2(1, 1), slant), ());
}

fn test_climbing_limits_a_rise_but_not_a_drop() {
    let stairs = grid([[0, 1, 2, 4]]);
    assert_eq(stairs.distances(vec2(0, 0), #{ climb: 1 }).rows(), [[0, 1, 2, -1]]);
    assert_eq(stairs.distances(vec2(3, 0), #{ climb: 1 }).rows(), [[3, 2, 1, 0]]);
}

fn test_paths_distances_and_floods_agree_in_random_mazes() {
    for seed in 0..40 {
        let dice = rng(seed);
        let maze = grid(12, 9);
        for i in 0..35 { maze.set(dice.random(0, 12), dice.random(0, 9), 1); }
        let from = dice.pick(maze.cells(0));
        let steps = maze.distances(from);
        for to in maze.cells(0) {
            let path = maze.path(from, to) ?? [];
            assert_eq(path.len() - 1, steps.get(to.x, to.y));
            assert(path.all(|cell, i| maze.get(cell.x, cell.y) == 0 && (i == 0 || cell.distance(path[i - 1]) == 1)));
        }
        assert_eq(maze.flood(from.x, from.y, 5), 12 * 9 - steps.count(-1));
    }
}

fn test_a_flood_fills_cells_that_share_a_side() {
    let cells = grid([[0, 0, 1], [1, 1, 0]]);
    assert_eq([cells.flood(0, 0, 7), cells.flood(0, 1, 1)], [2, 2]);
    assert_eq(cells.rows(), [[7, 7, 1], [1, 1, 0]]);
}

fn test_a_large_grid_is_searched_and_flooded() {
    let field = grid(512, 512);
    assert_eq(field.path(vec2(0, 0), vec2(511, 511)).len(), 1023);
    assert_eq(field.flood(0, 0, 1), 512 * 512);
}

fn test_bad_values_are_named() {
    assert_error(|| map.get(5, 0), "(5, 0) is outside the grid, which is 5 by 3");
    assert_error(|| map.set(0, -1, 1), "outside");
    assert_error(|| map.flood(1e30, 0, 1), "");
    assert_error(|| map.path(vec2(0, 0), vec2(9, 9)), "outside");
    assert_error(|| map.get(NAN, 0), "NaN");
    assert_error(|| map.set(0, NAN, 1), "NaN");
    assert_error(|| map.set(0, 0, 0.5), "0.5");
    assert_error(|| map.path(vec2(0, 0), vec2(1, 1), #{ diagonals: true }), "`diagonal`");
    assert_error(|| grid(0, 3), "width");
    assert_error(|| grid(3, 5000), "4096");
    assert_error(|| grid([[0, 0], [0]]), "row");
    assert_error(|| grid([]), "");
    assert_error(|| text_grid([".", "x"], LEGEND), "row 1 has 'x'");
}

fn test_a_grid_rewinds_exactly() {
    let states = [];
    for i in 0..60 { step(); states.push(map.rows()); }
    for back in [1, 23, 59] {
        rewind(back);
        assert_eq(map.rows(), states[59 - back]);
        step(back);
        assert_eq(map.rows(), states[59]);
    }
}
