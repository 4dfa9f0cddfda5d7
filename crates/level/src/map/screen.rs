//! Checks a map and the files that it refers to, and copies what matters for the `tiled` crate.
//!
//! That crate stops at its first error, gives no line, and trusts counts, nesting and templates
//! that a damaged file can make endless. So it is given only what has passed here. Tile layers are
//! left out, which is why their encoding and compression make no difference.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::schema::{self, Attributes, RESAVE};
use super::xml::{Document, Element, Output};
use crate::loaded::Load;
use crate::source::normalise;
use crate::{Problem, hint, limits};

/// The bits of a tile's global id that are not flags for flipping it.
const GID_BITS: u32 = 0x0fff_ffff;

#[derive(Default)]
pub(super) struct Screened {
    /// The copies, which refer to each other by index. The map is the last.
    pub(super) files: Vec<String>,
    /// The line of each object, by id.
    pub(super) lines: HashMap<u32, u32>,
    /// The objects from which something had to be left out.
    pub(super) damaged: HashSet<u32>,
}

/// Fails if the map itself cannot be followed to its end; lesser problems go to `load`.
pub(super) fn screen(load: &mut Load<'_>, path: &Path) -> Result<Screened, Problem> {
    let mut screen = Screen {
        load,
        screened: Screened::default(),
        known: HashMap::new(),
    };
    let text = screen.load.read(path, limits::TILED_FILE_BYTES)?;
    screen.file(path, &text, "map")?;
    Ok(screen.screened)
}

struct Screen<'a, 'b> {
    load: &'a mut Load<'b>,
    screened: Screened,
    /// The index of each template and tileset met so far; `None` if it could not be used.
    known: HashMap<(PathBuf, &'static str), Option<usize>>,
}

/// One file being copied.
struct Pass<'a> {
    input: Document<'a>,
    output: Output,
    root: &'static str,
    /// The id and name of the object being read.
    object: Option<(u32, String)>,
    objects: usize,
    /// The first global id of each tileset, and whether it could be read.
    tilesets: Vec<(u32, bool)>,
}

impl Pass<'_> {
    fn problem(&self, element: &Element, message: impl Into<String>) -> Problem {
        Problem {
            object: self.object.clone(),
            ..Problem::at(self.input.path, element.line, message)
        }
    }

    /// The file that an attribute names.
    fn resolve(&self, reference: &str) -> PathBuf {
        self.input
            .path
            .parent()
            .unwrap_or(Path::new(""))
            .join(reference.replace('\\', "/"))
    }
}

impl Screen<'_, '_> {
    fn report(&mut self, pass: &Pass<'_>, element: &Element, message: impl Into<String>) {
        self.load.problems.push(pass.problem(element, message));
        self.damage(pass);
    }

    fn damage(&mut self, pass: &Pass<'_>) {
        self.screened
            .damaged
            .extend(pass.object.as_ref().map(|(id, _)| id));
    }

    fn file(&mut self, path: &Path, text: &str, root: &'static str) -> Result<usize, Problem> {
        let extension = match root {
            "map" => "tmx",
            "tileset" => "tsx",
            _ => "tx",
        };
        let wrong = |what: &str| {
            let advice = format!("in Tiled, use Save As and choose the XML format, .{extension}");
            Problem::new(path, format!("{what}; {advice}"))
        };
        match text.trim_start().chars().next() {
            Some('<') => {}
            Some('{') => return Err(wrong(&format!("this is JSON, and a {root} must be XML"))),
            Some(_) => return Err(wrong(&format!("this is not a Tiled {root}"))),
            None => return Err(Problem::new(path, "the file is empty")),
        }
        let mut input = Document::new(path, text);
        let element = input
            .child()?
            .ok_or_else(|| Problem::new(path, "the file is empty"))?;
        if element.name != root {
            let message = format!(
                "expected a Tiled {root}, found <{}>",
                hint::excerpt(&element.name)
            );
            return Err(Problem::at(path, element.line, message));
        }
        let (output, tilesets) = Default::default();
        let mut pass = Pass {
            input,
            output,
            root,
            object: None,
            objects: 0,
            tilesets,
        };
        self.element(&mut pass, &element)?;
        if let Some(extra) = pass.input.child()? {
            return Err(pass.problem(&extra, format!("there is more after the end of the {root}")));
        }
        if root == "template" && pass.objects != 1 {
            return Err(pass.problem(&element, "a template must hold exactly one object"));
        }
        self.screened.files.push(pass.output.0);
        Ok(self.screened.files.len() - 1)
    }

