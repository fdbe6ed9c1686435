//! No mistake ends the game in progress.

use crate::support::{Project, assert_has, playing};

#[test]
fn a_compile_or_set_up_error_leaves_the_old_version_playing() {
    let mut game = playing(
        "const V = 1;\nlet e = spawn(cube(1));",
        "e.pos.x = 4;",
        "${V} ${e.pos.x} ${entities().len()}",
        "1 4.0 1",
    );
    game.replace_in("main.rhai", "V = 1;", "V = ;");
    assert_has(&game.error(), &["main.rhai:1:11", "const V = ;"]);
    assert_eq!(game.state(), "1 4.0 1");
    game.replace_in("main.rhai", "V = ;", "V = 2;\nspawn(cube(1));\ncube(-1);");
    assert_has(&game.error(), &["main.rhai:3:1"]);
    assert_eq!(game.state(), "1 4.0 1");
    assert_eq!(game.edit("cube(-1);", ""), "2 4.0 2");
}

fn fails_at_step_five(mistake: &str, saying: &[&str]) {
    let script = format!(
        "let n = 0;\nfn update(dt) {{\n    n += 1; spawn(cube(1)); print(`step ${{n}} ${{entities().len()}}`);\n    if n == 5 {{ {mistake} }}\n}}"
    );
    let mut game = Project::new(&script).play();
    assert_has(&game.error(), &[&["main.rhai:4:", "printed just before: step 5 5"], saying].concat());
    assert_eq!(game.listen(200), [""; 0], "it waits");
    game.replace_in("main.rhai", mistake, "");
    game.wait_for("step 6");
    let steps: Vec<&String> = game.log.iter().filter(|line| line.starts_with("step")).collect();
    assert_eq!(steps, ["step 1 1", "step 2 2", "step 3 3", "step 4 4", "step 5 5", "step 6 6"]);
}

#[test]
fn an_error_undoes_its_step_and_waits_for_a_fix() {
    fails_at_step_five("nope();", &["no function `nope`"]);
}

#[test]
fn an_endless_loop_is_an_error_like_any_other() {
    fails_at_step_five("loop { try { loop {} } catch {} }", &["endless loop"]);
}

#[test]
fn runaway_recursion_is_an_error_like_any_other() {
    fails_at_step_five("let f = |g| g.call(g); f.call(f);", &["nested too deeply"]);
}

#[test]
fn a_scene_that_fails_undoes_the_step_that_asked_for_it() {
    fails_at_step_five("scene(|| cube(0));", &["above 0"]);
}

#[test]
fn a_game_that_is_broken_at_the_start_waits_too() {
    let mut game = Project::new("let x = ;").play();
    assert_has(&game.error(), &["main.rhai:1:9"]);
    game.save("main.rhai", "print(read_text(\"later.txt\"));");
    assert_has(&game.error(), &["later.txt"]);
    game.save("later.txt", "at last");
    game.wait_for("at last");
}

#[test]
fn a_newer_save_interrupts_a_set_up_that_never_ends() {
    let mut game = playing("const V = 1;", "", "${V}", "1");
    game.replace_in("main.rhai", "V = 1;", "V = 2; loop {}");
    game.listen(1500);
    assert_eq!(game.edit("loop {}", ""), "2");
}

#[test]
fn the_error_is_on_the_screen() {
    let project =
        Project::new("sky.visible = false; sky.background = \"white\";\nfn update(dt) { if frame() == 3 { nope(); } }");
    let command = project.command("run main.rhai --headless --size 640x360 --screenshot ../last.png");
    let mut game = crate::support::Playing::start(project, command);
    game.error();
    let picture = game.close();
    assert!(picture.get_pixel(20, 16).0[0] < 80, "a dark panel is at the top left");
    assert_eq!(picture.get_pixel(630, 350).0, [255; 3], "the game is behind it");
}
