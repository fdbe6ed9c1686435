//! Runs a program against the live state.

use std::cell::{RefCell, RefMut};

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rhai::{
    Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnPtr, GlobalRuntimeState, Module, NativeCallContext,
    OptimizationLevel, Position, Scope, ScriptFuncPayload, Token,
};

use super::copy::too_deep;
use super::declare::{Api, Entry, Raw, raise};
use super::globals::{CAPTURE, DETACHED, TICK};
use super::program::{Item, Statement};
use super::trail::MARK;
use super::watchdog::Watchdog;
use super::{Budget, Copier, Globals, Live, Program, Snapshot, Tests, Variable, api, link, report};
use crate::assets::Library;
use crate::base::{Diagnostic, Result, memory, surviving_panics};
use crate::world::{Effects, Entity, Input, World};

/// Rhai's memory of which function each call means. Keeping it between steps saves looking them up again.
struct Warm {
    library: Rc<Module>,
    runtime: GlobalRuntimeState,
    caches: Caches,
}

pub struct Machine {
    pub(super) engine: Engine,
    pub entries: Vec<Entry>,
    pub globals: Rc<Globals>,
    live: Rc<RefCell<Live>>,
    watchdog: Rc<Watchdog>,
    warm: RefCell<Option<Warm>>,
}

impl Machine {
    /// `extend` can declare more functions, as the test runner does.
    pub fn new(library: Rc<Library>, extend: impl FnOnce(&mut Api)) -> Self {
        let live = Rc::new(RefCell::new(Live {
            world: World::new(0, Input::new(glam::DVec2::ONE), Arc::default(), Arc::default()),
            attached: Default::default(),
            request: None,
            effects: Default::default(),
            library,
            program: Rc::default(),
            setup: None,
            site: Default::default(),
            primitives: Default::default(),
            patterns: Default::default(),
            typesetter: Default::default(),
            jingles: Default::default(),
        }));
        let (globals, watchdog) = (Rc::<Globals>::default(), Rc::<Watchdog>::default());
        let mut engine = configured_engine(&live, &globals, &watchdog);
        let mut api = Api::new(&mut engine, live.clone(), &globals);
        api::declare(&mut api);
        extend(&mut api);
        let entries = api.finish();
        Self { engine, entries, globals, live, watchdog, warm: RefCell::default() }
    }

