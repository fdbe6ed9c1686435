//! What you changed in the file changes in the game; everything else stays as you played it.

use crate::support::{Project, assert_has, game, playing, png};

#[test]
fn a_recoloured_player_stays_where_it_walked_to() {
    let setup = r#"let player = spawn(cube(1), #{ color: "red" });"#;
    let mut game = playing(setup, "player.pos.x = 7;", "${player.pos.x} ${player.color.b}", "7.0 0.0");
    game.replace_in("main.rhai", "red", "blue");
    assert_eq!(game.applied(), "applied main.rhai: player.color");
    assert_eq!(game.state(), "7.0 1.0");
}

#[test]
fn a_barrel_added_in_the_middle_is_the_only_change() {
    let setup = "fn barrel(x) { spawn(cube(1), #{ pos: vec3(x, 0, 0) }); }\nbarrel(1);\nbarrel(2);\nbarrel(3);";
    let report = "${entities().map(|e| e.pos.x + e.pos.y)}";
    let mut game = playing(setup, "for e in entities() { e.pos.y = e.pos.x * 10; }", report, "[11.0, 22.0, 33.0]");
    assert_eq!(game.edit("barrel(2);", "barrel(9);\nbarrel(2);"), "[11.0, 22.0, 33.0, 9.0]");
    assert_eq!(game.edit("barrel(1);\n", ""), "[22.0, 33.0, 9.0]");
    assert_eq!(game.edit("barrel(3);", "barrel(4);"), "[22.0, 4.0, 9.0]");
}

