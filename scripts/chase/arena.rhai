// The courtyard: a cobbled floor, four brick walls and the light.

const ARENA_SIZE = 100.0;       // between the inner faces of the walls
const WALL_HEIGHT = 4.0;
const WALL_THICKNESS = 1.0;
const PIERS_PER_WALL = 8;
const STONE = "#cfc6b4";
const BANNER_COLORS = ["#2a6fd0", "#f0b820", "#2f9e5a", "#8a4fc8"];

build_floor();
for (color, side) in BANNER_COLORS { build_wall(side * deg(90), color); }
set_weather();

// The square of floor that is at least `margin` from every wall, as a flat box at `height`.
fn inside_walls(margin, height) {
    let half = ARENA_SIZE / 2 - margin;
    box_between(vec3(-half, height, -half), vec3(half, height, half))
}

fn build_floor() {
    spawn(cube(ARENA_SIZE, 0.1, ARENA_SIZE), #{
        name: "floor", pos: vec3(0, -0.05, 0), solid: true, material: "matte", casts_shadow: false,
        texture: load_texture("builtin:assets/cobbles.png"), mapping: "box", texture_scale: 0.4,
    });
}

// Every wall is built as the north wall, in a group that is turned to its own side.
fn build_wall(yaw, banner_color) {
    let side = spawn(group(), #{ yaw: yaw });
    let z = -(ARENA_SIZE + WALL_THICKNESS) / 2;
    let length = ARENA_SIZE + WALL_THICKNESS;

    spawn(cube(length, WALL_HEIGHT, WALL_THICKNESS), #{
        parent: side, pos: vec3(0, WALL_HEIGHT / 2, z), tag: "wall", solid: true, material: "matte",
        texture: load_texture("builtin:assets/bricks.png"), mapping: "box", texture_scale: 0.6,
    });
    add_stone(side, cube(length, 0.25, WALL_THICKNESS + 0.2), vec3(0, WALL_HEIGHT + 0.125, z));
    for i in 0..PIERS_PER_WALL {
        add_pier(side, length * i / PIERS_PER_WALL - length / 2, z);
        add_banner(side, length * (i + 0.5) / PIERS_PER_WALL - length / 2, banner_color);
    }
}

// Piers break up a long wall, which helps the eye to judge distance and speed.
fn add_pier(side, x, z) {
    let width = WALL_THICKNESS + 0.3;
    let height = WALL_HEIGHT + 0.7;
    add_stone(side, cube(width, height, width), vec3(x, height / 2, z));
    add_stone(side, sphere(0.45, 12), vec3(x, height + 0.4, z));
}

// Each wall flies its own colour, so the player can tell which way they face.
fn add_banner(side, x, color) {
    let cloth = [vec2(-0.7, 0), vec2(-0.7, -2.5), vec2(0, -2), vec2(0.7, -2.5), vec2(0.7, 0)];
    let banner = spawn(extrusion(cloth, 0.04), #{
        parent: side, pos: vec3(x, WALL_HEIGHT - 0.2, 0.05 - ARENA_SIZE / 2), color: color, material: "matte",
    });
    spawn(torus(0.35, 0.06, 16), #{ parent: banner, pos: vec3(0, -0.95, 0.02), pitch: deg(90), color: "ivory" });
}

fn add_stone(side, shape, pos) {
    spawn(shape, #{ parent: side, pos: pos, solid: true, color: STONE, material: "matte" });
}

fn set_weather() {
    sun.direction = vec3(-0.25, -0.8, -0.6);    // from behind the player's start, so the target is lit
    sun.color = "#fff3dc";
    sky.ground = "#6f8a55";                     // fields beyond the walls, with nothing more to draw
}
