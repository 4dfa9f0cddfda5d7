//! Finds a map's `.tiled-project`, and reads its classes and enums.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::attribute::scalar;
use super::model::Location;
use crate::loaded::Load;
use crate::record::{self, Record, list, text};
use crate::setting::{self, Form, Setting, Settings};
use crate::{Problem, Property, hint, limits};

/// It is empty for a map that has no project.
#[derive(Default)]
pub(crate) struct Project {
    /// The defaults that designers chose, by what the class is for and by its name.
    classes: BTreeMap<&'static str, BTreeMap<String, Settings>>,
    enums: BTreeMap<String, Enum>,
}

struct Enum {
    values: Vec<String>,
    has_flags: bool,
}

/// What a class can be for, in Tiled's words.
const USES: [&str; 6] = ["property", "map", "layer", "object", "tile", "tileset"];

impl Project {
    /// Reads the project in the map's folder, or in the nearest folder above it that has one.
    pub(super) fn of(load: &mut Load<'_>, map: &Path) -> Self {
        let (paths, from_map) = load.source.nearest(map, "tiled-project");
        let read = match &paths[..] {
            [] => return Self::default(),
            [path] => Self::read(load, path, from_map),
            [first, second, ..] => {
                load.files.extend_from_slice(&paths);
                let message = format!(
                    "{} is a project too; keep one in a folder",
                    second.display()
                );
                Err(Problem::new(first, message))
            }
        };
        read.map_err(|problem| load.problems.push(problem))
            .unwrap_or_default()
    }

    fn read(load: &mut Load<'_>, path: &Path, from_map: PathBuf) -> Result<Self, Problem> {
        let file = parse(load, path)?;
        let types = list(&file, "propertyTypes");
        let (classes, enums): (Vec<_>, Vec<_>) =
            types.iter().partition(|kind| kind["type"] == "class");
        let enums = enums.into_iter().map(|kind| {
            let values = list(kind, "values")
                .iter()
                .map(|value| value.as_str().unwrap_or_default());
            let read = Enum {
                values: values.map(str::to_owned).collect(),
                has_flags: kind["valuesAsFlags"] == true,
            };
            (text(kind, "name").to_owned(), read)
        });
        let mut reader = Reader {
            load,
            location: Location {
                path: path.to_owned(),
                from_map,
            },
            record: Record::among(types),
            value_types: BTreeMap::new(),
            project: Self {
                classes: BTreeMap::new(),
                enums: crate::ordered::map_of(enums),
            },
        };
        for &class in classes.iter().filter(|class| is_for(class, "property")) {
            reader.value_types.insert(text(class, "name"), class);
        }
        for class in classes {
            let name = text(class, "name");
            let in_class =
                |why| Problem::new(path, format!("class `{}`: {why}", hint::excerpt(name)));
            for usage in USES.into_iter().filter(|usage| is_for(class, usage)) {
                let defaults = reader.members(class, &Json::Null, 0).map_err(in_class)?;
                let of_usage = reader.project.classes.entry(usage).or_default();
                of_usage.insert(name.to_owned(), defaults);
            }
        }
        Ok(reader.project)
    }

    /// Gives `own` the defaults of a class, if there is such a class for this `usage`.
    pub(crate) fn fill_in(
        &self,
        usage: &str,
        class: &str,
        own: &mut Settings,
        load: &mut Load<'_>,
    ) {
        let defaults = self
            .classes
            .get(usage)
            .and_then(|classes| classes.get(class));
        if let Some(defaults) = defaults.filter(|_| load.check_size().is_ok()) {
            load.count(setting::weight(defaults));
            setting::fill_in(own, defaults);
        }
    }

    /// A value of a custom type. If it is the number of an enum, it gets its names.
    pub(super) fn form(&self, value: Property, type_name: &str) -> Form {
        let (&Property::Int(number), Some(kind)) = (&value, self.enums.get(type_name)) else {
            return Form::Plain(value);
        };
        let named = |index: usize| kind.values.get(index).map(String::as_str);
        let names: Option<Vec<_>> = if kind.has_flags {
            (0..32)
                .filter(|bit| number >> bit & 1 == 1)
                .map(named)
                .collect()
        } else {
            usize::try_from(number)
                .ok()
                .and_then(named)
                .map(|name| vec![name])
        };
        names.map_or(Form::Plain(value), |names| {
            Form::Numbered(number, names.join(",").into())
        })
    }
}

