//! The one trait that the runner adds to those of history and the inspector.

use kumiki_inspect::{Inspect, Inspector};
use kumiki_level::Prefabs;
use kumiki_menu::Menu;
use kumiki_replay::{GameError, Observation, Recording, Simulation};
use kumiki_services::{Canvas, Input, MemoryInput, Storage};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::draw::Draw;
use super::sounds::Sounds;
use super::words::Words;

/// How a game stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The players have won.
    Won,
    /// The players have lost.
    Lost,
}

/// A game that the runner can run. It then has screens, saves, history, the inspector, reloading,
/// recording and a command line.
pub trait Playable:
    Inspect + Simulation<Snapshot: Send + Sync, Input: Send> + Sized + 'static
{
    /// The levels and prefabs that games are made from.
    type Data: 'static;

    /// What outlives a new game: a high score, or what is unlocked. It is stored as JSON, so give a
    /// field that is added later a `#[serde(default)]`.
    type Profile: Default + Clone + PartialEq + Serialize + DeserializeOwned + 'static;

    /// A game at its first tick.
    ///
    /// # Errors
    /// If no game can be made of this data.
    fn new(data: &Self::Data, seed: u64) -> Result<Self, GameError>;

    /// Takes the progress of `old`. This game is new, and its data has just been reloaded.
    ///
    /// # Errors
    /// If the progress does not fit. `old` then goes on.
    fn carry_over(&mut self, old: &Self) -> Result<(), GameError>;

    /// The next tick's input, from each player's controls. `Action(n)` and `Axis(n)` count in the
    /// order in which the [`Settings`](crate::Settings) declared them.
    fn input(&mut self, players: &[&dyn Input]) -> Self::Input;

    /// Describes a page that is up in play, such as a dialogue, if there is one. It is called before each
    /// [`input`](Self::input), which should pass what was chosen into the tick.
    fn describe_page(&mut self, menu: &mut Menu, words: &Words) {
        let _ = (menu, words);
    }

    /// Draws the game. The runner's screens lie on layers from 240 up.
    fn draw(&self, cx: &mut Draw<'_>, profile: &Self::Profile);

    /// What the latest tick asked to be heard.
    fn sounds(&self) -> &Sounds;

    /// The name of the room or stage. Progress is saved when it changes, and a save's slot shows it.
    fn room(&self) -> &str;

    /// The name of the music that should be playing. One tune fades into the next.
    fn music(&self) -> Option<&str>;

    /// How the game stands.
    fn outcome(&self) -> Outcome;

    /// Loads the room's art, under numbers from [`ROOM_IMAGES`](crate::ROOM_IMAGES) on. It is called
    /// before drawing, whenever the room, the game or an image has changed.
    ///
    /// # Errors
    /// If some of it cannot be loaded. That is shown, and play goes on.
    fn enter_room(&mut self, canvas: &mut dyn Canvas) -> Result<(), GameError> {
        let _ = canvas;
        Ok(())
    }

    /// Loads a little of the art of a room that the game is about to enter, so that
    /// [`enter_room`](Self::enter_room) drops no frame. It is called in every frame that enters none.
    ///
    /// # Errors
    /// As for `enter_room`.
    fn prepare_next_room(&mut self, canvas: &mut dyn Canvas) -> Result<(), GameError> {
        let _ = canvas;
        Ok(())
    }

    /// Adds what this game has achieved to the profile.
    ///
    /// Doing so twice must change nothing more, as with `best = best.max(score)`, since it is also
    /// applied to what another copy of the game has stored.
    fn update_profile(&self, profile: &mut Self::Profile) {
        let _ = profile;
    }

    /// Gives a new game what the player has unlocked.
    fn begin(&mut self, profile: &Self::Profile) {
        let _ = profile;
    }

    /// Adds to the profile what a version of the game stored before it had one.
    fn import_profile(storage: &mut dyn Storage, profile: &mut Self::Profile) {
        let _ = (storage, profile);
    }

    /// Reads a recording, for a game that has older ones in a format of its own.
    ///
    /// # Errors
    /// As for [`Recording::parse`].
    fn parse_recording(bytes: &[u8]) -> Result<Recording, GameError> {
        Ok(Recording::parse(bytes)?)
    }

    /// Notes that this run has had help: it was rewound or edited, or is a bot's or a designer's. A
    /// game that keeps scores should remember that in its saves, though not in its hash.
    fn mark_assisted(&mut self) {}

    /// The next tick's input from the game's bot or route, for `--autoplay`. `None` if it has neither.
    fn autoplay(&self) -> Option<Self::Input> {
        None
    }

    /// As [`input`](Self::input), over a network. Both sides call it, so it may depend on the state and its
    /// arguments alone. `choices` has what each player [chose](Self::choice_in) on a page.
    fn online_input(&mut self, players: &[&dyn Input], choices: &[Option<u32>]) -> Self::Input {
        let _ = choices;
        self.input(players)
    }

    /// What `input` says that a player chose on a [page](Self::describe_page), as a number that can cross
    /// a network. What is chosen on this machine is looked for under player 0.
    fn choice_in(input: &Self::Input, player: usize) -> Option<u32> {
        let _ = (input, player);
        None
    }

    /// Works `controls` as a player did in `input`, so that [the bot](Self::autoplay) can play over a
    /// network. It gives false if the game cannot.
    fn work_controls(input: &Self::Input, player: usize, controls: &mut MemoryInput) -> bool {
        let _ = (input, player, controls);
        false
    }

    /// Gives the explorer its hints. It knows the room and the outcome already.
    fn observe(&self, seen: &mut Observation) {
        let _ = seen;
    }

    /// How many positions the explorer should try for each control that is no action or axis, such as the
    /// choice on a page. Position 0 is at rest.
    fn other_controls(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Adds the positions of the [other controls](Self::other_controls) to the next tick's input.
    fn work_other_controls(&self, positions: &[u8], input: &mut Self::Input) {
        let _ = (positions, input);
    }

    /// How many sprites, shapes and letters a frame may hold before drawing allocates.
    fn most_drawn(&self) -> usize {
        16_384
    }

    /// Adds fields of the game's own to what a command prints.
    fn report(&self, fields: &mut Fields) {
        let _ = fields;
    }

    /// Adds to the inspector's page of figures. It is called in every frame.
    fn note_figures(&mut self, inspector: &mut Inspector) {
        let _ = inspector;
    }

    /// What `check` should list, beside the problems of loading and the mistakes of a new game.
    fn check(data: &Self::Data) -> Vec<String> {
        let _ = data;
        Vec::new()
    }

    /// The prefabs that `tiled` writes into the game's Tiled project, as classes.
    fn prefabs(data: &Self::Data) -> Option<&Prefabs> {
        let _ = data;
        None
    }
}

/// The fields of what a command prints, in order.
#[derive(Debug, Clone, Default)]
pub struct Fields(Vec<(&'static str, serde_json::Value)>);

impl Fields {
    /// Adds a field, or replaces one. A value that JSON cannot hold is replaced by the reason.
    pub fn add(&mut self, name: &'static str, value: impl Serialize) {
        let value = serde_json::to_value(value).unwrap_or_else(|error| error.to_string().into());
        match self.0.iter_mut().find(|(old, _)| *old == name) {
            Some((_, old)) => *old = value,
            None => self.0.push((name, value)),
        }
    }

    /// Each field's name and value.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &serde_json::Value)> {
        self.0.iter().map(|(name, value)| (*name, value))
    }
}

impl Serialize for Fields {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
