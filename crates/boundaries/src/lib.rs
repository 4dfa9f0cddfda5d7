#![doc = include_str!("../README.md")]

mod error;
mod graph;
mod judge;
mod rules;
mod violation;

use std::path::Path;

use cargo_metadata::{CargoOpt, MetadataCommand};

pub use error::CheckError;
pub use violation::{Violation, ViolationKind};

/// Checks the workspace that the folder `dir` belongs to against its own rules.
///
/// This runs `cargo metadata --all-features` in `dir`. Like any cargo command, that downloads the
/// crates that it lacks and brings a stale `Cargo.lock` up to date.
///
/// It walks the graph that cargo resolves for every target, so renamed, transitive, optional, build
/// and dev-dependencies all count. A dependency's own dev-dependencies do not. Cargo unifies
/// features: if one member turns on a shared crate's optional dependency, all that use that crate
/// reach it. A ban covers every version of a crate, and must name one that is in the graph, unless
/// it is `reached-only-by = []`. Re-exports, `#[path]` and `include!` are not seen.
///
/// To test with no network, run `cargo fetch` first and set `CARGO_NET_OFFLINE=true`: the flag
/// `--offline` does not reach a test.
///
/// # Errors
///
/// [`CheckError::Violations`] lists every forbidden dependency and every mistake in the rules.
/// [`CheckError::Cargo`] means that cargo gave no graph to check.
///
/// # Examples
///
/// ```no_run
/// use kumiki_boundaries::{CheckError, check};
///
/// match check("path/to/workspace") {
///     Ok(()) => println!("the boundaries hold"),
///     Err(CheckError::Violations { violations, .. }) => {
///         for violation in violations {
///             println!("::error::{}", violation.to_string().replace('\n', "%0A"));
///         }
///     }
///     Err(error) => println!("::error::{error}"),
/// }
/// ```
pub fn check(dir: impl AsRef<Path>) -> Result<(), CheckError> {
    let dir = dir.as_ref();
    // Not `--offline`: the graph covers every target and feature, so on a fresh machine it takes
    // crates that the build did not download. Not `--manifest-path`: cargo finds a workspace's
    // `.cargo/config.toml`, with its patches and vendored sources, from the current folder.
    let metadata = MetadataCommand::new()
        .current_dir(dir)
        .features(CargoOpt::AllFeatures)
        .exec()
        .map_err(|error| CheckError::Cargo {
            dir: dir.to_owned(),
            message: error.to_string(),
        })?;

    let graph = graph::Graph::new(&metadata);
    let (rules, mut violations) = rules::read(&metadata);
    if let Some(rules) = rules {
        violations.extend(judge::forbidden_dependencies(&graph, &rules));
    }
    if violations.is_empty() {
        return Ok(());
    }
    Err(CheckError::Violations {
        manifest: metadata.workspace_root.join("Cargo.toml").into(),
        violations,
    })
}

/// [`check`] for a test: pass it `env!("CARGO_MANIFEST_DIR")`.
///
/// The test runs only inside its workspace, so `exclude` its file if you publish its crate.
///
/// # Panics
///
/// If [`check`] fails, with the whole report as the message.
#[track_caller]
pub fn assert_held(dir: impl AsRef<Path>) {
    if let Err(error) = check(dir) {
        panic!("{error}");
    }
}
