//! Opens the window, and brings the outcome back out of macroquad.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use macroquad::miniquad::conf::{Conf, Platform};

use crate::{Config, Error, Game, Setup, game_loop};

static OPENED: AtomicBool = AtomicBool::new(false);

/// Opens a window, makes the game with `setup`, and runs it until it quits, the window is closed,
/// or SIGINT or SIGTERM comes.
///
/// Call it from the main thread, which macOS insists on. On the web it returns once `setup` has
/// been scheduled, the browser runs the game from then on, and an error or a panic is shown on
/// the page.
///
/// A process can open one window, once. If the game has not quit five seconds after a signal, the
/// signal ends it. With `panic = "abort"`, a missing display is a panic and not an error.
///
/// # Errors
/// [`Error::NoDisplay`] if no window can be opened, in which case `setup` is not called; whatever
/// `setup` or [`Game::finish`] returns; and the other cases of [`Error`].
pub fn run<G, F>(config: Config, setup: F) -> Result<(), Error>
where
    G: Game + 'static,
    F: FnOnce(&mut Setup<'_>) -> Result<G, Box<dyn std::error::Error + Send + Sync>> + 'static,
{
    #[cfg(target_arch = "wasm32")]
    check_page(&config).inspect_err(|error| crate::web::fail(&error.to_string()))?;
    config.check()?;
    if OPENED.load(Ordering::Relaxed) {
        return Err(Error::SecondWindow);
    }
    let conf = Conf {
        window_title: config.title.clone(),
        window_width: config.window_size[0].into(),
        window_height: config.window_size[1].into(),
        high_dpi: true,
        icon: None,
        platform: Platform {
            linux_wm_class: crate::input::window_class(),
            ..Platform::default()
        },
        ..Conf::default()
    };
    let outcome = Rc::new(Cell::new(Ok(())));
    let report = Rc::clone(&outcome);
    open(conf, async move {
        OPENED.store(true, Ordering::Relaxed);
        // In place of miniquad's, which leaves the message out.
        #[cfg(target_arch = "wasm32")]
        std::panic::set_hook(Box::new(|panic| {
            crate::web::fail(&format!("The game has crashed: {panic}"));
        }));
        let result = game_loop::play(config, setup).await;
        #[cfg(target_arch = "wasm32")]
        match &result {
            Ok(()) => crate::web::stop("The game has ended."),
            Err(error) => crate::web::fail(&format!("The game has stopped: {error}")),
        }
        report.set(result);
    })?;
    outcome.replace(Ok(()))
}

#[cfg(target_arch = "wasm32")]
fn check_page(config: &Config) -> Result<(), Error> {
    if !crate::web::has_script() {
        let problem = "the page must load the kumiki.js of this version of kumiki-macroquad";
        return Err(Error::Config { problem });
    }
    config.check()
}

/// miniquad panics when it cannot open a window, so until the game starts, a panic on this thread
/// is kept off standard error and becomes an `Err`. From then on panics are the game's own.
#[cfg(panic = "unwind")]
fn open(conf: Conf, game: impl Future<Output = ()> + 'static) -> Result<(), Error> {
    use std::panic::{self, AssertUnwindSafe};

    thread_local!(static OPENING: Cell<bool> = const { Cell::new(false) });
    let hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !OPENING.get() {
            hook(info);
        }
    }));

    OPENING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async {
            OPENING.set(false);
            game.await;
        });
    }));
    match (result, OPENING.replace(false)) {
        (Ok(()), _) => Ok(()),
        (Err(panic), false) => panic::resume_unwind(panic),
        (Err(panic), true) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied());
            Err(Error::NoDisplay {
                cause: explain(message.unwrap_or("the window system refused")),
            })
        }
    }
}

#[cfg(panic = "unwind")]
fn explain(message: &str) -> String {
    // A machine with no display often lacks X11's libraries too, which miniquad meets first.
    match std::env::var_os("DISPLAY").filter(|name| !name.is_empty()) {
        None if cfg!(target_os = "linux") => "there is no display (DISPLAY is not set)".to_owned(),
        Some(name) if message.contains("XOpenDisplay") => {
            format!("the display {name:?} cannot be reached")
        }
        _ => format!(
            "the window system or OpenGL did not start ({})",
            message.replace('\n', " ")
        ),
    }
}

/// Where a panic cannot be caught, its message is all that the player will get, so it is left be.
#[cfg(not(panic = "unwind"))]
fn open(conf: Conf, game: impl Future<Output = ()> + 'static) -> Result<(), Error> {
    macroquad::Window::from_config(conf, game);
    Ok(())
}
