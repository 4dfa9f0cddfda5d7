//! What custom properties weigh, for the limit on a load.

use kumiki_services::{Properties, Property};

/// About how many bytes a copy takes.
pub(crate) fn weight(properties: &Properties) -> usize {
    (properties.iter())
        .map(|(name, property)| name.len() + weight_of(property))
        .sum()
}

fn weight_of(property: &Property) -> usize {
    size_of::<Property>()
        + match property {
            Property::Text(text) => text.len(),
            Property::List(items) => items.iter().map(weight_of).sum(),
            Property::Class(members) => weight(members),
            _ => 0,
        }
}
