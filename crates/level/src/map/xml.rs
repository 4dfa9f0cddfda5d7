//! XML elements with their lines, read one at a time.

use std::fmt::Display;
use std::path::Path;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::problem::Lines;
use crate::{Problem, limits};

pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) line: u32,
}

impl Element {
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value.as_str())
    }

    /// The value without the spaces round it, unless that leaves nothing.
    pub(super) fn trimmed(&self, key: &str) -> Option<&str> {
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
        reader.expand_empty_elements(true);
        Self {
            path,
            reader,
            lines: Lines::new(text),
            depth: 0,
        }
    }

    fn line(&self) -> u32 {
        self.lines.at(self.reader.buffer_position())
    }

    fn malformed(&self, why: impl Display) -> Problem {
        let why: String = why.to_string().chars().take(200).collect();
        Problem::at(
            self.path,
            self.line(),
            format!("not valid XML: {}", why.replace('\n', " ")),
        )
    }

    fn decode(&self, bytes: &[u8]) -> Result<String, Problem> {
        String::from_utf8(bytes.to_vec()).map_err(|error| self.malformed(error))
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
                Event::Text(text) if text.windows(8).any(|bytes| bytes == b"\n=======") => {
                    return Err(self.malformed("a merge conflict is left in the file"));
                }
                _ => {}
            }
        }
    }

    fn element(&self, start: &BytesStart<'_>, line: u32) -> Result<Element, Problem> {
        let name = self.decode(start.name().as_ref())?;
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
            let value = attribute
                .unescape_value()
                .map_err(|error| self.malformed(error))?;
            attributes.push((self.decode(attribute.key.as_ref())?, value.into_owned()));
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
        loop {
            match self.event()? {
                Event::Text(text) => all += &text.unescape().map_err(|e| self.malformed(e))?,
                Event::CData(data) => all += &self.decode(&data)?,
                Event::Start(_) => self.skip()?,
                Event::End(_) | Event::Eof => return Ok(all),
                _ => {}
            }
        }
    }
}

/// XML being written.
#[derive(Default)]
pub(super) struct Output(pub(super) String);

impl Output {
    pub(super) fn open(&mut self, name: &str, attributes: &[(&str, String)]) {
        self.0.extend(["<", name]);
        for (key, value) in attributes {
            self.0
                .extend([" ", key, "=\"", &quick_xml::escape::escape(value), "\""]);
        }
        self.0.push('>');
    }

    pub(super) fn leaf(&mut self, name: &str, attributes: &[(&str, String)]) {
        self.open(name, attributes);
        self.0.insert(self.0.len() - 1, '/');
    }

    pub(super) fn close(&mut self, name: &str) {
        self.0.extend(["</", name, ">"]);
    }
}
