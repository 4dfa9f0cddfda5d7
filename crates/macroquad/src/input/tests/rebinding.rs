use kumiki_services::MemoryStorage;

use super::*;

const NEWER: Action = Action(0);

fn keys(controls: &Controls, action: Action) -> Vec<Key> {
    controls.keys(action).collect()
}

#[test]
fn the_next_key_is_told_once_and_a_repeat_is_not() {
    let mut controls = controls();
    let told = [true, true, false, true].map(|down| {
        controls.set_key(Key::K, down);
        controls.next_tick();
        controls.pressed_key()
    });
    assert_eq!(told, [Some(Key::K), None, None, Some(Key::K)]);
}

#[test]
fn every_key_is_stored_and_an_action_newer_than_the_save_keeps_its_own() {
    let (mut before, mut storage) = (controls(), MemoryStorage::new());
    before.bind(FIRE, Key::ALL);
    before.bind_axis(STEER, &[], &[Key::PadRight]);
    before.save_bindings(&mut storage, "keys").unwrap();

    let mut after = controls();
    after.bind(NEWER, &[Key::N]);
    after.load_bindings(&mut storage, "absent").unwrap();
    after.load_bindings(&mut storage, "keys").unwrap();
    assert_eq!(
        [keys(&after, FIRE), keys(&after, NEWER)],
        [Key::ALL, &[Key::N]]
    );
    assert_eq!(
        after.axis_keys(STEER).map(Vec::from_iter),
        [vec![], vec![Key::PadRight]]
    );
}

#[test]
fn format_1_opens_and_anything_else_changes_nothing() {
    let (mut controls, mut storage) = (controls(), MemoryStorage::new());
    let mut load = |text: &str| {
        storage.save("keys", text.as_bytes()).unwrap();
        let loaded = controls.load_bindings(&mut storage, "keys");
        (
            loaded.err().map(|error| error.to_string()),
            keys(&controls, FIRE),
        )
    };
    let bound = vec![Key::Digit1, Key::PadSouth];
    assert_eq!(
        load("kumiki-bindings 1\naction 2 Digit1 PadSouth\nnegative 1 A\n"),
        (None, bound.clone())
    );
    for (text, complaint) in [
        ("kumiki-bindings 3\naction 2 X\n", "newer version"),
        (
            "kumiki-bindings 1\naction 2 X\naction 3 Hyper\n",
            "`action 3 Hyper`",
        ),
        ("kumiki-bindings 1\naction 256 X\n", "`action 256 X`"),
    ] {
        let (error, keys) = load(text);
        assert!(error.unwrap().contains(complaint));
        assert_eq!(keys, bound);
    }
}
