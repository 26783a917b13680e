//! The `organizer` command.

/// A turn makes thousands of small allocations, and frees many on another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    organizer::cli::main()
}
