//! Fills a line with as many words as fit.

#[inline]
pub(super) fn after_spaces(text: &str) -> usize {
    let word = text.trim_start_matches(' ');
    let rest = word.trim_start_matches(|character| character != ' ');
    text.len() - rest.trim_start_matches(' ').len()
}

/// The first line, and the rest, which is always shorter than a `text` that is not empty.
pub(super) fn first_line(
    text: &str,
    width: f32,
    measure: impl Fn(&str) -> f32,
    next_break: impl Fn(&str) -> usize,
) -> (&str, &str) {
    let (whole, after) = text.split_once('\n').unwrap_or((text, ""));
    let whole = whole.strip_suffix('\r').unwrap_or(whole);
    // Text fits the width that it was measured at, though the sums here round in another order.
    let width = width * 1.0001;

    let mut end = fill(whole, width, &measure, next_break);
    if trim(&whole[..end]).is_empty() && end < whole.len() {
        let character = |text: &str| text.ceil_char_boundary(1);
        end = fill(whole, width, &measure, character).max(character(whole));
    }
    if trim(&whole[end..]).is_empty() {
        (trim(whole), after)
    } else {
        (trim(&whole[..end]), text[end..].trim_start_matches(SPACES))
    }
}

/// The ordinary space and the ideographic one. Other spaces are there to keep words together.
const SPACES: [char; 2] = [' ', '\u{3000}'];

#[inline]
fn trim(text: &str) -> &str {
    text.trim_end_matches(SPACES)
}

/// The length of the whole pieces that fit.
fn fill(
    text: &str,
    width: f32,
    measure: impl Fn(&str) -> f32,
    piece: impl Fn(&str) -> usize,
) -> usize {
    let (mut end, mut inked, mut used) = (0, 0, 0.0);
    while end < text.len() {
        let next = text.ceil_char_boundary(end + piece(&text[end..]).max(1));
        let ink = trim(&text[..next]).len();
        // Each piece is measured once, with the character before it for the sake of kerning.
        let last = text.floor_char_boundary(usize::saturating_sub(inked, 1));
        used += measure(&text[last..ink]) - measure(&text[last..inked]);
        if used > width {
            break;
        }
        (end, inked) = (next, ink);
    }
    end
}
