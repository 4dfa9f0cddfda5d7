//! Stands in for `online.rs` on the web, and without the feature `net`.

use std::marker::PhantomData;

use kumiki_services::{Audio, Input};

use super::request::Request;
use super::state::Runner;
use crate::game::Playable;

pub(super) struct Online<G>(PhantomData<G>);

impl<G> Online<G> {
    pub(super) const EXISTS: bool = false;

    pub(super) fn new() -> Self {
        Self(PhantomData)
    }

    pub(super) fn is_linked(&self) -> bool {
        false
    }

    pub(super) fn shown(&self) -> Option<&G> {
        None
    }

    pub(super) fn shown_mut(&mut self) -> Option<&mut G> {
        None
    }
}

impl<G: Playable> Runner<G> {
    pub(super) fn tick_online(
        &mut self,
        _: &mut dyn Audio,
        _: Option<&[&dyn Input]>,
        _: bool,
    ) -> bool {
        false
    }

    pub(super) fn describe_online_page(&mut self) -> Option<Request> {
        None
    }

    pub(super) fn hang_up(&mut self) {}
}
