//! Bindings as text:
//!
//! ```text
//! kumiki-bindings 1
//! action 0 Z Space PadSouth
//! negative 0 Left
//! positive 0 Right
//! ```

use super::bindings::{Bindings, entry};
use super::key::Key;
use crate::error::Cause;

const HEADER: &str = "kumiki-bindings 1";

pub(super) fn write(bindings: &Bindings) -> String {
    let actions = bindings
        .actions
        .iter()
        .enumerate()
        .map(|(number, switch)| ("action", number, switch));
    let axes = bindings.axes.iter().enumerate();
    let sides = axes
        .flat_map(|(number, [low, high])| [("negative", number, low), ("positive", number, high)]);
    let mut text = format!("{HEADER}\n");
    for (kind, number, switch) in actions.chain(sides).filter(|line| line.2.was_bound) {
        text += &format!("{kind} {number}");
        text.extend(switch.keys.iter().map(|key| format!(" {key}")));
        text.push('\n');
    }
    text
}

/// Changes nothing unless all of it can be read.
pub(super) fn read(bytes: &[u8], bindings: &mut Bindings) -> Result<(), Cause> {
    let mut lines = str::from_utf8(bytes).unwrap_or_default().lines();
    if lines.next() != Some(HEADER) {
        return Err(format!(
            "they do not start with `{HEADER}`, so a newer version or something else wrote them"
        )
        .into());
    }
    let lines = lines.map(|line| {
        read_line(line).ok_or_else(|| format!("the line `{line}` is not a known binding"))
    });
    for (side, number, keys) in lines.collect::<Result<Vec<_>, _>>()? {
        let switch = match side {
            None => entry(&mut bindings.actions, number),
            Some(side) => &mut entry(&mut bindings.axes, number)[side],
        };
        switch.bind(&keys);
    }
    Ok(())
}

/// The side of an axis or `None` for an action, its number, and its keys.
fn read_line(line: &str) -> Option<(Option<usize>, u8, Vec<Key>)> {
    let mut words = line.split_whitespace();
    let side = match words.next()? {
        "action" => None,
        "negative" => Some(0),
        "positive" => Some(1),
        _ => return None,
    };
    let number = words.next()?.parse().ok()?;
    let keys = words.map(|name| Key::ALL.iter().copied().find(|key| key.to_string() == name));
    Some((side, number, keys.collect::<Option<_>>()?))
}
