// Separate generators and noise.
const NAN = 0.0 / 0.0;

let dice = rng(7);
let rolls = [];

fn update(dt) { rolls.push(dice.random()); }

fn five_from(generator) { [0, 0, 0, 0, 0].map(|zero| generator.random()) }

fn test_a_seed_gives_the_same_numbers() {
    assert_eq(five_from(rng(-3)), five_from(rng(-3)));
    assert(five_from(rng(3)) != five_from(rng(4)));
    let numbers = five_from(rng(3));
    assert(numbers[0] != numbers[1]);
}

fn test_a_generator_and_the_shared_one_do_not_disturb_each_other() {
    let alone = [random(), random()];
    restart_with([]);
    assert_eq([random(), dice.random(), random()], [alone[0], rng(7).random(), alone[1]]);
}

fn test_a_copy_goes_its_own_way_from_the_same_place() {
    dice.random();
    let copy = dice;
    assert_eq([copy.random(), copy.random()], [dice.random(), dice.random()]);
}

fn test_a_generator_advances_inside_an_entity() {
    let goblin = spawn(group(), #{ data: #{ dice: rng(7) } });
    assert_eq([goblin.data.dice.random(), goblin.data.dice.random()], [dice.random(), dice.random()]);
}

fn test_a_roll_can_be_the_argument_of_another() {
    assert(dice.random_int(1, dice.random_int(2, 6)) <= 6);
}

fn test_numbers_are_even_and_within_their_range() {
    let counts = [0, 0, 0, 0, 0, 0];
    for i in 0..6000 {
        counts[dice.random_int(1, 6) - 1] += 1;
        let x = dice.random(-2, 3);
        assert(x >= -2 && x < 3);
    }
    for count in counts { assert_near(count, 1000, 100); }
}

fn test_picking_and_shuffling_keep_the_items() {
    let cards = [1, 2, 3, 4, 5, 6, 7, 8];
    let mixed = dice.shuffled(cards);
    assert(mixed != cards && dice.pick(cards) in cards);
    mixed.sort();
    assert_eq([mixed, dice.shuffled([])], [cards, []]);
}

fn test_noise_is_repeatable_smooth_and_fills_its_range() {
    let low = 0;
    let high = 0;
    for i in 0..5000 {
        let x = i * 0.037 - 90;
        let value = noise(x, i % 7);
        assert_near(noise(x + 0.001, i % 7), value, 0.01);
        assert(abs(fractal_noise(x, 1, 2, 5)) <= 1);
        low = min(low, value);
        high = max(high, value);
    }
    assert(low >= -1 && low < -0.7 && high > 0.7 && high <= 1, `${low} to ${high}`);
    assert_eq([noise(1.5), noise(1.5, 0)], [noise(1.5, 0, 0), fractal_noise(1.5, 0, 0, 1)]);
}

fn test_noise_varies_at_whole_numbers() {
    assert(noise(1) != noise(2) && noise(1, 1) != noise(1, 2) && noise(1, 1, 1) != noise(1, 1, 2));
}

fn test_noise_is_still_smooth_with_a_large_seed() {
    for i in 0..200 {
        let x = i * 0.01;
        assert_near(noise(x + 0.001, 0, 123456), noise(x, 0, 123456), 0.01);
    }
    assert(noise(0.5, 0, 20240101) != noise(0.5, 0, 20240102));
}

fn test_bad_values_are_named() {
    assert_error(|| dice.random_int(6, 1), "above");
    assert_error(|| dice.random(0, NAN), "NaN");
    assert_error(|| dice.pick([]), "empty");
    assert_error(|| rng(0.5), "0.5");
    assert_error(|| noise(NAN), "NaN");
    assert_error(|| noise(0, 0, NAN), "NaN");
    assert_error(|| fractal_noise(0, 0, 0, 0), "octaves");
}

fn test_a_generator_rewinds_exactly() {
    step(50);
    let first = rolls;
    for back in [1, 20, 50] {
        rewind(back);
        step(back);
        assert_eq(rolls, first);
    }
}