    pub fn live(&self) -> RefMut<'_, Live> {
        self.live.borrow_mut()
    }

    pub fn take_effects(&self) -> Effects {
        std::mem::take(&mut self.live().effects)
    }

    /// While this is set, a running script fails at its next loop or call.
    pub fn abandon_flag(&self) -> Arc<AtomicBool> {
        self.watchdog.abandon.clone()
    }

    pub fn heed_abandon(&self, heeds: bool) {
        self.watchdog.is_deaf.set(!heeds);
    }

    pub fn link(&self, library: &Library, tests: &Tests) -> Result<Program> {
        link::link(&self.engine, library, tests)
    }

    /// Runs `work` under a time limit, and turns a panic into an error so that the game survives it.
    pub fn guard<T>(&self, budget: Budget, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.watchdog.guard(budget, || surviving_panics(work))
    }

    fn evaluate(&self, work: impl FnOnce(&mut GlobalRuntimeState, &mut Caches) -> Raw) -> Result<Dynamic> {
        let program = self.live.borrow().program.clone();
        let library = if self.live.borrow().setup.is_some() { &program.setup_library } else { &program.library };
        let kept = self.warm.take().filter(|warm| Rc::ptr_eq(&warm.library, library));
        let mut warm = kept.unwrap_or_else(|| {
            let mut runtime = self.engine.new_global_runtime_state();
            runtime.lib.push(library.clone());
            Warm { library: library.clone(), runtime, caches: Caches::new() }
        });
        match work(&mut warm.runtime, &mut warm.caches) {
            Ok(value) => {
                self.warm.replace(Some(warm));
                Ok(value)
            }
            Err(error) => Err(report::runtime_error(*error, &program, self)),
        }
    }

    pub fn call(&self, name: &str, arguments: &mut [&mut Dynamic]) -> Result<Dynamic> {
        self.evaluate(|runtime, caches| {
            EvalContext::new(&self.engine, runtime, caches, &mut Scope::new(), None)
                .call_fn_raw(name, false, false, arguments)
        })
    }

    pub fn call_pointer(&self, function: &FnPtr) -> Result<Dynamic> {
        self.evaluate(|runtime, _| {
            let context =
                NativeCallContext::new_with_all_fields(&self.engine, function.fn_name(), None, runtime, Position::NONE);
            function.call_raw(&context, None, [])
        })
    }

    pub fn run_top_level(&self) -> Result<()> {
        let program = self.live.borrow().program.clone();
        self.evaluate(|runtime, caches| self.run_items(&program.top_level, runtime, caches)).map(drop)
    }

    /// Runs the top level of another program with the game's functions, and gives its last value.
    pub(super) fn run_beside(&self, other: &Program) -> Result<Dynamic> {
        self.evaluate(|runtime, _| {
            let mut runtime = runtime.clone();
            runtime.lib.push(other.library.clone());
            self.run_items(&other.top_level, &mut runtime, &mut Caches::new())
        })
    }

    /// Calls a scene's function a statement at a time, as the top level is run, so that each has its own site.
    pub fn run_scene(&self, function: &FnPtr) -> Result<()> {
        let program = self.live.borrow().program.clone();
        let Some(definition) = program.function(function.fn_name(), function.curry().len()) else {
            return self.call_pointer(function).map(drop);
        };
        let ScriptFuncPayload::Statements(body) = &definition.body;
        let mut scope = Scope::new();
        for (name, value) in definition.params.iter().zip(function.curry()) {
            scope.push_dynamic(name.as_str(), value.clone());
        }
        let run = self.evaluate(|runtime, caches| {
            let mut statements = body.iter().map(|statement| Statement::new(statement.clone(), statement.position()));
            let ended =
                statements.try_for_each(|statement| self.run(&statement, runtime, caches, &mut scope).map(drop));
            until_return(ended).map_err(|error| {
                EvalAltResult::ErrorInFunctionCall(definition.name.to_string(), String::new(), error, Position::NONE)
                    .into()
            })
        });
        run.map(drop)
    }

    fn run_items(&self, items: &[Item], runtime: &mut GlobalRuntimeState, caches: &mut Caches) -> Raw {
        let (mut scope, mut last) = (Scope::new(), Dynamic::UNIT);
        until_return(items.iter().try_for_each(|item| match item {
            Item::Run(statement) => self.run(statement, runtime, caches, &mut scope).map(|value| last = value),
            Item::Import(items) => self.run_items(items, runtime, caches).map(drop),
            Item::Define { value, name, constant, redefines } => {
                let value = self.run(value, runtime, caches, &mut scope)?.flatten();
                // A clone is writable, whatever the value came from.
                let value = if value.is_read_only() { value.clone() } else { value };
                self.globals.define(name, Variable { value, constant: *constant });
                if !redefines {
                    scope.push_dynamic(name.as_str(), self.globals.cell(name));
                }
                Ok(())
            }
        }))
        .map(|_| last.flatten())
    }

    fn run(
        &self,
        statement: &Statement,
        runtime: &mut GlobalRuntimeState,
        caches: &mut Caches,
        scope: &mut Scope,
    ) -> Raw {
        self.live().site.statement = statement.line;
        let mut context = EvalContext::new(&self.engine, runtime, caches, scope, None);
        context.eval_expression_tree_raw(&(&statement.code).into(), false).map_err(|mut error| {
            // Some of Rhai's errors have no place of their own.
            error.set_position(error.position().or_else(statement.code.position()));
            error
        })
    }

    /// Fails if something that the game keeps is nested so deeply that a snapshot would cut it short.
    pub fn check_nesting(&self) -> Result<()> {
        let (live, is_too_deep) = (self.live.borrow(), |value: &Dynamic| {
            let mut copier = Copier::new(&self.globals);
            value.read_lock::<Dynamic>().map(|inside| copier.copy(&inside));
            copier.was_cut_short
        });
        if let Some((name, _)) = self.globals.cells().iter().find(|(_, variable)| is_too_deep(&variable.value)) {
            let line = live.program.definitions().into_iter().find(|(defined, _)| *defined == name);
            let place = line.and_then(|(_, line)| live.program.place_of_line(line as u16));
            return Err(place.into_iter().fold(too_deep(&format!("`{}`", report::as_written(name))), Diagnostic::at));
        }
        if live.attached.values().any(is_too_deep) { Err(too_deep("an entity's `data` or a callback")) } else { Ok(()) }
    }

    /// The game as it is, and roughly the bytes that its script values take.
    pub fn snapshot(&self) -> (Snapshot, usize) {
        let (live, mut copier) = (self.live.borrow(), Copier::new(&self.globals));
        let variables = self.globals.copied(|value| copier.copy(value));
        let snapshot = Snapshot::assemble(&live.world, variables, &live.attached, &live.request, &mut copier);
        (Snapshot { was_cut_short: copier.was_cut_short, ..snapshot }, copier.bytes)
    }

    pub fn restore(&self, snapshot: &Snapshot) {
        let Snapshot { world, variables, attached, request, .. } = snapshot.copied(&mut Copier::new(&self.globals));
        self.globals.clear();
        for (name, variable) in variables {
            self.globals.define(&name, variable);
        }
        let mut live = self.live();
        (live.world, live.attached, live.request, live.setup) = (world, attached, request, None);
    }
}

