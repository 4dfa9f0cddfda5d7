//! The parts of Tiled's formats that say where objects are and what they are.

use super::xml::Element;
use crate::{hint, limits};

pub(super) const RESAVE: &str = "open the file in a current Tiled and save it again";

pub(super) type Attributes = Vec<(&'static str, String)>;

/// Whether `child` matters inside `parent`.
pub(super) fn matters(parent: &str, child: &str) -> bool {
    let children: &[&str] = match parent {
        "map" => &["tileset", "properties", "group", "objectgroup", "layer"],
        "group" => &["group", "objectgroup", "layer"],
        "objectgroup" => &["object"],
        "template" => &["tileset", "object"],
        "tileset" => &["tileoffset", "tile"],
        "tile" => &["image", "properties"],
        // Text is placed as the rectangle round it is.
        "object" => &[
            "properties",
            "ellipse",
            "capsule",
            "point",
            "polyline",
            "polygon",
        ],
        "properties" => &["property"],
        "property" | "item" => &["properties", "item"],
        _ => &[],
    };
    children.contains(&child)
}

#[derive(Clone, Copy)]
enum Kind {
    Count,
    Offset,
    Number,
    Flag,
    Points,
    OneOf(&'static [&'static str]),
}

/// What to do when an attribute is absent or invalid.
#[derive(Clone, Copy)]
enum Absent {
    Omit,
    Use(&'static str),
    /// Report it, and carry on with this.
    Report(&'static str),
}

const ORIENTATIONS: &[&str] = &[
    "orthogonal",
    "isometric",
    "staggered",
    "hexagonal",
    "oblique",
];
#[rustfmt::skip]
const ALIGNMENTS: &[&str] = &[
    "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom",
    "bottomright",
];

fn rules(element: &str) -> &'static [(&'static str, Kind, Absent)] {
    use {Absent::*, Kind::*};
    match element {
        "map" => &[
            ("orientation", OneOf(ORIENTATIONS), Use("orthogonal")),
            ("width", Count, Report("0")),
            ("height", Count, Report("0")),
            ("tilewidth", Count, Report("0")),
            ("tileheight", Count, Report("0")),
        ],
        "group" | "objectgroup" => &[
            ("visible", Flag, Omit),
            ("offsetx", Number, Omit),
            ("offsety", Number, Omit),
        ],
        "object" => &[
            ("gid", Count, Omit),
            ("x", Number, Omit),
            ("y", Number, Omit),
            ("width", Number, Omit),
            ("height", Number, Omit),
            ("rotation", Number, Omit),
            ("visible", Flag, Omit),
        ],
        "polyline" | "polygon" => &[("points", Points, Report("0,0"))],
        "tileset" => &[
            ("firstgid", Count, Use("1")),
            ("tilewidth", Count, Use("0")),
            ("tileheight", Count, Use("0")),
            ("objectalignment", OneOf(ALIGNMENTS), Omit),
        ],
        "tileoffset" => &[("x", Offset, Use("0")), ("y", Offset, Use("0"))],
        "tile" => &[
            ("id", Count, Report("0")),
            ("width", Offset, Omit),
            ("height", Offset, Omit),
        ],
        "image" => &[("width", Offset, Use("0")), ("height", Offset, Use("0"))],
        _ => &[],
    }
}

/// The attributes of `element` that matter, spelled as the `tiled` crate needs them.
pub(super) fn attributes(element: &Element, complaints: &mut Vec<String>) -> Attributes {
    let mut kept = Attributes::new();
    for &(key, kind, absent) in rules(&element.name) {
        match element
            .get(key)
            .map(|text| (text, spell(kind, text.trim())))
        {
            Some((_, Ok(value))) => {
                kept.push((key, value));
                continue;
            }
            Some((text, Err(expected))) => complaints.push(format!(
                "`{key}` of <{}> must be {expected}, not \"{}\"",
                element.name,
                hint::excerpt(text)
            )),
            None if matches!(absent, Absent::Report(_)) => {
                complaints.push(format!("<{}> has no `{key}`", element.name));
            }
            None => {}
        }
        if let Absent::Use(value) | Absent::Report(value) = absent {
            kept.push((key, value.to_owned()));
        }
    }
    let mut set = |key, value: &str| kept.push((key, value.to_owned()));
    match element.name.as_str() {
        "map" => set("version", "1"),
        "image" => set("source", ""),
        // `tiled` would make an entry for every tile, used or not.
        "tileset" => ["tilecount", "columns"]
            .into_iter()
            .for_each(|key| set(key, "0")),
        // As in Tiled, an empty name or class gives way to the template's. `tiled` lets only
        // `type` override a template, so `class`, which Tiled 1.9 writes, is renamed.
        "object" | "tile" => {
            if let Some(name) = element.trimmed("name") {
                set("name", name);
            }
            if let Some(class) = element.trimmed("type").or(element.trimmed("class")) {
                set("type", class);
            }
        }
        _ => {}
    }
    kept
}

