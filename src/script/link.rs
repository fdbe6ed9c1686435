//! Follows imports and joins the files into one [`Program`].
//!
//! A file imported with `as` is not a Rhai module: its names get a prefix and join the rest. Its
//! variables, closures and function pointers then work, and are edited live, like any others.

use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{
    ASTFlags, Engine, Expr, FnAccess, ImmutableString, Module, Position, ScriptFuncDef, ScriptFuncPayload, Stmt,
};

use super::maps::Unfolder;
use super::program::{Item, Program, ProgramFile, Statement, place_in};
use super::report;
use super::rewrite::Rewriter;
use super::walk::Visitor;
use crate::assets::Library;
use crate::base::{Diagnostic, Files, Location, Result, bail, fault};

/// What linking needs to know in a test run.
#[derive(Clone, Default)]
pub struct Tests {
    pub file: Option<Location>,
    /// The test functions, with their numbers of parameters.
    pub functions: Vec<(&'static str, usize)>,
    /// Set when `file` judges a game that is not trusted. It and its imports are then read from here, which the game
    /// cannot do, and are sealed: nothing that the game defines takes the place of their names or of a native function.
    pub spec: Option<Rc<Library>>,
}

/// The names that a file and its plain imports define.
#[derive(Default)]
pub(super) struct Namespace {
    pub prefix: String,
    /// It belongs to [`Tests::spec`].
    pub is_sealed: bool,
    /// Each with the unit that defines it, and where.
    pub variables: BTreeMap<ImmutableString, (usize, Position)>,
    pub functions: BTreeMap<(ImmutableString, usize), (usize, Position, FnAccess)>,
    /// From the name outside to the variable.
    pub exports: BTreeMap<ImmutableString, ImmutableString>,
}

/// One compiled file.
#[derive(Clone)]
pub(super) struct Unit {
    pub namespace: usize,
    pub aliases: BTreeMap<ImmutableString, usize>,
    pub is_test_file: bool,
    /// Some of its bytes were not UTF-8, which does no harm in a comment.
    pub is_misread: bool,
    pub statements: Vec<Stmt>,
    pub functions: Vec<ScriptFuncDef>,
    /// The units that it was the first to import, with the number of its own statements that run before each.
    imports: Vec<(usize, usize)>,
}

struct Linker<'a> {
    engine: &'a Engine,
    library: &'a Library,
    /// Set once the game is loaded and a spec's turn has come.
    is_sealing: bool,
    files: Vec<ProgramFile>,
    /// One for each of `files`.
    units: Vec<Unit>,
    namespaces: Vec<Namespace>,
    importing: Vec<Location>,
    problems: Vec<Diagnostic>,
    is_partial: bool,
}

pub(super) fn link(engine: &Engine, library: &Library, tests: &Tests) -> Result<Program> {
    let (program, problems) = link_leniently(engine, library, tests)?;
    problems.into_iter().next().map_or(Ok(program), Err)
}

/// Goes on past mistakes, to find them all. The program can run only if there are none.
pub(super) fn link_leniently(engine: &Engine, library: &Library, tests: &Tests) -> Result<(Program, Vec<Diagnostic>)> {
    let mut linker = Linker::new(engine, library);
    let main = &library.files.root.main;
    let mut program = Program::default();
    if tests.file.as_ref() != Some(main) {
        linker.load(main, 0)?;
    }
    if let Some(file) = &tests.file {
        let namespace = tests.spec.as_ref().map_or(0, |spec| {
            (linker.library, linker.is_sealing) = (spec, true);
            linker.add_namespace(file)
        });
        program.test_prefix = linker.namespaces[namespace].prefix.clone();
        let unit = linker.load(file, namespace)?;
        linker.units[unit].is_test_file = true;
        if unit != 0 {
            let after_all = linker.units[0].statements.len();
            linker.units[0].imports.push((after_all, unit));
        }
    }
    let (mut functions, mut marked) = (Module::new(), Module::new());
    let mut problems = std::mem::take(&mut linker.problems);
    if !linker.is_partial {
        program.top_level = linker.rewrite(0, tests, &mut program, &mut problems);
    }
    for function in program.functions.values() {
        functions.set_script_fn(function.clone());
        marked.set_script_fn(super::trail::marked_function(function));
    }
    (program.library, program.setup_library) = (Rc::new(functions), Rc::new(marked));
    for (unit, file) in linker.units.iter_mut().zip(&linker.files) {
        unit.walk(&mut Unfolder::new(&file.source.text, file.offset));
    }
    (program.files, program.units, program.namespaces) = (linker.files, linker.units, linker.namespaces);
    program.is_partial = linker.is_partial;
    // Tied to this version's code, a closure still runs after a later edit removes it.
    let mut runtime = engine.new_global_runtime_state();
    runtime.lib.push(program.library.clone());
    for closure in &mut program.closures {
        let literal = Expr::DynamicConstant(Box::new(closure.pointer.clone().into()), closure.position);
        closure.pointer = literal.get_literal_value(Some(&runtime)).unwrap_or_default().cast();
    }
    check_callbacks(&program, &mut problems);
    Ok((program, problems))
}

