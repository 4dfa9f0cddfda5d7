//! The rules, with no window.

mod rooms;
mod saves;

use std::fs;
use std::path::Path;

use kumiki_level::Source;
use kumiki_replay::{Pass, Simulation};
use platformer_rules::{Buttons, Data, Game};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

const AUTOPLAY: &str = include_str!("../../../window/autoplay.txt");

/// The shipped game, with each `(old, new)` replaced in the first room as Tiled would save it.
fn edited(edits: &[(&str, &str)]) -> Game {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets");
    let folders = ["", "tilesets"].map(|name| fs::read_dir(assets.join(name)).unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.is_file()).map(|path| {
        let mut text = fs::read_to_string(&path).unwrap();
        for (old, new) in edits.iter().filter(|_| path.ends_with("woods.tmx")) {
            assert!(text.contains(old), "the room has no {old}");
            text = text.replace(old, new);
        }
        (path.strip_prefix(&assets).unwrap().to_owned(), text.into_bytes())
    });
    let source = Source::embedded(files);
    Game::new(&Data::load(&source, Path::new(""), "woods.tmx").into_result().unwrap())
}

fn script(letters: &str) -> Vec<Buttons> {
    letters.chars().filter_map(Buttons::from_letter).flat_map(|it| [it; 6]).collect()
}

fn play(game: &mut Game, buttons: &[Buttons]) {
    buttons.iter().for_each(|buttons| game.step(buttons, Pass::Live));
}
