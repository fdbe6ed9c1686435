//! Walks a file, keeping track of the variables in scope.

use rhai::{ASTFlags, Expr, FnCallExpr, FnPtr, Position, ScriptFuncDef, ScriptFuncPayload, Stmt, StmtBlock};

use super::chain::{self, Link};
use super::survey::Holds;
use super::traps::{Local, Origin};
use super::{Context, Linter};

/// These keep a closure, and call it later.
const KEEPERS: &[&str] = &[
    "after", "every", "during", "sequence", "tween", "scene", "on_touch", "on_leave", "push", "insert", "spawn", "set",
];

impl<'a> Linter<'a> {
    pub(super) fn file(&mut self, number: usize) {
        let unit = &self.program.units[number];
        (self.unit, self.within) = (number, None);
        for statement in &unit.statements {
            match statement {
                Stmt::Var(definition, ..) => self.expression(&definition.1),
                other => self.statement(other),
            }
        }
        for function in unit.functions.iter().filter(|function| !function.name.contains('$')) {
            self.within = Some(&function.name);
            for (index, name) in function.params.iter().enumerate() {
                let origin = Origin::Parameter { function: &function.name, count: function.params.len(), index };
                self.declare(name, origin, self.parameter_holds(function, index));
            }
            let ScriptFuncPayload::Statements(body) = &function.body;
            self.block(body);
            self.forget(0);
        }
    }

    fn declare(&mut self, name: &'a str, origin: Origin<'a>, holds: Holds) {
        self.locals.push(Local::new(name, origin, holds, self.context.repeats));
    }

    /// Ends the scope of all but the first `kept` locals.
    fn forget(&mut self, kept: usize) {
        self.locals.split_off(kept).iter().for_each(|local| self.judge_changes(local));
    }

    fn inside(&mut self, change: impl FnOnce(&mut Context), walk: impl FnOnce(&mut Self)) {
        let (outer, locals) = (self.context, self.locals.len());
        change(&mut self.context);
        walk(self);
        self.forget(locals);
        self.context = outer;
    }

    fn block(&mut self, block: &'a StmtBlock) {
        let leaves = match block.statements().last() {
            Some(Stmt::BreakLoop(_, flags, _)) => flags.contains(ASTFlags::BREAK),
            last => matches!(last, Some(Stmt::Return(..))),
        };
        self.inside(|context| context.leaves_loop |= leaves, |this| block.iter().for_each(|each| this.statement(each)));
    }

