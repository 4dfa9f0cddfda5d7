//! The frames of a sprite, whether it has many or one.

use kumiki_level::Aseprite;
use kumiki_services::{Animation, Bounds};

use super::mistakes::Mistakes;

const STILL: Animation<'_> = Animation::new(&[0], 1);

/// An Aseprite file, a JSON sheet that Aseprite exported, or a plain image, which has one frame.
///
/// A wrong name of an animation or a slice is kept as a [mistake](crate::Assets::mistake).
#[derive(Debug, Clone, Copy)]
pub struct Sheet<'a> {
    pub(super) aseprite: Option<&'a Aseprite>,
    pub(super) mistakes: &'a Mistakes,
}

impl<'a> Sheet<'a> {
    /// The animation that a tag names, or with `""`, a loop of every frame.
    pub fn animation(&self, tag: &str) -> Animation<'a> {
        let tagged = self.aseprite.and_then(|sheet| sheet.animation(tag));
        if tagged.is_none() && !tag.is_empty() {
            let tags = self.aseprite.into_iter().flat_map(Aseprite::tags);
            self.mistakes.add_unknown("animation", tag, tags);
        }
        tagged.unwrap_or(self.aseprite.map_or(STILL, Aseprite::all_frames))
    }

    /// Where a slice is when the frame's pivot is `at`, and the frame is mirrored left to right and top
    /// to bottom as `flipped` says. `None` if that frame lacks it.
    pub fn slice(
        &self,
        name: &str,
        frame: u32,
        at: impl Into<[f32; 2]>,
        flipped: [bool; 2],
    ) -> Option<Bounds> {
        let names = || self.aseprite.into_iter().flat_map(Aseprite::slice_names);
        if names().all(|known| known != name) {
            self.mistakes.add_unknown("slice", name, names());
        }
        self.aseprite?.slice(name, frame, at, flipped)
    }

    /// All that Aseprite stored. A plain image has none.
    pub fn aseprite(&self) -> Option<&'a Aseprite> {
        self.aseprite
    }
}
