//! The game's name, files and controls.

use kumiki::{Controls, Settings, embed};
use kumiki_rules::{Art, FIELD, Sound};
use kumiki_services::Key::*;

use crate::data::{Data, Flags, NAME};
use crate::lantern::Lantern;
use crate::screens;

/// The memory for a game's past. With it, a seek in ten minutes of play takes under a frame.
pub(crate) const HISTORY_BYTES: usize = 60_000_000;

pub(crate) fn lantern_run(flags: Flags) -> Settings<Lantern> {
    let is_stress = flags.stress.is_some();
    let is_designers = is_stress || flags.prefabs.is_some();
    let size = [FIELD.x as u16, FIELD.y as u16];
    let assets = embed!("$CARGO_MANIFEST_DIR/assets");
    let mut settings = Settings::new(NAME, size, assets, move |loading| {
        Data::load(loading, &flags)
    });
    settings.title("Lantern Run").smooth();
    // Snapshots would show in the times that a stress scene is there to measure.
    settings.history_bytes(if is_stress { 0 } else { HISTORY_BYTES });
    if is_designers {
        settings.designers_run();
    }

    let images = Art::ALL.iter().map(|(_, name)| *name);
    let effects = Sound::ALL
        .iter()
        .filter(|(sound, _)| *sound != Sound::Music);
    settings.number(images, effects.map(|(_, name)| *name));
    declare(settings.controls());
    screens::dress(settings.screens());
    settings
}

/// In the order in which [`kumiki_rules::Controls`] numbers them.
fn declare(controls: &mut Controls) {
    controls.add_axis("across");
    controls.add_axis("down");
    let fire = controls.add_action("fire").held_on_touch();
    fire.keys(0, &[Z, Space, PadSouth, PadRightTrigger]);
    let focus = controls.add_action("focus");
    focus.keys(0, &[LeftShift, RightShift, PadWest, PadLeftTrigger]);
    controls.add_action("bomb").keys(0, &[X, PadEast]);
}
