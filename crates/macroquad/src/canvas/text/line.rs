//! A line of text, and what holds for its characters in every font.

use kumiki_services::TextStyle;

/// The spaces that a tab is as wide as.
pub(super) const TAB: usize = 4;

/// Characters that only steer breaking, joining, direction or the choice of a glyph.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) text: &'a str,
    pub(crate) style: TextStyle,
    /// Whether its paragraph runs right to left.
    #[cfg_attr(not(feature = "fonts"), expect(dead_code))]
    pub(crate) leftwards: bool,
}

impl<'a> Line<'a> {
    /// A line that is a paragraph by itself.
    pub(crate) fn alone(text: &'a str, style: TextStyle) -> Self {
        Self {
            text,
            style,
            leftwards: runs_leftwards(text),
        }
    }
}

/// Whether the paragraph that `text` starts with runs right to left, as its first letter does.
#[cfg(feature = "fonts")]
pub(crate) fn runs_leftwards(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

#[cfg(not(feature = "fonts"))]
pub(crate) fn runs_leftwards(_: &str) -> bool {
    false
}
