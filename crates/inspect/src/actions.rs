//! The inspector's actions. They have the highest numbers, out of the game's way.

use kumiki_services::Action;

/// Drops what has been typed. Bind it to Esc.
pub const CANCEL: Action = Action(248);
/// Opens and closes the inspector.
pub const OPEN: Action = Action(249);
/// Pauses, or plays.
pub const PAUSE: Action = Action(250);
/// Hands the game to the player at the present tick.
pub const PLAY_ON: Action = Action(251);
/// Steps back.
pub const BACK: Action = Action(252);
/// Steps forward.
pub const FORWARD: Action = Action(253);
/// Sets the value that has been typed.
pub const ACCEPT: Action = Action(254);
/// Presses whatever is under the pointer.
pub const CLICK: Action = Action(255);

/// All but [`CANCEL`], to bind to F1, F2, F3, comma, full stop, Enter and the left mouse button.
pub const ACTIONS: [Action; 7] = [OPEN, PAUSE, PLAY_ON, BACK, FORWARD, ACCEPT, CLICK];
