//! Sheets, cameras, clips, many textures and macroquad's own drawing, by their pixels.

use kumiki_macroquad::Config;
use kumiki_services::{
    Bounds, Camera, Canvas, Color, HasCanvas, ImageData, ImageId, Layer, Services, Sheet, Space,
    Sprite,
};
use macroquad::prelude::{
    MaterialParams, ShaderSource, WHITE, draw_rectangle, gl_use_material, load_material,
};

use crate::harness::{Shot, apart, frames};

pub(crate) const BLACK: [u8; 3] = [0; 3];
pub(crate) const RED: [u8; 3] = [255, 0, 0];
pub(crate) const GREEN: [u8; 3] = [0, 255, 0];
pub(crate) const BLUE: [u8; 3] = [0, 0, 255];

/// At 3 times, with the field's corner 10 pixels in from the window's.
pub(crate) fn config() -> Config {
    Config::new("kumiki-test", [64, 48])
        .window_size([212, 164])
        .whole_scale()
        .voices(0)
}

pub(crate) fn color([r, g, b]: [u8; 3]) -> Color {
    Color::rgba(r, g, b, 255)
}

/// Asserts that the bars are black, and the colour of each of the field's pixels.
#[track_caller]
pub(crate) fn assert_field(rows: &Shot, expected: impl Fn(i32, i32) -> [u8; 3]) {
    assert_eq!(rows.len(), 164);
    for (y, row) in (-10_i32..).zip(rows) {
        for (x, &pixel) in (-10_i32..).zip(row) {
            let expected = match (x.div_euclid(3), y.div_euclid(3)) {
                (x @ 0..64, y @ 0..48) => expected(x, y),
                _ => BLACK,
            };
            assert_eq!(pixel, expected, "at {x}, {y}");
        }
    }
}

/// Three cells by three, of 8 pixels. The middle one is checked green and blue, and the rest are red.
fn load_sheet(canvas: &mut dyn Canvas, nearest: bool) -> Sheet {
    let pixels = (0..24 * 24).map(|n| (n % 24, n / 24)).flat_map(|(x, y)| {
        let rgb = if (x / 8, y / 8) == (1, 1) {
            [GREEN, BLUE][(x + y) % 2]
        } else {
            RED
        };
        <[u8; 4]>::from(color(rgb))
    });
    let pixels = Vec::from_iter(pixels);
    let mut image = ImageData::rgba([24; 2], &pixels);
    image.nearest = nearest;
    canvas.load_image(ImageId(0), image).unwrap();
    Sheet::new(ImageId(0), [8; 2], 3)
}

#[test]
#[ignore = "needs a display"]
fn a_region_at_three_times_under_a_moving_camera_has_only_its_own_colours() {
    apart(|| {
        // Plain, snapped, turned and zoomed, and then that with smooth filtering.
        let shots = frames(config(), 48, |cx, n| {
            let sheet = load_sheet(cx.canvas, n < 36);
            let camera = Camera::new([5000.0 + n as f32 / 6.0, -300.0 - n as f32 * 0.137]);
            cx.canvas.set_space(Space::World(match n / 12 {
                0 => camera,
                1 => camera.snapped(),
                _ => camera.zoom(1.3).rotation(n as f32),
            }));
            for tile in 0..16 * 16 {
                let center = [
                    4940.0 + (tile % 16) as f32 * 8.0,
                    -364.0 + (tile / 16) as f32 * 8.0,
                ];
                cx.canvas.sprite(sheet.sprite(4, center));
            }
        });
        for (n, rows) in shots.iter().enumerate() {
            assert!(
                shots[n / 12 * 12..][..12].iter().any(|other| other != rows),
                "the camera stood still"
            );
            for (y, row) in rows.iter().enumerate() {
                for (x, &pixel @ [red, green, blue]) in row.iter().enumerate() {
                    let is_right = if !(10..202).contains(&x) || !(10..154).contains(&y) {
                        pixel == BLACK
                    } else if n >= 36 {
                        red == 0 && green.abs_diff(255 - blue) <= 2
                    } else if n / 12 == 1 {
                        let eye =
                            [n as f32 / 6.0, n as f32 * -0.137].map(|at| (at + 0.5).floor() as i32);
                        let cell = ((x - 10) / 3 + (y - 10) / 3) as i32 + eye[0] + eye[1];
                        pixel == [GREEN, BLUE][cell.rem_euclid(2) as usize]
                    } else {
                        pixel == GREEN || pixel == BLUE
                    };
                    assert!(is_right, "{pixel:?} at {x}, {y} in frame {n}");
                }
            }
        }
    });
}

const VERTEX: &str = "#version 100
attribute vec3 position;
uniform mat4 Model, Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1.0); }";
const ALL_GREEN: &str = "#version 100
void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }";

