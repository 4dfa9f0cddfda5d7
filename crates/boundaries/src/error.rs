//! Why a check failed.

use std::fmt;
use std::path::PathBuf;

use crate::Violation;

/// The reason that [`check`](crate::check) failed. Its `Display` is the whole report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum CheckError {
    /// Cargo did not give the dependency graph, so nothing was checked.
    #[non_exhaustive]
    Cargo {
        /// The folder in which cargo was to run.
        dir: PathBuf,
        /// What went wrong, with cargo's own message if it left one.
        message: String,
    },
    /// The workspace breaks its rules, or the rules have mistakes in them.
    #[non_exhaustive]
    Violations {
        /// The workspace's root `Cargo.toml`, where the rules are.
        manifest: PathBuf,
        /// Never empty. Mistakes in the rules come first, then dependencies by member name.
        violations: Vec<Violation>,
    },
}

impl fmt::Display for CheckError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cargo { dir, message } => write!(
                f,
                "cannot read the dependency graph in {}: {}\n\n\
                 If a download failed: the graph takes the crates of every target and feature, \
                 which is more than a build downloads. Run `cargo fetch` once while online.",
                dir.display(),
                message.trim_end(),
            ),
            Self::Violations {
                manifest,
                violations,
            } => {
                let count = violations.len();
                let plural = if count == 1 { "" } else { "s" };
                write!(
                    f,
                    "{count} violation{plural} of [{}] in {}",
                    crate::rules::TABLE,
                    manifest.display(),
                )?;
                violations.iter().try_for_each(|v| write!(f, "\n\n{v}"))
            }
        }
    }
}

impl std::error::Error for CheckError {}
