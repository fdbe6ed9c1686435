//! A real window on a virtual X display, driven with real events. `make test-window` runs these.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{PATIENCE, Playing, Project};

struct Desktop {
    display: String,
    processes: Vec<Child>,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut desktop = Self { display: format!(":{number}"), processes: vec![server] };
        // Openbox announces itself before it is ready, and never shows a window that is opened in between.
        let mut manager = desktop.tool("openbox");
        let mut manager =
            manager.args(["--startup", "echo ready"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut said = BufReader::new(manager.stdout.as_mut().unwrap()).lines().map_while(Result::ok);
        assert!(said.any(|line| line == "ready"), "Openbox did not start");
        desktop.processes.push(manager);
        desktop
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("DISPLAY", &self.display);
        command
    }

    fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.tool("xdotool").args(arguments.split(' ')).output().unwrap().stdout).unwrap()
    }

    fn play(&self, script: &str) -> Playing {
        let project = Project::new(script);
        let mut command = project.command("run . --size 320x240");
        command.env("DISPLAY", &self.display);
        Playing::start(project, command)
    }

    fn focus(&self) {
        eventually("the window to have the focus", || self.xdotool("getactivewindow getwindowname") == "game\n");
    }

    fn pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let shot = self.tool("import").args(["-window", "root", "png:-"]).output().unwrap().stdout;
        image::load_from_memory(&shot).unwrap().into_rgb8().get_pixel(x, y).0
    }

    fn pointer_can_leave(&self) -> bool {
        self.xdotool("mousemove 5 5 sleep 0.1 getmouselocation").starts_with("x:5 y:5 ")
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked to stop, and not killed, the server removes its lock file.
        for process in self.processes.iter_mut().rev() {
            Command::new("kill").arg(process.id().to_string()).status().ok();
            process.wait().ok();
        }
    }
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "waited for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_the_mouse_resizing_and_full_screen_reach_the_game() {
    let desktop = Desktop::new();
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
    eventually("the picture to fill the screen", || desktop.pixel(795, 595) == [0, 255, 0]);
    desktop.xdotool("mousemove 700 50 sleep 0.1 click 3 click 4");
    game.wait_for("click vec2(700, 50)");
    game.wait_for("wheel 1.0");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_host_keys_pause_scrub_resume_and_restart() {
    let desktop = Desktop::new();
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
    let desktop = Desktop::new();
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
    let desktop = Desktop::new();
    let mut game = desktop.play("fn update(dt) { print(`held ${key_down(\"w\")}, typed ${typed()}`); }");
    game.wait_for("held false");
    desktop.focus();
    desktop.xdotool("keydown w");
    game.wait_for("held true, typed w");
    desktop.xdotool("getactivewindow windowminimize");
    game.wait_for("held false");
}