/// A console line as a program of its own, whose lines come after those of the `running` one.
pub(super) fn link_line(engine: &Engine, running: &Program, line: &str, tests: &Tests) -> Result<Program> {
    let (line, offset) = (with_linked_names(running, line), line_count(&running.files));
    let ast = engine.compile("\n".repeat(offset) + line.as_str()).map_err(|error| report::syntax_error(&error, &[]))?;
    let functions: Vec<_> = ast.iter_fn_def().map(|function| ScriptFuncDef::clone(function)).collect();
    let (statements, aliases, is_test_file) = (ast.statements().to_vec(), BTreeMap::new(), !tests.functions.is_empty());
    let mut unit =
        Unit { namespace: 0, aliases, is_test_file, is_misread: false, statements, functions, imports: vec![] };
    if !unit.find_imports().is_empty() || unit.functions.iter().any(|function| !function.name.contains('$')) {
        bail!("functions and imports belong in a file");
    }
    let library = Library::empty();
    // Knowing the game's functions keeps its own `remove(e)` from being taken for Rhai's.
    let known = Namespace {
        functions: running.namespaces.first().map(|game| game.functions.clone()).unwrap_or_default(),
        ..Namespace::default()
    };
    let linker = Linker { units: vec![unit], namespaces: vec![known], ..Linker::new(engine, &library) };
    let (mut program, mut functions, mut problems) = (Program::default(), Module::new(), Vec::new());
    program.top_level = linker.rewrite(0, tests, &mut program, &mut problems);
    for function in program.functions.values() {
        functions.set_script_fn(function.clone());
    }
    problems.into_iter().next().map_or(Ok(Program { library: Rc::new(functions), ..program }), Err)
}

fn line_count(files: &[ProgramFile]) -> usize {
    files.last().map_or(0, |file| file.offset + file.source.text.split('\n').count())
}

fn check_callbacks(program: &Program, problems: &mut Vec<Diagnostic>) {
    for (name, most, form) in [("update", 1, "fn update(dt)"), ("draw", 0, "fn draw()")] {
        if let Some(wrong) = program.overloads(name).next().filter(|function| function.params.len() > most) {
            let warning = fault!("Sandlot never calls this `{name}`").with_hint(format!("the callback is `{form}`"));
            // A function that the script calls itself is a helper that happens to have the name.
            if !program.calls(name) {
                problems.push(at_function(warning, &program.files, wrong));
            }
        }
    }
}

/// Points at a function's name. Rhai keeps only the position of its body.
pub(super) fn at_function(error: Diagnostic, files: &[ProgramFile], function: &ScriptFuncDef) -> Diagnostic {
    let Some(mut place) = place_in(files, function.body.start_position()) else { return error };
    let before = &place.source.text[..place.span.start];
    let name = before[..before.rfind('(').unwrap_or(0)].trim_end().strip_suffix(function.name.as_str());
    if let Some(start) = name.map(str::len) {
        place.span = start..start + function.name.len();
    }
    error.at(place)
}

pub(super) fn without_shebang(text: &str) -> String {
    text.strip_prefix("#!").map_or(text.to_owned(), |rest| format!("//{rest}"))
}

/// Code from the console, with the names that linking has given to what a file imported with `as` defines.
pub fn with_linked_names(running: &Program, code: &str) -> String {
    let (words, mut linked) = (super::tokens::tokens(code), code.to_owned());
    for three in words.windows(3).rev().filter(|three| three[1].text == "::") {
        let namespace = running.units.iter().find_map(|unit| unit.aliases.get(three[0].text));
        let prefix =
            namespace.map_or(format!("{}__", three[0].text), |number| running.namespaces[*number].prefix.clone());
        linked.replace_range(three[0].start..three[2].start, &prefix);
    }
    linked
}

/// The file that `import "name"` means in `importer`.
pub fn imported_file(files: &Files, importer: &Location, name: &str) -> Location {
    let name = if name.ends_with(".rhai") { name.to_owned() } else { format!("{name}.rhai") };
    let (beside, from_folder) = (importer.sibling(&name), files.locate(&name));
    if beside.exists() || !from_folder.exists() { beside } else { from_folder }
}

