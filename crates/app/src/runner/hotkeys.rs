//! The runner's own actions. They have high numbers, out of the game's way.

use kumiki_menu::MenuActions;
use kumiki_services::{Action, Bindings, Key};

pub(super) const PAUSE: Action = Action(220);
pub(super) const NEW_GAME: Action = Action(221);
pub(super) const CONTINUE: Action = Action(222);
pub(super) const QUIT: Action = Action(223);
pub(super) const STEP: Action = Action(224);
pub(super) const MUTE: Action = Action(225);
pub(super) const FULL_SCREEN: Action = Action(226);
pub(super) const QUICK_SAVE: Action = Action(227);
pub(super) const QUICK_LOAD: Action = Action(228);
pub(super) const MENU: MenuActions = MenuActions::starting_at(Action(232));

/// The keys of the menus, the inspector and the shortcuts. A shortcut gives way to a key that one of
/// the `players` plays with.
pub(super) fn bindings(players: &[Bindings]) -> Bindings {
    use Key::*;
    let shortcuts: [(Action, &[Key]); 9] = [
        (PAUSE, &[Escape, P, PadStart]),
        (NEW_GAME, &[R]),
        (CONTINUE, &[C]),
        (QUIT, &[Q]),
        (STEP, &[N]),
        (MUTE, &[M]),
        (FULL_SCREEN, &[F, F11]),
        // A browser keeps F5 for reloading the page.
        (QUICK_SAVE, &[F6]),
        (QUICK_LOAD, &[F9]),
    ];
    let is_played_with = |key: &Key| {
        let has = |own: &Bindings| own.targets().any(|target| own.keys(target).contains(key));
        players.iter().any(has)
    };
    // With no way to pause, a player could never reach the options to undo that.
    let stays = |key: &Key| matches!(key, Escape | PadStart) || !is_played_with(key);

    let mut bindings = MENU.bindings();
    for (action, keys) in shortcuts {
        bindings.bind(action, &Vec::from_iter(keys.iter().copied().filter(stays)));
    }
    let inspector = [F1, F2, F3, Comma, Period, Enter, MouseLeft];
    for (action, key) in kumiki_inspect::ACTIONS.into_iter().zip(inspector) {
        bindings.bind(action, &[key]);
    }
    bindings.bind(kumiki_inspect::ACCEPT, &[Enter, NumpadEnter]);
    bindings.bind(kumiki_inspect::CANCEL, &[Escape]);
    bindings
}
