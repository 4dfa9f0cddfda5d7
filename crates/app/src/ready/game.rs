//! The mediator: all that handlers can reach beside the actors.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use glam::Vec2;
use kumiki_services::{
    Action, Audio, Axis, Bounds, Collision, HasInput, Input, MemoryInput, Playback, Properties,
};
use kumiki_tiles::{Edits, TileMap};
use serde::{Deserialize, Serialize};

use super::content::{Content, RoomData};
use super::feel::Bursts;
use super::hits::Strike;
use super::input::{Inputs, MOST_PLAYERS, Player};
use super::name::Name;
use super::random::Random;
use super::stock::{Body, Look, Place};
use super::story::Story;
use super::ways::Ways;
use crate::{Assets, Outcome, Sounds};

/// The ticks in which the picture fades out between two rooms, and again in which it fades in.
pub(super) const FADE_TICKS: u8 = 20;

/// What every handler is given: the game's own struct `S`, the room, the input and the sounds.
///
/// It lends [input](HasInput), [audio](kumiki_services::HasAudio), [collision](kumiki_services::HasCollision),
/// [effects](crate::HasEffects), [strikes](crate::HasStrikes), [paths](crate::HasPaths) and
/// [sequences](crate::HasSequences), and its own methods by traits such as [`HasPlayers`](crate::HasPlayers).
/// So a feature can name only the services that it uses. To add a service, implement a trait of your own
/// for `Game<YourState>`.
pub struct Game<S> {
    /// The game's own struct, which is saved, hashed and rewound with the actors.
    pub state: S,
    /// The room's tiles. A change lasts, even after the room has been left.
    pub tiles: TileMap,
    /// Random numbers from the run's seed.
    pub random: Random,
    pub(super) progress: Progress,
    /// The index of the room that `progress` names.
    pub(super) room: usize,
    /// Each room's tiles as they were left. The present room's entry is as it was loaded.
    pub(super) other_tiles: Vec<TileMap>,
    /// The room and id of each object that does not come back, in order.
    pub(super) gone: Vec<(Name, u32)>,
    pub(super) sounds: Sounds,
    pub(super) bursts: Bursts,
    /// Those of this tick that have not landed yet.
    pub(super) strikes: Vec<Strike>,
    pub(super) ways: RefCell<Ways>,
    pub(super) is_assisted: bool,
    pub(super) content: Rc<Content>,
    pub(super) collision: Box<dyn Collision>,
    /// The input of the tick before this one.
    pub(super) before: Inputs,
    lent_input: MemoryInput,
}

/// The state that is small and plain.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub(super) room: Name,
    pub(super) journey: Option<Journey>,
    /// From 0 for a clear picture, to [`FADE_TICKS`] for a dark one.
    pub(super) fade: u8,
    pub(super) outcome: Outcome,
    pub(super) inputs: Inputs,
    /// Which players have yet to join.
    #[serde(default)]
    pub(super) absent: [bool; MOST_PLAYERS],
    #[serde(default)]
    pub(super) stop: Stop,
    #[serde(default)]
    pub(super) story: Story,
}

/// The ticks in which the actors stand still, for a hit-stop or a menu.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stop {
    /// Of a hit-stop.
    pub(super) ticks_left: u8,
    /// The actions that each player has pressed in it.
    pub(super) pressed: [u32; MOST_PLAYERS],
    /// All that there have been, which the actors' clock has missed.
    pub(super) ticks_in_all: u64,
}

/// Where the travellers are going, while the picture fades out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Journey {
    pub(super) room: Name,
    pub(super) place: Name,
}

impl<S> Game<S> {
    /// A game that has entered no room yet.
    pub(super) fn new(state: S, content: Rc<Content>, seed: u64) -> Self {
        let rooms = &content.rooms;
        let objects = rooms.iter().map(|room| room.objects.len()).sum();
        Self {
            state,
            tiles: rooms[0].tiles.clone(),
            random: Random::new(seed),
            progress: Progress::default(),
            room: 0,
            other_tiles: rooms.iter().map(|room| room.tiles.clone()).collect(),
            gone: Vec::with_capacity(objects),
            sounds: Sounds::new(),
            bursts: Bursts::default(),
            strikes: Vec::new(),
            ways: RefCell::default(),
            is_assisted: false,
            collision: (content.collision)(),
            before: Inputs::default(),
            lent_input: MemoryInput::new(),
            content,
        }
    }

