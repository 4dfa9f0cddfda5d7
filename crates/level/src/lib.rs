#![doc = include_str!("../README.md")]

mod catalog;
mod hint;
mod level;
mod limits;
mod loaded;
mod map;
mod path;
mod prefab;
mod problem;
mod source;
mod value;
#[cfg(feature = "watch")]
mod watch;

pub use hecs;

pub use catalog::{Catalog, ComponentType};
pub use hint::nearest_name;
pub use level::{Level, Spawn};
pub use loaded::Loaded;
pub use map::{Map, Object, Properties, Property};
pub use path::Path;
pub use prefab::{Prefab, PrefabName, Prefabs};
pub use problem::{Problem, Problems};
pub use source::Source;
#[cfg(feature = "watch")]
pub use watch::{WatchError, Watcher};
