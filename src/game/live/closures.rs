//! Gives stored closures their new code. Left alone, a closure keeps the code that it was made with.

use std::collections::BTreeMap;

use rhai::FnPtr;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::Lines;
use crate::script::{Closure, Globals, Program};

pub struct Closures<'a> {
    /// By the old closure's name.
    pairs: FxHashMap<&'a str, (&'a Closure, Option<&'a Closure>)>,
    program: &'a Program,
}

impl<'a> Closures<'a> {
    pub fn between(old: &'a Program, new: &'a Program, lines: &Lines) -> Self {
        let own_parameters = |program: &Program, closure: &Closure| {
            program
                .overloads(closure.pointer.fn_name())
                .next()
                .map(|function| function.params.len() - closure.captures.len())
        };
        let line = |closure: &Closure| closure.position.line().unwrap_or(0);
        let mut pairs = Pairs::default();
        pairs.add(
            old,
            new,
            |c| Some((lines.line(line(c))?, own_parameters(old, c))),
            |c| Some((line(c), own_parameters(new, c))),
        );
        // Rewritten past recognition, but in the same place among its function's closures.
        pairs.add(
            old,
            new,
            |c| Some((c.within.clone(), own_parameters(old, c))),
            |c| Some((c.within.clone(), own_parameters(new, c))),
        );
        let paired = |closure: &'a Closure| {
            (closure.pointer.fn_name(), (closure, pairs.found.get(closure.pointer.fn_name()).copied()))
        };
        Self { pairs: old.closures.iter().map(paired).collect(), program: new }
    }

    pub fn gained_captures(&self) -> bool {
        self.pairs.values().any(|(old, new)| new.is_some_and(|new| new.captures != old.captures))
    }

    /// Whether this is the old code of a closure that has new code.
    pub fn is_stranded(&self, function: &FnPtr) -> bool {
        let name = function.fn_name();
        self.pairs.get(name).and_then(|(_, new)| *new).is_some_and(|new| new.pointer.fn_name() != name)
    }

    /// The same closure in the new code, with what it had captured. `None` where it must keep its old code.
    pub fn follow(&self, function: &FnPtr, globals: &Globals) -> Option<FnPtr> {
        let (old, new) = self.pairs.get(function.fn_name())?;
        let (new, (captured, curried)) = ((*new)?, function.curry().split_at_checked(old.captures.len())?);
        let captures = new.captures.iter().map(|name| match old.captures.iter().position(|known| known == name) {
            Some(index) => Some(captured[index].clone()),
            // A local variable that it never captured is gone.
            None => globals.capture(name, self.program),
        });
        let mut followed = new.pointer.clone();
        followed.set_curry(captures.collect::<Option<Vec<_>>>()?.into_iter().chain(curried.iter().cloned()));
        Some(followed)
    }
}

#[derive(Default)]
struct Pairs<'a> {
    found: FxHashMap<&'a str, &'a Closure>,
    taken: FxHashSet<&'a str>,
}

impl<'a> Pairs<'a> {
    /// Pairs the remaining closures in order, wherever a key has as many old ones as new.
    fn add<K: Ord>(
        &mut self,
        old: &'a Program,
        new: &'a Program,
        old_key: impl Fn(&Closure) -> Option<K>,
        new_key: impl Fn(&Closure) -> Option<K>,
    ) {
        let mut groups: BTreeMap<K, [Vec<&Closure>; 2]> = BTreeMap::new();
        let olds =
            old.closures.iter().filter(|c| !self.found.contains_key(c.pointer.fn_name())).map(|c| (0, old_key(c), c));
        let news =
            new.closures.iter().filter(|c| !self.taken.contains(c.pointer.fn_name())).map(|c| (1, new_key(c), c));
        for (side, key, closure) in olds.chain(news) {
            key.into_iter().for_each(|key| groups.entry(key).or_default()[side].push(closure));
        }
        for [mut olds, mut news] in groups.into_values().filter(|[olds, news]| olds.len() == news.len()) {
            [&mut olds, &mut news].into_iter().for_each(|side| side.sort_by_key(|closure| closure.position));
            self.taken.extend(news.iter().map(|closure| closure.pointer.fn_name()));
            self.found.extend(olds.into_iter().map(|closure| closure.pointer.fn_name()).zip(news));
        }
    }
}
