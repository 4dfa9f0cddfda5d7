//! The keys that an action or an axis has if its game names none.

use kumiki_services::Key::{self, *};

const PAD_ACTIONS: [Key; 8] = [
    PadSouth,
    PadWest,
    PadEast,
    PadNorth,
    PadRightBumper,
    PadLeftBumper,
    PadRightTrigger,
    PadLeftTrigger,
];

const ACTIONS_ALONE: [&[Key]; 8] = [
    &[Space, Z],
    &[X],
    &[C],
    &[V],
    &[LeftShift],
    &[Tab],
    &[E],
    &[B],
];

/// For each of the players who share a keyboard, near the keys that they steer with.
const ACTIONS_SHARED: [[Key; 4]; 4] = [
    [Space, LeftShift, E, Tab],
    [Enter, RightShift, Slash, Apostrophe],
    [U, O, H, Y],
    [Numpad0, Numpad7, Numpad9, Numpad1],
];

/// Left, right, up and down, for each player.
const STEERING: [[Key; 4]; 4] = [
    [A, D, W, S],
    [Left, Right, Up, Down],
    [J, L, I, K],
    [Numpad4, Numpad6, Numpad8, Numpad5],
];
const LEFT_STICK: [Key; 4] = [LeftStickLeft, LeftStickRight, LeftStickUp, LeftStickDown];
const RIGHT_STICK: [Key; 4] = [
    RightStickLeft,
    RightStickRight,
    RightStickUp,
    RightStickDown,
];
const D_PAD: [Key; 4] = [PadLeft, PadRight, PadUp, PadDown];

pub(super) fn of_action(action: usize, player: usize, players: usize) -> Vec<Key> {
    let mut keys = match players {
        1 => ACTIONS_ALONE
            .get(action)
            .map_or(vec![], |keys| keys.to_vec()),
        _ => Vec::from_iter(ACTIONS_SHARED[player].get(action).copied()),
    };
    keys.extend(PAD_ACTIONS.get(action));
    keys
}

/// The first two axes steer, and the next two aim. `side` is 0 for the negative one.
pub(super) fn of_axis(axis: usize, side: usize, player: usize, players: usize) -> Vec<Key> {
    let [wasd, arrows, ijkl, _] = STEERING;
    let sets: &[[Key; 4]] = match (axis / 2, players) {
        (0, 1) => &[arrows, wasd, LEFT_STICK, D_PAD],
        (0, _) => &[STEERING[player], LEFT_STICK, D_PAD],
        (1, 1) => &[ijkl, RIGHT_STICK],
        (1, _) => &[RIGHT_STICK],
        _ => &[],
    };
    Vec::from_iter(sets.iter().map(|set| set[axis % 2 * 2 + side]))
}
