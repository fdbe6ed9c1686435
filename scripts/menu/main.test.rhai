// Run these with `sandlot test scripts/menu`. At 1280×720 the cards are in a row of three and a row of two.

const NAMES = ["chase", "motorbike", "circuits", "maze", "viewer"];

fn test_it_shows_the_five_games_and_starts_none() {
    step(10);
    for title in ["Target Chase", "Motorbike", "Circuits", "Maze", "Model Viewer"] {
        assert(hud_text().contains(title), title);
    }
    assert_eq(launched(), ());
}

fn test_keys_a_pad_and_a_stick_each_reach_every_game() {
    for keys in [["right", "enter"], ["d", "space"], ["pad_right", "pad_a"], ["pad_left_stick_right", "pad_start"]] {
        for (name, i) in NAMES {
            restart_with([]);
            while GAMES[selected].name != name { tap(keys[0]); }
            tap(keys[1]);
            assert_eq(launched(), name);
        }
    }
}

fn test_a_number_plays_its_game() {
    tap("4");
    assert_eq(launched(), "maze");
}

fn test_left_and_right_wrap_and_are_heard() {
    tap("left");
    assert_eq(selected, 4);
    assert(!sounds().is_empty());
    tap("right");
    assert_eq(selected, 0);
}

fn test_up_and_down_go_to_the_nearest_card_of_another_row() {
    for move in [["up", 0], ["down", 3], ["down", 3], ["right", 4], ["up", 1]] {
        tap(move[0]);
        assert_eq(selected, move[1]);
    }
}

fn test_a_moving_pointer_selects_and_a_still_one_leaves_the_keys_alone() {
    let spot = lay_out_cards()[2].center;
    place_mouse(spot.x, spot.y);
    step();
    move_mouse(2, 0);
    step();
    assert(hud_text().contains("logic gates"));
    tap("left");
    step();
    assert_eq(selected, 1);
}

fn test_a_click_beside_the_cards_does_nothing() {
    click(5, 5);
    assert_eq(launched(), ());
}

fn test_every_card_fits_and_can_be_clicked_in_any_window() {
    for size in [[1280, 720], [320, 240], [400, 900], [2400, 400], [700, 700]] {
        for (name, i) in NAMES {
            restart_with([]);
            resize(size[0], size[1]);
            step();
            let card = lay_out_cards()[i];
            let low = card.center - card.size / 2;
            let high = card.center + card.size / 2;
            assert(low.x > 0 && low.y > 0 && high.x < size[0] && high.y < size[1], `${name} at ${size}`);
            click(card.center.x, card.center.y);
            assert_eq(launched(), name);
        }
    }
}

fn test_a_window_with_no_room_is_no_error() {
    resize(1, 1);
    step(2);
}

fn test_it_comes_back_to_the_game_last_played() {
    tap("3");
    restart();
    step(2);
    assert_eq(selected, 2);
}

fn test_escape_quits() {
    tap("escape");
    assert(has_quit());
}
