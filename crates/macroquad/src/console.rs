//! Somewhere to write logs on every platform.

use std::io::{self, Write};

/// Writes to standard error or, in a browser, which has none, to its console.
///
/// This crate warns through `tracing`, so give it to a subscriber to see why a game is silent, say:
///
/// ```
/// tracing_subscriber::fmt().without_time().with_writer(|| kumiki_macroquad::Console).init();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Console;

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if cfg!(target_arch = "wasm32") {
            macroquad::logging::info!("{}", String::from_utf8_lossy(line).trim_end());
            return Ok(line.len());
        }
        io::stderr().write(line)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
