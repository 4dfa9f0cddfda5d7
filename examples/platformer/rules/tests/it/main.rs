//! The rules, with no window.

mod rooms;
mod saves;

use kumiki_app::Loader;
use kumiki_app::level::Source;
use kumiki_app::prelude::*;
use kumiki_app::services::Collision;
use platformer_rules::fox::Fox;
use platformer_rules::{Progress, foxfire, with_assets};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

fn grid() -> Box<dyn Collision> {
    Box::new(kumiki_collide::Grid::new())
}

fn new_game() -> World<Progress> {
    let loader = Loader::new(foxfire, None, grid).unwrap();
    loader.new_game(0).unwrap()
}

/// The shipped game, with each `(old, new)` replaced in the first room as Tiled would save it.
fn edited(edits: &[(&str, &str)]) -> Driver<World<Progress>> {
    let shipped = Source::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets"));
    let files = shipped.files().unwrap().into_iter().map(|path| {
        let mut bytes = shipped.bytes(&path).unwrap().into_owned();
        for (old, new) in edits.iter().filter(|_| path.ends_with("woods.tmx")) {
            let text = str::from_utf8(&bytes).unwrap();
            assert!(text.contains(old), "the room has no {old}");
            bytes = text.replace(old, new).into_bytes();
        }
        (path, bytes)
    });
    let assets = Assets::new(Source::embedded(files));
    Driver::new(move || with_assets(assets.clone()), grid)
}

fn fox(world: &World<Progress>) -> (Place, Body) {
    let fox = world.find::<Fox>().unwrap();
    let body = world.actors.get::<Body>(fox).unwrap();
    (*world.actors.get::<Place>(fox).unwrap(), Body::clone(&body))
}
