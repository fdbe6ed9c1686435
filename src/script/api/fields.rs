//! Properties that are fields of one of the world's structs.

use crate::base::Result;
use crate::script::Api;
use crate::script::convert::{Arg, Ret};
use crate::world::material::Material;
use crate::world::{Emitter, Entity, Joint, Lens, Light, Motion, Orbit, Pose, Sound, Traits, World};

/// A struct that a script reaches through a handle.
pub trait Fields: Sized + 'static {
    type Handle: Clone + 'static;
    fn read<R>(world: &World, handle: Self::Handle, read: impl FnOnce(&Self) -> R) -> Result<R>;
    fn write(world: &mut World, handle: Self::Handle, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()>;
}

macro_rules! entity_fields {
    ($($type:ty: $get:ident, $get_mut:ident;)*) => {$(
        impl Fields for $type {
            type Handle = Entity;

            fn read<R>(world: &World, entity: Entity, read: impl FnOnce(&Self) -> R) -> Result<R> {
                world.$get(entity).map(read)
            }

            fn write(world: &mut World, entity: Entity, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
                write(world.$get_mut(entity)?)
            }
        }
    )*};
}

entity_fields! {
    Pose: pose, pose_mut;
    Motion: motion, motion_mut;
    Lens: component, component_mut;
    Light: component, component_mut;
    Emitter: component, component_mut;
    Orbit: component, component_mut;
    Joint: component, component_mut;
    Sound: component, component_mut;
}

impl Fields for Traits {
    type Handle = Entity;

    fn read<R>(world: &World, entity: Entity, read: impl FnOnce(&Self) -> R) -> Result<R> {
        world.traits(entity).map(read)
    }

    fn write(world: &mut World, entity: Entity, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut traits = world.traits(entity)?.clone();
        write(&mut traits)?;
        world.change_traits(entity, |present| *present = traits)
    }
}

impl Fields for Material {
    type Handle = Entity;

    fn read<R>(world: &World, entity: Entity, read: impl FnOnce(&Self) -> R) -> Result<R> {
        Ok(read(&world.look(entity)?.material))
    }

    fn write(world: &mut World, entity: Entity, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        world.change_look(entity, |look| write(&mut look.material))
    }
}

impl Api<'_> {
    pub(super) fn field<S: Fields, V: Arg + Ret>(
        &mut self,
        [signature, example, description]: [&'static str; 3],
        get: impl Fn(&S) -> V + 'static,
        set: impl Fn(&mut S, V) -> Result<()> + 'static,
    ) {
        let read = move |world: &World, handle| S::read(world, handle, &get);
        self.property(signature, description, example, read, move |world, handle, value| {
            S::write(world, handle, |fields| set(fields, value))
        });
    }
}

/// Declares fields as `name = "example value", "description";`. After the name can come one of
/// `(check rule)`, `(check each rule)` for an optional value, and `(or default)` for one that reads as a default.
macro_rules! fields {
    ($api:ident, $type:ty, $owner:literal as $subject:literal: $(
        $field:ident $(($($how:tt)+))? = $example:literal, $description:literal;
    )*) => {$(
        fields!(@one $api, $type, $field, [
            concat!($owner, ".", stringify!($field)),
            concat!($subject, ".", stringify!($field), " = ", $example),
            $description,
        ], $($($how)+)?);
    )*};
    (@one $api:ident, $type:ty, $field:ident, $text:expr,) => {
        fields!(@one $api, $type, $field, $text, check Ok)
    };
    (@one $api:ident, $type:ty, $field:ident, $text:expr, check each $rule:expr) => {
        fields!(@one $api, $type, $field, $text, check |value: Option<_>| value.map($rule).transpose())
    };
    (@one $api:ident, $type:ty, $field:ident, $text:expr, check $rule:expr) => {
        $api.field($text, |of: &$type| Clone::clone(&of.$field), |of, value| $rule(value).map(|value| of.$field = value))
    };
    (@one $api:ident, $type:ty, $field:ident, $text:expr, or $default:expr) => {
        $api.field($text, |of: &$type| Some(of.$field.unwrap_or($default)), |of, value| {
            of.$field = value;
            Ok(())
        })
    };
}
pub(super) use fields;
