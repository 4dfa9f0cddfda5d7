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
    nearest(name, known, |length, _| length.div_ceil(3))
}

/// As [`nearest_name`], for a name that need not be a known one, such as that of a designer's note.
///
/// Short words lie close together, so it allows only another case in a name of up to four letters,
/// one slip in up to nine, and two in a longer one.
///
/// ```
/// assert_eq!(kumiki_level::mistyped_name("titel", ["title", "sky"]), Some("title"));
/// assert_eq!(kumiki_level::mistyped_name("time", ["title", "sky"]), None);
/// ```
pub fn mistyped_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(name, known, |length, other| (length.max(other) / 5).min(2))
}

/// `allowed` gives the most edits, from the lengths of `name` and of a known name.
fn nearest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    allowed: fn(usize, usize) -> usize,
) -> Option<&'a str> {
    let length = name.chars().count();
    if length > LONGEST {
        return None;
    }
    let name = name.to_lowercase();
    let distance = |candidate: &'a str| {
        let other = candidate.chars().count();
        let allowed = allowed(length, other);
        if other.abs_diff(length) > allowed {
            return None;
        }
        let distance = strsim::osa_distance(&name, &candidate.to_lowercase());
        (distance <= allowed && distance < length).then_some((distance, candidate))
    };
    known
        .into_iter()
        .filter_map(distance)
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
