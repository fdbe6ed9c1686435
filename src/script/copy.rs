//! Deep copies of script values. A plain clone would still share what closures captured.

use rhai::{Array, Dynamic, FnPtr, Map};
use rustc_hash::FxHashMap;

use super::Globals;
use crate::base::{Diagnostic, fault};

/// How deeply values may be nested.
pub const DEEPEST: usize = 10_000;

pub fn too_deep(what: &str) -> Diagnostic {
    fault!("{what} is nested more than {DEEPEST} deep")
}

/// Identifies a shared cell. `None` for a plain value, or for a cell that a running method holds.
pub fn cell_address(value: &Dynamic) -> Option<usize> {
    value.is_shared().then(|| value.read_lock::<Dynamic>().map(|inside| std::ptr::from_ref(&*inside).addr()))?
}

/// Copies values so that they share cells with each other as before, but none with the originals.
pub struct Copier<'a> {
    /// The cells of top-level variables are referred to, not copied.
    globals: &'a Globals,
    /// Offered every function and every value of Sandlot's own types.
    substitute: &'a dyn Fn(&Dynamic) -> Option<Dynamic>,
    cells: FxHashMap<usize, Dynamic>,
    /// Roughly how much has been copied.
    pub bytes: usize,
    depth: usize,
    pub was_cut_short: bool,
}

impl<'a> Copier<'a> {
    pub fn new(globals: &'a Globals) -> Self {
        Self::substituting(globals, &|_| None)
    }

    pub fn substituting(globals: &'a Globals, substitute: &'a dyn Fn(&Dynamic) -> Option<Dynamic>) -> Self {
        Self { globals, substitute, cells: FxHashMap::default(), bytes: 0, depth: 0, was_cut_short: false }
    }

    pub fn copy(&mut self, value: &Dynamic) -> Dynamic {
        self.was_cut_short |= self.depth == DEEPEST;
        if self.depth == DEEPEST {
            return Dynamic::UNIT;
        }
        self.depth += 1;
        let copy = self.copy_inside(value);
        self.depth -= 1;
        copy
    }

    fn copy_inside(&mut self, value: &Dynamic) -> Dynamic {
        self.bytes += size_of::<Dynamic>();
        if value.is_shared() {
            return self.copy_cell(value);
        }
        if let Some(items) = value.read_lock::<Array>() {
            self.bytes += 32;
            return items.iter().map(|item| self.copy(item)).collect::<Array>().into();
        }
        if let Some(map) = value.read_lock::<Map>() {
            // A B-tree node has room for eleven entries, and is often half empty.
            self.bytes += 480 * map.len().div_ceil(8);
            return map.iter().map(|(key, item)| (key.clone(), self.copy(item))).collect::<Map>().into();
        }
        if !value.is_variant() && !value.is_fnptr() {
            self.bytes += value.read_lock::<rhai::Blob>().map_or(0, |blob| blob.len());
            self.bytes += value.read_lock::<rhai::ImmutableString>().map_or(0, |text| text.len());
            return value.clone();
        }
        self.bytes += 64 + value.read_lock::<crate::world::Grid>().map_or(0, |grid| size_of_val(&grid.cells[..]));
        let mut copy = (self.substitute)(value).unwrap_or_else(|| value.clone());
        if let Some(mut pointer) = copy.write_lock::<FnPtr>() {
            pointer.iter_curry_mut().for_each(|captured| *captured = self.copy(captured));
        }
        copy
    }

    fn copy_cell(&mut self, cell: &Dynamic) -> Dynamic {
        let Some(address) = cell_address(cell).filter(|address| !self.globals.owns(*address)) else {
            return cell.clone();
        };
        if let Some(copy) = self.cells.get(&address) {
            return copy.clone();
        }
        // Known before it is filled, so that a closure that captured itself ends the descent.
        let mut copy = Dynamic::UNIT.into_shared();
        self.cells.insert(address, copy.clone());
        if let Some(inside) = cell.read_lock::<Dynamic>() {
            let filling = self.copy(&inside);
            copy.write_lock::<Dynamic>().into_iter().zip([filling]).for_each(|(mut empty, filling)| *empty = filling);
        }
        copy
    }
}
