//! Holds an action down for a player whose thumbs are busy.

use kumiki_services::{Action, Axis, Controller, Device, Input};

use crate::game::Controls;

/// A controller, with the actions that are [always held](crate::ActionSetup::held_on_touch) on a
/// touch screen.
pub(super) struct Holding<'a> {
    pub(super) controller: &'a dyn Controller,
    pub(super) controls: &'a Controls,
}

impl Input for Holding<'_> {
    fn held(&self, action: Action) -> bool {
        let is_touched = self.controller.last_device() == Device::Touch;
        self.controller.held(action) || (is_touched && self.controls.is_held_on_touch(action))
    }

    fn pressed(&self, action: Action) -> bool {
        self.controller.pressed(action)
    }

    fn released(&self, action: Action) -> bool {
        self.controller.released(action)
    }

    fn axis(&self, axis: Axis) -> f32 {
        self.controller.axis(axis)
    }

    fn pointer(&self) -> Option<[f32; 2]> {
        self.controller.pointer()
    }

    fn touch(&self, finger: usize) -> Option<[f32; 2]> {
        self.controller.touch(finger)
    }

    fn wheel(&self) -> [f32; 2] {
        self.controller.wheel()
    }

    /// Does nothing: only the runner's own controller asks for text.
    fn set_typing(&mut self, _: bool) {}

    fn type_into(&self, text: &mut String) {
        self.controller.type_into(text);
    }

    fn has_focus(&self) -> bool {
        self.controller.has_focus()
    }

    fn lost_focus(&self) -> bool {
        self.controller.lost_focus()
    }
}
