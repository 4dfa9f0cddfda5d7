//! What the user has chosen, and what a click can ask for.

use kumiki_actor::Actor;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Tab {
    #[default]
    Actors,
    Chosen,
    Pending,
    Figures,
}

/// A component's name, and one of its numbers or flags.
pub(crate) type Field = (&'static str, usize);

/// Drawing finds what a click has hit, and the next tick acts on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Command {
    Pause,
    Back,
    Forward,
    Slower,
    PlayOn,
    /// Goes to a tick, and follows the pointer until it is let go.
    Drag(u64),
    Show(Tab),
    /// By this many lines.
    Scroll(f32),
    Filter(Option<&'static str>),
    Choose(Actor),
    /// Opens or closes the branch with this hash.
    Fold(u64),
    Flip(Field),
    Type(Field),
    FindChange(&'static str),
}

#[derive(Debug, Default)]
pub(crate) struct State {
    pub(crate) paused: bool,
    /// The game runs at one part in 2 to the power of this.
    pub(crate) slowness: u32,
    pub(crate) tab: Tab,
    /// In lines.
    pub(crate) scroll: f32,
    pub(crate) filter: Option<&'static str>,
    pub(crate) chosen: Option<Actor>,
    /// The branches that are not as they start: open, or closed.
    pub(crate) folded: Vec<u64>,
    pub(crate) typing: Option<Field>,
    pub(crate) typed: String,
    /// Why the latest command did nothing.
    pub(crate) complaint: String,
    /// In canvas coordinates.
    pub(crate) pointer: Option<[f32; 2]>,
    pub(crate) click: Option<[f32; 2]>,
    pub(crate) dragging: bool,
}
