//! Cameras, sheets, animations and wrapping.

use kumiki_services::*;

const SIZE: [f32; 2] = [320.0, 180.0];
/// Each character is 1 wide.
const STYLE: TextStyle = TextStyle::new(2.0);

fn lines(text: &str, width: f32) -> Vec<String> {
    let mut canvas = RecordingCanvas::default();
    canvas.paragraph(text, [0.0; 2], width, STYLE);
    canvas.texts().map(str::to_owned).collect()
}

#[test]
fn a_paragraph_breaks_at_spaces_and_newlines_and_cuts_a_long_word() {
    assert_eq!(lines("one two  three", 7.0), ["one two", "three"]);
    assert_eq!(lines("a\r\n\n  b \n", 7.0), ["a", "", "  b"]);
    assert_eq!(lines("a lengthy one", 4.0), ["a", "leng", "thy", "one"]);
    assert_eq!(lines("組木", 0.0), ["組", "木"]);
    let size = NullCanvas::default().paragraph_size("one two three", 8.0, STYLE);
    assert_eq!(size, [7.0, 4.5]);
}

#[test]
fn no_width_loses_a_letter_or_allocates() {
    let text = " é  組木 \u{3000}\r\nab\u{a0}c ";
    let letters = |text: &str| text.replace(char::is_whitespace, "");
    for width in [f32::NAN, f32::INFINITY, -1.0, 0.0, 1.0, 2.0, 3.0, 5.0] {
        assert_eq!(letters(&lines(text, width).concat()), letters(text));
        kumiki_heap::assert_none(|| NullCanvas::default().paragraph(text, [0.0; 2], width, STYLE));
    }
}

#[test]
fn a_point_comes_back_from_the_world_and_the_window() {
    let mut canvas = RecordingCanvas::new(SIZE);
    canvas.set_window_size([940.0, 400.0]);
    canvas.set_margin([300.0, 0.0, 0.0, 0.0]);
    assert_eq!(
        canvas.convert([0.0; 2], Space::Canvas, Space::Window),
        [300.0, 20.0]
    );

    let world = Space::World(Camera::new([-50.3, 9.0]).zoom(3.0).rotation(0.7).snapped());
    let there = canvas.convert([12.0, 34.0], Space::Window, world);
    let [x, y] = canvas.convert(there, world, Space::Window);
    assert!((x - 12.0).hypot(y - 34.0) < 1e-3);
}

#[test]
fn a_camera_stays_within_a_room_and_centres_on_a_small_one() {
    let room = Bounds {
        min: [0.0; 2],
        max: [1000.0, 100.0],
    };
    assert_eq!(
        Camera::new([5.0; 2]).within(room, SIZE).position,
        [160.0, 50.0]
    );
    let near = Camera::new([2000.0; 2]).zoom(2.0).within(room, SIZE);
    assert_eq!(near.position, [920.0, 55.0]);
}

#[test]
fn an_empty_animation_or_a_cell_far_past_the_end_is_no_panic() {
    assert_eq!(Animation::new(&[], 5).frame(9), 0);
    assert_eq!(Animation::new(&[3, 4], 0).frame(u64::MAX), 4);
    assert_eq!(
        Sheet::new(ImageId(0), [16; 2], 0).region(u32::MAX).y,
        u16::MAX
    );
}