    fn statement(&mut self, statement: &'a Stmt) {
        let looping = |context: &mut Context| (context.repeats, context.leaves_loop) = (context.repeats + 1, false);
        match statement {
            Stmt::If(flow, _) => {
                self.expression(&flow.expr);
                self.block(&flow.body);
                self.block(&flow.branch);
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.inside(looping, |this| {
                this.expression(&flow.expr);
                this.block(&flow.body);
            }),
            Stmt::For(looped, _) => {
                let (item, counter, flow) = &**looped;
                self.expression(&flow.expr);
                let holds = if self.holds(&flow.expr) == Holds::Maps { Holds::Map } else { Holds::Unknown };
                self.inside(looping, |this| {
                    this.declare(&item.name, Origin::Loop, holds);
                    counter.iter().for_each(|counter| this.declare(&counter.name, Origin::Loop, Holds::Unknown));
                    this.block(&flow.body);
                });
            }
            Stmt::TryCatch(flow, _) => {
                self.inside(|context| context.expects_errors = true, |this| this.block(&flow.body));
                let locals = self.locals.len();
                chain::variable(&flow.expr)
                    .into_iter()
                    .for_each(|name| self.declare(name, Origin::Let, Holds::Unknown));
                self.block(&flow.branch);
                self.forget(locals);
            }
            Stmt::Switch(switch, _) => {
                self.expression(&switch.0);
                switch.1.expressions.iter().flat_map(|case| [&case.lhs, &case.rhs]).for_each(|e| self.expression(e));
            }
            Stmt::Var(definition, ..) => {
                self.expression(&definition.1);
                self.declare(&definition.0.name, Origin::Let, Holds::of(&definition.1));
            }
            Stmt::Assignment(assignment) => {
                let (target, value) = (&assignment.1.lhs, &assignment.1.rhs);
                self.inside(|context| context.keeps_closures = true, |this| this.expression(value));
                self.assignment(target, value);
                self.chain(target, Usage::Assigned);
            }
            Stmt::FnCall(call, position) => self.lone_call(call, *position),
            Stmt::Expr(value) => match &**value {
                Expr::FnCall(call, position) => self.lone_call(call, *position),
                Expr::Dot(..) => self.chain(value, Usage::Statement),
                other => self.expression(other),
            },
            Stmt::Block(block) => self.block(block),
            Stmt::BreakLoop(Some(value), ..) | Stmt::Return(Some(value), ..) => self.expression(value),
            _ => {}
        }
    }

    fn lone_call(&mut self, call: &'a FnCallExpr, position: Position) {
        self.note_handovers(call);
        self.call(call, None, position);
    }

    fn expression(&mut self, expression: &'a Expr) {
        let optional = |context: &mut Context| context.allows_missing = true;
        match expression {
            Expr::Variable(..) | Expr::Dot(..) | Expr::Index(..) => self.chain(expression, Usage::Value),
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => items.iter().for_each(|e| self.expression(e)),
            Expr::And(items, _) | Expr::Or(items, _) => items.iter().for_each(|item| self.expression(item)),
            Expr::Coalesce(items, _) => self.inside(optional, |this| items.iter().for_each(|e| this.expression(e))),
            Expr::Map(map, _) => map.0.iter().for_each(|(_, value)| self.expression(value)),
            Expr::FnCall(call, position) => self.call(call, None, *position),
            Expr::Stmt(block) => match block.statements() {
                // Rhai wraps a closure that captures in a block: `share a, b; curry(closure, a, b)`.
                [Stmt::Share(captured), Stmt::Expr(curried)] if let Expr::FnCall(curry, _) = &**curried => {
                    captured.iter().for_each(|(name, _)| self.capture(&name.name, name.pos));
                    curry.args.first().into_iter().for_each(|closure| self.closure(closure, captured.len()));
                }
                _ => self.block(block),
            },
            Expr::DynamicConstant(..) => self.closure(expression, 0),
            _ => {}
        }
    }

    /// Reads a closure's body where it is written, so that what it captures is in scope.
    fn closure(&mut self, literal: &Expr, captures: usize) {
        let Expr::DynamicConstant(value, _) = literal else { return };
        let Some(pointer) = value.read_lock::<FnPtr>() else { return };
        let is_it = |function: &&ScriptFuncDef| function.name.contains('$') && function.name == pointer.fn_name();
        let Some(function) = self.program.units[self.unit].functions.iter().find(is_it) else { return };
        let ScriptFuncPayload::Statements(body) = &function.body;
        let apart = |context: &mut Context| (context.repeats, context.keeps_closures) = (context.repeats + 1, false);
        self.inside(apart, |this| {
            function.params.iter().skip(captures).for_each(|name| this.declare(name, Origin::Let, Holds::Unknown));
            this.block(body);
        });
    }

    fn call(&mut self, call: &'a FnCallExpr, receiver: Option<Holds>, position: Position) {
        let name = call.name.as_str();
        if call.op_token.is_some() || !name.starts_with(|c: char| c.is_alphabetic() || c == '_') {
            self.division(call, position);
            self.chained_comparison(call, position);
        } else if call.namespace.is_empty() {
            self.check_call(call, receiver, position);
        }
        let around_arguments = |context: &mut Context| {
            context.keeps_closures = KEEPERS.contains(&name);
            context.expects_errors |= name == "assert_error";
            context.allows_missing |= matches!(name, "==" | "!=") && call.args.iter().any(Expr::is_unit);
        };
        self.inside(around_arguments, |this| call.args.iter().for_each(|argument| this.expression(argument)));
    }

    fn chain(&mut self, whole: &'a Expr, usage: Usage) {
        let (root, links) = chain::split(whole);
        match (root, chain::variable(root)) {
            (_, Some(name)) => self.check_variable(name, root.position()),
            // Linking has checked `module::name`.
            (Expr::Variable(..), None) => {}
            _ => self.expression(root),
        }
        let mut owner = if links.is_empty() { Holds::Unknown } else { self.holds(root) };
        for (index, link) in links.iter().enumerate() {
            let is_new_key = usage == Usage::Assigned && index + 1 == links.len();
            match *link {
                Link::Property(name, position) => self.check_property(owner, name, is_new_key, position),
                Link::Method(call, position) => self.call(call, Some(owner), position),
                Link::Index(key) => self.expression(key),
            }
            owner = Holds::Unknown;
        }
        self.note_use(root, &links, usage);
    }
}

/// What is done with a variable and the links after it.
#[derive(Clone, Copy, PartialEq)]
pub enum Usage {
    Value,
    Statement,
    Assigned,
}
