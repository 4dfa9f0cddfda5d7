//! Custom properties while they are being read, with what the Tiled project adds to them.

use std::collections::BTreeMap;
use std::sync::Arc;

use kumiki_services::{Properties, Property};

use crate::loaded::Load;

pub(crate) type Settings = BTreeMap<String, Setting>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Setting {
    pub(crate) form: Form,
    /// Whether it is a default from the project, and so is in no file that the fingerprint covers.
    pub(crate) is_default: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Form {
    /// Neither a list nor a class.
    Plain(Property),
    /// An enum that is saved as a number, and the names that it stands for, with commas between.
    Numbered(i64, Arc<str>),
    List(Vec<Setting>),
    Class(Settings),
}

impl Setting {
    pub(crate) fn as_str(&self) -> Option<&str> {
        match &self.form {
            Form::Plain(property) => property.as_str(),
            _ => None,
        }
    }

    pub(crate) fn is_class(&self) -> bool {
        matches!(self.form, Form::Class(_))
    }

    fn weight(&self) -> usize {
        size_of::<Self>()
            + match &self.form {
                Form::List(items) => items.iter().map(Self::weight).sum(),
                Form::Class(members) => weight(members),
                _ => self.as_str().map_or(0, str::len),
            }
    }

    fn publish(&self, name: &str, load: &mut Load<'_>) -> Property {
        let property = match &self.form {
            Form::Plain(property) => property.clone(),
            Form::Numbered(number, _) => Property::Int(*number),
            Form::List(items) => {
                Property::List(items.iter().map(|item| item.publish(name, load)).collect())
            }
            Form::Class(members) => Property::Class(publish(members, load)),
        };
        if self.is_default {
            load.mark_text(name);
            load.mark_text(&match &property {
                Property::Bool(flag) => flag.to_string(),
                Property::Int(int) => int.to_string(),
                Property::Float(float) => float.to_bits().to_string(),
                Property::Object(id) => id.unwrap_or(0).to_string(),
                other => other.as_str().unwrap_or_default().to_owned(),
            });
        }
        property
    }
}

/// The properties as a game sees them. The defaults among them enter the fingerprint.
pub(crate) fn publish(settings: &Settings, load: &mut Load<'_>) -> Properties {
    crate::ordered::map_of(
        settings
            .iter()
            .map(|(name, setting)| (name.clone(), setting.publish(name, load))),
    )
}

/// Gives `own` the defaults that it does not set, at any depth.
pub(crate) fn fill_in(own: &mut Settings, defaults: &Settings) {
    for (name, default) in defaults {
        match (own.get_mut(name), &default.form) {
            (None, _) => _ = own.insert(name.clone(), default.clone()),
            (
                Some(Setting {
                    form: Form::Class(own),
                    ..
                }),
                Form::Class(defaults),
            ) => {
                fill_in(own, defaults);
            }
            // What a class gives its member comes before what the member's own type gives.
            (Some(own), _) if own.is_default => *own = default.clone(),
            (Some(_), _) => {}
        }
    }
}

/// About how many bytes a copy takes.
pub(crate) fn weight(settings: &Settings) -> usize {
    (settings.iter())
        .map(|(name, setting)| name.len() + setting.weight())
        .sum()
}
