//! The images of the room that is shown, and of the one that the game is leaving for.
//!
//! Decoding a room's images at once can take longer than a frame, so they are loaded during the fade.

use kumiki_services::{Canvas, ImageId};
use kumiki_tiles::{Art, ArtError};

use crate::ROOM_IMAGES;
use crate::ready::content::RoomData;
use crate::ready::name::Name;

pub(super) struct RoomArt {
    pub(super) shown: Art,
    next: Art,
    /// The room whose images `next` has begun to load.
    next_room: Option<Name>,
}

impl RoomArt {
    pub(super) fn new(is_pixel_art: bool) -> Self {
        let art = |first| match is_pixel_art {
            true => Art::new(first),
            false => Art::new(first).smooth(),
        };
        Self {
            shown: art(ROOM_IMAGES),
            next: art(ImageId(2 * ROOM_IMAGES.0)),
            next_room: None,
        }
    }

    /// Loads one more image of a room that is about to be shown.
    pub(super) fn prepare(
        &mut self,
        canvas: &mut dyn Canvas,
        room: &RoomData,
    ) -> Result<(), ArtError> {
        if self.next_room.as_ref() != Some(&room.name) {
            self.next.unload(canvas);
            self.next_room = Some(room.name.clone());
        }
        (self.next).load_next(canvas, &room.tiles, |path| room.source.bytes(path))
    }

    /// Loads whatever of a room's images has not been prepared, and frees all others.
    pub(super) fn show(
        &mut self,
        canvas: &mut dyn Canvas,
        room: &RoomData,
    ) -> Result<(), ArtError> {
        self.shown.unload(canvas);
        if self.next_room.take().as_ref() == Some(&room.name) {
            std::mem::swap(&mut self.shown, &mut self.next);
        }
        self.next.unload(canvas);
        (self.shown).load_rest(canvas, &room.tiles, |path| room.source.bytes(path))
    }
}
