//! Finds mistakes without running the game. It speaks only where it is sure.
//!
//! `survey` first learns what the whole game defines. `tree` then walks each file as it was written, and asks
//! `calls`, `names` and `traps` about what it meets.

mod callbacks;
mod calls;
mod chain;
mod names;
mod survey;
mod traps;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use rhai::Position;

use self::survey::Survey;
use self::traps::{Handover, Local};
use super::link::{Namespace, link_leniently, located};
use super::{Machine, Program, Tests};
use crate::assets::Library;
use crate::base::Diagnostic;

/// Every mistake in a game and its test file, in the order of the files and their lines.
pub fn check(machine: &Machine, library: &Library, tests: &Tests) -> Vec<Diagnostic> {
    match link_leniently(&machine.engine, library, tests) {
        Ok((program, mut findings)) => {
            findings.extend(Linter::run(machine, &program, library, tests));
            in_order(findings, &program)
        }
        Err(error) => vec![error],
    }
}

/// What [`check`] finds in a program that has linked, all as warnings, since the game may never reach them.
pub fn warnings(machine: &Machine, program: &Program, library: &Library) -> Vec<Diagnostic> {
    let findings = Linter::run(machine, program, library, &Tests::default());
    in_order(findings, program).into_iter().map(Diagnostic::into_warning).collect()
}

/// The functions that the engine has, Rhai's own included, with their numbers of parameters.
pub fn native_functions(machine: &Machine) -> BTreeMap<String, BTreeSet<usize>> {
    let listed = machine.engine.collect_fn_metadata(
        None,
        |function| Some((function.metadata.name.to_string(), function.metadata.num_params)),
        true,
    );
    let mut natives = BTreeMap::<_, BTreeSet<_>>::new();
    for (name, parameters) in listed {
        natives.entry(name).or_default().insert(parameters);
    }
    natives
}

fn in_order(mut findings: Vec<Diagnostic>, program: &Program) -> Vec<Diagnostic> {
    findings.sort_by_key(|finding| {
        let place = finding.place.as_ref()?;
        Some((program.files.iter().position(|file| file.source.name == place.source.name), place.span.start))
    });
    // A file that is imported both plainly and with `as` is read twice.
    findings.dedup();
    findings
}

struct Linter<'a> {
    machine: &'a Machine,
    program: &'a Program,
    library: &'a Library,
    tests: &'a Tests,
    natives: BTreeMap<String, BTreeSet<usize>>,
    survey: Survey,
    unit: usize,
    /// The named function being read.
    within: Option<&'a str>,
    locals: Vec<Local<'a>>,
    context: Context,
    /// Counts the uses of variables, to tell which came first.
    clock: usize,
    handovers: Vec<Handover<'a>>,
    /// The parameters that are changed as arrays and go no further, as function, its parameter count and index.
    changed_arrays: BTreeSet<(&'a str, usize, usize)>,
    findings: Vec<Diagnostic>,
}

/// What surrounds the code being read.
#[derive(Clone, Copy, Default)]
struct Context {
    /// In a `try` or an `assert_error`.
    expects_errors: bool,
    /// Before a `??`, or compared with `()`.
    allows_missing: bool,
    /// A closure made here is called later.
    keeps_closures: bool,
    /// The block ends the loop that it is in.
    leaves_loop: bool,
    /// Loops and closures around it, any of which may run it again.
    repeats: usize,
}

impl<'a> Linter<'a> {
    fn run(machine: &'a Machine, program: &'a Program, library: &'a Library, tests: &'a Tests) -> Vec<Diagnostic> {
        let mut linter = Self {
            machine,
            program,
            library,
            tests,
            natives: native_functions(machine),
            survey: Survey::of(program),
            unit: 0,
            within: None,
            locals: Vec::new(),
            context: Context::default(),
            clock: 0,
            handovers: Vec::new(),
            changed_arrays: BTreeSet::new(),
            findings: Vec::new(),
        };
        for unit in 0..program.units.len() {
            linter.file(unit);
        }
        linter.judge_handovers();
        linter.findings.extend(callbacks::misspelt(program, &linter.survey));
        linter.findings.extend(program.files.iter().flat_map(|file| traps::escapes_in_backticks(&file.source)));
        linter.findings
    }

    fn report(&mut self, finding: Diagnostic, position: Position) {
        if !self.context.expects_errors {
            self.findings.push(located(finding, &self.program.files, position));
        }
    }

    /// Reports a name that nothing defines, unless a file that could not be read might.
    fn report_unknown(&mut self, finding: Diagnostic, position: Position) {
        if !self.program.is_partial {
            self.report(finding, position);
        }
    }

    /// The names that this file sees: its own, then the game's.
    fn namespaces(&self) -> [&'a Namespace; 2] {
        [self.program.units[self.unit].namespace, 0].map(|number| &self.program.namespaces[number])
    }

    fn own_functions(&self) -> impl Iterator<Item = (&'a str, usize)> + use<'a> {
        let keys = self.namespaces().into_iter().flat_map(|namespace| namespace.functions.keys());
        keys.map(|(name, parameters)| (name.as_str(), *parameters))
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|local| local.name == name)
    }

    fn is_top_level(&self, name: &str) -> bool {
        self.local(name).is_none() && self.namespaces().iter().any(|namespace| namespace.variables.contains_key(name))
    }
}
