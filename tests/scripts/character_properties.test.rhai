// A character with random input, in random worlds of blocks: 100,000 steps in all, each of them checked.

const SIDE = 9;
const RADIUS = 0.3;
const HEIGHT = 1.7;
const RIM = 40;

let dice = rng(0);
let heights = [];
let hero = ();
let visited = #{};

fn world(seed, as_one_grid) {
    dice = rng(seed);
    heights = [];
    for z in 0..SIDE {
        let row = [];
        for x in 0..SIDE {
            let on_rim = x == 0 || z == 0 || x == SIDE - 1 || z == SIDE - 1;
            row.push(if on_rim { RIM } else { dice.pick([1, 1, 1, 1, 2, 2, 3, 5]) });
            if !as_one_grid {
                spawn(cube(1), #{ pos: vec3(x + 0.5, row[x] / 2.0, z + 0.5), scale: vec3(1, row[x], 1), solid: true });
            }
        }
        heights.push(row);
    }
    if as_one_grid { spawn(blocks(heights), #{ solid: true }); }
    hero = spawn(sphere(RADIUS), #{ pos: vec3(4.5, 6, 4.5) });
    hero.character(#{ radius: RADIUS, height: HEIGHT, eye: 0, jump: 6 });
}

// From the centre of the capsule's lower end to the nearest column. No column overhangs, so that end is the nearest.
fn clearance() {
    let p = hero.pos + vec3(0, RADIUS, 0);
    let least = 9.0;
    for z in (p.z - RADIUS).to_int()..=(p.z + RADIUS).to_int() {
        for x in (p.x - RADIUS).to_int()..=(p.x + RADIUS).to_int() {
            let nearest = vec3(clamp(p.x, x, x + 1), min(p.y, heights[z][x]), clamp(p.z, z, z + 1));
            least = min(least, p.distance(nearest));
        }
    }
    least
}

fn update(dt) {
    if hero == () { return; }
    assert(clearance() > RADIUS - 1e-3, `at ${hero.pos} it is inside a block`);
    visited[`${hero.pos.x.to_int()} ${hero.pos.z.to_int()}`] = true;
    if dice.random() < 0.05 {
        // Exact diagonals aim at the cracks where two blocks meet.
        let angle = if dice.random() < 0.5 { dice.random_int(0, 7) * PI / 4 } else { dice.random(0, TAU) };
        hero.walk(vec3(cos(angle), 0, sin(angle)) * dice.pick([0.5, 3, 8, 60]));
    }
    if dice.random() < 0.03 { hero.jump(); }
}

fn roam(seeds, as_one_grid) {
    for seed in seeds {
        scene(|| world(seed, as_one_grid));
        step(2500);
    }
    assert(visited.len() > 40, "it gets about");
}

fn test_it_is_never_inside_a_block_grid() { roam(0..20, true); }
fn test_it_is_never_inside_separate_cubes() { roam(20..40, false); }
