//! The macro that gives a game its assets.

/// The [`Assets`](crate::Assets) in a folder.
///
/// A release build or a web build holds the files, so the game is one file to ship. Any other build
/// reads the folder, and loads a file again when it is saved.
///
/// Cargo cannot tell when a file is added, so a build that embeds needs this `build.rs`, and says so
/// if there is none:
///
/// ```no_run
/// fn main() {
///     println!("cargo::rerun-if-changed=assets");
/// }
/// ```
#[macro_export]
#[expect(clippy::needless_doctest_main)]
macro_rules! embed {
    ($folder:tt) => {{
        #[cfg(any(not(debug_assertions), target_arch = "wasm32"))]
        let assets = {
            const _: &str = env!(
                "OUT_DIR",
                "a file that is added to the assets would be left out of this build. Beside Cargo.toml, \
                 write a build.rs that holds: fn main() { println!(\"cargo::rerun-if-changed=assets\"); }"
            );
            $crate::Assets::new($crate::__embed!($folder))
        };
        #[cfg(not(any(not(debug_assertions), target_arch = "wasm32")))]
        let assets = $crate::Assets::folder(
            $folder.replace("$CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR")),
        );
        assets
    }};
}
