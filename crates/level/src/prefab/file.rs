//! Reads prefab files into definitions, knowing nothing yet of components.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::loaded::Load;
use crate::prefab_name::Names;
use crate::problem::Lines;
use crate::value::{Converter, Layer, Origin, Table, Value};
use crate::{Problem, Problems, Source, hint, limits};

const FORMAT: i64 = 1;

/// The body of one `[prefab.name]` or `[mixin.name]`.
pub(super) struct Definition {
    pub(super) origin: Origin,
    pub(super) body: Table,
}

#[derive(Default)]
pub(super) struct Definitions {
    pub(super) files: Vec<Arc<Path>>,
    pub(super) prefabs: BTreeMap<String, Definition>,
    pub(super) mixins: BTreeMap<String, Definition>,
    pub(super) prefab_names: Names,
    pub(super) mixin_names: Names,
    /// Whether every file could be parsed.
    pub(super) legible: bool,
}

pub(super) fn read_all(load: &mut Load<'_>, source: &Source, path: &Path) -> Definitions {
    let mut all = Definitions {
        legible: true,
        ..Definitions::default()
    };
    let files = source.prefab_files(path);
    if !files.as_ref().is_ok_and(|files| files == &[path]) {
        load.files.push(path.to_owned());
    }
    let mut unread = match &files {
        Ok(files) if files.is_empty() => vec![Problem::new(path, "the folder has no .toml files")],
        Ok(_) => Vec::new(),
        Err(error) => vec![Problem::new(path, format!("cannot be read: {error}"))],
    };
    // The first file over the limit is refused, and speaks for the rest.
    for file in files.unwrap_or_default().iter().take(limits::FILES + 1) {
        match load.read(file, limits::PREFAB_FILE_BYTES) {
            Ok(text) => all.parse(file, &text, &mut load.problems),
            Err(problem) => unread.push(problem),
        }
    }
    let blind = !unread.is_empty();
    load.problems.extend(unread);
    all.legible &= !blind;
    for (names, defined) in [
        (&mut all.prefab_names, &all.prefabs),
        (&mut all.mixin_names, &all.mixins),
    ] {
        names.defined.extend(defined.keys().cloned());
        names.blind = blind;
    }
    all
}

impl Definitions {
    pub(super) fn problem(&self, origin: Origin, message: impl Into<String>) -> Problem {
        Problem::at(&self.files[origin.file], origin.line, message)
    }

    fn parse(&mut self, path: &Path, text: &str, problems: &mut Problems) {
        let lines = Lines::new(text);
        let origin = Origin {
            layer: Layer::Prefab,
            file: self.files.len(),
            line: 1,
        };
        self.files.push(path.into());
        let mut converter = Converter {
            lines: &lines,
            origin,
        };

        let (document, errors) = DeTable::parse_recoverable(text);
        let document = document.get_ref();
        let mut fatal = BTreeMap::new();
        for error in errors {
            // What else is wrong on a line mostly follows from its first error.
            let line = lines.at(error.span().map_or(0, |span| span.start));
            fatal
                .entry(line)
                .or_insert_with(|| format!("not valid TOML: {}", error.message()));
        }
        if let Some(format) = document.get("format").filter(|_| fatal.is_empty()) {
            let format = converter.node(format, 0);
            fatal.extend(check_format(&format.value).map(|why| (format.origin.line, why)));
        }
        if !fatal.is_empty() {
            problems.extend(
                fatal
                    .into_iter()
                    .map(|(line, why)| Problem::at(path, line, why)),
            );
            self.legible = false;
            self.prefab_names.glimpse(text);
            self.mixin_names.glimpse(text);
            return;
        }

        for (key, value) in document {
            let line = lines.at(key.span().start);
            converter.origin.layer = match key.get_ref().trim() {
                "format" => continue,
                "prefab" => Layer::Prefab,
                "mixin" => Layer::Mixin,
                other => {
                    let advice = match hint::nearest_name(other, ["prefab", "mixin", "format"]) {
                        Some(near) => format!("did you mean `{near}`?"),
                        None => "a section starts with [prefab.NAME] or [mixin.NAME]".to_owned(),
                    };
                    let message = format!("unknown key `{}`; {advice}", hint::excerpt(other));
                    problems.push(Problem::at(path, line, message));
                    self.glimpse_section(other, value);
                    continue;
                }
            };
            self.define(converter.node(value, 0), problems);
        }
    }

    /// What a mistyped section defines should not be reported again wherever it is used.
    fn glimpse_section(&mut self, key: &str, value: &Spanned<DeValue<'_>>) {
        let inner = value
            .get_ref()
            .as_table()
            .into_iter()
            .flat_map(|table| table.keys());
        for name in inner.map(|name| name.get_ref().as_ref()).chain([key]) {
            self.prefab_names.glimpse(name);
            self.mixin_names.glimpse(name);
        }
        self.legible = false;
    }

    fn define(&mut self, section: crate::value::Node, problems: &mut Problems) {
        let is_mixin = section.origin.layer == Layer::Mixin;
        let kind = if is_mixin { "mixin" } else { "prefab" };
        let misshapen = format!("write each {kind} as a section of its own, [{kind}.NAME]");
        let Value::Table(entries) = section.value else {
            return problems.push(self.problem(section.origin, misshapen));
        };
        for (name, node) in entries {
            let (origin, shown) = (node.origin, hint::excerpt(&name));
            let defined = if is_mixin {
                &mut self.mixins
            } else {
                &mut self.prefabs
            };
            let message = match (node.value, defined.get(&name)) {
                _ if name.is_empty() => format!("a {kind} needs a name"),
                (_, Some(first)) => format!(
                    "{kind} `{shown}` is already defined at {}:{}",
                    self.files[first.origin.file].display(),
                    first.origin.line
                ),
                (Value::Table(body), None) => {
                    defined.insert(name, Definition { origin, body });
                    continue;
                }
                (Value::Invalid(why), None) => format!("{kind} `{shown}`: {why}"),
                (_, None) => misshapen.clone(),
            };
            problems.push(self.problem(origin, message));
        }
    }
}

fn check_format(format: &Value) -> Option<String> {
    match *format {
        Value::Int(FORMAT) => None,
        Value::Float(format) if format == FORMAT as f64 => None,
        Value::Int(format) if format > FORMAT => Some(format!(
            "the file is in format {format}, and this game reads format {FORMAT}; update the game"
        )),
        _ => Some(format!(
            "`format` must be {FORMAT}, or be left out; found {}",
            format.describe()
        )),
    }
}
