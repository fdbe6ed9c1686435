#[global_allocator]
static ALLOCATOR: sandlot::base::memory::Counting = sandlot::base::memory::Counting;

fn main() -> std::process::ExitCode {
    sandlot::cli::main()
}
