use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use kumiki_level::{ChangeKind, Level, Prefabs, Source, Watcher};

use crate::game::*;

/// Polls as a game would, for some frames.
fn changes_within(watcher: &mut Watcher, frames: u32) -> bool {
    (0..frames).any(|_| {
        sleep(Duration::from_millis(10));
        !watcher.changes().is_empty()
    })
}

/// Waits until nothing more is reported.
fn drain(watcher: &mut Watcher) {
    while changes_within(watcher, 25) {}
}

#[track_caller]
fn assert_noticed(watcher: &mut Watcher, edit: impl FnOnce()) {
    drain(watcher);
    edit();
    assert!(changes_within(watcher, 3000));
}

fn files(folder: &Path) -> Vec<std::path::PathBuf> {
    let prefabs = Prefabs::load(&Source::disk(), folder.join("prefabs"), &catalog());
    let level = Level::load(&Source::disk(), folder.join(STAGE), prefabs.partial());
    [prefabs.files(), level.files()].concat()
}

fn watched() -> (tempfile::TempDir, Watcher) {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), &fixtures());
    let watcher = Watcher::new(files(folder.path())).unwrap();
    (folder, watcher)
}

#[test]
fn saving_in_place_or_by_rename_is_noticed_again_and_again() {
    let (folder, mut watcher) = watched();
    let draft = folder.path().join("levels/draft");
    for name in [STAGE, "templates/boulder.tx"] {
        let file = folder.path().join(name);
        assert_noticed(&mut watcher, || {
            fs::write(&draft, "new").unwrap();
            fs::rename(&draft, &file).unwrap();
        });
        assert_noticed(&mut watcher, || fs::write(&file, "newer").unwrap());
    }
}

#[test]
fn files_that_come_to_a_prefab_folder_or_leave_it_are_noticed() {
    let (folder, mut watcher) = watched();
    let at = |name| folder.path().join(name);
    assert_noticed(&mut watcher, || {
        write(folder.path(), &[("prefabs/new.toml", "")])
    });
    assert_noticed(&mut watcher, || {
        write(folder.path(), &[("prefabs/more/new.toml", "")])
    });
    assert_noticed(&mut watcher, || {
        fs::write(at("prefabs/more/new.toml"), "#").unwrap()
    });
    assert_noticed(&mut watcher, || {
        fs::remove_file(at("prefabs/new.toml")).unwrap()
    });
    assert_noticed(&mut watcher, || {
        fs::rename(at("prefabs/more"), at("attic")).unwrap()
    });
}

#[test]
fn a_file_is_noticed_even_if_its_folder_is_made_later() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a/b/c.tx");
    let mut watcher = Watcher::new([&file]).unwrap();
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    assert_noticed(&mut watcher, || fs::write(&file, "").unwrap());
}

#[cfg(unix)]
#[test]
fn a_file_is_noticed_through_a_link() {
    let (folder, mut watcher) = watched();
    let (link, file) = (
        folder.path().join("link.tmx"),
        folder.path().join("levels/other.tmx"),
    );
    fs::write(&file, "").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    watcher.watch([link]).unwrap();
    assert_noticed(&mut watcher, || fs::write(&file, "new").unwrap());
}

#[test]
fn loading_and_other_files_are_no_change_and_polling_does_not_allocate() {
    let (folder, mut watcher) = watched();
    files(folder.path());
    write(
        folder.path(),
        &[
            ("levels/other.tmx", ""),
            ("prefabs/.things.toml.swp", ""),
            ("log", ""),
        ],
    );
    assert!(!kumiki_heap::assert_none(|| changes_within(
        &mut watcher,
        40
    )));
}

/// Polls until so many changes have come.
fn next_changes(watcher: &mut Watcher, count: usize) -> Vec<(String, ChangeKind)> {
    let polls = (0..3000).flat_map(|_| {
        sleep(Duration::from_millis(10));
        watcher.changes()
    });
    let mut changes = Vec::from_iter(polls.take(count));
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    let named = |path: &Path| path.to_string_lossy().replace('\\', "/");
    Vec::from_iter(
        changes
            .iter()
            .map(|change| (named(&change.path), change.kind)),
    )
}

#[test]
fn a_folder_says_which_of_its_files_were_added_changed_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    let first = [
        ("art/hero.png", "1"),
        ("old.ogg", ""),
        (".git/x", ""),
        ("a.tmx~", ""),
    ];
    write(folder.path(), &first);
    let source = Source::folder(folder.path());
    let listed = ["art/hero.png", "old.ogg"].map(Path::new);
    assert_eq!(source.files().unwrap(), listed);
    let embedded = Source::embedded(first.map(|(path, text)| (path, text.as_bytes())));
    assert_eq!(embedded.files().unwrap(), listed);
    assert_eq!(Watcher::of(&embedded).unwrap().changes(), []);

    let mut watcher = Watcher::of(&source).unwrap();
    write(
        folder.path(),
        &[
            ("art/hero.png", "22"),
            ("new/a.txt", ""),
            ("b.tiled-session", ""),
        ],
    );
    fs::remove_file(folder.path().join("old.ogg")).unwrap();
    let expected = [
        ("art/hero.png".to_owned(), ChangeKind::Changed),
        ("new/a.txt".to_owned(), ChangeKind::Added),
        ("old.ogg".to_owned(), ChangeKind::Removed),
    ];
    assert_eq!(next_changes(&mut watcher, 3), expected);
    assert_eq!(&*source.bytes("art/hero.png").unwrap(), b"22");
}

#[test]
fn a_save_that_changes_neither_length_nor_time_is_noticed_as_a_coarse_clock_needs() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.toml");
    fs::write(&file, "max = 1").unwrap();
    let time = fs::metadata(&file).unwrap().modified().unwrap();
    let mut watcher = Watcher::new([&file]).unwrap();
    let draft = folder.path().join("draft");
    fs::write(&draft, "max = 2").unwrap();
    let opened = fs::File::options().write(true).open(&draft);
    opened.unwrap().set_modified(time).unwrap();
    fs::rename(draft, file).unwrap();
    assert!(changes_within(&mut watcher, 3000));
}
