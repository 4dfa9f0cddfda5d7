//! A stand-in for a keyboard, a mouse, gamepads and a touch screen.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::bindings::{Bindings, Target};
use super::controller::{Controller, TouchControls};
use super::doubles::MemoryInput;
use super::key::{Device, Key};
use super::{Action, Axis, Input};

/// A [`Controller`] whose keys a test presses. A clone is another handle to the same one.
///
/// Before each tick call [`next_tick`](Self::next_tick), then press or release what has changed.
///
/// ```
/// use kumiki_services::{Action, Bindings, Controller, Device, Input, Key, MemoryController};
///
/// const JUMP: Action = Action(0);
/// let mut bindings = Bindings::new();
/// bindings.bind(JUMP, &[Key::PadSouth]);
///
/// let mut controller = MemoryController::new();
/// let mut second = controller.player(1);
/// second.set_bindings(&bindings);
/// controller.set_pad_key(1, Key::PadSouth, true);
/// assert!(second.pressed(JUMP));
/// assert_eq!(controller.last_device(), Device::Gamepad);
/// ```
#[derive(Debug, Clone)]
pub struct MemoryController {
    shared: Rc<RefCell<Shared>>,
    /// With `None`, it hears every pad.
    player: Option<usize>,
}

#[derive(Debug, Default)]
struct Shared {
    /// The first is for the controller of no one player, and holds the pointer and the text too.
    players: Vec<(Bindings, MemoryInput)>,
    /// Each with the pad that it is on, which means nothing for a keyboard's.
    down: Vec<(Key, usize)>,
    pressed: Option<(Key, usize)>,
    pads: Vec<usize>,
    last_device: Device,
    has_touch_controls: bool,
    hides_touch_controls: bool,
}

#[inline]
fn hears(player: Option<usize>, (key, pad): (Key, usize)) -> bool {
    key.device() != Device::Gamepad || player.is_none_or(|player| player == pad)
}

impl Shared {
    #[inline]
    fn set_down(&mut self, key: (Key, usize), down: bool) {
        self.down.retain(|&other| other != key);
        self.down.extend(down.then_some(key));
        self.follow();
    }

    #[inline]
    fn follow(&mut self) {
        for (index, (bindings, input)) in self.players.iter_mut().enumerate() {
            let is_on = |target| {
                let mut heard = self
                    .down
                    .iter()
                    .filter(|&&key| hears(index.checked_sub(1), key));
                heard.any(|key| bindings.keys(target).contains(&key.0))
            };
            for target in bindings.targets() {
                match target {
                    Target::Action(action) => input.set_held(action, is_on(target)),
                    Target::Negative(axis) | Target::Positive(axis) => {
                        let [low, high] =
                            [Target::Negative(axis), Target::Positive(axis)].map(is_on);
                        input.set_axis(axis, f32::from(high) - f32::from(low));
                    }
                }
            }
        }
    }
}

impl MemoryController {
    /// Nothing is bound, and nothing is down.
    #[inline]
    pub fn new() -> Self {
        let mut shared = Shared::default();
        shared.players.push(Default::default());
        Self {
            shared: Rc::new(RefCell::new(shared)),
            player: None,
        }
    }

    /// Forgets the last tick's presses, releases, wheel, text and loss of focus, for every player.
    #[inline]
    pub fn next_tick(&mut self) {
        let shared = &mut *self.shared.borrow_mut();
        shared.pressed = None;
        shared
            .players
            .iter_mut()
            .for_each(|player| player.1.next_tick());
    }

