//! The ways in which editors save.

use std::fs::{self, File};
use std::io::Write;

use crate::support::{Playing, Project, assert_has, game, playing};

const LEVEL: &str = "const V = 1;\nlet a = spawn(cube(1));\nlet b = spawn(cube(2));";

/// With `b` moved by play, and the text of the next version.
fn level() -> (Playing, String) {
    let game = playing(LEVEL, "b.pos.x = 5;", "${V} ${b.pos.x} ${entities().len()}", "1 5.0 2");
    let next = game.project.read("main.rhai").replace("V = 1", "V = 2");
    (game, next)
}

#[track_caller]
fn assert_taken_whole(game: &mut Playing) {
    assert_eq!(game.wait_for("state 2"), "state 2 5.0 2");
    assert!(!game.log.iter().any(|line| line.starts_with("error")), "{:?}", game.log);
}

#[test]
fn write_and_rename() {
    let (mut game, next) = level();
    game.project.write(".main.rhai.tmp", next);
    fs::rename(game.project.path(".main.rhai.tmp"), game.project.path("main.rhai")).unwrap();
    assert_taken_whole(&mut game);
}

#[test]
fn delete_and_recreate() {
    let (mut game, next) = level();
    fs::remove_file(game.project.path("main.rhai")).unwrap();
    game.listen(40);
    game.project.write("main.rhai", next);
    assert_eq!(game.wait_for("state 2"), "state 2 5.0 2");
}

#[test]
fn an_empty_file_is_never_applied_however_long_it_lasts() {
    let (mut game, next) = level();
    game.project.write("main.rhai", "");
    assert_has(&game.wait_for("warning"), &["main.rhai", "empty"]);
    assert_eq!(game.state(), "1 5.0 2");
    game.project.write("main.rhai", next);
    assert_taken_whole(&mut game);
}

#[test]
fn a_file_that_is_still_being_written_is_waited_for() {
    let (mut game, next) = level();
    let (first, rest) = next.split_at(next.find("let b").unwrap());
    let mut file = File::create(game.project.path("main.rhai")).unwrap();
    file.write_all(first.as_bytes()).unwrap();
    game.listen(100);
    file.write_all(rest.as_bytes()).unwrap();
    drop(file);
    assert_taken_whole(&mut game);
}

#[test]
fn half_a_file_that_compiles_is_taken_back_when_the_rest_arrives() {
    for pause in [0, 900] {
        let (mut game, next) = level();
        game.project.write("main.rhai", &next[..next.find("let b").unwrap()]);
        assert_has(&game.applied(), &["1 removed"]);
        game.listen(pause);
        game.project.write("main.rhai", next);
        assert_taken_whole(&mut game);
    }
}

#[test]
fn half_a_file_is_taken_back_even_if_the_whole_has_a_mistake() {
    let (mut game, next) = level();
    game.project.write("main.rhai", &next[..next.find("let b").unwrap()]);
    game.applied();
    game.project.write("main.rhai", next + "let");
    game.error();
    assert_eq!(game.state(), "1 5.0 2");
}

#[test]
fn saving_an_unchanged_file_does_nothing() {
    let (mut game, _) = level();
    game.project.write("main.rhai", game.project.read("main.rhai"));
    assert!(game.listen(600).iter().all(|line| line == "state 1 5.0 2"));
    game.replace_in("main.rhai", "const V", "// A note.\nconst V");
    assert_eq!(game.applied(), "applied main.rhai");
    assert_eq!(game.state(), "1 5.0 2");
}

#[test]
fn several_files_that_need_each_other_arrive_together() {
    let mut game = Project::new(&game("import \"lib\";", "", "${old()}")).with("lib.rhai", "fn old() { 1 }").play();
    assert_eq!(game.state(), "1");
    let main = game.project.read("main.rhai").replace("old()", "fresh()");
    game.project.write("lib.rhai", "fn fresh() { 2 }");
    game.project.write("main.rhai", main);
    assert_eq!(game.wait_for("state 2"), "state 2");
}

#[test]
fn a_file_in_a_folder_that_did_not_exist_is_picked_up() {
    let (mut game, next) = level();
    game.project.write("main.rhai", next.replace("const V = 2;", "import \"parts/tuning\";"));
    assert_has(&game.error(), &["parts/tuning.rhai", "main.rhai:1"]);
    game.project.write("parts/tuning.rhai", "const V = 2;");
    assert_eq!(game.wait_for("state 2"), "state 2 5.0 2");
    game.save("parts/tuning.rhai", "const V = 3;");
    assert_eq!(game.wait_for("state 3"), "state 3 5.0 2");
}

#[test]
fn a_save_with_windows_line_ends_and_a_mark_changes_nothing_else() {
    let (mut game, next) = level();
    game.project.write("main.rhai", format!("\u{feff}{}", next.replace('\n', "\r\n")));
    assert_eq!(game.applied(), "applied main.rhai: V");
    assert_taken_whole(&mut game);
}
