//! Depth, pivots, flashes, blends and light, by their pixels, in a window with bars on every side.

use std::f32::consts::FRAC_PI_2;

use kumiki_services::{
    Blend, Bounds, Camera, Canvas, Color, ImageData, ImageId, Layer, Space, Sprite, TextStyle,
};

use crate::harness::{Shot, apart, frames};
use crate::pixel_art::{BLACK, BLUE, GREEN, RED, assert_field, color, config};

const WHITE: [u8; 3] = [255; 3];
/// One white pixel.
const DOT: ImageId = ImageId(0);
/// Red, half-clear blue, and clear.
const STRIP: ImageId = ImageId(1);

fn load(canvas: &mut dyn Canvas) {
    let strip = [[255, 0, 0, 255], [0, 0, 255, 128], [9, 9, 9, 0]];
    let strip = ImageData::rgba([3, 1], strip.as_flattened());
    canvas.load_image(STRIP, strip.nearest()).unwrap();
    let dot = ImageData::rgba([1, 1], &[255; 4]);
    canvas.load_image(DOT, dot).unwrap();
}

fn fill(canvas: &mut dyn Canvas, rgb: [u8; 3]) {
    canvas.rect([32.0, 24.0], [64.0, 48.0], color(rgb));
}

/// Asserts the colour in the middle of one of the field's pixels, give or take rounding.
#[track_caller]
fn assert_near(rows: &Shot, [x, y]: [usize; 2], expected: [u8; 3]) {
    let found = rows[11 + y * 3][11 + x * 3];
    let is_near = (0..3).all(|channel| found[channel].abs_diff(expected[channel]) <= 2);
    assert!(is_near, "{found:?} for {expected:?} at {x}, {y}");
}

