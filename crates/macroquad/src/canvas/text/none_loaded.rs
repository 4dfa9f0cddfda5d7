//! What stands in for `loaded` without the feature `fonts`.

use std::convert::Infallible;

use kumiki_services::{FontData, FontId};

use super::line::Line;
use crate::canvas::atlas::{Atlas, Place};
use crate::canvas::projection::Projection;
use crate::canvas::quad::Quad;

#[derive(Default)]
pub(super) struct Loaded {}

impl Loaded {
    pub(super) fn insert(
        &mut self,
        _: FontId,
        _: FontData<'_>,
        _: &mut Atlas,
    ) -> Result<(), String> {
        Err("turn on the feature `fonts` of kumiki or kumiki-macroquad".to_owned())
    }

    pub(super) fn remove(&mut self, _: FontId) {}

    pub(super) fn find(&self, _: Option<FontId>) -> Option<Infallible> {
        None
    }

    pub(super) fn width(&mut self, font: Infallible, _: Line<'_>) -> f32 {
        match font {}
    }

    pub(super) fn draw(
        &mut self,
        font: Infallible,
        _: Line<'_>,
        _: [f32; 2],
        _: &Projection,
        _: &mut Atlas,
        _: impl FnMut(f32, Option<(u16, Quad)>),
    ) {
        match font {}
    }

    pub(super) fn next_frame(&mut self) {}

    pub(super) fn uncached(&self) -> u64 {
        0
    }

    pub(super) fn take_new_glyphs(&mut self, _: &mut dyn FnMut(Place, &[[u8; 4]])) {}
}
