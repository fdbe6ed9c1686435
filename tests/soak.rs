//! Plays each bundled game with random input, saves and rewinds, and checks that memory and GL objects stay level.
//!
//! It is a minute of play, or under `make endurance` an hour with 1,000 saves and rewinds. The games take turns in
//! a process of their own, so that nothing else moves the counts.

use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use glam::uvec2;
use libtest_mimic::{Arguments, Failed, Trial};
use sandlot::assets::Library;
use sandlot::base::{Diagnostic, Location, Root, memory};
use sandlot::game::{Session, Timeline, Version};
use sandlot::host::{Display, spawn_game_thread};
use sandlot::render::Shot;
use sandlot::script::{Machine, Tests};
use sandlot::tools::bench::fidget;
use sandlot::tools::testing::Rig;
use sandlot::world::{Input, World};

#[global_allocator]
static ALLOCATOR: memory::Counting = memory::Counting;

const STEPS_PER_ROUND: usize = 216;
const MIB: usize = 1 << 20;

/// Asks the driver, so that it does not rest on Sandlot's own bookkeeping.
fn gl_objects() -> usize {
    let kinds = [
        gl::IsTexture,
        gl::IsBuffer,
        gl::IsVertexArray,
        gl::IsFramebuffer,
        gl::IsRenderbuffer,
        gl::IsProgram,
        gl::IsShader,
    ];
    // SAFETY: the display's context is current, and these take no pointers.
    kinds.iter().map(|is_one| (1..200_000).filter(|name| unsafe { is_one(*name) } == gl::TRUE).count()).sum()
}

fn soak(game: &str, seed: u64, rounds: usize) -> Result<(), Diagnostic> {
    let (mut display, size, before) = (Display::offscreen()?, uvec2(160, 90), memory::bytes_in_use());
    let main = Location::Builtin(format!("scripts/{game}/main.rhai").into());
    let library = Rc::new(Library::of(Root::plain(main.clone())));
    let (machine, text) = (Rc::new(Machine::new(library.clone(), |_| {})), library.text(&main)?.text.clone());
    let (mut input, mut random) = (Input::new(Rig::SCREEN), fastrand::Rng::with_seed(seed));
    let world = World::new(seed, input.clone(), Arc::default(), Arc::default());
    let version = Version::load(&machine, library, &Tests::default())?;
    let (mut session, _) = Session::start(&machine, version, world).map_err(|failure| failure.error)?;
    let (mut most_objects, mut most_memory) = ([0; 2], [0; 2]);
    for round in 0..rounds {
        for _ in 0..STEPS_PER_ROUND {
            fidget(&mut input, &mut random);
            session.advance(&input.take()).map_err(|failure| failure.error)?;
        }
        // Each save moves every line, and brings a mesh and a texture that no earlier one had.
        let (lines, edge) = ("\n".repeat(round % 3), 1.0 + round as f64 / 1000.0);
        let added = format!(
            "spawn(torus({edge}, 0.1), #{{ parent: camera, pos: vec3(0, 0, -4), texture: text_texture(\"{round}\") }});"
        );
        let edited =
            session.game.version().library.refreshed().with_drafts([(main.clone(), format!("{lines}{text}\n{added}"))]);
        session.switch_to(Version::load(&machine, Rc::new(edited), &Tests::default())?)?;
        let now = session.tick();
        for tick in [random.u64(session.timeline.span()), now - random.u64(..20)] {
            session.seek(tick);
            session.catch_up().filter(|_| tick + 20 > now).transpose()?;
            let frame = &session.game.frame();
            display.renderer.draw(Shot {
                frame,
                share: 1.0,
                size,
                scale: 1.0,
                is_still: false,
                to_window: false,
                overlay: &[],
            })?;
        }
        input.follow(&machine.live().world.input);
        let half = 2 * round / rounds;
        most_memory[half] =
            most_memory[half].max(memory::bytes_in_use().saturating_sub(before + session.timeline.bytes()));
        if round % (rounds / 8) == 0 {
            most_objects[half] = most_objects[half].max(gl_objects());
        }
    }
    let timeline = session.timeline.bytes();
    drop((session, machine, display));
    let left = memory::bytes_in_use().saturating_sub(before);
    println!(
        "{game}: GL objects {most_objects:?}, MiB beside the timeline {:?}, timeline {} MiB, left at the end {} MiB",
        most_memory.map(|bytes| bytes / MIB),
        timeline / MIB,
        left / MIB
    );
    assert!(most_objects[1] <= most_objects[0] * 5 / 4 + 50, "GL objects pile up");
    assert!(most_memory[1] <= most_memory[0] * 5 / 4 + 16 * MIB && timeline <= Timeline::BUDGET, "memory piles up");
    assert!(left < 8 * MIB, "memory outlives the game");
    Ok(())
}

fn main() -> ExitCode {
    let long_seed = std::env::var("SANDLOT_ENDURANCE").ok().map(|seed| seed.parse().expect("the seed is a number"));
    let (seed, rounds) = long_seed.map_or((1, 16), |seed| (seed, 1000));
    let trial = |game: &'static str| Trial::test(game, move || soak(game, seed, rounds).map_err(Failed::from));
    let trials = ["chase", "motorbike", "circuits", "maze", "viewer"].map(trial).into();
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    spawn_game_thread(move || libtest_mimic::run(&arguments, trials).exit_code()).unwrap().join().unwrap()
}
