//! The machine lets Sandlot down: a kill, a full disk, a folder that takes no files, an old driver.

use std::time::Duration;

use crate::support::{Ended, Project, assert_has};

#[test]
fn a_kill_during_a_save_leaves_the_old_data_or_the_new() {
    // Each run writes a long file of one digit, which takes most of the run's time.
    let script = r#"let old = saved("digits", "0");
        assert_whole(old);
        fn assert_whole(text) { if text != "0" && (text.len() != 4000000 || text[0] != text[-1]) { throw "torn"; } }
        let digits = `${(parse_int(old[0..1]) + 1) % 10}`;
        while digits.len() < 4000000 { digits += digits; }
        save("digits", digits[0..4000000]);
        print("saving");"#;
    let (mut project, mut random) = (Project::new(script), fastrand::Rng::with_seed(1));
    project.run(0).succeeds();
    for _ in 0..12 {
        let mut playing = project.play();
        playing.wait_for("saving");
        std::thread::sleep(Duration::from_micros(random.u64(..30_000)));
        playing.child.kill().unwrap();
        project = std::mem::replace(&mut playing.project, Project::new(""));
        drop(playing);
        let file: serde_json::Value = serde_json::from_slice(&std::fs::read(project.saves_file()).unwrap()).unwrap();
        assert_eq!(file["values"]["digits"].as_str().unwrap().len(), 4_000_000);
    }
}

#[cfg(unix)]
#[test]
fn a_disk_with_no_room_is_a_message_and_keeps_the_old_save() {
    let project = Project::new(r#"print(saved("n", "none")); save("n", "old");"#);
    project.run(0).prints("none");
    project.write("main.rhai", r#"print(saved("n", "none")); let s = ""; s.pad(99999, 'x'); save("n", s);"#);
    // A cap on the size of files fails a write part of the way through, as a full disk does.
    let mut capped = project.command_of("sh".into(), "-c");
    capped
        .arg("trap '' XFSZ; ulimit -f 20; exec \"$0\" run . --headless --frames 0")
        .arg(env!("CARGO_BIN_EXE_sandlot"));
    assert_has(&Ended::of(&mut capped).prints("old").err, &["cannot write", "saves.json"]);
    assert_eq!(std::fs::read_dir(project.saves_file().parent().unwrap()).unwrap().count(), 1);
    project.run(0).prints("old");
}

#[test]
fn a_place_that_takes_no_files_is_a_message() {
    let project = Project::new("save(\"n\", 1); print(saved(\"n\", 0));").with("../data", "a file, not a folder");
    assert_has(&project.run(0).prints("1").err, &["saves.json"]);
    project.sandlot("run . --headless --frames 0 --screenshot main.rhai/a.png").fails(1, &["cannot write"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_driver_that_is_too_old_is_named_as_the_cause() {
    let project = Project::new("");
    let mut command = project.command("run . --headless --frames 1");
    command.env("MESA_GL_VERSION_OVERRIDE", "2.1");
    command.env("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");
    Ended::of(&mut command).fails(1, &["OpenGL 3.3", "driver"]);
}
