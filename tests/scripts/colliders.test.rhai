import "modules/stage";

const ZERO = vec3(0, 0, 0);
const X = vec3(1, 0, 0);
const UP = vec3(0, 1, 0);
const CLOSE = 0.001;

fn from_above(x, z) { raycast(vec3(x, 50, z), -UP, 100) }
fn top_at(x, z) { from_above(x, z)?.point?.y }
fn solid(shape) { spawn(shape, #{ solid: true }) }

fn test_a_ray_reports_the_nearest_solid_within_reach() {
    spawn(cube(1), #{ pos: X * 2 });
    slab(vec3(8, -1, -1), vec3(9, 1, 1));
    let wall = slab(vec3(4, -1, -1), vec3(5, 1, 1));
    assert_eq(raycast(ZERO, X * 7, 20), #{ entity: wall, point: X * 4, normal: -X, distance: 4 });
    assert_eq(raycast(ZERO, X, 3.9), ());
    assert_eq(raycast(ZERO, -X, 20), ());
    assert_eq(raycast(wall.pos, X, 20).distance, 0);
}

fn test_queries_in_an_empty_world_find_nothing() {
    assert_eq([from_above(0, 0), shapecast(sphere_at(ZERO, 1), X, 5), overlapping(sphere_at(ZERO, 1))], [(), (), []]);
}

fn test_colliders_match_what_is_drawn_at_any_scale_and_angle() {
    let shapes = [cube(1, 2, 1.5), sphere(1), cylinder(1, 2), cylinder(1, 2, 5), cone(1, 2), capsule(0.6, 2.5), torus(1, 0.4),
        plane(2), quad(2, 2), disk(1), arch(1, 0.3), trough(), blocks([[1, 2], [0, 1]]), height_field([[0, 1], [0.5, 0]], 2)];
    resize(160, 90);
    step(1);
    for (shape, kind) in shapes {
        for scale in [1, 1.5, vec3(2, 0.7, 1.2), vec3(-1, 1, 1), vec3(1, -1, 1)] {
            let thing = spawn(shape, #{ solid: true, scale: scale, yaw: 0.5, pitch: 0.7, two_sided: true });
            let wrong = 0;
            for i in 0..49 {
                let point = vec2(59.1 + i % 7 * 7, 44.2 + i / 7 * 7);
                let drawn = camera.pick(point)?.point ?? camera.pos;
                let beam = camera.ray(point);
                if drawn.distance(raycast(beam.origin, beam.direction, 50)?.point ?? camera.pos) > 0.06 { wrong += 1; }
            }
            // A grid has no underside to draw.
            assert(wrong <= 1 || kind == 12 && scale == vec3(1, -1, 1), `shape ${kind} at scale ${scale}: ${wrong} rays differ`);
            thing.despawn();
        }
    }
}

fn test_flat_shapes_end_at_their_face() {
    for (shape, kind) in [plane(12), disk(6), disk(6, 96), disk(6, 7), merge([plane(12)])] {
        for own in [#{ solid: true }, #{ mass: 1 }] {
            let flat = spawn(shape, own);
            for x in -3..=3 {
                assert(abs(top_at(x, 1)) < CLOSE, `shape ${kind} with ${own} is ${top_at(x, 1)} high`);
                assert_eq(overlapping(box_at(vec3(x, 0.5, 1), 0.98)), []);
            }
            flat.despawn();
        }
    }
}

fn test_a_fixed_model_keeps_its_hollows_and_a_body_fills_them() {
    let ring = solid(torus(1, 0.25));
    assert_eq(top_at(0, 0), ());
    assert_near(top_at(1, 0), 0.25, 0.01);
    ring.mass = 1;
    assert_near(top_at(0, 0), 0.25, 0.01);
}

fn test_a_loaded_model_is_solid() {
    let target = solid(load_model("builtin:scripts/chase/models/target.obj"));
    assert_eq(raycast(target.bounds.center + vec3(0.01, 0.01, 9), vec3(0, 0, -1), 20)?.entity, target);
}

fn test_a_grid_is_solid_column_by_column_and_follows_edits() {
    let land = solid(blocks(level_rows(20, 2)));
    for cell in [[0, 0, 5], [15, 16, 1], [16, 16, 7], [19, 19, 0]] {
        land.set_height(cell[0], cell[1], cell[2]);
        assert_eq(top_at(cell[0] + 0.5, cell[1] + 0.5) ?? 0, cell[2]);
        step(1);
    }
    assert_eq(top_at(8.5, 8.5), 2);
    assert_eq(overlapping(sphere_at(vec3(16, 1, 16), 3)), [land]);
    assert_eq(overlapping(sphere_at(vec3(5, 1, 5), 0.1)), [land]);
}

fn test_a_grid_can_be_dug_to_nothing_and_built_again() {
    let land = solid(blocks([[1]]));
    for height in [0, 3, 0, 1] {
        land.set_height(0, 0, height);
        assert_eq(top_at(0.5, 0.5) ?? 0, height);
        step(1);
    }
}

fn test_queries_see_each_change_at_once() {
    for own in [#{ solid: true }, #{ mass: 1, gravity_scale: 0 }] {
        for wait in [0, 1] {
            let holder = spawn(group());
            let thing = spawn(cube(2), own + #{ parent: holder });
            let changes = [
                [|| (), 0, 1], [|| thing.pos.x = 20, 20, 1], [|| (), 0, ()], [|| thing.scale = 2, 21.5, 2],
                [|| holder.pos.x = -40, -20, 2], [|| thing.shape = sphere(2), -20, 4], [|| thing.solid = false, -20, ()],
                [|| thing.solid = true, -20, 4], [|| thing.parent = (), 20, 4], [|| thing.despawn(), 20, ()],
            ];
            for (change, i) in changes {
                change[0].call();
                assert(top_at(change[1], 0) == change[2], `change ${i} of ${own}: ${top_at(change[1], 0)}`);
                if wait > 0 { step(wait); }
            }
        }
    }
}

fn test_queries_follow_a_falling_body_and_a_drifting_solid() {
    let body = ball_at(0, 0, 0);
    let drifter = spawn(sphere(0.5), #{ pos: X * 5, solid: true, vel: X * 40 });
    body.vel = X * -40;
    for i in 0..20 {
        step(1);
        for thing in [body, drifter] { assert_eq(from_above(thing.pos.x, 0)?.entity, thing); }
    }
}

fn test_a_new_entity_does_not_inherit_a_despawned_ones_collider() {
    for i in 0..5 {
        let old = solid(cube(2));
        step(1);
        old.despawn();
        let new_one = spawn(cube(1), #{ solid: i % 2 == 0 });
        assert_eq(top_at(0, 0), if i % 2 == 0 { 0.5 });
        new_one.despawn();
    }
}

fn test_a_scene_takes_its_colliders_with_it() {
    scene(|| solid(cube(4)));
    step(2);
    assert_eq(top_at(0, 0), 2);
    scene(|| solid(cube(2)));
    step(1);
    assert_eq(top_at(0, 0), 1);
}

fn test_rewinding_brings_a_collider_back() {
    let wall = solid(cube(2));
    step(5);
    wall.despawn();
    step(5);
    rewind(7);
    assert_eq(top_at(0, 0), 1);
}

fn test_a_hidden_solid_still_counts() {
    spawn(cube(2), #{ solid: true, visible: false });
    assert_eq(top_at(0, 0), 1);
}

fn test_options_choose_what_a_query_sees() {
    let zone = spawn(cube(1), #{ pos: X * 2, trigger: true });
    let guard = spawn(cube(1), #{ pos: X * 6, solid: true, layer: "enemy" });
    let shield = spawn(cube(1), #{ parent: guard, pos: X * -2, solid: true });
    let wall = spawn(cube(1), #{ pos: X * 8, solid: true, layer: "wall" });
    let cases = [[#{}, shield], [#{ triggers: true }, zone], [#{ ignore: shield }, guard], [#{ ignore: guard }, wall],
        [#{ ignore: [guard, wall] }, ()], [#{ layers: "wall" }, wall], [#{ layers: ["wall", "enemy"] }, guard], [#{ layers: "none" }, ()]];
    for one in cases {
        assert_eq(raycast(ZERO, X, 20, one[0])?.entity, one[1]);
        assert_eq(shapecast(sphere_at(ZERO, 0.3), X, 20, one[0])?.entity, one[1]);
    }
    assert_eq(overlapping(box_at(ZERO, 30)), [guard, shield, wall]);
    assert_eq(overlapping(box_at(ZERO, 30), #{ triggers: true, ignore: guard }), [zone, wall]);
}

fn test_a_swept_shape_stops_where_it_touches() {
    let wall = slab(vec3(5, 0, -4), vec3(6, 9, 4));
    wall.yaw = PI;
    let turned = box_at(UP * 2, 2, quat(UP, deg(45)));
    for one in [[sphere_at(UP * 2, 0.5), 4.5], [box_at(UP * 2, 2), 4], [turned, 5 - sqrt(2.0)]] {
        let hit = shapecast(one[0], X * 3, 10);
        assert_near(hit.distance, one[1], CLOSE);
        assert_near(hit.normal, -X, CLOSE);
        assert_near(hit.point.x, 5, CLOSE);
        assert_eq(shapecast(one[0], X, one[1] - 0.01), ());
    }
}

fn test_a_sphere_is_caught_by_a_gap_that_a_ray_passes() {
    let model = solid(trough());
    assert_near(shapecast(sphere_at(UP * 9, 0.9), -UP, 20).distance, 8.1, CLOSE);
    assert_near(shapecast(sphere_at(UP * 9, 1.25), -UP, 20).distance, 6 - 0.75, CLOSE);
}

fn test_what_rests_on_the_floor_can_be_swept_up_or_along_it() {
    floor();
    let wall = slab(vec3(5, 0, -4), vec3(6, 9, 4));
    for volume in [sphere_at(UP / 2, 0.5), box_at(UP / 2, 1)] {
        assert_eq(shapecast(volume, UP, 10), ());
        assert_near(shapecast(volume, -UP, 10).distance, 0, CLOSE);
        assert_eq(shapecast(volume, X, 10)?.entity, wall);
    }
}

fn test_overlaps_use_the_shape_and_not_its_box() {
    let ball = solid(sphere(1));
    assert_eq(overlapping(sphere_at(vec3(0.9, 0.9, 0.9), 0.3)), []);
    assert_eq(overlapping(box_at(vec3(0.7, 0.7, 0.7), 0.3)), [ball]);
    assert_eq(overlapping(sphere_at(ZERO, 0.1)), [ball]);
}

fn test_picking_sees_the_nearest_visible_thing_solid_or_not() {
    camera.pos = vec3(0, 0, 6);
    let back = spawn(cube(4), #{ pos: vec3(0, 0, -6), solid: true });
    let ring = spawn(torus(1, 0.25), #{ pitch: deg(90) });
    spawn(cube(3), #{ pos: vec3(0, 0, 3), solid: true, visible: false });
    assert_eq(camera.pick().entity, back);
    assert_near(camera.pick().point, vec3(0, 0, -4), CLOSE);
    assert_eq(camera.pick(camera.to_screen(X)).entity, ring);
    assert_eq(camera.pick(vec2(1, 1)), ());
    ring.pos = X;
    assert_eq(camera.pick().entity, ring);
    ring.parent = spawn(group(), #{ visible: false });
    assert_eq(camera.pick().entity, back);
}

fn test_picking_follows_billboards_parts_and_orthographic_views() {
    let sign = spawn(quad(2, 2), #{ billboard: "full" });
    camera.pos = X * 6;
    camera.look_at(ZERO);
    assert_eq(camera.pick(camera.to_screen(vec3(0, 0.5, 0.5)))?.entity, sign);
    sign.despawn();
    camera.projection = "orthographic";
    let block = spawn(cube(1), #{ pos: vec3(0, 3, 3) });
    assert_near(camera.pick(camera.to_screen(block.pos)).point, vec3(0.5, 3, 3), CLOSE);
}

fn test_bad_queries_are_errors() {
    let nan = sqrt(-1.0);
    assert_error(|| raycast(ZERO, ZERO, 1), "direction");
    assert_error(|| shapecast(sphere_at(ZERO, 1), ZERO, 1), "direction");
    assert_error(|| raycast(X * nan, X, 1), "NaN");
    assert_error(|| raycast(ZERO, X, nan), "NaN");
    assert_error(|| camera.pick(vec2(nan, 0)), "NaN");
    assert_error(|| raycast(ZERO, X, -1), "-1");
    assert_error(|| raycast(ZERO, X, 1, #{ layer: "a" }), "layers");
    assert_error(|| overlapping(plane_at(ZERO, UP)), "plane");
}

fn test_one_layer_too_many_is_an_error_where_it_is_named() {
    for i in 0..32 { spawn(cube(1), #{ solid: true, layer: if i == 0 { "default" } else { `layer ${i}` } }); }
    step(1);
    assert_error(|| spawn(cube(1), #{ solid: true, layer: "extra" }), "32");
    step(1);
}
