//! Edits to scenes.

use crate::support::playing;

const LEVELS: &str = r#"let hero = spawn(cube(1), #{ name: "hero" });
let lives = 3;
fn one() {
    spawn(cube(1), #{ name: "crate" });
}
fn two() {
    lives += 1;
    spawn(cube(1), #{ name: "door" });
    spawn(cube(1), #{ name: "key" });
}
scene(one);"#;
const REPORT: &str = "${entities().map(|e| e.name).reduce(|all, name| all + name + \" \", \"\")}${lives}";

#[test]
fn on_level_two_its_edits_show_and_level_ones_do_not() {
    let play = "scene(two); } else if frame() == 3 { find(\"key\").despawn(); lives -= 2;";
    let mut game = playing(LEVELS, play, REPORT, "hero door 2");
    assert_eq!(game.edit("\"crate\" });", "\"crate\" });\n    spawn(cube(1), #{ name: \"barrel\" });"), "hero door 2");
    assert_eq!(game.edit("\"door\" });", "\"door\" });\n    spawn(cube(1), #{ name: \"lamp\" });"), "hero door lamp 2");
    assert_eq!(game.edit("let lives", "spawn(cube(1), #{ name: \"pet\" });\nlet lives"), "hero door lamp pet 2");
    assert_eq!(game.edit("    spawn(cube(1), #{ name: \"door\" });\n", ""), "hero lamp pet 2");
}

#[test]
fn what_an_edit_adds_leaves_with_its_scene_and_not_otherwise() {
    let mut game = playing(LEVELS, "", REPORT, "hero crate 3");
    game.edit("let lives", "spawn(cube(1), #{ name: \"pet\" });\nlet lives");
    assert_eq!(
        game.edit("\"crate\" });", "\"crate\" });\n    spawn(cube(1), #{ name: \"barrel\" });"),
        "hero crate pet barrel 3"
    );
    assert_eq!(game.edit("frame() == 2 {", "lives == 3 { scene(two);"), "hero crate pet barrel 3");
    assert_eq!(game.state(), "hero pet door key 4");
}

#[test]
fn changing_the_first_scene_switches_to_it() {
    let mut game = playing(LEVELS, "", REPORT, "hero crate 3");
    assert_eq!(game.edit("scene(one)", "scene(two)"), "hero door key 4");
}

#[test]
fn a_scene_sees_edits_to_the_constants_and_level_data_that_it_used() {
    let setup = "const SIZE = 1;\nconst LEVELS = [[1], [2, 3]];\n\
                 fn load(xs) { for x in xs { spawn(cube(1), #{ pos: vec3(x, 0, 0), scale: SIZE }); } }\nscene(load, LEVELS[0]);";
    let mut game =
        playing(setup, "scene(load, LEVELS[1]);", "${entities().map(|e| e.pos.x * e.scale.x)}", "[2.0, 3.0]");
    assert_eq!(game.edit("SIZE = 1", "SIZE = 10"), "[20.0, 30.0]");
    assert_eq!(game.edit("[[1], ", "[[1, 7], "), "[20.0, 30.0]");
    assert_eq!(game.edit("[2, 3]", "[2, 3, 4]"), "[20.0, 30.0, 40.0]");
}

#[test]
fn edits_apply_after_a_restart() {
    let setup = "let e = spawn(cube(1), #{ pos: vec3(random(), 0, 0), scale: 1 });\nlet x = e.pos.x;";
    let play = "if !saved(\"again\", false) { save(\"again\", true); restart(); }";
    let mut game = playing(setup, play, "${e.scale.x} ${e.pos.x == x} ${entities().len()}", "1.0 true 1");
    assert_eq!(game.edit("scale: 1", "scale: 2"), "2.0 true 1");
}
