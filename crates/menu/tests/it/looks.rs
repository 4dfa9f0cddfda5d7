//! What is drawn, and what that costs.

use kumiki_menu::Border;
use kumiki_services::{FontId, ImageId, NullAudio, NullCanvas, Region};

use super::*;

fn wordy(menu: &mut Menu, values: &mut Values) {
    let long =
        "Donaudampfschifffahrtsgesellschaft and other words that go on for longer than any row";
    let mut page = menu.page(0);
    page.title("A title that is too long for its large letters");
    page.entry(long, long);
    page.choice(long, &mut values.level, &[long]);
    page.choice("Nothing", &mut values.level, &[""; 0]);
    page.slider("Not a number", &mut { f32::NAN });
    page.footer(long);
}

#[test]
fn text_stays_on_the_canvas_and_grows_with_it() {
    for (size, text) in [
        ([320.0, 180.0], 8.0),
        ([480.0, 640.0], 16.0),
        ([1920.0, 1080.0], 32.0),
    ] {
        let mut player = Player::new(wordy);
        player.canvas = RecordingCanvas::new(size);
        player.menu.style.font = Some(FontId(7));
        player.wait(1);
        assert!(player.canvas.texts().count() > 6);
        for placed in player.canvas.placed() {
            if let Drawn::Text {
                text: line,
                position,
                style,
            } = &placed.drawn
            {
                let width = player.canvas.line_width(line, *style);
                let left = position[0] - width * style.align as u8 as f32 / 2.0;
                assert!(
                    left >= 0.0 && left + width <= size[0],
                    "{line:?} at {size:?}"
                );
                assert!(style.size >= text && style.font == Some(FontId(7)));
            }
        }
    }
}

#[test]
fn a_canvas_too_small_for_anything_causes_no_panic() {
    for side in [0.0, 1.0, 30.0, f32::NAN] {
        let mut player = Player::new(wordy);
        player.canvas = RecordingCanvas::new([side; 2]);
        player.press(&[Key::Down, Key::Down, Key::Right]);
        player.touch(&[[0.0; 2], [9.0; 2]]);
        assert!(player.menu.is_open());
    }
}

#[test]
fn a_border_keeps_its_corners_and_stretches_the_rest() {
    let mut player = Player::new(options);
    player.menu.style.panel_image = Some(Border {
        image: ImageId(1),
        region: Region::new(10, 20, 12, 12),
        corner: 4,
    });
    player.wait(1);
    let sprites = Vec::from_iter(player.canvas.sprites());
    assert_eq!(sprites.len(), 9);
    assert_eq!(
        (sprites[8].region, sprites[8].size),
        (Region::new(18, 28, 4, 4), [4.0; 2])
    );
    assert!(sprites[4].size[0] > 100.0);
}

#[test]
fn a_warm_menu_allocates_nothing() {
    use Key::*;
    let Player {
        mut menu,
        mut input,
        mut values,
        ..
    } = Player::new(options);
    let mut canvas = NullCanvas::new([320.0, 180.0]);
    let mut play = || {
        for page in [options, buttons::<30, 3>] {
            for key in [Up, Down, Down, Right, Down, Down, Space, Right, Escape] {
                for down in [true, false] {
                    input.next_tick();
                    input.set_key(key, down);
                    menu.tick(&mut input, &mut NullAudio::new());
                    page(&mut menu, &mut values);
                    menu.draw(&mut canvas);
                    values.pressed.clear();
                }
            }
        }
    };
    play();
    play();
    kumiki_heap::assert_none(play);
}
