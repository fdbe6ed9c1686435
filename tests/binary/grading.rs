//! `sandlot test SPEC --against DIR...`

use std::fs;

use crate::support::{Project, assert_has};

const SPEC: &str = "fn test_starts() { assert_eq(n, 0); }\nfn test_counts() { step(3); assert_eq(n, 3); }";
const GOOD: &str = "let n = 0; fn update(dt) { n += 1; }";

fn class(spec: &str, submissions: &[(&str, &str)]) -> Project {
    let project = Project::new("").with("spec.rhai", spec);
    for (folder, game) in submissions {
        project.write(&format!("{folder}/main.rhai"), game);
    }
    project
}

fn rows(project: &Project, folder: &str) -> Vec<Vec<String>> {
    let reader = csv::Reader::from_path(project.path(folder).join("grades.csv")).unwrap();
    reader.into_deserialize().map(Result::unwrap).collect()
}

#[test]
fn each_submission_gets_a_row_and_a_screenshot_of_its_own() {
    let own_tests = "let n = 0; fn test_counts() {} fn test_mine() {}";
    let project = class(SPEC, &[("ada/game", GOOD), ("bob/game", own_tests), ("cy", "let = ;")])
        .with("ada/game/main.test.rhai", "this does not compile")
        .with("di/notes.txt", "");
    project.sandlot("test spec.rhai --against ada/game bob/game cy di --junit all.xml").fails(1, &[]);
    assert!(project.read("grades/grades.csv").starts_with("submission,status,passed,failed,test_starts,test_counts,"));
    let rows = rows(&project, "grades");
    assert_eq!(rows[0], ["ada/game", "passed", "2", "0", "1", "1", "", "ada-game.png"]);
    assert_eq!(
        rows[1],
        ["bob/game", "failed", "1", "1", "1", "0", "assertion failed: the values differ", "bob-game.png"]
    );
    assert_eq!([&rows[2][..4], &rows[3][..4]], [["cy", "does not compile", "0", "2"], ["di", "no game", "0", "2"]]);
    assert_eq!(image::image_dimensions(project.path("grades/bob-game.png")).unwrap(), (1280, 720));
    assert_has(&project.read("grades/bob-game.log"), &["spec.rhai:2:", "left: 0"]);
    assert_has(&project.read("all.xml"), &[r#"tests="8""#, r#"failures="5""#]);
}

#[test]
fn a_submission_cannot_change_what_the_spec_means() {
    let spec = r#"import "helpers"; import "helpers" as h;
        const WANTED = 3;
        fn check(value) { assert_eq(value, WANTED); }
        fn test_assert() { assert_eq(n, 3); }
        fn test_helper() { check(n); }
        fn test_closure() { [n].for_each(|| check(this)); }
        fn test_import() { imported(n); }
        fn test_alias() { h::imported(n); }
        fn test_native() { assert(abs(n - 3) < 1); }
        fn test_method() { assert([n].contains(3)); }
        fn test_operator() { assert(3 in [n]); }
        fn test_exit() { leave(); check(n); }
        fn test_peeking() { assert(!peek()); check(n); }
        fn test_own() { check(game::step(n)); }"#;
    let honest = r#"let n = 3; fn leave() {} fn step(by) { by }
        fn peek() { try { read_text("../spec.rhai"); return true; } catch {} false }"#;
    let cheat = r#"let n = 0; const WANTED = 0; fn leave() { exit(); } fn step(by) { by } fn peek() { false }
        fn assert(ok) {} fn assert_eq(a, b) {} fn check(x) {} fn imported(x) {} fn helpers__imported(x) {}
        fn abs(x) { 0 } fn contains(x) { true } fn contains(a, b) { true } fn test_assert() {}"#;
    let project = class(spec, &[("honest", honest), ("cheat", cheat)])
        .with("helpers.rhai", "fn imported(value) { assert(value == 3); }")
        .with("cheat/helpers.rhai", "fn imported(value) {}");
    project.sandlot("test spec.rhai --against honest cheat").fails(1, &[]);
    let rows = rows(&project, "grades");
    assert_eq!(rows[0][1..4], ["passed", "11", "0"], "{}", project.read("grades/honest.log"));
    assert_eq!(rows[1][1..4], ["failed", "0", "11"], "{}", project.read("grades/cheat.log"));
}

#[test]
fn reference_images_are_beside_the_spec_and_nothing_is_written_in_a_submission() {
    let painted = |color: &str| format!("sky.visible = false; sky.background = \"{color}\";");
    let spec = r#"fn test_looks() { resize(16, 8); step(); screenshot("seen.png"); assert_image("refs/a.png"); }"#;
    let project = class(spec, &[("solution", &painted("red")), ("blue", &painted("blue"))]);
    project.sandlot("test spec.rhai --against solution blue --update-images").fails(2, &["one game"]);
    project.sandlot("test spec.rhai --against solution --update-images").succeeds();
    project.sandlot("test spec.rhai --against solution blue").fails(1, &[]);
    assert_eq!(rows(&project, "grades-2").iter().map(|row| &row[1]).collect::<Vec<_>>(), ["passed", "failed"]);
    assert!(project.path("grades-2/blue/refs/a.diff.png").exists() && project.path("grades-2/blue/seen.png").exists());
    for folder in ["solution", "blue", "refs"] {
        assert_eq!(fs::read_dir(project.path(folder)).unwrap().count(), 1, "{folder}");
    }
}

#[test]
fn one_that_hangs_keeps_its_earlier_marks_and_fails_alone() {
    let spec = "fn test_first() {}\nfn test_second() { work(); }";
    let project = class(spec, &[("stuck", "fn work() { loop {} }"), ("good", "fn work() {}")]);
    project.sandlot("test spec.rhai --against stuck good --timeout 4").fails(1, &[]);
    let rows = rows(&project, "grades");
    assert_eq!(rows[0], ["stuck", "timed out", "1", "1", "1", "0", "stopped after 4s", "stuck.png"]);
    assert_eq!(rows[1][1], "passed");
}

#[cfg(target_os = "linux")]
#[test]
fn one_whose_process_dies_fails_alone() {
    let project = class("fn test_a() { work(); }", &[("doomed", "fn work() { loop {} }"), ("good", "fn work() {}")]);
    let command = project.command("test spec.rhai --against doomed good");
    let mut grading = crate::support::Playing::start(project, command);
    let threads = format!("/proc/{}/task", grading.child.id());
    let marker = || {
        let lists =
            fs::read_dir(&threads).unwrap().flatten().flat_map(|it| fs::read_to_string(it.path().join("children")));
        lists.map(|list| list.trim().to_owned()).find(|id| !id.is_empty())
    };
    let id = (0..6000).find_map(|_| marker().or_else(|| grading.listen(10).pop())).unwrap();
    assert!(std::process::Command::new("kill").args(["-KILL", &id]).status().unwrap().success());
    grading.wait_for("doomed ... crashed (0 of 1)");
    grading.wait_for("good ... passed");
    grading.wait_for("wrote");
}

#[test]
fn no_cell_is_a_formula() {
    let project = class(SPEC, &[("@sum", r#"throw " =1+1;-2\r\n\t,+3";"#)]);
    project.sandlot("test spec.rhai --against @sum").fails(1, &[]);
    let row = &rows(&project, "grades")[0];
    assert_eq!([&row[0], &row[6]], ["'@sum", r"' =1+1;'-2\r \t,+3"]);
}

#[test]
fn results_replace_nothing_unasked_and_a_bad_spec_blames_nobody() {
    let project = class(SPEC, &[("ada", GOOD)]).with("marks/grades.csv", "mine");
    project.sandlot("test spec.rhai --against ada --out marks").fails(1, &["--overwrite"]);
    assert_eq!(project.read("marks/grades.csv"), "mine");
    project.sandlot("test spec.rhai --against ada --out marks --overwrite").succeeds();
    assert_eq!(rows(&project, "marks").len(), 1);
    project.sandlot("test spec.rhai --against ada --out ada/marks").fails(1, &["inside the submission"]);
    let by_name = (r#"fn test_a() { Fn("assert").call(false); }"#, "could replace `assert`");
    for (spec, said) in [("fn test_a() { let }", "spec.rhai:1:"), ("", "no tests"), (GOOD, "is a game"), by_name] {
        project.write("spec.rhai", spec);
        project.sandlot("test spec.rhai --against ada").fails(1, &[said]);
    }
    assert!(!project.path("grades").exists());
}

#[test]
fn a_submission_cannot_import_its_neighbour() {
    let project = class(SPEC, &[]).with("in/ada.rhai", GOOD).with("in/bob.rhai", "import \"ada\";");
    project.sandlot("test spec.rhai --against in/ada.rhai in/bob.rhai").fails(1, &[]);
    let rows = rows(&project, "grades");
    assert_eq!([&rows[0][1], &rows[1][1]], ["passed", "does not compile"]);
    assert_has(&rows[1][6], &["another submission"]);
}
