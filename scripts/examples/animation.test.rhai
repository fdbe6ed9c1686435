fn brightness(point) { pixel(camera.to_screen(point)).g }

fn stand_and_wave() {
    walking = false;
    tap("e");
    step(30);
}

fn test_what_a_bone_holds_goes_with_it() {
    step(15);
    let ahead = hero.to_local(lantern.to_world(vec3(0, 0, 0))).z;
    step(30);
    assert(abs(hero.to_local(lantern.to_world(vec3(0, 0, 0))).z - ahead) > 0.4);
}

fn test_the_raised_hand_is_drawn_where_its_bone_is_and_casts_its_shadow_there() {
    stand_and_wave();
    let hand = hero.bone("right_hand").to_world(vec3(0, 0, 0));
    let shadow = hand - sun.forward * (hand.y / sun.forward.y);
    assert(hand.y > 1.6);
    let skin = pixel(camera.to_screen(hand));
    assert(skin.r > skin.g + 0.05);
    let shaded = brightness(shadow);
    hero.animate((), #{ fade: 0 });
    assert(brightness(shadow) > shaded + 0.1);
}

fn test_a_wave_ends_and_the_figure_goes_back_to_what_it_did() {
    stand_and_wave();
    assert_eq(hero.animation, "wave");
    step(65);
    assert_eq(hero.animation, "idle");
}

fn test_the_morph_widens_the_belly_on_screen() {
    walking = false;
    camera.stop_rig();
    camera.pos = hero.pos + vec3(3, 0.95, 0);
    camera.look_at(hero.pos + vec3(0, 0.95, 0));
    step();
    let belly = camera.to_screen(hero.pos + vec3(0, 0.95, 0.28));
    assert(pixel(belly).r < pixel(belly).g);
    press("s");
    step();
    assert(pixel(belly).r > pixel(belly).g + 0.2);
}
