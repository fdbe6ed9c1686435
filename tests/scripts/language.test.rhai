import "modules/purse";
import "modules/shop";
import "modules/units" as units;

const LIMIT = 3;
const HERO = spawn(cube(1));
let player_name = "Ada";
let score = 0;
let list = [];
let stats = #{ hp: 3, bag: [] };

fn add(points) { score += points; }
fn add_twice(points) { add(points); add(points); }
fn doubled(score) { score *= 2; score }
fn read_score() { score }
fn counter() { let count = 0; || { count += 1; count } }
fn grow(items) { items.push(1); items.len() }

fn test_functions_read_and_write_top_level_variables() {
    add_twice(LIMIT);
    assert_eq(score, 6);
}

fn test_parameters_and_locals_hide_top_level_variables() {
    assert_eq(doubled(4), 8);
    let score = 9;
    add(1);
    assert_eq([score, read_score()], [9, 1]);
}

fn test_a_copy_of_a_top_level_variable_is_independent() {
    let before = score;
    let copy = stats;
    add(1);
    copy.hp = 0;
    assert_eq([before, stats.hp], [0, 3]);
}

fn test_top_level_collections_change_in_place() {
    stats.hp -= 1;
    stats.bag.push("key");
    list += [1, 2];
    list[0] = 7;
    assert_eq(stats, #{ hp: 2, bag: ["key"] });
    assert_eq(list, [7, 2]);
}

fn test_push_works_as_a_function_and_as_a_method() {
    push(list, 1);
    list.push(2);
    assert_eq(list, [1, 2]);
    assert_eq(pop(list), 2);
    assert_eq(list, [1]);
}

fn test_a_script_function_gets_a_copy_of_an_array() {
    assert_eq(grow(list), 1);
    assert_eq(list, []);
}

fn test_an_entity_in_a_constant_can_be_moved() {
    HERO.pos.x += 2;
    HERO.data.hp = 1;
    assert_eq([HERO.pos.x, HERO.data.hp], [2, 1]);
}

fn test_each_closure_keeps_its_own_captures() {
    let first = counter();
    let second = counter();
    first.call();
    assert_eq([first.call(), second.call()], [2, 1]);
}

fn test_a_closure_sees_the_present_value_of_a_top_level_variable() {
    let read = || score;
    let bump = || score += 1;
    score = 5;
    bump.call();
    assert_eq([read.call(), score], [6, 6]);
}

fn test_a_callback_can_use_other_top_level_variables() {
    list = [1, 2, 3, 4, 5];
    list.retain(|n| { score += n; n > LIMIT });
    assert_eq([list, score], [[4, 5], 15]);
}

fn test_sort_accepts_a_difference_of_floats() {
    list = [3.0, 1.5, 2.0];
    list.sort(|a, b| a - b);
    assert_eq(list, [1.5, 2.0, 3.0]);
}

fn test_plain_imports_share_names_in_both_directions_and_load_once() {
    earn(1);
    sell();
    assert_eq(gold, 3 * COIN);
    assert_eq(greet_player(), "hello, Ada");
}

fn test_an_aliased_import_keeps_its_names_behind_the_alias() {
    assert_eq([units::yards(4), units::FOOT], [3, 0.25]);
    assert_error(|| feet(1), "feet");
}

fn test_a_fallback_covers_a_missing_key_or_entity() {
    assert_eq([stats.mana ?? 7, stats.hp ?? 7], [7, 3]);
    assert_eq(HERO.data.mana ?? 7, 7);
    assert_eq(find("nobody")?.pos ?? "gone", "gone");
}

fn test_integers_are_accepted_as_floats() {
    assert_eq([sqrt(16), sin(0), cos(0), exp(0), ln(1), floor(3), round(3), ceil(3)], [4, 0, 1, 1, 0, 3, 3, 3]);
    assert_eq([min(1, 2.5), max(1, 2.5), atan2(0, 1), hypot(3, 4), 2.0 ** 2, 4 ** 0.5], [1, 2.5, 0, 5, 4, 2]);
    assert_near(to_degrees(1), 57.2958, 0.001);
    HERO.set(#{ yaw: 1, scale: 2, pos: vec3(1, 2, 3) * 2 });
    assert_eq([HERO.yaw, HERO.scale.y, HERO.pos.z], [1.0, 2.0, 6.0]);
}

fn test_an_integer_variable_can_accumulate_floats() {
    score += 0.25;
    stats.hp *= 0.5;
    assert_eq([score, stats.hp], [0.25, 1.5]);
}

fn test_a_closure_can_read_the_map_whose_array_it_is_mapping() {
    let part = #{ inputs: [1, 2], scale: 10 };
    assert_eq(part.inputs.map(|n| n * part.scale), [10, 20]);
}

fn test_to_number_gives_nothing_for_what_is_not_a_finite_number() {
    assert_eq(["2", " -1.5e1 ", "x", "nan", "inf", ""].map(|word| to_number(word)), [2, -15, (), (), (), ()]);
}

fn test_index_of_finds_a_string_that_is_also_the_name_of_a_function() {
    assert_eq([["box", "mesh"].index_of("mesh"), ["box", 1].index_of("cube")], [1, -1]);
}

fn is_large(n) { n > 1 }

fn test_a_string_names_a_function_for_an_array_method_or_is_an_error() {
    let items = [1, 2, 3];
    assert_eq([items.filter("is_large"), items.map("is_large"), items], [[2, 3], [false, true, true], [1, 2, 3]]);
    assert_eq(items.reduce("max", 9), 9);
    items.retain("is_large");
    assert_eq(items, [2, 3]);
    assert_error(|| [1].map("default"), "not the name of a function");
}

const UNSORTED = [2, 1];

fn test_no_array_method_changes_a_constant() {
    assert_error(|| UNSORTED.sort(|a, b| a - b), "constant");
    assert_error(|| UNSORTED.retain("is_large"), "constant");
    assert_error(|| UNSORTED.pad(5, 0), "constant");
    assert_eq([UNSORTED.filter("is_large"), UNSORTED.order(|a, b| a - b), UNSORTED], [[2], [1, 2], [2, 1]]);
}
