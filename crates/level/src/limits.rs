//! Limits that keep a damaged file from taking all memory or time.

pub(crate) const MIB: usize = 1 << 20;

pub(crate) const TILED_FILE_BYTES: usize = 64 * MIB;
pub(crate) const PREFAB_FILE_BYTES: usize = 8 * MIB;
pub(crate) const JSON_FILE_BYTES: usize = 8 * MIB;
/// All the files of one load, with every copy of a mixin, prefab, template or tile.
pub(crate) const LOAD_BYTES: usize = 256 * MIB;
pub(crate) const FILES: usize = 4096;
pub(crate) const FOLDER_ENTRIES: usize = 100_000;
pub(crate) const OBJECTS: usize = 250_000;
pub(crate) const TILESETS: usize = 1024;
/// In one layer or tileset.
pub(crate) const TILES: u64 = 100_000_000;
/// Of XML elements, of the parts of a property's name, and of folders.
pub(crate) const NESTING: usize = 64;
/// On one XML element. Checking them for duplicates takes quadratic time.
pub(crate) const ATTRIBUTES: usize = 64;
/// An `f32` still holds every whole pixel this far out.
pub(crate) const COORDINATE: f64 = 10_000_000.0;
pub(crate) const PROBLEMS: usize = 1000;
/// In one component. Each one found costs another pass over it.
pub(crate) const FAULTS: usize = 64;

#[cfg(feature = "sheets")]
pub(crate) const SPRITE_FILE_BYTES: usize = 64 * MIB;
#[cfg(feature = "sheets")]
pub(crate) const FRAMES: usize = 4096;
/// Of tags, of slices, of layers and of tilesets.
#[cfg(feature = "sheets")]
pub(crate) const SPRITE_PARTS: usize = 1024;
/// Of a frame, and of the image that they are packed into. A canvas takes no larger one.
#[cfg(feature = "aseprite")]
pub(crate) const SPRITE_SIDE: u16 = 4096;
/// The pixels that are drawn to make all the frames.
#[cfg(feature = "aseprite")]
pub(crate) const SPRITE_WORK: u64 = 500_000_000;
