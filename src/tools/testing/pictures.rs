//! The test functions that look at the picture.

use std::path::Path;
use std::rc::Rc;

use glam::DVec4;
use image::{Rgb, RgbImage};
use rhai::{Dynamic, ImmutableString, Map};

use super::controls::with;
use super::{Grading, Rig, library_at};
use crate::assets::Library;
use crate::base::{Color, Files, Fraction, Location, Result, Root, bail, count, fault};
use crate::host::save_image;
use crate::script::{Api, ok};

const USUAL_TOLERANCE: f64 = 0.04;
/// Drivers differ along edges, so this share of the pixels may differ by any amount.
const USUAL_OUTLIERS: f64 = 0.002;

pub fn declare(api: &mut Api, rig: &Rig) {
    let average = with!(rig, move |x: f64, y: f64, width: f64, height: f64| {
        let picture = rig.picture()?;
        let span = |what: &str, start: f64, length: f64, limit: u32| {
            let start = count(what, start.floor() as i64, 0..=limit as usize - 1)?;
            ok(start as u32
                ..(start + count("the area's size", length.round() as i64, 1..=limit as usize - start)?) as u32)
        };
        let (columns, rows) = (span("x", x, width, picture.width())?, span("y", y, height, picture.height())?);
        let pixels = rows.flat_map(|y| columns.clone().map(move |x| (x, y))).map(|(x, y)| picture.get_pixel(x, y).0);
        let sum: DVec4 = pixels.map(|[r, g, b]| DVec4::from_array([r, g, b, 255].map(f64::from))).sum();
        ok(Color::from(sum / sum.w))
    });
    api.function(
        "pixel(x, y)",
        "The sRGB colour at a point of the screen.",
        "pixel(640, 360).r",
        with!(average, move |x: f64, y: f64| { average(x, y, 1.0, 1.0) }),
    );
    api.function(
        "pixel(point)",
        "The same at a vec2.",
        "pixel(camera.to_screen(e.pos))",
        with!(average, move |at: glam::DVec2| { average(at.x, at.y, 1.0, 1.0) }),
    );
    api.function(
        "average_color(x, y, width, height)",
        "The mean colour of an area.",
        "average_color(0, 0, 100, 100)",
        average,
    );
    api.function(
        "draw_counts()",
        "A map of the `calls` and `instances` that the picture takes, shadows and mirrors included.",
        "draw_counts().calls",
        with!(rig, move || {
            let (calls, instances) = rig.picture().map(|_| rig.drawn())?;
            ok(Map::from_iter(
                [("calls", calls), ("instances", instances)].map(|(name, n)| (name.into(), Dynamic::from(n as i64))),
            ))
        }),
    );
    api.function(
        "screenshot(path)",
        "Writes the picture as a PNG in the game's folder, to look at.",
        r#"assert_error(|| screenshot("../shot.png"), "outside")"#,
        with!(rig, move |path: ImmutableString| {
            let (_, outputs) = folders(&rig)?;
            write_png(&*rig.picture()?, &outputs.locate(&path), &outputs).map(drop)
        }),
    );
    api.function(
        "assert_image(path, tolerance?, outliers?)",
        "Fails if more than a share `outliers` (0.002) of the pixels differ from a PNG by more than `tolerance` \
         (0.04) in any channel. It then writes `NAME.actual.png` and `NAME.diff.png` beside it. `sandlot test \
         --update-images` writes the PNG.",
        r#"assert_error(|| assert_image("builtin:assets/leaf.png"), "256×256")"#,
        with!(rig, move |path: ImmutableString, tolerance: Option<Fraction>, outliers: Option<Fraction>| {
            let limits =
                [tolerance.map_or(USUAL_TOLERANCE, |limit| *limit), outliers.map_or(USUAL_OUTLIERS, |limit| *limit)];
            compare(&rig, &path, limits)
        }),
    );
}

/// Where reference images are, and where other pictures go: both are the game's folder, unless it is being graded.
fn folders(rig: &Rig) -> Result<(Rc<Library>, Rc<Files>)> {
    let running = rig.running()?;
    let own = &running.session.game.version().library;
    Ok(match &running.options.grading {
        Some(Grading { spec, pictures }) => (library_at(spec, &running.options), files_in(pictures)),
        None => (own.clone(), own.files.clone()),
    })
}

fn files_in(folder: &Path) -> Rc<Files> {
    Rc::new(Files::new(Root::plain(Location::on_disk(&folder.join("main.rhai")))))
}

fn write_png(picture: &RgbImage, file: &Location, files: &Files) -> Result<String> {
    match file {
        _ if file.path().extension().is_none_or(|ending| ending != "png") => bail!("`{file}` must end in .png"),
        Location::Disk(path) if files.may_write(path) => save_image(picture, path).map(|()| format!("wrote `{file}`")),
        _ => bail!("`{file}` is outside the game's folder"),
    }
}

fn compare(rig: &Rig, path: &str, [tolerance, outliers]: [f64; 2]) -> Result<()> {
    let actual = rig.picture()?;
    let ((library, outputs), updates) = (folders(rig)?, rig.running()?.options.update_images);
    let reference = library.files.locate(path);
    let Some(stem) = reference.path().file_name().and_then(|name| name.to_str()?.strip_suffix(".png")) else {
        bail!("a reference image must be a .png file");
    };
    let write = |picture: &RgbImage, suffix: &str| {
        write_png(picture, &outputs.locate(path).sibling(&format!("{stem}{suffix}")), &outputs)
    };
    if updates {
        return write_png(&actual, &reference, &library.files).map(|done| eprintln!("{done}"));
    }
    let note = |picture: &RgbImage, suffix| write(picture, suffix).unwrap_or_else(|error| error.message.clone());
    let expected = library.image(&reference, None).map_err(|error| {
        error.with_note(note(&actual, ".actual.png")).with_note("if that looks right, run again with --update-images")
    })?;
    if expected.pixels.dimensions() != actual.dimensions() {
        let (theirs, (width, height)) = (expected.size(), actual.dimensions());
        let error = fault!("`{reference}` is {}×{}, but the picture is {width}×{height}", theirs.x, theirs.y);
        return Err(error.with_note(note(&actual, ".actual.png")));
    }
    let mut wrong = 0;
    let diff = RgbImage::from_fn(actual.width(), actual.height(), |x, y| {
        let (ours, theirs) = (actual.get_pixel(x, y).0, expected.pixels.get_pixel(x, y).0);
        let is_wrong = (0..3).any(|channel| f64::from(ours[channel].abs_diff(theirs[channel])) / 255.0 > tolerance);
        wrong += u32::from(is_wrong);
        if is_wrong { Rgb([255, 0, 0]) } else { Rgb([theirs[1] / 3; 3]) }
    });
    let share = f64::from(wrong) / f64::from(actual.width() * actual.height());
    if share > outliers {
        let error = fault!("assertion failed: {wrong} pixels ({:.2}%) differ from `{reference}`", 100.0 * share);
        return Err(error
            .with_note(note(&actual, ".actual.png"))
            .with_note(note(&diff, ".diff.png") + ", with the differences in red"));
    }
    Ok(())
}
