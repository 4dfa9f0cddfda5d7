//! A sprite, a shape or a letter, as the shaders read it.

use kumiki_services::{Blend, Color};

use super::atlas::Region;

/// How the shader fills a quad. It knows these numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(super) enum Kind {
    Image = 0,
    DistanceField = 2,
    Box = 3,
    /// The first number of the region is the radius of the hole, in 65,535ths of the whole.
    Ring = 4,
    Glow = 5,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Fill {
    pub(super) kind: Kind,
    pub(super) additive: bool,
    pub(super) nearest: bool,
    pub(super) transposed: bool,
}

/// It is laid out as the vertex shader reads it, once for each corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(super) struct Quad {
    pub(super) center: [f32; 2],
    pub(super) half: [f32; 2],
    pub(super) rotation: f32,
    pub(super) fill: Fill,
    pub(super) region: Region,
    pub(super) color: [u8; 4],
    pub(super) flash: [u8; 4],
}

impl Quad {
    pub(super) fn new(kind: Kind, center: [f32; 2], half: [f32; 2], region: Region) -> Self {
        let fill = Fill {
            kind,
            additive: false,
            nearest: false,
            transposed: false,
        };
        Self {
            center,
            half,
            rotation: 0.0,
            fill,
            region,
            color: [0; 4],
            flash: [0; 4],
        }
    }

    pub(super) fn colored(self, color: Color) -> Self {
        Self {
            color: color.into(),
            ..self
        }
    }
}

/// How a draw call combines its quads with what is under them. Each has a pipeline.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    /// Covers, or adds if the quad's [`Fill`] says so.
    #[default]
    Cover,
    Multiply,
    Screen,
    Exclusion,
}

impl From<Blend> for Mode {
    #[inline]
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Multiply => Self::Multiply,
            Blend::Screen => Self::Screen,
            Blend::Exclusion => Self::Exclusion,
            _ => Self::Cover,
        }
    }
}
