//! Three-way merging, property by property: the world's half of live editing.

/// A property that an edit changed.
pub struct Change {
    pub property: &'static str,
    /// Play had given it another value, which is now lost.
    pub overwrote: bool,
}

pub trait Merge {
    /// Takes each property that differs between `old` and `new`, and keeps the rest as played.
    fn merge(&mut self, old: &Self, new: &Self, changes: &mut Vec<Change>);
}

pub fn merge_value<T: Clone + PartialEq>(
    property: &'static str,
    played: &mut T,
    old: &T,
    new: &T,
    changes: &mut Vec<Change>,
) {
    if old != new {
        changes.push(Change { property, overwrote: played != old && played != new });
        played.clone_from(new);
    }
}

/// A component that an edit can add or take away. One that play removed stays removed.
impl<T: Merge + Clone> Merge for Option<Box<T>> {
    fn merge(&mut self, old: &Self, new: &Self, changes: &mut Vec<Change>) {
        match (self.as_mut(), old, new) {
            (Some(played), Some(old), Some(new)) => played.merge(old, new, changes),
            (_, Some(_), None) | (_, None, Some(_)) => {
                changes.push(Change { property: "behaviour", overwrote: false });
                self.clone_from(new);
            }
            _ => {}
        }
    }
}

/// Declares a struct with a default for each field, that merges field by field.
macro_rules! properties {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr),* $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, PartialEq)]
        pub struct $name {
            $($(#[$doc])* pub $field: $type),*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::world::Merge for $name {
            fn merge(&mut self, old: &Self, new: &Self, changes: &mut Vec<$crate::world::Change>) {
                $($crate::world::merge_value(stringify!($field), &mut self.$field, &old.$field, &new.$field, changes);)*
            }
        }
    };
}
pub(super) use properties;
