//! Time, scenes, timers, chance and files.

use std::any::TypeId;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map, NativeCallContext};

use crate::base::{Amount, Result, bail, fault};
use crate::script::declare::{EntryKind, Raw, in_use};
use crate::script::rewrite::OPTIONAL;
use crate::script::{Api, Live, Request, ok};
use crate::world::{Entity, Kind, STEP, Timer};

pub fn declare(api: &mut Api) {
    api.function("frame()", "Steps done since the game began or restarted.", "frame() % 60 == 0", |live: &mut Live| {
        live.world.steps as i64
    });
    api.function("time()", "Seconds of play: `frame() / 60.0`.", "e.pos.y = sin(time())", |live: &mut Live| {
        live.world.steps as f64 * STEP
    });
    api.function("fps()", "Pictures drawn in a second. 60 in tests.", "text(fps(), 16, 16)", |live: &mut Live| {
        i64::from(live.world.input.fps)
    });
    api.function("args()", "The strings after `--` on the command line.", "args().len()", |live: &mut Live| {
        live.world.args.to_vec()
    });
    api.function(
        "read_text(path)",
        "The contents of a text file.",
        r#"read_text("builtin:fonts/LICENSE").split("\n")"#,
        |live: &mut Live, path: ImmutableString| ok(live.library.text(&live.locate(&path))?.text.clone()),
    );
    scenes(api);
    timers(api);
    chance(api);
    language(api);
}

fn scenes(api: &mut Api) {
    let request = |live: &mut Live, function| {
        live.request = Some(Request::Scene(live.callable(function)?));
        ok(())
    };
    api.function(
        "scene(f)",
        "When this step or set-up ends, removes every entity and timer that the top level did not make, then calls `f`.",
        "scene(|| spawn(sphere(1)))",
        request,
    );
    api.function(
        "scene(f, arg)",
        "The same, passing `arg` to `f`.",
        "scene(|size| spawn(cube(size)), 2)",
        move |live: &mut Live, mut function: FnPtr, argument: Dynamic| {
            function.add_curry(argument);
            request(live, function)
        },
    );
    api.function(
        "restart()",
        "Starts the game again when this step ends. Saves are kept.",
        r#"if key_pressed("r") { restart() }"#,
        |live: &mut Live| live.request = Some(Request::Restart),
    );
    api.function(
        "quit()",
        "Ends the game when this step ends.",
        r#"if key_pressed("escape") { quit() }"#,
        |live: &mut Live| {
            live.effects.quit = true;
        },
    );
}

fn timers(api: &mut Api) {
    let start = |repeats: bool| {
        move |live: &mut Live, seconds: Amount, function: FnPtr| {
            let function = live.callable(function)?;
            let timer = live.world.spawn(Kind::Timer, live.origin())?;
            live.world.attach(timer, Timer { seconds, repeats, elapsed: 0.0 });
            live.attached.insert(timer, function.into());
            ok(timer)
        }
    };
    api.function(
        "after(seconds, f)",
        "Calls `f` once, later. Returns the timer.",
        "after(2, || e.despawn())",
        start(false),
    );
    api.function(
        "every(seconds, f)",
        "Calls `f` again and again. Returns the timer.",
        "every(1, || e.yaw += 1)",
        start(true),
    );
    api.function(
        "entity.cancel()",
        "Stops a timer. `alive` tells whether one is still waiting.",
        "after(2, || quit()).cancel()",
        |live: &mut Live, timer: Entity| {
            if live.world.is_alive(timer) {
                live.world.component::<Timer>(timer)?;
            }
            live.world.despawn(timer)
        },
    );
}

fn chance(api: &mut Api) {
    let below = |live: &mut Live, count: usize| (live.random() * count as f64) as usize;
    api.function("random()", "A float from 0 up to 1.", "random() < 0.5", Live::random);
    api.function(
        "random(low, high)",
        "A float from `low` up to `high`.",
        "random(-5, 5)",
        |live: &mut Live, low: f64, high: f64| low + (high - low) * live.random(),
    );
    api.function(
        "random_int(low, high)",
        "An integer from `low` to `high`, both included.",
        "random_int(1, 6)",
        |live: &mut Live, low: i64, high: i64| {
            if low > high {
                bail!("`low` is {low}, which is above `high`, {high}");
            }
            let offset = (live.random() * (high.abs_diff(low) as f64 + 1.0)) as u64;
            Ok(low.saturating_add_unsigned(offset).min(high))
        },
    );
    api.function(
        "pick(array)",
        "One item, at random.",
        r#"pick(["red", "gold"])"#,
        move |live: &mut Live, mut items: Array| {
            if items.is_empty() {
                bail!("there is nothing to pick from an empty array");
            }
            Ok(items.swap_remove(below(live, items.len())))
        },
    );
    api.document(
        EntryKind::Function,
        "array.shuffle()",
        "Puts the items in a random order.",
        "let cards = [1, 2, 3]; cards.shuffle()",
    );
    api.bind_raw("shuffle", &[TypeId::of::<Array>()], false, move |live, arguments| {
        let mut items = arguments[0].write_lock::<Array>().ok_or_else(in_use)?;
        (1..items.len()).rev().for_each(|last| items.swap(last, below(live, last + 1)));
        Ok(Dynamic::UNIT)
    });
}

/// What Rhai has that would break replays, and what the rewriter calls.
fn language(api: &mut Api) {
    let refuse = |hint: &str| -> Result<()> { Err(fault!("scripts cannot use the real clock").with_hint(hint)) };
    api.also("timestamp", move || refuse("`time()` gives the seconds of play"));
    let sleep =
        move || refuse("`after(seconds, f)` waits without stopping the game").map_err(crate::script::declare::raise);
    api.engine.register_fn("sleep", move |_: i64| sleep()).register_fn("sleep", move |_: f64| sleep());

    let optional = |context: NativeCallContext, owner: &mut Dynamic, name: &str| -> Raw {
        if let Some(map) = owner.read_lock::<Map>() {
            return Ok(map.get(name).map_or(Dynamic::UNIT, Dynamic::flatten_clone));
        }
        context.call_native_fn_raw(format!("get${name}"), true, &mut [owner])
    };
    api.engine.register_fn(OPTIONAL, optional);
}
