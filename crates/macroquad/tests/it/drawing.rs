use std::f32::consts::FRAC_PI_2;

use kumiki_macroquad::{Config, Screen, run};
use kumiki_services::{Canvas, Color, ImageData, ImageId, Sprite, TextStyle};

use crate::harness::{apart, config, game, png, read_screenshot};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

/// Draws with images two pixels wide and one high, numbered from 0.
fn picture(
    config: Config,
    images: &'static [[[u8; 4]; 2]],
    draw: fn(&mut Screen),
) -> Vec<Vec<[u8; 3]>> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.png");
    run(config.screenshot_after(0, &path), move |setup| {
        for (id, pixels) in (0..).zip(images) {
            setup
                .canvas
                .load_image(ImageId(id), ImageData::png(&png([2, 1], pixels)))?;
        }
        Ok(game(|_| (), move |cx| draw(cx.canvas)))
    })
    .unwrap();
    read_screenshot(&path)
}

#[test]
#[ignore = "needs a display"]
fn sprites_turn_mirror_tint_and_add_in_one_batch() {
    apart(|| {
        let rows = picture(config().sprites(1), &[[RED, BLUE], [WHITE; 2]], |canvas| {
            let flag = |y, width| Sprite::new(ImageId(0), [50.0, y], [width, 40.0]);
            canvas.sprite(flag(50.0, 40.0));
            canvas.sprite(flag(100.0, -40.0));
            canvas.sprite(flag(150.0, 40.0).rotation(FRAC_PI_2));
            let veil = |y| Sprite::new(ImageId(1), [33.0, y], [4.0; 2]);
            let green = Color::hex(0x00ff00).with_alpha(102);
            canvas.sprite(veil(40.0).tint(green).additive());
            canvas.sprite(veil(60.0).tint(green));
        });
        let (red, blue) = ([255, 0, 0], [0, 0, 255]);
        assert_eq!(
            [rows[50][30], rows[50][69], rows[50][70]],
            [red, blue, [0; 3]]
        );
        assert_eq!([rows[100][30], rows[100][69]], [blue, red]);
        assert_eq!([rows[130][50], rows[169][50]], [red, blue]);
        assert_eq!([rows[40][33], rows[60][33]], [[255, 102, 0], [153, 102, 0]]);
    });
}

#[test]
#[ignore = "needs a display"]
fn tiles_have_no_seam_or_dark_fringe_and_stop_at_the_bars() {
    apart(|| {
        let images = &[[RED; 2], [WHITE; 2], [WHITE, [0; 4]], [BLUE; 2]];
        let rows = picture(config().window_size([500, 444]), images, |canvas| {
            for tile in -1..20 {
                let y = 0.37 + tile as f32 * 41.3;
                canvas.sprite(Sprite::new(ImageId(1), [240.0, y], [2000.0, 41.3]));
            }
            canvas.sprite(Sprite::new(ImageId(2), [240.0, 320.0], [90.0; 2]).rotation(0.3));
        });
        let expected = [vec![[0; 3]; 83], vec![[255; 3]; 333], vec![[0; 3]; 84]].concat();
        assert_eq!(rows.len(), 444);
        for row in rows {
            let off = row
                .iter()
                .zip(&expected)
                .map(|(a, b): (_, &[u8; 3])| a[1].abs_diff(b[1]));
            assert!(
                off.max() <= Some(1) && row.iter().all(|p| p[0] == p[2]),
                "{row:?}"
            );
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn shapes_cover_their_true_area_with_soft_edges() {
    apart(|| {
        let rows = picture(config(), &[], |canvas| {
            canvas.circle([60.3, 50.0], 30.0, Color::WHITE);
            canvas.circle_outline([60.3, 150.0], 30.0, 0.5, Color::WHITE);
            canvas.line([10.0, 210.0], [70.0, 290.0], 3.0, Color::WHITE);
        });
        let areas = [900.0, 900.0 - 29.5 * 29.5].map(|square| square * std::f32::consts::PI);
        for (band, area) in rows.chunks(100).zip([areas[0], areas[1], 300.0]) {
            let inks = band.concat().into_iter().map(|pixel| pixel[0]);
            let covered: f32 = inks.clone().map(|ink| f32::from(ink) / 255.0).sum();
            assert!((covered / area - 1.0).abs() < 0.02, "{covered} for {area}");
            assert!(inks.filter(|ink| (20..235).contains(ink)).count() > 100);
        }
    });
}

#[test]
#[ignore = "needs a display"]
fn small_text_is_sharp_at_an_awkward_scale() {
    apart(|| {
        let rows = picture(config().window_size([333, 444]), &[], |canvas| {
            canvas.text("HELT", [10.3, 20.7], TextStyle::new(12.0));
            canvas.text("HELT", [10.6, 60.2], TextStyle::new(19.0));
        });
        let inks: Vec<_> = rows.concat().iter().map(|pixel| pixel[0]).collect();
        assert!(inks.iter().all(|ink| !(3..253).contains(ink)));
        assert!(inks.iter().filter(|&&ink| ink > 0).count() > 120);
    });
}