#[test]
#[ignore = "needs a display"]
fn a_macroquad_material_draws_between_two_layers_in_the_same_space_and_clip() {
    apart(|| {
        let shots = frames(config(), 3, |cx, n| {
            let source = ShaderSource::Glsl {
                vertex: VERTEX,
                fragment: ALL_GREEN,
            };
            let material = load_material(source, MaterialParams::default()).unwrap();
            cx.canvas.set_layer(Layer(2));
            cx.canvas.rect([32.0, 24.0], [8.0; 2], color(BLUE));
            cx.canvas.set_layer(Layer(1));
            cx.canvas.rect([32.0, 24.0], [64.0, 48.0], color(RED));
            cx.canvas
                .set_space(Space::World(Camera::new([500.0, 100.0]).zoom(2.0)));
            cx.canvas.set_clip((n == 1).then_some(Bounds {
                min: [0.0, 16.0],
                max: [40.0, 48.0],
            }));
            cx.with_macroquad(Layer(1), || {
                gl_use_material(&material);
                draw_rectangle(490.0, 94.0, 100.0, 10.0, WHITE);
            });
        });
        for (rows, [top, right]) in shots.iter().zip([[12, 64], [16, 40], [12, 64]]) {
            assert_field(rows, |x, y| match (x, y) {
                (28..36, 20..28) => BLUE,
                (12.., ..32) if x < right && y >= top => GREEN,
                _ => RED,
            });
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_render_target_set_and_unset_in_one_go_is_whole_and_drawn_in_place() {
    use macroquad::prelude as mq;

    apart(|| {
        let shots = frames(config(), 2, |cx, n| {
            let target = mq::render_target(8, 8);
            let mut camera = mq::Camera2D::from_display_rect(mq::Rect::new(0.0, 0.0, 8.0, 8.0));
            camera.render_target = Some(target.clone());
            cx.canvas.rect([32.0, 24.0], [64.0, 48.0], color(RED));
            cx.canvas.set_clip((n == 1).then_some(Bounds {
                min: [20.0, 12.0],
                max: [62.0, 48.0],
            }));
            cx.with_macroquad(Layer(0), || {
                mq::push_camera_state();
                mq::set_camera(&camera);
                draw_rectangle(0.0, 0.0, 8.0, 8.0, mq::Color::new(0.0, 1.0, 0.0, 1.0));
                mq::pop_camera_state();
                mq::draw_texture(&target.texture, 30.0, 10.0, WHITE);
                mq::draw_texture(&target.texture, 60.0, 44.0, WHITE);
            });
        });
        for (rows, [top, right]) in shots.iter().zip([[0, 64], [12, 62]]) {
            assert_field(rows, |x, y| match (x, y) {
                (30..38, 10..18) | (60.., 44..) if x < right && y >= top => GREEN,
                _ => RED,
            });
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn a_panel_is_drawn_in_window_pixels_in_a_margin_that_the_field_keeps_out_of() {
    apart(|| {
        let shots = frames(config(), 1, |cx, _| {
            cx.canvas.set_margin([0.0, 0.0, 80.0, 0.0]);
            cx.canvas.rect([0.0; 2], [900.0; 2], color(RED));
            assert_eq!(
                cx.canvas.field_bounds(),
                Bounds {
                    min: [2.0, 34.0],
                    max: [130.0, 130.0]
                }
            );
            cx.canvas.set_space(Space::Window);
            cx.canvas.set_clip(Some(Bounds {
                min: [132.0, 0.0],
                max: [211.0, 164.0],
            }));
            cx.canvas.rect([0.0; 2], [900.0; 2], color(BLUE));
        });
        let row = |field| {
            [
                &[BLACK; 2][..],
                &[field; 128],
                &[BLACK; 2],
                &[BLUE; 79],
                &[BLACK],
            ]
            .concat()
        };
        assert_eq!(shots[0][33..35], [row(BLACK), row(RED)]);
    });
}

#[test]
#[ignore = "needs a display"]
fn a_mediator_loads_more_than_one_texture_during_play_and_gets_the_memory_back() {
    apart(|| {
        let mut at_first = 0;
        let shots = frames(config(), 3, move |cx, n| {
            let mut mediator = Services::new().with_canvas(cx.canvas.clone());
            let (canvas, stats) = (mediator.canvas(), cx.canvas.stats());
            for (id, rgb) in (0..).zip([RED, GREEN, BLUE]) {
                let side = [4096, 2100, 1][id as usize];
                if n == 0 {
                    let pixels = <[u8; 4]>::from(color(rgb)).repeat(side * side);
                    canvas
                        .load_image(ImageId(id), ImageData::rgba([side as u32; 2], &pixels))
                        .unwrap();
                }
                canvas.sprite(Sprite::new(
                    ImageId(id),
                    [32.0, 24.0],
                    [48.0 - id as f32 * 16.0; 2],
                ));
                if n == 1 {
                    canvas.unload_image(ImageId(id));
                }
            }
            match n {
                0 => at_first = stats.texture_bytes,
                1 => assert!(stats.texture_bytes > 4096 * 4096 * 4 + at_first),
                _ => assert_eq!(stats.texture_bytes, at_first),
            }
        });
        let samples = Vec::from_iter(shots.iter().map(|rows| [40, 70, 100].map(|x| rows[82][x])));
        assert_eq!(
            samples,
            [[RED, GREEN, BLUE], [RED, GREEN, BLUE], [[255, 0, 255]; 3]]
        );
    });
}
