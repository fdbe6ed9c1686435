//! Turns a recording into a script test.

use std::fmt::Write;
use std::rc::Rc;

use glam::{DVec2, DVec3};
use rhai::Dynamic;

use super::{Rig, Suite, TEST_SUFFIX, Test, TestOptions};
use crate::assets::Library;
use crate::base::{Location, Result, Root, bail, decode_text, fault, replace_file, spliced};
use crate::game::{Event, Recording, Version};
use crate::host::Claims;
use crate::script::{Budget, as_code, quoted, tokens, with_linked_names};
use crate::world::{Input, Restart, SaveKey};

const MOST_UNCHOSEN: usize = 8;

/// What a test is better without, wherever leaving it out changes nothing.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Pointer,
    MouseMoves,
    Typing,
    Size,
    Saves,
    Seed,
}

/// Adds the test to the file beside the game, and says so. It is run first, exactly as it will stand there.
pub fn write_test(root: &Root, recording: &Recording, mut claims: Claims) -> Result<String> {
    let stem = root.main.path().file_stem().unwrap_or_default().to_string_lossy();
    let Location::Disk(path) = root.main.sibling(&format!("{stem}{TEST_SUFFIX}")) else {
        bail!("a bundled game cannot be given a test; `sandlot new DIR --from {}` makes a copy", root.main.game_name());
    };
    let (rig, library) = (Rig::quiet(), Rc::new(Library::of(root.clone())));
    let machine = Rc::new(rig.machine(library.clone()));
    if !library.files.may_write(&path) {
        bail!("`{}` is a link that leads out of the game's folder", path.display());
    }
    let tests = Suite { game: root.main.clone(), test_file: None }.tests(&machine);
    let version = Version::load(&machine, library.clone(), &tests)?;
    let outcome = |body: &str, claims: &Claims| -> Result<Vec<Option<String>>> {
        rig.start(&machine, &version, &TestOptions::default())?;
        body.lines().try_for_each(|line| machine.run_line(line, Budget::Test, &tests).map(drop))?;
        Ok(claims
            .played
            .iter()
            .map(|(_, name)| assertion(name, &machine.run_line(name, Budget::Test, &tests).ok()?))
            .collect())
    };
    if !claims.are_chosen {
        let mut at_first = outcome("", &claims)?.into_iter();
        claims.played.retain(|(value, name)| assertion(name, value) != at_first.next().flatten());
        claims.played.truncate(MOST_UNCHOSEN);
    }

    let mut kept = vec![Detail::Pointer, Detail::MouseMoves, Detail::Typing, Detail::Size, Detail::Saves, Detail::Seed];
    let mut body = statements(recording, &kept);
    let assertions =
        outcome(&body, &claims).map_err(|error| error.with_note("no test was written, as it would fail"))?;
    for detail in kept.clone() {
        let fewer: Vec<Detail> = kept.iter().copied().filter(|other| *other != detail).collect();
        let shorter = statements(recording, &fewer);
        if shorter != body && outcome(&shorter, &claims).is_ok_and(|again| again == assertions) {
            (kept, body) = (fewer, shorter);
        }
    }
    rig.finish(&machine);
    if let Some(((_, name), _)) =
        claims.played.iter().zip(&assertions).find(|(_, made)| made.is_none() && claims.are_chosen)
    {
        bail!(
            "a test cannot assert `{name}`: choose numbers, strings, vectors, entities, or arrays and maps of plain values"
        );
    }
    if assertions.iter().all(Option::is_none) {
        return Err(
            fault!("play has changed no variable, so a test would assert nothing").with_hint("tick those to assert")
        );
    }

    let old = if path.exists() {
        std::fs::read(&path).map_err(|error| fault!("cannot read `{}`: {error}", path.display()))?
    } else {
        Vec::new()
    };
    let (text, sources) = (decode_text(&old), &version.program.files);
    let is_free = |name: &String| !text.contains(name) && sources.iter().all(|file| !file.source.text.contains(name));
    let name = (1..).map(|number| format!("test_played_{number}")).find(is_free).unwrap_or_default();
    let lines = body.lines().chain(assertions.iter().flatten().map(String::as_str));
    let gap = if text.is_empty() {
        ""
    } else if text.ends_with('\n') {
        "\n"
    } else {
        "\n\n"
    };
    let test =
        format!("{gap}fn {name}() {{\n{}}}\n", lines.map(|line| format!("    {line}\n")).collect::<Vec<_>>().concat());
    // A test file does not import what the game does, and so needs the linked names.
    let (test, file) = (with_linked_names(&version.program, &test), Location::Disk(path.clone()));
    let drafted = Rc::new(library.refreshed().with_drafts([(file.clone(), [text, test.clone()].concat())]));
    let compiled = Suite { game: root.main.clone(), test_file: Some(file.clone()) }.compile(
        drafted,
        &rig,
        &TestOptions::default(),
    );
    let passed = compiled
        .and_then(|compiled| compiled.result(&Test { file, name: name.clone() }, &rig, &TestOptions::default()));
    passed.map_err(|error| error.with_note("no test was written, as it would fail"))?;
    replace_file(&path, &spliced(&old, None, "", &test).unwrap_or(old))?;

    let differs = claims.played.iter().zip(&assertions).find(|((value, name), made)| assertion(name, value) != **made);
    let caution = differs.map(|((_, name), _)| {
        format!("\nwith the files as they are saved, `{name}` ends otherwise than it did in play")
    });
    Ok(format!("added `{name}` to `{}`{}", Location::Disk(path), caution.unwrap_or_default()))
}

