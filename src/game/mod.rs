//! The step, scenes, live editing, the timeline and saves.

mod live;
mod recording;
mod rehearsal;
mod replay;
mod session;
mod setup;
mod store;
mod timeline;
mod tuning;

use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

pub use self::live::Applied;
pub use self::recording::{Event, MARK as RECORDING_MARK, Recording};
pub use self::rehearsal::Rehearsal;
pub use self::replay::Replay;
pub use self::session::{Failure, Session};
use self::setup::{Scene, Setup};
pub use self::store::Store;
pub use self::timeline::{Happening, Timeline};
pub use self::tuning::{Knob, Tuning};
use crate::assets::Library;
use crate::base::{Laps, Result, clock};
use crate::script::{Budget, Machine, Program, Snapshot, Tests};
use crate::world::{Entity, Frame, Input, Listener, TouchEvent, Voice, World};

/// The game's code and files as they were at one save.
pub struct Version {
    pub program: Rc<Program>,
    pub library: Rc<Library>,
}

impl Version {
    pub fn load(machine: &Machine, library: Rc<Library>, tests: &Tests) -> Result<Rc<Self>> {
        Ok(Rc::new(Self { program: Rc::new(machine.link(&library, tests)?), library }))
    }

    fn scripts(&self) -> timeline::Scripts {
        self.program.files.iter().map(|file| (file.location.clone(), file.source.clone())).collect()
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
            let empty = World::new(0, world.input.clone(), Default::default(), Default::default());
            return 3 * self.script_bytes + world.bytes_beyond(&empty);
        };
        let same_scene = story.scene.as_ref().map(Rc::as_ptr) == earlier.story.scene.as_ref().map(Rc::as_ptr);
        let same_top_level = Rc::ptr_eq(&story.top_level, &earlier.story.top_level);
        // The syntax trees for steps, set-ups and the checker take about this many times their source.
        let code: usize = story.version.program.files.iter().map(|file| 45 * file.source.text.len()).sum();
        let copies = 1 + 2 * usize::from(!same_scene) + usize::from(!same_top_level);
        copies * self.script_bytes + world.bytes_beyond(&earlier.snapshot.world) + if same_top_level { 0 } else { code }
    }
}

pub struct Game {
    machine: Rc<Machine>,
    story: Story,
    /// Where the time of its steps has gone.
    pub laps: Laps,
}

impl Game {
    /// Runs the set-up in `world`. Whether or not that succeeds, its effects wait in the machine.
    pub fn start(machine: Rc<Machine>, version: Rc<Version>, world: World) -> Result<Self> {
        version.install(&machine);
        let top_level = Rc::new(Setup::of_top_level(&machine, world, Default::default())?);
        let mut game = Self { machine, story: Story { version, top_level, scene: None }, laps: Laps::default() };
        game.settle(true)?;
        Ok(game)
    }

    pub fn version(&self) -> &Rc<Version> {
        &self.story.version
    }

    /// One sixtieth of a second. After an error the game is part way through it, and must be restored.
    pub fn step(&mut self, input: &Input) -> Result<()> {
        self.laps.begin();
        if let Some(restart) = input.restart {
            return self.restart_by_hand(restart, input);
        }
        let (machine, program, laps) = (&self.machine, &self.story.version.program, &mut self.laps);
        machine.guard(Budget::Step, || {
            machine.live().world.begin_step(input)?;
            laps.lap("systems");
            if program.function("update", 1).is_some() {
                let dt = machine.live().world.dt;
                machine.call("update", &mut [&mut dt.into()]).map(drop)?;
            } else if program.function("update", 0).is_some() {
                machine.call("update", &mut []).map(drop)?;
            }
            laps.lap("script");
            run_systems(machine, laps)?;
            if program.function("draw", 0).is_some() {
                machine.call("draw", &mut []).map(drop)?;
            }
            laps.lap("script");
            machine.live().world.end_step();
            Ok(())
        })?;
        self.settle(false)
    }

    /// Runs a line from the console between two steps. After an error the game must be restored.
    fn run_line(&mut self, line: &str) -> Result<Dynamic> {
        let value = self.machine.run_line(line, Budget::Step, &Tests::default())?;
        self.settle(false).map(|()| value)
    }

    pub fn frame(&self) -> Frame {
        self.machine.live().world.frame()
    }

    pub fn voices(&self) -> Vec<Voice> {
        self.machine.live().world.voices()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let (snapshot, script_bytes) = self.machine.snapshot();
        Checkpoint { story: self.story.clone(), snapshot, script_bytes }
    }

    fn whole_checkpoint(&self) -> Result<Checkpoint> {
        let checkpoint = self.checkpoint();
        if checkpoint.snapshot.was_cut_short { self.machine.check_nesting() } else { Ok(()) }.map(|()| checkpoint)
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.story = checkpoint.story.clone();
        self.story.version.install(&self.machine);
        self.machine.restore(&checkpoint.snapshot);
    }
}

/// The native systems, and the calls to the script that they give rise to.
fn run_systems(machine: &Machine, laps: &mut Laps) -> Result<()> {
    let touches = clock::uncounted(|| machine.live().world.move_things())?;
    laps.lap("systems");
    for TouchEvent { listener, other } in touches {
        // An earlier call may have despawned either. Only leaving is still news then.
        let on_leave = machine.live().world.component::<Listener>(listener).map(|listener| listener.on_leave);
        if on_leave.is_ok_and(|on_leave| on_leave || machine.live().world.is_alive(other)) {
            call_back(machine, listener, Some(Dynamic::from(other)))?;
        }
    }
    let mut due = machine.live().world.due_timers().into_iter();
    while let Some(firing) = due.next().or_else(|| machine.live().world.next_skipped()) {
        let call = machine.live().world.fire(firing)?;
        call.map_or(Ok(()), |progress| call_back(machine, firing.timer, progress.map(Dynamic::from)))?;
        machine.live().world.acting = None;
    }
    laps.lap("script");
    machine.live().world.follow_things();
    laps.lap("systems");
    Ok(())
}

fn call_back(machine: &Machine, owner: Entity, argument: Option<Dynamic>) -> Result<()> {
    let Some(mut function) =
        machine.live().attached.get(&owner).and_then(|function| function.clone().try_cast::<FnPtr>())
    else {
        return Ok(());
    };
    argument.map(|argument| function.add_curry(argument));
    machine.call_pointer(&function).map(drop)
}
