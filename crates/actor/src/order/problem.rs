//! What can be wrong with a wiring, in words.

use std::error::Error;
use std::fmt;

use super::report::Tie;
use super::stage::Stage;
use crate::name::join;

/// Everything that is wrong with a [`Wiring`](crate::Wiring). It displays one problem a line.
///
/// `Debug` gives the same text, since that is what `unwrap` and an error from `main` print.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct WiringError {
    /// The problems, of which there is at least one.
    pub problems: Vec<Problem>,
}

/// One mistake in a [`Wiring`](crate::Wiring).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Problem {
    /// No order of these handlers gives each the place that it asked for.
    #[non_exhaustive]
    Contradiction {
        /// The message that they handle.
        message: String,
        /// Their names.
        handlers: Vec<String>,
    },
    /// These stages were each declared to come both before and after another of them.
    #[non_exhaustive]
    CircularStages {
        /// The stages, by name.
        stages: Vec<Stage>,
    },
    /// A handler names a stage that [`Wiring::stages`](crate::Wiring::stages) never listed.
    #[non_exhaustive]
    UnknownStage {
        /// The handler's name.
        handler: String,
        /// The stage.
        stage: Stage,
    },
    /// Two handlers of one message have one name, so their order would depend on registration.
    #[non_exhaustive]
    DuplicateName {
        /// The message that they handle.
        message: String,
        /// The name.
        handler: String,
    },
    /// A handler's query borrows a component mutably and also in another way.
    #[non_exhaustive]
    BorrowConflict {
        /// The handler's name.
        handler: String,
        /// The component's name.
        component: String,
    },
    /// A hook was registered with `on`, where it would never run.
    #[non_exhaustive]
    HookAsHandler {
        /// The hook's name.
        handler: String,
    },
    /// A handler's query has `OthersMut<T>` twice, or beside `Others<T>`.
    #[non_exhaustive]
    OthersConflict {
        /// The handler's name.
        handler: String,
        /// The component's name.
        component: String,
    },
    /// A tuple or a reference stands where one component belongs, as in `Others<(A, B)>`.
    #[non_exhaustive]
    NotAComponent {
        /// The handler's name.
        handler: String,
        /// What stands there.
        component: String,
    },
    /// [`Wiring::order`](crate::Wiring::order) or [`any_order`](crate::Wiring::any_order) lists a
    /// name that is no handler's, or that shares no message with another on its list.
    #[non_exhaustive]
    UnknownHandler {
        /// The name.
        handler: String,
    },
    /// Only their names order two handlers, and they conflict or
    /// [`Wiring::deny_ties`](crate::Wiring::deny_ties) was called.
    #[non_exhaustive]
    Tie {
        /// The message that they handle.
        message: String,
        /// The two handlers.
        tie: Tie,
    },
    /// Two types are registered under one name, or one type under two.
    #[non_exhaustive]
    RegistryClash {
        /// Each type, with the name that it was given.
        entries: [(String, &'static str); 2],
    },
}

impl Error for WiringError {}

impl fmt::Debug for WiringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for WiringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        join(f, &self.problems, "\n")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Contradiction { message, handlers } => {
                write!(f, "the order of {message}'s handlers contradicts itself: ")?;
                f.write_str("check the stages and the declared order of ")?;
                join(f, handlers, ", ")
            }
            Self::CircularStages { stages } => {
                f.write_str("the calls of `stages` put these stages in a circle: ")?;
                join(f, stages, ", ")
            }
            Self::UnknownStage { handler, stage } => {
                write!(
                    f,
                    "{handler} names the stage `{stage}`, which no call of `stages` lists"
                )
            }
            Self::DuplicateName { message, handler } => write!(
                f,
                "{message} has more than one handler named {handler}: register it once, or tell them apart with `named`"
            ),
            Self::BorrowConflict { handler, component } => write!(
                f,
                "{handler} asks for `&mut {component}` and also borrows {component} in another way: split it into two handlers, or reach other actors through `OthersMut`"
            ),
            Self::OthersConflict { handler, component } => write!(
                f,
                "{handler} asks for `OthersMut<{component}>` and also reaches other actors' {component} in another way: keep one `OthersMut`"
            ),
            Self::NotAComponent { handler, component } => write!(
                f,
                "{handler} has `{component}` where one component belongs, so it would find nothing: name each plain component in a parameter of its own"
            ),
            Self::UnknownHandler { handler } => write!(
                f,
                "`order` or `any_order` lists {handler}, but no handler of that name shares a message with another on the list: was one renamed?"
            ),
            Self::Tie { message, tie } => write!(
                f,
                "on {message}, {tie}: add `wiring.order([{:?}, {:?}]);`, or `any_order` if either may run first",
                tie.first, tie.second
            ),
            Self::RegistryClash {
                entries: [(one, first), (other, second)],
            } => write!(
                f,
                "{one} is registered as `{first}` and {other} as `{second}`: give each type one name of its own"
            ),
            Self::HookAsHandler { handler } => {
                write!(
                    f,
                    "{handler} is a hook and would never run: register it with `hook`, not `on`"
                )
            }
        }
    }
}
