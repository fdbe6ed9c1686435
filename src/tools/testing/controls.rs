//! The test functions that play the game.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::dvec2;
use rhai::{Dynamic, ImmutableString, Map};

use super::Rig;
use crate::base::{Diagnostic, Fraction, Location, Result, count, fault};
use crate::script::{Api, Arg, Live, Options, ok};
use crate::world::{Control, Ending, Input, Keys, Restart, SaveKey, World};

/// Gives a closure its own handle on the rig.
macro_rules! with {
    ($rig:ident, $closure:expr) => {{
        let $rig = $rig.clone();
        $closure
    }};
}
pub(super) use with;

pub fn declare(api: &mut Api, rig: &Rig) {
    api.function(
        "step(n?)",
        "Runs the game for `n` steps, or one.",
        "step(60)",
        with!(rig, move |steps: Option<i64>| {
            rig.running()?.step(count("the number of steps", steps.unwrap_or(1), 0..=i32::MAX as usize)?)
        }),
    );
    api.function(
        "rewind(n)",
        "Goes back `n` steps. Keys that the test holds stay held.",
        "step(10); rewind(4)",
        with!(rig, move |steps: i64| {
            let running = &mut *rig.running()?;
            let (tick, first) = (running.session.tick(), *running.session.timeline.span().start());
            let steps = count("the number of steps to rewind", steps, 0..=(tick - first) as usize)?;
            if steps > 0 {
                running.flush();
                running.session.note_outside_change();
                crate::base::clock::uncounted(|| running.session.seek(tick - steps as u64));
                running.input.take();
                running.was_rewound = true;
            }
            ok(())
        }),
    );
    api.function(
        "restart_with(start)",
        "Starts the test's game afresh, with an array of strings for `args()`, or with a map of any of `args`, `seed`, \
         the screen's `size`, and `saves` as JSON text.",
        r#"restart_with(#{ args: ["hard"], seed: 7, saves: `{"best": 12}` })"#,
        with!(rig, move |mut start: Dynamic| {
            if start.is_array() {
                start = Map::from_iter([("args".into(), start)]).into();
            }
            let (machine, version, options) = {
                let mut running = rig.running()?;
                running.flush();
                (running.machine.clone(), running.session.game.version().clone(), running.options.clone())
            };
            rig.start_in(fresh_world(Options::from_script(&mut start)?)?, &machine, &version, &options)
        }),
    );
    api.function(
        "restart_key(what)",
        "Makes the next step a restart of the `scene` or the `game`, as F10 and Shift+F10 do.",
        r#"restart_key("scene"); step()"#,
        with!(rig, move |what: ImmutableString| {
            rig.running()?.input.restart = Some(match what.as_str() {
                "scene" => Restart::Scene,
                "game" => Restart::Game,
                _ => {
                    return Err(Diagnostic::unknown(format!("there is no restart `{what}`"), &what, ["scene", "game"]));
                }
            });
            Ok(())
        }),
    );
    api.function(
        "has_quit()",
        "Whether the game has called `quit`.",
        "assert(!has_quit())",
        with!(rig, move || {
            let mut running = rig.running()?;
            running.flush();
            ok(running.ending == Some(Ending::Quit))
        }),
    );
    api.function(
        "hud_text()",
        "Every text that the last step showed, a line each.",
        r#"hud_text().contains("Score")"#,
        |live: &mut Live| live.world.sketch.text(),
    );
    api.function(
        "resize(width, height)",
        "Changes the screen from the next step.",
        "resize(640, 480)",
        with!(rig, move |width: i64, height: i64| {
            let side = |what, length| count(what, length, 1..=Input::LONGEST_SIDE).map(|length| length as f64);
            rig.running()?.input.screen = dvec2(side("the width", width)?, side("the height", height)?);
            ok(())
        }),
    );
    devices(api, rig);
}

