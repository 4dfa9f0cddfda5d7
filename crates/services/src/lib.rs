//! Narrow service traits for a game, with test doubles and conformance checks.

mod audio;
mod canvas;
mod collision;
mod input;
mod sink;
mod storage;

pub use audio::{Audio, HasAudio, Playback, SoundId, Voice};
pub use canvas::{Align, Blend, Canvas, Color, HasCanvas, ImageId, Layer, Sprite, TextStyle};
pub use collision::{
    Body, Bounds, Collision, Contact, HasCollision, Hit, Impact, Layers, Pair, Probe, ProbeError,
    ProbeHit, Shape, ShapeError,
};
pub use input::{Action, Axis, HasInput, Input};
pub use sink::Sink;
pub use storage::{HasStorage, Storage, StorageError};
