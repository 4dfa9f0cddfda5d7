//! The [`Input`]: keys, gamepads and fingers bound to actions and axes, handed out tick by tick.

mod devices;
mod event;
mod key;
mod overlay;
mod pad;
mod sources;
mod state;
mod switches;
#[cfg(test)]
mod tests;
mod touch;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use kumiki_services::{
    Action, Axis, Bindings, Canvas, Controller, Device, Input, Key, Storage, TouchControls,
};

#[cfg(target_os = "linux")]
pub(crate) use self::sources::frame_position;
pub(crate) use self::sources::{Sources, window_class};
use self::state::State;
use self::switches::{Switch, Switches, entry};
use self::touch::Stick;
pub use self::touch::TouchArea;
use crate::Error;
use crate::letterbox::Letterbox;

/// The [`Input`] and [`Controller`] of the keyboard, mouse, gamepads and touch screen.
///
/// Every tap reaches exactly one tick, however many ticks its frame runs: with none it waits, and
/// two taps in one frame go to two ticks. A tap too short for any tick to see it held still moves
/// an axis for one tick. When the window loses the focus, everything is let go. While the game
/// [asks for text](Input::set_typing), the keys that type it work no action or axis.
///
/// A clone is another handle to the same controls, with the same bindings and answers, and costs
/// no allocation. So a game's mediator can own one while the loop lends its own.
///
/// ```
/// use kumiki_macroquad::{Controls, Key, TouchArea};
/// use kumiki_services::{Action, Axis};
///
/// const FIRE: Action = Action(0);
/// const STEER: Axis = Axis(0);
///
/// fn bind(input: &mut Controls) {
///     input.bind(FIRE, &[Key::Z, Key::Space, Key::PadSouth]);
///     input.bind_touch(FIRE, &[TouchArea::new([280.0, 150.0], [80.0, 60.0])]);
///     input.bind_axis(STEER, &[Key::Left, Key::LeftStickLeft], &[Key::Right, Key::LeftStickRight]);
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Controls {
    /// Borrowed only inside a method, and no method calls the game, so borrows never overlap.
    state: Rc<RefCell<State>>,
    /// Which of the state's bindings are this handle's.
    index: usize,
}

impl Controls {
    pub(crate) fn new() -> Self {
        Self {
            state: Rc::new(RefCell::new(State::new())),
            index: 0,
        }
    }

    /// Takes in what has happened since the last frame, and says whether the focus was lost.
    pub(crate) fn gather(
        &mut self,
        sources: &mut Sources,
        canvas: &dyn Canvas,
        letterbox: Letterbox,
        changing_mode: bool,
    ) -> bool {
        let state = &mut self.state.borrow_mut();
        state.overlay.arrange(canvas);
        sources.deliver(state, letterbox, changing_mode)
    }

    /// Draws the touch controls over everything, if a finger is what was last played with.
    pub(crate) fn draw_touch_controls(&self, canvas: &mut dyn Canvas) {
        let state = self.state.borrow();
        if state.last_device == Device::Touch {
            state.overlay.draw(canvas);
        }
    }

    pub(crate) fn next_tick(&mut self) {
        self.state.borrow_mut().next_tick();
    }

    /// Holds `action` while any of `keys` is down, in place of the keys that it had.
    ///
    /// One key may serve several actions and axes. A stick or trigger is down from half way.
    /// Bindings may be changed at any time.
    pub fn bind(&mut self, action: Action, keys: &[Key]) {
        warn_if_no_gamepads(keys);
        self.change(|bindings| entry(&mut bindings.actions, action.0).bind(keys));
    }

    /// Makes `axis` -1 while any of `negative` is down, 1 for `positive`, and 0 for both or
    /// neither, in place of the keys that it had. A stick or trigger gives the values between.
    pub fn bind_axis(&mut self, axis: Axis, negative: &[Key], positive: &[Key]) {
        warn_if_no_gamepads(negative.iter().chain(positive));
        self.change(|bindings| {
            let [low, high] = entry(&mut bindings.axes, axis.0);
            low.bind(negative);
            high.bind(positive);
        });
    }

    /// Also holds `action` while a finger is on any of `areas`, in place of the areas that it had.
    /// A finger may slide from one area to another.
    pub fn bind_touch(&mut self, action: Action, areas: &[TouchArea]) {
        self.change(|bindings| areas.clone_into(&mut entry(&mut bindings.actions, action.0).areas));
    }

