//! The test runner, the packer, the benchmark and the API reference.

pub mod bench;
pub mod pack;
pub mod reference;
pub mod scaffold;
pub mod testing;
