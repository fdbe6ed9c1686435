//! Looking into and changing a running game, a line of Rhai at a time.

use rhai::{Dynamic, NativeCallContext, Position};

use super::{Budget, Machine, Tests, link};
use crate::base::Result;
use crate::world::Entity;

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
}
