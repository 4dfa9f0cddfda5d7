//! What the user has chosen, and what a click can ask for.

use kumiki_actor::Actor;
use kumiki_services::Bounds;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Tab {
    #[default]
    Actors,
    Chosen,
    Game,
    Pending,
    Figures,
}

/// One node in the tree of an actor's component, or of one of the game's parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) actor: Option<Actor>,
    pub(crate) name: &'static str,
    pub(crate) node: usize,
}

/// Drawing finds what a click has hit, and the next tick acts on it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Command {
    Pause,
    Back,
    Forward,
    Slower,
    PlayOn,
    BringBack,
    /// Sets the mark at this tick, or takes it away.
    Mark,
    /// Goes to a tick, and follows the pointer until it is let go.
    Drag(u64),
    Show(Tab),
    /// Goes to a line, and follows the pointer until it is let go.
    Scroll(f32),
    Filter(Option<&'static str>),
    Choose(Actor),
    /// Opens or closes the branch with this hash.
    Fold(u64),
    Flip(Field),
    Type(Field),
    FindChange(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bar {
    Time,
    Scroll,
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
    /// What came of the latest command.
    pub(crate) remark: String,
    /// The component that the latest command found to have changed in this tick.
    pub(crate) found: Option<&'static str>,
    pub(crate) offers_mark: bool,
    pub(crate) mark: Option<u64>,
    /// In canvas coordinates, as are `click` and `area`.
    pub(crate) pointer: Option<[f32; 2]>,
    pub(crate) click: Option<[f32; 2]>,
    /// Where the panel was last drawn.
    pub(crate) area: Option<Bounds>,
    pub(crate) dragging: Option<Bar>,
}

impl State {
    pub(crate) fn is_over_panel(&self) -> bool {
        (self.area.zip(self.pointer)).is_some_and(|(area, point)| contains(area, point))
    }
}

pub(crate) fn contains(area: Bounds, point: [f32; 2]) -> bool {
    (0..2).all(|axis| (area.min[axis]..area.max[axis]).contains(&point[axis]))
}
