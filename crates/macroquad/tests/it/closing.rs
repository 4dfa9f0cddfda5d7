//! The game's chances to save: a loss of focus, and a signal.

use std::cell::RefCell;
use std::error::Error;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::{env, process, thread};

use kumiki_macroquad::{Draw, Game, Saves, Suspend, Tick, run};
use kumiki_services::Input;

use crate::harness::{apart, config, game};
use crate::running::xdotool;

/// Runs `act` in each tick, and notes what it is told.
struct Witness<F> {
    ticks: u32,
    act: F,
    told: Rc<RefCell<Vec<&'static str>>>,
}

impl<F: FnMut(u32, &mut Tick<'_>)> Game for Witness<F> {
    fn tick(&mut self, cx: &mut Tick<'_>) {
        self.ticks += 1;
        assert!(self.ticks < 600, "the game did not end");
        self.told
            .borrow_mut()
            .extend(cx.input.lost_focus().then_some("lost focus"));
        (self.act)(self.ticks, cx);
    }
    fn draw(&mut self, _: &mut Draw<'_>) {}
    fn suspend(&mut self, _: &mut Suspend<'_>) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.told.borrow_mut().push("suspend");
        Ok(())
    }
    fn finish(&mut self, _: &mut Saves) -> Result<(), Box<dyn Error + Send + Sync>> {
        self.told.borrow_mut().push("finish");
        Ok(())
    }
}

fn witness(act: impl FnMut(u32, &mut Tick<'_>) + 'static) -> Vec<&'static str> {
    let told = Rc::default();
    let game = Witness {
        ticks: 0,
        act,
        told: Rc::clone(&told),
    };
    run(config().window_size([48, 64]), |_| Ok(game)).unwrap();
    told.take()
}

fn signal_self(name: &str) {
    let kill = format!("kill -{name} {}", process::id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

fn show_again() {
    let back = "search --name ^kumiki-test$ windowmap --sync windowfocus --sync";
    let status = Command::new("xdotool").args(back.split(' ')).status();
    assert!(status.unwrap().success());
}

fn finishes_on(signal: &'static str) {
    apart(|| {
        // Twice, as `timeout` sends it.
        let told = witness(move |tick, _| {
            if tick == 1 {
                (0..2).for_each(|_| signal_self(signal));
                // Another thread may get the second, and must handle it before the game is over.
                thread::sleep(std::time::Duration::from_millis(500));
            }
        });
        assert_eq!(told, ["suspend", "finish"]);
    });
}

#[test]
#[ignore = "needs a display"]
fn sigint_lets_the_game_save_and_finish() {
    finishes_on("INT");
}

#[test]
#[ignore = "needs a display"]
fn sigterm_lets_the_game_save_and_finish() {
    finishes_on("TERM");
}

#[test]
#[ignore = "needs a display"]
fn a_signal_still_ends_a_game_that_is_stuck_and_a_program_that_outlives_its_window() {
    let hang = || {
        signal_self("TERM");
        thread::sleep(std::time::Duration::from_secs(20));
    };
    match env::var("HANG").as_deref() {
        Ok("in a tick") => _ = witness(move |_, cx| (hang(), cx.window.quit()).1),
        Ok(_) => (witness(|_, cx| cx.window.quit()), hang()).1,
        Err(_) => {
            for place in ["in a tick", "afterwards"] {
                let mut game = Command::new(env::current_exe().unwrap());
                game.args([thread::current().name().unwrap(), "--exact", "--ignored"]);
                let status = game.env("HANG", place).stdout(Stdio::null()).status();
                assert_eq!(status.unwrap().signal(), Some(15), "{place}");
            }
        }
    }
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_loss_of_focus_is_told_once_and_the_focus_comes_back() {
    apart(|| {
        let told = witness(|tick, cx| match tick {
            1 => xdotool("windowunmap --sync"),
            30 => {
                assert!(!cx.input.has_focus());
                show_again();
            }
            60 => {
                assert!(cx.input.has_focus());
                cx.window.quit();
            }
            _ => {}
        });
        assert_eq!(told, ["suspend", "lost focus", "suspend", "finish"]);
    });
}

#[test]
#[ignore = "needs a display and xdotool"]
fn a_game_that_asks_for_it_runs_no_tick_without_the_focus() {
    apart(|| {
        let (mut ticks, mut frames) = (0, 0);
        let tick = move |cx: &mut Tick<'_>| {
            ticks += 1;
            assert!(cx.input.has_focus() && ticks < 600);
            if cx.input.lost_focus() {
                cx.window.quit();
            }
        };
        let draw = move |_: &mut Draw<'_>| {
            frames += 1;
            match frames {
                1 => xdotool("windowunmap --sync"),
                30 => show_again(),
                _ => {}
            }
        };
        let config = config().window_size([48, 64]).pause_without_focus(true);
        run(config, move |_| Ok(game(tick, draw))).unwrap();
    });
}

#[test]
#[ignore = "needs a display and xdotool"]
fn going_full_screen_is_no_loss_of_focus() {
    apart(|| {
        let told = witness(|tick, cx| match tick {
            1 => xdotool("sleep 0"),
            10 => cx.window.set_fullscreen(true),
            // As a window manager would, once the window is shown again.
            20 => xdotool("sleep 0"),
            120 => cx.window.quit(),
            _ => {}
        });
        assert_eq!(told, ["suspend", "finish"]);
    });
}
