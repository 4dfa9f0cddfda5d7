//! The nearest known name for a typo.

/// Edit distance is quadratic, and nobody mistypes a name this long.
const LONGEST: usize = 64;
const LISTED: usize = 12;

/// The first of the known names that are closest to `name`, if any is close. It lets a game's own
/// [checks](crate::Loaded::check) suggest names as the loader does.
///
/// ```
/// assert_eq!(kumiki_level::nearest_name("Gravty", ["gravity", "wind"]), Some("gravity"));
/// assert_eq!(kumiki_level::nearest_name("author", ["gravity", "wind"]), None);
/// ```
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().count();
    if length > LONGEST {
        return None;
    }
    let name = name.to_lowercase();
    let allowed = length.div_ceil(3);
    known
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| {
            (
                strsim::osa_distance(&name, &candidate.to_lowercase()),
                candidate,
            )
        })
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Says that `name` is no known `kind`, and what could stand there.
pub(crate) fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> String {
    let advice = match nearest_name(name, known.clone()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => choices(known),
    };
    format!("unknown {kind} `{}`; {advice}", excerpt(name))
}

pub(crate) fn choices<'a>(mut known: impl Iterator<Item = &'a str>) -> String {
    let listed: Vec<_> = known.by_ref().take(LISTED).collect();
    if listed.is_empty() {
        return "there are none to choose from".to_owned();
    }
    let more = if known.next().is_some() {
        " and others"
    } else {
        ""
    };
    format!("choose from `{}`{more}", listed.join("`, `"))
}

/// As much of a user's text as fits in a one-line message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = chars.by_ref().take(LONGEST).collect();
    if chars.next().is_some() {
        start.push_str("...");
    }
    start
}
