#![doc = include_str!("../README.md")]

#[cfg(feature = "sheets")]
mod aseprite;
mod catalog;
mod classes;
#[cfg(feature = "embed")]
mod embed;
mod entries;
mod hint;
mod level;
mod limits;
mod live;
mod loaded;
mod map;
mod object_ref;
mod ordered;
mod path;
mod prefab;
mod prefab_name;
mod problem;
mod record;
mod setting;
mod source;
#[cfg(feature = "tiles")]
mod tiles;
mod tmx;
mod value;
#[cfg(feature = "watch")]
mod watch;

pub use hecs;
#[cfg(feature = "embed")]
#[doc(hidden)]
pub use include_dir as __include_dir;

#[cfg(feature = "sheets")]
pub use aseprite::{Aseprite, Frame};
pub use catalog::{Catalog, ComponentType};
pub use hint::{mistyped_name, nearest_name};
pub use kumiki_services::{Properties, Property};
pub use level::{Level, Spawn};
pub use live::{Live, Reload};
pub use loaded::Loaded;
pub use map::{Map, Object};
pub use object_ref::ObjectRef;
pub use path::Path;
pub use prefab::{Prefab, Prefabs};
pub use prefab_name::PrefabName;
pub use problem::{Problem, Problems};
pub use source::Source;
#[cfg(feature = "watch")]
pub use watch::{Change, ChangeKind, Watcher};
