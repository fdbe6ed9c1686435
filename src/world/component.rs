//! What only some entities have.

use std::sync::Arc;

use super::entity::despawned;
use super::storage::Sparse;
use super::{
    Animator, Body, Change, Character, Emitter, Entity, FirstPerson, Follow, Joint, Lens, Light, Listener, Merge,
    Orbit, Route, Sound, Timer, Tween, World,
};
use crate::base::{Result, fault};

pub trait Component: Clone + Sized {
    /// Completes "this entity is not ...".
    const ROLE: &'static str;
    fn of(world: &World) -> &Sparse<Self>;
    fn of_mut(world: &mut World) -> &mut Sparse<Self>;
}

macro_rules! components {
    ($($type:ty: $field:ident, $role:literal;)*) => {
        $(impl Component for $type {
            const ROLE: &'static str = $role;

            fn of(world: &World) -> &Sparse<Self> {
                &world.$field
            }

            fn of_mut(world: &mut World) -> &mut Sparse<Self> {
                &mut world.$field
            }
        })*

        /// All of one entity's components. They are boxed, as most entities have none.
        #[derive(Clone, PartialEq)]
        pub(super) struct Components {
            $(pub $field: Option<Box<$type>>),*
        }

        impl Merge for Components {
            fn merge(&mut self, old: &Self, new: &Self, changes: &mut Vec<Change>) {
                $(self.$field.merge(&old.$field, &new.$field, changes);)*
            }
        }

        impl World {
            pub(super) fn detach_all(&mut self, entity: Entity) {
                $(self.detach::<$type>(entity);)*
            }

            pub(super) fn components(&self, entity: Entity) -> Components {
                Components { $($field: self.$field.get(&entity).cloned().map(Box::new)),* }
            }

            pub(super) fn put_components(&mut self, entity: Entity, components: Components) {
                $(match components.$field {
                    Some(component) => self.attach(entity, *component),
                    None => self.detach::<$type>(entity),
                })*
            }
        }
    };
}

components! {
    Lens: lenses, "a camera";
    Light: lights, "a light";
    Emitter: emitters, "a particle emitter";
    Timer: timers, "a timer";
    Tween: tweens, "a tween";
    FirstPerson: walkers, "steered in first person";
    Orbit: orbits, "orbiting anything";
    Follow: followers, "following anything";
    Route: routes, "on a path";
    Body: bodies, "solid";
    Character: characters, "a character: call `character()` on it first";
    Joint: joints, "a joint";
    Listener: listeners, "listening for touches";
    Animator: animators, "playing an animation";
    Sound: sounds, "a sound that is playing";
}

impl Components {
    /// Every handle to another entity.
    pub fn handles(&mut self) -> impl Iterator<Item = &mut Entity> {
        let centers = [
            self.orbits.as_mut().map(|rig| &mut rig.center),
            self.followers.as_mut().map(|rig| &mut rig.center),
            self.routes.as_mut().and_then(|rig| rig.watches.as_mut()),
        ];
        let focused = centers.into_iter().flatten().filter_map(|focus| focus.entity.as_mut());
        let joined = self.joints.iter_mut().flat_map(|joint| joint.ends.iter_mut().flatten());
        focused.chain(joined).chain(self.timers.iter_mut().filter_map(|timer| timer.sequence.as_mut()))
    }
}

impl World {
    pub fn attach<C: Component>(&mut self, entity: Entity, component: C) {
        self.entangled.insert(entity.index());
        Arc::make_mut(C::of_mut(self)).insert(entity, component);
    }

    pub fn detach<C: Component>(&mut self, entity: Entity) {
        if C::of(self).contains_key(&entity) {
            Arc::make_mut(C::of_mut(self)).remove(&entity);
        }
    }

    pub fn component<C: Component>(&self, entity: Entity) -> Result<&C> {
        self.slot(entity)?;
        C::of(self).get(&entity).ok_or_else(|| fault!("this entity is not {}", C::ROLE))
    }

    pub fn component_mut<C: Component>(&mut self, entity: Entity) -> Result<&mut C> {
        self.component::<C>(entity)?;
        Arc::make_mut(C::of_mut(self)).get_mut(&entity).ok_or_else(despawned)
    }
}
