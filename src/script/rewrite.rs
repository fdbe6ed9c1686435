//! The changes made to each file's syntax tree: linking its names, and closing Rhai's traps.

use rhai::{
    ASTFlags, BinaryExpr, Engine, Expr, FnAccess, FnCallExpr, FnCallHashes, FnPtr, ImmutableString, Position,
    ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock,
};

use super::globals::{CAPTURE, DETACHED, TICK};
use super::link::{Namespace, Tests, Unit};
use super::program::{Closure, Program};
use super::walk::Visitor;
use crate::base::{Diagnostic, Result, fault};

/// The native method that reads a property which may be missing.
pub const OPTIONAL: &str = "optional__";

/// Called as `push(list, x)` on a top-level variable, these would change or measure a copy.
#[rustfmt::skip]
pub(super) const IN_PLACE: &[&str] = &[
    "push", "pop", "append", "insert", "remove", "shift", "clear", "truncate", "chop", "reverse", "sort", "dedup",
    "splice", "pad", "mixin", "fill_with", "shuffle", "retain", "drain", "trim", "replace", "len", "flood",
"sort_by", "sort_desc", "fill",
];

pub(super) struct Rewriter<'a> {
    engine: &'a Engine,
    namespaces: &'a [Namespace],
    number: usize,
    unit: &'a Unit,
    tests: &'a Tests,
    program: &'a mut Program,
    within: Option<ImmutableString>,
    captures: Vec<ImmutableString>,
    errors: Vec<(Diagnostic, Position)>,
}

impl<'a> Rewriter<'a> {
    pub fn new(
        engine: &'a Engine,
        namespaces: &'a [Namespace],
        (number, unit): (usize, &'a Unit),
        tests: &'a Tests,
        program: &'a mut Program,
    ) -> Self {
        Self {
            engine,
            namespaces,
            number,
            unit,
            tests,
            program,
            within: None,
            captures: Vec::new(),
            errors: Vec::new(),
        }
    }

    pub fn function(&mut self, function: &ScriptFuncDef) -> ScriptFuncDef {
        let mut function = function.clone();
        self.program.words.locals.extend(function.params.iter().cloned());
        if function.name.contains('$') {
            // A closure finds what it captured by name, among its parameters.
            function.params.iter_mut().for_each(|name| *name = self.own_name(name));
        } else {
            function.name = format!("{}{}", self.own().prefix, function.name).into();
            self.within = Some(function.name.clone());
        }
        let ScriptFuncPayload::Statements(body) = &mut function.body;
        self.walk_block(body);
        add_tick(body, body.position());
        self.within = None;
        function
    }

    pub fn top_level(&mut self, statement: &Stmt) -> Stmt {
        let mut statement = statement.clone();
        self.walk_statement(&mut statement);
        statement
    }

    pub fn into_errors(self) -> Vec<(Diagnostic, Position)> {
        self.errors
    }

    fn own(&self) -> &'a Namespace {
        &self.namespaces[self.unit.namespace]
    }

    /// What a name that is not a local variable means in this file.
    fn own_name(&self, name: &ImmutableString) -> ImmutableString {
        let own = self.own();
        let defined = || own.variables.contains_key(name) || own.functions.keys().any(|(function, _)| function == name);
        if !own.prefix.is_empty() && defined() { format!("{}{name}", own.prefix).into() } else { name.clone() }
    }

