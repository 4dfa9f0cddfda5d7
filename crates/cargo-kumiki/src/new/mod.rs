//! `cargo kumiki new`.

mod source;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;

use self::source::Source;

/// Each file's path in a new game, and what it holds. A name after `=` is the one that it has in this
/// package, where cargo or git would otherwise act on it.
macro_rules! starter {
    ($($path:literal $(= $stored:literal)?,)*) => {
        &[$(($path, starter!(@bytes $($stored)? $path)),)*]
    };
    (@bytes $stored:literal $($unused:literal)?) => {
        include_bytes!(concat!("../../starter/", $stored))
    };
}

const FILES: &[(&str, &[u8])] = starter![
    ".github/workflows/downloads.yml" = "downloads.yml",
    ".gitignore" = "gitignore",
    "Cargo.toml" = "Cargo.toml.in",
    "README.md",
    "assets/art/coin.json",
    "assets/art/coin.png",
    "assets/art/coin.tsx",
    "assets/art/ground.png",
    "assets/art/ground.tsx",
    "assets/art/hero.json",
    "assets/art/hero.png",
    "assets/art/hero.tsx",
    "assets/game.tiled-project",
    "assets/prefabs.toml",
    "assets/sound/coin.wav",
    "assets/sound/jump.wav",
    "assets/start.tmx",
    "build.rs",
    "clippy.toml",
    "src/main.rs",
    "src/tests.rs",
];

/// The folders that cargo puts beside a program, and the game's own dependencies.
const TAKEN: [&str; 6] = [
    "build",
    "deps",
    "examples",
    "incremental",
    "kumiki",
    "serde",
];
const MANIFEST: &str = include_str!("../../starter/Cargo.toml.in");
const LONGEST_NAME: usize = 64;

#[derive(Debug, Args)]
pub(crate) struct New {
    /// The folder to make. Its name is the game's
    name: PathBuf,
    /// Take Kumiki from this repository [default: where this tool was installed from]
    #[arg(long, value_name = "URL")]
    git: Option<String>,
    /// Take Kumiki from this copy of its repository
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    path: Option<PathBuf>,
}

impl New {
    pub(crate) fn run(self) -> Result<()> {
        let (folder, shown) = (&self.name, self.name.display());
        let name = name_of(folder)?;
        let source = match (self.git, self.path) {
            (Some(url), _) => Source::git(url),
            (_, Some(path)) => Source::path(&path)?,
            (None, None) => Source::of_this_tool()?,
        };
        ensure!(
            folder.symlink_metadata().is_err(),
            "{shown} exists, so it was left alone; give another name"
        );
        fs::create_dir(folder).with_context(|| format!("cannot make {shown}"))?;
        for (path, bytes) in FILES {
            let write = || -> Result<()> {
                let file = folder.join(path);
                fs::create_dir_all(file.with_file_name(""))?;
                Ok(fs::write(file, fill_in(path, bytes, name, &source)?)?)
            };
            write().with_context(|| format!("cannot write {path} in {shown}"))?;
        }
        eprintln!(
            "Made {shown}. To play it, run `cargo kumiki dev` there. The first build takes a few minutes."
        );
        Ok(())
    }
}

/// It names a package, a program and a folder of saves, so it must do for all three on every system.
fn name_of(folder: &Path) -> Result<&str> {
    let name = folder.file_name().and_then(|name| name.to_str());
    let is_plain = |name: &&str| {
        let fits = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(fits)
            && name.len() <= LONGEST_NAME
    };
    let name = name.filter(is_plain).with_context(|| {
        format!(
            "`{}` cannot name a game: use up to {LONGEST_NAME} of the letters A to Z, digits, - and _, and \
             start with a letter. The title that players see can be anything: set it with `app.settings.title`",
            folder.display()
        )
    })?;
    let is_in_profile = MANIFEST.contains(&format!("\n{name}.opt-level"));
    ensure!(
        !is_in_profile && !TAKEN.contains(&&*name.to_lowercase()),
        "`{name}` cannot name a game, since cargo or a dependency has that name"
    );
    Ok(name)
}

fn fill_in(path: &str, bytes: &[u8], name: &str, source: &Source) -> Result<Vec<u8>> {
    let text = || str::from_utf8(bytes);
    let text = match path {
        "src/main.rs" => text()?.replace("\"starter\"", &format!("\"{name}\"")),
        "README.md" => text()?.replace("{name}", name),
        "Cargo.toml" => (text()?.replace("{name}", name)).replace("{source}", &source.to_string()),
        _ => return Ok(bytes.to_vec()),
    };
    Ok(text.into_bytes())
}
