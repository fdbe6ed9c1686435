import "support/pixels";

fn test_every_lamp_lights_the_floor_beneath_it() {
    small();
    view(vec3(0, 30, 8), vec3(0, 0, 0));
    for lamp in lamps { lamp.children[0].visible = false; }
    assert_eq(lamps.len(), 48);
    for lamp in lamps {
        let c = seen(lamp.world_pos * vec3(1, 0, 1));
        assert_above(highest([c.r, c.g, c.b]), 0.6);
    }
    assert_below(light(15, 0, 0), 0.2);
}

fn test_thirty_two_lights_add_up_on_one_spot() {
    empty_stage();
    ambient.intensity = 0;
    spawn(quad(4, 4), #{ lighting: "lambert" });
    for i in 0..32 { spawn(point_light(), #{ pos: vec3(0, 0, 2), intensity: 0.02, attenuation: vec3(1, 0, 0) }); }
    assert_near(linear(seen(0, 0, 0).g), 0.64, 0.012);
}

fn test_hundreds_of_lights_out_of_sight_do_not_displace_one_in_view() {
    empty_stage();
    ambient.intensity = 0;
    spawn(quad(4, 4));
    for i in 0..300 { spawn(point_light(), #{ pos: vec3(0, 0, 9), range: 1 }); }
    spawn(point_light(), #{ pos: vec3(0, 0, 1), range: 4 });
    assert_above(light(0, 0, 0), 0.6);
}
