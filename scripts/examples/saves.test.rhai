fn come_back() { restart(); step(2); }

fn test_visits_are_counted() {
    assert_eq(visits, 1);
    come_back();
    assert(hud_text().contains("Visit 2"));
}

fn test_a_planted_flower_is_there_in_the_next_run() {
    let at = camera.to_screen(vec3(1, 0, 0));
    click(at.x, at.y);
    let planted = flowers;
    come_back();
    assert_eq([flowers, tagged("flower").len()], [planted, 10]);
    assert_near(tagged("flower")[-1].pos, vec3(1, 0, 0), 0.01);
}

fn test_a_click_on_the_sky_plants_nothing() {
    click(5, 5);
    assert_eq(flowers.len(), 9);
}

fn test_a_cleared_garden_stays_empty() {
    tap("c");
    come_back();
    assert_eq(tagged("flower"), []);
}

fn test_the_list_has_a_line_for_each_flower() {
    tap("w");
    come_back();
    assert(read_text(LIST).starts_with("0.00 3.00\n") && hud_text().contains("lists 9"));
}
