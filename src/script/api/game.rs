//! Time and scenes.

use rhai::{Dynamic, FnPtr, Map, NativeCallContext};

use crate::base::{Result, fault};
use crate::script::declare::Raw;
use crate::script::rewrite::OPTIONAL;
use crate::script::{Api, Live, Request, ok};
use crate::world::Ending;

pub fn declare(api: &mut Api) {
    api.function("frame()", "Steps done since the game began or restarted.", "frame() % 60 == 0", |live: &mut Live| {
        live.world.steps as i64
    });
    api.function("time()", "Seconds of play: the sum of every `dt`.", "e.pos.y = sin(time())", |live: &mut Live| {
        live.world.time
    });
    api.function("fps()", "Pictures drawn in a second. 60 in tests.", "text(fps(), 16, 16)", |live: &mut Live| {
        i64::from(live.world.input.fps)
    });
    api.function("args()", "The strings after `--` on the command line.", "args().len()", |live: &mut Live| {
        live.world.args.to_vec()
    });
    scenes(api);
    language(api);
}

fn scenes(api: &mut Api) {
    let request = |live: &mut Live, function| {
        live.request = Some(Request::Scene(live.callable(function, 0)?));
        ok(())
    };
    api.function(
        "scene(f)",
        "When this step or set-up ends, removes every entity, timer and sound that the top level did not make, then calls `f`.",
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
            live.effects.ending = Some(Ending::Quit);
        },
    );
    api.function(
        "launch(game)",
        "Ends this game when the step ends, and plays another: a script, a folder with `main.rhai`, or a bundled game. \
         When that one quits, this one starts again.",
        r#"if key_pressed("enter") { launch("chase") }"#,
        |live: &mut Live, game: rhai::ImmutableString| {
            live.library.files.game(&game).map(|main| live.effects.ending = Some(Ending::Launch(main)))
        },
    );
    api.function(
        "dropped_file()",
        "The path of a file that was dropped on the window in this step, or `()`. The game may then read it.",
        "if dropped_file() != () { spawn(load_model(dropped_file())) }",
        |live: &mut Live| live.world.input.dropped.as_deref().map(str::to_owned),
    );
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
