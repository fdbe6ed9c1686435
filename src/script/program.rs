//! A game's script files, compiled and linked into one.
//!
//! Lines are counted through all the files, so that a position alone says which file it is in.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rhai::{Expr, FnPtr, ImmutableString, Module, Position, ScriptFuncDef, Stmt, StmtBlock};

use super::link::{Namespace, Unit, located};
use super::trail::marked_code;
use crate::base::{Location, Place, Result, Source, fault};

pub struct ProgramFile {
    pub location: Location,
    pub source: Arc<Source>,
    /// The lines in the files before it.
    pub offset: usize,
}

/// A statement that can be run alone.
pub(super) struct Statement {
    pub code: Expr,
    pub line: u16,
}

impl Statement {
    pub fn new(statement: Stmt, position: Position) -> Self {
        let code = Expr::Stmt(Box::new(StmtBlock::new([statement], position, position)));
        Self { code: marked_code(code), line: line_of(position) }
    }
}

/// A piece of the top level.
pub(super) enum Item {
    Run(Statement),
    /// A `let` or `const`. The statement gives the value.
    Define {
        value: Statement,
        name: ImmutableString,
        constant: bool,
        redefines: bool,
    },
    Import(Vec<Item>),
}

#[derive(Clone)]
pub struct Closure {
    pub position: Position,
    /// The named function that it stands in, if any.
    pub within: Option<ImmutableString>,
    pub captures: Vec<ImmutableString>,
    /// With nothing captured yet.
    pub pointer: FnPtr,
}

#[derive(Default)]
pub struct Program {
    pub files: Vec<ProgramFile>,
    pub(super) top_level: Vec<Item>,
    pub(super) library: Rc<Module>,
    /// The same functions, leaving a [trail](super::trail).
    pub(super) setup_library: Rc<Module>,
    /// By name and number of parameters.
    pub(super) functions: BTreeMap<(ImmutableString, usize), Rc<ScriptFuncDef>>,
    pub variables: BTreeSet<ImmutableString>,
    pub closures: Vec<Closure>,
    pub(super) words: Words,
    /// What linking put before the names of the tests.
    pub test_prefix: String,
    /// Each of `files` as it was written, for the checker.
    pub(super) units: Vec<Unit>,
    pub(super) namespaces: Vec<Namespace>,
    /// A file could not be read or parsed, so some names are unknown.
    pub(super) is_partial: bool,
}

/// The names that a program uses, from which errors take their suggestions.
#[derive(Default)]
pub(super) struct Words {
    pub locals: BTreeSet<ImmutableString>,
    pub keys: BTreeSet<ImmutableString>,
    pub calls: BTreeSet<ImmutableString>,
}

pub(super) fn line_of(position: Position) -> u16 {
    position.line().unwrap_or(0) as u16
}

pub(super) fn place_in(files: &[ProgramFile], position: Position) -> Option<Place> {
    let line = position.line()?;
    // A console line comes after every file.
    let file = files
        .iter()
        .rfind(|file| file.offset < line)
        .filter(|file| line - file.offset <= file.source.text.split('\n').count())?;
    Some(Place::word_at(&file.source, line - file.offset, position.position().unwrap_or(1)))
}

impl Program {
    pub fn place(&self, position: Position) -> Option<Place> {
        place_in(&self.files, position)
    }

    pub fn place_of_line(&self, line: u16) -> Option<Place> {
        let place = self.place(Position::new(Some(line).filter(|line| *line > 0)?, 1))?;
        Some(Place::line(&place.source, place.source.text[..place.span.start].matches('\n').count() + 1))
    }

    pub fn function(&self, name: &str, parameters: usize) -> Option<&Rc<ScriptFuncDef>> {
        self.functions.get(&(name.into(), parameters))
    }

    pub fn overloads<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Rc<ScriptFuncDef>> {
        self.functions.range((name.into(), 0)..=(name.into(), usize::MAX)).map(|(_, function)| function)
    }

    /// The name of each function and top-level variable, with the line that defines it.
    pub fn definitions(&self) -> Vec<(&ImmutableString, usize)> {
        fn variables(items: &[Item]) -> Vec<(&ImmutableString, usize)> {
            let defined = items.iter().flat_map(|item| match item {
                Item::Define { value, name, .. } => vec![(name, value.line.into())],
                Item::Import(items) => variables(items),
                Item::Run(_) => Vec::new(),
            });
            defined.collect()
        }
        let named = self.functions.values().filter(|function| !function.name.contains('$'));
        named.map(|f| (&f.name, line_of(f.body.start_position()).into())).chain(variables(&self.top_level)).collect()
    }

    pub fn calls(&self, name: &str) -> bool {
        self.words.calls.contains(name)
    }

    /// The `fn test_*()` that stand in one of `files`, in the order they are written.
    pub fn tests(&self, wanted: &Location) -> Result<Vec<String>> {
        let mut tests = BTreeSet::new();
        for test in self.functions.values() {
            let name = test.name.strip_prefix(&self.test_prefix).filter(|name| name.starts_with("test_"));
            let Some(name) = name else { continue };
            let position = test.body.start_position();
            let file = self.files.iter().rfind(|file| file.offset < line_of(position).into());
            match file.is_some_and(|file| file.location == *wanted) {
                true if test.params.is_empty() => drop(tests.insert((position, name.to_owned()))),
                // One that is called is a helper.
                true if !self.calls(name) => {
                    return Err(located(fault!("the test `{name}` cannot have parameters"), &self.files, position));
                }
                _ => {}
            }
        }
        Ok(tests.into_iter().map(|(_, name)| name).collect())
    }
}
