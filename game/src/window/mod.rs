//! The game in a window: opens it, and loads what it shows and plays.

mod app;
mod high_score;
mod inspector;
mod jukebox;
mod keys;
mod notice;
mod screens;
mod touch;
mod typist;

use anyhow::{Context, Result, anyhow};
use kumiki_level::Live;
use kumiki_macroquad::{Config, Error, Setup};
use kumiki_rules::{Art, FIELD, Game, Sound, StressLoad};
use kumiki_services::{Audio, NullAudio};

use self::app::App;
use crate::cli::{Output, Run, Window};
use crate::data::{ASSETS, Data, Files};
use crate::recording::Playhead;
use crate::session::devices;

/// Where the high score is kept, so it must never change.
const NAME: &str = "kumiki-lantern-run";

/// What the window is for.
#[derive(Debug)]
pub(crate) enum Show {
    Play { run: Run, files: Box<Live<Files>> },
    Replay { playhead: Playhead, seed: u64 },
    Stress { load: StressLoad, seed: u64 },
}

impl Show {
    fn game(&self, data: &Data, audio: impl Audio + 'static) -> Result<Game> {
        let (content, devices) = (&data.content, devices(audio));
        Ok(match *self {
            Self::Play {
                run: Run { seed, .. },
                ..
            }
            | Self::Replay { seed, .. } => Game::new(content, seed, devices),
            Self::Stress { load, seed } => Game::stress(content, load, seed, devices)?,
        })
    }
}

pub(crate) fn open(data: Data, show: Show, options: Window, output: Output) -> Result<()> {
    let headless = match show {
        Show::Play { .. } => "`kumiki-game sim`",
        Show::Replay { .. } | Show::Stress { .. } => "--headless",
    };
    // The window wants its capacities before there is a speaker to make the real game with.
    let sample = show.game(&data, NullAudio::new())?;
    let mut config = Config::new(NAME, [FIELD.x as u16, FIELD.y as u16])
        .title("Lantern Run")
        .frame_bytes(sample.frame_bytes())
        .sprites(sample.most_drawn() + inspector::MOST_DRAWN);
    drop(sample);
    if let (Some(path), Some(ticks)) = (&options.screenshot, options.ticks) {
        crate::overwrite::allow_only("PNG", b"\x89PNG", path)?;
        config = config.screenshot_after(ticks, path);
    }
    let ran = kumiki_macroquad::run(config, move |setup| {
        load_media(setup)?;
        keys::bind(setup.input);
        touch::bind(setup.input);
        Ok(App::new(setup, data, show, &options, output)?)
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
        setup.load_image(art.id(), bytes(format!("art/{name}.png"))?)?;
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
