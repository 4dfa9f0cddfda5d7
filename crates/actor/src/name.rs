//! Readable names from `type_name`'s paths.

use std::fmt;

/// Drops every module path: `a::Added<b::Shield>` becomes `Added<Shield>`.
pub(crate) fn short(path: &str) -> String {
    let mut name = String::new();
    // Where the identifier being copied starts.
    let mut start = 0;
    for letter in path.chars() {
        if letter == ':' && start < name.len() && !name.ends_with(':') {
            name.truncate(start);
        } else if letter != ':' || name.ends_with('>') || name.ends_with(">:") {
            name.push(letter);
        }
        if !(letter.is_alphanumeric() || letter == '_') {
            start = name.len();
        }
    }
    name
}

/// Drops the leading module path alone, which needs no allocation.
pub(crate) fn tail(path: &str) -> &str {
    let head = path.bytes().take_while(|byte| !b"<([&".contains(byte));
    &path[after_last_colon(&path[..head.count()])..]
}

fn after_last_colon(path: &str) -> usize {
    let colon = path.bytes().rposition(|byte| byte == b':');
    colon.map_or(0, |at| at + 1)
}

/// Names a function `module::function<Arguments>`.
///
/// The mediator is left out of the arguments, so that names, and the order that rests on them,
/// are the same with a test double as with the real one.
pub(crate) fn function(path: &str, mediator: &str) -> String {
    let mut path = path.to_owned();
    let places = [
        ("<", ">", ""),
        ("<", ", ", "<"),
        (", ", ">", ">"),
        (", ", ", ", ", "),
    ];
    for (before, after, left) in places {
        path = replace(&path, &format!("{before}{mediator}{after}"), left);
    }
    let (head, arguments) = path.split_at(path.bytes().take_while(|&byte| byte != b'<').count());
    let module = &head[..after_last_colon(head).saturating_sub(2)];
    format!("{}{}", &head[after_last_colon(module)..], short(arguments))
}

/// As in a handler's signature: `&mut Health, Others<Position>`.
pub(crate) fn query(path: &str) -> String {
    let query = replace(&short(path), "'_, ", "");
    let parts = query
        .strip_prefix('(')
        .and_then(|query| query.strip_suffix(')'));
    parts.unwrap_or(&query).trim_end_matches(',').to_owned()
}

/// The types in a tuple, or nothing if `path` is not a tuple's.
#[cfg(feature = "snapshots")]
#[inline]
pub(crate) fn elements(path: &str) -> impl Iterator<Item = &str> {
    let inside = path
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let mut depth = 0;
    let parts = inside.unwrap_or("").split(move |letter| {
        depth += i32::from("<([".contains(letter)) - i32::from(">)]".contains(letter));
        letter == ',' && depth == 0
    });
    parts.map(str::trim_ascii).filter(|part| !part.is_empty())
}

/// Not `str::replace`, whose search is slow to compile.
fn replace(mut text: &str, from: &str, to: &str) -> String {
    let mut replaced = String::new();
    while let Some(letter) = text.chars().next() {
        let (kept, rest) = match text.strip_prefix(from) {
            Some(rest) => (to, rest),
            None => text.split_at(letter.len_utf8()),
        };
        replaced.push_str(kept);
        text = rest;
    }
    replaced
}

pub(crate) fn join(
    f: &mut fmt::Formatter<'_>,
    items: impl IntoIterator<Item: fmt::Display>,
    between: &str,
) -> fmt::Result {
    let mut gap = "";
    for item in items {
        write!(f, "{gap}{item}")?;
        gap = between;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_lose_their_paths() {
        assert_eq!(
            short("a::b::Added<c::Pair<d::X, (e::Y, u8)>>"),
            "Added<Pair<X, (Y, u8)>>"
        );
        assert_eq!(tail("a::b::Hit<c::X>"), "Hit<c::X>");
        assert_eq!(short("<a::A as b::B>::C"), "<A as B>::C");
        assert_eq!(tail("u8"), "u8");
    }

    #[test]
    fn functions_keep_their_module_and_lose_the_mediator() {
        let name = |path| function(path, "g::Game<s::Real>");
        assert_eq!(name("r::health::take<g::Game<s::Real>>"), "health::take");
        assert_eq!(
            name("r::pickups::expire<r::Shield, g::Game<s::Real>>"),
            "pickups::expire<Shield>"
        );
        assert_eq!(
            name("r::a::register<g::Game<s::Real>>::{{closure}}"),
            "register::{{closure}}"
        );
        assert_eq!(name("<r::A as r::B>::hit"), "<A as B>::hit");
    }
}
