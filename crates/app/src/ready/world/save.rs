//! Saving a game, and going on from a save.

use kumiki_replay::{GameError, OldSave, Origin, Saveable};
use kumiki_tiles::Edits;
use serde::{Deserialize, Serialize};

use super::reconcile::Baseline;
use super::snapshot::advise;
use super::{State, World};
use crate::Sounds;
use crate::ready::feel::Bursts;
use crate::ready::game::Progress;
use crate::ready::name::Name;
use crate::ready::random::Random;

/// The state of a [`World`], for serde. A [migration](crate::App::migrate) may change it.
///
/// It also holds what the data said of each living actor. So when it is loaded under other data, each
/// changed field reaches the actors that still have the old value.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Save<S> {
    /// The game's own struct.
    pub state: S,
    /// The actors.
    pub actors: kumiki_actor::Save,
    progress: Progress,
    random: Random,
    gone: Vec<(Name, u32)>,
    tiles: Vec<(Name, Edits)>,
    is_assisted: bool,
    baseline: Baseline,
}

impl<S> Save<S> {
    /// The same save with its struct converted, for when the game's has changed its shape.
    pub fn map_state<T>(self, convert: impl FnOnce(S) -> T) -> Save<T> {
        Save {
            state: convert(self.state),
            actors: self.actors,
            progress: self.progress,
            random: self.random,
            gone: self.gone,
            tiles: self.tiles,
            is_assisted: self.is_assisted,
            baseline: self.baseline,
        }
    }
}

impl<S: State, P> Saveable for World<S, P> {
    type Save = Save<S>;

    fn origin(&self) -> Origin {
        let (content, rules) = (&self.data.content, &self.data.rules);
        let first_room = Some(&*content.first_room);
        Origin::new(&rules.name, rules.version)
            .seed(self.seed)
            .data("rooms", content.fingerprint, first_room)
    }

    fn save(&self) -> Result<Save<S>, GameError> {
        let game = &self.game;
        let tiles = game.changed_tiles();
        let tiles = tiles.map(|(room, edits)| (room.clone(), edits.clone()));
        Ok(Save {
            state: game.state.clone(),
            actors: self.actors.save().map_err(advise)?,
            progress: game.progress.clone(),
            random: game.random.clone(),
            gone: game.gone.clone(),
            tiles: tiles.collect(),
            is_assisted: game.is_assisted,
            baseline: self.baseline()?,
        })
    }

    fn load(&mut self, save: Save<S>) -> Result<(), GameError> {
        let game = &mut self.game;
        let room = &save.progress.room;
        let found = game.content.find_room(room);
        game.room = found.ok_or_else(|| format!("there is no room `{room}` now"))?;
        game.state = save.state;
        game.progress = save.progress;
        game.random = save.random;
        game.is_assisted = save.is_assisted;
        game.gone.clear();
        for (room, id) in &save.gone {
            game.mark_gone(room, *id);
        }
        self.load_tiles(&save.tiles)?;
        self.actors.load(&save.actors)?;
        self.reserve();
        self.reconcile(&save.baseline)?;
        self.game.sounds = Sounds::new();
        self.game.bursts = Bursts::default();
        Ok(())
    }

    fn migrate(&self, old: &OldSave<'_>) -> Result<Save<S>, GameError> {
        match &self.data.rules.migrate {
            Some(migrate) => migrate(old, Self::start(&self.data, old.origin.seed)?),
            None => Ok(old.read()?),
        }
    }
}

impl<S: State, P> World<S, P> {
    fn load_tiles(&mut self, saved: &[(Name, Edits)]) -> Result<(), GameError> {
        let game = &mut self.game;
        for (tiles, room) in game.other_tiles.iter_mut().zip(&game.content.rooms) {
            tiles.clone_from(&room.tiles);
        }
        game.tiles.clone_from(&game.other_tiles[game.room]);
        for (room, edits) in saved {
            let tiles = match game.content.find_room(room) {
                Some(index) if index == game.room => &mut game.tiles,
                Some(index) => &mut game.other_tiles[index],
                None => {
                    kumiki_value::report_unread(format!("the changed tiles of the room `{room}`"));
                    continue;
                }
            };
            let changed = tiles.set_edits(edits);
            changed.map_err(|error| format!("in the room `{room}`, {error}"))?;
        }
        Ok(())
    }
}
