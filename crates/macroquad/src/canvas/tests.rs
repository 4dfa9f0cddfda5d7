#[cfg(feature = "fonts")]
mod fonts;
#[cfg(feature = "fonts")]
mod shaping;

use kumiki_services::{Align, Camera, conformance};

use super::*;
use crate::{Draw, Game, Tick};

const DOT: ImageId = ImageId(7);

fn screen(capacity: usize) -> Screen {
    let mut screen = Screen::new(&Config::new("test", [480, 640]).sprites(capacity));
    screen
        .load_image(DOT, ImageData::rgba([1, 1], &[255; 4]))
        .unwrap();
    screen
}

fn with_quads<R>(screen: &Screen, look: impl FnOnce(&[quad::Quad]) -> R) -> R {
    look(screen.scene().batch.back_to_front(Layer(u8::MAX)).quads)
}

/// Six quads on two layers.
fn draw_one_of_each(screen: &mut Screen) {
    screen.set_layer(Layer(3));
    screen.sprite(Sprite::new(DOT, [5.0; 2], [4.0; 2]).additive());
    screen.set_depth(Some(-(screen.stats().live as f32)));
    screen.rect([5.0; 2], [4.0; 2], Color::WHITE);
    screen.set_layer(Layer(1));
    screen.line([0.0; 2], [3.0, 4.0], 1.0, Color::WHITE);
    screen.circle_outline([5.0; 2], 4.0, 1.0, Color::WHITE);
    screen.text("a 組", [0.0; 2], TextStyle::new(8.0));
}

#[test]
fn a_first_frame_within_the_capacity_allocates_nothing() {
    let mut screen = screen(600);
    kumiki_heap::assert_none(|| {
        screen.begin([800.0, 600.0], 1.0);
        (0..100).for_each(|_| draw_one_of_each(&mut screen));
        assert_eq!(with_quads(&screen, <[_]>::len), 600);
    });
}

#[test]
fn past_the_capacity_it_grows_and_drops_nothing() {
    let mut screen = screen(0);
    (0..100).for_each(|_| draw_one_of_each(&mut screen));
    assert_eq!(with_quads(&screen, <[_]>::len), 600);
    screen.begin([480.0, 640.0], 1.0);
    let stats = screen.stats();
    assert_eq!((stats.live, stats.peak), (0, 600));
    assert!(stats.capacity >= 600);
}

#[test]
fn an_image_never_loaded_is_shown_and_counted() {
    let mut screen = screen(1);
    screen.sprite(Sprite::new(ImageId(8), [5.0; 2], [-4.0, 4.0]));
    assert_eq!(
        with_quads(&screen, |quads| quads[0].color),
        [255, 0, 255, 255]
    );
    assert_eq!(screen.stats().missing, 1);
}

#[test]
fn eighty_columns_of_size_eight_span_the_field() {
    let mut screen = screen(80);
    let line = "H".repeat(80);
    assert_eq!(screen.line_width(&line, TextStyle::new(8.0)), 480.0);
    screen.text(&line, [480.0, 0.0], TextStyle::new(8.0).align(Align::Right));
    let quads = with_quads(&screen, <[_]>::to_vec).into_iter();
    let lefts = quads.map(|quad| (quad.center[0] - quad.half[0]) as usize);
    assert!(lefts.eq((0..480).step_by(6)));
}

#[test]
fn a_tab_is_a_gap_and_a_byte_order_mark_is_nothing() {
    let drawn = |text| {
        let (mut screen, style) = (screen(8), TextStyle::new(8.0));
        screen.text(text, [0.0; 2], style);
        (
            with_quads(&screen, <[_]>::to_vec),
            screen.line_width(text, style),
        )
    };
    assert_eq!(drawn("\u{feff}a\tb\u{200b}\u{a0}c\r"), drawn("a    b c "));
}

#[test]
fn a_snapped_sprite_lies_on_whole_units_wherever_its_pivot_is() {
    let mut screen = screen(8);
    screen.set_space(Space::World(Camera::new([0.0; 2]).snapped()));
    let sprite = Sprite::new(DOT, [10.3, 20.4], [8.0, 5.0]).pivot([0.25, 1.0]);
    screen.sprite(sprite);
    screen.sprite(sprite.flipped(true, true));
    let middles = with_quads(&screen, |quads| [quads[0].center, quads[1].center]);
    assert_eq!(middles, [[12.0, 17.5], [8.0, 22.5]]);
}

#[test]
fn a_handle_draws_on_the_same_screen_even_from_another_thread() {
    let mut screen = screen(12);
    let mut handle = screen.clone();
    std::thread::spawn(move || draw_one_of_each(&mut handle))
        .join()
        .unwrap();
    draw_one_of_each(&mut screen);
    assert_eq!(screen.stats().live, 12);
}

struct Conformance;

impl Game for Conformance {
    fn tick(&mut self, _: &mut Tick<'_>) {}

    fn draw(&mut self, cx: &mut Draw<'_>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("frame.png");
        let mut end_frame = |screen: &mut Screen, point| {
            cx.renderer.save_png(screen, &path).unwrap();
            let [x, y] = screen.convert(point, Space::Canvas, Space::Window);
            screen.begin_frame();
            let shot = decode::tests::read_png(&std::fs::read(&path).unwrap()).unwrap();
            shot.pixels[y as usize * shot.size[0] + x as usize].into()
        };
        conformance::canvas(cx.canvas, &mut end_frame).unwrap();
        cx.window.quit();
    }
}

/// The one test of this binary that may open a window, as a process gets only one.
#[test]
#[ignore = "needs a display"]
fn conforms_in_a_real_window() {
    crate::run(
        Config::new("test", [240, 320])
            .window_size([500, 640])
            .voices(0),
        |_| Ok(Conformance),
    )
    .unwrap();
}
