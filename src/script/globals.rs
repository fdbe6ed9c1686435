//! Top-level variables. Rhai's functions cannot see them, so each lives in a shared cell served by name.

use std::cell::RefCell;
use std::collections::BTreeMap;

use rhai::{Dynamic, FnPtr, ImmutableString, Scope};
use rustc_hash::{FxHashMap, FxHashSet};

use super::copy::cell_address;
use crate::base::{Result, fault};

/// The variable that every loop and function reads on entry.
pub const TICK: &str = "$";
/// Marks a name that a closure is capturing, which may not have a value yet.
pub const CAPTURE: char = '&';
/// Marks a name that, if it holds an entity, is to give a copy of the handle and not the variable itself.
pub const DETACHED: char = '*';

#[derive(Clone)]
pub struct Variable {
    pub value: Dynamic,
    pub constant: bool,
}

struct Slot {
    cell: Dynamic,
    defined: bool,
}

/// A name keeps its cell for the life of the game, so closures that captured it follow rewinds and edits.
#[derive(Default)]
pub struct Globals {
    slots: RefCell<FxHashMap<Box<str>, Slot>>,
    addresses: RefCell<FxHashSet<usize>>,
    /// `camera` and the like. A script's own variable of the same name hides one.
    pub(super) built_in: RefCell<FxHashMap<&'static str, Dynamic>>,
}

impl Globals {
    pub fn cell(&self, name: &str) -> Dynamic {
        let mut slots = self.slots.borrow_mut();
        let slot =
            slots.entry(name.into()).or_insert_with(|| Slot { cell: Dynamic::UNIT.into_shared(), defined: false });
        self.addresses.borrow_mut().extend(cell_address(&slot.cell));
        slot.cell.clone()
    }

    pub fn owns(&self, address: usize) -> bool {
        self.addresses.borrow().contains(&address)
    }

    pub(super) fn define(&self, name: &str, Variable { value, constant }: Variable) {
        let mut cell = self.cell(name);
        if let Some(mut inside) = cell.write_lock::<Dynamic>() {
            *inside = if constant { value.into_read_only() } else { value };
        }
        self.slots.borrow_mut().insert(name.into(), Slot { cell, defined: true });
    }

    pub(super) fn clear(&self) {
        for slot in self.slots.borrow_mut().values_mut() {
            slot.defined = false;
            slot.cell.write_lock::<Dynamic>().into_iter().for_each(|mut inside| *inside = Dynamic::UNIT);
        }
    }

    /// Each variable's own cell, so that nothing is copied.
    pub fn cells(&self) -> BTreeMap<ImmutableString, Variable> {
        let (slots, variable) =
            (self.slots.borrow(), |cell: &Dynamic| Variable { value: cell.clone(), constant: cell.is_read_only() });
        slots
            .iter()
            .filter(|(_, slot)| slot.defined)
            .map(|(name, slot)| ((&**name).into(), variable(&slot.cell)))
            .collect()
    }

    pub(super) fn copied(&self, mut copy: impl FnMut(&Dynamic) -> Dynamic) -> BTreeMap<ImmutableString, Variable> {
        let slots = self.slots.borrow();
        let copied = slots.iter().filter(|(_, slot)| slot.defined).filter_map(|(name, slot)| {
            let inside = slot.cell.read_lock::<Dynamic>()?;
            Some(((&**name).into(), Variable { value: copy(&inside), constant: inside.is_read_only() }))
        });
        copied.collect()
    }

    /// The value of a name that the parser found in no enclosing block.
    pub(super) fn resolve(&self, name: &str, scope: &Scope) -> Result<Option<Dynamic>> {
        // What a closure captured is in its scope, unknown to the parser.
        if scope.contains(name) {
            return Ok(None);
        }
        match self.slots.borrow().get(name).filter(|slot| slot.defined) {
            // Rhai would panic on reading it.
            Some(slot) if slot.cell.is_locked() => Err(fault!("`{name}` cannot be used while one of its methods runs")
                .with_hint("work out what you need before the call, or use a `for` loop")),
            Some(slot) => Ok(Some(slot.cell.clone())),
            None => Ok(self.built_in.borrow().get(name).cloned()),
        }
    }

    /// What a closure gets for a name from outside the function that makes it.
    pub fn capture(&self, name: &str, program: &super::Program) -> Option<Dynamic> {
        let function = || program.overloads(name).next().and_then(|_| FnPtr::new(name).ok()).map(Dynamic::from);
        let own = program.variables.contains(name).then(|| self.cell(name));
        own.or_else(|| self.built_in.borrow().get(name).cloned()).or_else(function)
    }
}
