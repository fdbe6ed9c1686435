//! What a whole game defines and mentions. It goes by names alone, so two things with one name count as one.

use rhai::{Expr, FnPtr, ImmutableString as Name, ScriptFuncPayload, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::chain::{self, Link};
use crate::script::Program;
use crate::script::walk::Visitor;

/// What a variable is certain to hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    /// One of the API's types.
    Own(&'static str),
    Map,
    /// An array of maps.
    Maps,
    EmptyArray,
    Unknown,
}

impl Holds {
    pub fn of(value: &Expr) -> Self {
        match value {
            Expr::Map(..) => Self::Map,
            Expr::Array(items, _) if items.is_empty() => Self::EmptyArray,
            Expr::Array(items, _) if items.iter().all(|item| Self::of(item) == Self::Map) => Self::Maps,
            Expr::FnCall(call, _) if call.namespace.is_empty() => match call.name.as_str() {
                "spawn" => Self::Own("entity"),
                "vec2" => Self::Own("vec2"),
                "vec3" => Self::Own("vec3"),
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }
}

#[derive(Default)]
pub struct Survey {
    /// Keys of map literals, and properties that are assigned.
    pub keys: FxHashSet<Name>,
    pub strings: FxHashSet<Name>,
    /// Variables that are given a new value after their `let`.
    pub assigned: FxHashSet<Name>,
    /// Functions called as `f!()`, which see their caller's variables.
    pub see_caller: FxHashSet<Name>,
    pub top_level: FxHashMap<Name, Holds>,
    /// For each array that is pushed to, whether it only ever gets map literals.
    pub gets_maps: FxHashMap<Name, bool>,
    /// For each function, and index of a parameter, the variables that are passed there.
    pub passed: FxHashMap<(Name, usize), Vec<Option<Name>>>,
    /// The functions that the set-up and the callbacks can reach. The rest may be for tests.
    pub played: FxHashSet<Name>,
    /// The names that each function calls or uses. The top level of the game is "", and that of its tests "$".
    mentions: FxHashMap<Name, FxHashSet<Name>>,
    within: Name,
    assigns_by_index: bool,
    builds_keys: bool,
}

impl Survey {
    pub fn of(program: &Program) -> Self {
        let mut survey = Self::default();
        for (number, unit) in program.units.iter().enumerate() {
            for function in &unit.functions {
                let ScriptFuncPayload::Statements(body) = &function.body;
                survey.within = function.name.clone();
                survey.walk_block(&mut body.clone());
            }
            survey.within = if is_for_tests(program, number) { "$" } else { "" }.into();
            for statement in &unit.statements {
                survey.walk_statement(&mut statement.clone());
                if let Stmt::Var(definition, ..) = statement {
                    let known = survey.top_level.entry(definition.0.name.clone());
                    known.and_modify(|holds| *holds = Holds::Unknown).or_insert(Holds::of(&definition.1));
                }
            }
        }
        let mut pending: Vec<Name> = vec!["".into(), "update".into(), "draw".into()];
        while let Some(name) = pending.pop() {
            if survey.played.insert(name.clone()) {
                pending.extend(survey.mentions.get(&name).into_iter().flatten().cloned());
            }
        }
        survey
    }

    pub fn is_mentioned(&self, name: &str) -> bool {
        self.mentions.values().any(|names| names.contains(name))
    }

    /// Whether a map may have a key that is written nowhere in the scripts.
    pub fn has_unseen_keys(&self) -> bool {
        let calls = |names: &[&str]| names.iter().any(|name| self.is_mentioned(name));
        self.builds_keys
            || calls(&["read_json", "read_csv", "parse_json"])
            || self.assigns_by_index && calls(&["read_text", "split", "args", "to_lower", "to_upper"])
    }

    fn mention(&mut self, name: Name) {
        self.mentions.entry(self.within.clone()).or_default().insert(name);
    }
}

/// Files are numbered as they are loaded, and the test file comes after all of the game's.
pub fn is_for_tests(program: &Program, unit: usize) -> bool {
    program.units[..=unit].iter().any(|unit| unit.is_test_file)
}

impl Visitor for Survey {
    fn statement(&mut self, statement: &mut Stmt) {
        let Stmt::Assignment(assignment) = statement else { return };
        match (chain::split(&assignment.1.lhs).1.last(), &assignment.1.lhs) {
            (Some(Link::Property(name, _)), _) if !assignment.0.is_op_assignment() => {
                self.keys.insert((*name).into());
            }
            (Some(Link::Index(key)), _) => {
                self.assigns_by_index = true;
                self.builds_keys |= is_built_text(key);
            }
            (None, Expr::Variable(variable, ..)) => drop(self.assigned.insert(variable.1.clone())),
            _ => {}
        }
    }

    fn expression(&mut self, expression: &mut Expr) {
        match &*expression {
            Expr::Map(map, _) => self.keys.extend(map.1.keys().map(Name::from)),
            Expr::StringConstant(text, _) => drop(self.strings.insert(text.clone())),
            Expr::Variable(variable, None, _) if variable.0.is_none() => self.mention(variable.1.clone()),
            Expr::DynamicConstant(value, _) if let Some(pointer) = value.read_lock::<FnPtr>() => {
                self.mention(pointer.fn_name().into());
            }
            Expr::MethodCall(call, _) => self.mention(call.name.clone()),
            Expr::FnCall(call, _) if call.op_token.is_none() => {
                self.mention(call.name.clone());
                self.see_caller.extend(call.capture_parent_scope.then(|| call.name.clone()));
                if let ("Fn", [Expr::StringConstant(name, _)]) = (call.name.as_str(), &call.args[..]) {
                    self.mention(name.clone());
                }
                for (index, argument) in call.args.iter().enumerate() {
                    let name = chain::variable(argument).map(Name::from);
                    self.passed.entry((call.name.clone(), index)).or_default().push(name);
                }
            }
            Expr::Dot(pair, ..) => {
                if let (Some(array), Expr::MethodCall(call, _)) = (chain::variable(&pair.lhs), &pair.rhs)
                    && let ("push", [item]) = (call.name.as_str(), &call.args[..])
                {
                    *self.gets_maps.entry(array.into()).or_insert(true) &= Holds::of(item) == Holds::Map;
                }
            }
            _ => {}
        }
    }
}

fn is_built_text(key: &Expr) -> bool {
    let is_text = |part: &Expr| matches!(part, Expr::StringConstant(..)) || is_built_text(part);
    match key {
        Expr::InterpolatedString(..) => true,
        Expr::FnCall(call, _) => call.name == "+" && call.args.iter().any(is_text),
        _ => false,
    }
}
