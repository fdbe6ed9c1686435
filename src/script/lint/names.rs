//! Variables and properties that do not exist.

use rhai::{Expr, Position, ScriptFuncDef};

use super::survey::Holds;
use super::{Linter, chain};
use crate::base::{Color, fault};
use crate::script::EntryKind;
use crate::script::report::{entry, suggest, unknown_property};

impl Linter<'_> {
    pub(super) fn holds(&self, value: &Expr) -> Holds {
        let holds = match chain::variable(value) {
            Some(name) if let Some(local) = self.local(name) => self.lasting(name, self.locals[local].holds),
            Some(name) if self.is_top_level(name) => self.top_level_holds(name),
            Some("camera" | "sun") => Holds::Own("entity"),
            // Each setting, such as `fog`, is the only value of a type of the same name.
            Some(name) => {
                let mut owners = self.machine.entries.iter().filter_map(|entry| entry.owner);
                let is_built_in =
                    entry(&self.machine.entries, None, name).is_some_and(|e| e.kind == EntryKind::Variable);
                owners.find(|owner| is_built_in && *owner == name).map_or(Holds::Unknown, Holds::Own)
            }
            None => Holds::of(value),
        };
        // The game may have its own `spawn`.
        let is_replaced =
            |own| self.own_functions().any(|(name, _)| name == if own == "entity" { "spawn" } else { own });
        if matches!(holds, Holds::Own(own) if self.program.is_partial || is_replaced(own)) {
            Holds::Unknown
        } else {
            holds
        }
    }

    fn top_level_holds(&self, name: &str) -> Holds {
        self.lasting(name, self.survey.top_level.get(name).copied().unwrap_or(Holds::Unknown))
    }

    /// What a variable always holds, given what it starts with.
    fn lasting(&self, name: &str, first: Holds) -> Holds {
        match (first, self.survey.gets_maps.get(name)) {
            _ if self.survey.assigned.contains(name) => Holds::Unknown,
            (Holds::EmptyArray, Some(true)) => Holds::Maps,
            (Holds::Maps, Some(false)) => Holds::Unknown,
            _ => first,
        }
    }

    /// A map, if every call passes a top-level one.
    pub(super) fn parameter_holds(&self, function: &ScriptFuncDef, index: usize) -> Holds {
        let passed = self.survey.passed.get(&(function.name.clone(), index));
        let is_map = |name: &Option<_>| name.as_deref().is_some_and(|name| self.top_level_holds(name) == Holds::Map);
        if passed.is_some_and(|names| names.iter().all(is_map)) { Holds::Map } else { Holds::Unknown }
    }

    pub(super) fn check_variable(&mut self, name: &str, position: Position) {
        let entries = &self.machine.entries;
        let built_in = || entries.iter().filter(|entry| entry.kind == EntryKind::Variable).map(|entry| entry.name);
        let functions = || self.own_functions().map(|(name, _)| name);
        if self.local(name).is_some()
            || self.is_top_level(name)
            || built_in().chain(functions()).any(|known| known == name)
            || self.within.is_some_and(|function| self.survey.see_caller.contains(function))
            || self.survey.is_mentioned("is_def_var") && self.survey.strings.contains(name)
        {
            return;
        }
        let error = fault!("there is no variable `{name}` here").about(name);
        let error = match (name, entry(entries, None, name)) {
            ("True" | "False", _) => error.with_hint(format!("write `{}`", name.to_lowercase())),
            ("None" | "undefined", _) => error.with_hint("nothing is written `()`"),
            (_, Some(function)) => error.with_hint(format!("there is the function `{}`", function.signature)),
            _ => {
                let top_level = self.namespaces().into_iter().flat_map(|namespace| namespace.variables.keys());
                let own = self.locals.iter().map(|local| local.name).chain(top_level.map(|name| name.as_str()));
                suggest(error, name, own.chain(functions()).chain(built_in()))
            }
        };
        self.report_unknown(error, position);
    }

    pub(super) fn check_property(&mut self, owner: Holds, name: &str, is_new_key: bool, position: Position) {
        let entries = &self.machine.entries;
        if let Holds::Own(owner) = owner {
            // Rhai gives every value a `tag`.
            if name != "tag" && entry(entries, Some(owner), name).is_none_or(|entry| entry.kind == EntryKind::Function)
            {
                self.report(unknown_property(entries, owner, name), position);
            }
            return;
        }
        if is_new_key
            || self.context.allows_missing
            || self.survey.keys.contains(name)
            || self.survey.strings.contains(name)
            || self.natives.contains_key(&format!("get${name}"))
            || self.is_result_key(name)
            || self.survey.has_unseen_keys()
        {
            return;
        }
        let error = fault!("nothing in this game has a property `{name}`").about(name);
        let error = if matches!(name, "length" | "count") {
            error.with_hint("an array or a string has `len()`, and a vector has `length()`")
        } else if self.natives.contains_key(name) {
            error.with_hint(format!("it is a method: write `{name}(...)`"))
        } else {
            let native = self.natives.keys().filter_map(|name| name.strip_prefix("get$"));
            suggest(error, name, self.survey.keys.iter().map(|key| key.as_str()).chain(native))
        };
        self.report_unknown(error, position);
    }

    /// Some functions give a map, such as a ray's hit. Their descriptions name its keys.
    fn is_result_key(&self, name: &str) -> bool {
        let quoted = self.machine.entries.iter().flat_map(|entry| entry.description.split('`').skip(1).step_by(2));
        quoted
            .filter(|code| !code.contains('('))
            .flat_map(|code| code.split(['.', ' ', ':', ',']))
            .any(|key| key == name)
    }

    pub(super) fn assignment(&mut self, target: &Expr, value: &Expr) {
        let (root, links) = chain::split(target);
        if let ([link], Holds::Own(_)) = (&links[..], self.holds(root)) {
            self.check_value(link.property().unwrap_or_default(), value);
        }
    }

    /// The map that `spawn` or `set` takes.
    pub(super) fn check_entity_map(&mut self, properties: &Expr) {
        let Expr::Map(map, _) = properties else { return };
        for (key, value) in &map.0 {
            self.check_property(Holds::Own("entity"), &key.name, false, key.pos);
            self.check_value(&key.name, value);
        }
    }

    /// A literal that the API is given for a property or an option.
    pub(super) fn check_value(&mut self, property: &str, value: &Expr) {
        if let ("color", Expr::StringConstant(text, position)) = (property, value)
            && let Err(error) = Color::parse(text)
        {
            self.report(error, *position);
        }
    }
}
