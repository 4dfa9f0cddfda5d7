//! Loads images and fonts into the canvas as they are needed.

use std::collections::BTreeSet;

use kumiki_services::{Canvas, CanvasError, FontData, FontId, ImageData, ImageId, Sprite};

use super::file::{File, Kind};
use super::index::Wanted;
use super::lookup::Assets;

/// The first image number that no asset has. From here on they are the game's own, for a room's tiles.
pub const ROOM_IMAGES: ImageId = ImageId(1 << 20);

/// Which images the canvas holds.
#[derive(Debug)]
pub(crate) struct Media {
    pixel_art: bool,
    images: BTreeSet<u32>,
}

impl Media {
    pub(crate) fn new(pixel_art: bool) -> Self {
        Self {
            pixel_art,
            images: BTreeSet::new(),
        }
    }

    /// Frees every image, and loads every font: they are few, and any text may name one.
    pub(crate) fn start_again(&mut self, assets: &Assets, canvas: &mut dyn Canvas) {
        for id in std::mem::take(&mut self.images) {
            canvas.unload_image(ImageId(id));
        }
        for file in assets.all(Kind::Font) {
            if let Some(bytes) = assets.read(file) {
                let loaded = canvas.load_font(FontId(file.id), FontData::new(&bytes));
                check(assets, file, loaded);
            }
        }
    }

    pub(crate) fn image(
        &mut self,
        assets: &Assets,
        canvas: &mut dyn Canvas,
        name: &str,
    ) -> Option<ImageId> {
        Some(self.load(assets, canvas, assets.find(Wanted::IMAGE, name)?))
    }

    pub(crate) fn sheet_sprite(
        &mut self,
        assets: &Assets,
        canvas: &mut dyn Canvas,
        (name, frame): (&str, u32),
        at: [f32; 2],
    ) -> Option<Sprite> {
        let file = assets.find(Wanted::SHEET, name)?;
        let image = self.load(assets, canvas, file);
        let Some(sheet) = assets.sheet_in(file).aseprite else {
            let size = canvas.image_size(image)?.map(|side| side as f32);
            return Some(Sprite::new(image, at, size));
        };
        Some(sheet.sprite(image, frame, at))
    }

    fn load(&mut self, assets: &Assets, canvas: &mut dyn Canvas, file: &File) -> ImageId {
        let id = ImageId(file.id);
        if !self.images.insert(file.id) {
            return id;
        }
        let mut load = |mut image: ImageData<'_>| {
            image.nearest = self.pixel_art;
            check(assets, file, canvas.load_image(id, image));
        };
        if let Some(sheet) = assets.sheet_in(file).aseprite {
            load(sheet.image());
        } else if let Some(bytes) = assets.read(file) {
            load(ImageData::file(&bytes));
        }
        id
    }
}

fn check(assets: &Assets, file: &File, loaded: Result<(), CanvasError>) {
    if let Err(CanvasError::Image { cause, .. } | CanvasError::Font { cause, .. }) = loaded {
        assets.complain(format_args!("cannot load {}: {cause}", file.path));
    }
}
