//! Options, output streams and exit statuses.

use crate::support::{Project, assert_has};

#[test]
fn frames_runs_that_many_steps_of_a_sixtieth() {
    let project = Project::new("print(frame());\nfn update(dt) { print(`${frame()} ${dt * 60}`); }");
    project.run(2).prints("0\n0 1.0\n1 1.0");
    project.run(0).prints("0");
}

#[test]
fn a_game_is_a_file_a_folder_or_a_bundled_name_with_or_without_run() {
    let project = Project::new("print(args());");
    project.sandlot("main.rhai --headless --frames 1 -- a -b").prints(r#"["a", "-b"]"#);
    project.sandlot("run . --headless --frames 1").prints("[]");
    project.sandlot("chase --headless --frames 1 --size 64x36").succeeds();
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let project = Project::new("print(random());");
    let [a, b, c] =
        [1, 1, 2].map(|seed| project.sandlot(&format!("run . --headless --frames 1 --seed {seed}")).succeeds().out);
    assert!(a == b && a != c);
}

#[test]
fn a_screenshot_is_the_last_frame_opaque_at_the_size_asked_for() {
    let project =
        Project::new("sky.visible = false;\nfn update(dt) { sky.background = rgba(frame() / 5.0, 0, 0, 0); }");
    project.sandlot("run . --headless --frames 6 --size 33x17 --screenshot shots/a.png").succeeds();
    let picture = image::open(project.path("shots/a.png")).unwrap().into_rgba8();
    assert_eq!((picture.dimensions(), picture.get_pixel(5, 5).0), ((33, 17), [255, 0, 0, 255]));
}

#[test]
fn quit_ends_a_live_game_after_its_step() {
    let project = Project::new("fn update(dt) { if frame() == 1 { quit(); } print(frame()); }");
    project.sandlot("run . --headless --size 64x36").prints("0\n1");
}

#[test]
fn with_no_display_it_says_so_and_does_not_run_unseen() {
    assert_eq!(Project::new("print(1);").sandlot("run . --frames 1").fails(1, &["no display", "--headless"]).out, "");
}

#[test]
fn an_error_ends_a_run_of_fixed_length_after_what_was_printed() {
    let ended = Project::new("fn update(dt) { print(\"here\"); nope(); }").run(5).fails(1, &["main.rhai:1:32"]);
    assert_eq!(ended.out, "here\n");
}

#[test]
fn wrong_usage_is_status_two() {
    let project = Project::new("");
    project.sandlot("run . --size 0x5").fails(2, &["1280x720"]);
    project.sandlot("run . --wat").fails(2, &["--wat"]);
    project.sandlot("tset").fails(2, &["did you mean `test`?"]);
    project.sandlot("run . --root nowhere").fails(2, &["nowhere"]);
    project.sandlot("run mian.rhai").fails(1, &["did you mean `main.rhai`?"]);
}

#[test]
fn bench_prints_one_line_of_json() {
    let ended = Project::new("spawn(cube(1)); print(1);").sandlot("bench . --frames 20 --size 64x36").succeeds();
    let figures: serde_json::Value = serde_json::from_str(&ended.out).unwrap();
    assert_eq!((&figures["frames"], &figures["printed"]), (&20.into(), &["1"].into()));
    let parts = [&figures["frame_ms"], &figures["step_ms"]["script"], &figures["draw_ms"]["meshes"]];
    assert!(parts.iter().all(|part| part.as_f64().is_some_and(|time| time >= 0.0)), "{figures}");
}

#[test]
fn api_shows_and_searches_the_reference() {
    let project = Project::new("");
    assert_has(&project.sandlot("api spawn").succeeds().out, &["spawn(what, properties?)", "Example:"]);
    assert_has(&project.sandlot("api puddle").fails(1, &["puddle"]).err, &["nothing about"]);
    assert_has(&project.sandlot("api shadow").succeeds().out, &["entity.casts_shadow", "graphics.shadows"]);
}

#[test]
fn a_launched_game_has_its_own_saves_and_returns_to_its_launcher() {
    let menu = "let runs = saved(\"runs\", 0); save(\"runs\", runs + 1); print(`menu ${runs}`);\n\
                fn update(dt) { if runs < 2 { launch(\"level\"); } else { quit(); } }";
    let level =
        "let runs = saved(\"runs\", 10); save(\"runs\", runs + 1); print(`level ${runs}`);\nfn update(dt) { quit(); }";
    let project = Project::new(menu).with("level/main.rhai", level);
    project.sandlot("run . --headless --size 64x36").prints("menu 0\nlevel 10\nmenu 1\nlevel 11\nmenu 2");
}

#[test]
fn a_game_cannot_launch_what_it_may_not_read() {
    let project = Project::new("launch(\"../other\");").with("../other/main.rhai", "");
    project.run(0).fails(1, &["there is no game `../other`"]);
}
