#![doc = include_str!("../README.md")]

pub mod cli;
mod crash;
mod dev;
mod grid;
mod logging;
mod page_log;
mod program;
mod window;

pub use clap;
#[cfg(feature = "explore")]
pub use grid::explorer;
pub use grid::{collision, drive};
pub use kumiki_app::*;
pub use kumiki_macroquad as backend;
pub use program::{main, run};

/// All that most games name.
pub mod prelude {
    pub use std::process::ExitCode;

    pub use kumiki_app::prelude::*;
}

#[cfg(feature = "count-allocations")]
#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
