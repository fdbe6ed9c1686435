//! The game under test, which the test functions drive from inside a running script.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use glam::DVec2;
use image::RgbImage;

use super::{TestOptions, assertions, controls, pictures};
use crate::assets::Library;
use crate::base::{Result, clock, fault};
use crate::game::{Failure, Session, Version};
use crate::host::{Display, print_lines};
use crate::script::Machine;
use crate::world::{Effects, Ending, Frame, Input, World};

pub const TOPIC: &str = "Tests";
/// Over two hours of play.
const MOST_STEPS: usize = 500_000;

pub(super) struct Running {
    pub machine: Rc<Machine>,
    pub session: Session,
    /// What the test is holding down and has done since the last step.
    pub input: Input,
    pub options: TestOptions,
    pub ending: Option<Ending>,
    pub was_rewound: bool,
    steps_taken: usize,
    is_quiet: bool,
}

#[derive(Default)]
struct Camera {
    /// Made with the first picture, so that tests without any need no OpenGL.
    display: Option<Display>,
    last: Option<(Frame, Rc<RgbImage>)>,
}

#[derive(Clone, Default)]
pub struct Rig {
    running: Rc<RefCell<Option<Running>>>,
    camera: Rc<RefCell<Camera>>,
    is_quiet: bool,
}

/// In a test an error is final, so what was printed on the way to it is shown as usual.
fn delivered<T>(outcome: Result<(T, Effects), Failure>, is_quiet: bool) -> Result<(T, Option<Ending>)> {
    let (Ok((_, Effects { printed, .. })) | Err(Failure { printed, .. })) = &outcome;
    print_lines(if is_quiet { &[] } else { printed });
    outcome.map(|(value, effects)| (value, effects.ending)).map_err(|failure| failure.error)
}

impl Rig {
    pub const SEED: u64 = 1;
    pub const SCREEN: DVec2 = DVec2::new(1280.0, 720.0);

    /// One that does not show what the game prints.
    pub fn quiet() -> Self {
        Self { is_quiet: true, ..Self::default() }
    }

    /// A machine that has the test functions.
    pub fn machine(&self, library: Rc<Library>) -> Machine {
        Machine::new(library, |api| {
            api.topic = TOPIC;
            controls::declare(api, self);
            assertions::declare(api, self);
            pictures::declare(api, self);
        })
    }

    pub(super) fn start(&self, machine: &Rc<Machine>, version: &Rc<Version>, options: &TestOptions) -> Result<()> {
        let world = World::new(Self::SEED, Input::new(Self::SCREEN), Arc::default(), options.args.as_slice().into());
        self.start_in(world, machine, version, options)
    }

    pub(super) fn start_in(
        &self,
        world: World,
        machine: &Rc<Machine>,
        version: &Rc<Version>,
        options: &TestOptions,
    ) -> Result<()> {
        let input = Input { mouse: Self::SCREEN / 2.0, ..world.input.clone() };
        let (session, ending) = delivered(Session::start(machine, version.clone(), world), self.is_quiet)?;
        self.running.replace(Some(Running {
            machine: machine.clone(),
            session,
            input,
            options: options.clone(),
            ending,
            was_rewound: false,
            steps_taken: 0,
            is_quiet: self.is_quiet,
        }));
        Ok(())
    }

    pub(super) fn finish(&self, machine: &Machine) {
        let effects = machine.take_effects();
        print_lines(&effects.printed);
        machine.live().library.take_warnings().iter().for_each(|warning| eprintln!("{warning}\n"));
        self.running.take();
    }

    pub(super) fn running(&self) -> Result<RefMut<'_, Running>> {
        let running = self.running.try_borrow_mut().ok().and_then(|slot| RefMut::filter_map(slot, Option::as_mut).ok());
        running.ok_or_else(|| fault!("only a test can call this, not the game or its set-up"))
    }

    /// The game as it now looks.
    pub(super) fn picture(&self) -> Result<Rc<RgbImage>> {
        let frame = self.running()?.session.game.frame();
        let Camera { display, last } = &mut *self.camera.borrow_mut();
        if let Some((_, picture)) = last.as_ref().filter(|(drawn, _)| drawn.is_same_as(&frame)) {
            return Ok(picture.clone());
        }
        let picture = Rc::new(clock::uncounted(|| match display {
            Some(display) => display.still(&frame),
            None => display.insert(Display::offscreen()?).still(&frame),
        })?);
        *last = Some((frame, picture.clone()));
        Ok(picture)
    }

    /// Drawing calls and instances in the last picture.
    pub(super) fn drawn(&self) -> (usize, usize) {
        self.camera.borrow().display.as_ref().map_or((0, 0), |display| display.renderer.drawn())
    }
}

impl Running {
    /// Shows what the test itself has printed, which stepping or seeking would take for the game's.
    pub fn flush(&mut self) {
        let effects = self.machine.take_effects();
        print_lines(&effects.printed);
        self.ending = effects.ending.or(self.ending.take());
    }

    pub fn step(&mut self, steps: usize) -> Result<()> {
        self.steps_taken += steps;
        if self.steps_taken > MOST_STEPS {
            return Err(fault!("a test can run at most {MOST_STEPS} steps")
                .with_hint("does it wait for something that never happens?"));
        }
        self.flush();
        // The test may have changed variables. That takes a keyframe, so it is noted only if it could matter.
        if ["rewind", "assert_error"].iter().any(|name| self.session.game.version().program.calls(name)) {
            self.session.note_outside_change();
        }
        if steps > 0 && std::mem::take(&mut self.was_rewound) {
            self.input.follow(&self.machine.live().world.input);
        }
        for _ in 0..steps {
            let ((), ending) =
                delivered(self.session.advance(&self.input.take()).map(|effects| ((), effects)), self.is_quiet)?;
            self.ending = ending.or(self.ending.take());
        }
        Ok(())
    }
}
