//! Errors name the file, line and column, show the source and the calls, and suggest what was meant.

use crate::support::Project;

#[test]
fn each_slip_is_located_and_explained() {
    let cases: &[(&str, &[&str])] = &[
        ("spawn(sphere(0.5), #{ colour: \"red\" });", &[":1:23", "no property `colour`", "did you mean `color`?"]),
        ("spawn(cube(1), #{\n  pos: vec3(0, 0, 0),\n  color: \"tomatoe\",\n});", &[":3:11", "did you mean `tomato`?"]),
        ("let e = spawn(cube(1));\ne.poss.x = 1;", &[":2:3", "did you mean `pos`?"]),
        ("let e = spawn(cube(1)); e.health = 1;", &["`e.data.health`"]),
        ("let hero = #{ speed: 1 };\nprint(hero.sped);", &[":2:12", "did you mean `speed`?"]),
        ("key_down(\"spcae\");", &["did you mean `space`?"]),
        ("let score = 1;\nfn draw() { scroe += 1; }", &[":2:13", "did you mean `score`?", "in `draw`"]),
        ("spwan(cube(1));", &["did you mean `spawn`?"]),
        ("text(\"a\");", &["cannot be called with (string)", "text(string, x, y, options?)"]),
        ("cube(\"big\");", &["`edge`: expected a number, but got a string"]),
        ("print(\"é中\"); nope();", &[":1:14"]),
        ("fn early() { late }\nearly();\nlet late = 1;", &["`late` is used before its `let` has run"]),
        ("const N = 1;\nfn draw() { N = 2; }", &["`N` is a constant"]),
        ("let default = 1;", &["`default` is a reserved word"]),
        ("let x = (1 + ;", &[":1:14"]),
        ("fn draw(dt) {}", &["never calls this `draw`", "fn draw()"]),
        ("fn level(n) {}\nscene(level);", &[":2:1", "`level` takes 1"]),
        ("fn again() { scene(again); }\nscene(again);", &["started one another"]),
        ("camera.fov = 60;", &["write deg(60)"]),
        ("rgb(255, 128, 0);", &["from 0 to 1"]),
        ("let m = #{ a: 1 }; for key in m {}", &["`map.keys()`"]),
        ("let at = 0.0; [1][at];", &["`x.to_int()`"]),
        ("fn twice(x) { x * 2 }\n3.twice();", &["becomes `this`"]),
        ("cube(0..3);", &["but got a range"]),
        ("fn draw() {}\nfn draw() {}", &["`draw` is already defined"]),
        ("let f = |a| a; f.call(1, 2);", &["this closure"]),
        ("timestamp();", &["real clock"]),
        ("throw \"out of cheese\";", &["error: out of cheese", ":1:1"]),
    ];
    for (script, saying) in cases {
        Project::new(script).run(1).fails(1, saying);
    }
}

#[test]
fn the_call_stack_crosses_files() {
    let project = Project::new("import \"bike\" as bike;\nfn update(dt) {\n    bike::ride();\n}");
    let project = project.with("bike.rhai", "fn ride() {\n    wobble();\n}\nfn wobble() { [][3] }");
    let stack = [
        "bike.rhai:4:",
        "in `bike::wobble`, called at bike.rhai:2:5",
        "in `bike::ride`, called at main.rhai:3:",
        "in `update`",
    ];
    project.run(1).fails(1, &stack);
}

#[test]
fn plain_imports_that_define_one_name_show_both() {
    for definition in ["fn twice() {}", "let twice = 1;"] {
        let project =
            Project::new("import \"a\";\nimport \"b\";").with("a.rhai", definition).with("b.rhai", definition);
        project.run(1).fails(1, &["two files define `twice`", "a.rhai:1:", "b.rhai:1:"]);
    }
}

#[test]
fn imports_in_a_circle_are_an_error() {
    let project = Project::new("import \"a\";").with("a.rhai", "import \"b\" as b;").with("b.rhai", "import \"a\";");
    project.run(1).fails(1, &["a.rhai → b.rhai → a.rhai", "b.rhai:1:8"]);
}

#[test]
fn a_module_keeps_what_it_does_not_export() {
    let module = "let hidden = 1;\nprivate fn secret() {}\nfn open() {}";
    for (usage, saying) in
        [("m::hidden", "does not export"), ("m::secret()", "private"), ("m::opne()", "did you mean `open`?")]
    {
        Project::new(&format!("import \"m\" as m;\n{usage};"))
            .with("m.rhai", module)
            .run(1)
            .fails(1, &[saying, "main.rhai:2:"]);
    }
}

#[test]
fn a_shader_that_does_not_compile_fails_at_the_users_line() {
    let program = Project::new("spawn(cube(1), #{ shader: load_shader(\"a.vert\", \"a.frag\") });")
        .with("a.vert", "#version 330 core\nin vec3 position;\nvoid main() { gl_Position = vec4(position, 1); }")
        .with("a.frag", "out vec4 shown;\n\nvoid main() { shown = oops; }");
    program.run(1).fails(1, &["a.frag:3:1", "oops"]);
    let effect = Project::new("fn draw() { effect(load_shader(\"e.glsl\")); }")
        .with("e.glsl", "vec4 effect(vec2 uv) {\n  return 1\n}");
    effect.run(1).fails(1, &["e.glsl:3:1"]);
}