    fn aliased(&self, path: &rhai::Namespace) -> Result<&'a Namespace> {
        let alias = path.path.last().map_or("", |ident| ident.as_str());
        self.unit.aliases.get(alias).map(|namespace| &self.namespaces[*namespace]).ok_or_else(|| {
            let known = self.unit.aliases.keys().map(ImmutableString::as_str);
            Diagnostic::unknown(format!("this file imports nothing as `{alias}`"), alias, known)
        })
    }

    fn qualified_variable(&self, path: &rhai::Namespace, name: &ImmutableString) -> Result<ImmutableString> {
        if path.root() == "global" {
            return Ok(self.own_name(name));
        }
        let module = self.aliased(path)?;
        let is_public = |((function, _), (.., access)): (&(ImmutableString, usize), &(usize, Position, FnAccess))| {
            function == name && *access == FnAccess::Public
        };
        match module.exports.get(name).or(module.functions.iter().any(is_public).then_some(name)) {
            Some(inside) => Ok(format!("{}{inside}", module.prefix).into()),
            None if module.variables.contains_key(name) => Err(fault!("`{path}` does not export `{name}`")
                .about(name)
                .with_hint("put `export` before its `let` or `const`")),
            None => {
                let known = module.exports.keys().map(ImmutableString::as_str);
                Err(Diagnostic::unknown(format!("`{path}` has no variable `{name}`"), name, known))
            }
        }
    }

    /// The tree for a snippet. This is the way to the hashes that Rhai looks functions up by.
    fn call_template(&self, name: &str, arguments: usize, is_method: bool) -> Box<FnCallExpr> {
        let code = format!("{}{name}({})", if is_method { "x." } else { "" }, vec!["0"; arguments].join(","));
        let ast = self.engine.compile_expression(code).expect("a call to a valid name parses");
        let Some(Stmt::Expr(call)) = ast.statements().first() else { unreachable!("an expression is one statement") };
        match (**call).clone() {
            Expr::FnCall(call, _) => call,
            Expr::Dot(dot, ..) if let Expr::MethodCall(call, _) = dot.rhs.clone() => call,
            _ => unreachable!("the snippet is a call"),
        }
    }

    fn native_method(&self, name: &str, arguments: impl IntoIterator<Item = Expr>, position: Position) -> Expr {
        let arguments: Vec<Expr> = arguments.into_iter().collect();
        let mut call = self.call_template(name, arguments.len(), true);
        (call.hashes, call.args) = (FnCallHashes::from_native_only(call.hashes.native()), arguments.into());
        Expr::MethodCall(call, position)
    }

    fn is_native(&self, name: &str, takes: impl Fn(usize) -> bool + Copy) -> bool {
        let is_it = |it: rhai::FuncInfo| (it.metadata.name == name && takes(it.metadata.num_params)).then_some(());
        !self.engine.collect_fn_metadata(None, is_it, true).is_empty()
    }

    /// Keeps a spec's call of a native function from reaching the game's own, unless it is written `game::f()`.
    fn seal_call(&self, call: &mut FnCallExpr, is_method: bool) -> Result<()> {
        if !call.namespace.is_empty() {
            let plain = self.call_template(&call.name, call.args.len(), false);
            (call.hashes, call.namespace) = (plain.hashes, plain.namespace);
        } else if let ("Fn", [Expr::StringConstant(name, _)]) = (call.name.as_str(), &mut call.args[..]) {
            *name = self.own_name(name);
            if self.is_native(name, |_| true) {
                return Err(fault!("a submission could replace `{name}` here").with_hint("call it in a closure"));
            }
        } else if self.is_native(&call.name, |count| count == call.args.len() + usize::from(is_method)) {
            call.hashes = FnCallHashes::from_native_only(call.hashes.native());
        }
        Ok(())
    }

    fn link_call(&mut self, call: &mut FnCallExpr, is_method: bool) -> Result<()> {
        let key = (call.name.clone(), call.args.len());
        self.program.words.calls.insert(call.name.clone());
        let is_the_games = || call.namespace.root() == "game" && !self.unit.aliases.contains_key("game");
        let is_foreign = || !self.own().functions.contains_key(&key);
        if self.own().is_sealed && if call.namespace.is_empty() { is_foreign() } else { is_the_games() } {
            return self.seal_call(call, is_method);
        }
        let in_test = self.unit.is_test_file || self.within.as_ref().is_some_and(|name| name.starts_with("test_"));
        let module = if call.namespace.is_empty() { self.own() } else { self.aliased(&call.namespace)? };
        let found = module.functions.get(&key);
        if !call.namespace.is_empty() {
            let (path, name) = (&call.namespace, &call.name);
            let Some((.., access)) = found else {
                let message = format!("`{path}` has no function `{name}` with {} parameters", key.1);
                return Err(Diagnostic::unknown(message, name, module.functions.keys().map(|(name, _)| name.as_str())));
            };
            if *access == FnAccess::Private {
                return Err(fault!("`{name}` is private to `{path}`").about(name));
            }
        } else if in_test && !is_method && self.tests.functions.contains(&(&call.name, key.1)) {
            if !found.is_some_and(|(unit, ..)| self.unit.is_test_file && *unit == self.number) {
                call.hashes = FnCallHashes::from_native_only(call.hashes.native());
            }
        } else if let ("Fn", [Expr::StringConstant(name, _)]) = (call.name.as_str(), &mut call.args[..]) {
            *name = self.own_name(name);
        }
        if found.is_some() && !module.prefix.is_empty() {
            let linked = self.call_template(&format!("{}{}", module.prefix, call.name), key.1, is_method);
            (call.name, call.hashes, call.namespace) = (linked.name, linked.hashes, linked.namespace);
        }
        Ok(())
    }

    fn as_method_call(&self, call: &FnCallExpr, position: Position) -> Option<Expr> {
        let (target @ Expr::Variable(..), rest) = call.args.split_first()? else { return None };
        let key = (call.name.clone(), call.args.len());
        let is_native = call.namespace.is_empty()
            && [self.own(), &self.namespaces[0]].iter().all(|n| !n.functions.contains_key(&key));
        (is_native && IN_PLACE.contains(&call.name.as_str())).then(|| {
            let rhs = self.native_method(&call.name, rest.iter().cloned(), position);
            Expr::Dot(Box::new(BinaryExpr { lhs: target.clone(), rhs }), ASTFlags::empty(), position)
        })
    }

    /// Lets the last link of `a.b.c` or `a[i]` be missing, and any link before a `?.`.
    fn allow_missing(&self, chain: &mut Expr) {
        let optional = |link: &mut Expr| {
            if let Expr::Property(property, position) = link {
                *link = self.native_method(OPTIONAL, [Expr::StringConstant(property.2.clone(), *position)], *position);
            }
        };
        let goes_on = |rest: &Expr| matches!(rest, Expr::Dot(..) | Expr::Index(..));
        match chain {
            Expr::Index(pair, flags, position) if flags.contains(ASTFlags::BREAK) || !goes_on(&pair.rhs) => {
                let rhs = self.native_method("get", [pair.rhs.clone()], *position);
                *chain = Expr::Dot(
                    Box::new(BinaryExpr { lhs: pair.lhs.clone(), rhs }),
                    *flags & ASTFlags::NEGATED,
                    *position,
                );
            }
            Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _) => {
                if flags.contains(ASTFlags::NEGATED) {
                    optional(&mut pair.lhs);
                }
                if goes_on(&pair.rhs) { self.allow_missing(&mut pair.rhs) } else { optional(&mut pair.rhs) }
            }
            _ => {}
        }
    }

    /// Rhai refuses `a.filter(|x| x > a[0])`, since the call holds `a`. A method that only reads can work on a copy.
    fn free_receiver(&self, chain: &mut BinaryExpr) {
        let Expr::Variable(receiver, ..) = &chain.lhs else { return };
        let mut rest = &chain.rhs;
        while let Expr::Dot(pair, ..) = rest
            && matches!(pair.lhs, Expr::Property(..))
        {
            rest = &pair.rhs;
        }
        let first_call = if let Expr::Dot(pair, ..) | Expr::Index(pair, ..) = rest { &pair.lhs } else { rest };
        let Expr::MethodCall(call, position) = first_call else { return };
        let captures_it = |argument: &Expr| captures(argument, &receiver.1);
        let key = (call.name.clone(), call.args.len());
        let may_write = IN_PLACE.contains(&call.name.as_str())
            || matches!((call.name.as_str(), key.1), ("for_each" | "call", _) | ("set", 2..));
        if !may_write && !self.own().functions.contains_key(&key) && call.args.iter().any(captures_it) {
            chain.lhs =
                Expr::Stmt(Box::new(StmtBlock::new([Stmt::Expr(Box::new(chain.lhs.clone()))], *position, *position)));
        }
    }

    /// Rhai holds `e` all through `e.data.on_hit = || e.despawn()`, and then refuses the closure for holding it too.
    fn detach_data_owner(&self, chain: &mut BinaryExpr) {
        if let (Expr::Variable(owner, short_index, _), Expr::Dot(rest, ..)) = (&mut chain.lhs, &chain.rhs)
            && matches!(&rest.lhs, Expr::Property(property, _) if property.2 == "data")
            && owner.2.is_empty()
        {
            let is_local = short_index.is_some() || owner.0.is_some();
            owner.1 = format!("{DETACHED}{}", if is_local { owner.1.clone() } else { self.own_name(&owner.1) }).into();
        }
    }

    /// Rhai wraps a closure that captures in a block: `share a, b; curry(closure, a, b)`.
    fn link_captures(&mut self, block: &mut StmtBlock) {
        let [Stmt::Share(shared), Stmt::Expr(curried)] = &mut block.statements_mut()[..] else { return };
        let Expr::FnCall(curry, _) = &mut **curried else { return };
        for ((ident, local), argument) in shared.iter_mut().zip(&mut curry.args[1..]) {
            let name = self.own_name(&ident.name);
            if let (None, Expr::Variable(variable, ..)) = (local, argument) {
                ident.name = format!("{CAPTURE}{name}").into();
                variable.1 = ident.name.clone();
            }
            self.captures.push(name);
        }
    }

    fn link(&mut self, expression: &mut Expr) -> Result<()> {
        if let Expr::FnCall(call, position) = expression
            && let Some(method_call) = self.as_method_call(call, *position)
        {
            *expression = method_call;
        }
        match expression {
            Expr::Variable(variable, ..) if !variable.2.is_empty() => {
                let name = self.qualified_variable(&variable.2, &variable.1)?;
                *expression = free_variable(name, expression.position());
            }
            Expr::Variable(variable, None, _) if variable.0.is_none() => variable.1 = self.own_name(&variable.1),
            Expr::StringConstant(text, _) if self.unit.is_misread && text.contains('\u{fffd}') => {
                return Err(fault!("this text has letters that are not UTF-8").with_hint("save the file as UTF-8"));
            }
            Expr::Coalesce(choices, _) => {
                choices.iter_mut().rev().skip(1).for_each(|choice| self.allow_missing(choice))
            }
            // `a !in b` is a call of `contains` that has an operator's mark.
            Expr::FnCall(call, _) if call.op_token.is_some() && call.name != "contains" => {
                let compares_with_unit =
                    matches!(call.name.as_str(), "==" | "!=") && call.args.iter().any(Expr::is_unit);
                call.args.iter_mut().filter(|_| compares_with_unit).for_each(|side| self.allow_missing(side));
            }
            Expr::FnCall(call, _) => self.link_call(call, false)?,
            Expr::MethodCall(call, _) if !call.hashes.is_native_only() => self.link_call(call, true)?,
            Expr::Dot(chain, ..) => {
                self.free_receiver(chain);
                self.detach_data_owner(chain);
            }
            Expr::Stmt(block) => self.link_captures(block),
            Expr::Map(map, _) => self.program.words.keys.extend(map.1.keys().map(|key| key.as_str().into())),
            Expr::Property(property, _) => drop(self.program.words.keys.insert(property.2.clone())),
            Expr::DynamicConstant(value, position) => {
                if let Some(pointer) = value.read_lock::<FnPtr>().map(|pointer| pointer.clone()) {
                    let (position, within, captures) =
                        (*position, self.within.clone(), std::mem::take(&mut self.captures));
                    self.program.closures.push(Closure { position, within, captures, pointer });
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Visitor for Rewriter<'_> {
    fn statement(&mut self, statement: &mut Stmt) {
        match statement {
            Stmt::Import(_, position) | Stmt::Export(_, position) => *statement = Stmt::Noop(*position),
            Stmt::While(flow, position) | Stmt::Do(flow, _, position) => add_tick(&mut flow.body, *position),
            Stmt::For(looped, position) => {
                self.program.words.locals.insert(looped.0.name.clone());
                add_tick(&mut looped.2.body, *position);
            }
            Stmt::Var(definition, ..) => drop(self.program.words.locals.insert(definition.0.name.clone())),
            _ => {}
        }
    }

    fn expression(&mut self, expression: &mut Expr) {
        if let Err(error) = self.link(expression) {
            self.errors.push((error, expression.start_position()));
        }
    }
}

/// Whether an argument is, or lists, a closure that captures a variable.
fn captures(argument: &Expr, name: &str) -> bool {
    match argument {
        Expr::Stmt(block) => matches!(block.statements().first(),
            Some(Stmt::Share(shared)) if shared.iter().any(|(ident, _)| ident.name == name)),
        Expr::Array(items, _) => items.iter().any(|item| captures(item, name)),
        Expr::Map(map, _) => map.0.iter().any(|(_, item)| captures(item, name)),
        _ => false,
    }
}

pub(super) fn free_variable(name: ImmutableString, position: Position) -> Expr {
    Expr::Variable(Box::new((None, name, rhai::Namespace::NONE, 0)), None, position)
}

/// Makes a loop or function check in with the watchdog. Rhai's own limits cannot say on which line they tripped.
fn add_tick(body: &mut StmtBlock, position: Position) {
    body.statements_mut().insert(0, Stmt::Expr(Box::new(free_variable(TICK.into(), position))));
}
