//! The functions that `js/kumiki.js` gives the game.

#![allow(
    unsafe_code,
    reason = "JavaScript is reached through an `extern` block"
)]

// SAFETY: The signatures are those in `js/kumiki.js`. The functions marked safe never write to
// the game's memory, and JavaScript checks the bounds of what they read.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    pub(crate) safe fn kumiki_seconds() -> f64;
    pub(crate) safe fn kumiki_is_fullscreen() -> u32;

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
    pub(crate) safe fn kumiki_audio_load(id: u32, frames: *const [i16; 2], len: usize, rate: u32);
    pub(crate) safe fn kumiki_audio_start(
        slot: usize,
        id: u32,
        left: f32,
        right: f32,
        looping: bool,
    );
    pub(crate) safe fn kumiki_audio_set_gains(slot: usize, left: f32, right: f32);
    pub(crate) safe fn kumiki_audio_stop(slot: usize);
    pub(crate) safe fn kumiki_audio_is_sounding(slot: usize) -> u32;
}

pub(crate) fn storage_read(key: &str, bytes: &mut [u8]) -> i32 {
    // SAFETY: It writes at most `bytes.len()` bytes, to `bytes`.
    unsafe { kumiki_storage_read(key.as_ptr(), key.len(), bytes.as_mut_ptr(), bytes.len()) }
}

/// macroquad's loader holds this against the script's `version`, and complains if they differ.
// SAFETY: No other symbol has this name.
#[unsafe(no_mangle)]
extern "C" fn kumiki_crate_version() -> u32 {
    1
}
