//! The Rhai engine and its variables. `api/` has one thin file of bindings for each topic.

mod api;
mod console;
mod convert;
mod copy;
mod declare;
mod globals;
mod habits;
mod link;
pub mod lint;
mod literals;
mod live;
mod machine;
mod program;
mod report;
mod rewrite;
mod strings;
pub mod tokens;
mod trail;
mod values;
mod walk;
mod watchdog;

pub use convert::{Arg, Options, ok};
pub use copy::{Copier, cell_address};
pub use declare::{Api, Entry, EntryKind};
pub use globals::{Globals, Variable};
pub use link::{Tests, imported_file};
pub use literals::{Literal, as_code, quoted};
pub use live::{Draws, Live, Request, SetupRun, Snapshot};
pub use machine::Machine;
pub use program::{Closure, Program, ProgramFile};
pub use report::as_written;
pub use strings::WrittenString;
pub use values::{describe, same, type_of};
pub use watchdog::Budget;
