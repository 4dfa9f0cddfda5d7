//! How a menu looks and sounds.

use kumiki_services::{Color, FontId, ImageId, Region, SoundId};

/// The font, colours, images, sounds and words of a [`Menu`](crate::Menu).
///
/// ```
/// use kumiki_menu::{Menu, MenuActions};
/// use kumiki_services::{Action, Color, FontId, SoundId};
///
/// let mut menu = Menu::new(MenuActions::starting_at(Action(100)));
/// menu.style.font = Some(FontId(1));
/// menu.style.accent = Color::hex(0x7fe0a0);
/// menu.style.sounds.accept = Some(SoundId(3));
/// menu.style.press_a_key = "Appuyez sur une touche".into();
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Style {
    /// A loaded font, or `None` for the canvas's own.
    pub font: Option<FontId>,
    /// The height of text, which every other length follows. With `None` it is the multiple of 8
    /// that suits the canvas: 8 at 320 by 180, and 32 at 1920 by 1080.
    pub text_size: Option<f32>,
    /// Labels and paragraphs.
    pub text: Color,
    /// Values, the footer, and what is disabled.
    pub dim: Color,
    /// The title, the bar under the focus, and what is turned on.
    pub accent: Color,
    /// All that lies on that bar.
    pub focused_text: Color,
    /// [Warnings](crate::Page::warning).
    pub warning: Color,
    /// The box round the page.
    pub panel: Color,
    /// Covers the game behind the box.
    pub backdrop: Color,
    /// Drawn in place of the box.
    pub panel_image: Option<Border>,
    /// Drawn in place of the bar under the focus.
    pub focus_image: Option<Border>,
    /// There are none by default.
    pub sounds: Sounds,
    /// Shown by a [key](crate::Page::key) while it waits. The menu has no other words of its own.
    pub press_a_key: String,
}

impl Style {
    /// The height of text on a canvas of this size: [`text_size`](Self::text_size), or what suits it.
    pub fn text_size_on(&self, [width, height]: [f32; 2]) -> f32 {
        // A small canvas needs all of its pixels to be legible. A large one can spare some.
        let times = (width / 240.0).min(height / 180.0).floor().max(1.0);
        let suited = 8.0 * (times * 2.0 / 3.0).ceil();
        self.text_size.unwrap_or(suited).max(1.0)
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            font: None,
            text_size: None,
            text: Color::hex(0xeef0f6),
            dim: Color::hex(0x949db5),
            accent: Color::hex(0xffcc5c),
            focused_text: Color::hex(0x161a28),
            warning: Color::hex(0xff8575),
            panel: Color::hex(0x161a28).with_alpha(245),
            backdrop: Color::BLACK.with_alpha(120),
            panel_image: None,
            focus_image: None,
            sounds: Sounds::default(),
            press_a_key: "Press a key".into(),
        }
    }
}

/// What a menu plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sounds {
    /// When the focus moves, or a value changes.
    pub step: Option<SoundId>,
    /// When a button is pressed.
    pub accept: Option<SoundId>,
    /// When the player goes back.
    pub back: Option<SoundId>,
}

/// An image that frames a box of any size: its corners stay, and its edges and middle stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    /// The image.
    pub image: ImageId,
    /// The part of it to use, which may be [`Region::ALL`].
    pub region: Region,
    /// The side of a corner, in the image's pixels. One is drawn an eighth as high as the text.
    pub corner: u16,
}
