import "support/pixels";

fn is_grass(c) { c.g > c.r && c.g > c.b }

fn test_the_other_world_shows_only_through_the_doorway() {
    small();
    assert(!is_grass(seen(0, 0.3, 0)));
    assert(is_grass(seen(-3.6, 0.3, 0)));
    assert(is_grass(seen(0, 0, 1)));
    assert_above(seen(planet.pos).r, seen(planet.pos).b + 0.4);
}

fn test_the_planet_cannot_be_seen_around_the_side() {
    small();
    view(vec3(9, 1.4, 1), planet.pos);
    let beside = seen(planet.pos + vec3(0, 0.3, 0));
    assert_above(beside.b, beside.r);
}

fn test_things_in_front_hide_the_doorway_and_things_behind_do_not_show() {
    small();
    view(vec3(0, 1, 6), vec3(0, 1, 0));
    let inside = seen(1, 0.5, 0);
    crate.set(#{ pos: vec3(1.2, 0.4, -1), color: "lime", unlit: true });
    assert_color(seen(1, 0.5, 0), inside);
    crate.pos = vec3(0.8, 0.5, 1);
    assert_color(seen(1, 0.5, 0), "lime");
}

fn test_from_behind_it_is_an_empty_arch() {
    small();
    view(vec3(0, 1.9, -6), vec3(0, 1, 0));
    assert(is_grass(seen(0, 0.3, 0)));
}
