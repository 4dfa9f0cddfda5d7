//! Writes the save and the recording that the tests keep. After changing the rules or a room, run it with
//! `cargo run --example make_stored`. Once players have saves, keep the old one too: it must still load.

use std::fs::{self, File};
use std::path::Path;

use kumiki_level::Source;
use kumiki_replay::{GameError, History};
use platformer_rules::{Buttons, Data, Game};

fn main() -> Result<(), GameError> {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let data = Data::load(&Source::disk(), &here.join("../assets"), "woods.tmx").into_result()?;
    let script = fs::read_to_string(here.join("../window/autoplay.txt"))?;
    let mut buttons = script.chars().filter_map(Buttons::from_letter).flat_map(|it| [it; 6]);

    let mut game = Game::new(&data);
    let mut history = History::new(&game, 0)?;
    history.record(&game, File::create(here.join("tests/stored/woods.kumiki"))?)?;
    buttons.by_ref().take(1800).try_for_each(|it| history.step(&mut game, it))?;
    history.stop_recording()?;
    buttons.take(3000).try_for_each(|it| history.step(&mut game, it))?;
    Ok(fs::write(here.join("tests/stored/cave.save"), kumiki_replay::save(&game)?)?)
}
