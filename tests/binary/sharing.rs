//! `sandlot new`, `pack` and `completions`.

use std::fs;

use crate::support::{Ended, Project, assert_has, png};

const TRIANGLE: &str = "v -9 -9 0\nv 9 -9 0\nv 0 9 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n";

/// Runs a packed game from the folder above the project's.
fn play(project: &Project, file: &str, arguments: &str) -> Ended {
    let program = project.path("").parent().unwrap().join(file);
    let mut command = project.command_of(program.clone(), &format!("--headless --size 64x36 --frames 2 {arguments}"));
    Ended::of(command.current_dir(program.parent().unwrap()))
}

#[test]
fn a_new_game_passes_its_tests_and_is_not_a_bundled_one() {
    let project = Project::new("");
    assert_has(&project.sandlot("new a/pond").succeeds().out, &["sandlot run a/pond", "sandlot test a/pond"]);
    assert_has(&project.sandlot("test a/pond").succeeds().out, &["3 passed"]);
    project.sandlot("run starter").fails(2, &["no game"]);
}

#[test]
fn new_copies_a_bundled_game_that_runs_from_its_folder() {
    let project = Project::new("");
    project.sandlot("new mine --from mase").fails(2, &["did you mean `maze`"]);
    project.sandlot("new mine --from maze").succeeds();
    project.sandlot("run mine --headless --size 64x36 --frames 2").succeeds();
    let listed = |game: &str| project.sandlot(&format!("test {game} --list")).succeeds().out;
    assert_eq!(listed("mine").replace("mine/", ""), listed("maze").replace("builtin:scripts/maze/", ""));
}

#[test]
fn new_writes_nothing_if_a_file_is_in_the_way() {
    let project = Project::new("mine").with("a/main.test.rhai", "mine").with("b/shaders", "mine");
    project.sandlot("new a").fails(1, &["main.test.rhai` already exists"]);
    project.sandlot("new b --from maze").fails(1, &["shaders` already exists"]);
    project.sandlot("new main.rhai").fails(1, &["`main.rhai` already exists"]);
    assert!(!project.path("a/main.rhai").exists() && !project.path("b/main.rhai").exists());
    assert_eq!(project.read("a/main.test.rhai"), "mine");
}