    /// Also moves `axis` by a finger on any of these areas, in place of the areas that it had.
    pub fn bind_touch_axis(&mut self, axis: Axis, negative: &[TouchArea], positive: &[TouchArea]) {
        self.change(|bindings| {
            let [low, high] = entry(&mut bindings.axes, axis.0);
            negative.clone_into(&mut low.areas);
            positive.clone_into(&mut high.areas);
        });
    }

    /// Makes a stick under a finger that lands in `area`, in place of any that these axes had.
    ///
    /// Dragging `reach` pixels right or down takes the first or second of `axes` to 1.
    pub fn bind_touch_stick(&mut self, axes: [Axis; 2], area: TouchArea, reach: f32) {
        self.change(|bindings| {
            bindings.sticks.retain(|stick| stick.axes != axes);
            bindings.sticks.push(Stick::new(axes, area, reach));
        });
    }

    /// The middle of that stick and the place of the finger, while one holds it: for drawing it.
    pub fn touch_stick(&self, axes: [Axis; 2]) -> Option<[[f32; 2]; 2]> {
        let bindings = self.bindings();
        Some(
            bindings
                .sticks
                .iter()
                .find(|stick| stick.axes == axes)?
                .held?
                .1,
        )
    }

    /// How much of a stick's or trigger's travel counts as rest, from 0 to 0.9. It starts at 0.2.
    pub fn set_dead_zone(&mut self, part: f32) {
        self.change(|bindings| bindings.dead_zone = if part > 0.0 { part.min(0.9) } else { 0.0 });
    }

    /// The controls of one of several players, counted from 0: a handle with bindings and a dead
    /// zone of its own, which hears one gamepad. The handle that the loop lends hears them all.
    ///
    /// A pad that is plugged in goes to the first of eight players who has none, and stays theirs
    /// until it is pulled out. The keyboard and the screen serve whoever binds them.
    ///
    /// ```
    /// use kumiki_macroquad::{Controls, Key};
    /// use kumiki_services::Action;
    ///
    /// const JUMP: Action = Action(0);
    ///
    /// fn two_players(input: &Controls) -> [Controls; 2] {
    ///     [(0, Key::W), (1, Key::Up)].map(|(number, key)| {
    ///         let mut player = input.player(number);
    ///         player.bind(JUMP, &[key, Key::PadSouth]);
    ///         player
    ///     })
    /// }
    /// ```
    #[must_use]
    pub fn player(&self, player: usize) -> Self {
        let all = &mut self.state.borrow_mut().bindings;
        let known = all
            .iter()
            .position(|bindings| bindings.player == Some(player));
        let index = known.unwrap_or_else(|| {
            all.push(Switches::new(Some(player)));
            all.len() - 1
        });
        Self {
            state: Rc::clone(&self.state),
            index,
        }
    }

    /// Whether a gamepad that this handle hears is plugged in. A browser shows none until a button
    /// has been pressed.
    pub fn has_gamepad(&self) -> bool {
        self.state
            .borrow()
            .devices
            .pads_of(self.bindings().player)
            .next()
            .is_some()
    }

    /// What was last played with, so that prompts and on-screen buttons can suit it. On a phone it
    /// is [`Device::Touch`] from the start.
    pub fn last_device(&self) -> Device {
        self.state.borrow().last_device
    }

    /// The first key to go down since the last tick, bound or not: for "press a key to jump with".
    pub fn pressed_key(&self) -> Option<Key> {
        let (key, pad) = self.state.borrow().this_tick.key?;
        let someone_elses = pad
            .zip(self.bindings().player)
            .is_some_and(|(pad, own)| pad != own);
        (!someone_elses).then_some(key)
    }

