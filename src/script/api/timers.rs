//! Timers, tweens and sequences.

use glam::DVec3;
use rhai::{Dynamic, FnPtr};

use crate::base::{Amount, Result};
use crate::script::convert::{Splat, mismatch};
use crate::script::{Api, Arg, Live, Options, ok};
use crate::world::{Easing, Entity, Kind, Lens, Schedule, Sound, Tweened};

fn start(live: &mut Live, seconds: Amount, schedule: Schedule, function: FnPtr) -> Result<Entity> {
    let function = live.callable(function, matches!(schedule, Schedule::Throughout(_)).into())?;
    let timer = live.world.start_timer(seconds, schedule, live.origin())?;
    live.attached.insert(timer, function.into());
    Ok(timer)
}

pub fn declare(api: &mut Api) {
    let timer =
        |schedule| move |live: &mut Live, seconds: Amount, function: FnPtr| start(live, seconds, schedule, function);
    api.function(
        "after(seconds, f)",
        "Calls `f` once, later. Returns the timer.",
        "after(2, || e.despawn())",
        timer(Schedule::Once),
    );
    api.function(
        "every(seconds, f)",
        "Calls `f` again and again; with 0, once in each step.",
        "every(1, || e.yaw += 1)",
        timer(Schedule::Repeat),
    );
    api.function(
        "during(seconds, f, easing?)",
        "Calls `f(t)` in each step, with `t` rising to exactly 1. The easing is one of those of `ease`.",
        r#"during(2, |t| fog.start = 50 * t, "in_out")"#,
        |live: &mut Live, seconds: Amount, function: FnPtr, easing: Option<Easing>| {
            start(live, seconds, Schedule::Throughout(easing.unwrap_or_default()), function)
        },
    );
    api.function(
        "entity.tween(properties, seconds, options?)",
        "Moves any of `pos`, `scale`, `yaw`, `pitch`, `roll`, `rotation`, `color`, `intensity`, `fov` and `volume` to new \
         values, taking over from any older tween of them. Options: `ease` (`in_out`), and either a function to \
         call `then`, or `repeat`: `loop` starts again for ever, and `bounce` goes back and forth.",
        r#"e.tween(#{ pos: vec3(0, 3, 0), color: "gold" }, 0.5, #{ ease: "back" })"#,
        tween,
    );
    api.function(
        "sequence(steps)",
        "A cut-scene: an array of functions to call in turn, and of seconds to wait between them.",
        "sequence([|| e.tween(#{ yaw: 1 }, 2), 2, || e.despawn()])",
        sequence,
    );
    api.function(
        "entity.skip()",
        "Finishes a sequence within this step: the rest of its functions are called, their tweens and timers end at \
         once, and their sounds are not heard.",
        "sequence([5, || e.despawn()]).skip()",
        |live: &mut Live, sequence: Entity| live.world.skip(sequence),
    );
    api.function(
        "entity.cancel()",
        "Stops a timer, tween, sequence, listener or sound. `alive` tells whether one is still going.",
        "after(2, || quit()).cancel()",
        |live: &mut Live, entity: Entity| {
            if live.world.is_alive(entity) && !matches!(live.world.kind(entity), Kind::Timer | Kind::Sound) {
                crate::base::bail!("this entity is not a timer; `despawn` removes it");
            }
            live.world.despawn(entity)
        },
    );
}

fn tween(live: &mut Live, entity: Entity, mut to: Options, seconds: Amount, mut options: Options) -> Result<Entity> {
    let targets = [
        to.get("pos")?.map(Tweened::Pos),
        to.get("scale")?.map(|Splat(scale): Splat<DVec3>| Tweened::Scale(scale)),
        to.get("yaw")?.map(Tweened::Yaw),
        match live.world.kind(entity) {
            Kind::Sound => {
                to.get("pitch")?.map(Sound::checked_pitch).transpose()?.map(|pitch| Tweened::SoundPitch(*pitch))
            }
            _ => to.get("pitch")?.map(Tweened::Pitch),
        },
        to.get("roll")?.map(Tweened::Roll),
        to.get("rotation")?.map(Tweened::Rotation),
        to.get("color")?.map(Tweened::Color),
        to.get("intensity")?.map(|amount: Amount| Tweened::Intensity(*amount)),
        to.get("fov")?.map(Lens::checked_fov).transpose()?.map(Tweened::Fov),
        to.get("volume")?.map(|amount: Amount| Tweened::Volume(*amount)),
    ];
    let targets: Vec<Tweened> = to.finish(targets)?.into_iter().flatten().collect();
    let then = options.get("then")?.map(|function| live.callable(function, 0)).transpose()?;
    let easing = options.or("ease", Easing::InOut)?;
    let repeat = options.get("repeat")?;
    if repeat.is_some() && then.is_some() {
        crate::base::bail!("a tween that repeats has no end at which to call `then`");
    }
    let tween = live.world.start_tween(entity, &targets, seconds, options.finish((easing, repeat))?, live.origin())?;
    live.attached.extend(then.map(|function| (tween, function.into())));
    Ok(tween)
}

fn sequence(live: &mut Live, steps: Vec<Dynamic>) -> Result<Entity> {
    let (mut clock, mut times, mut functions) = (0.0, Vec::new(), Vec::new());
    for mut step in steps {
        if step.is_fnptr() {
            times.push(clock);
            functions.push(Dynamic::from(live.callable(step.cast(), 0)?));
        } else if step.is_int() || step.is_float() {
            clock += *Amount::from_script(&mut step)?;
        } else {
            return Err(mismatch("a function, such as `|| door.despawn()`, or seconds to wait", &step));
        }
    }
    let (sequence, actions) = live.world.start_sequence(&times, clock, live.origin())?;
    live.attached.extend(actions.into_iter().zip(functions));
    ok(sequence)
}
