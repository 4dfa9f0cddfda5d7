//! A panic leaves a recording: a file on the desktop, and a download on a page.

use std::cell::RefCell;
use std::panic;

use kumiki_app::{Playable, Runner};
use kumiki_macroquad::Saves;
use kumiki_replay::{CrashLog, GameError};

/// Writes the recording, and gives its place.
type Record = Box<dyn FnOnce() -> Result<String, GameError>>;

thread_local! {
    static RECORD: RefCell<Option<Record>> = const { RefCell::new(None) };
    static RECORDED: RefCell<Option<Result<String, String>>> = const { RefCell::new(None) };
}

/// Makes the first panic on this thread leave a recording. A hook does that, since a page cannot unwind.
pub(crate) fn prepare<G: Playable>(runner: &mut Runner<G>, saves: Saves) {
    let log = runner.keep_crash_log();
    RECORD.set(Some(Box::new(move || record(&*log.try_borrow()?, &saves))));
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if let Ok(Some(record)) = RECORD.try_with(RefCell::take) {
            let recorded = record().map_err(|error| error.to_string());
            crate::logging::tell(format_args!(
                "{}",
                match &recorded {
                    Ok(place) =>
                        format!("the game has panicked, and a recording of that is in {place}"),
                    Err(cause) =>
                        format!("the game has panicked, and that was not recorded: {cause}"),
                }
            ));
            RECORDED.set(Some(recorded));
        }
        usual(panic);
    }));
}

/// Tells the player, in the window, of a panic that has been caught.
pub(crate) fn show<G: Playable>(runner: &mut Runner<G>) {
    if let Some(recorded) = RECORDED.take() {
        runner.show_crash(recorded.as_deref().map_err(String::as_str));
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn record<G: Playable>(log: &CrashLog<G>, saves: &Saves) -> Result<String, GameError> {
    let folder = saves.folder().ok_or("the user has no home folder")?;
    std::fs::create_dir_all(folder)?;
    let mut named = tempfile::Builder::new();
    let file = named
        .prefix("crash-")
        .suffix(".kumiki")
        .tempfile_in(folder)?;
    log.write(file.reopen()?)?;
    Ok(file.keep()?.1.display().to_string())
}

#[cfg(target_arch = "wasm32")]
fn record<G: Playable>(log: &CrashLog<G>, _: &Saves) -> Result<String, GameError> {
    log.write(kumiki_macroquad::Download::new("crash.kumiki"))?;
    Ok("the download that the page offers".to_owned())
}
