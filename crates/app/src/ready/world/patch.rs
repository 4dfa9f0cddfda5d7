//! Carries a change of data into a value that play may have changed too.

use kumiki_replay::Value;

/// Changes each field of `current` that still has its `old` value to its `new` one, and gives whether
/// any changed. A list, such as a vector, is one value.
///
/// With `takes_new_fields`, a field that `old` lacks takes its new value too.
pub(super) fn patch(current: &mut Value, old: &Value, new: &Value, takes_new_fields: bool) -> bool {
    if old == new {
        return false;
    }
    if current == old {
        current.clone_from(new);
        return true;
    }
    if !is_same_struct(current, new) || !is_same_struct(old, new) {
        return false;
    }
    let mut changed = false;
    for (name, new) in new.fields() {
        match (current.get_mut(name), old.get(name)) {
            (Some(current), Some(old)) => changed |= patch(current, old, new, takes_new_fields),
            (Some(current), None) if takes_new_fields => {
                current.clone_from(new);
                changed = true;
            }
            _ => {}
        }
    }
    changed
}

/// Two variants of an enum share no field, since each is a map from its own name.
fn is_same_struct(a: &Value, b: &Value) -> bool {
    a.fields().any(|(name, _)| b.get(name).is_some())
}
