//! A map's images in a canvas, and the sprite for each tile.

use std::path::{Path, PathBuf};
use std::{error, fmt};

use kumiki_services::{Canvas, CanvasError, ImageData, ImageId, Region, Sprite};

use crate::data::{Frame, Image, Picture};
use crate::geometry::Placement;
use crate::map::picture;
use crate::{Tile, TileMap};

/// Loads a map's images into a canvas, and draws the map with them. It is no part of the game's state.
///
/// On a hexagonal map, a tile turned by 60° or 120° can differ from Tiled's picture in a few pixels
/// on its edge. On an isometric map, the tile object that is lower on the screen is in front, as in
/// Tiled's editor and unlike in tmxrasterizer.
///
/// ```
/// # use kumiki_services::{Camera, Canvas, ImageId, RecordingCanvas, Space};
/// # use kumiki_tiles::{Art, TileMap};
/// # let (map, canvas) = (TileMap::default(), &mut RecordingCanvas::default());
/// let mut art = Art::new(ImageId(100));
/// art.load(canvas, &map, |path| std::fs::read(path))?;
///
/// canvas.set_space(Space::World(Camera::new([160.0, 90.0])));
/// art.draw(canvas, &map, .., 0.0);
/// # Ok::<(), kumiki_tiles::ArtError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Art {
    first: ImageId,
    loaded: usize,
    smooth: bool,
}

impl Art {
    /// A map's images will take one id each, counting up from `first`. Two maps that show at once need one `Art` each.
    pub const fn new(first: ImageId) -> Self {
        Self {
            first,
            loaded: 0,
            smooth: false,
        }
    }

    /// Blends the images' pixels when they are scaled, as painted art needs. Otherwise they stay sharp.
    #[must_use]
    pub const fn smooth(mut self) -> Self {
        self.smooth = true;
        self
    }

    /// Loads a map's images in place of those of the map before, at set-up or during play. `read` gives a file's bytes.
    ///
    /// # Errors
    /// For the first image that cannot be read, or is not a PNG or JPEG file that the canvas takes. The rest are still loaded.
    pub fn load<B: AsRef<[u8]>, E: fmt::Display>(
        &mut self,
        canvas: &mut dyn Canvas,
        map: &TileMap,
        read: impl FnMut(&Path) -> Result<B, E>,
    ) -> Result<(), ArtError> {
        self.unload(canvas);
        self.load_rest(canvas, map, read)
    }

    /// Loads one more of a map's images, if any is left, so that the work can be spread over frames.
    /// Call [`unload`](Self::unload) before the first.
    ///
    /// # Errors
    /// As for [`load`](Self::load). The next call goes on to the next image.
    pub fn load_next<B: AsRef<[u8]>, E: fmt::Display>(
        &mut self,
        canvas: &mut dyn Canvas,
        map: &TileMap,
        read: impl FnOnce(&Path) -> Result<B, E>,
    ) -> Result<(), ArtError> {
        let index = self.loaded;
        let Some(image) = map.data().images.get(index) else {
            return Ok(());
        };
        self.loaded += 1;
        let loaded = match &image.embedded {
            Some(bytes) => self.load_one(canvas, index, image, bytes),
            None => read(&image.path)
                .map_err(|error| error.to_string())
                .and_then(|bytes| self.load_one(canvas, index, image, bytes.as_ref())),
        };
        loaded.map_err(|cause| ArtError {
            path: image.path.clone(),
            cause,
        })
    }

    /// Loads the images that [`load_next`](Self::load_next) has not come to.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_rest<B: AsRef<[u8]>, E: fmt::Display>(
        &mut self,
        canvas: &mut dyn Canvas,
        map: &TileMap,
        mut read: impl FnMut(&Path) -> Result<B, E>,
    ) -> Result<(), ArtError> {
        let mut outcome = Ok(());
        while self.loaded < map.data().images.len() {
            outcome = outcome.and(self.load_next(canvas, map, &mut read));
        }
        outcome
    }

    fn load_one(
        &self,
        canvas: &mut dyn Canvas,
        index: usize,
        image: &Image,
        bytes: &[u8],
    ) -> Result<(), String> {
        let mut data = ImageData::file(bytes);
        data.nearest = !self.smooth;
        data.color_key = image.transparent;
        canvas
            .load_image(self.id(index), data)
            .map_err(|error| match error {
                CanvasError::Image { cause, .. } => cause,
                other => other.to_string(),
            })
    }

    /// Frees the images that were loaded.
    pub fn unload(&mut self, canvas: &mut dyn Canvas) {
        for index in 0..std::mem::take(&mut self.loaded) {
            canvas.unload_image(self.id(index));
        }
    }

    /// One tile as a sprite, flipped and animated as it would be in a layer: for a tile that has come loose, or an icon.
    pub fn sprite(
        &self,
        map: &TileMap,
        tile: Tile,
        center: impl Into<[f32; 2]>,
        seconds: f32,
    ) -> Option<Sprite> {
        let mut sprite = self.placed(map, tile, None, seconds)?;
        sprite.center = center.into();
        Some(sprite)
    }

    /// A tile's sprite, where an `object` places it, or else measured from its cell's origin.
    pub(super) fn placed(
        &self,
        map: &TileMap,
        tile: Tile,
        object: Option<Placement>,
        seconds: f32,
    ) -> Option<Sprite> {
        let set = map.tileset(tile)?;
        let id = tile.id() - set.first_id;
        let own = picture(map.data(), set, id)?;
        let frame = set
            .tiles
            .get(&id)
            .and_then(|data| frame_at(&data.animation, seconds));
        let shown = frame.map_or(Some(own), |id| picture(map.data(), set, id))?;
        let Placement {
            center,
            size: [width, height],
            degrees,
        } = object.unwrap_or_else(|| Placement::new(&map.shared.layout, set, own.size, tile));
        let sprite = |size| Sprite::new(self.id(shown.image), center, size).region(region(shown));
        // Quarter turns are made of mirrors, which are exact, so that they open no seam.
        Some(match degrees {
            90.0 => sprite([-height, width]).transposed(true),
            180.0 => sprite([-width, -height]),
            270.0 => sprite([height, -width]).transposed(true),
            _ => sprite([width, height]).rotation(degrees.to_radians()),
        })
    }

    pub(super) const fn id(&self, index: usize) -> ImageId {
        ImageId(self.first.0.wrapping_add(index as u32))
    }
}

fn frame_at(frames: &[Frame], seconds: f32) -> Option<u32> {
    let length = |frame: &Frame| i64::from(frame.milliseconds);
    let first = frames.first()?;
    let now = (f64::from(seconds) * 1000.0).round() as i64;
    let mut left = now.rem_euclid(frames.iter().map(length).sum::<i64>().max(1));
    let shown = frames.iter().find(|frame| {
        left -= length(frame);
        left < 0
    });
    Some(shown.unwrap_or(first).tile)
}

fn region(picture: Picture) -> Region {
    let [[x, y], [width, height]] =
        [picture.min, picture.size].map(|pair| pair.map(|n| n.try_into().unwrap_or(u16::MAX)));
    Region::new(x, y, width, height)
}

/// Why one of a map's images could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ArtError {
    /// The image.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

impl fmt::Display for ArtError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "cannot load the map's image {}: {}",
            self.path.display(),
            self.cause
        )
    }
}

impl error::Error for ArtError {}
