//! The game in a window: opens it, and loads what it shows and plays.

mod app;
mod figures;
mod high_score;
mod jukebox;
mod keys;
mod notice;
mod screens;
mod show;
mod touch;

use anyhow::{Context, Result, anyhow};
use kumiki_macroquad::{Config, Error, Setup};
use kumiki_rules::{Art, FIELD, Sound};
use kumiki_services::{Canvas, ImageData};

use self::app::App;
pub(crate) use self::show::Show;
use crate::cli::{Output, Window};
use crate::data::{ASSETS, Data, NAME};

pub(crate) fn open(data: Data, show: Show, options: Window, output: Output) -> Result<()> {
    let headless = match show {
        Show::Play { .. } => "`kumiki-game sim`",
        Show::Replay { .. } | Show::Stress { .. } => "--headless",
    };
    let mut config = Config::new(NAME, [FIELD.x as u16, FIELD.y as u16]).title("Lantern Run");
    if let (Some(path), Some(ticks)) = (&options.screenshot, options.ticks) {
        crate::overwrite::allow_only("PNG", b"\x89PNG", path)?;
        config = config.screenshot_after(ticks, path);
    }
    let ran = kumiki_macroquad::run(config, move |setup| {
        load_media(setup)?;
        keys::bind(setup.input);
        touch::bind(setup.input);
        Ok(App::new(setup, &data, show, &options, output)?)
    });
    ran.map_err(|error| match error {
        Error::NoDisplay { .. } => anyhow!("{error}; {headless} runs without one"),
        _ => error.into(),
    })
}

fn load_media(setup: &mut Setup<'_>) -> Result<()> {
    let bytes = |path: String| {
        let file = ASSETS.get_file(&path);
        file.map(|file| file.contents())
            .with_context(|| format!("{path} is not among the assets"))
    };
    for (art, name) in Art::ALL {
        let image = ImageData::png(bytes(format!("art/{name}.png"))?);
        setup.canvas.load_image(art.id(), image)?;
    }
    for (sound, name) in Sound::ALL {
        let file = bytes(format!("sound/{name}.ogg"))?;
        match sound {
            Sound::Music => setup.load_music(sound.id(), file)?,
            _ => setup.load_sound(sound.id(), file)?,
        }
    }
    Ok(())
}
