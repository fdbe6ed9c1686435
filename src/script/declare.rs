//! Declares each script function once: its Rhai binding, and its entry in the reference.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, FuncRegistration, Module, NativeCallContext, Position, RhaiFunc};
use rustc_hash::FxHashMap;

use super::convert::{Arg, Ret};
use super::program::line_of;
use super::{Globals, Live, same, values};
use crate::base::{Diagnostic, Result, fault};
use crate::world::{Entity, World};

pub type Raw<T = Dynamic> = Result<T, Box<EvalAltResult>>;

/// Carries a diagnostic through Rhai, which adds the position and the calls.
pub fn raise(error: Diagnostic) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(error), Position::NONE).into()
}

#[derive(Clone, Copy, PartialEq)]
pub enum EntryKind {
    Function,
    Property,
    ReadOnly,
    Variable,
}

#[derive(Clone)]
pub struct Entry {
    pub topic: &'static str,
    pub kind: EntryKind,
    /// Such as `entity.look_at(point)`. A parameter that ends in `?` can be left out.
    pub signature: &'static str,
    pub owner: Option<&'static str>,
    pub name: &'static str,
    pub description: &'static str,
    pub example: &'static str,
}

impl Entry {
    /// With a method's receiver first.
    pub fn parameters(&self) -> Vec<&'static str> {
        let listed = self.signature.split_once('(').map_or("", |(_, rest)| rest.trim_end_matches(')'));
        self.owner.into_iter().chain(listed.split(", ").filter(|name| !name.is_empty())).collect()
    }

    pub fn arities(&self) -> std::ops::RangeInclusive<usize> {
        let parameters = self.parameters();
        parameters.iter().filter(|name| !name.ends_with('?')).count()..=parameters.len()
    }
}

/// A closure that scripts can call. It may take `&mut Live` first.
pub trait Native<Shape>: 'static {
    fn kinds() -> Vec<TypeId>;
    fn invoke(
        &self,
        live: &RefCell<Live>,
        line: u16,
        arguments: &mut [&mut Dynamic],
        names: &[&str],
    ) -> Result<Dynamic>;
}

fn argument<T: Arg>(arguments: &mut [&mut Dynamic], names: &[&str], index: usize) -> Result<T> {
    let mut left_out = Dynamic::UNIT;
    let value = arguments.get_mut(index).map_or(&mut left_out, |given| given);
    T::from_script(value).map_err(|error| match names.get(index) {
        Some(name) => error.for_value(name.trim_end_matches('?')),
        None => error,
    })
}

/// The arguments of a call, as a tuple.
pub trait Arguments: Sized {
    fn kinds() -> Vec<TypeId>;
    fn take(arguments: &mut [&mut Dynamic], names: &[&str]) -> Result<Self>;
}

macro_rules! natives {
    ($(($($type:ident $index:literal),*))*) => {$(
        #[allow(unused_variables)]
        impl<$($type: Arg),*> Arguments for ($($type,)*) {
            fn kinds() -> Vec<TypeId> {
                vec![$($type::kind()),*]
            }

            fn take(arguments: &mut [&mut Dynamic], names: &[&str]) -> Result<Self> {
                Ok(($(argument::<$type>(arguments, names, $index)?,)*))
            }
        }

        #[allow(unused_variables)]
        impl<Func: Fn($($type),*) -> R + 'static, R: Ret, $($type: Arg),*> Native<fn($($type),*) -> R> for Func {
            fn kinds() -> Vec<TypeId> {
                vec![$($type::kind()),*]
            }

            fn invoke(&self, _: &RefCell<Live>, _: u16, arguments: &mut [&mut Dynamic], names: &[&str]) -> Result<Dynamic> {
                self($(argument(arguments, names, $index)?),*).into_script()
            }
        }

        #[allow(unused_variables)]
        impl<Func: Fn(&mut Live, $($type),*) -> R + 'static, R: Ret, $($type: Arg),*> Native<(Live, fn($($type),*) -> R)> for Func {
            fn kinds() -> Vec<TypeId> {
                vec![$($type::kind()),*]
            }

            fn invoke(&self, live: &RefCell<Live>, line: u16, arguments: &mut [&mut Dynamic], names: &[&str]) -> Result<Dynamic> {
                let mut live = live.borrow_mut();
                live.site.call = line;
                self(&mut live, $(argument(arguments, names, $index)?),*).into_script()
            }
        }
    )*};
}

