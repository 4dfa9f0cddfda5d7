//! One finding of a check.

use std::fmt;

/// A forbidden dependency or a mistake in the rules. Its `Display` explains it in a few lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    kind: ViolationKind,
    chain: Vec<String>,
    message: String,
}

/// What sort of thing a [`Violation`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ViolationKind {
    /// A member depends on a crate, and at least one rule forbids that.
    ForbiddenDependency,
    /// A member has no rule, or the workspace has none at all.
    MissingRule,
    /// A rule names a member or a crate that is not there.
    UnknownName,
    /// A rule has an unknown key, lacks a key, has a value of the wrong type or is misplaced.
    MalformedRule,
}

impl Violation {
    pub(crate) fn in_rules(kind: ViolationKind, message: String) -> Self {
        Self {
            kind,
            chain: Vec::new(),
            message,
        }
    }

    pub(crate) fn forbidden(chain: Vec<String>, message: String) -> Self {
        Self {
            kind: ViolationKind::ForbiddenDependency,
            chain,
            message,
        }
    }

    /// What sort of violation this is.
    pub fn kind(&self) -> ViolationKind {
        self.kind
    }

    /// The package names from the member to the forbidden crate, both included.
    /// Empty for a mistake in the rules.
    pub fn chain(&self) -> &[String] {
        &self.chain
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