/// `return` ends a file's top level or a scene's function without being an error.
fn until_return(ended: Result<(), Box<EvalAltResult>>) -> Raw {
    match ended {
        Err(error) if !matches!(*error, EvalAltResult::Return(..)) => Err(error),
        _ => Ok(Dynamic::UNIT),
    }
}

#[expect(deprecated, reason = "Rhai marks volatile hooks this way; its version is pinned")]
fn configured_engine(live: &Rc<RefCell<Live>>, globals: &Rc<Globals>, watchdog: &Rc<Watchdog>) -> Engine {
    let mut engine = Engine::new();
    // The optimiser would fold away code that live editing needs to find, and gains little.
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_fail_on_invalid_map_property(true);
    // Rhai's defaults differ between debug and release builds. The watchdog limits calls, with a line.
    engine.set_max_call_levels(usize::MAX).set_max_expr_depths(512, 512);
    engine.disable_symbol("eval");
    engine.on_parse_token(|token, _, _| match token {
        Token::Reserved(word) if word.as_str() == "spawn" => Token::Identifier(word),
        other => other,
    });

    let printer = live.clone();
    engine.on_print(move |text| printer.borrow_mut().effects.printed.push(text.to_owned()));
    let printer = live.clone();
    engine.on_debug(move |text, _, _| printer.borrow_mut().effects.printed.push(text.to_owned()));

    let (live, globals, watchdog) = (live.clone(), globals.clone(), watchdog.clone());
    engine.on_var(move |name, local_index, context| {
        // This runs for every use of every variable, so the common cases are told by the first byte.
        memory::allow(0).map_err(raise)?;
        let first = name.bytes().next().map_or('_', char::from);
        if first == DETACHED {
            let name = &name[1..];
            let value = match context.scope().get(name) {
                Some(value) if local_index != 0 && !value.is_shared() => return Ok(None),
                Some(value) => Some(value.clone()),
                None => globals.resolve(name, context.scope()).map_err(raise)?,
            };
            let value = value.ok_or_else(|| EvalAltResult::ErrorVariableNotFound(name.into(), Position::NONE))?;
            let handle = value.read_lock::<Entity>().map(|entity| Dynamic::from(*entity).into_shared());
            return Ok(handle.or(Some(value)));
        }
        if local_index != 0 {
            return Ok(None);
        }
        if name.len() == 1 && TICK.starts_with(first) {
            let runtime = context.global_runtime_state();
            return watchdog.tick((runtime.level, runtime.scope_level)).map(|()| Some(Dynamic::UNIT)).map_err(raise);
        }
        if first == MARK
            && let Ok(line) = name[1..].parse()
        {
            let live = &mut *live.borrow_mut();
            live.setup.iter_mut().for_each(|setup| live.site.callers = setup.trail.begin(context.call_level(), line));
            return Ok(Some(Dynamic::UNIT));
        }
        if first != CAPTURE {
            return globals.resolve(name, context.scope()).map_err(raise);
        }
        let name = &name[1..];
        let captured = context.scope().get(name).cloned().or_else(|| globals.capture(name, &live.borrow().program));
        captured.map(Some).ok_or_else(|| EvalAltResult::ErrorVariableNotFound(name.into(), Position::NONE).into())
    });
    engine
}
