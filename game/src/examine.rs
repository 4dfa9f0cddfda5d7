//! What the game can tell of a map or of its wiring, without running.

use std::io::{self, Write};
use std::path::Path;

use kumiki_level::{Map, Source};
use kumiki_replay::GameError;

pub(crate) fn check_wiring() -> Vec<String> {
    match kumiki_rules::wiring() {
        Ok(report) => {
            let unhandled = report.unhandled();
            Vec::from_iter(unhandled.map(|message| format!("wiring: nothing handles `{message}`")))
        }
        Err(error) => vec![format!("wiring: {error}")],
    }
}

pub(crate) fn level(file: &Path) -> Result<(), GameError> {
    let map = Map::load(&Source::disk(), file).into_result()?;
    writeln!(io::stdout(), "{}", serde_json::to_string(&map.objects)?)?;
    Ok(())
}

pub(crate) fn wiring(mermaid: bool) -> Result<(), GameError> {
    let report = kumiki_rules::wiring()?;
    if mermaid {
        write!(io::stdout(), "{}", report.mermaid())?;
    } else {
        write!(io::stdout(), "{report}")?;
    }
    Ok(())
}