#[test]
fn a_packed_game_plays_with_the_original_gone() {
    let main = r#"import "lib/words";
        spawn(load_model("models/sail.obj"), #{ unlit: true });
        fn update(dt) { print(`${WORD} ${read_text("level" + frame() + ".txt")} ${read_text(args()[0])}`); }"#;
    let project = Project::new(main)
        .with("lib/words.rhai", r#"const WORD = "level";"#)
        .with("models/sail.obj", format!("mtllib sail.mtl\n{TRIANGLE}"))
        .with("models/sail.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd Textures\\RED.png")
        .with("models/textures/red.png", png([255, 0, 0]))
        .with("level0.txt", "zero")
        .with("level1.txt", "one")
        .with("../name.txt", "Ada");
    project.sandlot("pack . -o ../out").succeeds();
    fs::remove_dir_all(project.path("")).unwrap();
    play(&project, "out", "--seed 3 --screenshot game/shot.png -- name.txt").prints("level zero Ada\nlevel one Ada");
    assert_eq!(image::open(project.path("shot.png")).unwrap().into_rgb8().get_pixel(32, 18).0, [255, 0, 0]);
    play(&project, "out", "").fails(1, &["─ main.rhai:3:"]);
    play(&project, "out", "--root /").fails(2, &["--root"]);
}

#[test]
fn a_bundled_game_can_be_packed() {
    let project = Project::new("");
    let listing = project.sandlot("pack circuits -o ../out").succeeds().out;
    assert!(listing.contains("clouds.png") && !listing.contains("test_helpers"), "{listing}");
    play(&project, "out", "").succeeds();
}

#[test]
fn pack_leaves_out_dot_files_tests_and_its_own_output() {
    let project = Project::new(r#"import "shared";"#)
        .with("main.test.rhai", r#"import "shared"; import "helpers"; fn test_a() { assert_image("first.png"); }"#);
    for name in ["shared.rhai", "helpers.rhai", ".env", ".git/config", "first.png", "first.diff.png", "art/a.png"] {
        project.write(name, "");
    }
    project.sandlot("pack . -o out").succeeds();
    let said = project.sandlot("pack . -o out").succeeds().out;
    assert_eq!(said.contains("need SDL2 installed"), !cfg!(feature = "static-sdl"));
    let zip = zip::ZipArchive::new(fs::File::open(project.path("out")).unwrap()).unwrap();
    let names: Vec<String> = zip.file_names().map(|name| name.unwrap().into_owned()).collect();
    let own: Vec<&str> = names.iter().filter_map(|name| name.strip_prefix("game/")).collect();
    assert_eq!(own, ["art/a.png", "main.rhai", "shared.rhai"]);
    assert_has(&said, &["a.png", "shared.rhai", "packed 3 files"]);
}

#[test]
fn packed_saves_outlast_moving_and_repacking_and_are_the_games_own() {
    let counter = r#"print(saved("runs", 0)); save("runs", saved("runs", 0) + 1);"#;
    let project = Project::new("").with("a/pond/main.rhai", counter).with("b/pond/main.rhai", counter);
    let runs_after = |packing: &str, file: &str, runs: &str| {
        project.sandlot(&format!("pack {packing} -o ../{file}")).succeeds();
        play(&project, file, "").prints(runs);
    };
    runs_after("a/pond", "first", "0");
    fs::rename(project.path("../first"), project.path("../moved")).unwrap();
    play(&project, "moved", "").prints("1");
    runs_after("a/pond", "second", "2");
    runs_after("b/pond", "other", "0");
    fs::rename(project.path("a"), project.path("c")).unwrap();
    runs_after("c/pond", "second", "3");
    runs_after("b/pond --id frogs", "second", "0");
    runs_after("c/pond --id frogs", "other", "1");
}

#[test]
fn pack_names_every_file_that_is_outside_the_folder() {
    let main = r#"import "../rules";
        read_text(["..", "computed.txt"].reduce(|a, b| if a == () { b } else { a + "/" + b }));
        const LATER = "../later.txt";
        fn never(n) { load_sound(`../sounds/${n}.wav`); launch("../next"); }"#;
    let gltf = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{}],
        "buffers": [{"uri": "../mesh.bin", "byteLength": 1}]}"#;
    let project = Project::new(main).with("a.obj", format!("mtllib ../paint.mtl\n{TRIANGLE}")).with("b.gltf", gltf);
    let outside = ["rules.rhai", "computed.txt", "later.txt", "paint.mtl", "mesh.bin", "next/main.rhai"];
    outside.iter().for_each(|name| project.write(&format!("../{name}"), " "));
    let refusal = project.sandlot("pack . -o out").fails(1, &outside);
    assert_has(&refusal.err, &["sounds`: main.rhai:4:", "`a.obj` refers to it"]);
    assert!(!project.path("out").exists());
}

#[cfg(unix)]
#[test]
fn pack_follows_only_links_that_stay_inside() {
    let project = Project::new(r#"print(read_text("alias.txt"));"#).with("real.txt", "here").with("../far/a.txt", "");
    for (target, link) in [("real.txt", "alias.txt"), (".", "circle"), ("gone", "broken"), ("../far", "away")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    project.sandlot("pack . -o ../out").fails(1, &["`away`, a link to"]);
    fs::remove_file(project.path("away")).unwrap();
    project.sandlot("pack . -o ../out").succeeds();
    play(&project, "out", "").prints("here");
}

#[test]
fn pack_refuses_a_game_that_would_not_start_and_keeps_other_files() {
    let project = Project::new("cube(0);").with("notes", "mine").with(".key", "");
    project.sandlot("pack . -o out").fails(1, &["main.rhai:1:"]);
    project.write("main.rhai", r#"fn later() { read_text(".key") }"#);
    project.sandlot("pack . -o out").fails(1, &["left out", "`.key`"]);
    project.write("main.rhai", "");
    project.sandlot("pack . -o notes").fails(1, &["not a packed game"]);
    assert_eq!(project.read("notes"), "mine");
}

#[test]
fn completions_and_the_version_are_printed_and_no_color_is_honoured() {
    let project = Project::new("");
    assert_has(&project.sandlot("completions bash").succeeds().out, &["--against", "pack"]);
    project.sandlot("completions dos").fails(2, &["zsh"]);
    assert_has(&project.sandlot("--version").succeeds().out, &[env!("CARGO_PKG_VERSION"), "\nvideo: "]);
    let is_coloured = |no_color| {
        Ended::of(project.command("--help").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color)).out.contains('\x1b')
    };
    assert!(is_coloured("") && !is_coloured("1"));
}