    /// Presses or releases a key. A gamepad's is on the first pad.
    #[inline]
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.set_pad_key(0, key, down);
    }

    /// Presses or releases a key of one player's pad, which is plugged in from then on.
    #[inline]
    pub fn set_pad_key(&mut self, pad: usize, key: Key, down: bool) {
        let shared = &mut *self.shared.borrow_mut();
        if key.device() == Device::Gamepad && !shared.pads.contains(&pad) {
            shared.pads.push(pad);
        }
        if down && !shared.down.contains(&(key, pad)) {
            shared.pressed.get_or_insert((key, pad));
            shared.last_device = key.device();
        }
        shared.set_down((key, pad), down);
    }

    /// Moves the mouse to a point of the canvas.
    #[inline]
    pub fn move_mouse(&mut self, to: [f32; 2]) {
        self.change(|input| input.set_pointer(Some(to)));
    }

    /// Puts a finger on a point of the canvas, moves it, or with `None` lifts it.
    #[inline]
    pub fn set_finger(&mut self, place: Option<[f32; 2]>) {
        self.change(|input| {
            input.set_touches(place.as_slice());
            input.set_pointer(place.or(input.pointer()));
        });
        let shared = &mut *self.shared.borrow_mut();
        shared.last_device = Device::Touch;
        shared.set_down((Key::MouseLeft, 0), place.is_some());
    }

    /// As [`MemoryInput::turn_wheel`].
    #[inline]
    pub fn turn_wheel(&mut self, notches: [f32; 2]) {
        self.change(|input| input.turn_wheel(notches));
    }

    /// As [`MemoryInput::type_text`].
    #[inline]
    pub fn type_text(&mut self, text: &str) {
        self.change(|input| input.type_text(text));
    }

    /// As [`MemoryInput::set_focus`].
    #[inline]
    pub fn set_focus(&mut self, focus: bool) {
        self.change(|input| input.set_focus(focus));
    }

    /// Whether a window would be drawing touch controls.
    #[inline]
    pub fn shows_touch_controls(&self) -> bool {
        let shared = self.shared.borrow();
        shared.has_touch_controls
            && !shared.hides_touch_controls
            && shared.last_device == Device::Touch
    }

    #[inline]
    fn index(&self) -> usize {
        self.player.map_or(0, |player| player + 1)
    }

    #[inline]
    fn input(&self, index: usize) -> Ref<'_, MemoryInput> {
        Ref::map(self.shared.borrow(), |shared| &shared.players[index].1)
    }

    fn change(&mut self, change: impl FnOnce(&mut MemoryInput)) {
        change(&mut self.shared.borrow_mut().players[0].1);
    }
}

impl Default for MemoryController {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl Controller for MemoryController {
    #[inline]
    fn set_bindings(&mut self, bindings: &Bindings) {
        let shared = &mut *self.shared.borrow_mut();
        for target in bindings.targets() {
            shared.players[self.index()]
                .0
                .bind(target, bindings.keys(target));
        }
        shared.follow();
    }
    #[inline]
    fn player(&self, player: usize) -> Box<dyn Controller> {
        let players = &mut self.shared.borrow_mut().players;
        players.resize_with(players.len().max(player + 2), Default::default);
        Box::new(Self {
            shared: Rc::clone(&self.shared),
            player: Some(player),
        })
    }
    #[inline]
    fn has_gamepad(&self) -> bool {
        let pads = &self.shared.borrow().pads;
        pads.iter()
            .any(|&pad| hears(self.player, (Key::PadSouth, pad)))
    }
    #[inline]
    fn last_device(&self) -> Device {
        self.shared.borrow().last_device
    }
    #[inline]
    fn pressed_key(&self) -> Option<Key> {
        let pressed = self.shared.borrow().pressed?;
        hears(self.player, pressed).then_some(pressed.0)
    }
    #[inline]
    fn set_touch_controls(&mut self, controls: &TouchControls) {
        self.shared.borrow_mut().has_touch_controls = *controls != TouchControls::new();
    }
    #[inline]
    fn show_touch_controls(&mut self, shown: bool) {
        self.shared.borrow_mut().hides_touch_controls = !shown;
    }
}

impl Input for MemoryController {
    #[inline]
    fn held(&self, action: Action) -> bool {
        self.input(self.index()).held(action)
    }
    #[inline]
    fn pressed(&self, action: Action) -> bool {
        self.input(self.index()).pressed(action)
    }
    #[inline]
    fn released(&self, action: Action) -> bool {
        self.input(self.index()).released(action)
    }
    #[inline]
    fn axis(&self, axis: Axis) -> f32 {
        self.input(self.index()).axis(axis)
    }
    #[inline]
    fn pointer(&self) -> Option<[f32; 2]> {
        self.input(0).pointer()
    }
    #[inline]
    fn touch(&self, finger: usize) -> Option<[f32; 2]> {
        self.input(0).touch(finger)
    }
    #[inline]
    fn wheel(&self) -> [f32; 2] {
        self.input(0).wheel()
    }
    #[inline]
    fn set_typing(&mut self, typing: bool) {
        self.change(|input| input.set_typing(typing));
    }
    #[inline]
    fn type_into(&self, text: &mut String) {
        self.input(0).type_into(text);
    }
    #[inline]
    fn has_focus(&self) -> bool {
        self.input(0).has_focus()
    }
    #[inline]
    fn lost_focus(&self) -> bool {
        self.input(0).lost_focus()
    }
}
