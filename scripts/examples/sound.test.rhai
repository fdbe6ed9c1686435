fn test_the_last_key_plays_an_octave_above_the_first() {
    tap("1");
    tap("8");
    let notes = sounds().extract(1);
    assert_eq(notes.map(|note| [note.pitch, note.pos]), [[1, bars[0].pos], [2, bars[7].pos]]);
}

fn test_a_click_strikes_the_bar_under_it() {
    step();
    let at = camera.to_screen(bars[4].pos);
    click(at.x, at.y);
    assert_eq(sounds()[-1].pos, bars[4].pos);
    assert(bars[4].scale.y > 1);
}

fn test_each_button_plays_an_effect() {
    step();
    for i in 0..EFFECTS.len() {
        click(80, 36 + 48 * i);
        assert_eq(sounds().len(), 2);
        sounds()[1].cancel();
    }
}

fn test_only_the_hum_goes_on_and_it_follows_the_bee() {
    tap("3");
    step(300);
    assert_eq([sounds(), hum.world_pos], [[hum], bee.pos]);
}
