//! Tells whether two runs of a game have come to the same state. Recordings store the result, so it must not change.

use std::hash::{Hash, Hasher};

use glam::{DQuat, DVec2, DVec3};
use rhai::{Array, Dynamic, ImmutableString, Map};

use super::Machine;
use crate::world::Grid;

/// What lies deeper, or further into a string, does not count.
const DEEPEST: usize = 16;
const LONGEST: usize = 256;

impl Machine {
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
        sum.write(&text.as_bytes()[..text.len().min(LONGEST)]);
    } else if let Some(grid) = value.read_lock::<Grid>() {
        grid.cells.hash(sum);
    } else {
        None.or_else(|| value.read_lock::<DVec3>().map(|v| floats(&v.to_array())))
            .or_else(|| value.read_lock::<DVec2>().map(|v| floats(&v.to_array())))
            .or_else(|| value.read_lock::<DQuat>().map(|q| floats(&q.to_array())));
    }
}
