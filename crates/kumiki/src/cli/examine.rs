//! `check` and `tiled`, which look at a game's data and do not play it.

use std::io::{self, Write};
use std::path::PathBuf;

use kumiki_app::{Loader, Playable};
use kumiki_replay::GameError;

pub(super) fn check<G: Playable>(loaded: Result<Loader<G>, GameError>) -> Result<(), GameError> {
    let found = loaded.map_or_else(|problems| vec![problems.to_string()], kumiki_app::check);
    if found.is_empty() {
        return Ok(writeln!(io::stdout(), "no problems")?);
    }
    // The check has failed whether or not anyone reads to the end.
    let _ = writeln!(io::stdout(), "{}", found.join("\n"));
    Err("the check failed".into())
}

pub(super) fn tiled<G: Playable>(
    loader: &Loader<G>,
    project: Option<PathBuf>,
) -> Result<(), GameError> {
    let prefabs = G::prefabs(loader.data()).ok_or("this game has no prefabs to write")?;
    let assets = loader.assets();
    let usual = format!("{}.tiled-project", loader.window_setup().name);
    let own = assets.files().find(|file| file.ends_with(".tiled-project"));
    let path = project.or(assets.source().on_disk(own.unwrap_or(&usual)));
    let path = path.ok_or("this build has its assets embedded, so name the project's file")?;
    if path
        .extension()
        .is_none_or(|extension| extension != "tiled-project")
    {
        return Err(format!("{} is not named as a .tiled-project file", path.display()).into());
    }
    let verdict = match prefabs
        .write_tiled_project(&path)
        .map_err(|it| it.to_string())?
    {
        true => "has the game's classes now; open it again in Tiled",
        false => "is up to date",
    };
    Ok(writeln!(io::stdout(), "{} {verdict}", path.display())?)
}
