//! Keeps a slip on the command line from costing anyone a level.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};

/// Fails if `path` is a file of another kind than `kind`, whose files start with `magic`.
pub(crate) fn allow_only(kind: &str, magic: &[u8], path: &Path) -> Result<()> {
    let mut start = Vec::new();
    let read = |file: File| file.take(magic.len() as u64).read_to_end(&mut start);
    let other =
        path.is_file() && File::open(path).and_then(read).is_ok() && !magic.starts_with(&start);
    ensure!(
        !other,
        "{} exists and is no {kind}, so it was left alone; give another name",
        path.display()
    );
    Ok(())
}
