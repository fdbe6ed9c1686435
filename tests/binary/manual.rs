//! The code in the manual does what the manual says.

use crate::support::{Project, assert_has};

/// Each block of Rhai on a page, with the word that follows `rhai` on its first line.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```rhai").skip(1).map(|rest| rest.split("```\n").next().unwrap().split_once('\n').unwrap())
}

#[test]
fn the_readmes_game_is_the_hello_example_and_its_test_passes() {
    let [(_, game), (_, test)] = blocks(include_str!("../../README.md")).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(game, include_str!("../../scripts/examples/hello.rhai"));
    Project::new(game).with("main.test.rhai", test).sandlot("test").succeeds();
}

#[test]
fn the_tutorial_runs_at_every_stage_and_packs() {
    let (project, mut game) = (Project::new(""), String::new());
    for (kind, code) in blocks(include_str!("../../docs/tutorial.md")) {
        if kind == " test" {
            project.write("main.test.rhai", code);
            continue;
        }
        for heading in code.lines().filter(|line| kind == " replace" && line.starts_with("fn ")) {
            if let Some(start) = game.find(heading) {
                game.replace_range(start..start + game[start..].find("\n}\n").unwrap() + 3, "");
            }
        }
        game += code;
        project.write("main.rhai", &game);
        assert_eq!(project.run(60).succeeds().err + project.sandlot("check").succeeds().err.as_str(), "");
    }
    assert_has(&project.sandlot("test").succeeds().out, &["3 passed, 0 failed"]);
    project.sandlot("pack main.rhai -o ../topple").succeeds();
    let mut packed = project.command_of(project.path("../topple"), "--headless --size 64x36 --frames 60");
    std::fs::remove_file(project.path("main.rhai")).unwrap();
    crate::support::Ended::of(&mut packed).succeeds();
}

#[test]
fn each_example_of_rhai_prints_what_its_comments_say() {
    let mut checked = 0;
    for (_, code) in blocks(include_str!("../../docs/rhai.md")) {
        let printing = code.lines().filter(|line| line.starts_with("print("));
        let said: Vec<&str> = printing.map(|line| line.rsplit_once("// ").unwrap().1).collect();
        Project::new(code).run(0).prints(&said.join("\n"));
        checked += said.len();
    }
    assert!(checked > 30);
}
