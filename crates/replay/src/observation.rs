//! What a game tells the explorer about a state.

use std::hash::{DefaultHasher, Hash, Hasher};

#[cfg(feature = "explore")]
use crate::walls::Walls;

/// What a game tells the explorer about its state, after each tick. Every call is optional.
///
/// Where a thing is said twice, the first call counts, so a game's own hints come before any defaults.
/// This type is there without the feature `explore`, so that hints need no `cfg`.
///
/// ```
/// # struct Game { coins: u32, keys: u32, health: u32, is_in_a_wall: bool }
/// fn hints(game: &Game, seen: &mut kumiki_replay::Observation) {
///     seen.goal("every coin", game.coins == 60);
///     seen.rule("the hero is never inside a wall", !game.is_in_a_wall);
///     seen.progress(game.keys);
///     seen.give_up_if(game.health == 0);
/// }
/// ```
#[derive(Debug, Clone, Default)]
pub struct Observation {
    pub(crate) room: String,
    pub(crate) place: Option<[f32; 2]>,
    pub(crate) grain: Option<f32>,
    pub(crate) progress: Option<i64>,
    pub(crate) details: u64,
    pub(crate) is_passing: bool,
    pub(crate) gives_up: bool,
    pub(crate) goals: Vec<(&'static str, bool)>,
    pub(crate) rules: Vec<(&'static str, bool)>,
    pub(crate) mistakes: Vec<String>,
    #[cfg(feature = "explore")]
    pub(crate) wants_walls: bool,
    #[cfg(feature = "explore")]
    pub(crate) walls: Option<Walls>,
}

impl Observation {
    /// Names something that must be reachable, and says whether this state has reached it. Name it in
    /// every state, or it cannot be missed.
    pub fn goal(&mut self, name: &'static str, is_reached: bool) {
        add_once(&mut self.goals, name, is_reached);
    }

    /// Names something that must always hold, and says whether it does.
    pub fn rule(&mut self, name: &'static str, holds: bool) {
        add_once(&mut self.rules, name, holds);
    }

    /// Reports something that the game has found wrong in this tick, and that it can play on from.
    pub fn mistake(&mut self, text: String) {
        self.mistakes.push(text);
    }

    /// Says how far along this state is. The highest in the latest room gets most of the tries.
    pub fn progress(&mut self, progress: impl Into<i64>) {
        self.progress.get_or_insert(progress.into());
    }

    /// Whether the progress has been given, so that a default need not be worked out.
    pub fn has_progress(&self) -> bool {
        self.progress.is_some()
    }

    /// Keeps this state apart from those at the same place that have another `detail`, such as where a
    /// lift is. Details add up, in any order. Keep each coarse.
    pub fn distinguish(&mut self, detail: impl Hash) {
        let mut hasher = DefaultHasher::new();
        detail.hash(&mut hasher);
        self.details = self.details.wrapping_add(hasher.finish());
    }

    /// Says that this state is not worth going on from: the hero has died, or the game is over.
    pub fn give_up_if(&mut self, is_hopeless: bool) {
        self.gives_up |= is_hopeless;
    }

    /// Says that this state is worth playing through but not coming back to, as in the middle of a jump.
    pub fn pass_through_if(&mut self, is_passing: bool) {
        self.is_passing |= is_passing;
    }

    /// Names the room or stage.
    pub fn room(&mut self, name: &str) {
        if self.room.is_empty() {
            self.room.push_str(name);
        }
    }

    /// Says where in the room the player is. With no place, a state is told by its second of play.
    pub fn place(&mut self, at: impl Into<[f32; 2]>) {
        self.place.get_or_insert(at.into());
    }

    /// Sets how far apart two places are before they count as different. By default, 16.
    pub fn grain(&mut self, length: f32) {
        if length.is_normal() && length > 0.0 {
            self.grain.get_or_insert(length);
        }
    }

    /// Gives the room's two corners and its walls, for its picture. `is_solid` is given the centre and the
    /// width of a small square, and is called only when the room is first seen.
    pub fn walls(&mut self, corners: [[f32; 2]; 2], is_solid: impl Fn([f32; 2], f32) -> bool) {
        #[cfg(feature = "explore")]
        if self.wants_walls && self.walls.is_none() {
            self.walls = Walls::sample(corners, self.grain_or_default(), is_solid);
        }
        #[cfg(not(feature = "explore"))]
        let _ = (corners, is_solid);
    }
}

#[cfg(feature = "explore")]
impl Observation {
    pub(crate) fn grain_or_default(&self) -> f32 {
        self.grain.unwrap_or(16.0)
    }

    /// Forgets everything, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        use std::mem::take;

        self.room.clear();
        self.goals.clear();
        self.rules.clear();
        *self = Self {
            room: take(&mut self.room),
            goals: take(&mut self.goals),
            rules: take(&mut self.rules),
            ..Self::default()
        };
    }
}

fn add_once(list: &mut Vec<(&'static str, bool)>, name: &'static str, value: bool) {
    if list.iter().all(|(old, _)| *old != name) {
        list.push((name, value));
    }
}
