//! The browser's console, as somewhere to write logs.

use std::io::{self, Write};

#[derive(Debug)]
pub(crate) struct Console;

impl Write for Console {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        macroquad::logging::info!("{}", String::from_utf8_lossy(line).trim_end());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
