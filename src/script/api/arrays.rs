//! Replaces the array functions of Rhai that give a wrong result without a word.

use rhai::{Array, Dynamic, Engine, FnPtr, ImmutableString, NativeCallContext};

use crate::base::fault;
use crate::script::declare::{Raw, raise};
use crate::script::{as_number, describe};

pub fn register(engine: &mut Engine) {
    // Rhai's own leave the array as it is when `order` returns a float, as `a.distance - b.distance` does.
    for name in ["sort", "sort_by"] {
        engine.register_fn(name, |context: NativeCallContext, items: &mut Array, order: FnPtr| -> Raw<()> {
            in_order(&context, items.clone(), &order).map(|ordered| *items = ordered)
        });
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |context: NativeCallContext, items: Array, order: FnPtr| {
            in_order(&context, items, &order)
        });
    }
    // Rhai's own takes a string for the name of a function, if there is one, and calls that.
    engine.register_fn("index_of", |items: &mut Array, wanted: ImmutableString| {
        let is_it = |item: &Dynamic| item.read_lock::<ImmutableString>().is_some_and(|text| *text == wanted);
        items.iter().position(is_it).map_or(-1, |index| index as i64)
    });
}

fn in_order(context: &NativeCallContext, items: Array, order: &FnPtr) -> Raw<Array> {
    sorted(items, &|a, b| {
        let answer = order.call_raw(context, None, [a.clone(), b.clone()])?;
        let error = || fault!("the function that `sort` calls must return a number, not {}", describe(&answer));
        answer.as_bool().ok().or_else(|| Some(as_number(&answer)? < 0.0)).ok_or_else(error).map_err(raise)
    })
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
