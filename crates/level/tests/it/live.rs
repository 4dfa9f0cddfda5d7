use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use kumiki_level::{Live, Loaded, Map, Reload, Source};

fn map(objects: &str) -> String {
    format!(
        "<map width='1' height='1' tilewidth='8' tileheight='8'><objectgroup>{objects}</objectgroup></map>"
    )
}

fn count_objects(source: &Source, path: &Path) -> Loaded<usize> {
    Map::load(source, path).map(|map| map.objects.len())
}

/// Saves a file, and polls as a game would. Some systems report one save several times.
#[track_caller]
fn save(live: &mut Live<usize>, path: &Path, text: &str, expected: impl Fn(&Reload) -> bool) {
    let draft = path.with_extension("draft");
    fs::write(&draft, text).unwrap();
    fs::rename(draft, path).unwrap();
    assert!((0..3000).any(|_| {
        sleep(Duration::from_millis(10));
        live.poll().is_some_and(|reload| expected(&reload))
    }));
}

#[test]
fn a_bad_save_keeps_the_data_and_shows_its_errors_until_a_good_one() {
    let folder = tempfile::tempdir().unwrap();
    let [room, template] = ["room.tmx", "new.tx"].map(|name| folder.path().join(name));
    let first = map("<object id='1'/>");
    fs::write(&room, &first).unwrap();
    let path = room.clone();
    let mut live = Live::new(move || count_objects(&Source::disk(), &path)).unwrap();
    let (fingerprint, refused) = (live.fingerprint(), |r: &_| matches!(r, Reload::Refused(_)));

    save(&mut live, &room, "<map", refused);
    assert_eq!((*live.get(), live.fingerprint()), (1, fingerprint));
    assert!(live.errors().unwrap().contains("room.tmx:1"));
    save(&mut live, &room, &first, |r| *r == Reload::Same);
    assert_eq!(live.errors(), None);

    // The file that mends it is one that only the bad load named.
    let second = map("<object id='1'/><object id='2' template='new.tx'/>");
    save(&mut live, &room, &second, refused);
    assert!(live.errors().unwrap().contains("new.tx"));
    let text = "<template><object/></template>";
    save(&mut live, &template, text, |r| *r == Reload::Changed);
    assert_eq!((*live.get(), live.errors()), (2, None));
    assert_ne!(live.fingerprint(), fingerprint);
}

#[test]
fn a_bad_first_load_is_an_error() {
    let source = Source::embedded([("a.tmx", b"")]);
    let live = Live::new(move || count_objects(&source, "a.tmx".as_ref()));
    assert_eq!(live.unwrap_err().to_string(), "a.tmx: the file is empty");
}

#[test]
fn an_embedded_file_is_not_watched_and_polling_does_not_allocate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("room.tmx");
    let (source, namesake) = (
        Source::embedded([(&path, map("").into_bytes())]),
        path.clone(),
    );
    let mut live = Live::new(move || count_objects(&source, &path)).unwrap();
    fs::write(namesake, "").unwrap();
    sleep(Duration::from_millis(300));
    assert_eq!(kumiki_heap::assert_none(|| live.poll()), None);
}

#[test]
fn a_game_adds_files_of_its_own_and_only_text_enters_the_fingerprint() {
    let folder = tempfile::tempdir().unwrap();
    let [lines, voice] = ["lines.txt", "voice.ogg"].map(|name| folder.path().join(name));
    fs::write(&lines, "Hello").unwrap();
    let source = Source::folder(folder.path());
    let load = move || {
        let lines = Loaded::text(&source, "lines.txt").map(|text| text.len());
        lines.watching(&source, "voice.ogg")
    };
    let mut live = Live::new(load).unwrap();
    save(&mut live, &voice, "la", |r| *r == Reload::Same);
    save(&mut live, &lines, "Hello there", |r| *r == Reload::Changed);
    assert_eq!(*live.get(), 11);
}
