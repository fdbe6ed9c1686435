// Random spheres, boxes, planes and rays, checked by sampling and by geometry written out here.

const UP = vec3(0, 1, 0);
let dice = rng(5);

fn any_point(reach) { vec3(dice.random(-reach, reach), dice.random(-reach, reach), dice.random(-reach, reach)) }
fn any_direction() { any_point(1).normalize() }

fn any_shape(kind) {
    let center = any_point(1.5);
    let half = vec3(dice.random(0.2, 1.5), dice.random(0.2, 1.5), dice.random(0.2, 1.5));
    let turn = quat(any_direction(), if kind == "box" { 0 } else { dice.random(0, TAU) });
    let axes = [vec3(1, 0, 0), UP, vec3(0, 0, 1)].map(|axis| turn * axis);
    let volume = switch kind {
        "sphere" => sphere_at(center, half.x),
        "plane" => plane_at(center, axes[1]),
        "box" => box_at(center, half * 2),
        _ => box_at(center, half * 2, turn),
    };
    #{ kind: kind, center: center, half: half, axes: axes, volume: volume }
}

// Negative inside the shape, and positive outside.
fn outside(shape, point) {
    let d = point - shape.center;
    switch shape.kind {
        "sphere" => d.length() - shape.half.x,
        "plane" => d.dot(shape.axes[1]),
        _ => max(
            abs(d.dot(shape.axes[0])) - shape.half.x,
            max(abs(d.dot(shape.axes[1])) - shape.half.y, abs(d.dot(shape.axes[2])) - shape.half.z)
        ),
    }
}

// How far the shape reaches along a direction.
fn extent(shape, d) {
    let own = switch shape.kind {
        "sphere" => shape.half.x,
        "plane" => if d.dot(shape.axes[1]) > 1 - 1e-9 { 0 } else { 1e9 },
        _ => abs(d.dot(shape.axes[0])) * shape.half.x + abs(d.dot(shape.axes[1])) * shape.half.y
            + abs(d.dot(shape.axes[2])) * shape.half.z,
    };
    shape.center.dot(d) + own
}

// How far `a` must move along a direction to be wholly past `b`.
fn push_needed(a, b, d) { extent(b, d) + extent(a, -d) }

fn check_pair(first, second) {
    let touching = 0;
    for trial in 0..40 {
        let a = any_shape(first);
        let b = any_shape(second);
        let contact = a.volume.contact(b.volume);
        assert_eq(a.volume.touches(b.volume), contact != ());
        if contact == () {
            // Clamping to each in turn ends on a shared point, if there is one.
            let point = a.center;
            for pass in 0..50 { point = a.volume.clamp(b.volume.clamp(point)); }
            assert(outside(b, point) > 0, `${a.volume} and ${b.volume} share ${point}`);
            continue;
        }
        touching += 1;
        assert(contact.depth >= 0);
        assert_near(push_needed(a, b, contact.normal), contact.depth, 1e-3);
        assert(max(outside(a, contact.point), outside(b, contact.point)) <= contact.depth + 1e-3);
        for sample in 0..60 {
            assert(push_needed(a, b, any_direction()) > contact.depth - 1e-3, `${a.volume} leaves ${b.volume} sooner`);
        }
    }
    assert(touching > 3 && touching < 38, "both outcomes are tried");
}

const KINDS = ["sphere", "box", "turned box", "plane"];

fn test_a_contact_gives_the_shortest_way_out_for_every_pair() {
    for first in KINDS {
        for second in KINDS {
            if first != "plane" || second != "plane" { check_pair(first, second); }
        }
    }
}

fn test_contains_and_clamp_agree_with_sampling() {
    for kind in KINDS {
        for trial in 0..30 {
            let shape = any_shape(kind);
            let point = any_point(3);
            let nearest = shape.volume.clamp(point);
            assert(outside(shape, nearest) < 1e-9);
            for sample in 0..100 {
                let other = shape.center + any_point(1.5);
                assert_eq(shape.volume.contains(other), outside(shape, other) <= 0);
                assert(outside(shape, other) > 0 || other.distance(point) >= nearest.distance(point) - 1e-9);
            }
        }
    }
}

fn test_a_ray_hits_where_marching_first_enters() {
    for kind in KINDS {
        let hits = 0;
        for trial in 0..60 {
            let shape = any_shape(kind);
            let origin = any_point(4);
            if outside(shape, origin) <= 0 { continue; }
            let beam = ray(origin, shape.center + any_point(1.5) - origin);
            let hit = beam.hit(shape.volume);
            let clear = min(hit?.distance ?? 12.0, 12.0);
            for sample in 0..200 { assert(outside(shape, beam.at(clear * sample / 200)) > 0); }
            if hit == () { continue; }
            hits += 1;
            assert_near(hit.point, beam.at(hit.distance), 1e-9);
            assert_near(outside(shape, hit.point), 0, 1e-6);
            assert_near(outside(shape, hit.point + hit.normal * 1e-3), 1e-3, 1e-6);
        }
        assert(hits > 5);
    }
}
