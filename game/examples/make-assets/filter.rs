//! Passes bytes through another program, to compress them.

use std::error::Error;
use std::io::{Seek, Write};
use std::process::{Command, Stdio};

pub(crate) fn filter(
    program: &str,
    arguments: &[&str],
    bytes: &[u8],
) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut input = tempfile::tempfile()?;
    input.write_all(bytes)?;
    input.rewind()?;
    let output = Command::new(program)
        .args(arguments)
        .stdin(input)
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program} failed").into());
    }
    Ok(output.stdout)
}
