//! Changes one number or flag of a component.

use kumiki_actor::{Actor, Actors, Value};
use kumiki_replay::GameError;

/// Sets the number at [`leaf`](super::Node::leaf) to `text`, or flips the flag there.
pub(crate) fn edit<G: 'static>(
    actors: &mut Actors<G>,
    actor: Actor,
    (name, mut leaf): (&str, usize),
    text: &str,
) -> Result<(), GameError> {
    let mut component = None;
    actors.components(actor, |value| {
        if value.name == name {
            // Not `to_value`, which would sort a hash map out of the order in which it was shown.
            component = Some(Value::of(&value));
        }
    })?;
    let mut component = component.ok_or("the actor no longer has that component")??;
    let text = text.trim();
    let wrong = |what| format!("`{text}` is not {what}");
    match find(&mut component, &mut leaf).ok_or("the component no longer has that field")? {
        Value::Bool(flag) => *flag = !*flag,
        Value::Int(number) => *number = text.parse().map_err(|_| wrong("a whole number"))?,
        float => {
            let typed = text.parse::<f64>().ok().filter(|typed| typed.is_finite());
            *float = typed.ok_or_else(|| wrong("a number"))?.into();
        }
    }
    actors.set_component(actor, name, &component)?;
    Ok(())
}

/// The number or flag that has `before` others before it.
fn find<'a>(value: &'a mut Value, before: &mut usize) -> Option<&'a mut Value> {
    match value {
        Value::Bool(_) | Value::Int(_) | Value::F32(_) | Value::F64(_) if *before == 0 => {
            Some(value)
        }
        Value::Bool(_) | Value::Int(_) | Value::F32(_) | Value::F64(_) => {
            *before -= 1;
            None
        }
        Value::Some(inner) => find(inner, before),
        Value::List(items) => items.iter_mut().find_map(|item| find(item, before)),
        Value::Map(entries) => {
            let mut parts = entries.iter_mut().flat_map(|(key, value)| [key, value]);
            parts.find_map(|part| find(part, before))
        }
        _ => None,
    }
}
