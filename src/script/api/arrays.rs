//! The array functions that Rhai lacks, and those of its own that give a wrong result without a word.

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, ImmutableString, NativeCallContext};

use crate::base::{Result, fault, memory};
use crate::script::convert::mismatch;
use crate::script::declare::{Raw, raise};
use crate::script::rewrite::IN_PLACE;
use crate::script::{Api, as_number, describe, ok};

pub fn declare(api: &mut Api) {
    api.function(
        "join(array, separator)",
        "Its items as text, with the separator between them.",
        r#"[1, 2, "go"].join(", ")"#,
        |items: Array, separator: ImmutableString| {
            memory::allow(items.len().saturating_mul(separator.len()))?;
            let text =
                |item: &Dynamic| if item.is_string() || item.is_char() { item.to_string() } else { describe(item) };
            ok(items.iter().map(text).collect::<Vec<_>>().join(&separator))
        },
    );
    api.function("sum(array)", "Its numbers added up. Integers stay integers.", "[1, 2, 3].sum()", |items: Array| {
        let total = numbers(&items)?.into_iter().fold(0.0, |sum, number| sum + number);
        let whole = items.iter().try_fold(0_i64, |sum, item| sum.checked_add(item.as_int().ok()?));
        ok(whole.map_or(Dynamic::from(total), Dynamic::from))
    });
    let extreme = |sign: f64| {
        move |items: Array| {
            let ranked = numbers(&items)?.into_iter().zip(items);
            ok(ranked.min_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0))).map(|(_, item)| item))
        }
    };
    api.function("min(array)", "Its smallest number, or `()` if it is empty.", "[3, 1.5].min()", extreme(1.0));
    api.function("max(array)", "Its largest number, or `()` if it is empty.", "[3, 1.5].max()", extreme(-1.0));
}

fn numbers(items: &Array) -> Result<Vec<f64>> {
    items.iter().map(|item| as_number(item).ok_or_else(|| mismatch("only numbers in the array", item))).collect()
}

pub fn register(engine: &mut Engine) {
    // Unless it is told that a method changes its array, Rhai lets it change a constant.
    let method = |name| FuncRegistration::new(name).with_purity(!IN_PLACE.contains(&name));
    // Rhai's own leave the array as it is when `order` returns a float, as `a.distance - b.distance` does.
    for name in ["sort", "sort_by"] {
        method(name).register_into_engine(
            engine,
            |context: NativeCallContext, items: &mut Array, order: FnPtr| -> Raw<()> {
                in_order(&context, items.clone(), &order).map(|ordered| *items = ordered)
            },
        );
    }
    for name in ["order", "order_by"] {
        engine.register_fn(name, |context: NativeCallContext, items: Array, order: FnPtr| {
            in_order(&context, items, &order)
        });
    }
    for name in ["map", "filter", "some", "all", "dedup", "reduce", "reduce_rev", "sort", "drain", "retain"] {
        method(name).register_into_engine(
            engine,
            move |context: NativeCallContext, items: &mut Array, function: ImmutableString| {
                call_by_name(&context, name, items, &function, None)
            },
        );
    }
    for name in ["reduce", "reduce_rev"] {
        method(name).register_into_engine(
            engine,
            move |context: NativeCallContext, items: &mut Array, function: ImmutableString, start: Dynamic| {
                call_by_name(&context, name, items, &function, Some(start))
            },
        );
    }
    // Rhai's own takes a string for the name of a function, if there is one, and calls that.
    engine.register_fn("index_of", |items: &mut Array, wanted: ImmutableString| {
        let is_it = |item: &Dynamic| item.read_lock::<ImmutableString>().is_some_and(|text| *text == wanted);
        items.iter().position(is_it).map_or(-1, |index| index as i64)
    });
}

/// For a string that is a reserved word, Rhai's own methods give an error that has no line and that `try` cannot catch.
fn call_by_name(
    context: &NativeCallContext,
    method: &str,
    items: &mut Array,
    function: &str,
    mut start: Option<Dynamic>,
) -> Raw {
    let pointer = FnPtr::new(function).map_err(|_| raise(fault!("\"{function}\" is not the name of a function")))?;
    let (mut array, mut pointer) = (Dynamic::from(std::mem::take(items)), Dynamic::from(pointer));
    let mut arguments: Vec<&mut Dynamic> = [&mut array, &mut pointer].into_iter().chain(&mut start).collect();
    let result = context.call_native_fn_raw(method, true, &mut arguments);
    *items = array.into_array().unwrap_or_default();
    result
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
