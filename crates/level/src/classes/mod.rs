//! Writes a game's prefabs and components into a Tiled project, as classes and enums.

mod members;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use serde::Serialize;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::{Value as Json, json};

use crate::loaded::Load;
use crate::record::{self, Record, list, text};
use crate::{Prefabs, Problem, Source, tmx};
use members::Class;

impl Prefabs {
    /// Writes a class for each prefab and component into a `.tiled-project` file, so that Tiled
    /// shows each field with its type and its value. Says whether the file had to change.
    ///
    /// The file is made if it is missing. All that designers put in it stays, and so does a
    /// default that they changed. Only such a default overrides the prefab.
    ///
    /// # Errors
    ///
    /// If the file cannot be read as a project, or cannot be written. It is then left as it was.
    pub fn write_tiled_project(&self, path: impl AsRef<Path>) -> Result<bool, Problem> {
        let path = path.as_ref();
        let old = match path.try_exists() {
            Ok(false) => json!({ "folders": ["."] }),
            _ => tmx::parse_project(&mut Load::new(&Source::disk()), path)?,
        };
        let (classes, enums) = members::describe(self);
        let mut new = old.clone();
        new["propertyTypes"] = merge(list(&old, "propertyTypes"), classes, enums).into();
        if new != old {
            let unwritten = |error| Problem::new(path, format!("cannot be written: {error}"));
            replace(path, &new).map_err(unwritten)?;
        }
        Ok(new != old)
    }
}

/// The file's types, with what is generated now in place of what was generated before.
fn merge(old: &[Json], classes: Vec<Class>, enums: BTreeMap<String, Json>) -> Vec<Json> {
    let record = Record::among(old);
    let mut types = old.to_vec();
    for class in types
        .iter_mut()
        .filter(|class| record.has_type(text(class, "name")))
    {
        let name = text(class, "name").to_owned();
        if let Some(members) = class.get_mut("members").and_then(Json::as_array_mut) {
            members.retain(|member| {
                record.is_chosen(&name, member) || !record.has_member(&name, member)
            });
        }
    }

    let mut noted = BTreeMap::new();
    let mut note = |name: String, kind: &Json, value: &Json| {
        noted.insert(
            name.clone(),
            json!({ "name": name, "type": kind, "value": value }),
        );
    };
    for (name, fields) in enums {
        note(name.clone(), &json!("string"), &json!(""));
        let kind = entry(&mut types, "enum", &name);
        for (key, value) in fields.as_object().into_iter().flatten() {
            kind[key] = value.clone();
        }
    }
    for Class {
        name,
        uses,
        members,
    } in classes
    {
        note(name.clone(), &json!("string"), &json!(""));
        let class = entry(&mut types, "class", &name);
        let mut all = by_name(list(class, "members").iter().cloned());
        for (key, member) in by_name(members) {
            note(record::key(&name, &key), &member["type"], &member["value"]);
            if !all
                .get(&key)
                .is_some_and(|theirs| record.is_chosen(&name, theirs))
            {
                all.insert(key, member);
            }
        }
        class["members"] = all.into_values().collect();
        let mut all_uses = list(class, "useAs").to_vec();
        all_uses.extend(
            uses.iter()
                .filter(|usage| !list(class, "useAs").contains(&json!(usage)))
                .map(|usage| json!(usage)),
        );
        class["useAs"] = all_uses.into();
    }

    // A type that is no longer generated goes, unless designers have made something of it.
    let members = types.iter().flat_map(|class| list(class, "members"));
    let used: BTreeSet<_> = members
        .map(|member| text(member, "propertyType").to_owned())
        .collect();
    types.retain(|kind| {
        let name = text(kind, "name");
        let is_stale = record.has_type(name) && !noted.contains_key(name);
        !is_stale || used.contains(name) || !list(kind, "members").is_empty()
    });
    let class = entry(&mut types, "class", record::CLASS);
    class["useAs"] = json!([]);
    class["members"] = noted.into_values().collect();
    types
}

fn by_name(members: impl IntoIterator<Item = Json>) -> BTreeMap<String, Json> {
    let named = members
        .into_iter()
        .map(|member| (text(&member, "name").to_owned(), member));
    named.collect()
}

/// The class or enum of this name, which is added if there is none.
fn entry<'a>(types: &'a mut Vec<Json>, kind: &str, name: &str) -> &'a mut Json {
    let found = types
        .iter()
        .position(|other| other["type"] == kind && text(other, "name") == name);
    let index = found.unwrap_or_else(|| {
        let last = types.iter().filter_map(|other| other["id"].as_u64()).max();
        let id = last.unwrap_or(0).saturating_add(1);
        types.push(json!({ "id": id, "name": name, "type": kind }));
        types.len() - 1
    });
    &mut types[index]
}

/// Writes as Tiled does, by way of a draft, so that a failure leaves the old file whole.
fn replace(path: &Path, project: &Json) -> io::Result<()> {
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(b"    ");
    project.serialize(&mut Serializer::with_formatter(&mut bytes, formatter))?;
    bytes.push(b'\n');
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_extension(format!("{}~", std::process::id()));
    let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, &path));
    written.inspect_err(|_| _ = fs::remove_file(&draft))
}
