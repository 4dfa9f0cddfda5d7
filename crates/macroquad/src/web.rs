//! The functions that `js/kumiki.js` gives the game.

#![allow(
    unsafe_code,
    reason = "JavaScript is reached through an `extern` block"
)]

// SAFETY: The signatures are those in `js/kumiki.js`. The functions marked safe never write to
// the game's memory, and JavaScript checks the bounds of what they read.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// macroquad's loader makes a function that the page lacks give 0.
    safe fn kumiki_script_version() -> u32;
    safe fn kumiki_stop(reason: *const u8, len: usize);
    pub(crate) safe fn kumiki_seconds() -> f64;
    pub(crate) safe fn kumiki_has_fullscreen() -> u32;
    pub(crate) safe fn kumiki_is_fullscreen() -> u32;
    pub(crate) safe fn kumiki_set_fullscreen(fullscreen: bool);
    /// Tells the page that the game has just saved, so that it may say so.
    pub(crate) safe fn kumiki_saved();
    /// Gives the page a file to offer when the game has stopped.
    pub(crate) safe fn kumiki_offer(name: *const u8, name_len: usize, bytes: *const u8, len: usize);

    pub(crate) safe fn kumiki_set_typing(typing: bool);
    /// Queues an event for each change since the last call.
    pub(crate) safe fn kumiki_poll_gamepads();
    /// Gives 0 if the queue is empty.
    fn kumiki_next_event(event: *mut [f32; 4]) -> u32;
    /// The length of the next name or contents of a dropped file: -1 for none, -2 if unreadable.
    safe fn kumiki_dropped_length() -> i32;
    fn kumiki_dropped_take(bytes: *mut u8, len: usize);

    // Each gives -2 on failure.
    /// Gives the item's length, or -1 if there is none. Fills `bytes` only if it has that length.
    fn kumiki_storage_read(key: *const u8, key_len: usize, bytes: *mut u8, len: usize) -> i32;
    pub(crate) safe fn kumiki_storage_write(
        key: *const u8,
        key_len: usize,
        bytes: *const u8,
        len: usize,
    ) -> i32;
    pub(crate) safe fn kumiki_storage_remove(key: *const u8, key_len: usize) -> i32;
}

// SAFETY: As above.
#[cfg(feature = "sound")]
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Gives 0 if the browser has no Web Audio.
    pub(crate) safe fn kumiki_audio_open() -> u32;
    pub(crate) safe fn kumiki_audio_load(id: u32, frames: *const [i16; 2], len: usize, rate: u32);
    /// `files` has the address and the length of each.
    pub(crate) safe fn kumiki_audio_decode(
        id: u32,
        files: *const [usize; 2],
        len: usize,
        music: bool,
    );
    pub(crate) safe fn kumiki_audio_set_repeat(id: u32, start: f64, end: f64);
    pub(crate) safe fn kumiki_audio_unload(id: u32);
    /// 0 while it is being decoded, 1 when it is ready, and 2 if it failed.
    pub(crate) safe fn kumiki_audio_status(id: u32) -> u32;
    pub(crate) safe fn kumiki_audio_start(
        slot: usize,
        id: u32,
        left: f32,
        right: f32,
        volume: f32,
        fade_in: f32,
        pitch: f32,
        looping: bool,
    );
    pub(crate) safe fn kumiki_audio_set_gains(slot: usize, left: f32, right: f32);
    pub(crate) safe fn kumiki_audio_set_pitch(slot: usize, pitch: f32);
    pub(crate) safe fn kumiki_audio_fade(slot: usize, volume: f32, seconds: f32);
    pub(crate) safe fn kumiki_audio_stop(slot: usize, seconds: f32);
    pub(crate) safe fn kumiki_audio_set_paused(paused: bool);
    pub(crate) safe fn kumiki_audio_is_sounding(slot: usize) -> u32;
}

/// Whether the page has the `kumiki.js` that goes with this crate.
pub(crate) fn has_script() -> bool {
    kumiki_script_version() == kumiki_crate_version()
}

/// Ends the frames and the sound, and shows the player why.
pub(crate) fn stop(reason: &str) {
    kumiki_stop(reason.as_ptr(), reason.len());
}

/// As [`stop`], with a line in the console too.
pub(crate) fn fail(reason: &str) {
    macroquad::logging::error!("{}", reason);
    stop(reason);
}

pub(crate) fn next_event() -> Option<[f32; 4]> {
    let mut event = [0.0; 4];
    // SAFETY: It writes four numbers at most, to `event`.
    (unsafe { kumiki_next_event(&mut event) } != 0).then_some(event)
}

/// The name of a dropped file, and at the next call its contents, which may be unreadable.
pub(crate) fn take_dropped() -> Option<Option<Vec<u8>>> {
    let length = Some(kumiki_dropped_length()).filter(|&length| length != -1)?;
    let mut bytes = vec![0; length.max(0) as usize];
    // SAFETY: It writes at most `bytes.len()` bytes, to `bytes`.
    unsafe { kumiki_dropped_take(bytes.as_mut_ptr(), bytes.len()) };
    Some((length >= 0).then_some(bytes))
}

pub(crate) fn storage_read(key: &str, bytes: &mut [u8]) -> i32 {
    // SAFETY: It writes at most `bytes.len()` bytes, to `bytes`.
    unsafe { kumiki_storage_read(key.as_ptr(), key.len(), bytes.as_mut_ptr(), bytes.len()) }
}

/// macroquad's loader holds this against the script's `version`, and complains if they differ.
// SAFETY: No other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn kumiki_crate_version() -> u32 {
    3
}
