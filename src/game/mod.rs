//! The step, scenes, live editing, the timeline and saves.

mod live;
mod session;
mod setup;
mod store;
mod timeline;

use std::rc::Rc;

use rhai::FnPtr;

pub use self::live::Applied;
pub use self::session::{Failure, Session};
use self::setup::{Scene, Setup};
pub use self::store::Store;
pub use self::timeline::Timeline;
use crate::assets::Library;
use crate::base::Result;
use crate::script::{Budget, Machine, Program, Snapshot, Tests};
use crate::world::{Effects, Frame, Input, Timer, World};

/// The game's code and files as they were at one save.
pub struct Version {
    pub program: Rc<Program>,
    pub library: Rc<Library>,
}

impl Version {
    pub fn load(machine: &Machine, library: Rc<Library>, tests: &Tests) -> Result<Rc<Self>> {
        Ok(Rc::new(Self { program: Rc::new(machine.link(&library, tests)?), library }))
    }

    fn install(&self, machine: &Machine) {
        let mut live = machine.live();
        (live.program, live.library) = (self.program.clone(), self.library.clone());
    }
}

/// How the game came to be as it is. An edit is measured against this.
#[derive(Clone)]
struct Story {
    version: Rc<Version>,
    top_level: Rc<Setup>,
    scene: Option<Rc<Scene>>,
}

/// All that is needed to put the game back as it was between two steps.
pub struct Checkpoint {
    story: Story,
    snapshot: Snapshot,
    script_bytes: usize,
}

impl Checkpoint {
    /// Roughly the memory that this takes, when `earlier` is kept anyway.
    fn bytes_beyond(&self, earlier: Option<&Self>) -> usize {
        let (story, world) = (&self.story, &self.snapshot.world);
        let Some(earlier) = earlier else {
            let empty = World::new(0, world.input, Default::default(), Default::default());
            return 3 * self.script_bytes + world.bytes_beyond(&empty);
        };
        let same_scene = story.scene.as_ref().map(Rc::as_ptr) == earlier.story.scene.as_ref().map(Rc::as_ptr);
        let same_top_level = Rc::ptr_eq(&story.top_level, &earlier.story.top_level);
        // A syntax tree takes about twenty times its source.
        let code: usize = story.version.program.files.iter().map(|file| 20 * file.source.text.len()).sum();
        let copies = 1 + 2 * usize::from(!same_scene) + usize::from(!same_top_level);
        copies * self.script_bytes + world.bytes_beyond(&earlier.snapshot.world) + if same_top_level { 0 } else { code }
    }
}

pub struct Game {
    machine: Rc<Machine>,
    story: Story,
}

impl Game {
    /// Runs the set-up in `world`. Whether or not that succeeds, its effects wait in the machine.
    pub fn start(machine: Rc<Machine>, version: Rc<Version>, world: World) -> Result<Self> {
        version.install(&machine);
        let top_level = Rc::new(Setup::of_top_level(&machine, world, Default::default())?);
        let mut game = Self { machine, story: Story { version, top_level, scene: None } };
        game.settle(true)?;
        Ok(game)
    }

    pub fn version(&self) -> &Rc<Version> {
        &self.story.version
    }

    /// One sixtieth of a second. After an error the game is part way through it, and must be restored.
    pub fn step(&mut self, input: &Input) -> Result<()> {
        if let Some(restart) = input.restart {
            return self.restart_by_hand(restart, input);
        }
        let (machine, program) = (&self.machine, &self.story.version.program);
        machine.guard(Budget::Step, || {
            machine.live().world.begin_step(input);
            if program.function("update", 1).is_some() {
                machine.call("update", &mut [&mut crate::world::STEP.into()]).map(drop)?;
            } else if program.function("update", 0).is_some() {
                machine.call("update", &mut []).map(drop)?;
            }
            let due = machine.live().world.run_systems();
            for timer in due {
                if let Some(function) = take_callback(machine, timer)? {
                    machine.call_pointer(&function).map(drop)?;
                }
            }
            if program.function("draw", 0).is_some() {
                machine.call("draw", &mut []).map(drop)?;
            }
            machine.live().world.steps += 1;
            Ok(())
        })?;
        self.settle(false)
    }

    pub fn frame(&self) -> Frame {
        self.machine.live().world.frame()
    }

    fn take_effects(&self) -> Effects {
        std::mem::take(&mut self.machine.live().effects)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let (snapshot, script_bytes) = self.machine.snapshot();
        Checkpoint { story: self.story.clone(), snapshot, script_bytes }
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.story = checkpoint.story.clone();
        self.story.version.install(&self.machine);
        self.machine.restore(&checkpoint.snapshot);
    }
}

/// The function of a timer that is due, unless an earlier one has just cancelled it.
fn take_callback(machine: &Machine, timer: crate::world::Entity) -> Result<Option<FnPtr>> {
    let mut live = machine.live();
    let Ok(&Timer { repeats, .. }) = live.world.component(timer) else { return Ok(None) };
    if !repeats {
        live.world.despawn(timer)?;
    }
    Ok(live.attached.get(&timer).and_then(|function| function.clone().try_cast()))
}
