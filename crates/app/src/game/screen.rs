//! The standard screens, and what can be chosen on them.

/// What the runner shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Screen {
    /// The game alone.
    Playing,
    /// What the game opens on.
    Title,
    /// The pause menu.
    Paused,
    /// What follows a win or a loss.
    Ending,
    /// The saves that can be loaded.
    Load,
    /// The slots that can be saved to.
    Save,
    /// Volumes, mute and full screen.
    Options,
    /// Each player's keys.
    Controls,
    /// Hosting or joining a game over a network. Only a game for two has it, on the desktop.
    Online,
}

/// What a player has chosen on a screen. The runner asks first, if progress is at stake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Goes on from the pause.
    Resume,
    /// Goes on from the progress that was saved.
    Continue,
    /// Starts a new game.
    NewGame,
    /// Opens another screen.
    Show(Screen),
    /// Goes back to the screen before.
    Back,
    /// Closes the game, or leaves a replay.
    Quit,
}
