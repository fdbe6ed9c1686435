//! Set-ups: the top level and scenes. Each is remembered, so that an edit can be compared with it.

use std::rc::Rc;

use super::Game;
use crate::base::{Result, fault, memory};
use crate::script::{Budget, Draws, Machine, Request, SetupRun, Snapshot};
use crate::world::{Input, Maker, Restart, World};

const LONGEST_CHAIN: usize = 100;
/// The bytes that the rest of a chain may add to what its first set-up took.
const CHAIN_GROWTH: usize = 1 << 30;
const CHAIN_HINT: &str = "does a scene call `scene` for itself, or the top level call `restart`?";

pub(super) struct Setup {
    /// For a scene, its `request` is the call that makes it.
    pub before: Snapshot,
    pub after: Snapshot,
    pub draws: Draws,
}

pub(super) struct Scene {
    pub setup: Setup,
    /// The top level asked for it, so an edit to that request applies to it.
    pub is_first: bool,
}

impl Setup {
    pub fn of_top_level(machine: &Machine, world: World, draws: Draws) -> Result<Self> {
        machine.restore(&Snapshot::blank(world));
        Self::run(machine, draws)
    }

    /// Runs the scene that the machine has been asked for or, if none, the top level.
    pub fn run(machine: &Machine, draws: Draws) -> Result<Self> {
        let before = machine.snapshot().0;
        let request = machine.live().request.take();
        let maker = if request.is_some() { Maker::Scene } else { Maker::TopLevel };
        machine.live().setup = Some(SetupRun::new(maker, draws));
        let result = machine.guard(Budget::Setup, || match &request {
            Some(Request::Scene(function)) => machine.run_scene(function),
            _ => machine.run_top_level(),
        });
        let draws = machine.live().setup.take().map(|run| run.draws).unwrap_or_default();
        result?;
        // Left to the first step, this would copy much of what the snapshot could share.
        machine.live().world.refresh();
        let after = machine.snapshot().0;
        if after.was_cut_short {
            machine.check_nesting()?;
        }
        Ok(Self { before, after, draws })
    }
}

impl Game {
    /// Carries out what the step or set-up that has just ended asked for.
    pub(super) fn settle(&mut self, mut after_top_level: bool) -> Result<()> {
        let mut first_held = None;
        for _ in 0..LONGEST_CHAIN {
            self.machine.live().forget_despawned();
            let request = self.machine.live().request.clone();
            match request {
                None => return Ok(()),
                Some(Request::Restart) => self.start_again()?,
                Some(Request::Scene(_)) => {
                    self.machine.live().world.clear_scene();
                    self.machine.live().forget_despawned();
                    self.enter_scene(after_top_level)?;
                }
            }
            let held = memory::bytes_in_use();
            if held > *first_held.get_or_insert(held) + CHAIN_GROWTH {
                return Err(fault!("set-ups that start one another have used too much memory").with_hint(CHAIN_HINT));
            }
            after_top_level = matches!(request, Some(Request::Restart));
        }
        Err(fault!("set-ups started one another {LONGEST_CHAIN} times with no step between").with_hint(CHAIN_HINT))
    }

    fn enter_scene(&mut self, is_first: bool) -> Result<()> {
        let setup = Setup::run(&self.machine, Draws::default())?;
        self.story.scene = Some(Rc::new(Scene { setup, is_first }));
        Ok(())
    }

    fn start_again(&mut self) -> Result<()> {
        let old = self.machine.live().world.clone();
        let world = World::new(old.random.get_seed(), old.input, old.saves, old.args);
        self.story.top_level = Rc::new(Setup::of_top_level(&self.machine, world, Draws::default())?);
        self.story.scene = None;
        Ok(())
    }

    /// The host's restart keys. A scene starts again from the state in which it began.
    pub(super) fn restart_by_hand(&mut self, restart: Restart, input: &Input) -> Result<()> {
        self.machine.live().world.input = Input { restart: None, ..input.clone() };
        let Some(scene) = self.story.scene.clone().filter(|_| restart == Restart::Scene) else {
            self.start_again()?;
            return self.settle(true);
        };
        let now = self.machine.live().world.clone();
        self.machine.restore(&scene.setup.before);
        {
            let world = &mut self.machine.live().world;
            (world.saves, world.random, world.input) = (now.saves, now.random, now.input);
        }
        self.enter_scene(scene.is_first)?;
        self.settle(false)
    }
}
