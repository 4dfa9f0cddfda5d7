//! Ways to run a small game in a test.

use std::env;
use std::io::Cursor;
use std::process::{Child, Command};

use kumiki_macroquad::{Config, Draw, Game, Tick};

const CHILD: &str = "KUMIKI_TEST_CHILD";

/// Runs `body` in a new process, as each gets only one window.
///
/// Gives that process's standard error, or `None` within the process itself.
pub(crate) fn apart_with(
    prepare: impl FnOnce(&mut Command),
    body: impl FnOnce(),
) -> Option<String> {
    if env::var_os(CHILD).is_some() {
        body();
        return None;
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([&test, "--exact", "--include-ignored", "--nocapture"]);
    prepare(command.env(CHILD, "1"));
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
    let stdout = String::from_utf8_lossy(&output.stdout);
    assert!(
        stdout.contains(" 1 passed") && output.status.success(),
        "{stdout}{stderr}"
    );
    Some(stderr)
}

pub(crate) fn apart(body: impl FnOnce()) {
    apart_with(|_| (), body);
}

/// A program that is ended when the test is.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) fn config() -> Config {
    Config::new("kumiki-test", [480, 640]).voices(0)
}

/// A game made of two closures.
pub(crate) fn game(
    tick: impl FnMut(&mut Tick<'_>) + 'static,
    draw: impl FnMut(&mut Draw<'_>) + 'static,
) -> impl Game + 'static {
    struct Closures<T, D>(T, D);
    impl<T: FnMut(&mut Tick<'_>), D: FnMut(&mut Draw<'_>)> Game for Closures<T, D> {
        fn tick(&mut self, cx: &mut Tick<'_>) {
            self.0(cx);
        }
        fn draw(&mut self, cx: &mut Draw<'_>) {
            self.1(cx);
        }
    }
    Closures(tick, draw)
}

pub(crate) fn png([width, height]: [u32; 2], pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(pixels.as_flattened()).unwrap();
    writer.finish().unwrap();
    bytes
}

/// A screenshot, as rows of pixels.
pub(crate) fn read_screenshot(path: &std::path::Path) -> Vec<Vec<[u8; 3]>> {
    let bytes = Cursor::new(std::fs::read(path).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size()];
    let width = reader.next_frame(&mut rgb).unwrap().width as usize;
    rgb.as_chunks().0.chunks(width).map(<[_]>::to_vec).collect()
}

/// Rows of pixels.
pub(crate) type Shot = Vec<Vec<[u8; 3]>>;

/// Runs a game for `count` frames, which `draw` is given the numbers of, and photographs each.
pub(crate) fn frames(
    config: Config,
    count: usize,
    mut draw: impl FnMut(&mut Draw<'_>, usize) + 'static,
) -> Vec<Shot> {
    let folder = tempfile::tempdir().unwrap();
    let paths = Vec::from_iter((0..count).map(|n| folder.path().join(format!("{n}.png"))));
    let mut left = paths.clone().into_iter().enumerate();
    let each_frame = move |cx: &mut Draw<'_>| match left.next() {
        Some((n, path)) => {
            draw(cx, n);
            cx.save_screenshot(path).unwrap();
        }
        None => cx.window.quit(),
    };
    kumiki_macroquad::run(config, |_| Ok(game(|_| (), each_frame))).unwrap();
    paths.iter().map(|path| read_screenshot(path)).collect()
}
