//! Tells a tap from a drag, for the mouse and for a finger.

use kumiki_services::{Action, Controller, Device};

use crate::layout::Layout;

/// Points are in the layout's space, and controls go by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// The mouse has moved over a control, or a press has begun on it.
    Over(usize),
    /// A press has ended where it began.
    Tap(Option<usize>, [f32; 2]),
    /// A press that began on a control is moving sideways.
    Slide(usize, [f32; 2]),
    /// The page is dragged or wheeled on by so much.
    Scroll(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Still,
    Sideways,
    UpAndDown,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    /// Found once, since the page may move under a finger that does not.
    control: Option<usize>,
    /// In the canvas's space, and in the layout's.
    start: [[f32; 2]; 2],
    motion: Motion,
}

#[derive(Debug, Default)]
pub(crate) struct Pointer {
    last: Option<[f32; 2]>,
    press: Option<Press>,
}

impl Pointer {
    pub(crate) fn read(
        &mut self,
        input: &dyn Controller,
        click: Action,
        layout: &Layout,
    ) -> Option<Gesture> {
        let place = input.pointer()?;
        let last = self.last.replace(place);
        let point = layout.place_of(place);
        if input.pressed(click) {
            self.press = Some(Press {
                control: layout.control_at(point),
                start: [place, point],
                motion: Motion::Still,
            });
        }
        let Some(mut press) = self.press.take() else {
            let notches = input.wheel()[1];
            if notches != 0.0 {
                return Some(Gesture::Scroll(notches * layout.row_height * 2.0));
            }
            let hovers =
                last.is_some_and(|last| last != place) && input.last_device() != Device::Touch;
            return layout
                .control_at(point)
                .filter(|_| hovers)
                .map(Gesture::Over);
        };

        let start = layout.place_of(press.start[0]);
        let [across, down] = [0, 1].map(|axis| (point[axis] - start[axis]).abs());
        if press.motion == Motion::Still && across.max(down) > layout.row_height / 3.0 {
            press.motion = if across > down {
                Motion::Sideways
            } else {
                Motion::UpAndDown
            };
        }
        if input.held(click) {
            self.press = Some(press);
        }
        match press.motion {
            // A window that loses the focus lets go of the button, which the player did not.
            _ if input.lost_focus() => None,
            Motion::Still if self.press.is_none() => {
                Some(Gesture::Tap(press.control, press.start[1]))
            }
            Motion::Still => press
                .control
                .filter(|_| input.pressed(click))
                .map(Gesture::Over),
            Motion::Sideways => Some(Gesture::Slide(press.control?, point)),
            Motion::UpAndDown => Some(Gesture::Scroll(layout.place_of(last?)[1] - point[1])),
        }
    }

    /// A press that is under way comes to nothing.
    pub(crate) fn forget(&mut self) {
        self.press = None;
    }
}
