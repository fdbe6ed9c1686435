//! Rhai's functions that can make a huge value in one call. Each is refused if there is no room for its result.
//!
//! Rhai's own size limits measure a whole value again at every change, which is hundreds of times slower.

use std::any::TypeId;
use std::cell::LazyCell;
use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, ImmutableString, NativeCallContext, Position};

use crate::base::memory;
use crate::script::declare::raise;
use crate::script::{Copier, Globals};

/// A piece of a string, as an item of an array.
const PIECE: usize = 64;

fn whole(value: &Dynamic) -> usize {
    value.as_int().map_or(0, |number| number.max(0) as usize)
}

fn length(value: &Dynamic) -> usize {
    value.read_lock::<ImmutableString>().map_or(4, |text| text.len())
}

fn occurrences(text: &Dynamic, part: &Dynamic) -> usize {
    text.read_lock::<ImmutableString>().map_or(0, |text| text.matches(&part.to_string()).count())
}

fn size(value: &Dynamic) -> usize {
    let globals = Globals::default();
    let mut copier = Copier::new(&globals);
    drop(copier.copy(value));
    // Copies of a string share it.
    match (value.is_string(), copier.was_cut_short) {
        (true, _) => size_of::<Dynamic>(),
        (_, true) => usize::MAX >> 24,
        _ => copier.bytes,
    }
}

pub fn register(engine: &mut Engine) {
    let [array, blob, text] = [TypeId::of::<Array>(), TypeId::of::<Blob>(), TypeId::of::<ImmutableString>()];
    let [int, letter, any] = [TypeId::of::<i64>(), TypeId::of::<char>(), TypeId::of::<Dynamic>()];
    // Registering a function hides Rhai's own, so that is called in an engine which has nothing else.
    let plain = Rc::new(LazyCell::new(Engine::new));
    let mut guard = |name: &'static str, kinds: &[TypeId], bytes: fn(&[&mut Dynamic]) -> usize| {
        let plain = plain.clone();
        engine.register_raw_fn(name, kinds, move |_, arguments| {
            memory::allow(bytes(arguments)).map_err(raise)?;
            let runtime = plain.new_global_runtime_state();
            NativeCallContext::new_with_all_fields(&plain, name, None, &runtime, Position::NONE)
                .call_native_fn_raw(name, true, arguments)
        });
    };
    guard("pad", &[array, int, any], |given| whole(given[1]).saturating_mul(size(given[2])));
    guard("pad", &[blob, int, int], |given| whole(given[1]));
    guard("blob", &[int], |given| whole(given[0]));
    guard("blob", &[int, int], |given| whole(given[0]));
    guard("to_array", &[blob], |given| given[0].read_lock::<Blob>().map_or(0, |blob| 16 * blob.len()));
    guard("to_chars", &[text], |given| 16 * length(given[0]));
    guard("split", &[text], |given| {
        PIECE * given[0].read_lock::<ImmutableString>().map_or(0, |text| text.split_whitespace().count())
    });
    guard("to_json", &[TypeId::of::<rhai::Map>()], |given| size(given[0]));
    for part in [text, letter] {
        guard("pad", &[text, int, part], |given| whole(given[1]).saturating_mul(2));
        guard("replace", &[text, part, text], |given| occurrences(given[0], given[1]).saturating_mul(length(given[2])));
        for name in ["split", "split_rev"] {
            guard(name, &[text, part], |given| PIECE * occurrences(given[0], given[1]));
            guard(name, &[text, part, int], |given| PIECE * occurrences(given[0], given[1]).min(whole(given[2])));
        }
    }
}