fn assertion(name: &str, value: &Dynamic) -> Option<String> {
    let round = |number: f64| (number * 1000.0).round() / 1000.0 + 0.0;
    let rounded = None
        .or_else(|| Some(Dynamic::from(round(value.as_float().ok()?))))
        .or_else(|| Some(Dynamic::from(value.read_lock::<DVec3>()?.map(round))))
        .or_else(|| Some(Dynamic::from(value.read_lock::<DVec2>()?.map(round))));

    Some(match rounded {
        Some(near) => format!("assert_near({name}, {}, 0.001);", as_code(&near)?),
        None => format!("assert_eq({name}, {});", as_code(value)?),
    })
}

/// The test's lines up to its assertions: what changes, and then the steps until the next change.
fn statements(recording: &Recording, kept: &[Detail]) -> String {
    let (mut body, mut waiting) = (opening(recording, kept), 0);
    let mut before = Input { screen: recording.first_input.screen, ..Input::new(Rig::SCREEN) };
    for tick in 0..=recording.steps {
        let lines =
            recording.events_at(tick).filter_map(|event| if let Event::Line(line) = event { Some(line) } else { None });
        let mut changes: String = lines.map(|line| as_statement(line)).collect::<Vec<_>>().concat();
        if tick < recording.steps {
            changes += &actions(&before, recording.input_from(tick), kept);
            before = recording.input_from(tick).clone();
        }
        if waiting > 0 && (!changes.is_empty() || tick == recording.steps) {
            writeln!(body, "step({});", std::mem::take(&mut waiting)).ok();
        }
        body += &changes;
        waiting += 1;
    }
    body
}

fn as_statement(line: &str) -> String {
    let words = tokens::tokens(line);
    let last = words.iter().rfind(|word| word.kind != tokens::Kind::Comment && word.text != ";");
    last.map_or(String::new(), |last| format!("{};\n", &line[..last.span().end]))
}

fn opening(recording: &Recording, kept: &[Detail]) -> String {
    let named = |(key, value): &(SaveKey, serde_json::Value)| (key.to_string(), value.clone());
    let saves = serde_json::Value::Object(recording.saves.iter().map(named).collect()).to_string();
    let (screen, args) =
        (recording.first_input.screen, recording.args.iter().map(|arg| quoted(arg)).collect::<Vec<_>>());
    let options = [
        (!args.is_empty()).then(|| format!("args: [{}]", args.join(", "))),
        (kept.contains(&Detail::Seed) && recording.seed != Rig::SEED)
            .then(|| format!("seed: {}", recording.seed.cast_signed())),
        (kept.contains(&Detail::Size) && screen != Rig::SCREEN)
            .then(|| format!("size: vec2({}, {})", screen.x, screen.y)),
        (kept.contains(&Detail::Saves) && !recording.saves.is_empty()).then(|| format!("saves: {}", quoted(&saves))),
    ];
    let options: Vec<String> = options.into_iter().flatten().collect();
    if options.is_empty() { String::new() } else { format!("restart_with(#{{ {} }});\n", options.join(", ")) }
}

/// The calls that make a test's input `now` after `before`.
fn actions(before: &Input, now: &Input, kept: &[Detail]) -> String {
    let mut calls = Vec::new();
    for (name, key) in (before.down | now.down | now.pressed | now.released).each() {
        let [was_down, is_down] = [before.down, now.down].map(|down| down & key == key);
        let turns =
            if was_down != is_down { 1 } else { 2 * usize::from(now.was_pressed(key) && now.was_released(key)) };
        let verbs = if was_down { ["release", "press"] } else { ["press", "release"] };
        calls.extend(verbs[..turns].iter().map(|verb| format!("{verb}({})", quoted(name))));
    }
    for (number, pad) in now.pads.iter().enumerate().filter_map(|(number, pad)| Some((number, pad.as_ref()?))) {
        calls.extend(pad.changes(before.pads_for(Some(number)).next()).into_iter().map(|(name, value)| match value {
            0.0 => format!("release(\"pad{}_{name}\")", number + 1),
            1.0 => format!("press(\"pad{}_{name}\")", number + 1),
            _ => format!("press(\"pad{}_{name}\", {value:.3})", number + 1),
        }));
    }
    let has_moved = now.mouse_delta != DVec2::ZERO && kept.contains(&Detail::MouseMoves);
    let expected =
        if has_moved { (before.mouse + now.mouse_delta).clamp(DVec2::ZERO, now.screen) } else { before.mouse };
    let others = [
        (now.screen != before.screen && kept.contains(&Detail::Size))
            .then(|| format!("resize({}, {})", now.screen.x, now.screen.y)),
        has_moved.then(|| format!("move_mouse({}, {})", now.mouse_delta.x, now.mouse_delta.y)),
        (now.mouse != expected && kept.contains(&Detail::Pointer))
            .then(|| format!("place_mouse({}, {})", now.mouse.x, now.mouse.y)),
        (now.wheel != 0.0).then(|| format!("scroll({})", now.wheel)),
        (!now.typed.is_empty() && kept.contains(&Detail::Typing)).then(|| format!("type_text({})", quoted(&now.typed))),
        now.dropped.as_ref().map(|path| format!("drop_file({})", quoted(path))),
        now.restart.map(|what| format!("restart_key({:?})", if what == Restart::Scene { "scene" } else { "game" })),
    ];
    calls.into_iter().chain(others.into_iter().flatten()).map(|call| call + "; ").collect()
}
