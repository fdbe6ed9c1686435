//! `sandlot test`.

use crate::support::{Playing, Project, assert_has};

#[test]
fn each_test_starts_a_fresh_game_with_empty_saves() {
    let body = "{ assert_eq([n, saved(\"k\", 0), frame()], [0, 0, 0]); assert_eq(screen_size(), vec2(1280, 720)); n = 1; save(\"k\", 1); step(2); }";
    let project =
        Project::new(&format!("let n = 0;\nfn test_b() {body}")).with("main.test.rhai", format!("fn test_a() {body}"));
    project
        .sandlot("test")
        .prints("test main.rhai::test_b ... ok\ntest main.test.rhai::test_a ... ok\n2 passed, 0 failed");
}

#[test]
fn a_failure_shows_both_values_and_its_line_and_the_rest_still_run() {
    let project = Project::new(
        "fn test_a() {\n    assert_near(vec3(1, 2, 3), vec3(1, 2, 4), 0.5);\n}\nfn test_b() { assert(true); }",
    );
    let ended = project.sandlot("test main.rhai").fails(1, &["main.rhai:2:5", "vec3(1, 2, 3)", "vec3(1, 2, 4)"]);
    assert_has(&ended.out, &["test_a ... FAILED", "1 passed, 1 failed"]);
}

#[test]
fn every_assertion_can_fail() {
    let failing = [
        "assert(false)",
        "assert_eq(1, 2)",
        "assert_eq(1, \"1\")",
        "assert_eq([1], [1, 2])",
        "assert_eq(#{ a: 1 }, #{ b: 1 })",
        "assert_eq(camera, sun)",
        "assert_eq(rgb(1, 0, 0), \"blue\")",
        "assert_near(1, 1.2, 0.1)",
        "assert_near(0.0 / 0.0, 0, 1)",
        "assert_near(vec2(0, 0), vec3(0, 0, 0), 1)",
        "assert_error(|| 1, \"\")",
        "assert_error(|| cube(0), \"colour\")",
    ];
    let tests: String =
        failing.iter().enumerate().map(|(number, code)| format!("fn test_{number}() {{ {code} }}\n")).collect();
    assert_has(
        &Project::new(&tests).sandlot("test").fails(1, &[]).out,
        &[&format!("\n0 passed, {} failed", failing.len())],
    );
}

#[test]
fn finding_no_test_is_a_failure() {
    Project::new("fn helper() {}").sandlot("test").fails(1, &["no tests"]);
    Project::new("fn test_a() {}").sandlot("test --filter zebra").fails(1, &["no tests that match `zebra`"]);
    Project::new("fn test_a(x) {}").sandlot("test").fails(1, &["cannot have parameters"]);
    Project::new("fn test_a() { let }").sandlot("test").fails(1, &["main.rhai:1:"]);
}

#[test]
fn a_filter_and_arguments_reach_the_tests() {
    let project = Project::new(
        "let mode = args();\nfn test_jump() { assert_eq(mode, [\"hard\"]); }\nfn test_fall() { assert(false); }",
    );
    project.sandlot("test --filter jump -- hard").succeeds();
    project.sandlot("test --list").prints("main.rhai::test_jump\nmain.rhai::test_fall");
}

#[test]
fn in_a_test_file_the_test_functions_win() {
    let project = Project::new("let n = 0;\nfn step(by) { n += by; }\nfn update(dt) { step(10); }");
    project
        .with("main.test.rhai", "fn test_a() { step(2); assert_eq(n, 20); }")
        .sandlot("test main.test.rhai")
        .succeeds();
}

#[test]
fn an_image_is_compared_with_a_tolerance_and_a_failure_writes_a_diff() {
    let script = |color: &str| {
        format!(
            "sky.visible = false;\nfn draw() {{ rect(0, 0, 8, 8, #{{ color: \"{color}\" }}); }}\n\
                 fn test_a() {{ resize(16, 8); step(1); assert_image(\"refs/a.png\", 0.1); }}"
        )
    };
    let project = Project::new(&script("#808080"));
    project.sandlot("test").fails(1, &["a.actual.png", "--update-images"]);
    project.sandlot("test --update-images").succeeds();
    project.write("main.rhai", script("#888888"));
    project.sandlot("test").succeeds();
    project.write("main.rhai", script("#b0b0b0"));
    project.sandlot("test").fails(1, &["64 pixels (50.00%)", "a.diff.png"]);
    let diff = image::open(project.path("refs/a.diff.png")).unwrap().into_rgb8();
    assert_eq!([diff.get_pixel(2, 2).0, diff.get_pixel(12, 2).0], [[255, 0, 0], [0, 0, 0]]);
}

#[test]
fn junit_holds_every_result_and_script_text_stays_text() {
    let project = Project::new(r#"fn test_a() {} fn test_b() { throw "</failure>]]>&\x00\x1b[2J\uffff."; }"#)
        .with("broken.rhai", "fn test_c() { let }");
    project.sandlot("test --junit reports/all.xml").fails(1, &[]);
    let xml = project.read("reports/all.xml");
    assert_has(&xml, &[r#"tests="3""#, r#"failures="1""#, r#"errors="1""#, r#"name="test_a" classname="main.rhai""#]);
    assert_has(&xml, &[r"&lt;/failure&gt;]]&gt;&amp;\u{0}\u{1b}[2J\u{ffff}."]);
    assert_eq!(xml.matches("</failure>").count(), 1);
    assert!(!xml.contains(['\0', '\x1b', '\u{ffff}']));
}

#[test]
fn watching_runs_the_tests_again_after_each_change_that_matters() {
    let project =
        Project::new("import \"rules\";\nfn test_a() { assert_eq(LIVES, 3); }").with("rules.rhai", "const LIVES = 2;");
    let command = project.command("test --watch --junit out.xml");
    let mut watching = Playing::start(project, command);
    watching.wait_for("0 passed, 1 failed");
    watching.save("rules.rhai", "const LIVES = ;");
    watching.wait_for("rules.rhai:1:");
    watching.save("rules.rhai", "const LIVES = 3;");
    watching.wait_for("1 passed, 0 failed");
    watching.save("main.test.rhai", "fn test_b() {}");
    watching.wait_for("2 passed, 0 failed");
    watching.save("notes.txt", "nothing reads this");
    assert!(!watching.listen(1300).concat().contains("passed"));
}
