//! Images, and how to place one.

use super::Color;
use super::camera::turn;

/// Names an image. The game chooses the numbers, and whoever sets up the [`Canvas`](super::Canvas) supplies the pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub u32);

/// A rectangle of an image, in its pixels from the top left corner. What lies outside the image is left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Region {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// The width.
    pub width: u16,
    /// The height.
    pub height: u16,
}

impl Region {
    /// The whole of any image.
    pub const ALL: Self = Self::new(0, 0, u16::MAX, u16::MAX);

    /// A region from its top left corner and its size.
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }
}

/// How a sprite combines with what is under it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, as far as the sprite is opaque.
    #[default]
    Normal,
    /// Adds light to it, as fire and lasers do.
    Additive,
    /// Multiplies it, as a shadow or stained glass does. White changes nothing.
    Multiply,
    /// Lightens it, more gently than `Additive`: the opposite of `Multiply`. Black changes nothing.
    Screen,
    /// Inverts it, as far as the sprite is bright. Black changes nothing.
    Exclusion,
}

/// An image placed on the canvas.
///
/// ```
/// use kumiki_services::{Color, ImageId, Sprite};
///
/// const SPARK: ImageId = ImageId(3);
/// let spark = Sprite::new(SPARK, [240.0, 320.0], [8.0, 8.0]).tint(Color::hex(0xffc040)).additive();
/// assert_eq!(spark.rotation, 0.0);
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// What to draw.
    pub image: ImageId,
    /// Where the pivot goes.
    pub center: [f32; 2],
    /// The point that it is placed by, and that it turns and mirrors about, in parts of its width and height from its
    /// top left corner.
    pub pivot: [f32; 2],
    /// Width and height before rotation. A negative one mirrors the image.
    pub size: [f32; 2],
    /// Radians, clockwise on the screen, about the pivot.
    pub rotation: f32,
    /// Multiplies every pixel.
    pub tint: Color,
    /// A colour that takes the place of the tinted image's own, as far as its alpha says.
    pub flash: Color,
    /// How the sprite combines with what is under it.
    pub blend: Blend,
    /// The part of the image to draw. No colour from outside it ever shows.
    pub region: Region,
    /// Whether the image's x and y are swapped, before it is sized, mirrored and rotated.
    pub transposed: bool,
}

impl Sprite {
    /// An upright sprite in the image's own colours, with its pivot in its middle.
    #[inline]
    pub fn new(image: ImageId, center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self {
            image,
            center: center.into(),
            size: size.into(),
            pivot: [0.5; 2],
            rotation: 0.0,
            tint: Color::WHITE,
            flash: Color::WHITE.with_alpha(0),
            blend: Blend::Normal,
            region: Region::ALL,
            transposed: false,
        }
    }

    /// Moves the pivot. `[0.0, 0.0]` is the top left corner, and `[0.5, 1.0]` stands a character on its feet.
    #[must_use]
    pub const fn pivot(mut self, pivot: [f32; 2]) -> Self {
        self.pivot = pivot;
        self
    }

    /// Where the middle of the image lies, once it has been mirrored and turned about its pivot.
    #[inline]
    pub fn middle(&self) -> [f32; 2] {
        let arm = [0, 1].map(|axis| (0.5 - self.pivot[axis]) * self.size[axis]);
        let arm = turn(arm, self.rotation);
        [0, 1].map(|axis| self.center[axis] + arm[axis])
    }

    /// Draws only this part of the image, at the sprite's size.
    #[must_use]
    pub const fn region(mut self, region: Region) -> Self {
        self.region = region;
        self
    }

    /// Mirrors the sprite left to right if `x` is set, and top to bottom if `y` is.
    #[must_use]
    pub const fn flipped(mut self, x: bool, y: bool) -> Self {
        if x {
            self.size[0] = -self.size[0];
        }
        if y {
            self.size[1] = -self.size[1];
        }
        self
    }

    /// Mirrors the image in the diagonal through its top left corner, as Tiled's diagonal flip does. The size stays as
    /// it is, so swap its sides too for a region that is not square.
    #[must_use]
    pub const fn transposed(mut self, transposed: bool) -> Self {
        self.transposed = transposed;
        self
    }

    /// Sets the rotation, in radians clockwise.
    #[must_use]
    pub const fn rotation(mut self, radians: f32) -> Self {
        self.rotation = radians;
        self
    }

    /// Sets the tint.
    #[must_use]
    pub const fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Paints the image's shape in one solid colour, as when an enemy is hit. A [faded](Color::faded) colour lets the
    /// image show through.
    #[must_use]
    pub const fn flash(mut self, color: Color) -> Self {
        self.flash = color;
        self
    }

    /// Sets how the sprite combines with what is under it.
    #[must_use]
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.blend = blend;
        self
    }

    /// Blends by [adding light](Blend::Additive).
    #[must_use]
    pub const fn additive(self) -> Self {
        self.blend(Blend::Additive)
    }
}