natives!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));
natives!((A 0, B 1, C 2, D 3, E 4, F 5) (A 0, B 1, C 2, D 3, E 4, F 5, G 6));

pub(super) type Setter = Rc<dyn Fn(&mut Live, &mut Dynamic, &mut Dynamic) -> Result<()>>;

/// What is known only once everything is declared, for the bindings that need it.
#[derive(Default)]
pub(super) struct Catalog {
    pub entries: Vec<Entry>,
    /// For the map of properties that `spawn` takes.
    pub entity_setters: FxHashMap<&'static str, Setter>,
}

pub struct Api<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) catalog: Rc<RefCell<Catalog>>,
    module: Module,
    live: Rc<RefCell<Live>>,
    globals: &'a Globals,
    pub topic: &'static str,
}

type Text = &'static str;

impl<'a> Api<'a> {
    pub(super) fn new(engine: &'a mut Engine, live: Rc<RefCell<Live>>, globals: &'a Globals) -> Self {
        values::register(engine);
        Self { engine, catalog: Rc::default(), module: Module::new(), live, globals, topic: "" }
    }

    pub(super) fn finish(self) -> Vec<Entry> {
        self.engine.register_global_module(self.module.into());
        self.catalog.borrow().entries.clone()
    }

    pub(super) fn document(&mut self, kind: EntryKind, signature: Text, description: Text, example: Text) -> Entry {
        let path = signature.split('(').next().unwrap_or(signature);
        let (owner, name) = path.split_once('.').map_or((None, path), |(owner, name)| (Some(owner), name));
        let entry = Entry { topic: self.topic, kind, signature, owner, name, description, example };
        self.catalog.borrow_mut().entries.push(entry.clone());
        entry
    }

    pub fn function<Shape, F: Native<Shape>>(&mut self, signature: Text, description: Text, example: Text, native: F) {
        let entry = self.document(EntryKind::Function, signature, description, example);
        assert_eq!(entry.parameters().len(), F::kinds().len(), "the signature `{signature}` must name every parameter");
        self.bind(entry.name, entry.arities(), entry.parameters(), native);
    }

    /// An operator, or another type's version of a function that is already described.
    pub fn also<Shape, F: Native<Shape>>(&mut self, name: &str, native: F) {
        self.bind(name, F::kinds().len()..=F::kinds().len(), Vec::new(), native);
    }

