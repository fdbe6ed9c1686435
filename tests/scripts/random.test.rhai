fn draws(count, f) {
    let all = [];
    for i in 0..count { all.push(f.call()); }
    all
}

// Fails unless `f` gives each of `values`, about equally often, and nothing else.
fn assert_even(values, f) {
    let all = draws(400 * values.len(), f);
    for value in values { assert_near(all.filter(|x| x == value).len(), 400, 70); }
    assert(all.all(|x| x in values));
}

fn test_floats_fill_their_range_evenly() {
    assert_even([0, 1, 2, 3], || floor(random() * 4));
    assert_even([-2, -1, 0], || floor(random(-2, 1)));
}

fn test_integers_include_both_ends() {
    assert_even([-1, 0, 1], || random_int(-1, 1));
    assert_eq(random_int(4, 4), 4);
}

fn test_pick_favours_no_item() {
    assert_even(["a", "b", "c"], || pick(["a", "b", "c"]));
}

fn test_shuffle_gives_every_order() {
    assert_even([123, 132, 213, 231, 312, 321], || { let a = [1, 2, 3]; a.shuffle(); a[0] * 100 + a[1] * 10 + a[2] });
}

fn test_a_fresh_game_with_the_same_seed_draws_the_same_numbers() {
    let first = draws(5, || random());
    restart_with([]);
    assert_eq(draws(5, || random()), first);
}

fn test_restart_deals_new_numbers() {
    let first = draws(5, || random());
    restart();
    step();
    assert(draws(5, || random()) != first);
}

fn test_an_empty_choice_is_an_error() {
    assert_error(|| pick([]), "empty");
    assert_error(|| random_int(3, 1), "3");
}
