//! What one cell holds.

/// What a cell holds: a tile's global id and how it is flipped, in the 32 bits that Tiled saves.
///
/// The global id is the tileset's [`first_id`](super::Tileset::first_id) plus the tile's id within the tileset.
///
/// ```
/// use kumiki_tiles::Tile;
///
/// let mirrored = Tile(7 | Tile::FLIP_X);
/// assert_eq!(mirrored.id(), 7);
/// assert!(mirrored.has(Tile::FLIP_X));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tile(pub u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// Mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Swaps x and y, before the other flips. On a hexagonal map it turns the tile 60° clockwise instead, after them.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// On a hexagonal map, turns the tile 120° clockwise.
    pub const TURN_120: u32 = 1 << 28;

    /// The global id, without the flips.
    pub const fn id(self) -> u32 {
        self.0 & (Self::TURN_120 - 1)
    }

    /// Whether there is no tile.
    pub const fn is_empty(self) -> bool {
        self.id() == 0
    }

    /// Whether it has this flip or turn.
    pub const fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}
