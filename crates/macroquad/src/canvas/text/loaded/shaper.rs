//! Turns a line into glyphs, each character in the first font of a chain that has it.

use std::iter;
use std::ops::Range;

use harfrust::{Buffer, BufferFlags, Direction, Script, unicode};
use unicode_bidi::{BidiClass, bidi_class};

use super::face::Face;
use super::order::{Order, Run};
use crate::canvas::text::builtin::ADVANCE;
use crate::canvas::text::line::{TAB, is_invisible};

/// What shows in a glyph's place.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    Blank,
    /// No font has the character.
    Box,
    Outline(u16),
}

/// Lengths are in ems, and y runs down.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// An index into the faces.
    pub(super) face: u32,
    pub(super) ink: Ink,
    pub(super) offset: [f32; 2],
    pub(super) advance: f32,
}

/// What decides a line's glyphs.
#[derive(Clone, Copy, Hash)]
pub(super) struct Request<'a> {
    pub(super) text: &'a str,
    /// An index into the faces.
    pub(super) face: usize,
    pub(super) weight: u16,
    pub(super) leftwards: bool,
}

/// A stretch of a run in one font and one script, which is shaped in one go.
struct Piece {
    bytes: Range<usize>,
    face: usize,
    script: Option<Script>,
}

pub(super) struct Shaper {
    order: Order,
    pieces: Vec<Piece>,
    buffer: Buffer,
}

impl Shaper {
    pub(super) fn new() -> Self {
        let mut buffer = Buffer::new();
        buffer.reserve(1024);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        Self {
            order: Order::new(),
            pieces: Vec::with_capacity(256),
            buffer,
        }
    }

    /// Adds the line's glyphs from left to right.
    pub(super) fn shape(&mut self, faces: &mut [Face], line: Request<'_>, glyphs: &mut Vec<Glyph>) {
        for &run in self.order.runs(line.text, line.leftwards) {
            self.pieces.clear();
            split(faces, line, run, &mut self.pieces);
            if run.leftwards {
                self.pieces.reverse();
            }
            for piece in &self.pieces {
                fill(&mut self.buffer, line.text, piece, run.leftwards);
                let instance = faces[piece.face].at(line.weight);
                instance.shape(&mut self.buffer);

                let ems = |units: i32| units as f32 / f32::from(instance.font.units_per_em());
                let (infos, places) = (self.buffer.glyph_infos(), self.buffer.glyph_positions());
                glyphs.extend(infos.iter().zip(places).map(|(info, place)| {
                    let source = line.text.get(info.cluster as usize..).unwrap_or_default();
                    let is_space = source.starts_with(char::is_whitespace) && place.x_advance != 0;
                    let (ink, advance) = match (info.glyph_id, is_space) {
                        (0, false) => (Ink::Box, ADVANCE),
                        (_, true) => (Ink::Blank, ems(place.x_advance)),
                        (id, _) => (Ink::Outline(id as u16), ems(place.x_advance)),
                    };
                    Glyph {
                        face: piece.face as u32,
                        ink,
                        offset: [ems(place.x_offset), -ems(place.y_offset)],
                        advance,
                    }
                }));
            }
        }
    }
}

fn fill(buffer: &mut Buffer, line: &str, piece: &Piece, leftwards: bool) {
    buffer.clear();
    for (at, character) in line[piece.bytes.clone()].char_indices() {
        let count = if character == '\t' { TAB } else { 1 };
        for _ in 0..count {
            buffer.push(as_shaped(character).into(), (piece.bytes.start + at) as u32);
        }
    }
    // Letters join across a change of font.
    buffer.set_pre_context(&line[..piece.bytes.start]);
    buffer.set_post_context(&line[piece.bytes.end..]);
    buffer.set_script(piece.script);
    buffer.set_direction(if leftwards {
        Direction::RightToLeft
    } else {
        Direction::LeftToRight
    });
}

/// Fonts have no glyph for a tab or a line's end.
fn as_shaped(character: char) -> char {
    if character.is_control() && character.is_whitespace() {
        ' '
    } else {
        character
    }
}

fn is_mark(character: char) -> bool {
    bidi_class(character) == BidiClass::NSM && !is_invisible(character)
}

/// Whether a font can put this mark on this letter.
fn has_marked(face: &Face, letter: char, mark: char) -> bool {
    let composed = unicode::compose(letter.into(), mark.into());
    (face.has(letter) && face.has(mark)) || composed.is_some_and(|both| face.has(both))
}

/// Adds the pieces of a run, in the order in which they are read.
fn split(faces: &[Face], line: Request<'_>, run: Run, pieces: &mut Vec<Piece>) {
    let next = |&face: &usize| {
        faces
            .iter()
            .position(|next| Some(next.id) == faces[face].fallback)
    };
    let first_that = |has: &dyn Fn(&Face) -> bool| {
        // Fonts may name one another in a ring.
        let mut chain = iter::successors(Some(line.face), next).take(faces.len());
        chain.find(|&face| has(&faces[face]))
    };
    let mut letter = ' ';
    for (at, character) in line.text[run.start..run.end].char_indices() {
        let bytes = run.start + at..run.start + at + character.len_utf8();
        let character = as_shaped(character);
        let present = pieces.last().map(|piece| piece.face);
        // A letter and its accent come from one font if any has both.
        let face = if is_invisible(character) {
            present
        } else if is_mark(character) {
            present.filter(|&face| {
                faces[face].has(character) || has_marked(&faces[face], letter, character)
            })
        } else {
            letter = character;
            let mark = line.text[bytes.end..]
                .chars()
                .next()
                .filter(|&next| is_mark(next));
            mark.and_then(|mark| first_that(&|face| has_marked(face, letter, mark)))
        };
        let face = face.or_else(|| first_that(&|face| face.has(character)));
        let face = face.unwrap_or(line.face);

        let script = Some(unicode::script(character.into())).filter(|script| {
            ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script)
        });
        match pieces.last_mut() {
            Some(last)
                if last.face == face && last.script.zip(script).is_none_or(|(a, b)| a == b) =>
            {
                last.bytes.end = bytes.end;
                last.script = last.script.or(script);
            }
            _ => pieces.push(Piece {
                bytes,
                face,
                script,
            }),
        }
    }
}
