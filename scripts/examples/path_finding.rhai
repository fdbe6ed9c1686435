// An island from noise, kept in a grid. Click to send the walker there; right-click to build or clear a wall.
const WIDTH = 30;
const DEPTH = 20;
const SPEED = 6;
const GRASS = 0; // Searches treat every other value as a wall.
const WATER = 1;
const ROCK = 2;
const REACHED = 3; // Grass that the walker can get to.
const LEVELS = [-0.5, -0.9, 0.3, -0.5]; // The tile for each of those values.
const COLORS = ["#3f6b45", "#2b7fbf", "#b5aca0", "#8fcf6a"];

let map = grid(WIDTH, DEPTH);
let tiles = [];
for y in 0..DEPTH {
    for x in 0..WIDTH {
        let from_middle = vec2(x / (WIDTH - 1.0) - 0.5, y / (DEPTH - 1.0) - 0.5).length();
        if 0.25 * fractal_noise(x / 9.0, y / 9.0, 3, 3) + 0.5 < from_middle {
            map.set(x, y, WATER);
        } else if noise(x / 6.0, y / 6.0, 8) > 0.33 {
            map.set(x, y, ROCK);
        }
        tiles.push(spawn(cube(0.96, 1, 0.96), #{ material: "matte" }));
    }
}

let walker = spawn(capsule(0.4, 1.4), #{ pos: middle_of(map.cells(GRASS)[-1]), color: "tomato" });
let route = [];
paint();
send_to(furthest_cell());

sky.visible = false;
sky.background = "#17456b";
camera.set(#{ pos: vec3(WIDTH / 2, 26, DEPTH + 11), fov: deg(36) });
camera.look_at(vec3(WIDTH / 2, 0, DEPTH / 2));

fn middle_of(cell) { vec3(cell.x + 0.5, 0.7, cell.y + 0.5) }
fn walker_cell() { vec2(floor(walker.pos.x), floor(walker.pos.z)) }
fn send_to(cell) { route = map.path(walker_cell(), cell, #{ diagonal: true }) ?? []; }

fn furthest_cell() {
    let steps = map.distances(walker_cell());
    let most = 0;
    while steps.count(most + 1) > 0 { most += 1; }
    steps.cells(most)[0]
}

// A flood from the walker finds the land that it can reach. The rest is darker.
fn paint() {
    let land = map; // A copy.
    land.flood(walker.pos.x, walker.pos.z, REACHED);
    for (tile, i) in tiles {
        let x = i % WIDTH;
        let y = i / WIDTH;
        let kind = land.get(x, y);
        tile.set(#{ pos: vec3(x + 0.5, LEVELS[kind], y + 0.5), color: COLORS[kind] });
    }
}

fn cell_under_mouse() {
    let hit = camera.pick(mouse_pos());
    if hit != () { vec2(floor(hit.entity.pos.x), floor(hit.entity.pos.z)) }
}

fn toggle_wall(cell) {
    if cell == walker_cell() { return; }
    map.set(cell.x, cell.y, if map.get(cell.x, cell.y) == GRASS { ROCK } else { GRASS });
    paint();
    if !route.is_empty() { send_to(route[-1]); }
}

fn update(dt) {
    if mouse_pressed("left") || mouse_pressed("right") {
        let cell = cell_under_mouse();
        if cell != () {
            if mouse_pressed("left") { send_to(cell); } else { toggle_wall(cell); }
        }
    }
    if route.is_empty() { return; }
    walker.pos = move_toward(walker.pos, middle_of(route[0]), SPEED * dt);
    if walker.pos == middle_of(route[0]) { route.shift(); }
}

fn draw() {
    for cell in route {
        let at = camera.to_screen(middle_of(cell) - vec3(0, 0.7, 0));
        circle(at.x, at.y, screen_size().y / 100, #{ color: "crimson" });
    }
    text("Click: walk    Right-click: build or clear", 0, 14, #{ anchor: "top", size: 26, outline: 2 });
}
