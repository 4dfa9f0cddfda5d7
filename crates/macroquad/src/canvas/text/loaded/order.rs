//! Puts the stretches of a line that run left and right in the order in which they show.

use std::hash::{Hash, Hasher};

use unicode_bidi::BidiClass::{AL, AN, EN, R, RLE, RLI, RLO};
use unicode_bidi::{Level, ParagraphBidiInfo, bidi_class};

use super::memo::Memo;

/// A stretch of a line that runs one way.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) leftwards: bool,
}

/// A line, with all digits of one kind alike. Ordering allocates, and this spares a counter that.
struct Pattern<'a>(&'a str);

impl Hash for Pattern<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for character in self.0.chars() {
            match bidi_class(character) {
                digit @ (EN | AN) => (true, digit as u32, character.len_utf8()).hash(state),
                _ => (false, character).hash(state),
            }
        }
    }
}

pub(super) struct Order {
    mixed: Memo<Run>,
    plain: [Run; 1],
}

impl Order {
    pub(super) fn new() -> Self {
        Self {
            mixed: Memo::new(4096),
            plain: [Run {
                start: 0,
                end: 0,
                leftwards: false,
            }],
        }
    }

    /// From left to right, for a line of a paragraph that runs `leftwards` or not.
    pub(super) fn runs(&mut self, line: &str, leftwards: bool) -> &[Run] {
        let turns = |character| matches!(bidi_class(character), R | AL | AN | RLE | RLO | RLI);
        if line.is_empty() || !(leftwards || line.chars().any(turns)) {
            self.plain[0].end = line.len();
            return &self.plain;
        }
        self.mixed.get((leftwards, Pattern(line)), |list| {
            let level = if leftwards {
                Level::rtl()
            } else {
                Level::ltr()
            };
            let paragraph = ParagraphBidiInfo::new(line, Some(level));
            let (levels, runs) = paragraph.visual_runs(0..line.len());
            list.extend(runs.into_iter().map(|run| Run {
                start: run.start,
                end: run.end,
                leftwards: levels[run.start].is_rtl(),
            }));
        })
    }
}