    /// The keys of `action`.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.keys_of(move |bindings| bindings.actions.get(usize::from(action.0)))
    }

    /// The negative and the positive keys of `axis`.
    pub fn axis_keys(&self, axis: Axis) -> [impl Iterator<Item = Key>; 2] {
        [0, 1].map(|side| {
            self.keys_of(move |bindings| Some(&bindings.axes.get(usize::from(axis.0))?[side]))
        })
    }

    /// Stores the keys of this handle's actions and axes under `name`. Touch areas are left out.
    ///
    /// # Errors
    /// [`Error::Bindings`] if the storage refuses.
    pub fn save_bindings(&self, storage: &mut dyn Storage, name: &str) -> Result<(), Error> {
        let bindings = self.state.borrow_mut().bindings[self.index].bound_keys();
        let saved = bindings.save(storage, name);
        saved.map_err(|cause| Error::Bindings {
            cause: cause.into(),
        })
    }

    /// Puts back the keys stored under `name`, if there are any. Bind the game's own first: an
    /// action or axis that is newer than the save keeps them.
    ///
    /// # Errors
    /// [`Error::Bindings`] if they are damaged or in a newer format. No binding is changed then.
    pub fn load_bindings(&mut self, storage: &mut dyn Storage, name: &str) -> Result<(), Error> {
        let mut bindings = Bindings::new();
        let loaded = bindings.load(storage, name);
        loaded.map_err(|cause| Error::Bindings {
            cause: cause.into(),
        })?;
        self.set_bindings(&bindings);
        Ok(())
    }

    fn bindings(&self) -> Ref<'_, Switches> {
        Ref::map(self.state.borrow(), |state| &state.bindings[self.index])
    }

    fn change<R>(&mut self, change: impl FnOnce(&mut Switches) -> R) -> R {
        let mut state = self.state.borrow_mut();
        let result = change(&mut state.bindings[self.index]);
        state.follow();
        result
    }

    /// Borrows for one key at a time, so that the game may use another handle meanwhile.
    fn keys_of(&self, switch: impl Fn(&Switches) -> Option<&Switch>) -> impl Iterator<Item = Key> {
        (0..).map_while(move |index| switch(&self.bindings())?.keys.get(index).copied())
    }

    fn action_is(&self, action: Action, read: impl FnOnce(&Switch) -> bool) -> bool {
        self.bindings()
            .actions
            .get(usize::from(action.0))
            .is_some_and(read)
    }
}

fn warn_if_no_gamepads<'a>(keys: impl IntoIterator<Item = &'a Key>) {
    static WARNED: std::sync::Once = std::sync::Once::new();
    if !cfg!(feature = "gamepads") && keys.into_iter().any(|key| key.device() == Device::Gamepad) {
        WARNED.call_once(|| {
            tracing::warn!("no gamepad is heard without kumiki-macroquad's feature `gamepads`")
        });
    }
}

impl Controller for Controls {
    fn set_bindings(&mut self, bindings: &Bindings) {
        warn_if_no_gamepads(bindings.targets().flat_map(|target| bindings.keys(target)));
        self.change(|switches| {
            for target in bindings.targets() {
                switches.switch(target).bind(bindings.keys(target));
            }
        });
    }

    fn player(&self, player: usize) -> Box<dyn Controller> {
        Box::new(Self::player(self, player))
    }

    fn has_gamepad(&self) -> bool {
        Self::has_gamepad(self)
    }

    fn last_device(&self) -> Device {
        Self::last_device(self)
    }

    fn pressed_key(&self) -> Option<Key> {
        Self::pressed_key(self)
    }

    fn set_touch_controls(&mut self, controls: &TouchControls) {
        self.state.borrow_mut().overlay.set(self.index, controls);
        self.change(|switches| {
            overlay::targets(controls).for_each(|target| _ = switches.switch(target))
        });
    }

    fn show_touch_controls(&mut self, shown: bool) {
        let state = &mut *self.state.borrow_mut();
        if std::mem::replace(&mut state.overlay.shown, shown) != shown {
            state.follow();
        }
    }
}

impl Input for Controls {
    fn held(&self, action: Action) -> bool {
        self.action_is(action, |switch| switch.held)
    }

    fn pressed(&self, action: Action) -> bool {
        self.action_is(action, |switch| switch.pressed)
    }

    fn released(&self, action: Action) -> bool {
        self.action_is(action, |switch| switch.released)
    }

    fn axis(&self, axis: Axis) -> f32 {
        self.bindings().axis(axis)
    }

    fn pointer(&self) -> Option<[f32; 2]> {
        self.state.borrow().devices.pointer
    }

    fn touch(&self, finger: usize) -> Option<[f32; 2]> {
        Some(self.state.borrow().devices.fingers.get(finger)?.1)
    }

    fn wheel(&self) -> [f32; 2] {
        self.state.borrow().this_tick.wheel
    }

    fn set_typing(&mut self, typing: bool) {
        self.state.borrow_mut().typing = typing;
    }

    fn type_into(&self, text: &mut String) {
        for character in self.state.borrow().this_tick.text.chars() {
            match character {
                '\u{8}' => _ = text.pop(),
                _ if character.is_control() => {}
                _ => text.push(character),
            }
        }
    }

    fn has_focus(&self) -> bool {
        self.state.borrow().devices.has_focus
    }

    fn lost_focus(&self) -> bool {
        self.state.borrow().this_tick.lost_focus
    }
}