    /// Screens a template or tileset, once however often it is used.
    fn referred(
        &mut self,
        pass: &Pass<'_>,
        element: &Element,
        reference: &str,
        root: &'static str,
    ) -> Option<usize> {
        let path = pass.resolve(reference);
        let key = (normalise(&path), root);
        if let Some(&index) = self.known.get(&key) {
            return index;
        }
        let index = (self.load.read(&path, limits::TILED_FILE_BYTES))
            .map_err(|unread| {
                let shown = hint::excerpt(reference);
                pass.problem(element, format!("the {root} {shown} {}", unread.message))
            })
            .and_then(|text| self.file(&path, &text, root))
            .map_err(|problem| self.load.problems.push(problem))
            .ok();
        self.known.insert(key, index);
        index
    }

    fn element(&mut self, pass: &mut Pass<'_>, element: &Element) -> Result<(), Problem> {
        let name = element.name.as_str();
        let id = if name == "object" {
            self.enter_object(pass, element)?
        } else {
            None
        };
        let mut complaints = Vec::new();
        let mut attributes = schema::attributes(element, &mut complaints);
        complaints
            .into_iter()
            .for_each(|complaint| self.report(pass, element, complaint));
        attributes.extend(id.map(|id| ("id", id.to_string())));

        let kept = match name {
            "layer" => check_tiles(pass, element, &["width", "height"]).map(|()| false)?,
            "object" => {
                self.object(pass, element, &mut attributes)?;
                id.is_some() || pass.root == "template"
            }
            "tileset" => self.tileset(pass, element, &mut attributes)?,
            "property" | "item" => return self.property(pass, element),
            _ => true,
        };
        if kept {
            self.copy(pass, element, &attributes)?;
        } else {
            pass.input.skip()?;
        }
        if name == "object" {
            pass.object = None;
        }
        Ok(())
    }

    fn copy(
        &mut self,
        pass: &mut Pass<'_>,
        element: &Element,
        attributes: &Attributes,
    ) -> Result<(), Problem> {
        pass.output.open(&element.name, attributes);
        let mut properties = HashSet::new();
        while let Some(child) = pass.input.child()? {
            if !schema::matters(&element.name, &child.name) {
                pass.input.skip()?;
                continue;
            }
            if let Some(name) = child.trimmed("name").filter(|_| child.name == "property")
                && !properties.insert(name.to_owned())
            {
                self.report(
                    pass,
                    &child,
                    format!("{}: it is given twice", hint::excerpt(name)),
                );
            }
            self.element(pass, &child)?;
        }
        pass.output.close(&element.name);
        Ok(())
    }

    /// The id of an object on the map, if it has one of its own.
    fn enter_object(
        &mut self,
        pass: &mut Pass<'_>,
        element: &Element,
    ) -> Result<Option<u32>, Problem> {
        pass.objects += 1;
        if pass.objects > limits::OBJECTS {
            let message = format!("a map is limited to {} objects", limits::OBJECTS);
            return Err(pass.problem(element, message));
        }
        if pass.root != "map" {
            return Ok(None);
        }
        let Some(text) = element.get("id") else {
            return Err(pass.problem(element, format!("an object has no id; {RESAVE}")));
        };
        let Some(id) = schema::whole(text).filter(|&id: &u32| id > 0) else {
            let message = format!("\"{}\" cannot be the id of an object", hint::excerpt(text));
            self.report(pass, element, message);
            return Ok(None);
        };
        pass.object = Some((
            id,
            hint::excerpt(element.trimmed("name").unwrap_or_default()),
        ));
        if let Some(first) = self.screened.lines.get(&id) {
            let message = format!("the object on line {first} has the same id; give one a new id");
            self.report(pass, element, message);
            return Ok(None);
        }
        self.screened.lines.insert(id, element.line);
        Ok(Some(id))
    }

