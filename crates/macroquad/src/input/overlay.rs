//! The stick and buttons that the library itself lays out and draws for fingers.
//!
//! A finger that lands on one belongs to it until it lifts, and is no pointer. Points are in the
//! window's own pixels, since a thumb keeps its size however the picture is scaled.

mod drawing;
mod places;

use kumiki_services::{Action, Canvas, Target, TouchControls};

use self::places::{Places, Spot};
use super::devices::FINGERS;
use super::touch::{dragged, push};

#[derive(Debug)]
pub(super) struct Overlay {
    /// Whose bindings it works, as an index of the state's.
    pub(super) owner: usize,
    pub(super) shown: bool,
    controls: TouchControls,
    places: Places,
    thumbs: Vec<Thumb>,
}

#[derive(Clone, Copy, Debug)]
struct Thumb {
    id: u64,
    began_on: Spot,
    /// The middle of the stick, if that is what it holds.
    middle: [f32; 2],
    place: [f32; 2],
}

/// All that `controls` can work.
pub(super) fn targets(controls: &TouchControls) -> impl Iterator<Item = Target> {
    let axes = controls
        .steering
        .iter()
        .flat_map(|&(right, down)| [Some(right), down]);
    let buttons = controls.buttons.iter().chain(&controls.corner);
    let actions = buttons.map(|button| Target::Action(button.0));
    axes.flatten().map(Target::Positive).chain(actions)
}

impl Overlay {
    pub(super) fn new() -> Self {
        Self {
            owner: 0,
            shown: true,
            controls: TouchControls::new(),
            places: Places::default(),
            thumbs: Vec::with_capacity(FINGERS),
        }
    }

    pub(super) fn set(&mut self, owner: usize, controls: &TouchControls) {
        self.owner = owner;
        self.controls.clone_from(controls);
        self.places.make_room(controls);
    }

    /// Fits the controls to the window as it is in this frame.
    pub(super) fn arrange(&mut self, canvas: &dyn Canvas) {
        self.places.arrange(canvas, &self.controls);
    }

    /// Follows a finger at a point of the canvas, and says whether it is one of the overlay's.
    pub(super) fn takes_finger(&mut self, id: u64, place: Option<[f32; 2]>) -> bool {
        let known = self.thumbs.iter().position(|thumb| thumb.id == id);
        match (known, place.map(|place| self.places.to_window(place))) {
            (Some(index), None) => _ = self.thumbs.remove(index),
            (Some(index), Some(place)) => {
                let thumb = &mut self.thumbs[index];
                thumb.middle = dragged(thumb.middle, place, self.places.reach());
                thumb.place = place;
            }
            (None, Some(place)) if self.shown && self.thumbs.len() < FINGERS => {
                let Some(began_on) = self.places.spot_at(place) else {
                    return false;
                };
                self.thumbs.push(Thumb {
                    id,
                    began_on,
                    middle: place,
                    place,
                });
            }
            (None, _) => return false,
        }
        true
    }

    pub(super) fn let_go(&mut self) {
        self.thumbs.clear();
    }

    /// How far fingers push `target`, from 0 to 1.
    pub(super) fn level(&self, target: Target, dead_zone: f32) -> f32 {
        if !self.shown || self.thumbs.is_empty() {
            return 0.0;
        }
        let (axis, sign) = match target {
            Target::Action(action) => {
                return f32::from(
                    self.buttons()
                        .any(|(spot, button)| button.0 == action && self.is_pressed(spot)),
                );
            }
            Target::Negative(axis) => (axis, -1.0),
            Target::Positive(axis) => (axis, 1.0),
        };
        let [right, down] = self.steering(dead_zone);
        match self.controls.steering {
            Some((own, _)) if own == axis => (right * sign).max(0.0),
            Some((_, own)) if own == Some(axis) => (down * sign).max(0.0),
            _ => 0.0,
        }
    }

    fn buttons(&self) -> impl Iterator<Item = (Spot, &(Action, String))> {
        let large = (0..).map(Spot::Button).zip(&self.controls.buttons);
        large.chain((0..).map(Spot::Corner).zip(&self.controls.corner))
    }

    /// A thumb may roll from one large button to the next, and keeps its first if it slips off all.
    fn is_pressed(&self, spot: Spot) -> bool {
        self.thumbs.iter().any(
            |thumb| match (thumb.began_on, self.places.spot_at(thumb.place)) {
                (Spot::Button(_), Some(now @ Spot::Button(_))) => now == spot,
                (began_on, _) => began_on == spot,
            },
        )
    }

    /// The latest to land, so that two fingers can take turns on a strip.
    fn steering_thumb(&self) -> Option<&Thumb> {
        self.thumbs
            .iter()
            .rfind(|thumb| thumb.began_on == Spot::Steering)
    }

    /// Right and down.
    fn steering(&self, dead_zone: f32) -> [f32; 2] {
        match (self.steering_thumb(), self.controls.steering) {
            (Some(thumb), Some((_, Some(_)))) => {
                push([thumb.middle, thumb.place], self.places.reach(), dead_zone)
            }
            (Some(thumb), _) => [
                (thumb.place[0] - self.places.steering.center[0]).signum(),
                0.0,
            ],
            (None, _) => [0.0; 2],
        }
    }
}
