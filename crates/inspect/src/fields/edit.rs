//! Changes one field of a value.

use kumiki_actor::Value;
use kumiki_replay::GameError;

use super::tree::{Kind, Tree};

/// Replaces the field that is the node at `index` of the value's `tree` with what was typed. A flag is
/// flipped.
pub(crate) fn replace(
    value: &mut Value,
    (tree, index): (&Tree, usize),
    typed: &str,
) -> Result<(), GameError> {
    let missing = "that field cannot be found now";
    let kind = tree.nodes.get(index).ok_or(missing)?.kind;
    let field = find(value, tree, 0, index).ok_or(missing)?;
    let (trimmed, is_some) = (typed.trim(), matches!(field, Value::Some(_)));
    let wrong = |what| format!("`{trimmed}` is not {what}");
    let number = trimmed.parse::<f64>().ok();
    *field = match kind {
        _ if is_some && trimmed == "none" => Value::None,
        Kind::Flag(flag) => (!flag).into(),
        Kind::Whole(_) => Value::Int(trimmed.parse().map_err(|_| wrong("a whole number"))?),
        Kind::Single(_) => {
            let single = number.map(|it| it as f32).filter(|it| it.is_finite());
            single.ok_or_else(|| wrong("a number"))?.into()
        }
        Kind::Double(_) => {
            let double = number.filter(|it| it.is_finite());
            double.ok_or_else(|| wrong("a number"))?.into()
        }
        Kind::Text(..) => typed.into(),
        Kind::Word(_) | Kind::Branch if trimmed == "none" => Value::None,
        // What is not JSON is a text, or the name of a variant.
        Kind::Word(_) | Kind::Branch => {
            serde_json::from_str(trimmed).unwrap_or_else(|_| trimmed.into())
        }
    };
    Ok(())
}

/// The part of `value`, which is the node at `at`, that is the node at `wanted`.
fn find<'a>(value: &'a mut Value, tree: &Tree, at: usize, wanted: usize) -> Option<&'a mut Value> {
    if at == wanted {
        return Some(value);
    }
    let before = tree.children(at).take_while(|&child| child <= wanted);
    let (place, child) = before.enumerate().last()?;
    let inner = match value {
        Value::Some(inner) => return find(inner, tree, at, wanted),
        Value::List(items) => items.get_mut(place)?,
        Value::Map(entries) => {
            // A struct has a node for each field, and a map has two for each entry.
            let is_struct = entries.len() == tree.children(at).count();
            let (key, value) = entries.get_mut(if is_struct { place } else { place / 2 })?;
            if is_struct || place % 2 == 1 {
                value
            } else {
                key
            }
        }
        _ => return None,
    };
    find(inner, tree, child, wanted)
}
