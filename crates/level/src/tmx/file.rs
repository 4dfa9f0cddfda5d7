//! A file being read, and what the files of one load share.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::attribute::Kind;
use super::model::{Image, Location, Object, Tileset};
use super::project::Project;
use super::xml::{Document, Element};
use crate::loaded::Load;
use crate::setting::Settings;
use crate::source::normalise;
use crate::{Problem, hint, limits};

/// How much is wanted. What is not wanted is not checked either.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    Objects,
    Everything,
}

/// The files of one kind that have been met; `None` for one that could not be used.
pub(super) type Known<T> = HashMap<PathBuf, Option<Rc<T>>>;

pub(crate) struct Files<'a, 'b> {
    pub(crate) load: &'a mut Load<'b>,
    detail: Detail,
    pub(super) project: Project,
    pub(super) templates: Known<Object>,
    pub(super) tilesets: Known<Tileset>,
}

impl<'a, 'b> Files<'a, 'b> {
    pub(crate) fn new(load: &'a mut Load<'b>, detail: Detail) -> Self {
        Self {
            load,
            detail,
            project: Project::default(),
            templates: Known::new(),
            tilesets: Known::new(),
        }
    }

    /// Gives `own` the defaults of a class of the project. `usage` is Tiled's word for what has it.
    pub(crate) fn fill_in(&mut self, usage: &str, class: &str, own: &mut Settings) {
        self.project.fill_in(usage, class, own, self.load);
    }

    /// Reads a template or tileset, once however often it is used.
    ///
    /// `blame` places a problem where the file is named.
    pub(super) fn referred<T>(
        &mut self,
        known: fn(&mut Self) -> &mut Known<T>,
        (from, reference): (&Location, &str),
        root: &'static str,
        blame: impl FnOnce(String) -> Problem,
        read: impl FnOnce(&mut File<'_, 'a, 'b>, Element) -> Result<T, Problem>,
    ) -> Option<Rc<T>> {
        let location = from.follow(reference);
        let key = normalise(&location.path);
        if let Some(found) = known(self).get(&key) {
            return found.clone();
        }
        let shown = hint::excerpt(reference);
        let found = (self.load.read(&location.path, limits::TILED_FILE_BYTES))
            .map_err(|unread| blame(format!("the {root} {shown} {}", unread.message)))
            .and_then(|text| self.parse(&location, &text, root, read))
            .map_err(|problem| self.load.problems.push(problem))
            .ok()
            .map(Rc::new);
        known(self).insert(key, found.clone());
        found
    }

    /// Has `read` go through the `root` element. It fails if the file cannot be followed to its end.
    pub(super) fn parse<T>(
        &mut self,
        location: &Location,
        text: &str,
        root: &'static str,
        read: impl FnOnce(&mut File<'_, 'a, 'b>, Element) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let path = &location.path;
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
            let found = hint::excerpt(&element.name);
            let message = format!("expected a Tiled {root}, found <{found}>");
            return Err(Problem::at(path, element.line, message));
        }
        let mut file = File {
            files: self,
            input,
            location,
            tilesets: Vec::new(),
            object: None,
            damaged: false,
        };
        let value = read(&mut file, element)?;
        match file.input.child()? {
            Some(more) => {
                Err(file.problem(&more, format!("there is more after the end of the {root}")))
            }
            None => Ok(value),
        }
    }
}

pub(super) struct File<'f, 'a, 'b> {
    pub(super) files: &'f mut Files<'a, 'b>,
    pub(super) input: Document<'f>,
    pub(super) location: &'f Location,
    /// The first global id of each so far, and the tileset if it could be read.
    pub(super) tilesets: Vec<(u32, Option<Rc<Tileset>>)>,
    /// The id and name of the object being read.
    pub(super) object: Option<(u32, String)>,
    /// Whether something has been reported since that object began.
    pub(super) damaged: bool,
}

impl File<'_, '_, '_> {
    pub(super) fn wants_everything(&self) -> bool {
        self.files.detail == Detail::Everything
    }

    pub(super) fn problem(&self, element: &Element, message: impl Into<String>) -> Problem {
        Problem {
            object: self.object.clone(),
            ..Problem::at(self.input.path, element.line, message)
        }
    }

    pub(super) fn report(&mut self, element: &Element, message: impl Into<String>) {
        let problem = self.problem(element, message);
        self.files.load.problems.push(problem);
        self.damaged = true;
    }

    /// `None` if the attribute is absent, or is invalid and has been reported.
    pub(super) fn get<T>(&mut self, element: &Element, key: &str, kind: Kind<T>) -> Option<T> {
        let value = kind.read(element, key);
        value.map_err(|why| self.report(element, why)).ok()?
    }

    /// As [`get`](Self::get), and reports an attribute that is absent.
    pub(super) fn require<T>(&mut self, element: &Element, key: &str, kind: Kind<T>) -> Option<T> {
        let value = kind.require(element, key);
        value.map_err(|why| self.report(element, why)).ok()
    }

    /// Goes through the children called `name`, each of which `read` must leave.
    pub(super) fn each(
        &mut self,
        name: &str,
        mut read: impl FnMut(&mut Self, Element) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        while let Some(child) = self.input.child()? {
            if child.name == name {
                read(self, child)?;
            } else {
                self.input.skip()?;
            }
        }
        Ok(())
    }

    pub(super) fn image(&mut self, element: Element) -> Result<Image, Problem> {
        let mut data = String::new();
        if self.wants_everything() {
            self.each("data", |file, _| file.input.text().map(|text| data = text))?;
        } else {
            self.input.skip()?;
        }
        Ok(Image { element, data })
    }

    /// Counts memory that is far more than the text that asks for it against the limit on a load.
    pub(super) fn keep(&mut self, element: &Element, bytes: usize) -> Result<(), Problem> {
        self.files.load.count(bytes);
        (self.files.load.check_size()).map_err(|message| self.problem(element, message))
    }

    /// Checks the product of the `factors` attributes against the limit on tiles.
    pub(super) fn check_tiles(&self, element: &Element, factors: &[&str]) -> Result<(), Problem> {
        let factor = |key: &&str| element.trimmed(key)?.parse::<f64>().ok();
        if factors.iter().filter_map(factor).product::<f64>() > limits::TILES as f64 {
            let message = format!("a {} is limited to {} tiles", element.name, limits::TILES);
            return Err(self.problem(element, message));
        }
        Ok(())
    }
}
