//! Pictures, the font and sounds: some for the whole game, and some for one room.

use std::path::PathBuf;
use std::sync::Arc;

use kumiki_level::Source;
use kumiki_macroquad::{Screen, Setup, Speaker};
use kumiki_replay::GameError;
use kumiki_services::{Audio, Canvas, FontData, ImageData, ImageId, Playback, SoundId, Voice};
use kumiki_tiles::Art;
use platformer_rules::draw::{FONT, SPRITES};
use platformer_rules::{Game, SOUNDS};

pub const LOGO: ImageId = ImageId(1);

pub fn load(setup: &mut Setup<'_>, assets: &Source) -> Result<(), GameError> {
    for (id, path) in [(SPRITES.image, "art/sprites.png"), (LOGO, "art/logo.png")] {
        setup.canvas.load_image(id, ImageData::png(&assets.bytes(path)?).nearest())?;
    }
    setup.canvas.load_font(FONT, FontData::new(&assets.bytes("font/pixels.ttf")?))?;
    for (id, name) in (0..).zip(SOUNDS) {
        setup.load_sound(SoundId(id), &assets.bytes(format!("sound/{name}.ogg"))?)?;
    }
    Ok(())
}

pub struct Media {
    source: Source,
    folder: PathBuf,
    pub art: Art,
    /// The room whose art is loaded.
    pub room: Option<Arc<str>>,
    music: Option<(SoundId, Voice)>,
}

impl Media {
    pub fn new(source: Source, folder: PathBuf) -> Self {
        Self { source, folder, art: Art::new(ImageId(100)), room: None, music: None }
    }

    /// Loads the art and the music of the game's room, however the game has come to be there.
    pub fn follow(
        &mut self,
        game: &Game,
        canvas: &mut Screen,
        audio: &mut Speaker,
    ) -> Result<(), GameError> {
        let room = &game.world.progress.room;
        if self.room.replace(room.clone()).as_ref() == Some(room) {
            return Ok(());
        }
        self.art.load(canvas, &game.world.tiles, |path| self.source.bytes(path))?;
        // Two ids take turns, so that one tune can fade out under the next.
        let old = self.music.take().inspect(|&(_, voice)| audio.fade_out(voice, 1.0));
        let id = SoundId(old.map_or(100, |(id, _)| id.0 ^ 1));
        audio.unload(id);
        if let Some(file) =
            game.data.rooms[room].0.properties.get("music").and_then(|it| it.as_str())
        {
            audio.load_music(id, &self.source.bytes(self.folder.join(file))?)?;
            let voice = audio.play_with(id, Playback::new().looping().fade_in(1.0));
            self.music = voice.map(|voice| (id, voice));
        }
        Ok(())
    }
}