    /// The actions and axes of a player, counted from 0.
    ///
    /// They are at rest in a sequence, while the room is being left, after the game has ended, and for
    /// a player who is not there.
    pub fn player(&self, player: usize) -> Player<'_> {
        let is_heard = self.has_joined(player) && !self.progress.story.has_controls;
        self.hands(is_heard.then_some(player))
    }

    /// Whether a player is in the game. All are from the start, unless they [join](crate::App::join_by).
    pub fn has_joined(&self, player: usize) -> bool {
        player < self.content.controls.players() && !self.progress.absent[player]
    }

    /// Opens one of the game's [menus](crate::App::menu), from the next tick on.
    pub fn open_menu(&mut self, name: impl Into<Name>) {
        self.progress.story.set_menu(Some(name.into()));
    }

    /// The name of the menu that is open.
    pub fn menu(&self) -> Option<&str> {
        self.progress.story.menu.as_deref()
    }

    /// The point of the room that the mouse or a finger is at, if the game has
    /// [asked for it](crate::App::use_pointer).
    pub fn pointer(&self) -> Option<Vec2> {
        self.progress.inputs.pointer
    }

    /// Plays a sound once. It is not heard again when its tick is run again.
    pub fn play(&mut self, sound: &str) {
        self.play_with(sound, Playback::new());
    }

    /// Plays a sound at another volume, pan or pitch, or as a loop.
    pub fn play_with(&mut self, sound: &str, playback: Playback) {
        if let Some(sound) = self.content.assets.sound(sound) {
            self.sounds.play_with(sound, playback);
        }
    }

    /// Stops a sound, such as a loop.
    pub fn stop(&mut self, sound: &str) {
        if let Some(sound) = self.content.assets.sound(sound) {
            self.sounds.stop(Sounds::voice(sound));
        }
    }

    /// The room's name, which is that of its file without the folder and `.tmx`.
    pub fn room(&self) -> &Name {
        &self.progress.room
    }

    /// The custom properties of the room's map.
    pub fn room_properties(&self) -> &Properties {
        &self.room_data().level.properties
    }

    /// The centre of the room's object that has this name in Tiled.
    pub fn place(&self, name: &str) -> Option<Vec2> {
        let (center, _) = self.named_place(self.room_data(), name)?;
        Some(center)
    }

    /// Fades out, and takes the [travellers](crate::Traveller) to the object named `place` in another
    /// room. If `place` is empty, each goes to where that room has its own prefab.
    ///
    /// While one journey lasts, another is ignored. This gives whether this call began one.
    pub fn go_to(&mut self, room: &str, place: impl Into<Name>) -> bool {
        if self.progress.journey.is_some() {
            return false;
        }
        let Some(index) = self.content.room(room) else {
            return false;
        };
        self.progress.journey = Some(Journey {
            room: self.content.rooms[index].name.clone(),
            place: place.into(),
        });
        true
    }

    /// Whether the picture is fading out, on the way to another room.
    pub fn is_leaving(&self) -> bool {
        self.progress.journey.is_some()
    }

    /// Ends the game as won, unless it has ended. Ticks go on behind the ending.
    pub fn win(&mut self) {
        self.end(Outcome::Won);
    }

    /// Ends the game as lost, unless it has ended.
    pub fn lose(&mut self) {
        self.end(Outcome::Lost);
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.progress.outcome
    }

    /// Whether a look's animation has played through once.
    pub fn has_played(&self, look: &Look) -> bool {
        let animation = self.content.animation(look);
        animation.is_none_or(|animation| animation.once().is_over(look.age.into()))
    }

    /// Where one of Aseprite's slices is in the frame that a look shows, for a hit box. `None` if that
    /// frame has no such slice.
    pub fn slice(
        &self,
        name: &str,
        look: &Look,
        place: &Place,
        body: Option<&Body>,
    ) -> Option<Bounds> {
        self.content.slice(name, look, place.at, body)
    }

    /// The game's files.
    pub fn assets(&self) -> &Assets {
        &self.content.assets
    }

    /// What a player holds, whether or not it counts.
    pub(super) fn hands(&self, player: Option<usize>) -> Player<'_> {
        let buttons = |inputs: &Inputs| player.map(|n| inputs.players[n]).unwrap_or_default();
        Player {
            now: buttons(&self.progress.inputs),
            before: buttons(&self.before),
            content: &self.content,
        }
    }

    /// False, and no mistake, if the game has no such action.
    pub(super) fn is_pressed_by_anyone(&self, action: &str) -> bool {
        let mut players = (0..MOST_PLAYERS).filter(|&player| self.has_joined(player));
        self.content.controls.action(action).is_some()
            && players.any(|player| self.hands(Some(player)).pressed(action))
    }

    /// What has been chosen on the page that is up. The first player to answer speaks for all.
    pub(super) fn choice(&self) -> Option<u8> {
        let mut choices = self
            .progress
            .inputs
            .players
            .iter()
            .filter_map(|it| it.choice);
        let (_, choice) = choices.find(|&(page, _)| page == self.progress.story.page)?;
        Some(choice)
    }

    pub(super) fn room_data(&self) -> &RoomData {
        &self.content.rooms[self.room]
    }

    /// The centre and size of a named object.
    pub(super) fn named_place(&self, room: &RoomData, name: &str) -> Option<(Vec2, Vec2)> {
        let found = room.named_places().find(|place| place.0 == name);
        if found.is_none() {
            let known = room.named_places().map(|place| place.0);
            self.assets().mistake("place", name, known);
        }
        found.map(|(_, center, size)| (center, size))
    }

    pub(super) fn is_gone(&self, room: &Name, id: u32) -> bool {
        self.find_gone(room, id).is_ok()
    }

    pub(super) fn mark_gone(&mut self, room: &Name, id: u32) {
        if let Err(index) = self.find_gone(room, id) {
            self.gone.insert(index, (room.clone(), id));
        }
    }

    /// Each room that has changed tiles, with those changes.
    pub(super) fn changed_tiles(&self) -> impl Iterator<Item = (&Name, &Edits)> {
        let rooms = self.content.rooms.iter().zip(&self.other_tiles).enumerate();
        let edits = rooms.map(|(index, (room, left))| match index == self.room {
            true => (&room.name, self.tiles.edits()),
            false => (&room.name, left.edits()),
        });
        edits.filter(|(_, edits)| !edits.is_empty())
    }

    fn find_gone(&self, room: &str, id: u32) -> Result<usize, usize> {
        self.gone
            .binary_search_by_key(&(room, id), |(room, id)| (room, *id))
    }

    fn end(&mut self, outcome: Outcome) {
        if self.progress.outcome == Outcome::Playing {
            self.progress.outcome = outcome;
        }
    }
}

/// The first player's. `Action(n)` and `Axis(n)` count in the order in which they were declared.
impl<S> HasInput for Game<S> {
    fn input(&mut self) -> &mut dyn Input {
        let Player { before, now, .. } = self.player(0);
        let controls = &self.content.controls;
        let input = &mut self.lent_input;
        let actions = || (0..).map(Action).take(controls.actions().count());
        actions().for_each(|action| input.set_held(action, before.holds(action)));
        input.next_tick();
        actions().for_each(|action| input.set_held(action, now.holds(action)));
        for axis in (0..).map(Axis).take(controls.axes().count()) {
            input.set_axis(axis, now.axis(axis));
        }
        input
    }
}

impl<S> fmt::Debug for Game<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("progress", &self.progress)
            .finish_non_exhaustive()
    }
}