pub(super) fn located(error: Diagnostic, files: &[ProgramFile], position: Position) -> Diagnostic {
    place_in(files, position).into_iter().fold(error, Diagnostic::at)
}

impl<'a> Linker<'a> {
    fn new(engine: &'a Engine, library: &'a Library) -> Self {
        let (namespaces, problems) = (vec![Namespace::default()], vec![]);
        Self {
            engine,
            library,
            is_sealing: false,
            files: vec![],
            units: vec![],
            namespaces,
            importing: vec![],
            problems,
            is_partial: false,
        }
    }

    fn load(&mut self, location: &Location, namespace: usize) -> Result<usize> {
        let source = self.library.text(location)?;
        let offset = line_count(&self.files);
        if offset + source.text.split('\n').count() >= u16::MAX.into() {
            bail!("a game's scripts can have at most {} lines in all, and `{location}` passes that", u16::MAX - 1);
        }
        self.files.push(ProgramFile { location: location.clone(), source: source.clone(), offset });
        let code = without_shebang(&source.text);
        let compiled = self.engine.compile("\n".repeat(offset) + code.as_str());
        let ast = compiled.unwrap_or_else(|error| {
            self.give_up(report::syntax_error(&error, &self.files));
            rhai::AST::empty()
        });
        let (unit, statements) = (self.units.len(), ast.statements().to_vec());
        let functions = ast.iter_fn_def().map(|function| ScriptFuncDef::clone(function)).collect();
        self.units.push(Unit {
            namespace,
            aliases: BTreeMap::new(),
            is_test_file: false,
            is_misread: source.text.contains('\u{fffd}'),
            statements,
            functions,
            imports: vec![],
        });
        self.define(unit);

        self.importing.push(location.clone());
        for (before, path, alias) in self.units[unit].find_imports() {
            if let Err(error) = self.import(unit, before, &path, alias) {
                self.give_up(located(error, &self.files, path.position()));
            }
        }
        self.importing.pop();
        Ok(unit)
    }

    /// Notes a mistake that leaves a file unread.
    fn give_up(&mut self, error: Diagnostic) {
        self.problems.push(error);
        self.is_partial = true;
    }

    fn import(&mut self, importer: usize, before: usize, path: &Expr, alias: ImmutableString) -> Result<()> {
        let Expr::StringConstant(name, _) = path else { bail!("`import` needs a file's name in quotes") };
        let location = imported_file(&self.library.files, &self.files[importer].location, name);
        if let Some(start) = self.importing.iter().position(|file| *file == location) {
            let circle: Vec<String> =
                self.importing[start..].iter().chain([&location]).map(Location::to_string).collect();
            bail!("these imports go in a circle: {}", circle.join(" → "));
        }
        let first_in = |namespace| self.units.iter().position(|unit| unit.namespace == namespace);
        let namespace = if alias.is_empty() {
            self.units[importer].namespace
        } else {
            let is_it =
                |namespace: &usize| first_in(*namespace).is_some_and(|unit| self.files[unit].location == location);
            let mut alike = (1..self.namespaces.len()).filter(|n| self.namespaces[*n].is_sealed == self.is_sealing);
            let namespace = alike.find(is_it).unwrap_or_else(|| self.add_namespace(&location));
            self.units[importer].aliases.insert(alias, namespace);
            namespace
        };
        let mut loaded = self.units.iter().zip(&self.files);
        if !loaded.any(|(unit, file)| unit.namespace == namespace && file.location == location) {
            let unit = self.load(&location, namespace)?;
            self.units[importer].imports.push((before, unit));
        }
        Ok(())
    }

    fn add_namespace(&mut self, location: &Location) -> usize {
        let stem = location.path().file_stem().unwrap_or_default().to_string_lossy();
        let letters: String = stem.chars().filter(char::is_ascii_alphanumeric).collect();
        let mut prefix = format!("{}__", letters.trim_start_matches(|c: char| c.is_ascii_digit()));
        while prefix == "__" || self.namespaces.iter().any(|namespace| namespace.prefix == prefix) {
            prefix.insert(0, 'm');
        }
        if self.is_sealing {
            // A game that could guess the prefix could name the spec's variables.
            prefix.insert_str(0, &format!("s{:08x}_", fastrand::u32(..)));
        }
        self.namespaces.push(Namespace { prefix, is_sealed: self.is_sealing, ..Namespace::default() });
        self.namespaces.len() - 1
    }

