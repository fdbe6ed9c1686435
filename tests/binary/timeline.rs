//! Seeking across edits and within the memory budget, through the library: no script can reach these.

use std::rc::Rc;

use glam::dvec2;
use sandlot::assets::Library;
use sandlot::base::{Location, Root};
use sandlot::game::{Session, Version};
use sandlot::script::{Machine, Tests, describe};
use sandlot::tools::bench::fidget;
use sandlot::world::{Input, Restart, World};

use crate::support::Project;

struct Driven {
    project: Project,
    machine: Rc<Machine>,
    library: Rc<Library>,
    session: Session,
    input: Input,
}

impl Driven {
    fn new(script: &str) -> Self {
        let project = Project::new(script);
        let root = Root::plain(Location::on_disk(&project.path("main.rhai")));
        let library = Rc::new(Library::of(root));
        let (machine, input) = (Rc::new(Machine::new(library.clone(), |_| {})), Input::new(dvec2(640.0, 360.0)));
        let version = Version::load(&machine, library.clone(), &Tests::default()).unwrap();
        let started =
            Session::start(&machine, version, World::new(1, input.clone(), Default::default(), Default::default()));
        let (session, _) = started.map_err(|failure| failure.error).unwrap();
        Self { project, machine, library, session, input }
    }

    /// Returns what was printed.
    fn play(&mut self, steps: usize) -> Vec<String> {
        self.session.catch_up().transpose().unwrap();
        let outcomes = (0..steps).map(|_| self.session.advance(&self.input.take()).map_err(|failure| failure.error));
        outcomes.flat_map(|effects| effects.unwrap().printed).collect()
    }

    fn edit(&mut self, from: &str, to: &str) {
        // Seeking keeps this edit from replacing the last.
        self.session.seek(self.session.tick());
        self.project.write("main.rhai", self.project.read("main.rhai").replace(from, to));
        self.library.files.look_again(self.library.files.watched());
        self.library = Rc::new(self.library.refreshed());
        self.session.edit(Version::load(&self.machine, self.library.clone(), &Tests::default()).unwrap()).unwrap();
    }

    fn state(&self) -> String {
        describe(&self.machine.call("state", &mut []).unwrap())
    }

    fn state_at(&mut self, tick: u64) -> String {
        self.session.seek(tick);
        self.state()
    }
}

const COUNTER: &str = "let n = 0;\nfn update(dt) { n += 1; print(n); }\nfn state() { n }";

#[test]
fn steps_replay_with_the_code_that_first_ran_them() {
    let mut game = Driven::new(COUNTER);
    game.play(10);
    game.edit("+= 1;", "+= 100;");
    game.play(10);
    assert_eq!([5, 15, 10, 0, 20].map(|tick| game.state_at(tick)), ["5", "510", "10", "0", "1010"]);
}

#[test]
fn play_resumes_from_the_past_with_the_newest_code_and_prints_nothing_twice() {
    let mut game = Driven::new(COUNTER);
    game.play(10);
    game.edit("+= 1;", "+= 100;");
    game.play(10);
    game.session.seek(4);
    assert_eq!(game.play(2), ["104", "204"]);
    assert_eq!(game.session.timeline.span(), 0..=6);
    assert_eq!([3, 5].map(|tick| game.state_at(tick)), ["3", "104"]);
}

#[test]
fn an_edit_made_while_looking_back_does_not_cost_the_future() {
    let mut game = Driven::new(COUNTER);
    game.play(10);
    game.session.seek(4);
    game.edit("n = 0", "n = 50");
    assert_eq!(game.state(), "50");
    assert_eq!(game.state_at(10), "10");
    assert_eq!(game.play(1), ["51"]);
}

#[test]
fn the_restart_keys_are_steps_that_can_be_rewound() {
    let mut game = Driven::new(
        "let n = 0;\nfn two() { n += 100; }\nfn update(dt) { n += 1; if n == 3 { scene(two); } }\nfn state() { n }",
    );
    game.play(10);
    game.edit("n += 100", "n += 200");
    for (restart, expected) in [(Restart::Scene, "203"), (Restart::Game, "0")] {
        game.input.restart = Some(restart);
        game.play(1);
        assert_eq!(game.state(), expected);
    }
    assert_eq!([9, 11, 12].map(|tick| game.state_at(tick)), ["109", "203", "0"]);
}

#[test]
fn any_moment_of_random_play_and_edits_comes_back_exactly_even_when_keyframes_are_thinned() {
    let script = include_str!("../scripts/rewind.rhai");
    for seed in 0..4 {
        let (mut game, mut random) = (Driven::new(script), fastrand::Rng::with_seed(seed));
        game.session.timeline.budget = 1 << 20;
        let mut states = vec![game.state()];
        for step in 1..=600 {
            fidget(&mut game.input, &mut random);
            game.play(1);
            if step % 200 == 0 {
                game.edit("const PUSH = ", "const PUSH = 1 + ");
            } else if step % 10 == 0 {
                game.session.keep_keyframe();
            }
            states.push(game.state());
        }
        assert!(game.session.timeline.bytes() <= 1 << 20);
        assert_eq!(game.session.timeline.span(), 0..=600, "thinning keeps the whole past");
        for tick in std::iter::repeat_with(|| random.u64(..=600)).take(25) {
            assert_eq!(game.state_at(tick), states[tick as usize], "seed {seed}, tick {tick}");
        }
    }
}
