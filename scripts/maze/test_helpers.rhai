// What the tests use to play the game.

fn lines_of(lines) { joined(lines, "\n") }

fn open_file(name, source) {
    write_text(`data:${name}`, source);
    scene(open_world, file_world(`data:${name}`));
    step(4);
}

fn open_map(lines) { open_file("test.txt", lines_of(["// test"] + lines)); }

// A level floor, 9 cells square, with the player in the middle and facing north.
fn open_field(mode, goal) {
    let lines = [`9 9 ${mode}`, "4 4", goal];
    lines.pad(12, "1 1 1 1 1 1 1 1 1");
    open_map(lines);
}

// What Sandlot does when the file in play is saved: the scene's set-up reads it again.
fn rewrite_map(lines) {
    write_text("data:test.txt", lines_of(["// test"] + lines));
    read_world(world);
    step(3);
}

fn taps(keys) {
    for key in keys { tap(key); step(); }
    step(3);
}

fn hold(keys, steps) {
    let start = player.pos;
    for key in keys { press(key); }
    step(steps);
    for key in keys { release(key); }
    step();
    player.pos - start
}

// Turns to a point with the mouse alone. The turn happens in the next step.
fn aim_at(point) {
    let way = point - player.pos;
    let yaw = atan2(-way.x, -way.z);
    let pitch = atan2(way.y, vec2(way.x, way.z).length());
    move_mouse(wrap_angle(player.yaw - yaw) / 0.003, (player.pitch - pitch) / 0.003);
}

// Follows the shortest way to the goal or the emblem, with keys and mouse, until it is reached.
fn walk_to_target() {
    let sought = target;
    press("w");
    for cell in route(player_cell(), target_cell) {
        let spot = ground_at(cell);
        for attempt in 0..200 {
            if screen != "playing" || !sought.alive { return release("w"); }
            if vec2(spot.x - player.pos.x, spot.z - player.pos.z).length() < 0.2 { break; }
            aim_at(vec3(spot.x, player.pos.y, spot.z));
            if !level.smooth && spot.y > feet().y + 0.5 && player.on_ground { tap("space"); } else { step(); }
        }
    }
    release("w");
    step(40);
}

fn assert_wrong(lines, message) { assert_error(|| parse_map(lines_of(["// test"] + lines)), message); }

fn esri(header, rows) { parse_esri_grid(lines_of(header + rows)) }
fn esri_header() { ["ncols 3", "nrows 2", "xllcorner 0", "yllcorner 0", "cellsize 100", "NODATA_value -9999"] }
