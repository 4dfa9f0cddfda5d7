//! What a game is lent to draw one frame.

use std::fmt;

use kumiki_frame::Frame;
use kumiki_services::{Bindings, Canvas, Color, Device, FontId, ImageId, Sprite, TextStyle};

use super::prompt::Prompts;
use super::screen::Screen;
use crate::assets::{Assets, Media};

/// What a game is lent to draw one frame.
pub struct Draw<'a> {
    /// Where to draw.
    pub canvas: &'a mut dyn Canvas,
    /// Memory for temporaries, all reclaimed when the frame has been drawn.
    pub frame: &'a Frame,
    /// Where to draw things between the tick before last (0) and the last tick (1).
    pub alpha: f32,
    /// The game's files.
    pub assets: &'a Assets,
    /// The seconds since the window opened, for what moves while the game is still, as on a title.
    pub seconds: f32,
    /// What was last played with.
    pub device: Device,
    /// The title, the pause or the ending if the game lies behind one, so that it can hide its score.
    pub screen: Screen,
    /// Whether the inspector is open, for a game that then outlines its shapes.
    pub inspecting: bool,
    pub(crate) media: &'a mut Media,
    pub(crate) prompts: Prompts<'a>,
    /// Each player's.
    pub(crate) bindings: &'a [Bindings],
    pub(crate) style: TextStyle,
}

impl<'a> Draw<'a> {
    /// An image, which is loaded when it is first asked for.
    pub fn image(&mut self, name: &str) -> Option<ImageId> {
        self.media.image(self.assets, self.canvas, name)
    }

    /// A whole image as a sprite, one unit to each of its pixels, to change and give to the canvas.
    pub fn sprite(&mut self, name: &str, center: impl Into<[f32; 2]>) -> Option<Sprite> {
        let image = self.image(name)?;
        let size = self.canvas.image_size(image)?.map(|side| side as f32);
        Some(Sprite::new(image, center, size))
    }

    /// A frame of a [sheet](Assets::sheet) as a sprite, with its pivot `at` a place.
    pub fn sheet_sprite(
        &mut self,
        sheet: &str,
        frame: u32,
        at: impl Into<[f32; 2]>,
    ) -> Option<Sprite> {
        (self.media).sheet_sprite(self.assets, self.canvas, (sheet, frame), at.into())
    }

    /// A font.
    pub fn font(&self, name: &str) -> Option<FontId> {
        self.assets.font(name)
    }

    /// What works an action or an axis for the first player, on the device that was last used: "Space".
    pub fn prompt(&self, name: &str) -> &'a str {
        self.prompt_for(0, name)
    }

    /// As [`prompt`](Self::prompt), for any player, counted from 0. It is empty if the game has no such player.
    pub fn prompt_for(&self, player: usize, name: &str) -> &'a str {
        let Some(bindings) = self.bindings.get(player) else {
            return "";
        };
        let prompts = Prompts {
            bindings,
            ..self.prompts
        };
        let controls = prompts.controls;
        if let Some(action) = controls.action(name) {
            prompts.action(action)
        } else if let Some(axis) = controls.axis(name) {
            self.frame.format(format_args!("{}", prompts.axis(axis)))
        } else {
            let known = controls.actions().chain(controls.axes());
            self.assets.mistake("action or axis", name, known);
            ""
        }
    }

    /// The font, size and colour of the game's screens, to change and give to [`text_with`](Self::text_with).
    pub fn style(&self) -> TextStyle {
        self.style
    }

    /// Writes a line in the [style](Self::style) of the game's screens, with its top left at `position`.
    pub fn text(&mut self, text: impl fmt::Display, position: impl Into<[f32; 2]>) {
        self.text_with(text, position, self.style);
    }

    /// Writes a line over a shadow, so that it can be read on any background.
    pub fn text_with(
        &mut self,
        text: impl fmt::Display,
        position: impl Into<[f32; 2]>,
        style: TextStyle,
    ) {
        let text = self.frame.format(format_args!("{text}"));
        let [x, y] = position.into();
        let offset = (style.size / 12.0).round().max(1.0);
        let shadow = style.color(Color::BLACK.faded(0.7));
        self.canvas.text(text, [x + offset, y + offset], shadow);
        self.canvas.text(text, [x, y], style);
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draw")
            .field("alpha", &self.alpha)
            .finish_non_exhaustive()
    }
}
