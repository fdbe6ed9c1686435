//! Live editing: what you changed in the file changes in the game; everything else stays as you played it.
//!
//! The new set-up runs as a scratch game, and the difference between its outcome and the old
//! set-up's is applied to the running game. The same difference is applied to the old outcome, so
//! what is remembered for the next edit always holds the running game's handles.

mod applied;
mod arguments;
mod closures;
mod lines;
mod pairing;
mod patch;
mod values;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, FnPtr};

pub use self::applied::Applied;
use self::closures::Closures;
use self::lines::{Lines, Renames};
use self::patch::Patch;
use super::setup::{Scene, Setup};
use super::{Checkpoint, Game, Story, Version};
use crate::assets::{Clip, Font, Library, Model, Shader, Texture};
use crate::base::{Result, digest};
use crate::script::{Budget, Copier, Machine, Request, Snapshot};

impl Game {
    /// Moves the game to another version. If that fails, the game is as it was. Either way there are no effects.
    pub(super) fn apply(&mut self, version: Rc<Version>) -> Result<Applied> {
        let (present, machine) = (self.checkpoint(), self.machine.clone());
        let applied = machine.guard(Budget::Setup, || self.move_to(version, &present));
        if applied.is_err() {
            self.restore(&present);
        }
        self.machine.take_effects();
        applied
    }

    fn move_to(&mut self, version: Rc<Version>, present: &Checkpoint) -> Result<Applied> {
        let Story { version: old, top_level, scene } = &present.story;
        let lines = Lines::between(&old.program, &version.program);
        let closures = Closures::between(&old.program, &version.program, &lines);
        let machine = self.machine.clone();
        let renames = lines.renames(&old.program, &version.program);
        let mut edit =
            Edit { machine: &machine, version: &version, lines, renames, closures, applied: Applied::default() };
        version.install(&machine);

        let mut played = edit.upgraded(&present.snapshot);
        let mut scene =
            scene.as_ref().map(|scene| Scene { setup: edit.upgraded_setup(&scene.setup), is_first: scene.is_first });
        let mut top_level = edit.upgraded_setup(top_level);
        let first_scene_was = top_level.after.request.clone();
        let argument_sources = scene.as_ref().map(|scene| arguments::sources(&scene.setup.before));
        let others = scene.iter_mut().flat_map(|scene| [&mut scene.setup.before, &mut scene.setup.after]);
        edit.rerun(&mut top_level, &mut played, others.collect())?;

        let first_scene = top_level.after.request.clone();
        let switches = scene.as_ref().is_none_or(|scene| scene.is_first) && !same_scene(&first_scene_was, &first_scene);
        if switches {
            scene = None;
            played.world.clear_scene();
            played.request = top_level.after.copied(&mut Copier::new(&machine.globals)).request;
            edit.applied.note("the first scene".into(), false);
        } else if let Some((scene, sources)) = scene.as_mut().zip(argument_sources) {
            if scene.is_first {
                scene.setup.before.request = first_scene;
            } else {
                arguments::refresh(&mut scene.setup.before, &sources);
            }
            // A scene whose function is gone stays as it is.
            if matches!(&scene.setup.before.request, Some(Request::Scene(f)) if machine.live().callable(f.clone(), 0).is_ok())
            {
                edit.rerun(&mut scene.setup, &mut played, Vec::new())?;
            }
        }

        let applied = Applied { left_old_closure: edit.holds_stranded_closure(&played), ..edit.applied };
        self.story = Story { version, top_level: Rc::new(top_level), scene: scene.map(Rc::new) };
        machine.restore(&played);
        self.settle(true)?;
        machine.live().world.random = played.world.random;
        Ok(applied)
    }
}

fn same_scene(old: &Option<Request>, new: &Option<Request>) -> bool {
    match (old, new) {
        (Some(Request::Scene(old)), Some(Request::Scene(new))) => old.fn_name() == new.fn_name(),
        (None, None) => true,
        _ => false,
    }
}

