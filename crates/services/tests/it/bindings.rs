//! Bindings as an options screen uses them.

use kumiki_services::{
    Action, Axis, Bindings, BindingsError, Controller, Device, Input, Key, MemoryController,
    MemoryStorage, Storage, Target,
};

const JUMP: Action = Action(0);
const FIRE: Action = Action(1);
const WALK: Axis = Axis(0);

fn named(jump: Action, fire: Action) -> Bindings {
    let mut bindings = Bindings::new();
    bindings.bind(jump, &[Key::Space, Key::PadSouth]);
    bindings.bind(fire, &[Key::MouseLeft, Key::Escape, Key::PadWest]);
    bindings.bind_axis(WALK, &[Key::Left], &[Key::Right]);
    bindings.set_name(jump, "jump = 跳ぶ\n");
    bindings.set_name(fire, "fire");
    bindings
}

#[test]
fn a_prompt_names_the_keys_of_the_device_in_hand() {
    let bindings = named(JUMP, FIRE);
    let devices = [
        Device::Keyboard,
        Device::Mouse,
        Device::Gamepad,
        Device::Touch,
    ];
    let labels = devices.map(|device| bindings.labels(FIRE, device).to_string());
    assert_eq!(labels, ["Click, Esc", "Click, Esc", "X", ""]);
}

#[test]
fn players_conflict_over_the_keyboard_but_not_over_their_own_pads() {
    let mut players = [named(JUMP, FIRE), named(JUMP, FIRE)];
    let conflicts = |players: &[Bindings]| {
        let all = Bindings::conflicts(players, 1, JUMP);
        Vec::from_iter(all.map(|other| (other.player, other.target, other.key)))
    };
    assert_eq!(conflicts(&players), [(0, Target::Action(JUMP), Key::Space)]);
    players[1].rebind(JUMP, Key::J);
    assert_eq!(conflicts(&players), []);
    players[1].rebind(JUMP, Key::PadWest);
    assert_eq!(
        conflicts(&players),
        [(1, Target::Action(FIRE), Key::PadWest)]
    );
}

#[test]
fn stored_keys_follow_their_names_when_the_numbers_change_or_an_action_goes() {
    let (mut old, mut storage) = (named(JUMP, FIRE), MemoryStorage::new());
    old.bind(JUMP, &[Key::J]);
    old.bind(FIRE, &[]);
    old.bind(Target::Positive(WALK), &[Key::D]);
    old.set_name(Action(2), "gone");
    old.save(&mut storage, "keys").unwrap();

    let mut new = named(FIRE, JUMP);
    new.load(&mut storage, "keys").unwrap();
    assert_eq!([new.keys(FIRE), new.keys(JUMP)], [&[Key::J][..], &[]]);
    assert_eq!(new.keys(Target::Positive(WALK)), [Key::D]);
}

#[test]
fn format_1_loads_by_number_and_a_bad_line_changes_nothing() {
    let (mut bindings, mut storage) = (named(JUMP, FIRE), MemoryStorage::new());
    storage
        .save(
            "keys",
            b"kumiki-bindings 1\naction 0 Digit1 PadNorth\nnegative 0 A\n",
        )
        .unwrap();
    bindings.load(&mut storage, "keys").unwrap();
    assert_eq!(bindings.keys(JUMP), [Key::Digit1, Key::PadNorth]);

    let before = bindings.clone();
    storage
        .save(
            "keys",
            b"kumiki-bindings 2\naction 0 X\nnamed Hyper = fire\n",
        )
        .unwrap();
    let error = bindings.load(&mut storage, "keys");
    assert!(matches!(error, Err(BindingsError::BadLine(_))));
    assert_eq!(bindings, before);
}

#[test]
fn each_player_of_the_double_hears_the_keyboard_and_one_pad() {
    let mut anyone = MemoryController::new();
    let mut players = [0, 1].map(|number| anyone.player(number));
    for player in &mut players {
        player.set_bindings(&named(JUMP, FIRE));
    }
    anyone.set_pad_key(1, Key::PadSouth, true);
    anyone.set_key(Key::Left, true);
    let seen = players.each_ref().map(|player| {
        (
            player.pressed(JUMP),
            player.axis(WALK),
            player.has_gamepad(),
        )
    });
    assert_eq!(seen, [(false, -1.0, false), (true, -1.0, true)]);
    assert_eq!(
        (anyone.pressed_key(), anyone.held(JUMP)),
        (Some(Key::PadSouth), false)
    );
}
