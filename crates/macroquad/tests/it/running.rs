use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::rc::Rc;

use kumiki_macroquad::{Config, Draw, Error, Game, Key, Saves, Tick, run};
use kumiki_services::{Action, Canvas, Color, ImageData, ImageId, Input, Layer, Sprite, TextStyle};

use crate::harness::{Running, apart, apart_with, config, game, png, read_screenshot};

pub(crate) fn xdotool(commands: &str) {
    let mut xdotool = Command::new("xdotool");
    xdotool.args(["search", "--name", "^kumiki-test$", "windowfocus", "--sync"]);
    assert!(
        xdotool
            .args(commands.split(' '))
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_bad_configuration_is_an_error() {
    let error = run(config().ticks_per_second(0), |_| Ok(game(|_| (), |_| ()))).unwrap_err();
    assert!(
        error
            .to_string()
            .contains("`ticks_per_second` must be at least 1")
    );
    assert_eq!(format!("{error:?}"), error.to_string());
}

#[test]
fn a_name_that_would_put_saves_outside_a_folder_of_their_own_is_an_error() {
    for name in ["", " ", "..", "either/or"] {
        let error = run(Config::new(name, [9, 9]), |_| Ok(game(|_| (), |_| ()))).unwrap_err();
        assert!(error.to_string().contains("the name must be"), "{error}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_is_an_error_of_one_line_and_prints_nothing() {
    for display in ["", "not-a-display"] {
        let stderr = apart_with(
            |command| _ = command.env("DISPLAY", display),
            || {
                let error = run(config(), |_| Ok(game(|_| (), |_| ()))).unwrap_err();
                assert!(matches!(error, Error::NoDisplay { .. }));
                assert_eq!(error.to_string().lines().count(), 1);
            },
        );
        assert_eq!(stderr.unwrap_or_default(), "");
    }
}

#[test]
#[ignore = "needs a display"]
fn an_error_in_set_up_comes_back_and_there_is_no_second_window() {
    apart(|| {
        let try_to_run = || {
            run(config(), |setup| {
                setup
                    .canvas
                    .load_image(ImageId(4), ImageData::png(b"not a picture"))?;
                Ok(game(|_| (), |_| ()))
            })
        };
        let error = try_to_run().unwrap_err();
        assert!(error.to_string().starts_with("cannot load image 4"));
        assert!(matches!(try_to_run(), Err(Error::SecondWindow)));
    });
}

#[test]
#[ignore = "needs a display"]
fn a_panic_in_the_game_is_still_a_panic() {
    let stderr = apart_with(
        |_| (),
        || {
            let play = || run(config(), |_| Ok(game(|_| panic!("the game's own"), |_| ())));
            assert!(std::panic::catch_unwind(play).is_err());
        },
    );
    assert!(stderr.is_none_or(|text| text.contains("the game's own")));
}

#[test]
#[ignore = "needs a display"]
fn a_screenshot_follows_exactly_the_ticks_asked_for() {
    apart(|| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("shot.png");
        let ticks = Rc::new(RefCell::new(0));
        let seen = Rc::clone(&ticks);
        let game = game(
            move |cx| {
                assert_eq!(cx.frame.stats().used, 0);
                *ticks.borrow_mut() += *cx.frame.alloc(1);
            },
            move |cx| {
                cx.canvas
                    .rect([0.0; 2], [9.0; 2], Color::hex(*seen.borrow()))
            },
        );
        run(config().screenshot_after(0x01_02_03, &path), |_| Ok(game)).unwrap();
        assert_eq!(read_screenshot(&path)[0][0], [1, 2, 3]);
    });
}

#[test]
#[ignore = "needs a display"]
fn a_screenshot_that_cannot_be_written_is_an_error() {
    apart(|| {
        let folder = tempfile::tempdir().unwrap();
        let config = config().screenshot_after(1, folder.path().join("absent/shot.png"));
        let error = run(config, |_| Ok(game(|_| (), |_| ()))).unwrap_err();
        assert!(error.to_string().contains("absent/shot.png"), "{error}");
    });
}

#[test]
#[ignore = "needs a display and xdotool"]
fn taps_and_a_click_made_during_one_frame_all_arrive() {
    const FIRE: Action = Action(0);
    const CLICK: Action = Action(1);
    apart(|| {
        let (mut ticks, mut taps) = (0, 0);
        let tick = move |cx: &mut Tick<'_>| {
            ticks += 1;
            if ticks == 1 {
                xdotool("key z key z key z mousemove --window %1 150 80 click 1");
            }
            taps += u32::from(cx.input.pressed(FIRE)) + 100 * u32::from(cx.input.pressed(CLICK));
            if ticks == 60 {
                assert_eq!((taps, cx.input.pointer()), (103, Some([240.0, 160.0])));
                cx.window.quit();
            }
        };
        run(config().window_size([300, 320]), move |setup| {
            setup.input.bind(FIRE, &[Key::Z]);
            setup.input.bind(CLICK, &[Key::MouseLeft]);
            Ok(game(tick, |_| ()))
        })
        .unwrap();
    });
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_held_key_is_one_press_and_is_let_go_with_the_focus() {
    const FIRE: Action = Action(0);
    apart(|| {
        let (mut ticks, mut presses) = (0, 0);
        let tick = move |cx: &mut Tick<'_>| {
            ticks += 1;
            presses += u32::from(cx.input.pressed(FIRE));
            match ticks {
                // Long enough for the server to repeat the key.
                1 => xdotool("keydown z sleep 1"),
                30 => {
                    assert!(cx.input.held(FIRE));
                    xdotool("windowunmap --sync");
                }
                60 => {
                    let released = Command::new("xdotool").args(["keyup", "z"]).status();
                    assert!(released.unwrap().success());
                    assert_eq!((presses, cx.input.held(FIRE)), (1, false));
                    cx.window.quit();
                }
                _ => (),
            }
        };
        run(config().window_size([48, 64]), move |setup| {
            setup.input.bind(FIRE, &[Key::Z]);
            Ok(game(tick, |_| ()))
        })
        .unwrap();
    });
}

#[test]
#[ignore = "needs Xvfb, xprop and xdotool"]
fn at_192_dpi_the_window_has_twice_the_pixels_and_the_same_field() {
    // The setting is the whole display's, so this test has a display of its own.
    let mut server = Command::new("Xvfb");
    server.args(["-displayfd", "1", "-noreset", "-screen", "0", "640x480x24"]);
    let mut running = None;
    let prepare = |game: &mut Command| {
        let mut child = server.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        running = Some(Running(child));
        let display = format!(":{}", lines.next().unwrap().unwrap());
        let mut xprop = Command::new("xprop");
        xprop.args([
            "-display",
            &display,
            "-root",
            "-f",
            "RESOURCE_MANAGER",
            "8s",
        ]);
        xprop.args(["-set", "RESOURCE_MANAGER", "Xft.dpi: 192"]);
        assert!(xprop.status().unwrap().success());
        game.env("DISPLAY", display);
    };
    apart_with(prepare, || {
        let mut frames = 0;
        let draw = move |cx: &mut Draw<'_>| {
            frames += 1;
            if frames == 1 {
                xdotool("mousemove --window %1 50 150");
            } else if frames == 60 {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("shot.png");
                cx.canvas.rect([10.25, 40.0], [0.5, 80.0], Color::WHITE);
                cx.save_screenshot(&path).unwrap();
                let rows = read_screenshot(&path);
                assert_eq!((rows[0].len(), rows.len()), (200, 160));
                assert_eq!(rows[159][19..22], [[0; 3], [255; 3], [0; 3]]);
                cx.window.quit();
            }
        };
        let pointer = Rc::new(RefCell::new(None));
        let seen = Rc::clone(&pointer);
        let game = game(move |cx| *seen.borrow_mut() = cx.input.pointer(), draw);
        let config = Config::new("kumiki-test", [100, 80]).voices(0);
        run(config, |_| Ok(game)).unwrap();
        assert_eq!(*pointer.borrow(), Some([25.0, 75.0]));
    });
}

#[test]
#[ignore = "needs a display and xdotool"]
fn closing_the_window_lets_the_game_finish() {
    struct Closed(u32);
    impl Game for Closed {
        fn tick(&mut self, _: &mut Tick<'_>) {
            self.0 += 1;
            assert!(self.0 < 600, "the window did not close");
            if self.0 == 1 {
                // As the close button does. miniquad acts on it at the next event.
                macroquad::miniquad::window::request_quit();
                xdotool("key z");
            }
        }
        fn draw(&mut self, _: &mut Draw<'_>) {}
        fn finish(
            &mut self,
            _: &mut Saves,
        ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
            Err("the recording was lost".into())
        }
    }
    apart(|| {
        let error = run(config(), |_| Ok(Closed(0))).unwrap_err();
        assert_eq!(error.to_string(), "the recording was lost");
    });
}

#[test]
#[ignore = "needs a display"]
fn no_frame_allocates_but_the_one_in_which_the_game_does() {
    apart(|| {
        let seen = Rc::new(RefCell::new(Vec::with_capacity(64)));
        let frames = Rc::clone(&seen);
        let draw = move |cx: &mut Draw<'_>| {
            let mut frames = frames.borrow_mut();
            frames.push(cx.window.stats());
            let n = frames.len();
            for layer in [2, 0, 1] {
                cx.canvas.set_layer(Layer(layer));
                cx.canvas
                    .sprite(Sprite::new(ImageId(0), [9.0; 2], [9.0; 2]));
                cx.canvas.circle([50.0; 2], n as f32, Color::WHITE);
                let text = cx.frame.format(format_args!("frame {n} 組"));
                cx.canvas.text(text, [0.0; 2], TextStyle::new(n as f32));
            }
            match n {
                10 => cx.window.set_fullscreen(true),
                20 => drop(std::hint::black_box(Box::new(1))),
                40 => cx.window.quit(),
                _ => (),
            }
        };
        run(config(), |setup| {
            setup
                .canvas
                .load_image(ImageId(0), ImageData::png(&png([1, 1], &[[255; 4]])))?;
            Ok(game(|_| (), draw))
        })
        .unwrap();

        let seen = seen.borrow();
        let ours: Vec<_> = seen.iter().map(|stats| stats.allocations).collect();
        assert_eq!(ours, Vec::from_iter((0..40).map(|n| u64::from(n == 20))));
        assert!(seen.iter().any(|stats| stats.macroquad_allocations > 0));
    });
}
