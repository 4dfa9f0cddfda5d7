#![doc = include_str!("../README.md")]

// Much of this crate is `#[inline]`, so that only a program that uses a part compiles it.

mod audio;
mod bundle;
mod canvas;
mod collision;
pub mod conformance;
mod input;
mod property;
mod sink;
mod storage;

pub use audio::{
    Audio, AudioError, Bus, HasAudio, NullAudio, Playback, Played, RecordingAudio, SoundId, Voice,
};
pub use bundle::Services;
pub use canvas::{
    Align, Animation, Blend, Camera, Canvas, CanvasError, Color, Drawn, FontData, FontId,
    HasCanvas, ImageData, ImageId, Layer, NullCanvas, Pixels, Placed, RecordingCanvas, Region,
    Sheet, Space, Sprite, TextStyle,
};
pub use collision::{
    Body, Bounds, Collision, Contact, HasCollision, Hit, Impact, Layers, NullCollision, Pair,
    Probe, ProbeError, ProbeHit, ScriptedCollision, Shape, ShapeError,
};
pub use input::{
    Action, Axis, Bindings, BindingsError, Conflict, Controller, Device, HasInput, Input, Key,
    MemoryController, MemoryInput, NullInput, Target, TouchControls,
};
pub use property::{Properties, Property};
pub use sink::{Capped, Sink};
pub use storage::{HasStorage, MemoryStorage, NullStorage, Storage, StorageError};
