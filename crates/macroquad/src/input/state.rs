//! What all the handles to the controls share. Events go in, and come out tick by tick.

use kumiki_services::{Device, Key};

use super::devices::Devices;
use super::event::Event;
use super::key;
use super::overlay::Overlay;
use super::switches::Switches;

#[derive(Debug)]
pub(super) struct State {
    pub(super) devices: Devices,
    /// The first is for the handle that the loop lends, and the others are for single players.
    pub(super) bindings: Vec<Switches>,
    pub(super) overlay: Overlay,
    pub(super) last_device: Device,
    pub(super) typing: bool,
    pub(super) this_tick: News,
    next_tick: News,
}

/// What happens between two ticks, and is told to one.
#[derive(Debug)]
pub(super) struct News {
    pub(super) wheel: [f32; 2],
    pub(super) text: String,
    pub(super) lost_focus: bool,
    /// The first key to go down, and whose pad it is on.
    pub(super) key: Option<(Key, Option<usize>)>,
}

impl News {
    fn none(mut text: String) -> Self {
        text.clear();
        Self {
            wheel: [0.0; 2],
            text,
            lost_focus: false,
            key: None,
        }
    }
}

impl State {
    pub(super) fn new() -> Self {
        Self {
            devices: Devices::new(),
            bindings: vec![Switches::new(None)],
            overlay: Overlay::new(),
            last_device: Device::Keyboard,
            typing: false,
            this_tick: News::none(String::with_capacity(256)),
            next_tick: News::none(String::with_capacity(256)),
        }
    }

    pub(super) fn next_tick(&mut self) {
        let empty = News::none(std::mem::take(&mut self.this_tick.text));
        self.this_tick = std::mem::replace(&mut self.next_tick, empty);
        self.bindings.iter_mut().for_each(Switches::next_tick);
    }

    pub(super) fn apply(&mut self, event: Event) {
        let (devices, news) = (&mut self.devices, &mut self.next_tick);
        match event {
            Event::Key(key, true)
                if self.typing && (key::is_character(key) || key == Key::Space) => {}
            Event::Key(key, down) => {
                if !std::mem::replace(&mut devices.down[key as usize], down) && down {
                    news.key.get_or_insert((key, None));
                    // A phone's own keyboard is no reason to hide the buttons.
                    if !self.typing {
                        self.last_device = key.device();
                    }
                }
            }
            Event::Pointer(place) => return devices.pointer = Some(place),
            Event::Finger(id, place)
                if !devices.has_finger(id) && self.overlay.takes_finger(id, place) =>
            {
                self.last_device = Device::Touch;
            }
            Event::Finger(id, place) => {
                let landed = devices.move_finger(id, place);
                if landed {
                    self.last_device = Device::Touch;
                }
                for stick in self
                    .bindings
                    .iter_mut()
                    .flat_map(|bindings| &mut bindings.sticks)
                {
                    stick.follow(id, place, landed);
                }
            }
            Event::Wheel([x, y]) => news.wheel = [news.wheel[0] + x, news.wheel[1] + y],
            Event::Text(character) if self.typing => news.text.push(character),
            #[cfg(feature = "gamepads")]
            Event::Pad(id, change) => {
                if let Some((key, player)) = devices.change_pad(id, change)
                    && devices.hears_pads()
                {
                    news.key.get_or_insert((key, Some(player)));
                    self.last_device = Device::Gamepad;
                }
            }
            Event::Focus(focus) => {
                news.lost_focus |= devices.has_focus && !focus;
                devices.has_focus = focus;
            }
            #[cfg(target_arch = "wasm32")]
            Event::TouchScreen => self.last_device = Device::Touch,
            Event::Text(_) | Event::LetGo => {}
        }
        self.follow();
    }

    /// Whether the game plays with Ctrl or Alt held, so that a key pressed with one is no shortcut.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn binds_modifiers(&self) -> bool {
        use Key::{LeftAlt, LeftControl, RightAlt, RightControl};
        let modifiers = [LeftControl, RightControl, LeftAlt, RightAlt];
        self.bindings.iter().any(|each| each.has_any(&modifiers))
    }

    /// Lets go of the keys that `which` picks. Fingers count as the left mouse button.
    pub(super) fn let_go(&mut self, which: impl Fn(Key) -> bool) {
        for &key in Key::ALL {
            self.devices.down[key as usize] &= !which(key);
        }
        if which(Key::MouseLeft) {
            self.overlay.let_go();
        }
        while which(Key::MouseLeft)
            && let Some(&(finger, _)) = self.devices.fingers.last()
        {
            self.apply(Event::Finger(finger, None));
        }
        self.follow();
    }

    /// Brings the actions and axes up to date with the devices.
    pub(super) fn follow(&mut self) {
        for (index, bindings) in self.bindings.iter_mut().enumerate() {
            let overlay = (self.overlay.owner == index).then_some(&self.overlay);
            bindings.follow(&self.devices, overlay);
        }
    }
}
