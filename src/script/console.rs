//! Looking into and changing a running game, a line of Rhai at a time.

use std::hash::{Hash, Hasher};

use glam::{DQuat, DVec2, DVec3};
use rhai::{Array, Dynamic, ImmutableString, Map, NativeCallContext, Position};

use super::{Budget, Machine, Tests, link};
use crate::base::Result;
use crate::world::{Entity, Grid};

/// What lies deeper does not count towards a fingerprint.
const DEEPEST: usize = 16;

impl Machine {
    /// Runs a line as if it stood at the end of the top level, and gives its value.
    pub fn run_line(&self, line: &str, budget: Budget, tests: &Tests) -> Result<Dynamic> {
        let program = self.live().program.clone();
        let line = link::link_line(&self.engine, &program, line, tests)?;
        self.guard(budget, || self.run_beside(&line))
    }

    /// `None` where the entity has no such thing.
    pub fn property(&self, entity: Entity, name: &str) -> Option<Dynamic> {
        let runtime = self.engine.new_global_runtime_state();
        let context = NativeCallContext::new_with_all_fields(&self.engine, name, None, &runtime, Position::NONE);
        context.call_native_fn_raw(format!("get${name}"), true, &mut [&mut Dynamic::from(entity)]).ok()
    }

    /// A checksum of what play has made of the game. Constants are left out, so that changing one shows only once it matters.
    pub fn fingerprint(&self) -> u16 {
        let (live, mut sum) = (self.live(), crc32fast::Hasher::new());
        live.world.hash_play(&mut sum);
        for (_, variable) in self.globals.cells().iter().filter(|(_, variable)| !variable.constant) {
            hash_value(&variable.value, DEEPEST, &mut sum);
        }
        live.attached.values().for_each(|value| hash_value(value, DEEPEST, &mut sum));
        sum.finalize() as u16
    }
}

fn hash_value(value: &Dynamic, depth: usize, sum: &mut impl Hasher) {
    let Some(depth) = depth.checked_sub(1) else { return };
    let mut floats = |numbers: &[f64]| sum.write(bytemuck::cast_slice(numbers));
    if let Ok(number) = value.as_float() {
        floats(&[number]);
    } else if let Ok(whole) = value.as_int().or(value.as_bool().map(i64::from)) {
        whole.hash(sum);
    } else if let Some(items) = value.read_lock::<Array>() {
        items.iter().for_each(|item| hash_value(item, depth, sum));
    } else if let Some(map) = value.read_lock::<Map>() {
        map.values().for_each(|item| hash_value(item, depth, sum));
    } else if let Some(text) = value.read_lock::<ImmutableString>() {
        sum.write(text.as_bytes());
    } else if let Some(grid) = value.read_lock::<Grid>() {
        grid.cells.hash(sum);
    } else {
        None.or_else(|| value.read_lock::<DVec3>().map(|v| floats(&v.to_array())))
            .or_else(|| value.read_lock::<DVec2>().map(|v| floats(&v.to_array())))
            .or_else(|| value.read_lock::<DQuat>().map(|q| floats(&q.to_array())));
    }
}
