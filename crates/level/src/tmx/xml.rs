//! XML elements with their lines, read one at a time.

use std::fmt::Display;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::problem::Lines;
use crate::{Problem, limits};

pub(crate) struct Element {
    pub(crate) name: String,
    attributes: Vec<(String, String)>,
    pub(crate) line: u32,
}

impl Element {
    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value.as_str())
    }

    /// The value without the spaces round it, unless that leaves nothing.
    pub(crate) fn trimmed(&self, key: &str) -> Option<&str> {
        self.get(key)
            .map(str::trim)
            .filter(|value| !value.is_empty())
    }
}

pub(super) struct Document<'a> {
    pub(super) path: &'a Path,
    reader: Reader<&'a [u8]>,
    lines: Lines,
    depth: usize,
}

impl<'a> Document<'a> {
    pub(super) fn new(path: &'a Path, text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        reader.config_mut().allow_dangling_amp = true;
        Self {
            path,
            reader,
            lines: Lines::new(text),
            depth: 0,
        }
    }

    fn line(&self) -> u32 {
        self.lines.at(self.reader.buffer_position() as usize)
    }

    fn malformed(&self, why: impl Display) -> Problem {
        let why: String = why.to_string().chars().take(200).collect();
        Problem::at(
            self.path,
            self.line(),
            format!("not valid XML: {}", why.replace('\n', " ")),
        )
    }

    fn event(&mut self) -> Result<Event<'a>, Problem> {
        let event = self
            .reader
            .read_event()
            .map_err(|error| self.malformed(error))?;
        match event {
            Event::Start(_) if self.depth >= limits::NESTING => {
                let message = format!("nesting is limited to {} levels", limits::NESTING);
                return Err(Problem::at(self.path, self.line(), message));
            }
            Event::Start(_) => self.depth += 1,
            Event::End(_) => self.depth = self.depth.saturating_sub(1),
            Event::Eof if self.depth > 0 => return Err(self.malformed("the file is cut short")),
            _ => {}
        }
        Ok(event)
    }

    /// Enters the next child of the current element, or leaves the element if it has no more.
    pub(super) fn child(&mut self) -> Result<Option<Element>, Problem> {
        loop {
            let line = self.line();
            match self.event()? {
                Event::Start(start) => return self.element(&start, line).map(Some),
                Event::End(_) | Event::Eof => return Ok(None),
                // Both sides of the conflict would be read, as if they had been merged.
                Event::Text(text) if text.contains("\n=======") => {
                    return Err(self.malformed("a merge conflict is left in the file"));
                }
                _ => {}
            }
        }
    }

    fn element(&self, start: &BytesStart<'_>, line: u32) -> Result<Element, Problem> {
        let name = start.name().0.to_owned();
        if name.starts_with('<') {
            let message = "not valid XML: a stray `<`; is a merge conflict left in the file?";
            return Err(Problem::at(self.path, line, message));
        }
        let mut attributes = Vec::new();
        for attribute in start.attributes() {
            if attributes.len() == limits::ATTRIBUTES {
                let message = format!("an element is limited to {} attributes", limits::ATTRIBUTES);
                return Err(Problem::at(self.path, line, message));
            }
            let attribute = attribute.map_err(|error| self.malformed(error))?;
            let value = unescape(&attribute.value).map_err(|error| self.malformed(error))?;
            attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        Ok(Element {
            name,
            attributes,
            line,
        })
    }

    /// Leaves the current element, whatever is left in it.
    pub(super) fn skip(&mut self) -> Result<(), Problem> {
        let depth = self.depth;
        while self.depth >= depth.max(1) {
            self.event()?;
        }
        Ok(())
    }

    /// Leaves the current element, and gives the text in it.
    pub(super) fn text(&mut self) -> Result<String, Problem> {
        let mut all = String::new();
        while self.child_after_text(&mut all)?.is_some() {
            self.skip()?;
        }
        Ok(all)
    }

    /// As [`child`](Self::child), and adds the text on the way to `all`.
    pub(super) fn child_after_text(
        &mut self,
        all: &mut String,
    ) -> Result<Option<Element>, Problem> {
        loop {
            let line = self.line();
            match self.event()? {
                Event::Text(text) => *all += &unescape(&text).map_err(|e| self.malformed(e))?,
                Event::GeneralRef(name) => {
                    *all += &unescape(&format!("&{};", &*name)).map_err(|e| self.malformed(e))?;
                }
                Event::CData(data) => *all += &data,
                Event::Start(start) => return self.element(&start, line).map(Some),
                Event::End(_) | Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }
}
