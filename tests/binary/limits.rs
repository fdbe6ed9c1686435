//! Nothing that a script does ends the process: each excess is an error with its line.

use crate::support::{Project, assert_has, game};

/// The mistake is on line 2, in the set-up and then in a step.
#[track_caller]
fn is_refused(mistake: &str, saying: &str) {
    Project::new(&format!("let held = 0;\n{mistake}")).run(1).fails(1, &["main.rhai:2:", saying]);
    Project::new(&format!("fn update(dt) {{\n{mistake}\n}}")).run(1).fails(1, &["main.rhai:2:", saying]);
}

#[test]
fn a_value_that_doubles_for_ever_is_stopped() {
    is_refused(r#"let s = "x"; loop { s += s; }"#, "too much memory");
    is_refused("let a = [1]; loop { try { a += a; } catch {} }", "too much memory");
    is_refused(&format!("let a = blob(1000); {}", "a = [a, a]; ".repeat(40)), "too much memory");
}

#[test]
fn one_huge_allocation_is_refused_before_it_is_made() {
    for huge in [
        "[].pad(2000000000, 0);",
        "let row = []; row.pad(100000, 0); let all = []; all.pad(100000, row);",
        "blob(1000000000000);",
        "blob(1).pad(9223372036854775807, 0);",
        r#"let s = ""; s.pad(4000000000, "ab");"#,
        r#"let s = ""; s.pad(100000, 'a'); s.replace("a", s);"#,
        r#"let s = ""; s.pad(20000000, 'a'); s.split("");"#,
    ] {
        is_refused(huge, "more memory than a script may use");
    }
    is_refused("sphere(1, 1000000000);", "segments");
    is_refused("grid(100000, 100000, 0);", "100000");
    is_refused("noise_texture(\"red\", \"blue\", #{ size: 100000 });", "100000");
}

#[test]
fn the_guarded_functions_still_work() {
    let script = r#"let a = [1]; a.pad(3, [0]); let s = "a b"; s.pad(5, '.'); s.replace("b", "cd");
        print(`${a} ${s} ${s.split()} ${s.split('c')} ${blob(2, 7).to_array()} ${"hi".to_chars().len()}`);"#;
    Project::new(script).run(0).prints(r#"[1, [0], [0]] a cd.. ["a", "cd.."] ["a ", "d.."] [7, 7] 2"#);
}

#[test]
fn data_nested_too_deeply_is_an_error_that_names_its_variable() {
    let nest = "for i in 0..12000 { deep = [deep.take()]; }";
    Project::new(&format!("let fine = 1;\nlet deep = [];\n{nest}"))
        .run(1)
        .fails(1, &["main.rhai:2:", "`deep`", "nested"]);
    Project::new(&format!("let deep = [];\nfn update(dt) {{ {nest} }}"))
        .run(9)
        .fails(1, &["main.rhai:1:", "`deep`", "nested"]);
    for walk in ["print(a);", "a == a;"] {
        let script = format!("let a = [];\nfor i in 0..3100 {{ a = [[[[[[[[[[a.take()]]]]]]]]]]; }} {walk}");
        Project::new(&script).run(1).fails(1, &["main.rhai:", "nested"]);
    }
}

#[test]
fn endless_spawning_is_stopped() {
    Project::new("let shape = group();\nloop { spawn(shape); }")
        .run(1)
        .fails(1, &["main.rhai:2:", "too many entities"]);
}

#[test]
fn many_emitters_share_one_limit() {
    let script = "let all = [];\nfor i in 0..200 { all.push(spawn(particles(#{ burst: 2000000, vel: vec3(0, 0, 0) }))); }\n\
        fn draw() { print(all.filter(|e| e.alive).reduce(|sum, e| sum + e.particle_count, 0)); for e in all { e.despawn(); } }";
    Project::new(script).run(1).prints("2000000");
}

#[test]
fn a_live_game_that_leaks_waits_and_goes_on_after_a_save() {
    let script = game("let hoard = [];\nconst LEAKS = true;", "", "${LEAKS}")
        .replace("fn update(dt) {", "fn update(dt) { if LEAKS { hoard.push(blob(8000000, 1)); }");
    let mut playing = Project::new(&script).play();
    assert_has(&playing.error(), &["main.rhai:3:", "memory"]);
    assert_eq!(playing.edit("LEAKS = true", "LEAKS = false"), "false");
}

#[test]
fn a_world_past_its_limits_is_refused() {
    is_refused("let a = spawn(group()); a.parent = spawn(group(), #{ parent: a });", "ancestor");
    is_refused("let a = camera; loop { a = spawn(group(), #{ parent: a }); }", "1000");
    is_refused("camera.pos.x = 0.0 / 0.0;", "NaN");
    is_refused("camera.pos = vec3(1e300, 0, 0);", "1e30");
    Project::new("for i in 0..3000 { spawn(cube(1), #{ mass: 1 }); }").run(2).fails(1, &["on top of one another"]);
    Project::new("for i in 0..99 { spawn(extra_camera()); }").run(1).fails(1, &["64"]);
}

#[test]
fn set_ups_that_hoard_in_a_chain_are_stopped() {
    let script = "fn again() { hoard.push(blob(60000000)); scene(again); }\nlet hoard = [];\nscene(again);";
    Project::new(script).run(0).fails(1, &["too much memory"]);
}
