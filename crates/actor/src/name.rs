//! Readable names from `type_name`'s paths.

/// Drops every module path: `a::Added<b::Shield>` becomes `Added<Shield>`.
pub(crate) fn short(path: &str) -> String {
    path.split_inclusive(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'))
        .filter_map(|word| word.rsplit("::").next())
        .collect()
}

/// Drops the leading module path alone, which needs no allocation.
pub(crate) fn tail(path: &str) -> &str {
    let head = path.find(['<', '(', '[', '&']).unwrap_or(path.len());
    &path[path[..head].rfind("::").map_or(0, |at| at + 2)..]
}

/// Names a function `module::function<Arguments>`.
///
/// The mediator is left out of the arguments, so that names, and the order that rests on them,
/// are the same with a test double as with the real one.
pub(crate) fn function(path: &str, mediator: &str) -> String {
    let path = path
        .replace(&format!("<{mediator}>"), "")
        .replace(&format!("<{mediator}, "), "<")
        .replace(&format!(", {mediator}>"), ">")
        .replace(&format!(", {mediator}, "), ", ");
    let (head, arguments) = path.split_at(path.find('<').unwrap_or(path.len()));
    let start = head.rmatch_indices("::").nth(1).map_or(0, |(at, _)| at + 2);
    format!(
        "{}{}",
        &head[start..],
        arguments
            .split(">::")
            .map(short)
            .collect::<Vec<_>>()
            .join(">::")
    )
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
