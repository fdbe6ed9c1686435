//! What reaches the sound device, recorded by SDL's `disk` driver.

use std::f32::consts::TAU;
use std::time::Instant;

use crate::support::{PATIENCE, Playing, Project, game};

const RATE: f32 = 48_000.0;
/// The bell in `assets/`, as `oggenc -q0` and `lame -b 32` encode it.
const ENCODED: [(&str, &[u8]); 2] =
    [("bell.ogg", include_bytes!("../data/chime.ogg")), ("bell.mp3", include_bytes!("../data/chime.mp3"))];
const BELL_HERTZ: f32 = 660.0;

fn playing_on(driver: &str, project: Project) -> Playing {
    let mut command = project.command("run main.rhai --headless --size 64x36");
    command.env("SDL_AUDIODRIVER", driver).env("SDL_DISKAUDIOFILE", project.path("../heard.raw"));
    Playing::start(project, command)
}

fn recorded(setup: &str) -> Playing {
    playing_on("disk", Project::new(&game(setup, "", "on")))
}

/// The amplitude of one pitch in the last tenth of a second, on the left and on the right.
fn levels(playing: &Playing, hertz: f32) -> Option<[f32; 2]> {
    let bytes = std::fs::read(playing.project.path("../heard.raw")).ok()?;
    let frames = bytes.as_chunks::<4>().0.as_chunks::<2>().0.last_chunk::<4800>()?;
    Some([0, 1].map(|side| {
        let turned = frames.iter().enumerate().map(|(index, frame)| {
            glam::Vec2::from_angle(TAU * hertz * index as f32 / RATE) * f32::from_ne_bytes(frame[side])
        });
        turned.sum::<glam::Vec2>().length() * 2.0 / frames.len() as f32
    }))
}

#[track_caller]
fn hears(playing: &mut Playing, hertz: f32, wanted: impl Fn([f32; 2]) -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !levels(playing, hertz).is_some_and(&wanted) {
        assert!(Instant::now() < deadline, "heard {:?}; {:?}", levels(playing, hertz), playing.log.last());
        playing.listen(30);
    }
}

fn loud([left, right]: [f32; 2]) -> bool {
    left > 0.05 && right > 0.05
}

fn silent([left, right]: [f32; 2]) -> bool {
    left < 0.002 && right < 0.002
}

#[test]
fn a_loop_follows_edits_to_its_pitch_and_volume_and_stops_with_its_line() {
    let line = "play(tone(500, 1, #{ fades: false }), #{ looping: true, pitch: 1, volume: 1 });";
    let mut playing = recorded(line);
    hears(&mut playing, 500.0, loud);
    playing.edit("pitch: 1,", "pitch: 2,");
    hears(&mut playing, 500.0, silent);
    hears(&mut playing, 1000.0, loud);
    let full = (0..5).map(|_| (playing.listen(50), levels(&playing, 1000.0).unwrap()[0]).1).fold(0.0, f32::max);
    playing.edit("volume: 1", "volume: 0.25");
    hears(&mut playing, 1000.0, |[left, _]| (left / full - 0.25).abs() < 0.01);
    playing.edit("play(", "// play(");
    hears(&mut playing, 1000.0, silent);
}

#[test]
fn a_sound_comes_from_the_side_where_it_is() {
    let mut playing =
        recorded("play(tone(500, 1, #{ fades: false }), #{ looping: true, pos: camera.pos + vec3(3, 0, 0) });");
    hears(&mut playing, 500.0, |[left, right]| right > 0.05 && left < right / 2.0);
    playing.edit("vec3(3,", "vec3(-3,");
    hears(&mut playing, 500.0, |[left, right]| left > 0.05 && right < left / 2.0);
}

#[test]
fn ogg_and_mp3_files_are_heard_at_their_pitch() {
    for (name, bytes) in ENCODED {
        let script = game(&format!("play(load_sound({name:?}), #{{ looping: true }});"), "", "on");
        hears(&mut playing_on("disk", Project::new(&script).with(name, bytes)), BELL_HERTZ, loud);
    }
}

#[test]
fn saving_a_wav_file_changes_what_is_playing() {
    let wav = include_bytes!("../../assets/chime.wav");
    let script = game("play(load_sound(\"bell.wav\"), #{ looping: true });", "", "on");
    let mut playing = playing_on("disk", Project::new(&script).with("bell.wav", wav));
    hears(&mut playing, BELL_HERTZ, loud);
    // The same samples, with twice the sample rate and byte rate in the header.
    playing.save("bell.wav", [&wav[..24], &44_100_u32.to_le_bytes(), &88_200_u32.to_le_bytes(), &wav[32..]].concat());
    playing.applied();
    hears(&mut playing, 2.0 * BELL_HERTZ, loud);
}

#[test]
fn with_no_device_the_game_goes_on_and_sounds_still_end() {
    let script = game("let coin = play(\"coin\");", "", "${coin.alive}");
    let mut playing = playing_on("none", Project::new(&script));
    assert_eq!(playing.state(), "true");
    playing.wait_for("state false");
}

#[test]
fn a_file_that_is_not_a_sound_is_named() {
    let project = Project::new("load_sound(\"bell.ogg\");").with("bell.ogg", &ENCODED[0].1[..100]);
    project.run(0).fails(1, &["bell.ogg", "main.rhai:1"]);
}