#[test]
#[ignore = "needs a display"]
fn a_hero_walks_behind_a_tree_and_out_in_front_of_it() {
    const FEET: [i32; 2] = [28, 34];
    apart(|| {
        let shots = frames(config(), 2, |cx, n| {
            load(cx.canvas);
            // The world's y is below 0 here, and the ground is drawn last.
            cx.canvas
                .set_space(Space::World(Camera::new([32.0, -76.0])));
            let (hero, tree) = (FEET[n] as f32 - 100.0, -70.0);
            for (feet, size, rgb) in [(hero, [20.0, 8.0], RED), (tree, [10.0, 20.0], GREEN)] {
                cx.canvas.set_depth(Some(feet));
                let sprite = Sprite::new(DOT, [32.0, feet], size).pivot([0.5, 1.0]);
                cx.canvas.sprite(sprite.tint(color(rgb)));
            }
            cx.canvas.set_depth(None);
            cx.canvas.set_space(Space::Canvas);
            fill(cx.canvas, BLUE);
        });
        for (rows, feet) in shots.iter().zip(FEET) {
            assert_field(rows, |x, y| {
                let hero = (22..42).contains(&x) && (feet - 8..feet).contains(&y);
                let tree = (27..37).contains(&x) && (10..30).contains(&y);
                match (hero, tree) {
                    (true, true) if feet > 30 => RED,
                    (_, true) => GREEN,
                    (true, _) => RED,
                    _ => BLUE,
                }
            });
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_sprite_turns_and_mirrors_about_its_pivot() {
    apart(|| {
        let shots = frames(config(), 1, |cx, _| {
            load(cx.canvas);
            let sword = Sprite::new(DOT, [30.0, 20.0], [12.0, 2.0]).pivot([-0.5, 0.5]);
            cx.canvas.sprite(sword.tint(color(RED)));
            cx.canvas
                .sprite(sword.rotation(FRAC_PI_2).tint(color(GREEN)));
            cx.canvas
                .sprite(sword.flipped(true, false).tint(color(BLUE)));
        });
        assert_field(&shots[0], |x, y| match (x, y) {
            (36..48, 19..21) => RED,
            (29..31, 26..38) => GREEN,
            (12..24, 19..21) => BLUE,
            _ => BLACK,
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn flashes_and_blends_keep_to_the_shape_of_the_image() {
    const GROUND: [u8; 3] = [100, 200, 50];
    type Change = fn(Sprite) -> Sprite;
    /// What shows at the strip's red, and at its half-clear blue.
    const CASES: [(Change, [[u8; 3]; 2]); 7] = [
        (|s| s.flash(Color::WHITE), [WHITE, [178, 228, 153]]),
        (
            |s| s.flash(color(GREEN).faded(0.2)),
            [[204, 51, 0], [50, 125, 127]],
        ),
        (
            |s| s.flash(Color::WHITE).tint(Color::BLACK.faded(0.5)),
            [[178, 228, 153], [139, 214, 101]],
        ),
        (|s| s.blend(Blend::Multiply), [[100, 0, 0], [50, 100, 50]]),
        (
            |s| s.blend(Blend::Screen),
            [[255, 200, 50], [100, 200, 153]],
        ),
        (
            |s| s.blend(Blend::Exclusion),
            [[155, 200, 50], [100, 200, 128]],
        ),
        (|s| s, [RED, [50, 100, 153]]),
    ];
    apart(|| {
        let shots = frames(config(), 1, |cx, _| {
            load(cx.canvas);
            fill(cx.canvas, GROUND);
            for (row, (change, _)) in CASES.iter().enumerate() {
                let y = row as f32 + 0.5;
                cx.canvas
                    .sprite(change(Sprite::new(STRIP, [1.5, y], [3.0, 1.0])));
                cx.canvas.rect([3.5, y], [1.0; 2], color(BLUE));
            }
        });
        for (y, (_, [opaque, half])) in CASES.into_iter().enumerate() {
            for (x, expected) in [opaque, half, GROUND, BLUE].into_iter().enumerate() {
                assert_near(&shots[0], [x, y], expected);
            }
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_torch_lights_the_layers_below_and_neither_the_bars_nor_the_hud() {
    apart(|| {
        let shots = frames(config(), 2, |cx, n| {
            let canvas = &mut *cx.canvas;
            canvas.set_space(Space::Window);
            canvas.rect([5.0; 2], [10.0; 2], Color::WHITE);
            canvas.set_space(Space::Canvas);
            fill(canvas, [200, 100, 250]);
            canvas.set_layer(Layer(9));
            canvas.rect([60.0, 44.0], [4.0; 2], Color::WHITE);

            canvas.set_layer(Layer(5));
            canvas.set_space(Space::World(Camera::new([532.0, 24.0])));
            canvas.glow([520.5, 12.5], 10.0, color([204, 204, 0]));
            canvas.rect([550.0, 10.0], [4.0; 2], Color::BLACK);
            if n == 0 {
                canvas.light(color([51; 3]));
            }
        });
        let night = &shots[0];
        assert_near(night, [20, 12], [200, 100, 50]);
        // Halfway out, a glow has 9/16 of its strength.
        assert_near(night, [25, 12], [130, 65, 50]);
        for dark in [[30, 12], [20, 35], [0, 0], [63, 47]] {
            assert_near(night, dark, [40, 20, 50]);
        }
        assert_near(night, [50, 10], BLACK);
        assert_near(night, [60, 44], WHITE);
        assert_eq!(
            [night[9][9], night[9][10], night[80][9]],
            [WHITE, BLACK, BLACK]
        );

        assert_near(&shots[1], [20, 12], [255, 255, 250]);
        assert_near(&shots[1], [20, 35], [200, 100, 250]);
    });
}

#[test]
#[ignore = "needs a display"]
fn light_keeps_to_its_clip_and_two_layers_of_it_multiply() {
    apart(|| {
        let shots = frames(config(), 1, |cx, _| {
            fill(cx.canvas, WHITE);
            for (layer, min, max, rgb) in [
                (1, [0.0, 0.0], [20.0, 48.0], [255, 255, 0]),
                (1, [40.0, 0.0], [64.0, 48.0], [0, 255, 255]),
                (2, [0.0, 30.0], [64.0, 48.0], [255, 0, 255]),
            ] {
                cx.canvas.set_layer(Layer(layer));
                cx.canvas.set_clip(Some(Bounds { min, max }));
                cx.canvas.light(color(rgb));
            }
        });
        assert_field(&shots[0], |x, y| {
            [x < 40, y < 30, x >= 20].map(|lit| u8::from(lit) * 255)
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn warm_frames_with_depth_and_light_allocate_no_more_than_empty_ones() {
    use std::cell::RefCell;
    use std::rc::Rc;

    apart(|| {
        let counts = Rc::new(RefCell::new(Vec::with_capacity(40)));
        let seen = Rc::clone(&counts);
        let draw = move |cx: &mut kumiki_macroquad::Draw<'_>| {
            let mut counts = counts.borrow_mut();
            counts.push(kumiki_heap::thread_counts().allocations);
            match counts.len() {
                ..10 => return,
                10 => load(cx.canvas),
                30 => cx.window.quit(),
                _ => {}
            }
            for n in 0..500 {
                let at = [n * 7 % 64, (n * 13 + counts.len()) % 48].map(|at| at as f32);
                let blend = [Blend::Normal, Blend::Multiply][n % 2];
                cx.canvas.set_depth(Some(at[1]));
                cx.canvas
                    .sprite(Sprite::new(STRIP, at, [3.0; 2]).blend(blend));
            }
            cx.canvas.text("hit", [0.0; 2], TextStyle::new(8.0));
            cx.canvas.set_layer(Layer(1));
            cx.canvas.light(color(BLUE));
            cx.canvas.glow([20.0; 2], 9.0, color(RED));
        };
        kumiki_macroquad::run(config(), |_| Ok(crate::harness::game(|_| (), draw))).unwrap();
        let counts = seen.borrow();
        // An event from the window costs macroquad an allocation, so the quietest frames are compared.
        let least = |counts: &[u64]| counts.windows(2).map(|pair| pair[1] - pair[0]).min();
        assert_eq!(least(&counts[24..30]), least(&counts[3..9]));
    });
}
