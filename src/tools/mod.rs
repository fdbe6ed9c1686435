//! The test runner, the checker, the language server, the packer, the benchmark and the API reference.

pub mod bench;
pub mod check;
pub mod lsp;
pub mod pack;
pub mod reference;
pub mod scaffold;
pub mod testing;