/// A whole number, also if it is written `60.0`.
pub(super) fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let number = text
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|number| number.fract() == 0.0)?;
    T::try_from(number as i64).ok()
}

fn flag(text: &str) -> Option<bool> {
    let is = |words: [&str; 2]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    is(["1", "true"])
        .then_some(true)
        .or(is(["0", "false"]).then_some(false))
}

/// The value in its plain spelling, or a description of what it should have been.
fn spell(kind: Kind, text: &str) -> Result<String, String> {
    let most = limits::COORDINATE;
    let is_number = |text: &str| text.parse().is_ok_and(|number: f64| number.abs() <= most);
    let is_point = |text: &str| {
        text.split_once(',')
            .is_some_and(|(x, y)| is_number(x) && is_number(y))
    };
    let spelled = match kind {
        Kind::Count => whole::<u32>(text).map(|count| count.to_string()),
        Kind::Offset => whole::<i32>(text)
            .filter(|_| is_number(text))
            .map(|n| n.to_string()),
        Kind::Number => is_number(text).then(|| text.to_owned()),
        Kind::Flag => flag(text).map(|flag| u8::from(flag).to_string()),
        Kind::Points => {
            let points: Vec<_> = text.split_whitespace().collect();
            (!points.is_empty() && points.iter().all(|p| is_point(p))).then(|| points.join(" "))
        }
        Kind::OneOf(choices) => choices.contains(&text).then(|| text.to_owned()),
    };
    spelled.ok_or_else(|| match kind {
        Kind::Count => format!("a whole number from 0 to {}", u32::MAX),
        Kind::Offset => format!("a whole number from -{most} to {most}"),
        Kind::Number => format!("a number from -{most} to {most}"),
        Kind::Flag => "0 or 1".to_owned(),
        Kind::Points => format!("one or more points such as 3,4, each from -{most} to {most}"),
        Kind::OneOf(choices) => format!("one of {}", choices.join(", ")),
    })
}

/// The type and value of a property that is neither a class nor a list.
pub(super) fn scalar(kind: &str, text: &str) -> Result<(&'static str, String), String> {
    let plain = text.trim();
    let (kind, value, expected) = match kind {
        // `tiled` refuses a colour that is not set, which Tiled saves as empty text.
        "string" | "file" | "color" => return Ok(("string", text.to_owned())),
        "bool" => (
            "bool",
            flag(plain).map(|flag| flag.to_string()),
            "true or false",
        ),
        "int" => {
            let int = whole::<i32>(plain).map(|int| int.to_string());
            ("int", int, "a whole number from -2147483648 to 2147483647")
        }
        "float" => {
            let finite = plain.parse().is_ok_and(f32::is_finite);
            (
                "float",
                finite.then(|| plain.to_owned()),
                "a finite number from -3.4e38 to 3.4e38",
            )
        }
        "object" => {
            let id = if plain.is_empty() {
                Some(0)
            } else {
                whole::<u32>(plain)
            };
            ("object", id.map(|id| id.to_string()), "the id of an object")
        }
        other => {
            let known = [
                "string", "int", "float", "bool", "color", "file", "object", "class", "list",
            ];
            return Err(hint::unknown("type", other, known.into_iter()));
        }
    };
    let value =
        value.ok_or_else(|| format!("expected {expected}, found \"{}\"", hint::excerpt(text)))?;
    Ok((kind, value))
}
