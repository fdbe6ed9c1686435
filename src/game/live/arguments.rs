//! Lets an edit to `LEVELS[2]` reach a scene that was started as `scene(load, LEVELS[2])`, with a copy.

use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::script::{Request, Snapshot, same};

const DEEPEST: usize = 3;

#[derive(Clone)]
pub enum Turn {
    Index(usize),
    Key(String),
}

/// A variable, and the way down from it.
pub type Route = (ImmutableString, Vec<Turn>);

fn search(value: &Dynamic, wanted: &Dynamic, depth: usize) -> Option<Vec<Turn>> {
    if same(value, wanted) {
        return Some(Vec::new());
    }
    let depth = depth.checked_sub(1)?;
    let (turn, below) = match value.read_lock::<Array>() {
        Some(items) => {
            items.iter().zip(0..).find_map(|(item, i)| Some((Turn::Index(i), search(item, wanted, depth)?)))?
        }
        None => {
            let map = value.read_lock::<Map>()?;
            map.iter()
                .find_map(|(key, item)| search(item, wanted, depth).map(|below| (Turn::Key(key.to_string()), below)))?
        }
    };
    Some([vec![turn], below].concat())
}

/// Where in the variables each of the scene's arguments was copied from.
pub fn sources(before: &Snapshot) -> Vec<Option<Route>> {
    let Some(Request::Scene(function)) = &before.request else { return Vec::new() };
    let source = |argument: &Dynamic| {
        // Numbers, short words and empty collections are equal by chance.
        let is_distinctive =
            argument.read_lock::<ImmutableString>().is_some_and(|text| text.len() > 16 || text.contains('\n'))
                || argument.read_lock::<Array>().is_some_and(|items| !items.is_empty())
                || argument.read_lock::<Map>().is_some_and(|map| !map.is_empty());
        let mut variables = before.variables.iter().filter(|_| is_distinctive && !argument.is_shared());
        variables.find_map(|(name, variable)| Some((name.clone(), search(&variable.value, argument, DEEPEST)?)))
    };
    function.curry().iter().map(source).collect()
}

/// Copies the scene's arguments again from their [`sources`].
pub fn refresh(before: &mut Snapshot, sources: &[Option<Route>]) {
    let Some(Request::Scene(function)) = &mut before.request else { return };
    let follow = |(name, turns): &Route| {
        turns.iter().try_fold(before.variables.get(name)?.value.clone(), |value, turn| match turn {
            Turn::Index(index) => value.read_lock::<Array>()?.get(*index).cloned(),
            Turn::Key(key) => value.read_lock::<Map>()?.get(key.as_str()).cloned(),
        })
    };
    for (argument, source) in function.iter_curry_mut().zip(sources) {
        if let Some(value) = source.as_ref().and_then(follow) {
            *argument = value;
        }
    }
}
