use std::fs;

use kumiki_macroquad::Saves;
use kumiki_services::{Storage, StorageError, conformance};
use tempfile::tempdir;

#[test]
fn conforms_and_leaves_only_its_lock_behind() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("not/yet/made");
    conformance::storage(&mut Saves::in_folder(&folder)).unwrap();
    let left = fs::read_dir(folder).unwrap();
    let names = Vec::from_iter(left.map(|file| file.unwrap().file_name()));
    assert_eq!(names, ["lock"]);
}

#[test]
fn the_file_format_stays_readable() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("saved-best"),
        b"KMK1\x26\x39\xf4\xcb123456789",
    )
    .unwrap();
    let value = Saves::in_folder(folder.path()).load("best").unwrap();
    assert_eq!(value.unwrap(), b"123456789");
}

#[test]
fn any_cut_or_changed_byte_is_reported_once_and_the_file_kept() {
    let folder = tempdir().unwrap();
    let (mut saves, file) = (
        Saves::in_folder(folder.path()),
        folder.path().join("saved-best"),
    );
    saves.save("best", b"9000").unwrap();
    let whole = fs::read(&file).unwrap();

    let mut set_aside = Vec::new();
    for index in 0..whole.len() {
        let mut changed = whole.clone();
        changed[index] ^= 1;
        for damaged in [changed, whole[..index].to_vec()] {
            fs::write(&file, &damaged).unwrap();
            let Err(StorageError::Damaged { set_aside_at, .. }) = saves.load("best") else {
                panic!("{damaged:?} was not found to be damaged");
            };
            assert_eq!(saves.load("best").unwrap(), None);
            set_aside.push((set_aside_at, damaged));
        }
    }
    for (place, damaged) in set_aside {
        assert_eq!(fs::read(place).unwrap(), damaged);
    }
}

#[test]
fn saving_or_removing_does_not_destroy_a_damaged_file() {
    let folder = tempdir().unwrap();
    let (mut saves, at) = (Saves::in_folder(folder.path()), |name| {
        folder.path().join(name)
    });
    fs::write(at("saved-best"), "first").unwrap();
    saves.remove("best").unwrap();
    fs::write(at("saved-best"), "second").unwrap();
    saves.save("best", b"new").unwrap();

    assert_eq!(saves.load("best").unwrap().unwrap(), b"new");
    assert_eq!(fs::read(at("damaged-best.1")).unwrap(), b"first");
    assert_eq!(fs::read(at("damaged-best.2")).unwrap(), b"second");
}

#[test]
fn a_folder_that_cannot_be_used_is_named_in_the_error() {
    let parent = tempdir().unwrap();
    let blocked = parent.path().join("a-file");
    fs::write(&blocked, "").unwrap();
    let mut saves = Saves::in_folder(&blocked);
    while !saves.prepare(b"1") {
        std::thread::yield_now();
    }
    let error = saves.save("best", b"1").unwrap_err();
    assert!(error.to_string().contains("a-file"), "{error}");
}

#[test]
fn a_newer_format_is_refused_and_left_as_it_is() {
    let folder = tempdir().unwrap();
    let (mut saves, file) = (
        Saves::in_folder(folder.path()),
        folder.path().join("saved-best"),
    );
    for newer in ["KMK2", "KMK2 and whatever it holds"] {
        fs::write(&file, newer).unwrap();
        for result in [
            saves.load("best").map(drop),
            saves.save("best", b"1"),
            saves.remove("best"),
        ] {
            assert!(
                matches!(result, Err(StorageError::NewerFormat { .. })),
                "{result:?}"
            );
        }
        assert_eq!(fs::read_to_string(&file).unwrap(), newer);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_prepared_value_is_stored_only_by_saving_it_and_leaves_no_file_behind() {
    let folder = tempdir().unwrap();
    let mut saves = Saves::in_folder(folder.path());
    saves.save("best", b"first").unwrap();
    for (prepared, saved) in [("second", "second"), ("third", "fourth")] {
        let before = saves.load("best").unwrap();
        while !saves.prepare(prepared.as_bytes()) {
            std::thread::yield_now();
        }
        assert_eq!(saves.load("best").unwrap(), before);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

        saves.save("best", saved.as_bytes()).unwrap();
        assert_eq!(saves.load("best").unwrap().unwrap(), saved.as_bytes());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
