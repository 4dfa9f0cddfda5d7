//! Limits that keep a damaged file from taking all memory or time. The README lists them.

pub(crate) const MIB: usize = 1 << 20;

pub(crate) const TILED_FILE_BYTES: usize = 64 * MIB;
pub(crate) const PREFAB_FILE_BYTES: usize = 8 * MIB;
/// All the files of one load, with every copy of a mixin, prefab, template or tile.
pub(crate) const LOAD_BYTES: usize = 256 * MIB;
pub(crate) const FILES: usize = 4096;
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
