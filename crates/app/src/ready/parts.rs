//! Traits for parts of a [`Game`]'s own methods, so that a feature can name just those that it calls.

use glam::Vec2;
use kumiki_actor::{Actor, Context};
use kumiki_services::Playback;
use kumiki_tiles::TileMap;

use super::game::Game;
use super::input::Player;
use super::name::Name;
use super::random::Random;
use super::spawn::Change;
use super::stock::Look;
use crate::Outcome;

/// Reading the players' controls.
pub trait HasPlayers {
    /// See [`Game::player`].
    fn player(&self, player: usize) -> Player<'_>;
}

impl<S> HasPlayers for Game<S> {
    fn player(&self, player: usize) -> Player<'_> {
        self.player(player)
    }
}

/// Spawning by name.
pub trait HasPrefabs {
    /// See [`Game::spawn`].
    fn spawn(&self, cx: &mut Context<'_>, prefab: &str, at: impl Into<Vec2>) -> Option<Actor>;

    /// See [`Game::spawn_with`].
    fn spawn_with<T>(
        &self,
        cx: &mut Context<'_>,
        prefab: &str,
        at: impl Into<Vec2>,
        change: impl Change<T>,
    ) -> Option<Actor>;
}

impl<S> HasPrefabs for Game<S> {
    fn spawn(&self, cx: &mut Context<'_>, prefab: &str, at: impl Into<Vec2>) -> Option<Actor> {
        self.spawn(cx, prefab, at)
    }

    fn spawn_with<T>(
        &self,
        cx: &mut Context<'_>,
        prefab: &str,
        at: impl Into<Vec2>,
        change: impl Change<T>,
    ) -> Option<Actor> {
        self.spawn_with(cx, prefab, at, change)
    }
}

/// Drawing random numbers.
pub trait HasRandom {
    /// Those from the run's seed.
    fn random(&mut self) -> &mut Random;
}

impl<S> HasRandom for Game<S> {
    fn random(&mut self) -> &mut Random {
        &mut self.random
    }
}

/// Playing sounds by name.
pub trait HasSounds {
    /// See [`Game::play_with`].
    fn play_with(&mut self, sound: &str, playback: Playback);

    /// See [`Game::play`].
    fn play(&mut self, sound: &str) {
        self.play_with(sound, Playback::new());
    }
}

impl<S> HasSounds for Game<S> {
    fn play_with(&mut self, sound: &str, playback: Playback) {
        self.play_with(sound, playback);
    }
}

/// Asking about animations.
pub trait HasSheets {
    /// See [`Game::has_played`].
    fn has_played(&self, look: &Look) -> bool;
}

impl<S> HasSheets for Game<S> {
    fn has_played(&self, look: &Look) -> bool {
        self.has_played(look)
    }
}

/// This room, and the way to the others.
pub trait HasRooms {
    /// See [`Game::room`].
    fn room(&self) -> &Name;

    /// The room's tiles.
    fn tiles(&mut self) -> &mut TileMap;

    /// See [`Game::go_to`].
    fn go_to(&mut self, room: &str, place: impl Into<Name>) -> bool;
}

impl<S> HasRooms for Game<S> {
    fn room(&self) -> &Name {
        self.room()
    }

    fn tiles(&mut self) -> &mut TileMap {
        &mut self.tiles
    }

    fn go_to(&mut self, room: &str, place: impl Into<Name>) -> bool {
        self.go_to(room, place)
    }
}

/// Opening a game's own menus.
pub trait HasMenus {
    /// See [`Game::open_menu`].
    fn open_menu(&mut self, name: impl Into<Name>);
}

impl<S> HasMenus for Game<S> {
    fn open_menu(&mut self, name: impl Into<Name>) {
        self.open_menu(name);
    }
}

/// Ending the game.
pub trait HasOutcome {
    /// See [`Game::outcome`].
    fn outcome(&self) -> Outcome;

    /// See [`Game::win`].
    fn win(&mut self);

    /// See [`Game::lose`].
    fn lose(&mut self);
}

impl<S> HasOutcome for Game<S> {
    fn outcome(&self) -> Outcome {
        self.outcome()
    }

    fn win(&mut self) {
        self.win();
    }

    fn lose(&mut self) {
        self.lose();
    }
}
