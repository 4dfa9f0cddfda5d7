//! The commands that look at data or wiring, and run no game.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use kumiki_level::{Map, Source};

use crate::cli::DataPaths;
use crate::data::Data;

pub(super) fn check(paths: &DataPaths) -> Result<()> {
    let mut found = Vec::new();
    found.extend(Data::load(paths).err().map(|problems| problems.to_string()));
    match kumiki_rules::wiring() {
        Ok(report) => {
            let unhandled = report.unhandled();
            found.extend(unhandled.map(|message| format!("wiring: nothing handles `{message}`")));
        }
        Err(error) => found.push(format!("wiring: {error}")),
    }
    if found.is_empty() {
        writeln!(
            io::stdout(),
            "no problems in the levels, the prefabs or the wiring"
        )?;
        return Ok(());
    }
    // The check has failed whether or not anyone reads to the end.
    let _ = writeln!(io::stdout(), "{}", found.join("\n"));
    bail!("the check failed")
}

pub(super) fn level(file: &Path) -> Result<()> {
    let map = Map::load(&Source::disk(), file).into_result()?;
    writeln!(io::stdout(), "{}", serde_json::to_string(&map.objects)?)?;
    Ok(())
}

pub(super) fn wiring(mermaid: bool) -> Result<()> {
    let report = kumiki_rules::wiring()?;
    if mermaid {
        write!(io::stdout(), "{}", report.mermaid())?;
    } else {
        write!(io::stdout(), "{report}")?;
    }
    Ok(())
}
