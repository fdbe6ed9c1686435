//! Enums that scripts spell as strings.

use super::{Diagnostic, Result};

pub trait Choice: Copy + PartialEq + 'static {
    /// What one of these is called in an error, such as "blend mode".
    const KIND: &'static str;
    const ALL: &'static [(&'static str, Self)];

    fn parse(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|(known, _)| *known == name);
        found.map(|(_, value)| *value).ok_or_else(|| {
            let names = Self::ALL.iter().map(|(known, _)| *known);
            Diagnostic::unknown(format!("there is no {} `{name}`", Self::KIND), name, names)
        })
    }

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, value)| *value == self).map_or("", |(name, _)| name)
    }
}

/// Declares a [`Choice`]. The first variant is the default.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident, $kind:literal {
        $first:ident = $first_text:literal $(, $variant:ident = $text:literal)* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            #[default]
            $first,
            $($variant),*
        }

        impl $crate::base::Choice for $name {
            const KIND: &'static str = $kind;
            const ALL: &'static [(&'static str, Self)] = &[($first_text, Self::$first) $(, ($text, Self::$variant))*];
        }
    };
}
pub(crate) use choice;
