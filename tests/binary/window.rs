//! A real window on a virtual X display, driven with real events. `make test-window` runs these.

use crate::desktop::{Desktop, eventually};

#[test]
#[ignore = "needs Xvfb"]
fn keys_the_mouse_resizing_and_full_screen_reach_the_game() {
    let desktop = Desktop::new("800x600");
    let mut game = desktop.play(
        r#"sky.visible = false; sky.background = "lime";
        fn update(dt) {
            for key in ["w", "space", "shift", "enter", "f1"] { if key_pressed(key) { print(`key ${key}`); } }
            if mouse_pressed("right") { print(`click ${mouse_pos()}`); }
            if mouse_wheel() != 0 { print(`wheel ${mouse_wheel()}`); }
            print(`size ${screen_size()}`);
        }"#,
    );
    game.wait_for("size vec2(320, 240)");
    desktop.focus();
    for (sent, seen) in [("w", "w"), ("space", "space"), ("Shift_L", "shift"), ("Return", "enter"), ("F1", "f1")] {
        desktop.xdotool(&format!("key {sent}"));
        game.wait_for(&format!("key {seen}"));
    }
    desktop.xdotool("getactivewindow windowsize 400 300");
    game.wait_for("size vec2(400, 300)");
    desktop.xdotool("key F11");
    game.wait_for("size vec2(800, 600)");
    eventually("the picture to fill the screen", || desktop.picture()[(795, 595)].0 == [0, 255, 0]);
    desktop.xdotool("mousemove 700 50 sleep 0.1 click 3 click 4");
    game.wait_for("click vec2(700, 50)");
    game.wait_for("wheel 1.0");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_host_keys_pause_scrub_resume_and_restart() {
    let desktop = Desktop::new("800x600");
    let mut game = desktop.play("print(\"set-up\");\nfn update(dt) { print(`step ${frame()}`); }");
    game.wait_for("step 70");
    desktop.focus();
    desktop.xdotool("key F6");
    eventually("a pause", || game.listen(300).is_empty());
    let last: u64 = game.log.last().unwrap()["step ".len()..].parse().unwrap();
    desktop.xdotool("key F8");
    assert_eq!(game.wait_for("step"), format!("step {}", last + 1));
    desktop.xdotool("key shift+F7 F7 F7 F7 F8");
    assert_eq!(game.listen(500), [""; 0], "scrubbing prints nothing");
    desktop.xdotool("key F6");
    assert_eq!(game.wait_for("step"), format!("step {}", last + 2 - 62));
    desktop.xdotool("key F10");
    game.wait_for("set-up");
    assert_eq!(game.wait_for("step"), "step 0");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_captured_mouse_turns_the_camera_and_is_released_while_an_error_waits() {
    let desktop = Desktop::new("800x600");
    let mut game = desktop.play(
        "camera.first_person();\nfn update(dt) { print(`turned ${camera.yaw < -0.1}`); if key_pressed(\"x\") { nope(); } }",
    );
    game.wait_for("turned false");
    desktop.focus();
    eventually("the camera to turn", || {
        desktop.xdotool("mousemove_relative 20 0");
        game.listen(50).iter().any(|line| line == "turned true")
    });
    assert!(!desktop.pointer_can_leave());
    desktop.xdotool("key x");
    game.error();
    eventually("the mouse to be released", || desktop.pointer_can_leave());
}

#[test]
#[ignore = "needs Xvfb"]
fn text_is_typed_and_a_held_key_is_released_when_the_focus_goes() {
    let desktop = Desktop::new("800x600");
    let mut game = desktop.play("fn update(dt) { print(`held ${key_down(\"w\")}, typed ${typed()}`); }");
    game.wait_for("held false");
    desktop.focus();
    desktop.xdotool("keydown w");
    game.wait_for("held true, typed w");
    desktop.xdotool("getactivewindow windowminimize");
    game.wait_for("held false");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_tiny_window_minimising_and_a_stall_do_no_harm() {
    let desktop = Desktop::new("800x600");
    let mut game = desktop.play(
        "spawn(cube(1), #{ mirror: 0.5 });\nfn draw() { text(\"hi\", 0, 0); print(`state ${frame()} ${screen_size()}`); }",
    );
    game.wait_for("vec2(320, 240)");
    desktop.focus();
    let window = desktop.xdotool("getactivewindow").trim().to_owned();
    desktop.xdotool(&format!("windowsize {window} 1 1"));
    game.wait_until("a tiny size", |line| !line.contains("320"));
    desktop.xdotool(&format!("windowminimize {window} sleep 0.3 windowactivate {window} windowsize {window} 300 200"));
    game.wait_for("vec2(300, 200)");

    let process = game.child.id().to_string();
    let signal =
        |name: &str| assert!(std::process::Command::new("kill").args([name, &process]).status().unwrap().success());
    signal("-STOP");
    game.listen(3000);
    let resumed = std::time::Instant::now();
    signal("-CONT");
    let steps = game.listen(300).len() as f64;
    assert!(steps < resumed.elapsed().as_secs_f64() * 60.0 + 20.0, "it raced through {steps} steps to catch up");
    game.state();
    assert!(game.log.iter().all(|line| !line.starts_with("error")));
}
