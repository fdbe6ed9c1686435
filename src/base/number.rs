//! Numbers whose type says what range they are in, so that each rule is checked in one place.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, RangeInclusive};

use super::{Result, bail};

macro_rules! checked_number {
    ($(#[$doc:meta])* $name:ident, $rule:literal, $holds:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
        pub struct $name(pub f64);

        impl $name {
            pub fn new(value: f64) -> Result<Self> {
                let holds: fn(f64) -> bool = $holds;
                if !value.is_finite() || !holds(value) {
                    bail!("expected {}, but got {value}", $rule);
                }
                Ok(Self(value))
            }

            pub fn f32(self) -> f32 {
                self.0 as f32
            }
        }

        impl Deref for $name {
            type Target = f64;

            fn deref(&self) -> &f64 {
                &self.0
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.to_bits().hash(state);
            }
        }
    };
}

checked_number!(
    /// Neither NaN nor infinite.
    Real,
    "a finite number",
    |_| true
);
checked_number!(
    /// Zero or more.
    Amount,
    "a number that is 0 or more",
    |value| value >= 0.0
);
checked_number!(
    /// More than zero.
    Positive,
    "a number above 0",
    |value| value > 0.0
);
checked_number!(
    /// From zero to one.
    Fraction,
    "a number from 0 to 1",
    |value| (0.0..=1.0).contains(&value)
);

/// Checks a number of things, named `what` in the error.
pub fn count(what: &str, value: i64, allowed: RangeInclusive<usize>) -> Result<usize> {
    match usize::try_from(value) {
        Ok(count) if allowed.contains(&count) => Ok(count),
        _ => bail!("{what} must be from {} to {}, but is {value}", allowed.start(), allowed.end()),
    }
}

/// The length that every row of a table has.
pub fn row_length<T>(rows: &[Vec<T>]) -> Result<usize> {
    let first = rows.first().map_or(0, Vec::len);
    match rows.iter().position(|row| row.len() != first) {
        Some(odd) => bail!("row {odd} has {} values, but row 0 has {first}", rows[odd].len()),
        None => Ok(first),
    }
}
