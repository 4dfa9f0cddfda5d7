//! The side of input that menus and the program round a game see, and its rules do not.

use super::bindings::Bindings;
use super::key::{Device, Key};
use super::{Action, Axis, Input};
use crate::canvas::FontId;

/// An [`Input`] whose keys can be chosen, and which tells what is being played with.
///
/// What it adds is in no recording, so rules that must replay exactly take only the `Input`.
pub trait Controller: Input {
    /// Gives each target of `bindings` its keys, in place of those that it had. Others keep theirs.
    fn set_bindings(&mut self, bindings: &Bindings);

    /// The controller of one of several players, counted from 0. It has bindings of its own, and
    /// hears one gamepad, whereas the first controller hears them all. This allocates.
    fn player(&self, player: usize) -> Box<dyn Controller>;

    /// Whether a gamepad that this controller hears is plugged in.
    fn has_gamepad(&self) -> bool;

    /// What was last played with, so that prompts can suit it.
    fn last_device(&self) -> Device;

    /// The first key to go down since the last tick, bound or not: for "press a key to jump with".
    /// A finger is none.
    fn pressed_key(&self) -> Option<Key>;

    /// Lets fingers work this controller's actions and axes. A screen has one set of touch controls,
    /// so these replace any that any player had.
    fn set_touch_controls(&mut self, controls: &TouchControls);

    /// Takes the touch controls away, as for a menu, or brings them back.
    fn show_touch_controls(&mut self, shown: bool);
}

/// A stick and buttons for a touch screen. Whoever owns the window places and draws them.
///
/// ```
/// use kumiki_services::{Action, Axis, TouchControls};
///
/// let controls = TouchControls::new().strip(Axis(0)).button(Action(0), "Jump").corner(Action(1), "II");
/// assert_eq!(controls.buttons.len(), 1);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TouchControls {
    /// What the left thumb moves: an axis to the right, and for a stick, one downwards.
    pub steering: Option<(Axis, Option<Axis>)>,
    /// For the right thumb, with their labels. The first is nearest to it.
    pub buttons: Vec<(Action, String)>,
    /// Small buttons in the top right corner, with their labels.
    pub corner: Vec<(Action, String)>,
    /// The font of the labels, or `None` for the canvas's own.
    pub font: Option<FontId>,
}

impl TouchControls {
    /// None yet.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// Steers with a stick, which centres on the thumb where it lands.
    #[must_use]
    #[inline]
    pub fn stick(mut self, [right, down]: [Axis; 2]) -> Self {
        self.steering = Some((right, Some(down)));
        self
    }

    /// Steers with a strip, whose left half is -1 and whose right half is 1.
    #[must_use]
    #[inline]
    pub fn strip(mut self, axis: Axis) -> Self {
        self.steering = Some((axis, None));
        self
    }

    /// Adds a button for the right thumb.
    #[must_use]
    #[inline]
    pub fn button(mut self, action: Action, label: &str) -> Self {
        self.buttons.push((action, label.to_owned()));
        self
    }

    /// Adds a small button that is out of the thumbs' way, as for pausing.
    #[must_use]
    #[inline]
    pub fn corner(mut self, action: Action, label: &str) -> Self {
        self.corner.push((action, label.to_owned()));
        self
    }

    /// Sets the font of the labels.
    #[must_use]
    #[inline]
    pub fn font(mut self, font: FontId) -> Self {
        self.font = Some(font);
        self
    }
}
