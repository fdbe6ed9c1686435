//! Loading, making and playing sounds.

use std::sync::Arc;

use glam::DVec3;
use rhai::{Dynamic, ImmutableString};

use super::fields::fields;
use crate::assets::{Clip, Jingle, Tone};
use crate::base::{Choice, Positive, Result};
use crate::script::convert::mismatch;
use crate::script::{Api, Arg, Live, Options, ok};
use crate::world::{Entity, Kind, Sound};

pub fn declare(api: &mut Api) {
    api.function(
        "play(sound, options?)",
        "Plays a sound, or a built-in effect by name: `blip`, `click`, `coin`, `jump`, `shoot`, `hit`, `explosion`, \
         `power_up`, `win` or `lose`. Options: `volume`, `pitch` and `looping`; and a `pos` or a `parent` to come from, \
         fading out over `range` (40 m). It returns an entity, which lasts while it plays and which `cancel` stops.",
        r#"play("coin", #{ pitch: 1.2, parent: e })"#,
        play,
    );
    api.function(
        "load_sound(path)",
        "Reads a WAV, OGG Vorbis or MP3 file.",
        r#"load_sound("builtin:assets/chime.wav")"#,
        |live: &mut Live, path: ImmutableString| live.library.clip(&live.locate(&path)),
    );
    api.function(
        "tone(hertz, seconds, options?)",
        "A sound of one note. Options: `wave` (`sine`, `square`, `triangle`, `saw` or `noise`), the hertz to slide `to`, \
         and `fades: false` for one to loop.",
        r#"play(tone(220, 0.3, #{ wave: "square", to: 880 }))"#,
        |hertz: f64, seconds: Positive, mut options: Options| {
            let (wave, to) = (options.get("wave")?.unwrap_or_default(), options.or("to", hertz)?);
            let tone = Tone { wave, hertz: [hertz, to], seconds: *seconds, fades: options.or("fades", true)? };
            Clip::synthesized(&[options.finish(tone)?]).map(Arc::new)
        },
    );
    api.read_only("sound.seconds", "How long it is.", "tone(440, 1).seconds", |_, clip: Arc<Clip>| clip.seconds());
    fields! { api, Sound, "entity" as "let hum = play(tone(110, 1)); hum":
        volume = "0.5", "How loud a playing sound is; 1 is as recorded.";
        looping = "true", "Whether it starts again at its end.";
    }
    api.function("sounds()", "The sounds that are playing, oldest first.", "sounds().len()", |live: &mut Live| {
        live.world.voices().into_iter().map(|voice| voice.entity).collect::<Vec<_>>()
    });
}

fn play(live: &mut Live, mut sound: Dynamic, mut options: Options) -> Result<Entity> {
    let clip = match sound.read_lock::<ImmutableString>().map(|name| Jingle::parse(&name)) {
        Some(jingle) => {
            live.jingle(jingle.map_err(|error| error.with_note("for a file, write play(load_sound(path))"))?)?
        }
        None => Arg::from_script(&mut sound).map_err(|_| mismatch("a sound, or the name of an effect", &sound))?,
    };
    let (usual, pos, parent) = (Sound::default(), options.get::<DVec3>("pos")?, options.get::<Entity>("parent")?);
    let range = options.or("range", Sound::USUAL_RANGE)?;
    let sound = Sound {
        clip: Some(clip),
        volume: options.or("volume", usual.volume)?,
        pitch: Sound::checked_pitch(options.or("pitch", usual.pitch)?).map_err(|error| error.for_value("pitch"))?,
        looping: options.or("looping", false)?,
        range: (pos.is_some() || parent.is_some()).then_some(range),
        position: 0.0,
    };
    options.finish(())?;
    parent.map(|parent| live.world.traits(parent)).transpose()?;
    let entity = live.world.spawn(Kind::Sound, live.origin())?;
    live.world.set_pos(entity, pos.unwrap_or_default())?;
    live.world.change_traits(entity, |traits| traits.parent = parent)?;
    let is_skipped = live.world.is_skipping() && !sound.looping;
    live.world.attach(entity, if is_skipped { Sound { clip: None, ..sound } } else { sound });
    ok(entity)
}
