//! Which components respond to which messages.

use std::fmt::{self, Write};

use super::stage::Stage;
use crate::name::join;

/// The wiring of an [`Actors`](crate::Actors). It displays as a table for each message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Every message type and hook, in order of name.
    pub messages: Vec<MessageReport>,
}

/// One message type in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MessageReport {
    /// The type's short name.
    pub name: String,
    /// Its handlers, in the order that they run.
    pub handlers: Vec<HandlerReport>,
    /// The pairs of them that only their names order, but for those listed in
    /// [`Wiring::any_order`](crate::Wiring::any_order).
    pub ties: Vec<Tie>,
}

/// Two handlers of one message that can match one actor, and that only their names put in order.
/// Renaming either can change what the game does, so one with a conflict is an error from
/// [`build`](crate::Wiring::build).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tie {
    /// The name of the one that runs first.
    pub first: String,
    /// The name of the other.
    pub second: String,
    /// The components that both use and at least one changes, and the message if it carries data.
    /// Even with none, they share the mediator; see [`deny_ties`](crate::Wiring::deny_ties).
    pub conflicts: Vec<String>,
}

impl fmt::Display for Tie {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "only their names put {} before {}",
            self.first, self.second
        )?;
        if !self.conflicts.is_empty() {
            f.write_str(", and they conflict on ")?;
        }
        join(f, &self.conflicts, ", ")
    }
}

/// One handler in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandlerReport {
    /// The handler's name.
    pub name: String,
    /// Its stage, if it is in one.
    pub stage: Option<Stage>,
    /// The components that it asks for, as in its signature: `&mut Health, With<Player>`.
    pub query: String,
}

impl Report {
    /// The names of the messages that were declared and that nobody handles.
    #[inline]
    pub fn unhandled(&self) -> impl Iterator<Item = &str> {
        self.messages
            .iter()
            .filter(|message| message.handlers.is_empty())
            .map(|message| &*message.name)
    }

    /// The same as a Mermaid flowchart, in which each message leads through its handlers in order.
    #[inline]
    pub fn mermaid(&self) -> impl fmt::Display {
        Mermaid(self)
    }
}

impl HandlerReport {
    #[inline]
    fn components(&self) -> &str {
        if self.query.is_empty() {
            "every actor"
        } else {
            &self.query
        }
    }
}

impl fmt::Display for Report {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |handler: &HandlerReport| match handler.stage {
            Some(stage) => format!("{} [{stage}]", handler.name),
            None => handler.name.clone(),
        };
        for message in &self.messages {
            writeln!(f, "{}", message.name)?;
            let width = message
                .handlers
                .iter()
                .map(|handler| label(handler).chars().count())
                .max();
            let Some(width) = width else {
                writeln!(f, "  nobody handles it")?;
                continue;
            };
            for (number, handler) in (1..).zip(&message.handlers) {
                writeln!(
                    f,
                    "{number:3}. {:width$}  {}",
                    label(handler),
                    handler.components()
                )?;
            }
            for tie in &message.ties {
                writeln!(f, "  tie: {tie}")?;
            }
        }
        Ok(())
    }
}

struct Mermaid<'a>(&'a Report);

impl fmt::Display for Mermaid<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "flowchart LR")?;
        for (m, message) in self.0.messages.iter().enumerate() {
            write!(f, "    m{m}([\"{}\"])", Escaped(&message.name))?;
            if message.handlers.is_empty() {
                write!(f, " -.-> m{m}none[\"nobody handles it\"]")?;
            }
            for (h, handler) in message.handlers.iter().enumerate() {
                f.write_str(" -->")?;
                if let Some(stage) = handler.stage {
                    write!(f, "|\"{}\"|", Escaped(stage.0))?;
                }
                write!(
                    f,
                    " m{m}h{h}[\"{}<br>{}\"]",
                    Escaped(&handler.name),
                    Escaped(handler.components())
                )?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Mermaid reads labels as HTML, with entities of its own.
struct Escaped<'a>(&'a str);

impl fmt::Display for Escaped<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '#' => f.write_str("#35;"),
            '&' => f.write_str("#amp;"),
            '<' => f.write_str("#lt;"),
            '>' => f.write_str("#gt;"),
            '"' => f.write_str("#quot;"),
            _ => f.write_char(letter),
        })
    }
}