    fn object(
        &mut self,
        pass: &Pass<'_>,
        element: &Element,
        attributes: &mut Attributes,
    ) -> Result<(), Problem> {
        if let Some((_, text)) = attributes.iter_mut().find(|(key, _)| *key == "gid") {
            let gid = schema::whole(text).unwrap_or(0) & GID_BITS;
            *text = gid.to_string();
            match pass.tilesets.iter().rfind(|(first, _)| *first <= gid) {
                None if gid > 0 => self.report(pass, element, format!("no tileset has tile {gid}")),
                Some((_, false)) => self.damage(pass),
                _ => {}
            }
        }
        let Some(reference) = element.trimmed("template") else {
            return Ok(());
        };
        if pass.root == "template" {
            let message = if normalise(&pass.resolve(reference)) == normalise(pass.input.path) {
                "the template refers to itself".to_owned()
            } else {
                format!(
                    "the template refers to another template, {}",
                    hint::excerpt(reference)
                )
            };
            return Err(pass.problem(element, message + "; remove its `template` attribute"));
        }
        match self.referred(pass, element, reference, "template") {
            Some(index) => {
                self.load.count(self.screened.files[index].len());
                self.load
                    .check_size()
                    .map_err(|message| pass.problem(element, message))?;
                attributes.push(("template", index.to_string()));
            }
            None => self.damage(pass),
        }
        Ok(())
    }

    /// Whether the element holds the tileset itself.
    fn tileset(
        &mut self,
        pass: &mut Pass<'_>,
        element: &Element,
        attributes: &mut Attributes,
    ) -> Result<bool, Problem> {
        if pass.tilesets.len() == limits::TILESETS {
            let message = format!("a map is limited to {} tilesets", limits::TILESETS);
            return Err(pass.problem(element, message));
        }
        let first = element.get("firstgid").and_then(schema::whole).unwrap_or(1);
        let Some(reference) = element.trimmed("source").filter(|_| pass.root != "tileset") else {
            if element.get("tilecount").is_none() {
                let message = format!("the tileset is too old to have a `tilecount`; {RESAVE}");
                self.report(pass, element, message);
            }
            check_tiles(pass, element, &["tilecount"])?;
            pass.tilesets.push((first, true));
            return Ok(true);
        };
        let index = self.referred(pass, element, reference, "tileset");
        pass.tilesets.push((first, index.is_some()));
        // Otherwise an empty tileset stands in, so that its tiles are not taken from the one before.
        if let Some(index) = index {
            *attributes = vec![
                ("firstgid", first.to_string()),
                ("source", index.to_string()),
            ];
        }
        // `tiled` reads no closing tag after a reference.
        pass.output.leaf("tileset", attributes);
        Ok(false)
    }

    fn property(&mut self, pass: &mut Pass<'_>, element: &Element) -> Result<(), Problem> {
        let name = element.trimmed("name").unwrap_or_default();
        let kind = element.trimmed("type").unwrap_or("string");
        let mut attributes = vec![("name", name.to_owned())];
        if let "class" | "list" = kind {
            attributes.push(("type", kind.to_owned()));
            return self.copy(pass, element, &attributes);
        }
        // Text of several lines is saved inside the element.
        let inside = pass.input.text()?;
        match schema::scalar(kind, element.get("value").unwrap_or(&inside)) {
            Ok((kind, value)) => {
                attributes.extend([("type", kind.to_owned()), ("value", value)]);
                pass.output.leaf(&element.name, &attributes);
            }
            Err(why) => {
                let label = if name.is_empty() { &element.name } else { name };
                self.report(pass, element, format!("{}: {why}", hint::excerpt(label)));
            }
        }
        Ok(())
    }
}

/// Checks the product of the `factors` attributes against the limit on tiles.
fn check_tiles(pass: &Pass<'_>, element: &Element, factors: &[&str]) -> Result<(), Problem> {
    let factor = |key: &&str| element.trimmed(key)?.parse::<f64>().ok();
    if factors.iter().filter_map(factor).product::<f64>() > limits::TILES as f64 {
        let message = format!("a {} is limited to {} tiles", element.name, limits::TILES);
        return Err(pass.problem(element, message));
    }
    Ok(())
}
