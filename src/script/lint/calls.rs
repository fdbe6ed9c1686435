//! Calls to functions that do not exist, and literal arguments that cannot work.

use rhai::{Expr, FnCallExpr, Position};

use super::Linter;
use super::survey::{Holds, is_for_tests};
use crate::base::{Color, Diagnostic, Location, Result, fault};
use crate::script::report::{no_function, with_forms};
use crate::script::{Entry, EntryKind};
use crate::world::{Control, Keys, SaveKey};

/// Rhai handles these itself, and does not list them.
const KEYWORDS: &[&str] = &["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

impl<'a> Linter<'a> {
    /// `receiver` is for a method call.
    pub(super) fn check_call(&mut self, call: &'a FnCallExpr, receiver: Option<Holds>, position: Position) {
        let (name, given) = (call.name.as_str(), call.args.len());
        // A script's method gets its receiver as `this`, and a native one as its first argument.
        let native_count = given + usize::from(receiver.is_some());
        // A map's method is a key that holds a function.
        let may_be_key = receiver.is_some_and(|holds| !matches!(holds, Holds::Own(_)))
            && (self.survey.keys.contains(name) || self.survey.strings.contains(name));
        let is_keyword = KEYWORDS.contains(&name) && (name != "print" || native_count <= 1);
        if is_keyword || self.own_functions().any(|function| function == (name, given)) {
            return;
        }
        let is_native = self.natives.get(name).is_some_and(|counts| counts.contains(&native_count));
        let is_played =
            !is_for_tests(self.program, self.unit) && self.survey.played.contains(self.within.unwrap_or(""));
        // A running game's machine lacks the test functions.
        let may_be_for_tests = !is_played && self.tests.functions.is_empty();
        if is_native && is_played && receiver.is_none() && self.tests.functions.contains(&(name, given)) {
            self.report_unknown(fault!("only a test can call `{name}`").about(name), position);
        } else if is_native && !self.program.is_partial {
            self.check_arguments(call, receiver, native_count);
            self.function_form(call, receiver, position);
        } else if !is_native && !may_be_key && !may_be_for_tests {
            self.report_unknown(self.bad_call(name, given, receiver.is_some()), position);
        }
    }

    fn declared(&self, name: &'a str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.machine.entries.iter().filter(move |entry| entry.name == name && entry.kind == EntryKind::Function)
    }

    fn bad_call(&self, name: &'a str, given: usize, is_method: bool) -> Diagnostic {
        let units = self.program.units.iter();
        let visible = units.filter(|unit| [0, self.program.units[self.unit].namespace].contains(&unit.namespace));
        let own = visible.flat_map(|unit| &unit.functions).filter(|function| function.name == name);
        let own = own.map(|function| format!("fn {function}"));
        let forms: Vec<String> = own.chain(self.declared(name).map(|entry| entry.signature.to_owned())).collect();
        if !forms.is_empty() || self.natives.contains_key(name) {
            let plural = if given == 1 { "" } else { "s" };
            let error = fault!("`{name}` cannot be called with {given} argument{plural}").about(name);
            let lacks_this = is_method && self.own_functions().any(|function| function == (name, given + 1));
            return with_forms(error, forms, lacks_this);
        }
        let known = self.own_functions().map(|(name, _)| name).chain(self.natives.keys().map(String::as_str));
        let is_property = is_method && self.natives.contains_key(&format!("get${name}"));
        no_function(name, is_property, self.local(name).is_some() || self.is_top_level(name), known)
    }

    /// The names of a function's parameters say what each is.
    fn check_arguments(&mut self, call: &'a FnCallExpr, receiver: Option<Holds>, count: usize) {
        let Some(entry) = self.declared(&call.name).find(|entry| entry.arities().contains(&count)) else { return };
        // Maps have a `set` too, with one more argument, so this one is an entity's.
        let parameters = entry.parameters().into_iter().skip(receiver.is_some().into());
        for (parameter, argument) in parameters.zip(&call.args) {
            let parameter = parameter.trim_end_matches('?');
            match (parameter, argument) {
                ("properties", _) => self.check_entity_map(argument),
                ("options", Expr::Map(map, _)) => {
                    map.0.iter().for_each(|(key, value)| self.check_value(&key.name, value))
                }
                (_, Expr::Array(items, _)) => items.iter().for_each(|item| self.check_literal(entry, parameter, item)),
                _ => self.check_literal(entry, parameter, argument),
            }
        }
    }

    fn check_literal(&mut self, function: &Entry, parameter: &str, argument: &Expr) {
        let Expr::StringConstant(text, position) = argument else { return };
        let reads = function.name.starts_with("load_") || function.name.starts_with("read_");
        let checked = match (function.name, parameter) {
            (_, "path" | "paths" | "vertex_path" | "fragment_path") if reads => self.readable(text),
            ("save" | "saved", _) => Ok(()),
            (_, "key" | "keys" | "negative" | "positive") => Control::named(text).map(drop),
            (_, "button") => Keys::mouse_button(text).map(drop),
            (_, "color" | "colors") | ("color", _) => Color::parse(text).map(drop),
            _ => Ok(()),
        };
        checked.unwrap_or_else(|error| self.report(error, *position));
    }

    fn readable(&self, path: &str) -> Result<()> {
        let (files, file) = (&self.library.files, self.library.files.locate(path));
        match &file {
            _ if path.starts_with(SaveKey::FILE_PREFIX) => Ok(()),
            // This fails before it reads, and says how to allow the file.
            Location::Disk(path) if !files.may_read(path, None) => files.read(&file, None).0.map(drop),
            _ if file.exists() => Ok(()),
            _ => Err(file.missing()),
        }
    }
}
