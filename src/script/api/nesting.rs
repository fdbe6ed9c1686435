//! Printing and comparing arrays and maps. Rhai's own versions recurse until the stack runs out.

use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use crate::base::memory;
use crate::script::copy::{DEEPEST, too_deep};
use crate::script::declare::{Raw, raise};
use crate::script::watchdog::DEEPEST_CALLS;

fn descend(context: &NativeCallContext) -> Raw<()> {
    memory::allow(0).map_err(raise)?;
    if context.call_level() > DEEPEST_CALLS + 2 * DEEPEST { Err(raise(too_deep("this value"))) } else { Ok(()) }
}

fn show(context: &NativeCallContext, item: &mut Dynamic) -> Raw<ImmutableString> {
    descend(context)?;
    Ok(context.call_native_fn_raw("to_debug", true, &mut [item])?.into_immutable_string().unwrap_or_default())
}

fn are_equal<'a>(
    context: &NativeCallContext,
    pairs: impl Iterator<Item = (&'a mut Dynamic, &'a mut Dynamic)>,
) -> Raw<bool> {
    descend(context)?;
    for (a, b) in pairs {
        // Values of different types that nothing compares are unequal.
        let are_alike = a.type_id() == b.type_id();
        match context.call_native_fn_raw("==", true, &mut [a, b]) {
            Err(error) if are_alike || !matches!(*error, rhai::EvalAltResult::ErrorFunctionNotFound(..)) => {
                return Err(error);
            }
            Ok(answer) if answer.as_bool() == Ok(true) => {}
            _ => return Ok(false),
        }
    }
    Ok(true)
}

pub fn register(engine: &mut Engine) {
    let array = |context: NativeCallContext, items: &mut Array| -> Raw<String> {
        Ok(format!("[{}]", items.iter_mut().map(|item| show(&context, item)).collect::<Raw<Vec<_>>>()?.join(", ")))
    };
    let map = |context: NativeCallContext, map: &mut Map| -> Raw<String> {
        let entries = map.iter_mut().map(|(key, item)| Ok(format!("{key:?}: {}", show(&context, item)?)));
        Ok(format!("#{{{}}}", entries.collect::<Raw<Vec<_>>>()?.join(", ")))
    };
    let module = &mut rhai::Module::new();
    let pure = |name: &str| rhai::FuncRegistration::new(name).with_purity(true);
    for name in ["print", "debug", "to_string", "to_debug"] {
        pure(name).set_into_module(module, array);
        pure(name).set_into_module(module, map);
    }
    for (name, wanted) in [("==", true), ("!=", false)] {
        pure(name).set_into_module(
            module,
            move |context: NativeCallContext, a: &mut Array, mut b: Array| -> Raw<bool> {
                Ok(wanted == (a.len() == b.len() && are_equal(&context, a.iter_mut().zip(&mut b))?))
            },
        );
        pure(name).set_into_module(module, move |context: NativeCallContext, a: &mut Map, mut b: Map| -> Raw<bool> {
            Ok(wanted == (a.keys().eq(b.keys()) && are_equal(&context, a.values_mut().zip(b.values_mut()))?))
        });
    }
    engine.register_global_module(std::mem::take(module).into());
}
