//! The mediator: all the state that is not an actor's, and what handlers may do with it.

use std::sync::Arc;

use glam::Vec2;
use kumiki_pool::Pool;
use kumiki_services::{Audio, Color, SoundId};
use kumiki_tiles::TileMap;
use serde::{Deserialize, Serialize};

/// All that the player can do in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Buttons {
    /// From -100 for left to 100 for right.
    pub walk: i8,
    pub jump: bool,
    pub down: bool,
}

impl Buttons {
    /// For scripts: `l`eft, `r`ight, `d`own or `s`till. A capital holds jump too.
    pub fn from_letter(letter: char) -> Option<Self> {
        let index = "lrds".find(letter.to_ascii_lowercase())?;
        Some(Self { walk: [-100, 100, 0, 0][index], jump: letter.is_uppercase(), down: index == 2 })
    }
}

/// The effects' files, in the order of their ids.
pub const SOUNDS: [&str; 10] =
    ["jump", "land", "coin", "bounce", "squash", "hurt", "chime", "open", "leave", "win"];

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    pub room: Arc<str>,
    pub next_room: Option<Arc<str>>,
    /// How far the picture has faded, from 0 to 1.
    pub dark: f32,
    pub coins: u32,
    pub falls: u32,
    /// The tick in which the beacon was lit.
    pub won: Option<u64>,
}

#[derive(Clone)]
pub struct Spark {
    pub at: Vec2,
    pub velocity: Vec2,
    pub color: Color,
    pub life: u8,
}

#[derive(Default)]
pub struct World {
    pub progress: Progress,
    pub tiles: TileMap,
    pub sparks: Pool<Spark>,
    /// A bit for each effect that is waiting to be played.
    pub(crate) sounds: u16,
}

impl World {
    /// More than a copy takes, with its room for sparks and for changed tiles.
    pub(crate) const BYTES: usize = 24_000;

    /// Allocates nothing, once this has been a copy.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.progress.clone_from(&other.progress);
        self.tiles.clone_from(&other.tiles);
        self.sparks.clone_from(&other.sparks);
    }

    /// Makes a sound, and a ring of sparks.
    pub(crate) fn effect(&mut self, sound: &str, at: Vec2, color: u32, sparks: u8) {
        self.sounds |= SOUNDS.iter().position(|name| *name == sound).map_or(0, |id| 1 << id);
        for index in 0..sparks {
            let speed = f32::from(sparks + 4 * (index % 3)) / 14.0;
            let velocity = Vec2::from_angle(2.4 * f32::from(index)) * speed;
            let (color, life) = (Color::hex(color), 10 + sparks + index);
            // If the pool is full, one spark fewer does no harm.
            self.sparks.insert(Spark { at, velocity, color, life }).ok();
        }
    }

    pub fn play_sounds(&mut self, audio: &mut dyn Audio) {
        let sounds = std::mem::take(&mut self.sounds);
        for id in (0..u16::BITS).filter(|id| sounds >> id & 1 == 1) {
            audio.play(SoundId(id));
        }
    }

    pub(crate) fn move_sparks(&mut self) {
        self.sparks.retain(|_, spark| {
            spark.velocity = spark.velocity * 0.94 - Vec2::Y * 0.01;
            spark.at += spark.velocity;
            spark.life -= 1;
            spark.life > 0
        });
    }
}
