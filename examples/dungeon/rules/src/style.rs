//! The colours and icons that the screens share.

use kumiki_app::prelude::*;

pub(crate) const INK: Color = Color::hex(0x1a1426);
pub(crate) const STONE: Color = Color::hex(0x5a5878);
pub(crate) const GOLD: Color = Color::hex(0xffcf5a);
pub(crate) const BLOOD: Color = Color::hex(0xe0464e);

pub(crate) fn icon(cx: &mut Draw, name: &str, at: Vec2, scale: f32) {
    if let Some(mut sprite) = cx.sprite(name, at) {
        sprite.size = sprite.size.map(|side| side * scale);
        cx.canvas.sprite(sprite);
    }
}

/// Writes one of the text properties of the room's map, across the middle of the picture.
pub(crate) fn room_text<S>(cx: &mut Draw, game: &Game<S>, property: &str, y: f32, color: Color) {
    let property = game.room_properties().get(property);
    if let Some(text) = property.and_then(|it| it.as_str()) {
        let style = cx.style().color(color).align(Align::Center);
        cx.text_with(text, [192.0, y], style);
    }
}
