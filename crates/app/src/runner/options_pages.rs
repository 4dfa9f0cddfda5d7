//! The pages of the options and the controls.

use kumiki_menu::Page;
use kumiki_services::{Bindings, Device};

use super::state::Launch;
use crate::game::{Choice, Playable, Screen, Screens, Settings};
use crate::progress::Switches;

pub(super) fn options<G: Playable>(
    page: &mut Page<'_>,
    screens: &Screens<G>,
    switches: &mut Switches,
    launch: &mut Launch,
) -> Option<Choice> {
    let words = &screens.words;
    page.slider(&words.music, &mut switches.music);
    page.slider(&words.effects, &mut switches.effects);
    let mut mute = switches.mute || launch.mute;
    if page.toggle(&words.mute, &mut mute) {
        switches.mute = mute;
        launch.mute = false;
    }
    if launch.offers_full_screen {
        page.toggle(&words.full_screen, &mut switches.full_screen);
    }
    let shows_controls = screens.has(Screen::Controls) && page.button(&words.controls);
    let back = page.back(&words.back).then_some(Choice::Back);
    back.or(shows_controls.then_some(Choice::Show(Screen::Controls)))
}

/// Shows the keys of one of `all` the players on `device`, and says whether they were changed.
pub(super) fn controls<G: Playable>(
    page: &mut Page<'_>,
    settings: &Settings<G>,
    (all, player): (&mut [Bindings], &mut usize),
    device: Device,
) -> (bool, Option<Choice>) {
    let (controls, words) = (&settings.controls, &settings.screens.words);
    // A finger has no keys of its own, and a tablet may have a keyboard.
    let device = if device == Device::Touch {
        Device::Keyboard
    } else {
        device
    };
    if all.len() > 1 {
        page.choice(&words.player, player, &[1, 2, 3, 4][..all.len()]);
    }
    let mut changed = false;
    for target in controls.targets() {
        if let Some(key) = page.key(controls.label(target), all[*player].labels(target, device)) {
            all[*player].rebind(target, key);
            changed = true;
        }
        let mut conflicts = Bindings::conflicts(all, *player, target);
        if let Some(other) = conflicts.find(|other| other.key.goes_with(device)) {
            let (also, label) = (&words.also, controls.label(other.target));
            match other.player == *player {
                true => page.warning(format_args!("{also} {label}")),
                false => page.warning(format_args!(
                    "{also} {} {}, {label}",
                    words.player,
                    other.player + 1
                )),
            }
        }
    }
    if page.button(&words.reset_controls) {
        all[*player] = controls.bindings(*player);
        changed = true;
    }
    (changed, page.back(&words.back).then_some(Choice::Back))
}