    fn bind<Shape, F: Native<Shape>>(
        &mut self,
        name: &str,
        arities: impl Iterator<Item = usize>,
        names: Vec<Text>,
        native: F,
    ) {
        let live = self.live.clone();
        let func = Rc::new(move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            let line = context.map_or(0, |context| line_of(context.call_position()));
            native.invoke(&live, line, arguments, &names).map_err(raise)
        });
        for arity in arities {
            // As a `Method`, Rhai would write the receiver back through a setter after `e.pos.length()`.
            let function = RhaiFunc::Pure {
                func: func.clone(),
                has_context: true,
                is_pure: true,
                const_compat: false,
                is_volatile: true,
            };
            FuncRegistration::new(name).set_into_module_raw(&mut self.module, &F::kinds()[..arity], function);
        }
    }

    /// A method that changes a plain value in place. It gets the value, and its other arguments as one tuple.
    pub fn mutator<T: Clone + 'static, A: Arguments, R: Ret>(
        &mut self,
        signature: Text,
        description: Text,
        example: Text,
        native: impl Fn(&mut T, A) -> R + 'static,
    ) {
        let entry = self.document(EntryKind::Function, signature, description, example);
        let (names, kinds) = (entry.parameters(), [vec![TypeId::of::<T>()], A::kinds()].concat());
        self.bind_raw(entry.name, &kinds, false, move |_, arguments| {
            let (owner, rest) = arguments.split_at_mut(1);
            let rest = A::take(rest, &names[1..])?;
            native(&mut *owner[0].write_lock::<T>().ok_or_else(in_use)?, rest).into_script()
        });
    }

    /// Binds a function that gets its receiver in place. `is_pure` lets that be a constant.
    pub(super) fn bind_raw(
        &mut self,
        name: &str,
        kinds: &[TypeId],
        is_pure: bool,
        native: impl Fn(&mut Live, &mut [&mut Dynamic]) -> Result<Dynamic> + 'static,
    ) {
        let live = self.live.clone();
        let func = Rc::new(move |context: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
            let mut live = live.borrow_mut();
            context.into_iter().for_each(|context| live.site.call = line_of(context.call_position()));
            native(&mut live, arguments).map_err(raise)
        });
        // Properties make nothing and draw no random numbers, so they need not know their line.
        let function = RhaiFunc::Method {
            func,
            has_context: !name.contains('$'),
            is_pure,
            const_compat: false,
            is_volatile: true,
        };
        FuncRegistration::new(name).set_into_module_raw(&mut self.module, kinds, function);
    }

    fn bind_getter<T: Clone + 'static, V: Ret>(&mut self, name: &str, get: impl Fn(&World, T) -> V + 'static) {
        self.bind_raw(&format!("get${name}"), &[TypeId::of::<T>()], true, move |live, arguments| {
            get(&live.world, receiver(arguments[0])?).into_script()
        });
    }

    /// The owner is a handle, so even one in a `const` can be written through.
    pub(super) fn bind_setter<T: 'static>(
        &mut self,
        name: Text,
        set: impl Fn(&mut Live, &mut Dynamic, &mut Dynamic) -> Result<()> + 'static,
    ) {
        let set = Rc::new(set);
        if TypeId::of::<T>() == TypeId::of::<Entity>() {
            self.catalog.borrow_mut().entity_setters.insert(name, set.clone());
        }
        self.bind_raw(
            &format!("set${name}"),
            &[TypeId::of::<T>(), TypeId::of::<Dynamic>()],
            true,
            move |live, arguments| {
                let [owner, value] = arguments else { unreachable!("a setter has two arguments") };
                set(live, owner, value).map(|()| Dynamic::UNIT).map_err(|error| error.for_value(name))
            },
        );
    }

    pub fn property<T: Clone + 'static, V: Arg + Ret>(
        &mut self,
        signature: Text,
        description: Text,
        example: Text,
        get: impl Fn(&World, T) -> Result<V> + 'static,
        set: impl Fn(&mut World, T, V) -> Result<()> + 'static,
    ) {
        let name = self.document(EntryKind::Property, signature, description, example).name;
        self.bind_getter(name, get);
        self.bind_setter::<T>(name, move |live, owner, value| {
            set(&mut live.world, receiver(owner)?, V::from_script(value)?)
        });
    }

    pub fn read_only<T: Clone + 'static, V: Ret>(
        &mut self,
        signature: Text,
        description: Text,
        example: Text,
        get: impl Fn(&World, T) -> V + Copy + 'static,
    ) {
        let name = self.document(EntryKind::ReadOnly, signature, description, example).name;
        self.bind_getter(name, get);
        // With no setter, `e.forward.x = 1` would silently do nothing. Rhai also writes back values that are unchanged.
        self.bind_setter::<T>(name, move |live, owner, value| {
            let unchanged = same(&get(&live.world, receiver(owner)?).into_script()?, value);
            if unchanged { Ok(()) } else { Err(fault!("`{name}` can only be read").about(name)) }
        });
    }

    /// A number inside a plain value, such as a vector's `x`.
    pub fn component<T: Clone + 'static>(
        &mut self,
        signature: Text,
        description: Text,
        example: Text,
        place: fn(&mut T) -> &mut f64,
    ) {
        let name = self.document(EntryKind::Property, signature, description, example).name;
        self.bind_getter(name, move |_, mut owner: T| *place(&mut owner));
        self.bind_raw(
            &format!("set${name}"),
            &[TypeId::of::<T>(), TypeId::of::<Dynamic>()],
            false,
            move |_, arguments| {
                let number = f64::from_script(arguments[1]).map_err(|error| error.for_value(name))?;
                *place(&mut *arguments[0].write_lock::<T>().ok_or_else(in_use)?) = number;
                Ok(Dynamic::UNIT)
            },
        );
    }

    pub fn variable(&mut self, name: Text, description: Text, example: Text, value: Dynamic) {
        self.document(EntryKind::Variable, name, description, example);
        self.globals.built_in.borrow_mut().insert(name, value);
    }
}

pub(super) fn receiver<T: Clone + 'static>(value: &Dynamic) -> Result<T> {
    value.read_lock::<T>().map(|value| value.clone()).ok_or_else(in_use)
}

pub(super) fn in_use() -> Diagnostic {
    fault!("this value cannot be used while one of its methods runs").with_hint(
        "if this reaches an entity's `data` through that same `data`, put the inner entity in a variable first",
    )
}
