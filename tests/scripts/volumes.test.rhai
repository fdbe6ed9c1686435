import "modules/samples";

const ZERO = vec3(0, 0, 0);
const UP = vec3(0, 1, 0);
const CLOSE = 0.001;

fn any_volume(kind, center, shape) {
    switch kind {
        "sphere" => sphere_at(center, shape.x),
        "box" => box_at(center, shape * 2),
        "plane" => plane_at(center, shape - vec3(1.5, 1.5, 1.5)),
    }
}

fn test_a_box_is_the_same_by_its_centre_or_by_any_opposite_corners() {
    for box in [box_at(vec3(1, 2, 3), vec3(2, 4, 6)), box_between(vec3(2, 0, 6), vec3(0, 4, 0))] {
        assert_eq([box.min, box.max, box.center, box.size], [ZERO, vec3(2, 4, 6), vec3(1, 2, 3), vec3(2, 4, 6)]);
    }
}

fn test_a_surface_counts_as_inside_and_as_touching() {
    for volume in [sphere_at(ZERO, 1), box_at(ZERO, 2), plane_at(UP, UP * 3)] {
        assert_eq([0, 1, 1.01].map(|y| volume.contains(UP * y)), [true, true, false]);
        assert_eq([2, 2.01].map(|y| volume.touches(sphere_at(UP * y, 1))), [true, false]);
        assert_eq([2, 2.01].map(|y| volume.touches(box_at(UP * y, 2))), [true, false]);
        assert_eq([volume.clamp(UP * 5), volume.clamp(UP / 2)], [UP, UP / 2]);
    }
}

fn test_a_sphere_touches_whatever_has_a_point_within_its_radius() {
    for i in 0..150 {
        let ball = sphere_at(any_point(3), random(0.5, 2));
        let other = any_volume(["sphere", "box", "plane"][i % 3], any_point(2), any_size());
        let near = other.clamp(ball.center).distance(ball.center) <= ball.radius;
        assert_eq([ball.touches(other), other.touches(ball), ball.contact(other) != ()], [near, near, near]);
    }
}

fn test_a_box_touches_a_plane_when_a_corner_is_behind_it() {
    for i in 0..50 {
        let box = box_at(any_point(2), any_size());
        let ground = plane_at(any_point(1), any_direction());
        let behind = false;
        for k in 0..8 { behind |= ground.contains(box.min + box.size * vec3(k % 2, k / 2 % 2, k / 4)); }
        assert_eq(box.touches(ground), behind);
    }
}

fn test_moving_by_a_contact_just_parts_the_two() {
    for first in ["sphere", "box", "plane"] {
        for second in ["sphere", "box", "plane"] {
            if first == "plane" && second == "plane" { continue; }
            let contacts = 0;
            for i in 0..30 {
                let center = any_point(2);
                let shape = any_size();
                let other = any_volume(second, ZERO, any_size());
                let contact = any_volume(first, center, shape).contact(other);
                if contact == () { continue; }
                contacts += 1;
                let touching = [-0.01, 0.01].map(|extra| {
                    any_volume(first, center + contact.normal * (contact.depth + extra), shape).touches(other)
                });
                assert(touching == [true, false], `${first} against ${second}: ${contact}`);
            }
            assert(contacts > 10);
        }
    }
}

fn test_volumes_with_one_centre_can_still_be_parted() {
    for volume in [sphere_at(ZERO, 1), box_at(ZERO, 2)] {
        let contact = sphere_at(ZERO, 1).contact(volume);
        assert_eq([contact.normal.length(), contact.depth], [1, 2]);
    }
}

fn test_a_ray_reports_the_first_surface() {
    let down = ray(UP * 5, UP * -10);
    for volume in [sphere_at(ZERO, 1), box_at(ZERO, 2), plane_at(UP, UP)] {
        assert_eq(down.hit(volume), #{ point: UP, normal: UP, distance: 4 });
        assert_eq(ray(UP * 5, UP).hit(volume), ());
        assert_eq(ray(UP * 5, vec3(1, 0, 0)).hit(volume), ());
    }
}

fn test_a_ray_from_inside_hits_at_once() {
    for volume in [sphere_at(ZERO, 1), box_at(ZERO, 2)] { assert_eq(ray(UP / 2, UP).hit(volume).distance, 0); }
}

fn test_a_ray_along_a_face_or_at_a_flat_box_hits() {
    assert_eq(ray(vec3(1, 5, 0), -UP).hit(box_at(ZERO, 2))?.distance, 4);
    assert_eq(ray(vec3(-1, 5, 0), -UP).hit(box_at(ZERO, 2))?.distance, 4);
    assert_eq(ray(UP * 5, -UP).hit(spawn(plane(4)).bounds)?.distance, 5);
}

fn test_rays_agree_with_walking_along_them() {
    let hits = 0;
    for i in 0..60 {
        let volume = any_volume(["sphere", "box", "plane"][i % 3], ZERO, any_size());
        let origin = any_direction() * 6;
        if volume.contains(origin) { continue; }
        let beam = ray(origin, any_point(3) - origin);
        let hit = beam.hit(volume);
        let clear = min(hit?.distance ?? 12, 12);
        for k in 0..40 { assert(!volume.contains(beam.at(clear * k / 40.0)), "nothing lies before the hit"); }
        if hit == () { continue; }
        hits += 1;
        assert_near(hit.point, beam.at(hit.distance), CLOSE);
        assert_near(volume.clamp(hit.point + hit.normal), hit.point, CLOSE);
    }
    assert(hits > 15);
}

fn test_a_ray_in_an_entitys_own_space_hits_its_turned_box() {
    let plank = spawn(cube(4, 1, 0.2), #{ yaw: deg(45), scale: 2 });
    for (spot, i) in [vec3(2, 5, -2), vec3(2, 5, 2)] {
        assert(ray(spot, -UP).hit(plank.bounds) != ());
        assert_eq(plank.to_local(ray(spot, -UP)).hit(plank.local_bounds) != (), i == 0);
    }
}
