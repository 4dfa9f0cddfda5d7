//! Colours.

/// An sRGB colour with straight (not premultiplied) alpha.
///
/// ```
/// use kumiki_services::Color;
///
/// const SMOKE: Color = Color::hex(0x40_48_50).with_alpha(128);
/// assert_eq!(SMOKE, Color::rgba(0x40, 0x48, 0x50, 128));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible and 255 opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white. As a tint, it leaves an image as it is.
    pub const WHITE: Self = Self::hex(0xff_ff_ff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x00_00_00);

    /// A colour from its four channels.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`. The top byte is ignored.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self {
            r,
            g,
            b,
            a: u8::MAX,
        }
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The same colour with its alpha multiplied by `opacity`, which is clamped to `0..=1`.
    #[must_use]
    pub const fn faded(self, opacity: f32) -> Self {
        self.with_alpha((self.a as f32 * opacity.clamp(0.0, 1.0) + 0.5) as u8)
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}
