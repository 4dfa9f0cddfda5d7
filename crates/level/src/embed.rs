//! A folder of assets inside the binary.

use include_dir::Dir;

use crate::Source;

/// A [`Source`] that holds a folder and all the folders inside it, read when the game is compiled.
///
/// ```
/// use kumiki_level::embed;
///
/// let assets = embed!("$CARGO_MANIFEST_DIR/examples");
/// assert!(assets.bytes("inspect.rs").is_ok());
/// ```
///
/// Cargo cannot tell when a file is added to the folder, so give the game this `build.rs`:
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
        // The code that `include_dir!` writes names its crate.
        use $crate::__include_dir as include_dir;
        static FOLDER: include_dir::Dir<'static> = include_dir::include_dir!($folder);
        $crate::Source::from(&FOLDER)
    }};
}

/// Every file in the folder, at any depth, for a game that calls `include_dir!` itself.
impl From<&'static Dir<'static>> for Source {
    fn from(folder: &'static Dir<'static>) -> Self {
        let (mut folders, mut files) = (vec![folder], Vec::new());
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().map(|file| (file.path(), file.contents())));
        }
        Self::embedded(files)
    }
}