    /// Enters a unit's names in its namespace.
    fn define(&mut self, number: usize) {
        let unit = &self.units[number];
        let namespace = &mut self.namespaces[unit.namespace];
        let mut clash = |name: &str, position, earlier: Option<(usize, Position)>| match earlier {
            Some((other, first)) if other != number => {
                let error = fault!("two files define `{name}`").with_hint("rename one, or import it with `as`");
                let first = place_in(&self.files, first);
                let error = located(error, &self.files, position);
                self.problems.push(first.into_iter().fold(error, |e, at| e.with_related(at, "also defined here")));
            }
            _ => {}
        };
        for statement in &unit.statements {
            match statement {
                Stmt::Var(definition, flags, _) => {
                    let (name, position) = (&definition.0.name, definition.0.pos);
                    clash(name, position, namespace.variables.insert(name.clone(), (number, position)));
                    if flags.contains(ASTFlags::EXPORTED) {
                        namespace.exports.insert(name.clone(), name.clone());
                    }
                }
                Stmt::Export(names, _) => {
                    let outside = if names.1.name.is_empty() { &names.0 } else { &names.1 };
                    namespace.exports.insert(outside.name.clone(), names.0.name.clone());
                }
                _ => {}
            }
        }
        for function in unit.functions.iter().filter(|function| !function.name.contains('$')) {
            let (key, position) = ((function.name.clone(), function.params.len()), function.body.start_position());
            let earlier = namespace.functions.insert(key, (number, position, function.access));
            clash(&function.name, position, earlier.map(|(unit, position, _)| (unit, position)));
        }
    }

    /// Adds a unit's functions to `program`, and returns its top level.
    fn rewrite(
        &self,
        number: usize,
        tests: &Tests,
        program: &mut Program,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Item> {
        let unit = &self.units[number];
        let prefix = &self.namespaces[unit.namespace].prefix;
        let mut rewriter = Rewriter::new(self.engine, &self.namespaces, (number, unit), tests, program);
        let functions: Vec<ScriptFuncDef> = unit.functions.iter().map(|function| rewriter.function(function)).collect();
        let statements: Vec<Stmt> = unit.statements.iter().map(|statement| rewriter.top_level(statement)).collect();
        problems.extend(rewriter.into_errors().into_iter().map(|(error, at)| located(error, &self.files, at)));
        program.functions.extend(functions.into_iter().map(|f| ((f.name.clone(), f.params.len()), Rc::new(f))));

        let mut items = Vec::new();
        for (index, statement) in statements.into_iter().chain([Stmt::Noop(Position::NONE)]).enumerate() {
            for (_, imported) in unit.imports.iter().filter(|(before, _)| *before == index) {
                items.push(Item::Import(self.rewrite(*imported, tests, program, problems)));
            }
            let position = statement.position();
            items.push(match statement {
                Stmt::Noop(_) => continue,
                Stmt::Var(definition, flags, _) => {
                    let (ident, value, earlier) = *definition;
                    let name: ImmutableString = format!("{prefix}{}", ident.name).into();
                    program.variables.insert(name.clone());
                    let value = Statement::new(Stmt::Expr(Box::new(value)), position);
                    Item::Define {
                        value,
                        name,
                        constant: flags.contains(ASTFlags::CONSTANT),
                        redefines: earlier.is_some(),
                    }
                }
                other => Item::Run(Statement::new(other, position)),
            });
        }
        items
    }
}

impl Unit {
    pub(super) fn walk(&mut self, visitor: &mut impl Visitor) {
        for function in &mut self.functions {
            let ScriptFuncPayload::Statements(body) = &mut function.body;
            visitor.walk_block(body);
        }
        self.statements.iter_mut().for_each(|statement| visitor.walk_statement(statement));
    }

    /// Each `import` as (statements before it, path, alias). Those inside functions run first of all.
    fn find_imports(&mut self) -> Vec<(usize, Expr, ImmutableString)> {
        struct Finder(usize, Vec<(usize, Expr, ImmutableString)>);
        impl Visitor for Finder {
            fn statement(&mut self, statement: &mut Stmt) {
                if let Stmt::Import(import, _) = statement {
                    self.1.push((self.0, import.0.clone(), import.1.name.clone()));
                }
            }
        }
        let mut finder = Finder(0, Vec::new());
        for function in &mut self.functions {
            let ScriptFuncPayload::Statements(body) = &mut function.body;
            finder.walk_block(body);
        }
        for statement in &mut self.statements {
            finder.walk_statement(statement);
            finder.0 += 1;
        }
        finder.1.sort_by_key(|(before, path, _)| (*before, path.position()));
        finder.1
    }
}
