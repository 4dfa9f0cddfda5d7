//! The colours and materials that every picture shares.

/// Red, green, blue and straight alpha, each from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Color(pub(crate) [f32; 4]);

pub(crate) const fn rgb(hex: u32) -> Color {
    let [_, r, g, b] = hex.to_be_bytes();
    Color([r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, 1.0])
}

impl Color {
    pub(crate) fn fade(mut self, opacity: f32) -> Self {
        self.0[3] *= opacity.clamp(0.0, 1.0);
        self
    }

    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self(std::array::from_fn(|i| {
            self.0[i] + (other.0[i] - self.0[i]) * share
        }))
    }
}

pub(crate) const INK: Color = rgb(0x0c0816);
pub(crate) const WHITE: Color = rgb(0xffffff);
pub(crate) const TEAL: Color = rgb(0x2fe6d2);
pub(crate) const GREEN: Color = rgb(0x62f08a);
pub(crate) const PINK: Color = rgb(0xff3d8b);
pub(crate) const AMBER: Color = rgb(0xffa91f);
pub(crate) const VIOLET: Color = rgb(0xbb5cff);
/// The rim that lifts every enemy off the night.
pub(crate) const RIM: Color = rgb(0xffcfa6);

/// How a surface takes the light.
#[derive(Clone, Copy)]
pub(crate) struct Material {
    pub(crate) shine: Color,
    pub(crate) light: Color,
    pub(crate) dark: Color,
    /// The strength of wood grain, from 0 to 1.
    pub(crate) grain: f32,
}

const fn material(shine: u32, light: u32, dark: u32, grain: f32) -> Material {
    Material {
        shine: rgb(shine),
        light: rgb(light),
        dark: rgb(dark),
        grain,
    }
}

pub(crate) const HINOKI: Material = material(0xfffdf2, 0xfdeecb, 0xcf9f68, 0.4);
pub(crate) const CEDAR: Material = material(0xf6d5a0, 0xd39c5e, 0x84502e, 0.5);
pub(crate) const PATINA: Material = material(0xd0fff4, 0x3fe0cc, 0x0c7686, 0.0);
pub(crate) const VERMILION: Material = material(0xffb48c, 0xf2522f, 0xa01c26, 0.0);
pub(crate) const CRIMSON: Material = material(0xf0785e, 0xb82a2c, 0x64122a, 0.0);
pub(crate) const LACQUER: Material = material(0xa596bd, 0x453a5a, 0x191326, 0.0);
pub(crate) const GOLD: Material = material(0xfff6cf, 0xf5c65c, 0xa3641f, 0.0);
pub(crate) const PAPER: Material = material(0xffffff, 0xfbefdf, 0xc2a5a2, 0.0);
pub(crate) const STEEL: Material = material(0xf6f0ff, 0xb8b0d4, 0x5a5080, 0.0);
pub(crate) const STONE: Material = material(0xd5d6e4, 0x9092a8, 0x3f405a, 0.0);
pub(crate) const MOSS: Material = material(0xc0d47c, 0x7b9e4a, 0x355c3c, 0.0);
pub(crate) const JADE: Material = material(0xb4ffc4, 0x2fbf62, 0x0b6040, 0.0);