fn fresh_world(mut start: Options) -> Result<World> {
    let args = start.or("args", Vec::<ImmutableString>::new())?.iter().map(ToString::to_string).collect();
    let (seed, size) =
        (start.get::<i64>("seed")?.map_or(Rig::SEED, i64::cast_unsigned), start.or("size", Rig::SCREEN)?);
    size.to_array()
        .iter()
        .try_for_each(|side| count("each side of `size`", *side as i64, 1..=Input::LONGEST_SIDE).map(drop))?;
    let saves: BTreeMap<String, serde_json::Value> =
        serde_json::from_str(&start.or("saves", ImmutableString::from("{}"))?)
            .map_err(|error| fault!("`saves` must be a JSON object: {error}"))?;
    let saves = saves.into_iter().map(|(name, value)| (SaveKey::file(&name).unwrap_or(SaveKey::Value(name)), value));
    start.finish(World::new(seed, Input::new(size), Arc::new(saves.collect()), args))
}

fn devices(api: &mut Api, rig: &Rig) {
    api.function(
        "press(key)",
        "Holds down a key, a mouse button or a pad's control, which plugs that pad in.",
        r#"press("w")"#,
        with!(rig, move |control: Control| { rig.running().map(|mut running| running.input.operate(control, 1.0)) }),
    );
    api.function(
        "release(key)",
        "Lets it go.",
        r#"release("w")"#,
        with!(rig, move |control: Control| { rig.running().map(|mut running| running.input.operate(control, 0.0)) }),
    );
    let tap = with!(rig, move |control: Control| {
        let mut running = rig.running()?;
        running.input.operate(control, 1.0);
        running.input.operate(control, 0.0);
        running.step(1)
    });
    api.function("tap(key)", "Presses and releases it, and runs one step.", r#"tap("space")"#, tap.clone());
    api.function(
        "move_mouse(dx, dy)",
        "Moves the mouse by so many pixels.",
        "move_mouse(100, 0)",
        with!(rig, move |x: f64, y: f64| {
            let input = &mut rig.running()?.input;
            input.mouse_delta += dvec2(x, y);
            input.mouse = (input.mouse + dvec2(x, y)).clamp(glam::DVec2::ZERO, input.screen);
            ok(())
        }),
    );
    let point_at = with!(rig, move |x: f64, y: f64| rig.running().map(|mut running| running.input.mouse = dvec2(x, y)));
    api.function(
        "place_mouse(x, y)",
        "Puts the pointer somewhere, with no `mouse_delta`.",
        "place_mouse(20, 20)",
        point_at.clone(),
    );
    api.function(
        "click()",
        "Taps the left button.",
        "click()",
        with!(tap, move || tap(Control::Keys(Keys::MOUSE_LEFT))),
    );
    api.function("click(x, y)", "Taps it at a point.", "click(20, 20)", move |x: f64, y: f64| {
        point_at(x, y).and_then(|()| tap(Control::Keys(Keys::MOUSE_LEFT)))
    });
    api.function(
        "scroll(notches)",
        "Turns the wheel.",
        "scroll(-2)",
        with!(rig, move |notches: f64| { rig.running().map(|mut running| running.input.wheel += notches) }),
    );
    api.function(
        "press(key, amount)",
        "Holds a trigger or a direction of a stick part way.",
        r#"press("pad_left_stick_up", 0.6)"#,
        with!(rig, move |control: Control, amount: Fraction| {
            rig.running().map(|mut running| running.input.operate(control, *amount))
        }),
    );
    api.function(
        "launched()",
        "The name of the game that `launch` was last asked for, or `()`.",
        "assert_eq(launched(), ())",
        with!(rig, move || {
            let mut running = rig.running()?;
            running.flush();
            ok(if let Some(Ending::Launch(main)) = &running.ending { Some(main.game_name()) } else { None })
        }),
    );
    api.function(
        "drop_file(path)",
        "Drops a file that the game may read on the window, for `dropped_file` in the next step.",
        r#"drop_file("builtin:assets/leaf.png")"#,
        with!(rig, move |path: ImmutableString| {
            let mut running = rig.running()?;
            let library = running.session.game.version().library.clone();
            let file = library.files.locate(&path);
            // Otherwise a test could allow itself any file.
            library.files.read(&file, None).0?;
            running.input.dropped = Some(if let Location::Disk(file) = file {
                file.to_string_lossy().into()
            } else {
                path.as_str().into()
            });
            ok(())
        }),
    );
    api.function(
        "type_text(text)",
        "Types text, for `typed` in the next step.",
        r#"type_text("Zoë")"#,
        with!(rig, move |text: ImmutableString| {
            rig.running().map(|mut running| running.input.typed.push_str(&text))
        }),
    );
}
