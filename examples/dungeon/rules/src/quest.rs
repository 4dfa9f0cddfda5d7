//! The state that is no actor's.

use kumiki_app::prelude::*;

/// What the heroes share.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Quest {
    pub gems: u32,
    pub potions: u32,
    pub has_torch: bool,
    pub gift: Option<Gift>,
    pub slain: u32,
    /// The tick in which the heroes came into this room.
    pub entered: u64,
    /// The tick in which the ember was won back.
    pub won: Option<u64>,
    /// Where each hero is who is on their feet.
    pub heroes: [Option<Vec2>; 2],
}

/// What the elder offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gift {
    Blade,
    Heart,
}

impl Quest {
    /// Whom monsters go for. A hero who is alone is listed twice.
    pub fn prey(&self) -> Option<[Vec2; 2]> {
        let [first, second] = self.heroes;
        Some([first.or(second)?, second.or(first)?])
    }

    pub fn nearest_hero(&self, to: Vec2) -> Option<Vec2> {
        let heroes = self.heroes.into_iter().flatten();
        heroes.min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)))
    }
}

/// The game's own service, for a feature that needs no more of the game than this.
pub trait HasQuest {
    fn quest(&mut self) -> &mut Quest;
}

impl HasQuest for Game<Quest> {
    fn quest(&mut self) -> &mut Quest {
        &mut self.state
    }
}
