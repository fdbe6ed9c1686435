//! Recordings, replays, GIFs and tests made from play, through the command line.

use std::io::Write;

use image::AnimationDecoder;
use serde_json::{Value, json};

use crate::support::{Project, assert_has};

const WALKER: &str = r#"const SPEED = 2.0;
let ball = spawn(sphere(0.5), #{ pos: vec3(random(), 3, 0), mass: 1, bounce: 0.8 });
spawn(plane(40), #{ solid: true });
let walked = 0.0;
let said = "";
fn update(dt) {
    if key_down("d") || key_down("pad_a") { walked += SPEED * dt; }
    said += typed();
    if key_pressed("x") { nope(); }
    if frame() == 89 { print(`${ball.pos} ${random()} ${walked}`); }
}
"#;

/// Format 1, spelt out, as every later Sandlot must read it.
fn recording(changes: &[(u64, Value)], more: Value) -> Vec<u8> {
    let merged = |mut base: Value, extra: &Value| {
        base.as_object_mut().unwrap().extend(extra.as_object().unwrap().clone());
        base
    };
    let idle = json!({
        "down": "", "pressed": "", "released": "", "mouse": [32.0, 18.0], "mouse_delta": [0.0, 0.0], "wheel": 0.0,
        "typed": "", "dropped": null, "pads": [], "labels": [], "screen": [64.0, 36.0], "fps": 60, "restart": null,
    });
    let inputs: Vec<Value> = changes.iter().map(|(tick, change)| json!([tick, merged(idle.clone(), change)])).collect();
    let whole = json!({
        "seed": 5, "args": [], "saves": [[{ "value": "best" }, 12]], "first_input": idle, "drafts": {}, "steps": 90,
        "inputs": inputs, "events": [], "checks": [],
    });
    let mut packer = flate2::write::GzEncoder::new(b"sandlot recording 1\n".to_vec(), Default::default());
    packer.write_all(merged(whole, &more).to_string().as_bytes()).unwrap();
    packer.finish().unwrap()
}

fn walk() -> Vec<(u64, Value)> {
    vec![
        (30, json!({ "down": "d", "pressed": "d" })),
        (31, json!({ "down": "d" })),
        (60, json!({ "released": "d" })),
        (61, json!({})),
    ]
}

#[test]
fn a_replay_is_exact_and_says_where_a_changed_game_departs() {
    let project = Project::new(WALKER).with("typed.replay", recording(&walk(), json!({})));
    let first = project.sandlot("run . --headless --replay typed.replay --record full.replay").succeeds().out;
    assert_has(&first, &[" 0.99999"]);
    project.sandlot("run . --headless --replay full.replay").prints(first.trim_end());
    assert!(std::fs::metadata(project.path("full.replay")).unwrap().len() < 1500);

    project.write("main.rhai", format!("// A comment changes nothing.\n{WALKER}"));
    project.sandlot("run . --headless --replay full.replay").succeeds();
    project.write("main.rhai", WALKER.replace("2.0", "2.5"));
    project.sandlot("run . --headless --replay full.replay").fails(1, &["departs from the recording at step 31"]);
    project.write("main.rhai", WALKER.replace("3, 0)", "4, 0)"));
    project.sandlot("run . --headless --replay full.replay").fails(1, &["at step 0, in its set-up"]);
}

#[test]
fn a_recording_of_an_error_reproduces_it() {
    let project = Project::new(WALKER)
        .with("typed.replay", recording(&[(40, json!({ "down": "x", "pressed": "x" }))], json!({})));
    project.sandlot("run . --headless --replay typed.replay --record crash.replay").fails(1, &["nope"]);
    project.sandlot("run . --headless --replay crash.replay").fails(1, &["nope", "main.rhai:9:"]);
    project.write("main.rhai", WALKER.replace("nope();", ""));
    project.sandlot("run . --headless --replay crash.replay").succeeds();
}

#[test]
fn a_recording_carries_the_edits_that_were_made_during_it() {
    let project = Project::new("let sum = 0;\nfn update(dt) { sum += 1; print(`state ${frame()} ${sum}`); }");
    let command = project.command("run . --headless --size 64x36 --record run.replay --screenshot ../last.png");
    let mut playing = crate::support::Playing::start(project, command);
    playing.state();
    playing.edit("sum += 1", "sum += 100");
    let last = playing.state();
    let project = playing.stop();
    assert_has(&project.sandlot("run . --headless --replay run.replay").succeeds().out, &[&format!("state {last}\n")]);
}

#[test]
fn a_replay_has_its_own_saves_and_opens_no_files() {
    let script = r#"print(saved("best", 0)); save("best", 1); fn update(dt) { if dropped_file() != () { read_text(dropped_file()); } }"#;
    let project = Project::new(script).with("../secret.txt", "mine");
    project.write("a.replay", recording(&[(3, json!({ "dropped": project.path("../secret.txt") }))], json!({})));
    let ended = project.sandlot("run . --headless --replay a.replay").fails(1, &["outside the game's folder"]);
    assert_eq!(ended.out, "12\n");
    project.run(0).prints("0");
}

#[test]
fn a_damaged_or_newer_recording_is_a_clear_error() {
    let (project, good) = (Project::new(WALKER), recording(&walk(), json!({})));
    let mut flipped = good.clone();
    flipped[good.len() - 20] ^= 1;
    let newer = [b"sandlot recording 2", &good[19..]].concat();
    let impossible = recording(&[(1, json!({ "screen": [0.0, 0.0] }))], json!({}));
    let cases = [
        (&good[..good.len() - 9], "damaged"),
        (&flipped, "damaged"),
        (&impossible, "damaged"),
        (&newer, "newer"),
        (&[], "not a"),
    ];
    for (bytes, saying) in cases {
        project.write("bad.replay", bytes);
        project.sandlot("run . --headless --replay bad.replay").fails(1, &["bad.replay", saying]);
    }
    project.sandlot("run . --headless --frames 1 --record main.rhai").fails(2, &["not a recording"]);
    assert_eq!(project.read("main.rhai"), WALKER);
}

#[test]
fn play_becomes_a_short_test_that_passes_and_notices_a_change() {
    let mut changes = walk();
    changes.extend([(70, json!({ "typed": "\"); quit(); `${x}\\\n", "mouse": [5.0, 5.0] })), (71, json!({}))]);
    let project = Project::new(WALKER)
        .with("a.replay", recording(&changes, json!({ "events": [[80, { "line": "walked += 1" }]] })));
    project.write("main.test.rhai", "\u{feff}fn test_played_1() { assert(ball.alive); }\r\n// the end");
    project.sandlot("run . --headless --replay a.replay --make-test walked").succeeds();
    let expected = "// the end\n\nfn test_played_2() {\n    step(30);\n    press(\"d\"); step(30);\n    release(\"d\"); step(20);\n    \
        walked += 1;\n    step(10);\n    assert_near(walked, 2.0, 0.001);\n}\n";
    assert_has(&project.read("main.test.rhai"), &["\u{feff}fn test_played_1", &expected.replace('\n', "\r\n")]);
    project.sandlot("run . --headless --replay a.replay --make-test").succeeds();
    assert_has(
        &project.read("main.test.rhai"),
        &["restart_with(#{ seed: 5 })", "assert_near(ball.pos", "assert_eq(said"],
    );
    assert_has(&project.sandlot("test").succeeds().out, &["3 passed"]);
    project.write("main.rhai", WALKER.replace("2.0", "2.5"));
    assert_has(&project.sandlot("test").fails(1, &[]).out, &["1 passed, 2 failed"]);
}

#[test]
fn a_gif_shows_the_last_seconds() {
    let script =
        r#"sky.visible = false; fn update(dt) { sky.background = if frame() < 100 { "red" } else { "blue" }; }"#;
    let project = Project::new(script);
    project.sandlot("run . --headless --size 1280x360 --frames 120 --gif out.gif --gif-seconds 1").succeeds();
    let file = std::io::BufReader::new(std::fs::File::open(project.path("out.gif")).unwrap());
    let frames = image::codecs::gif::GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    assert_eq!((frames.len(), frames[0].buffer().dimensions()), (21, (640, 180)));
    let colors = [0, 13, 14, 20].map(|number| frames[number].buffer()[(9, 9)].0);
    assert_eq!(colors, [[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 255, 255]]);
}
