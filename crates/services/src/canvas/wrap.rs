//! Fills a line with as many words as fit.

/// The bytes that are looked at first. Looking at all that is left, for each line, would cost the square of a text's length.
const HEAD: usize = 128;

#[inline]
pub(super) fn after_spaces(text: &str) -> usize {
    let word = text.trim_start_matches(SPACES);
    let rest = word.trim_start_matches(|character| !SPACES.contains(&character));
    text.len() - rest.trim_start_matches(SPACES).len()
}

/// The first line, and the rest, which is always shorter than a `text` that is not empty.
pub(super) fn first_line(
    text: &str,
    width: f32,
    measure: impl Fn(&str) -> f32,
    next_break: impl Fn(&str) -> usize,
) -> (&str, &str) {
    // Text fits the width that it was measured at, though the sums here round in another order.
    let width = width * 1.0001;
    let mut length = HEAD;
    loop {
        let head = &text[..text.ceil_char_boundary(length)];
        let newline = head.find('\n');
        let whole = &head[..newline.unwrap_or(head.len())];
        let whole = whole.strip_suffix('\r').unwrap_or(whole);

        let mut end = fill(whole, width, &measure, &next_break);
        if trim(&whole[..end]).is_empty() && end < whole.len() {
            // An accent adds no width, and so stays with even a letter that does not fit.
            let character = |text: &str| text.ceil_char_boundary(1);
            let first = measure(&whole[..character(whole)]);
            end = fill(whole, width.max(first), &measure, character).max(character(whole));
        }
        if !trim(&whole[end..]).is_empty() {
            return (trim(&whole[..end]), text[end..].trim_start_matches(SPACES));
        }
        if newline.is_some() || head.len() == text.len() {
            return (trim(whole), newline.map_or("", |at| &text[at + 1..]));
        }
        length *= 2;
    }
}

/// The ordinary space, the tab and the ideographic space. Other spaces are there to keep words together.
const SPACES: [char; 3] = [' ', '\t', '\u{3000}'];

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
        let ink = match trim(&text[end..next]).len() {
            0 => inked,
            length => end + length,
        };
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

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// The lines 30 characters wide, and the bytes that were measured and searched for breaks.
    fn wrapped(mut text: &str) -> (Vec<&str>, usize) {
        let (mut lines, work) = (Vec::new(), Cell::new(0));
        let counted = |bytes: usize| {
            work.set(work.get() + bytes);
            bytes
        };
        while !text.is_empty() {
            let measure = |text: &str| counted(text.len()) as f32;
            let line;
            (line, text) = first_line(text, 30.0, measure, |text| counted(after_spaces(text)));
            lines.push(line);
        }
        (lines, work.get())
    }

    #[test]
    fn ten_times_the_text_is_ten_times_the_work() {
        for piece in ["x", "word ", " ", "a line\n", "a        "] {
            let [short, long] =
                [10_000, 100_000].map(|bytes| piece.repeat(bytes / piece.len()) + "end");
            assert!(wrapped(&long).1 <= wrapped(&short).1 * 11, "{piece:?}");
        }
    }

    #[test]
    fn where_the_first_look_ends_makes_no_difference() {
        for spaces in 100..300 {
            let text = format!("a{}\r\nb{}c", " ".repeat(spaces), " ".repeat(spaces));
            assert_eq!(wrapped(&text).0, ["a", "b", "c"]);
            let word = "x".repeat(spaces);
            assert!(
                wrapped(&word)
                    .0
                    .iter()
                    .map(|line| line.len())
                    .eq(word.as_bytes().chunks(30).map(<[_]>::len))
            );
        }
    }
}
