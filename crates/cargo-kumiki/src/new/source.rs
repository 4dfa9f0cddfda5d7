//! Where a new game takes Kumiki from.

use std::path::{self, Path};
use std::{env, fmt, fs};

use anyhow::{Context, Result};

/// The keys of a dependency. It displays as lines of TOML.
pub(super) struct Source(Vec<(&'static str, String)>);

impl Source {
    pub(super) fn git(url: String) -> Self {
        Self(vec![("git", url)])
    }

    /// `folder` is a copy of the repository, or the crate `kumiki` in one.
    pub(super) fn path(folder: &Path) -> Result<Self> {
        let is_kumiki = |folder: &Path| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
            let manifest: toml::Table = manifest.parse().ok()?;
            Some(manifest.get("package")?.get("name")?.as_str()? == "kumiki")
        };
        let mut places = [folder.join("crates").join("kumiki"), folder.to_owned()].into_iter();
        let found = places.find(|place| is_kumiki(place) == Some(true));
        let found = found.with_context(|| format!("{} is no copy of Kumiki", folder.display()))?;
        let found = path::absolute(found)?;
        let text = found
            .to_str()
            .context("cargo needs a path that is Unicode")?;
        Ok(Self(vec![("path", text.to_owned())]))
    }

    /// What `cargo install` recorded. A repository is held at the tool's commit, which its starter fits.
    pub(super) fn of_this_tool() -> Result<Self> {
        let recorded = recorded().context(
            "cargo has no record of where this tool came from; say where Kumiki is with --git URL or --path DIR",
        )?;
        if let Some((url, commit)) = recorded
            .strip_prefix("git+")
            .and_then(|it| it.rsplit_once('#'))
        {
            let url = url.split_once('?').map_or(url, |(url, _branch)| url);
            Ok(Self(vec![
                ("git", url.to_owned()),
                ("rev", commit.to_owned()),
            ]))
        } else if recorded.starts_with("path+") {
            Self::path(&Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("kumiki"))
        } else {
            Ok(Self(vec![(
                "version",
                env!("CARGO_PKG_VERSION").to_owned(),
            )]))
        }
    }
}

/// Beside the folder `bin`, cargo lists what it has installed, each as `NAME VERSION (SOURCE)`.
fn recorded() -> Option<String> {
    let list = env::current_exe()
        .ok()?
        .parent()?
        .with_file_name(".crates.toml");
    let list: toml::Table = fs::read_to_string(list).ok()?.parse().ok()?;
    let mut installed = list.get("v1")?.as_table()?.keys();
    let ours = installed.find(|it| it.starts_with(concat!(env!("CARGO_PKG_NAME"), " ")))?;
    Some(ours.split_once('(')?.1.strip_suffix(')')?.to_owned())
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self.0.iter();
        let keys = keys.map(|(key, value)| format!("{key} = {}", toml::Value::from(&**value)));
        f.write_str(&Vec::from_iter(keys).join("\n"))
    }
}
