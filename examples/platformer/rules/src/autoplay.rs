//! The script behind `--autoplay`.

use kumiki_app::prelude::*;

use crate::Progress;

/// Written by the example `find_route`.
const SCRIPT: &[u8] = include_bytes!("../autoplay.txt");
pub const TICKS_A_LETTER: u64 = 6;

/// A letter is `l`eft, `r`ight, `d`own or `s`till. A capital holds jump too.
pub fn press(letter: u8, bot: &mut Bot) {
    match letter.to_ascii_lowercase() {
        b'l' => bot.tilt("run", -1.0),
        b'r' => bot.tilt("run", 1.0),
        b'd' => bot.hold("drop"),
        _ => {}
    }
    if letter.is_ascii_uppercase() {
        bot.hold("jump");
    }
}

pub(crate) fn follow_script(world: &World<Progress>, bot: &mut Bot) {
    let index = world.actors.tick() / TICKS_A_LETTER;
    if let Some(&letter) = SCRIPT.get(index as usize) {
        press(letter, bot);
    }
}
