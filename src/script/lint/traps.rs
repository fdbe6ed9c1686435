//! Code that runs, but not as it reads.

use std::sync::Arc;

use rhai::{Expr, FnCallExpr, Position};

use super::Linter;
use super::chain::{self, Link};
use super::survey::Holds;
use super::tree::Usage;
use crate::base::{Diagnostic, Place, Source, fault};
use crate::script::EntryKind;
use crate::script::rewrite::IN_PLACE;
use crate::script::tokens::{Kind, tokens};

/// Methods that are called only for what they do to an array.
const GROW_OR_EMPTY: &[&str] = &["push", "append", "insert", "clear", "truncate"];

#[derive(Clone, Copy, PartialEq)]
pub enum Origin<'a> {
    Let,
    Loop,
    Parameter { function: &'a str, count: usize, index: usize },
}

pub struct Local<'a> {
    pub name: &'a str,
    pub holds: Holds,
    origin: Origin<'a>,
    repeats: usize,
    changes: Vec<Change<'a>>,
    /// When each property was read. `None` stands for any.
    reads: Vec<(usize, Option<&'a str>)>,
    /// It is used whole somewhere: returned, stored or passed on.
    escapes: bool,
}

impl<'a> Local<'a> {
    pub fn new(name: &'a str, origin: Origin<'a>, holds: Holds, repeats: usize) -> Self {
        Self { name, holds, origin, repeats, changes: Vec::new(), reads: Vec::new(), escapes: false }
    }
}

struct Change<'a> {
    /// Reads after this time see it.
    seen_from: usize,
    property: Option<&'a str>,
    is_method: bool,
    position: Position,
}

/// A top-level variable that is passed to a function whose result is not used.
pub struct Handover<'a> {
    variable: &'a str,
    parameter: (&'a str, usize, usize),
    position: Position,
}

fn changes_array(name: &str) -> bool {
    name != "len" && IN_PLACE.contains(&name)
}

