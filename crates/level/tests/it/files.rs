use std::path::{Path, PathBuf};

use kumiki_level::{Level, Map, Prefabs, Source};

use crate::game::*;

/// The map, and the fingerprints of the prefabs and the level.
fn load(source: &Source, folder: &Path) -> (Map, u64, u64) {
    let prefabs = Prefabs::load(source, folder.join("prefabs"), &catalog());
    let level = Level::load(source, folder.join(STAGE), prefabs.partial());
    assert_problems(&prefabs, &[]);
    assert_problems(&level, &[]);
    let map = Map::load(source, folder.join(STAGE)).into_result().unwrap();
    (map, prefabs.fingerprint(), level.fingerprint())
}

fn load_embedded(files: &[(&str, String)]) -> (Map, u64, u64) {
    load(&embed(files), Path::new(""))
}

#[test]
fn a_windows_copy_on_disk_is_the_same_as_the_embedded_one() {
    let folder = tempfile::Builder::new().prefix("組木 é").tempdir().unwrap();
    let mut files = fixtures();
    files
        .iter_mut()
        .for_each(|(_, text)| *text = format!("\u{feff}{}", text.replace('\n', "\r\n")));
    write(folder.path(), &files);
    assert_eq!(
        load(&Source::disk(), folder.path()),
        load_embedded(&fixtures())
    );
}

#[test]
fn references_start_at_the_file_and_not_at_the_working_directory() {
    let relative = Path::new("./tests/it/../fixtures");
    assert_eq!(load(&Source::disk(), relative), load_embedded(&fixtures()));
}

#[test]
fn an_edit_to_any_file_changes_a_fingerprint() {
    let (_, prefabs, level) = load_embedded(&fixtures());
    for index in 0..fixtures().len() {
        let mut files = fixtures();
        files[index].1.push('\n');
        let (_, new_prefabs, new_level) = load_embedded(&files);
        assert!(
            (new_prefabs != prefabs) ^ (new_level != level),
            "{}",
            files[index].0
        );
    }
}

#[test]
fn the_fingerprint_is_fixed_because_recordings_keep_it() {
    assert_eq!(
        prefabs("[prefab.rock]\n").fingerprint(),
        0x4816_b57d_3d57_c8ad
    );
}

#[test]
fn a_failed_load_lists_the_files_that_it_read_and_those_that_it_missed() {
    let mut files = fixtures();
    files.retain(|(name, _)| *name != "templates/wingman.tx");
    let loaded = Map::load(&embed(&files), STAGE);
    assert_eq!(loaded.problems().len(), 1);
    let expected = [
        STAGE,
        "levels/../tilesets/things.tsx",
        "levels/../templates/boulder.tx",
        "levels/../templates/wingman.tx",
    ];
    assert_eq!(loaded.files(), expected.map(PathBuf::from));
}

#[test]
fn a_prefab_folder_is_read_to_any_depth_without_editors_leftovers() {
    let files = [
        ("p/b.TOML", "[prefab.b]"),
        ("p/a/a.toml", "[prefab.a]"),
        ("p/.#b.toml", "locked"),
        ("p/b.toml~", "old"),
        ("p/.history/b.toml", "older"),
        ("p/notes.txt", "hello"),
        ("pp/c.toml", "elsewhere"),
    ];
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &files);
    for (source, root) in [
        (Source::disk(), folder.path()),
        (embed(&files), Path::new(".")),
    ] {
        let loaded = Prefabs::load(&source, root.join("p"), &catalog());
        assert_eq!(
            loaded.files(),
            ["p", "p/a/a.toml", "p/b.TOML"].map(|name| root.join(name))
        );
        assert_eq!(loaded.into_result().unwrap().len(), 2);
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let source = embed(&[("p/notes.txt", &b""[..]), ("latin.toml", b"\n# caf\xe9")]);
    let load = |path| Prefabs::load(&source, path, &catalog());
    assert_problems(&load("p"), &["p: the folder has no .toml files"]);
    assert_problems(&load("q"), &["q: cannot be read"]);
    assert_problems(
        &load("latin.toml"),
        &["latin.toml: cannot be read: it is not UTF-8 text"],
    );
    assert_problems(
        &Map::load(&Source::disk(), "tests"),
        &["tests: cannot be read: it is not a file"],
    );
}

#[test]
#[cfg(feature = "embed")]
fn a_folder_is_embedded_with_the_folders_inside_it() {
    let source = kumiki_level::embed!("$CARGO_MANIFEST_DIR/tests");
    assert_eq!(
        load(&source, Path::new("fixtures")),
        load_embedded(&fixtures())
    );
    assert!(
        source
            .bytes("fixtures/levels/../tilesets/things.tsx")
            .is_ok()
    );
    assert!(source.bytes("fixtures/absent.png").is_err());
}
