//! Finding a look's frame, its slices and its sprite.

use glam::{Vec2, vec2};
use kumiki_level::Aseprite;
use kumiki_services::{Animation, Bounds, Sprite};

use super::Content;
use crate::Draw;
use crate::ready::stock::{Anchor, Body, Look};

impl Content {
    pub(crate) fn animation(&self, look: &Look) -> Option<Animation<'_>> {
        if look.sheet.is_empty() {
            return None;
        }
        Some(self.assets.sheet(&look.sheet)?.animation(&look.animation))
    }

    pub(crate) fn slice(
        &self,
        name: &str,
        look: &Look,
        at: Vec2,
        body: Option<&Body>,
    ) -> Option<Bounds> {
        let frame = self.animation(look)?.frame(look.age.into());
        let sheet = self.assets.sheet(&look.sheet)?;
        let at = at - lift(sheet.aseprite()?, frame, body);
        sheet.slice(name, frame, at, [look.flipped, false])
    }

    pub(crate) fn sprite(
        &self,
        cx: &mut Draw<'_>,
        look: &Look,
        at: Vec2,
        body: Option<&Body>,
    ) -> Option<Sprite> {
        let frame = self.animation(look)?.frame(look.age.into());
        match self.assets.sheet(&look.sheet)?.aseprite() {
            Some(sheet) => cx.sheet_sprite(&look.sheet, frame, at - lift(sheet, frame, body)),
            None if stands(body) => Some(cx.sprite(&look.sheet, at)?.pivot([0.5, 1.0])),
            None => cx.sprite(&look.sheet, at),
        }
    }
}

fn stands(body: Option<&Body>) -> bool {
    body.is_some_and(|body| body.anchor == Anchor::Feet)
}

/// From a frame's pivot to the actor's place. A frame that has no pivot but its middle stands on the
/// feet of a body that is placed by them.
fn lift(sheet: &Aseprite, frame: u32, body: Option<&Body>) -> Vec2 {
    let size = sheet.frames().get(frame as usize).map(|frame| frame.size);
    let middle = size.unwrap_or_default().map(|side| f32::from(side) / 2.0);
    match stands(body) && sheet.pivot(frame) == middle {
        true => vec2(0.0, middle[1]),
        false => Vec2::ZERO,
    }
}
