//! The test functions that play the game.

use glam::dvec2;
use rhai::ImmutableString;

use super::{Rig, TestOptions};
use crate::base::{Fraction, Location, count};
use crate::script::{Api, Live, ok};
use crate::world::{Control, Ending, Keys};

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
                running.session.seek(tick - steps as u64);
                running.input.take();
                running.was_rewound = true;
            }
            ok(())
        }),
    );
    api.function(
        "restart_with(args)",
        "Starts the test's game afresh, with these strings for `args()`.",
        r#"restart_with(["hard"])"#,
        with!(rig, move |args: Vec<ImmutableString>| {
            let (machine, version, options) = {
                let mut running = rig.running()?;
                running.flush();
                (running.machine.clone(), running.session.game.version().clone(), running.options.clone())
            };
            rig.start(
                &machine,
                &version,
                &TestOptions { args: args.iter().map(ToString::to_string).collect(), ..options },
            )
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
            let side = |what, length| count(what, length, 1..=8192).map(|length| length as f64);
            rig.running()?.input.screen = dvec2(side("the width", width)?, side("the height", height)?);
            ok(())
        }),
    );
    devices(api, rig);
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
