//! A TOML file of named values, other than prefabs.

use std::path::Path;
use std::sync::Arc;

use hecs::Component;
use serde::de::DeserializeOwned;
use toml::de::DeTable;

use crate::hint::excerpt;
use crate::loaded::Load;
use crate::prefab_name::Names;
use crate::problem::Lines;
use crate::value::{Converter, Kind, Layer, Origin, Part, Scope, Table};
use crate::{Loaded, Problem, Source, limits};

impl<T: DeserializeOwned + Clone + Component> Loaded<Vec<(String, T)>> {
    /// Reads each entry at the top of a TOML file as a `T`, by the rules for a component's data. They come in
    /// order of name.
    ///
    /// ```
    /// use kumiki_level::{Loaded, Source};
    ///
    /// let text = &b"slime = [3, 1]\nbat = [1, 4]\nghost = [2, -1]"[..];
    /// let source = Source::embedded([("foes.toml", text)]);
    /// let foes = Loaded::<Vec<(String, [u8; 2])>>::entries(&source, "foes.toml");
    /// assert_eq!(foes.partial(), &[("bat".into(), [1, 4]), ("slime".into(), [3, 1])]);
    /// assert!(foes.problems().to_string().contains("foes.toml:3: ghost[1]: -1 is out of range"));
    /// ```
    pub fn entries(source: &Source, path: impl AsRef<Path>) -> Self {
        let typed = |(name, part): (String, Part)| Some((name, part.get::<T>()?.clone()));
        let parts = load(source, path.as_ref(), &Kind::of::<T>("", Arc::default()));
        parts.map(|parts| parts.into_iter().filter_map(typed).collect())
    }
}

fn load(source: &Source, path: &Path, kind: &Kind) -> Loaded<Vec<(String, Part)>> {
    let mut load = Load::new(source);
    let text = load.read(path, limits::LOAD_BYTES);
    let table = match text.and_then(|text| parse(path, &text)) {
        Ok(table) => table,
        Err(problem) => {
            load.problems.push(problem);
            return load.finish(Vec::new(), false);
        }
    };
    let mut parts = Vec::new();
    for (name, node) in table {
        match kind.build(&node, &Names::default(), Scope::Whole) {
            Ok(part) => parts.push((name, part)),
            Err(findings) => load.problems.extend(findings.into_iter().map(|finding| {
                let message = format!("{}{}", excerpt(&name), finding.message);
                Problem::at(path, finding.origin.line, message)
            })),
        }
    }
    load.finish(parts, true)
}

fn parse(path: &Path, text: &str) -> Result<Table, Problem> {
    let lines = &Lines::new(text);
    let document = DeTable::parse(text).map_err(|error| {
        let line = lines.at(error.span().map_or(0, |span| span.start));
        Problem::at(path, line, format!("not valid TOML: {}", error.message()))
    })?;
    let origin = Origin {
        layer: Layer::Prefab,
        file: 0,
        line: 1,
    };
    Ok(Converter { lines, origin }.table(document.get_ref(), 0))
}