/// The JSON of a project file. Its text does not enter the fingerprint.
pub(crate) fn parse(load: &mut Load<'_>, path: &Path) -> Result<Json, Problem> {
    let text = load.unmarked_text(path, limits::JSON_FILE_BYTES)?;
    let file: Json =
        serde_json::from_slice(text.as_bytes()).map_err(|error| Problem::in_json(path, &error))?;
    let is_list = |value: &Json| value.is_null() || value.is_array();
    let is_type = |kind: &Json| kind["name"].is_string() && is_list(&kind["members"]);
    if !file.is_object() || !is_list(&file["propertyTypes"]) {
        Err(Problem::new(path, "this is not a Tiled project"))
    } else if !list(&file, "propertyTypes").iter().all(is_type) {
        Err(Problem::new(
            path,
            "each of `propertyTypes` needs a `name`, and its `members` in a list",
        ))
    } else {
        Ok(file)
    }
}

fn is_for(class: &Json, usage: &str) -> bool {
    class["useAs"]
        .as_array()
        .is_none_or(|uses| uses.iter().any(|listed| listed == usage))
}

struct Reader<'a, 'b> {
    load: &'a mut Load<'b>,
    location: Location,
    record: Record<'a>,
    /// The classes that a property can have as its type.
    value_types: BTreeMap<&'a str, &'a Json>,
    project: Project,
}

impl Reader<'_, '_> {
    /// A class's members, with the values that are `given` in place of their defaults.
    fn members(&mut self, class: &Json, given: &Json, depth: usize) -> Result<Settings, String> {
        let mut members = Settings::new();
        for member in list(class, "members") {
            let name = text(member, "name");
            self.load.count(name.len() + size_of::<Setting>());
            self.load.check_size()?;
            let is_chosen = || self.record.is_chosen(text(class, "name"), member);
            let value = given
                .get(name)
                .or_else(|| is_chosen().then(|| &member["value"]));
            let Some(value) = value.filter(|_| text(class, "name") != record::CLASS) else {
                continue;
            };
            let setting = self.setting(member, value, depth + 1);
            let in_member = |why| match depth {
                0 => format!("{}: {why}", hint::excerpt(name)),
                _ => why,
            };
            members.insert(name.to_owned(), setting.map_err(in_member)?);
        }
        Ok(members)
    }

    /// `typed` is the member, or the item of a list, that says what type the value has.
    fn setting(&mut self, typed: &Json, value: &Json, depth: usize) -> Result<Setting, String> {
        if depth > limits::NESTING {
            let limit = limits::NESTING;
            return Err(format!(
                "nesting is limited to {limit} levels; does a class hold itself?"
            ));
        }
        let type_name = [text(typed, "propertyType"), text(typed, "propertytype")].concat();
        let form = match typed["type"].as_str().unwrap_or("string") {
            "class" => Form::Class(match self.value_types.get(&*type_name).copied() {
                Some(class) => self.members(class, value, depth)?,
                None => {
                    return Err(hint::unknown(
                        "class",
                        &type_name,
                        self.value_types.keys().copied(),
                    ));
                }
            }),
            "list" => {
                let items = value.as_array().into_iter().flatten();
                let items = items.map(|item| self.setting(item, &item["value"], depth + 1));
                Form::List(items.collect::<Result<_, _>>()?)
            }
            kind => {
                let spelled = value
                    .as_str()
                    .map_or_else(|| value.to_string(), str::to_owned);
                self.load.count(spelled.len() + size_of::<Setting>());
                let property = match kind {
                    "file" => Property::Text(self.location.rebase(&spelled)),
                    _ => scalar(kind, &spelled)?,
                };
                self.project.form(property, &type_name)
            }
        };
        Ok(Setting {
            form,
            is_default: true,
        })
    }
}
