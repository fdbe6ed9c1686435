//! `sandlot check` finds every mistake that it can be sure of, and nothing else.

use std::path::Path;

use crate::support::{Project, assert_has};

fn check(script: &str) -> crate::support::Ended {
    Project::new(script).sandlot("check main.rhai")
}

#[test]
fn each_mistake_is_an_error_with_a_place_and_a_hint() {
    let cases: &[(&str, &[&str])] = &[
        ("fn f() { spwan(cube(1)); }", &[":1:10", "did you mean `spawn`?"]),
        ("let score = 1;\nfn f() { scroe += 1; }", &[":2:10", "did you mean `score`?"]),
        ("fn f() { if true { let a = 1; } a }", &[":1:33", "no variable `a`"]),
        ("after(1, || nope);", &["no variable `nope`"]),
        ("spawn(cube(1), #{ psition: 1 });", &[":1:19", "did you mean `pos`?"]),
        ("fn f(e) { e.set(#{ colour: 1 }); }", &["did you mean `color`?"]),
        ("let e = spawn(cube(1));\nfn f() { e.health = 1; }", &["`e.data.health`"]),
        (
            "let e = spawn(cube(1), #{ name: \"é\", /* , */ data: #{ a: [1, (2)] },\n\"color\": \"rde\" });",
            &[":2:11", "`red`"],
        ),
        ("fog.ned = 1;", &["did you mean `end`?"]),
        ("let m = #{ speed: 1 };\nfn f(a) { a[0].sped }", &[":2:16", "did you mean `speed`?"]),
        ("text(\"a\");", &["with 1 argument", "text(string, x, y, options?)"]),
        ("fn hurt(e) {}\ncamera.hurt();", &["becomes `this`", "fn hurt(e)"]),
        ("load_texture(\"man.rhai\");", &["no file `man.rhai`", "did you mean `main.rhai`?"]),
        ("read_text(\"../main.rhai\");", &["outside the game's folder"]),
        ("fn init() {}", &[":1:4", "never calls `init`"]),
        ("fn Update(dt) {}", &["`fn update(dt)`"]),
        ("fn on_draw() {}", &["`fn draw()`"]),
        ("key_down(\"spcae\");", &["did you mean `space`?"]),
        ("text(\"a\", 0, 0, #{ color: \"tomatoe\" });", &["did you mean `tomato`?"]),
        ("fn update(dt) { assert(true); }", &["only a test can call `assert`"]),
    ];
    for (script, saying) in cases {
        assert_has(&check(script).fails(1, saying).err, &["\n1 error\n"]);
    }
}

#[test]
fn habits_from_other_languages_get_the_rhai_for_them() {
    for (script, hint) in [
        ("let m = { a: 1 };", "`#{`"),
        ("function jump(a) {}", "`fn jump(...)"),
        ("def jump(a):", "`fn jump(...)"),
        ("if true and false {}", "`&&`"),
        ("if true or false {}", "`||`"),
        ("if not true {}", "write `!`"),
        ("print('hello');", "`\"hello\"`"),
        ("let a = .5;", "`0.5`"),
        ("if true {} elif false {}", "`else if`"),
        ("local a = 1", "`let`"),
        ("let i = 0; i++;", "`+= 1`"),
        ("# note", "`//`"),
        ("let a = 1; if a === 1 {}", "write `==`"),
        ("let a = true ? 1 : 2;", "`if condition { a } else { b }`"),
        ("let [a, b] = [1, 2];", "names one variable"),
        ("fn f(a, b = 1) {}", "cannot have a default"),
        ("let m = #{ new: 1 };", "`new` is a reserved word"),
        ("print(1, 2);", "backticks"),
    ] {
        check(script).fails(1, &[hint]);
    }
}

#[test]
fn each_trap_is_a_warning() {
    for (script, saying) in [
        ("let foes = [#{ hp: 3 }];\nfor foe in foes { foe.hp -= 1; }", "changes a copy, `foe`"),
        ("let all = [];\nall.push(#{ pos: 1 });\nfor one in all { one.pos += 1; }", "changes a copy, `one`"),
        ("fn hurt(foe) { foe.hp = 1; }", "changes a copy, `foe`"),
        ("let bag = [];\nfn add(to) { to.push(1); print(to.len()); }\nadd(bag);", "changes a copy of `bag`"),
        ("let bag = [];\nfn add() { push(bag, 1); }", "`bag.push(...)`"),
        ("for i in 0..3 { after(i, || print(i)); }", "last value of `i`"),
        ("let x = 1; print(0 < x < 9);", "always false"),
        ("print(1/2);", "`1 / 2` is 0"),
        ("print(`a\\nb`);", "a backslash and an n"),
    ] {
        check(script).fails(0, &[saying, "\n1 warning\n"]);
    }
}

#[test]
fn sound_code_that_looks_like_a_mistake_passes() {
    let script = r#"
        for e in entities() { e.pos.x += 1; e.data.hp = 1; }
        for part in [#{ body: camera }] { part.body.yaw = 1; }
        fn healed(foe) { foe.hp = 3; foe }
        fn count(state) { while state.hp > 0 { state.hp -= 1; } }
        for i in 0..3 { let n = i; after(1, || print(n)); print([1].map(|x| x + i)); }
        for i in 0..3 { if i == 1 { after(1, || print(i)); break; } }
        let thing = spawn(cube(1));
        thing = #{ act: || 4 / 2 };
        print(`${thing.act()} ${"\n"} ${thing.maybe ?? 0}`);
        print(raycast(camera.pos, camera.forward, 9)?.normal);
        try { read_text("optional.txt"); } catch (error) { print(error); }
        fn load() { read_text("data:mine.txt") }
        scene(load);
        fn test_it() { step(1); }
    "#;
    assert_eq!(check(script).succeeds().err, "");
}

#[test]
fn imports_and_the_test_file_are_checked_in_one_go() {
    let project = Project::new("import \"a\";\nimport \"b\" as b;\nb::opne();\nb::shut();\nopen();")
        .with("a.rhai", "fn f() { in_a }")
        .with("b.rhai", "fn open() { f(); in_b }")
        .with("main.test.rhai", "fn test_it() { step(1); asert(true); }");
    let places =
        ["main.rhai:3:", "main.rhai:4:", "main.rhai:5:", "a.rhai:1:10", "b.rhai:1:18", "`assert`?", "6 errors"];
    project.sandlot("check").fails(1, &places);
}

#[test]
fn a_file_that_does_not_parse_hides_no_other_and_causes_no_false_alarm() {
    let project = Project::new("import \"a\";\nimport \"b\";\nimport \"c\";\nfrom_a(1/2);");
    let project = project.with("a.rhai", "fn from_a(x) {").with("b.rhai", "let = 1;");
    project.sandlot("check").fails(1, &["a.rhai:1:", "b.rhai:1:", "no file `c.rhai`", "3 errors, 1 warning"]);
}

#[test]
fn the_bundled_scripts_have_no_findings() {
    let (scripts, project) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts"), Project::new(""));
    let files = walkdir::WalkDir::new(&scripts).max_depth(2).into_iter().map(|entry| entry.unwrap().into_path());
    let is_game = |file: &Path| {
        let stands_alone = ["examples", "bench"].iter().any(|folder| file.starts_with(scripts.join(folder)));
        let name = file.to_string_lossy();
        file.ends_with("main.rhai") || stands_alone && name.ends_with(".rhai") && !name.ends_with(".test.rhai")
    };
    let games: Vec<_> = files.filter(|file| is_game(file)).collect();
    assert!(games.len() > 50);
    for game in games {
        let output = project.command("check").arg(&game).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
