// Rhai boxes every vector, so scripts spend much of their time in the allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    sandlot::cli::main()
}
