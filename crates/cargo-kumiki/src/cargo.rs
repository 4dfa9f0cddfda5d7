//! Running `cargo build`, and reading what it says.

use std::collections::BTreeSet;
use std::env;
use std::io::{self, BufReader, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Artifact, Message, MetadataCommand};
use clap::Args;

/// The flags that go on to `cargo build`.
#[derive(Debug, Args)]
#[command(next_help_heading = "As for cargo build")]
pub(crate) struct Flags {
    /// The package that is the game
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// The binary that is the game
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// The example that is the game
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Build with this profile
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Build with the release profile
    #[arg(short, long)]
    release: bool,
    /// Turn on these features
    #[arg(short = 'F', long)]
    features: Vec<String>,
    /// Turn on every feature
    #[arg(long)]
    all_features: bool,
    /// Leave out the default features
    #[arg(long)]
    no_default_features: bool,
    /// The game's Cargo.toml
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<String>,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Use no network
    #[arg(long)]
    offline: bool,
    /// Override a setting of cargo's
    #[arg(long, value_name = "KEY=VALUE")]
    config: Vec<String>,
}

impl Flags {
    pub(crate) fn has_profile(&self) -> bool {
        self.release || self.profile.is_some()
    }

    /// Starts `cargo build`, with `first` before the user's flags. Give its output to [`Built::read`].
    pub(crate) fn start_build(&self, first: &[&str]) -> Result<(Child, ChildStdout)> {
        let format = match io::stderr().is_terminal() {
            true => "--message-format=json-diagnostic-rendered-ansi",
            false => "--message-format=json",
        };
        let mut command = cargo();
        command.args(["build", format]).args(first);
        for (flag, values) in [
            ("--package", self.package.as_slice()),
            ("--bin", self.bin.as_slice()),
            ("--example", self.example.as_slice()),
            ("--profile", self.profile.as_slice()),
            ("--manifest-path", self.manifest_path.as_slice()),
            ("--features", &self.features),
            ("--config", &self.config),
        ] {
            command.args(values.iter().flat_map(|value| [flag, value]));
        }
        for (flag, is_on) in [
            ("--release", self.release),
            ("--all-features", self.all_features),
            ("--no-default-features", self.no_default_features),
            ("--locked", self.locked),
            ("--offline", self.offline),
        ] {
            command.args(is_on.then_some(flag));
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot run cargo")?;
        let output = child.stdout.take().context("cannot hear cargo")?;
        Ok((child, output))
    }

    /// The folder of the game's workspace.
    pub(crate) fn workspace(&self) -> Result<PathBuf> {
        let mut command = cargo();
        command.args(["locate-project", "--workspace", "--message-format=plain"]);
        command.args(
            self.manifest_path
                .iter()
                .flat_map(|path| ["--manifest-path", path]),
        );
        let found = command
            .stderr(Stdio::inherit())
            .output()
            .context("cannot run cargo")?;
        ensure!(
            found.status.success(),
            "run this in a game's folder; `cargo kumiki new NAME` makes one"
        );
        Ok(Path::new(str::from_utf8(&found.stdout)?.trim_end()).with_file_name(""))
    }

    /// The folders that hold the packages which the workspace takes from outside, on a target.
    pub(crate) fn dependency_folders(
        &self,
        workspace: &Path,
        target: &str,
    ) -> Result<BTreeSet<String>> {
        let mut flags = vec![format!("--filter-platform={target}")];
        flags.extend(self.config.iter().map(|it| format!("--config={it}")));
        flags.extend(self.locked.then(|| "--locked".into()));
        flags.extend(self.offline.then(|| "--offline".into()));
        let metadata = MetadataCommand::new()
            .manifest_path(workspace.join("Cargo.toml"))
            .other_options(flags)
            .verbose(true)
            .exec()?;
        let packages = metadata.packages.iter();
        Ok(packages
            .filter(|package| !metadata.workspace_members.contains(&package.id))
            .filter_map(|package| Some(package.manifest_path.parent()?.parent()?.to_string()))
            .collect())
    }
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// What came of a build.
#[derive(Debug, Default)]
pub(crate) struct Built {
    pub(crate) has_succeeded: bool,
    pub(crate) artifacts: Vec<Artifact>,
    /// Each of the compiler's errors, on one line that starts with its place.
    pub(crate) errors: Vec<String>,
}

impl Built {
    /// Reads until cargo ends, and prints the compiler's messages as they come.
    pub(crate) fn read(output: ChildStdout) -> Self {
        let mut built = Self::default();
        for message in Message::parse_stream(BufReader::new(output)).map_while(Result::ok) {
            match message {
                Message::CompilerArtifact(artifact) => built.artifacts.push(artifact),
                Message::CompilerMessage(said) => {
                    eprint!("{}", said.message.rendered.as_deref().unwrap_or_default());
                    built.errors.extend(in_one_line(&said.message));
                }
                Message::BuildFinished(finished) => built.has_succeeded = finished.success,
                _ => {}
            }
        }
        built
    }

    /// The one program that was built, and its file.
    pub(crate) fn program(&self) -> Result<(&Artifact, &Path)> {
        let programs = self
            .artifacts
            .iter()
            .filter_map(|artifact| Some((artifact, artifact.executable.as_ref()?.as_std_path())));
        match Vec::from_iter(programs)[..] {
            [program] => Ok(program),
            _ => {
                bail!("cargo built no program, or several; choose one with -p, --bin or --example")
            }
        }
    }
}

/// The folder of the package that an artifact was built from.
pub(crate) fn package_folder(artifact: &Artifact) -> PathBuf {
    artifact.manifest_path.as_std_path().with_file_name("")
}

fn in_one_line(said: &Diagnostic) -> Option<String> {
    if said.level != DiagnosticLevel::Error {
        return None;
    }
    let Some(mut span) = said.spans.iter().find(|span| span.is_primary) else {
        return Some(said.message.clone());
    };
    let label = span
        .label
        .as_ref()
        .map_or(String::new(), |it| format!(": {it}"));
    // Where a macro was called is of more use than where it was written.
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    Some(format!(
        "{}:{}: {}{label}",
        span.file_name, span.line_start, said.message
    ))
}
