//! The test runner, the benchmark and the API reference.

pub mod bench;
pub mod check;
pub mod lsp;
pub mod reference;
pub mod testing;
