//! The state that script functions act on, and a copy of it at one moment.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Dynamic, FnPtr, ImmutableString};

use super::trail::Trail;
use super::{Copier, Program, Variable};
use crate::assets::shapes::Primitives;
use crate::assets::{Clip, Jingle, Library, Typesetter, patterns};
use crate::base::{Location, Result, bail};
use crate::world::{Effects, Entity, Maker, Origin, Site, World};

/// What is to happen when the current step or set-up ends.
#[derive(Clone)]
pub enum Request {
    Scene(FnPtr),
    Restart,
}

/// The random numbers that each place in a set-up drew, in order.
pub type Draws = BTreeMap<Site, Vec<u64>>;

/// A set-up in progress.
pub struct SetupRun {
    pub maker: Maker,
    /// Starts as those of an earlier run, which are handed out again before any fresh ones.
    pub draws: Draws,
    used: BTreeMap<Site, usize>,
    pub(super) trail: Trail,
}

impl SetupRun {
    pub fn new(maker: Maker, draws: Draws) -> Self {
        Self { maker, draws, used: BTreeMap::new(), trail: Trail::default() }
    }
}

pub struct Live {
    pub world: World,
    /// An entity's `data`, in a shared cell, or a timer's function.
    pub attached: BTreeMap<Entity, Dynamic>,
    pub request: Option<Request>,
    pub effects: Effects,
    pub library: Rc<Library>,
    pub program: Rc<Program>,
    pub setup: Option<SetupRun>,
    /// Where the script is calling from.
    pub site: Site,
    pub(super) primitives: Primitives,
    pub(super) patterns: patterns::Remembered,
    pub(super) typesetter: Typesetter,
    pub(super) jingles: BTreeMap<Jingle, Arc<Clip>>,
}

impl Live {
    pub fn origin(&self) -> Origin {
        match &self.setup {
            Some(setup) => Origin { maker: setup.maker, site: self.site },
            None => Origin { maker: Maker::Play, site: Site { call: self.site.call, ..Site::default() } },
        }
    }

    pub fn locate(&self, path: &str) -> Location {
        self.library.files.locate(path)
    }

    pub fn jingle(&mut self, jingle: Jingle) -> Result<Arc<Clip>> {
        let clip =
            self.jingles.get(&jingle).cloned().map_or_else(|| Clip::synthesized(&jingle.tones()).map(Arc::new), Ok)?;
        Ok(self.jingles.entry(jingle).or_insert(clip).clone())
    }

    /// From 0 up to, but not including, 1.
    pub fn random(&mut self) -> f64 {
        let bits = match &mut self.setup {
            None => self.world.random.u64(..),
            Some(SetupRun { draws, used, .. }) => {
                let (drawn, used) = (draws.entry(self.site).or_default(), used.entry(self.site).or_default());
                if *used == drawn.len() {
                    drawn.push(self.world.random.u64(..));
                }
                *used += 1;
                drawn[*used - 1]
            }
        };
        (bits >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Drops what scripts had attached to entities that are gone.
    pub fn forget_despawned(&mut self) {
        for entity in self.world.despawned.drain(..) {
            self.attached.remove(&entity);
        }
    }

    /// Refuses a function that could not be called as it is, while the line that gave it is still known.
    pub fn callable(&self, function: FnPtr, more_arguments: usize) -> Result<FnPtr> {
        let (name, given) = (function.fn_name(), function.curry().len() + more_arguments);
        let known = self.program.overloads(name).next().cloned();
        match known {
            _ if self.program.function(name, given).is_some() => Ok(function),
            None if function.is_anonymous() => Ok(function),
            None => bail!("there is no function `{name}`"),
            Some(_) if function.is_anonymous() => {
                bail!("this closure has the wrong number of parameters: it will be passed {more_arguments}")
            }
            Some(other) => bail!("`{name}` takes {} parameter(s), but will be called with {given}", other.params.len()),
        }
    }
}

/// A whole game at one moment. It shares nothing that can change with the running game.
pub struct Snapshot {
    pub world: World,
    pub variables: BTreeMap<ImmutableString, Variable>,
    pub attached: BTreeMap<Entity, Dynamic>,
    pub request: Option<Request>,
    /// Something was nested too deeply to copy, so it must not be restored.
    pub was_cut_short: bool,
}

impl Snapshot {
    /// A game in which no script has run.
    pub fn blank(world: World) -> Self {
        Self { world, variables: BTreeMap::new(), attached: BTreeMap::new(), request: None, was_cut_short: false }
    }

    pub fn copied(&self, copier: &mut Copier) -> Self {
        let variable = |(name, old): (&ImmutableString, &Variable)| {
            (name.clone(), Variable { value: copier.copy(&old.value), constant: old.constant })
        };
        let variables = self.variables.iter().map(variable).collect();
        Self::assemble(&self.world, variables, &self.attached, &self.request, copier)
    }

    pub(super) fn assemble(
        world: &World,
        variables: BTreeMap<ImmutableString, Variable>,
        attached: &BTreeMap<Entity, Dynamic>,
        request: &Option<Request>,
        copier: &mut Copier,
    ) -> Self {
        let living = attached.iter().filter(|(entity, _)| world.is_alive(**entity));
        let attached = living.map(|(entity, value)| (*entity, copier.copy(value))).collect();
        let request = match request {
            Some(Request::Scene(function)) => Some(Request::Scene(copier.copy(&function.clone().into()).cast())),
            other => other.clone(),
        };
        Self { world: world.clone(), variables, attached, request, was_cut_short: false }
    }
}
