//! `save` and `saved` across runs.

use std::fs;

use crate::support::{Project, assert_has};

const COUNTER: &str = "let runs = saved(\"runs\", 0); print(runs); save(\"runs\", runs + 1);";

#[test]
fn every_kind_of_value_comes_back_exactly() {
    let value = r#"[1, 1.0, 0.1 + 0.2, "é\n", true, (), vec2(1, 2), vec3(1, 2, 1e-300), rgba(0.1, 0.2, 0.3, 0.4), #{ "$vec3": [1, 2, 3] }]"#;
    let project = Project::new(&format!(
        "let v = {value}; print(saved(\"v\", 0) == v); print(saved(\"v\", [0, 0])[1]); save(\"v\", v);"
    ));
    project.run(0).prints("false\n0");
    project.run(0).prints("true\n1.0");
    assert_has(&fs::read_to_string(project.saves_file()).unwrap(), &["\"format\": 1"]);
}

#[test]
fn two_games_called_main_do_not_share() {
    let project = Project::new(COUNTER).with("other/game/main.rhai", COUNTER);
    project.run(0).prints("0");
    project.sandlot("run other/game --headless --frames 0").prints("0");
    project.run(0).prints("1");
}

#[test]
fn a_step_that_fails_saves_nothing() {
    let project =
        Project::new("print(saved(\"n\", -1));\nfn update(dt) { save(\"n\", frame()); if frame() == 3 { nope(); } }");
    project.run(9).fails(1, &["nope"]);
    project.run(0).prints("2");
}

#[test]
fn a_damaged_file_is_set_aside_and_reported() {
    let project = Project::new(COUNTER);
    project.run(0).succeeds();
    fs::write(project.saves_file(), "{ \"format\": 1, \"val").unwrap();
    assert_has(&project.run(0).prints("0").err, &["damaged"]);
    assert_eq!(
        fs::read_to_string(project.saves_file().with_extension("damaged-1.json")).unwrap(),
        "{ \"format\": 1, \"val"
    );
    project.run(0).prints("1");
}

#[test]
fn a_newer_format_is_left_alone() {
    let project = Project::new(COUNTER);
    project.run(0).succeeds();
    fs::write(project.saves_file(), "{ \"format\": 2 }").unwrap();
    assert_has(&project.run(0).prints("0").err, &["newer Sandlot"]);
    assert_eq!(fs::read_to_string(project.saves_file()).unwrap(), "{ \"format\": 2 }");
}

#[test]
fn the_first_format_opens() {
    let project = Project::new("save(\"x\", 0); print(saved(\"hero\", 0));");
    project.run(0).succeeds();
    let stored = r#"{ "format": 1, "values": { "hero": { "at": { "$vec3": [1.0, 2.0, 3.0] }, "$$": 5 } } }"#;
    fs::write(project.saves_file(), stored).unwrap();
    project.run(0).prints(r#"#{"$": 5, "at": vec3(1, 2, 3)}"#);
}

#[test]
fn two_copies_of_a_game_keep_each_others_saves() {
    let script = "save(args()[0], 1); fn update(dt) { save(args()[0], frame()); print(\"running\"); }";
    let project = Project::new(script);
    let command = project.command("run . --headless --size 64x36 -- first");
    let mut first = crate::support::Playing::start(project, command);
    first.wait_for("running");
    first.project.sandlot("run . --headless --frames 3 -- second").succeeds();
    first.listen(300);
    assert_has(&fs::read_to_string(first.stop().saves_file()).unwrap(), &["\"first\"", "\"second\": 2"]);
}
