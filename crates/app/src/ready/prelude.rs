//! The names that most games use.

pub use glam::{Vec2, vec2};
pub use kumiki_actor::{
    Actor, Actors, Added, Context, Died, Others, OthersMut, Removed, Schedule, Stage, With, Without,
};
pub use kumiki_level::{Level, ObjectRef, Path, PrefabName, Problems};
pub use kumiki_menu::Page;
pub use kumiki_replay::Observation;
pub use kumiki_services::{Align, Camera, Canvas, Color, Key, Playback, Sprite, TextStyle};
pub use kumiki_tiles::{Tile, TileMap};
pub use serde::{Deserialize, Serialize};

pub use crate::{
    AfterMove, Anchor, App, Assets, Body, Bot, Bump, CameraTarget, Chosen, Controlled, Cue, Draw,
    Driver, Ease, Game, Glow, HasEffects, HasMenus, HasOutcome, HasPaths, HasPlayers, HasPrefabs,
    HasRandom, HasRooms, HasSequences, HasSheets, HasSounds, HasStrikes, Hit, Joined, Look, Name,
    Outcome, Place, Reach, Respawns, Room, Screen, Solidity, Spawned, Step, TICK, Touch, Traveller,
    World, embed, layers,
};