struct Edit<'a> {
    machine: &'a Machine,
    version: &'a Version,
    lines: Lines,
    renames: Renames,
    closures: Closures<'a>,
    applied: Applied,
}

impl Edit<'_> {
    /// A copy that holds the new version's names, closures and assets.
    fn upgraded(&self, snapshot: &Snapshot) -> Snapshot {
        let (globals, library) = (&self.machine.globals, &self.version.library);
        let substitute = |value: &Dynamic| match value.read_lock::<FnPtr>() {
            Some(function) => {
                self.renamed(&function).or_else(|| self.closures.follow(&function, globals)).map(Dynamic::from)
            }
            None => current_asset(value, library),
        };
        let mut copy = snapshot.copied(&mut Copier::substituting(globals, &substitute));
        copy.world.adopt_assets(library);
        copy.world.follow_lines(|site| self.lines.site(site));
        for (old, new) in self.renames.iter().filter(|(_, new)| self.version.program.variables.contains(*new)) {
            let variable = copy.variables.remove(old);
            copy.variables.extend(variable.map(|variable| (new.clone(), variable)));
        }
        copy
    }

    fn renamed(&self, function: &FnPtr) -> Option<FnPtr> {
        let mut renamed = FnPtr::new(self.renames.get(function.fn_name())?.clone()).ok()?;
        renamed.set_curry(function.curry().iter().cloned());
        Some(renamed)
    }

    /// Whether `played` still holds a closure that could not be given its new code.
    fn holds_stranded_closure(&self, played: &Snapshot) -> bool {
        let found = Cell::new(false);
        let look = |value: &Dynamic| {
            found.set(found.get() || self.closures.is_stranded(&*value.read_lock::<FnPtr>()?));
            None
        };
        if self.closures.gained_captures() {
            played.copied(&mut Copier::substituting(&self.machine.globals, &look));
        }
        found.get()
    }

    fn upgraded_setup(&self, setup: &Setup) -> Setup {
        let draws = setup.draws.iter().filter_map(|(site, drawn)| Some((self.lines.site(*site)?, drawn.clone())));
        Setup { before: self.upgraded(&setup.before), after: self.upgraded(&setup.after), draws: draws.collect() }
    }

    /// Runs a set-up again from where it began, and applies the difference to it, to `played` and to `others`.
    fn rerun(&mut self, setup: &mut Setup, played: &mut Snapshot, others: Vec<&mut Snapshot>) -> Result<()> {
        self.machine.restore(&setup.before);
        // Numbers beyond those drawn before must be new ones, or the eleventh tree would stand on the first.
        self.machine.live().world.random = fastrand::Rng::with_seed(digest(setup.after.world.random.get_seed()));
        let scratch = Setup::run(self.machine, std::mem::take(&mut setup.draws))?;

        let mut worlds = vec![&played.world, &setup.after.world];
        worlds.extend(others.iter().map(|other| &other.world));
        let patch = Patch::new(&setup.after, &scratch, &worlds, &self.lines, self.machine)?;
        patch.apply(played, &mut self.applied)?;
        for other in others {
            patch.apply(other, &mut Applied::default())?;
        }
        patch.rebase(&mut setup.after)?;
        setup.draws = scratch.draws;
        Ok(())
    }
}

fn current_asset(value: &Dynamic, library: &Library) -> Option<Dynamic> {
    let model = |model: &Model| Model { geometry: library.current_geometry(&model.geometry), size: model.size };
    None.or_else(|| Some(Dynamic::from(model(&*value.read_lock::<Model>()?))))
        .or_else(|| Some(Dynamic::from(library.current_texture(&*value.read_lock::<Texture>()?))))
        .or_else(|| Some(Dynamic::from(library.current_clip(&*value.read_lock::<Arc<Clip>>()?))))
        .or_else(|| Some(Dynamic::from(library.current_font(&*value.read_lock::<Font>()?))))
        .or_else(|| Some(Dynamic::from(library.current_shader(&*value.read_lock::<Arc<Shader>>()?))))
}
