//! Makes Foxfire's rooms larger. It knows only the way that Tiled has laid these files out.

use kumiki::prelude::Assets;
use kumiki::replay::GameError;

/// The fox's tile. There is one fox, however wide the room.
const FOX: &str = r#" gid="177""#;
/// More than the id of any object.
const IDS: usize = 1000;

/// The same files, with each room's tiles and objects repeated so many `times` to the right.
pub(crate) fn rooms(assets: &Assets, times: usize) -> Result<Assets, GameError> {
    let mut files = Vec::new();
    for name in assets.files() {
        let mut bytes = assets.source().bytes(name)?.into_owned();
        if name.ends_with(".tmx") {
            bytes = room(str::from_utf8(&bytes)?, times).into_bytes();
        }
        files.push((name, bytes));
    }
    Ok(Assets::from_files(files))
}

fn room(map: &str, times: usize) -> String {
    let (mut wide, mut objects, mut columns) = (String::new(), Vec::new(), 0);
    for line in map.split_inclusive('\n') {
        let tag = line.split_whitespace().next().unwrap_or_default();
        if matches!(tag, "<map" | "<layer") {
            wide += &with_number(line, " width=\"", |width| {
                columns = width;
                width * times
            });
        } else if line.starts_with(|first: char| first.is_ascii_digit()) {
            let (row, end) = line.split_at(line.trim_end_matches([',', '\r', '\n']).len());
            wide += &vec![row; times].join(",");
            wide += end;
        } else if tag == "</objectgroup>" {
            for nth in 0..times {
                wide.extend(objects.iter().map(|&line| shifted(line, nth, columns * 16)));
            }
            objects.clear();
            wide += line;
        } else if tag == "<object" || !objects.is_empty() {
            objects.push(line);
        } else {
            wide += line;
        }
    }
    wide
}

/// A line of an object, as it is in the `nth` repeat of a room of this width.
fn shifted(line: &str, nth: usize, width: usize) -> String {
    if nth > 0 && line.contains(FOX) {
        return String::new();
    }
    let line = with_number(line, " x=\"", |x| x + nth * width);
    let line = with_number(&line, "<object id=\"", |id| id + nth * IDS);
    with_number(&line, "type=\"object\" value=\"", |id| id + nth * IDS)
}

/// The line, with a change to the whole number after `start`, if it has one.
fn with_number(line: &str, start: &str, change: impl FnOnce(usize) -> usize) -> String {
    let changed = line.split_once(start).and_then(|(before, rest)| {
        let (number, after) = rest.split_once('"')?;
        let number = change(number.parse().ok()?);
        Some(format!("{before}{start}{number}\"{after}"))
    });
    changed.unwrap_or_else(|| line.to_owned())
}
