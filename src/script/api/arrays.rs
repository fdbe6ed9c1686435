//! Replaces the array functions of Rhai that give a wrong result without a word.

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext};

use crate::base::fault;
use crate::script::declare::{Raw, raise};
use crate::script::describe;

pub fn register(engine: &mut Engine) {
    // Rhai's own leaves the array as it is when `order` returns a float, as `a.distance - b.distance` does.
    engine.register_fn("sort", |context: NativeCallContext, items: &mut Array, order: FnPtr| -> Raw {
        let comes_first = |a: &Dynamic, b: &Dynamic| -> Raw<bool> {
            let answer = order.call_raw(&context, None, [a.clone(), b.clone()])?;
            let by_sign = || answer.as_float().or_else(|_| answer.as_int().map(|n| n as f64)).map(|n| n < 0.0);
            let error = |_| fault!("the function that `sort` calls must return a number, not {}", describe(&answer));
            answer.as_bool().or_else(|_| by_sign()).map_err(error).map_err(raise)
        };
        *items = sorted(items.clone(), &comes_first)?;
        Ok(Dynamic::UNIT)
    });
    // Rhai's own takes a string for the name of a function, if there is one, and calls that.
    engine.register_fn("index_of", |items: &mut Array, wanted: ImmutableString| {
        let is_it = |item: &Dynamic| item.read_lock::<ImmutableString>().is_some_and(|text| *text == wanted);
        items.iter().position(is_it).map_or(-1, |index| index as i64)
    });
}

/// A stable merge sort. The standard one cannot fail, and panics on an inconsistent order.
fn sorted(mut items: Array, comes_first: &impl Fn(&Dynamic, &Dynamic) -> Raw<bool>) -> Raw<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let mut late = sorted(items.split_off(items.len() / 2), comes_first)?.into_iter().peekable();
    let mut merged = Array::new();
    for early in sorted(items, comes_first)? {
        while late.peek().map_or(Ok(false), |next| comes_first(next, &early))? {
            merged.extend(late.next());
        }
        merged.push(early);
    }
    merged.extend(late);
    Ok(merged)
}
