//! The code on the manual's pages about input, shipping and sound, so that it is compiled.

use kumiki_macroquad::{Config, Console, Draw, Error, Game, Key, Setup, Suspend, Tick};
use kumiki_services::{
    Action, Audio, Axis, Bindings, Bus, Controller, Playback, SoundId, Storage, StorageError,
    TouchControls,
};

#[test]
fn every_block_of_rust_on_the_pages_is_in_this_file() {
    // They need a window to run.
    let _compiled_only = (bind, wait_for_a_new_jump_key, main, load, collect_coin);
    // rustfmt breaks lines sooner than the pages do.
    let bare = |code: &str| code.replace(|c: char| c.is_whitespace() || c == ',', "");
    let compiled = bare(include_str!("manual.rs"));
    for page in [
        include_str!("../../../docs/input.md"),
        include_str!("../../../docs/shipping.md"),
        include_str!("../../../docs/sound.md"),
    ] {
        assert!(page.contains("```rust"));
        for rest in page.split("```rust").skip(1) {
            let (block, _) = rest.split_once("```").unwrap();
            assert!(compiled.contains(&bare(block)), "{block}");
        }
    }
}

const JUMP: Action = Action(0);
const WALK: Axis = Axis(0);

fn bind(input: &mut dyn Controller) -> Bindings {
    use Key::*;
    let mut bindings = Bindings::new();
    bindings.bind(JUMP, &[Z, Space, PadSouth]);
    bindings.bind_axis(WALK, &[Left, LeftStickLeft], &[Right, LeftStickRight]);
    input.set_bindings(&bindings);
    input.set_touch_controls(&TouchControls::new().strip(WALK).button(JUMP, "Jump"));
    bindings
}

fn wait_for_a_new_jump_key(cx: &mut Tick<'_>, bindings: &mut Bindings) -> Result<(), StorageError> {
    if let Some(key) = cx.input.pressed_key() {
        bindings.rebind(JUMP, key);
        cx.input.set_bindings(bindings);
        bindings.save(cx.storage, "keys")?;
    }
    Ok(())
}

struct Starfall {
    best: u32,
}

impl Game for Starfall {
    fn tick(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, _: &mut Draw<'_>) {}

    fn suspend(
        &mut self,
        cx: &mut Suspend<'_>,
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        Ok(cx.storage.save("best", &self.best.to_le_bytes())?)
    }
}

fn main() -> Result<(), Error> {
    tracing_subscriber::fmt()
        .without_time()
        .with_writer(|| Console)
        .init();
    let config = Config::new("starfall", [320, 180]).pause_without_focus(true);
    kumiki_macroquad::run(config, |setup| {
        let saved = setup.storage.load("best")?.unwrap_or_default();
        let best = saved.try_into().map_or(0, u32::from_le_bytes);
        Ok(Starfall { best })
    })
}

const COIN: SoundId = SoundId(0);
const THEME: SoundId = SoundId(1);

fn load(setup: &mut Setup<'_>, coin: &[u8], theme: &[u8]) -> Result<(), Error> {
    setup.load_sound(COIN, coin)?;
    setup.load_music(THEME, theme)?;
    setup.audio.set_bus_volume(Bus::Music, 0.6);
    setup
        .audio
        .play_with(THEME, Playback::new().looping().fade_in(1.5));
    Ok(())
}

fn collect_coin(audio: &mut dyn Audio, streak: f32) {
    audio.play_with(COIN, Playback::new().pitch(1.0 + streak / 12.0));
}