impl<'a> Linter<'a> {
    pub(super) fn note_use(&mut self, root: &Expr, links: &[Link<'a>], usage: Usage) {
        let Some(index) = chain::variable(root).and_then(|name| self.local(name)) else { return };
        self.clock += 1;
        let (path, is_method) = match (links.split_last(), usage) {
            (Some((Link::Method(call, _), path)), Usage::Statement)
                if GROW_OR_EMPTY.contains(&call.name.as_str())
                    && !self.own_functions().any(|(f, _)| call.name == f) =>
            {
                (Some(path), true)
            }
            (Some(_), Usage::Assigned) => (Some(links), false),
            _ => (None, false),
        };
        // An entity is a handle, so a change through one is real. A map's own key may have any name.
        let own_links = usize::from(self.holds(root) == Holds::Map);
        let stays_in_copy = path.is_some_and(|path| !path.iter().skip(own_links).any(|link| self.may_be_handle(link)));
        let (local, property) = (&mut self.locals[index], links.first().and_then(Link::property));
        if stays_in_copy {
            let seen_from = if self.context.repeats > local.repeats { 0 } else { self.clock };
            local.changes.push(Change { seen_from, property, is_method, position: root.position() });
        } else {
            local.reads.push((self.clock, property));
            local.escapes |= links.is_empty();
        }
    }

    /// Whether what comes before `link` may be an entity or a setting.
    fn may_be_handle(&self, link: &Link) -> bool {
        let Link::Property(name, _) = link else { return matches!(link, Link::Method(..)) };
        let mut settable = self.machine.entries.iter().filter(|entry| entry.kind != EntryKind::Function);
        settable.any(|entry| entry.name == *name && !matches!(entry.owner, Some("vec2" | "vec3" | "quat" | "color")))
    }

    pub(super) fn judge_changes(&mut self, local: &Local<'a>) {
        let is_seen = |change: &&Change| {
            let overlaps =
                |read: &Option<&str>| read.zip(change.property).is_none_or(|(read, changed)| read == changed);
            local.reads.iter().any(|(time, read)| *time > change.seen_from && overlaps(read))
        };
        let name = local.name;
        let hint = match local.origin {
            Origin::Let => return,
            Origin::Loop => "a loop copies each item: loop over the indices, and change `list[i]`",
            Origin::Parameter { .. } => "an argument is a copy: return it, or call this as a method and change `this`",
        };
        if let Some(lost) = local.changes.iter().find(|change| !is_seen(change)) {
            let warning = fault!("this changes a copy, `{name}`, to no effect").with_hint(hint);
            self.report(warning.into_warning(), lost.position);
        } else if let Origin::Parameter { function, count, index } = local.origin
            && !local.escapes
            && local.changes.iter().any(|change| change.is_method)
        {
            self.changed_arrays.insert((function, count, index));
        }
    }

    pub(super) fn note_handovers(&mut self, call: &'a FnCallExpr) {
        for (index, argument) in call.args.iter().enumerate() {
            if let Some(variable) = chain::variable(argument).filter(|name| self.is_top_level(name)) {
                let parameter = (call.name.as_str(), call.args.len(), index);
                self.handovers.push(Handover { variable, parameter, position: argument.position() });
            }
        }
    }

    pub(super) fn judge_handovers(&mut self) {
        for Handover { variable, parameter, position } in std::mem::take(&mut self.handovers) {
            if self.changed_arrays.contains(&parameter) {
                let warning = fault!("`{}` changes a copy of `{variable}`, which stays as it is", parameter.0)
                    .with_hint(format!("every function sees `{variable}`: use it there by name"));
                self.report(warning.into_warning(), position);
            }
        }
    }

    /// `push(list, x)`, which linking turns into `list.push(x)`.
    pub(super) fn function_form(&mut self, call: &FnCallExpr, receiver: Option<Holds>, position: Position) {
        let name = call.name.as_str();
        if let Some(list) = call.args.first().and_then(chain::variable)
            && receiver.is_none()
            && changes_array(name)
            && self.is_top_level(list)
        {
            let warning = fault!("`{name}({list}, ...)` reads as if it worked on a copy of `{list}`")
                .with_hint(format!("write `{list}.{name}(...)`"))
                .with_note(format!("`{name}` does change `{list}`, but a function of your own would get a copy"));
            self.report(warning.into_warning(), position);
        }
    }

    pub(super) fn capture(&mut self, name: &str, position: Position) {
        let is_counter = self.local(name).is_some_and(|index| self.locals[index].origin == Origin::Loop);
        if is_counter && self.context.keeps_closures && !self.context.leaves_loop {
            let warning = fault!("every closure made in this loop sees the last value of `{name}`")
                .with_hint(format!("copy it inside the loop, as `let own = {name};`, and use that"));
            self.report(warning.into_warning(), position);
        }
    }

    pub(super) fn chained_comparison(&mut self, call: &FnCallExpr, position: Position) {
        let orders = |call: &FnCallExpr| matches!(call.name.as_str(), "<" | "<=" | ">" | ">=");
        if orders(call) && matches!(call.args.first(), Some(Expr::FnCall(first, _)) if orders(first)) {
            let warning = fault!("this compares the result of a comparison, and is always false");
            self.report(warning.with_hint("write `a < x && x < b`").into_warning(), position);
        }
    }

    pub(super) fn division(&mut self, call: &FnCallExpr, position: Position) {
        if let ("/", [Expr::IntegerConstant(a, _), Expr::IntegerConstant(b, _)]) = (call.name.as_str(), &call.args[..])
            && a.checked_rem(*b).is_some_and(|rest| rest != 0)
        {
            let warning = fault!("`{a} / {b}` is {}, because both are integers", a / b);
            self.report(warning.with_hint(format!("write `{a}.0 / {b}`")).into_warning(), position);
        }
    }
}

pub(super) fn escapes_in_backticks(source: &Arc<Source>) -> Vec<Diagnostic> {
    let pieces = tokens(&source.text).into_iter().filter(|token| token.kind == Kind::Template);
    let warnings = pieces.filter_map(|piece| {
        let start = piece.start + piece.text.find("\\n")?;
        let warning = fault!("between backticks, `\\n` is a backslash and an n")
            .with_hint("write `${\"\\n\"}`, or start a new line");
        Some(warning.into_warning().at(Place { source: source.clone(), span: start..start + 2 }))
    });
    warnings.collect()
}
