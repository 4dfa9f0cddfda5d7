//! Each layer's settings, with those of the groups round it applied.

use kumiki_services::Blend;

use super::shapes::{ONE_WAY, SOLID, flag};
use crate::data::LayerData;
use crate::geometry::{Point, units};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) visible: bool,
    pub(crate) offset: Point,
    pub(crate) parallax: [f32; 2],
    /// Red, green, blue and alpha, from 0 to 1. Alpha includes the opacity.
    pub(crate) tint: [f32; 4],
    pub(crate) blend: Blend,
    solid: Option<bool>,
    pub(crate) one_way: bool,
}

impl Settings {
    const TOP: Self = Self {
        visible: true,
        offset: [0; 2],
        parallax: [1.0; 2],
        tint: [1.0; 4],
        blend: Blend::Normal,
        solid: None,
        one_way: false,
    };

    pub(super) fn of_all(layers: &[LayerData]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::with_capacity(layers.len());
        for layer in layers {
            let group = layer.group.map_or(Self::TOP, |group| all[group]);
            let mut tint = <[u8; 4]>::from(layer.tint).map(|n| f32::from(n) / 255.0);
            tint[3] *= layer.opacity.clamp(0.0, 1.0);
            all.push(Self {
                visible: group.visible && layer.visible,
                offset: [0, 1].map(|i| {
                    group.offset[i]
                        .saturating_add(units(layer.offset[i]))
                        .clamp(-1 << 40, 1 << 40)
                }),
                parallax: [0, 1].map(|i| group.parallax[i] * layer.parallax[i]),
                tint: [0, 1, 2, 3].map(|i| group.tint[i] * tint[i]),
                blend: match layer.blend {
                    Blend::Normal => group.blend,
                    own => own,
                },
                solid: flag(&layer.properties, SOLID).or(group.solid),
                one_way: flag(&layer.properties, ONE_WAY).unwrap_or(group.one_way),
            });
        }
        all
    }

    /// Whether every tile blocks, and not only those that say so.
    #[inline]
    pub(crate) fn fills(&self) -> bool {
        self.one_way || self.solid == Some(true)
    }

    /// Whether any tile can block. A layer with parallax is scenery, unless it says otherwise.
    pub(super) fn blocks(&self) -> bool {
        self.fills() || self.solid.is_none() && self.parallax == [1.0; 2]
    }
}
