//! Images and fonts on their way into a canvas.

use std::error::Error;
use std::fmt;

use super::{Color, FontId, ImageId};

/// The pixels of an [`ImageData`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pixels<'a> {
    /// The bytes of a PNG file.
    Png(&'a [u8]),
    /// The bytes of a JPEG file. Its pixels are taken as they are stored, whatever its Exif orientation.
    Jpeg(&'a [u8]),
    /// A width and a height, and four bytes for each pixel, row by row from the top, with straight alpha.
    Rgba([u32; 2], &'a [u8]),
}

/// An image to [load](super::Canvas::load_image), and how it is to be drawn.
///
/// ```
/// use kumiki_services::{Canvas, ImageData, ImageId, RecordingCanvas};
///
/// let mut canvas = RecordingCanvas::default();
/// let red_and_blue = [255, 0, 0, 255, 0, 0, 255, 255];
/// canvas.load_image(ImageId(0), ImageData::rgba([2, 1], &red_and_blue).nearest())?;
/// assert_eq!(canvas.image_size(ImageId(0)), Some([2, 1]));
/// # Ok::<(), kumiki_services::CanvasError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageData<'a> {
    /// What it shows.
    pub pixels: Pixels<'a>,
    /// Whether its pixels stay sharp squares when it is scaled. If not, they are blended.
    pub nearest: bool,
    /// A colour that is made transparent. Only its red, green and blue are compared.
    pub color_key: Option<Color>,
}

impl<'a> ImageData<'a> {
    /// An image from the bytes of a PNG file.
    #[inline]
    pub const fn png(bytes: &'a [u8]) -> Self {
        Self {
            pixels: Pixels::Png(bytes),
            nearest: false,
            color_key: None,
        }
    }

    /// An image from the bytes of a PNG or JPEG file, whichever they are.
    #[inline]
    pub const fn file(bytes: &'a [u8]) -> Self {
        let mut image = Self::png(bytes);
        if let [0xff, 0xd8, ..] = bytes {
            image.pixels = Pixels::Jpeg(bytes);
        }
        image
    }

    /// An image from [raw pixels](Pixels::Rgba).
    #[inline]
    pub const fn rgba(size: [u32; 2], bytes: &'a [u8]) -> Self {
        Self {
            pixels: Pixels::Rgba(size, bytes),
            nearest: false,
            color_key: None,
        }
    }

    /// Keeps its pixels sharp, as pixel art needs.
    #[must_use]
    #[inline]
    pub const fn nearest(mut self) -> Self {
        self.nearest = true;
        self
    }

    /// Makes every pixel of this colour transparent.
    #[must_use]
    #[inline]
    pub const fn color_key(mut self, color: Color) -> Self {
        self.color_key = Some(color);
        self
    }

    /// Its width and height, found without decoding it.
    ///
    /// # Errors
    /// The cause in words, if it is empty, does not start as its kind of file does, or has the wrong number of raw bytes.
    #[inline]
    pub fn size(&self) -> Result<[u32; 2], String> {
        let [width, height] = match self.pixels {
            Pixels::Png(bytes) => {
                let header = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
                match header.map(|header| header.as_chunks().0) {
                    Some(&[width, height, ..]) => [width, height].map(u32::from_be_bytes),
                    _ => return Err("it is not a PNG file".to_owned()),
                }
            }
            Pixels::Jpeg(bytes) => jpeg_size(bytes).ok_or("its JPEG header is damaged")?,
            Pixels::Rgba([width, height], bytes) => {
                let (needed, given) = (u128::from(width) * u128::from(height) * 4, bytes.len());
                if needed != given as u128 {
                    return Err(format!(
                        "{width} by {height} pixels take {needed} bytes, and it has {given}"
                    ));
                }
                [width, height]
            }
        };
        if width == 0 || height == 0 {
            return Err(format!("it is {width} by {height}, and has no pixels"));
        }
        Ok([width, height])
    }
}

/// Steps over a JPEG file's segments to the one that starts the frame.
#[inline]
fn jpeg_size(file: &[u8]) -> Option<[u32; 2]> {
    let mut rest = file.get(2..)?;
    loop {
        let number = |at: usize| Some(u16::from_be_bytes(*rest.get(at..)?.first_chunk()?));
        let length = match *rest.first_chunk()? {
            [0xff, 0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf] => {
                return Some([number(7)?, number(5)?].map(u32::from));
            }
            [0xff, 0x01..=0xfe] => 2 + usize::from(number(2)?),
            // Padding.
            _ => 1,
        };
        rest = rest.get(length..)?;
    }
}

/// A TrueType or OpenType font to [load](super::Canvas::load_font), and how it is to be drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct FontData<'a> {
    /// The bytes of its file. Of a collection, the first font is used.
    pub bytes: &'a [u8],
    /// The font to try next, for a character that this one lacks.
    pub fallback: Option<FontId>,
    /// Whether it is drawn in whole canvas pixels. See [`FontData::pixelated`].
    pub pixelated: bool,
}

impl<'a> FontData<'a> {
    /// A font that is drawn smoothly, at the display's full resolution.
    #[inline]
    pub const fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            fallback: None,
            pixelated: false,
        }
    }

    /// Names the font to try next, which may have a fallback of its own, and may be loaded later. A character that
    /// none of them has is drawn as a box.
    #[must_use]
    #[inline]
    pub const fn fallback(mut self, font: FontId) -> Self {
        self.fallback = Some(font);
        self
    }

    /// Draws it in whole pixels of the canvas or the world, each on or off, to match pixel art. A pixel font is exact
    /// at the size that it was made for, and at whole multiples of that.
    #[must_use]
    #[inline]
    pub const fn pixelated(mut self) -> Self {
        self.pixelated = true;
        self
    }
}

/// Why a [`Canvas`](super::Canvas) could not load something.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum CanvasError {
    /// An image is damaged, empty or too large.
    Image {
        /// The id that it was to have.
        id: ImageId,
        /// What is wrong with it.
        cause: String,
    },
    /// A font cannot be used.
    Font {
        /// The id that it was to have.
        id: FontId,
        /// What is wrong with it.
        cause: String,
    },
}

impl fmt::Display for CanvasError {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Image { id, cause } => write!(f, "cannot load image {}: {cause}", id.0),
            Self::Font { id, cause } => write!(f, "cannot load font {}: {cause}", id.0),
        }
    }
}

impl Error for CanvasError {}