#[test]
fn ten_more_trees_move_neither_the_trees_nor_the_rocks() {
    let setup = r#"
        fn spot() { vec3(random(), 0, random()) }
        for i in 0..10 { spawn(cone(1, 2), #{ pos: spot(), tag: "tree" }); }
        for i in 0..5 { spawn(sphere(1), #{ pos: spot(), tag: "rock" }); }
        fn places(tag) { tagged(tag).map(|e| e.pos.x) }"#;
    let mut game = Project::new(&game(setup, "", r#"${places("rock")} ${places("tree")}"#)).play();
    let before = game.state();
    let after = game.edit("0..10", "0..20");
    assert!(after.starts_with(before.trim_end_matches(']')), "{before}\n{after}");
    let places: std::collections::BTreeSet<&str> =
        after.split([' ', ',', '[', ']']).filter(|x| !x.is_empty()).collect();
    assert_eq!(places.len(), 25);
}

#[test]
fn an_edit_does_not_advance_the_games_random_numbers() {
    let script = "let a = random();\nfn update(dt) { print(`${frame()} ${random()}`); }";
    let reference = Project::new(script).sandlot("run main.rhai --headless --frames 3600 --seed 7").succeeds().out;
    let mut game = Project::new(script).play();
    game.wait_for("3 0.");
    game.replace_in("main.rhai", "let a", "let b = random() + random();\nlet a");
    game.applied();
    let line = game.wait_for(" 0.");
    assert!(reference.lines().any(|known| known == line), "{line}");
}

#[test]
fn a_collected_coin_stays_collected() {
    let setup = r#"let coins = [];
        for x in [1, 2, 3] { coins.push(spawn(sphere(1), #{ pos: vec3(x, 0, 0), color: "gold" })); }"#;
    let report = "${coins.map(|c| c.pos.x)} ${entities().len()} ${coins[0].color.r}";
    let mut game = playing(setup, "coins.remove(1).despawn();", report, "[1.0, 3.0] 2 1.0");
    assert_eq!(game.edit("gold", "blue"), "[1.0, 3.0] 2 0.0");
    assert_eq!(game.edit("[1, 2, 3]", "[0, 1, 2, 2.5, 3]"), "[0.0, 1.0, 2.5, 3.0] 4 0.0");
}

#[test]
fn a_map_merges_key_by_key() {
    let mut game = playing("let hero = #{ hp: 3, speed: 5 };", "hero.hp = 1;", "${hero}", r#"#{"hp": 1, "speed": 5}"#);
    assert_eq!(game.edit("speed: 5", "speed: 8, mana: 2"), r#"#{"hp": 1, "mana": 2, "speed": 8}"#);
    assert_eq!(game.edit("speed: 8, ", ""), r#"#{"hp": 1, "mana": 2}"#);
}

#[test]
fn an_entitys_data_merges_key_by_key() {
    let setup = "spawn(cube(1), #{ name: \"orc\", data: #{ hp: 3, speed: 5 } });";
    let mut game =
        playing(setup, "let orc = find(\"orc\"); orc.data.hp = 1;", "${find(\"orc\").data.values()}", "[1, 5]");
    assert_eq!(game.edit("speed: 5", "speed: 8"), "[1, 8]");
}

#[test]
fn an_array_of_maps_with_entities_keeps_what_play_added_and_removed() {
    let setup = "let aim = spawn(group());\nfn orc(n) { #{ aim: aim, body: spawn(cube(1), #{ pos: vec3(n, 0, 0) }), hp: 3, n: n } }\n\
                 let orcs = [orc(1), orc(2), orc(3)];";
    let play = "orcs.shift().body.despawn(); orcs[0].hp = 1; orcs.push(orc(8));";
    let mut game = playing(setup, play, "${orcs.map(|o| o.n * 10 + o.hp)}", "[21, 33, 83]");
    assert_eq!(game.edit("orc(2), ", "orc(2), orc(5), "), "[21, 53, 33, 83]");
}

#[test]
fn other_arrays_merge_by_index_or_are_replaced() {
    let mut game = playing("let ammo = [1, 2, 3];", "ammo[0] = 9;", "${ammo}", "[9, 2, 3]");
    assert_eq!(game.edit("2, 3]", "2, 4]"), "[9, 2, 4]");
    game.replace_in("main.rhai", "2, 4]", "2, 4, 5]");
    game.applied();
    assert_eq!(game.wait_for("overwrote"), "overwrote what was played: ammo");
    assert_eq!(game.state(), "[1, 2, 4, 5]");
}

#[test]
fn constants_cameras_lights_and_settings_take_only_what_changed() {
    let setup = "const SPEED = 1;\nlet score = 0;\ncamera.fov = 1;\nsun.intensity = 1;\nfog.end = 50;";
    let report = "${SPEED} ${score} ${camera.fov} ${camera.pos.x} ${sun.intensity} ${fog.end} ${fog.start}";
    let mut game = playing(setup, "score = 4; camera.pos.x = 3; fog.start = 9;", report, "1 4 1.0 3.0 1.0 50.0 9.0");
    let text = game.project.read("main.rhai").replace("= 1;", "= 2;").replace("= 50", "= 60");
    game.save("main.rhai", text);
    assert_eq!(game.applied(), "applied main.rhai: camera.fov, sun.intensity, fog.end, SPEED");
    assert_eq!(game.state(), "2 4 2.0 3.0 2.0 60.0 9.0");
}

#[test]
fn new_code_reaches_timers_and_stored_closures_which_keep_their_captures() {
    let setup = "let said = \"\";\nfn word() { \"old\" }\nfn counter() {\n    let n = 0;\n    |by| { n += by; `a${n}` }\n}\n\
                 let count = counter();\nevery(0, || said = word() + \"1\");";
    let mut game = playing(setup, "count.call(5);", "${said} ${count.call(0)}", "old1 a5");
    assert_eq!(game.edit("\"old\"", "\"new\""), "new1 a5");
    assert_eq!(game.edit("+ \"1\");", "+ \"2\" + extra);\nconst extra = \"!\";"), "new2! a5");
    assert_eq!(game.edit("    |by| { n += by; `a${n}` }", "    // Moved.\n    |by| { n += by; `b${n}` }"), "new2! b5");
}

#[test]
fn a_closure_made_in_play_gets_new_code_and_survives_its_removal() {
    let play = "let n = 4; f = || n + 1;";
    let mut game = playing("let f = ();", play, "${f.call()}", "5");
    assert_eq!(game.edit("n + 1", "n + 2"), "6");
    assert_eq!(game.edit("let n = 4; f = || n + 2;", ""), "6");
}

#[test]
fn a_timer_that_has_fired_does_not_fire_again() {
    let mut game = playing("let n = 0;\nafter(0.02, || n += 1);", "", "${n}", "1");
    game.edit("after(0.02", "after(0.01");
    game.listen(100);
    assert_eq!(game.state(), "1");
}

#[test]
fn a_despawned_entity_gains_no_children() {
    let setup = "let a = spawn(cube(1));\nlet b = spawn(cube(2));";
    let mut game = playing(setup, "a.despawn();", "${entities().len()} ${b.children.len()}", "1 0");
    let children = "for p in [a, b] { spawn(cube(1), #{ parent: spawn(group(), #{ parent: p }) }); }\nfn update";
    assert_eq!(game.edit("fn update", children), "3 1");
}

#[test]
fn variables_hold_the_running_games_handles() {
    // Play takes the slots and serial numbers that the scratch game gives its new entities.
    let play = "for i in 0..4 { spawn(cube(1), #{ name: \"bullet\" }); }";
    let mut game = playing(
        "let a = spawn(cube(1), #{ name: \"a\" });\nlet all = #{ a: a };",
        play,
        "${all.values().map(|e| e.name)}",
        r#"["a"]"#,
    );
    let with_b =
        "let b = spawn(cube(1), #{ name: \"b\", data: #{ friend: a } });\nlet all = #{ a: a, b: b, c: b.data.friend };";
    assert_eq!(game.edit("let all = #{ a: a };", with_b), r#"["a", "b", "a"]"#);
    assert_eq!(game.edit("name: \"b\"", "name: \"z\""), r#"["a", "z", "a"]"#);
    assert_eq!(game.edit("${all.values().map(|e| e.name)}", "${entities().len()} ${b.data.friend == a}"), "6 true");
}

#[test]
fn renaming_and_moving_lines_keeps_what_was_played() {
    let setup = "let a = spawn(cube(1));\nspawn(sphere(1), #{ color: \"red\" });\nspawn(cone(1, 1));";
    let play = "for (e, i) in entities() { e.pos.x = i + 1; }";
    let mut game = playing(setup, play, "${entities().map(|e| e.pos.x)}", "[1.0, 2.0, 3.0]");
    let moved =
        "spawn(cone(1, 1));\n\n// A note.\nlet hero = spawn(cube(1));\nspawn(sphere(2), #{\n  color: \"red\" });";
    assert_eq!(game.edit(setup, moved), "[1.0, 2.0, 3.0]");
}

#[test]
fn a_spawn_that_runs_in_play_changes_later_ones_only() {
    let mut game = playing("", "spawn(cube(1), #{ scale: 2 });", "${entities().map(|e| e.scale.x)}", "[2.0]");
    assert_eq!(game.edit("scale: 2", "scale: 3"), "[2.0]");
}

#[test]
fn the_scratch_set_up_has_no_effects_and_sees_the_saves_that_the_first_saw() {
    let setup = "print(\"set-up\");\nlet runs = saved(\"runs\", 0);\nsave(\"runs\", runs + 1);\nconst X = 1;";
    let mut game = playing(setup, "", "${runs} ${saved(\"runs\", 0)} ${X}", "0 1 1");
    assert_eq!(game.edit("X = 1", "X = 2"), "0 1 2");
    assert_eq!(game.log.iter().filter(|line| *line == "set-up").count(), 1);
}

#[test]
fn imports_and_data_files_are_edited_like_the_main_file() {
    let setup = "import \"tuning\";\nimport \"bike\" as bike;\nfor x in read_text(\"level.txt\").split(\",\") { spawn(cube(1), #{ pos: vec3(parse_int(x), 0, 0) }); }";
    let main = game(
        setup,
        "entities()[0].despawn(); bike::ride();",
        "${SPEED} ${bike::state()} ${entities().map(|e| e.pos.x)}",
    );
    let bike = "let miles = 0;\nconst GEAR = 1;\nfn ride() { miles += 5; }\nfn state() { miles * GEAR }";
    let mut game = Project::new(&main)
        .with("tuning.rhai", "const SPEED = 1;")
        .with("bike.rhai", bike)
        .with("level.txt", "1,2")
        .play();
    assert_eq!(game.state(), "1 5 [2.0]");
    for (file, from, to, expected) in [
        ("tuning.rhai", "1", "2", "2 5 [2.0]"),
        ("bike.rhai", "GEAR = 1", "GEAR = 3", "2 15 [2.0]"),
        ("level.txt", "1,2", "0,1,2", "2 15 [2.0, 0.0]"),
    ] {
        game.replace_in(file, from, to);
        assert_has(&game.applied(), &[file]);
        assert_eq!(game.state(), expected);
    }
}

const FILLS_THE_VIEW: &str = "#{ pos: camera.pos - vec3(0, 0, 2), scale: 20, unlit: true";

#[test]
fn a_texture_changes_even_on_an_entity_made_in_play() {
    let play = format!("spawn(quad(1, 1), {FILLS_THE_VIEW}, texture: load_texture(\"skin.png\") }});");
    let mut game = Project::new(&game("", &play, "")).with("skin.png", png([255, 0, 0])).play();
    game.state();
    game.save("skin.png", png([0, 255, 0]));
    game.applied();
    assert_eq!(game.close().get_pixel(4, 18).0, [0, 255, 0]);
}

#[test]
fn a_model_its_parts_and_its_materials_follow_their_files() {
    let model = "mtllib m.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 1 2 3\n";
    let play =
        format!("e = spawn(load_model(\"m.obj\"), {FILLS_THE_VIEW} }}); e.part(\"b\").set(#{{ visible: false }});");
    let project = Project::new(&game("let e = ();", &play, "${e.shape.area} ${e.part(\"b\").shape.area}"));
    let mut game = project.with("m.obj", model).play();
    assert_has(&game.wait_for("warning"), &["m.mtl"]);
    assert_eq!(game.state(), "2.0 2.0");
    game.replace_in("m.obj", "v 0 1 0", "v 0 2 0");
    game.applied();
    assert_eq!(game.state(), "3.0 3.0");
    game.save("m.mtl", "newmtl paint\nKd 0 0 1\n");
    game.applied();
    assert_eq!(game.close().get_pixel(4, 18).0, [0, 0, 255]);
}

#[test]
fn a_font_follows_its_file() {
    let font = |name: &str| std::fs::read(format!("{}/fonts/{name}.ttf", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let report = "${text_size(\"iii\", style).x == text_size(\"WWW\", style).x}";
    let project = Project::new(&game("let style = ();", "style = #{ font: load_font(\"f.ttf\") };", report));
    let mut game = project.with("f.ttf", font("DejaVuSans")).play();
    assert_eq!(game.state(), "false");
    game.save("f.ttf", font("DejaVuSansMono"));
    game.applied();
    assert_eq!(game.state(), "true");
}

#[test]
fn a_shader_error_names_the_users_line_and_the_last_good_shader_stays() {
    let setup = format!("spawn(quad(1, 1), {FILLS_THE_VIEW}, shader: load_shader(\"s.glsl\") }});");
    let shader = "// Paint.\nvoid surface(inout Surface s) {\n    s.color = vec4(1, 0, 0, 1);\n}\n";
    let project = Project::new(&game(&setup, "", "")).with("s.glsl", shader);
    let command = project.command("run main.rhai --headless --size 400x400 --screenshot ../last.png");
    let mut game = crate::support::Playing::start(project, command);
    game.state();
    game.replace_in("s.glsl", "1, 0, 0", "0, 1, 0");
    game.applied();
    // The renderer must have had time to compile it, for it to be the last good one.
    game.listen(3000);
    game.replace_in("s.glsl", "0, 1, 0", "0, 0, oops");
    assert_has(&game.error(), &["s.glsl:3:5", "oops"]);
    assert_eq!(game.close().get_pixel(390, 250).0, [0, 255, 0]);
}

#[test]
fn the_callers_of_a_helper_keep_their_own_entities_and_random_numbers() {
    let setup = "fn scatter(tag, n) { for i in 0..n { spawn(cube(1), #{ pos: vec3(random(), 0, 0), tag: tag }); } }\n\
                 fn build() {\n    scatter(\"tree\", 2);\n    scatter(\"rock\", 3);\n}\nbuild();\n\
                 fn rocks() { tagged(\"rock\").map(|e| e.pos.x) }\nlet before = ();";
    let report = "${tagged(\"tree\").len()} ${rocks() == before}";
    let mut game = playing(setup, "before = rocks();", report, "2 true");
    assert_eq!(game.edit("\"tree\", 2", "\"tree\", 4"), "4 true");
}

#[test]
fn a_collected_coin_can_become_a_wall_made_by_the_same_helper() {
    let setup = "fn tile(x, name) { spawn(cube(1), #{ pos: vec3(x, 0, 0), name: name }); }\n\
                 for (letter, x) in \"wcw\" {\n    if letter == 'w' { tile(x, \"wall\"); }\n    \
                 if letter == 'c' { tile(x, \"coin\"); }\n}";
    let mut game = playing(setup, "find(\"coin\").despawn();", "${entities().len()}", "2");
    assert_eq!(game.edit("wcw", "www"), "3");
}

#[test]
fn a_parent_and_its_child_can_change_places() {
    let setup = "let a = spawn(cube(1));\nlet b = spawn(cube(1));\nb.parent = a;";
    let mut game = playing(setup, "", "${a.parent == b} ${b.parent == a}", "false true");
    assert_eq!(game.edit("b.parent = a", "a.parent = b"), "true false");
}

#[test]
fn a_renamed_variable_keeps_its_value_and_a_renamed_function_its_timer() {
    let setup = "let score = 0;\nlet said = \"\";\nfn tick() { said = \"old\"; }";
    let mut game = playing(setup, "score = 50; every(0, tick);", "${score} ${said}", "50 old");
    let renamed = game.project.read("main.rhai").replace("score", "points").replace("tick", "beat");
    game.save("main.rhai", renamed.replace("\"old\"", "\"new\""));
    game.applied();
    game.wait_for("state 50 new");
}

#[test]
fn a_closure_that_cannot_take_its_new_code_is_reported() {
    let setup = "let out = 0;\nfn fire() { let a = 1; let b = 20; every(0, || { out = a; }); }";
    let mut game = playing(setup, "fire();", "${out}", "1");
    assert_eq!(game.edit("out = a;", "out = a + b;"), "1");
    assert!(game.log.iter().any(|line| line.contains("keeps its old code")));
}

#[test]
fn an_item_that_play_added_is_not_taken_for_one_with_the_same_target() {
    let setup = "let hero = spawn(cube(1));\nlet foes = [#{ aim: hero, body: spawn(cube(1)), hp: 3 }];";
    let play = "foes.push(#{ aim: hero, body: spawn(cube(1)), hp: 3 });";
    let mut game = playing(setup, play, "${foes.map(|foe| foe.hp)}", "[3, 3]");
    assert_eq!(game.edit("hp: 3", "hp: 4"), "[4, 3]");
}

#[test]
fn an_edit_leaves_a_shuffled_deck_alone() {
    let setup = "let deck = [1, 2, 3, 4, 5, 6];\ndeck.shuffle();\nlet k = 1;\nlet dealt = ();";
    let mut game = playing(setup, "dealt = deck;", "${deck == dealt} ${k}", "true 1");
    assert_eq!(game.edit("k = 1", "k = 2"), "true 2");
}

#[test]
fn a_body_that_has_fallen_stays_where_it_is_and_takes_new_properties() {
    let setup = "let floor = spawn(cube(2), #{ pos: vec3(0, -1, 0), solid: true });\n\
                 let ball = spawn(sphere(0.5), #{ pos: vec3(0, 1, 0), mass: 1, color: \"red\" });";
    let mut game = Project::new(&crate::support::game(setup, "", "${round(ball.pos.y * 10)} ${ball.mass}")).play();
    game.wait_for("state 5.0 1.0");
    game.listen(500);
    assert_eq!(game.edit("mass: 1", "mass: 2"), "5.0 2.0");
    game.edit("vec3(0, -1, 0)", "vec3(0, -2, 0)");
    game.wait_for("state -5.0 2.0");
}

#[test]
fn deleting_a_carrier_leaves_what_it_picked_up() {
    let line = "spawn(cube(1), #{ name: \"thief\" });\n";
    let setup = format!("{line}let key = spawn(sphere(1));");
    let mut game = playing(&setup, "key.parent = find(\"thief\");", "${key.alive} ${entities().len()}", "true 2");
    assert_eq!(game.edit(line, ""), "true 1");
}
