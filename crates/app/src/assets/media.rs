//! Loads images and fonts into the canvas as they are needed.

use std::collections::BTreeMap;

use kumiki_services::{Canvas, CanvasError, FontData, FontId, ImageData, ImageId};

use super::files::{File, Kind};
use super::library::{Assets, Wanted};

/// The first image number that no asset has. From here on they are the game's own, for a room's tiles.
pub const ROOM_IMAGES: ImageId = ImageId(1 << 20);

/// Which images and fonts the canvas holds.
#[derive(Debug, Default)]
pub(crate) struct Media {
    pub(crate) pixel_art: bool,
    /// The file that each number was loaded from, as it was then.
    images: BTreeMap<u32, File>,
    fonts: BTreeMap<u32, File>,
}

impl Media {
    pub(crate) fn image(
        &mut self,
        assets: &Assets,
        canvas: &mut dyn Canvas,
        name: &str,
    ) -> Option<ImageId> {
        let file = assets.find(Wanted::IMAGE, name)?;
        if is_new(&mut self.images, file) {
            let bytes = assets.read(file)?;
            let mut image = ImageData::png(&bytes);
            image.nearest = self.pixel_art;
            check(assets, file, canvas.load_image(ImageId(file.id), image));
        }
        Some(ImageId(file.id))
    }

    /// Fonts are few, and are all loaded at once, so that any text can name one.
    pub(crate) fn load_fonts(&mut self, assets: &Assets, canvas: &mut dyn Canvas) {
        for file in assets.all(Kind::Font) {
            if is_new(&mut self.fonts, file)
                && let Some(bytes) = assets.read(file)
            {
                let loaded = canvas.load_font(FontId(file.id), FontData::new(&bytes));
                check(assets, file, loaded);
            }
        }
    }
}

/// Notes the file as loaded, and says whether it had not been.
pub(crate) fn is_new(loaded: &mut BTreeMap<u32, File>, file: &File) -> bool {
    let is_new = loaded.get(&file.id) != Some(file);
    if is_new {
        loaded.insert(file.id, file.clone());
    }
    is_new
}

fn check(assets: &Assets, file: &File, loaded: Result<(), CanvasError>) {
    if let Err(CanvasError::Image { cause, .. } | CanvasError::Font { cause, .. }) = loaded {
        assets.complain(format_args!("cannot load {}: {cause}", file.path));
    }
}
