//! Script values to Rust's and back. A value of the wrong kind is refused here, with what it was.

use std::any::TypeId;
use std::sync::Arc;

use glam::{DMat4, DQuat, DVec2, DVec3};
use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::api::{Blueprint, Setting};
use super::describe;
use super::values::{plain_type, with_article};
use crate::assets::{Clip, Font, Model, Shader, Texture};
use crate::base::{Amount, Choice, Color, Diagnostic, Fraction, Positive, Real, Result, bail, fault};
use crate::world::{Bezier, Control, Entity, Grid, Ray, Volume};

/// Single precision holds this, and double precision holds the products of several.
const LARGEST: f64 = 1e30;

/// `Ok`, for closures whose error type nothing else would settle.
pub fn ok<T>(value: T) -> Result<T> {
    Ok(value)
}

/// Something that a script can pass.
pub trait Arg: Sized {
    /// The type by which Rhai picks among functions of one name. `Dynamic` stands for any.
    fn kind() -> TypeId {
        TypeId::of::<Dynamic>()
    }

    /// May leave `value` empty.
    fn from_script(value: &mut Dynamic) -> Result<Self>;
}

/// Something that a script can be given.
pub trait Ret {
    fn into_script(self) -> Result<Dynamic>;
}

pub fn mismatch(wanted: &str, value: &Dynamic) -> Diagnostic {
    let (kind, shown) = (with_article(plain_type(value.type_name())), describe(value));
    let short = shown.len() <= 40 && !value.is_unit() && !value.is_variant();
    fault!("expected {wanted}, but got {kind}{}", if short { format!(", {shown}") } else { String::new() })
}

macro_rules! as_they_are {
    ($($type:ty: $wanted:literal $(if $finite:expr)?;)*) => {$(
        impl Arg for $type {
            fn kind() -> TypeId {
                TypeId::of::<Self>()
            }

            fn from_script(value: &mut Dynamic) -> Result<Self> {
                let Some(read) = value.read_lock::<Self>() else { return Err(mismatch($wanted, value)) };
                $(if !$finite(&*read) {
                    bail!("expected finite numbers no larger than {LARGEST:e}, but got {}", describe(value));
                })?
                Ok(Self::clone(&read))
            }
        }

        impl Ret for $type {
            fn into_script(self) -> Result<Dynamic> {
                Ok(Dynamic::from(self))
            }
        }
    )*};
}

as_they_are! {
    DVec2: "a vec2" if |v: &DVec2| v.abs().cmple(DVec2::splat(LARGEST)).all();
    DVec3: "a vec3" if |v: &DVec3| v.abs().cmple(DVec3::splat(LARGEST)).all();
    DQuat: "a quat" if |q: &DQuat| q.is_finite();
    DMat4: "a mat4" if |m: &DMat4| m.abs_diff_eq(DMat4::ZERO, LARGEST);
    Bezier: "a bezier";
    Ray: "a ray";
    Volume: "a sphere, box or plane from `sphere_at`, `box_at` or `plane_at`";
    Entity: "an entity";
    Model: "a shape or a model";
    Texture: "a texture, such as one from `load_texture`";
    Font: "a font from `load_font`";
    Arc<Shader>: "a shader from `load_shader`";
    Arc<Clip>: "a sound from `load_sound` or `tone`";
    Grid: "a grid";
    fastrand::Rng: "a generator from `rng`";
    Blueprint: "something to spawn";
    FnPtr: "a function";
    ImmutableString: "a string";
    bool: "true or false";
}

impl<T: Default + 'static> Arg for Setting<T> {
    fn kind() -> TypeId {
        TypeId::of::<Self>()
    }

    fn from_script(_: &mut Dynamic) -> Result<Self> {
        Ok(Self::default())
    }
}

impl Arg for Dynamic {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        Ok(value.take().flatten())
    }
}

impl Arg for f64 {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        match value.as_float() {
            Ok(number) if number.abs() <= LARGEST => Ok(number),
            Ok(number) => Real::new(number)
                .and_then(|_| bail!("expected a number no larger than {LARGEST:e}, but got {number:e}")),
            Err(_) => value.as_int().map(|number| number as f64).map_err(|_| mismatch("a number", value)),
        }
    }
}

impl Arg for i64 {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let whole = || value.as_float().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        value.as_int().ok().or_else(whole).ok_or_else(|| mismatch("a whole number", value))
    }
}

impl Arg for Color {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        if let Some(name) = value.read_lock::<ImmutableString>() {
            return Self::parse(&name);
        }
        let color = value.read_lock::<Self>().map(|color| *color).filter(|color| color.channels().is_finite());
        color.ok_or_else(|| mismatch("a colour: a name, a hex string or rgb(r, g, b)", value))
    }
}

impl Arg for Control {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        Self::named(&ImmutableString::from_script(value)?)
    }
}

