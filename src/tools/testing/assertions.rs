//! The test functions that check values.

use glam::{DMat4, DQuat, DVec2, DVec3};
use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::Rig;
use super::controls::with;
use crate::base::{Amount, Color, Diagnostic, Result, bail, fault};
use crate::script::{Api, Arg, describe, same};

pub fn declare(api: &mut Api, rig: &Rig) {
    api.function(
        "assert(ok, message?)",
        "Fails the test unless `ok` is true.",
        "assert(e.alive)",
        |holds: bool, message: Option<ImmutableString>| match message {
            _ if holds => Ok(()),
            Some(message) => bail!("assertion failed: {message}"),
            None => bail!("assertion failed"),
        },
    );
    api.function(
        "assert_eq(a, b)",
        "Fails unless the two are equal. 1 equals 1.0, and a colour equals its name.",
        "assert_eq(e.pos, vec3(0, 0, 0))",
        |a: Dynamic, b: Dynamic| expect_near(&a, &b, 0.0, "assertion failed: the values differ".into()),
    );
    api.function(
        "assert_near(a, b, tolerance)",
        "Fails if numbers, or any component of vectors, colours, quaternions or matrices, differ by more.",
        "assert_near(v.length(), 3.74, 0.01)",
        |a: Dynamic, b: Dynamic, tolerance: Amount| {
            expect_near(&a, &b, *tolerance, format!("assertion failed: the values differ by more than {}", *tolerance))
        },
    );
    api.function(
        "assert_error(f, text)",
        "Fails unless calling `f` gives an error whose message or hint contains `text`.",
        r#"assert_error(|| cube(-1), "above 0")"#,
        with!(rig, move |function: FnPtr, wanted: ImmutableString| {
            let machine = rig.running()?.machine.clone();
            let Err(error) = machine.call_pointer(&function) else { bail!("assertion failed: there was no error") };
            let said = [error.message.as_str(), error.hint.as_deref().unwrap_or("")].join(" ");
            if !said.contains(wanted.as_str()) {
                return Err(fault!("assertion failed: the error does not contain {wanted:?}")
                    .with_note(format!("it is: {said}")));
            }
            Ok(())
        }),
    );
}

fn expect_near(a: &Dynamic, b: &Dynamic, tolerance: f64, message: String) -> Result<()> {
    if is_near(a, b, tolerance) {
        return Ok(());
    }
    Err(Diagnostic::error(message)
        .with_note(format!(" left: {}", describe(a)))
        .with_note(format!("right: {}", describe(b))))
}

/// The numbers in a value that is made of them. A string counts as a colour beside one.
fn components(value: &Dynamic, other: &Dynamic) -> Option<Vec<f64>> {
    let color = || (value.is::<Color>() || other.is::<Color>()).then(|| Color::from_script(&mut value.clone()).ok())?;
    let alike = Some(value).filter(|value| value.type_id() == other.type_id());
    None.or_else(|| Some(vec![value.as_float().ok().or(value.as_int().ok().map(|number| number as f64))?]))
        .or_else(|| Some(color()?.channels().to_array().into()))
        .or_else(|| Some(alike?.read_lock::<DVec2>()?.to_array().into()))
        .or_else(|| Some(alike?.read_lock::<DVec3>()?.to_array().into()))
        .or_else(|| Some(alike?.read_lock::<DMat4>()?.to_cols_array().into()))
        // A quaternion and its negative are one rotation, and give one matrix.
        .or_else(|| Some(glam::DMat3::from_quat(*alike?.read_lock::<DQuat>()?).to_cols_array().into()))
}

fn is_near(a: &Dynamic, b: &Dynamic, tolerance: f64) -> bool {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        a.abs_diff(b) as f64 <= tolerance
    } else if let (Some(a), Some(b)) = (components(a, b), components(b, a)) {
        a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| a == b || (a - b).abs() <= tolerance)
    } else if let (Some(a), Some(b)) = (a.read_lock::<Array>(), b.read_lock::<Array>()) {
        a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| is_near(a, b, tolerance))
    } else if let (Some(a), Some(b)) = (a.read_lock::<Map>(), b.read_lock::<Map>()) {
        a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| is_near(a, b, tolerance))
    } else {
        same(a, b)
    }
}