impl Arg for Arc<str> {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        Ok(ImmutableString::from_script(value)?.as_str().into())
    }
}

impl Arg for Map {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        value.take().try_cast_result().map_err(|other| mismatch("a map, written #{ name: value }", &other))
    }
}

impl<T: Choice> Arg for T {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let names = || T::ALL.iter().map(|(name, _)| format!("{name:?}")).collect::<Vec<_>>().join(", ");
        T::parse(&ImmutableString::from_script(value).map_err(|_| mismatch(&format!("one of {}", names()), value))?)
    }
}

impl<T: Arg> Arg for Option<T> {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        if value.is_unit() { Ok(None) } else { T::from_script(value).map(Some) }
    }
}

impl<T: Arg> Arg for Vec<T> {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        let mut items: Array = value.take().try_cast_result().map_err(|other| mismatch("an array", &other))?;
        let numbered = |(index, item): (usize, &mut Dynamic)| {
            T::from_script(item).map_err(|mut error| {
                error.message = format!("item {index}: {}", error.message);
                error
            })
        };
        items.iter_mut().enumerate().map(numbered).collect()
    }
}

/// One value, or an array of them.
pub struct Several<T>(pub Vec<T>);

impl<T: Arg> Arg for Several<T> {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        if value.is_array() { Vec::from_script(value).map(Self) } else { Ok(Self(vec![T::from_script(value)?])) }
    }
}

impl<T: Ret> Ret for Several<T> {
    fn into_script(self) -> Result<Dynamic> {
        self.0.into_script()
    }
}

/// A vector, or one number for all its components.
pub struct Splat<V>(pub V);

macro_rules! splat {
    ($($vector:ty),*) => {$(
        impl Arg for Splat<$vector> {
            fn from_script(value: &mut Dynamic) -> Result<Self> {
                if value.is_variant() { Arg::from_script(value).map(Self) } else { Ok(Self(<$vector>::splat(Arg::from_script(value)?))) }
            }
        }

        impl Ret for Splat<$vector> {
            fn into_script(self) -> Result<Dynamic> {
                self.0.into_script()
            }
        }
    )*};
}
splat!(DVec2, DVec3);

macro_rules! checked_numbers {
    ($($type:ty),*) => {$(
        impl Arg for $type {
            fn from_script(value: &mut Dynamic) -> Result<Self> {
                Self::new(f64::from_script(value)?)
            }
        }

        impl Ret for $type {
            fn into_script(self) -> Result<Dynamic> {
                Ok(self.0.into())
            }
        }
    )*};
}
checked_numbers!(Real, Amount, Positive, Fraction);

macro_rules! returned {
    ($($type:ty: $convert:expr;)*) => {$(
        impl Ret for $type {
            fn into_script(self) -> Result<Dynamic> {
                Ok($convert(self))
            }
        }
    )*};
}

returned! {
    (): Dynamic::from;
    f64: Dynamic::from_float;
    i64: Dynamic::from_int;
    usize: |count| Dynamic::from_int(count as i64);
    String: Dynamic::from;
    Arc<str>: |text: Arc<str>| Dynamic::from(ImmutableString::from(&*text));
    Color: Dynamic::from;
    Map: Dynamic::from_map;
    Dynamic: std::convert::identity;
}

impl<T: Choice> Ret for T {
    fn into_script(self) -> Result<Dynamic> {
        Ok(self.name().into())
    }
}

impl<T: Ret> Ret for Option<T> {
    fn into_script(self) -> Result<Dynamic> {
        self.map_or(Ok(Dynamic::UNIT), T::into_script)
    }
}

impl<T: Ret> Ret for Vec<T> {
    fn into_script(self) -> Result<Dynamic> {
        self.into_iter().map(T::into_script).collect::<Result<Array>>().map(Dynamic::from_array)
    }
}

impl<T: Ret> Ret for Result<T> {
    fn into_script(self) -> Result<Dynamic> {
        self?.into_script()
    }
}

/// A map of named options, which may be left out altogether. One that nothing asks for is an error.
pub struct Options {
    given: Map,
    known: Vec<&'static str>,
}

impl Arg for Options {
    fn from_script(value: &mut Dynamic) -> Result<Self> {
        Ok(Self { given: Option::from_script(value)?.unwrap_or_default(), known: Vec::new() })
    }
}

impl Options {
    pub fn get<T: Arg>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.known.push(name);
        let Some(mut value) = self.given.remove(name) else { return Ok(None) };
        Option::from_script(&mut value).map_err(|error| error.for_value(name))
    }

    pub fn or<T: Arg>(&mut self, name: &'static str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    /// Passes `value` on, if every option was asked for.
    pub fn finish<T>(self, value: T) -> Result<T> {
        match self.given.keys().next() {
            Some(name) => Err(Diagnostic::unknown(format!("there is no option `{name}`"), name, self.known)),
            None => Ok(value),
        }
    }
}
