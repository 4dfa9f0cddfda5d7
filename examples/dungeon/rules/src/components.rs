//! The components and messages that features share. A feature knows no other feature.

use kumiki_app::prelude::*;

use crate::quest::Quest;

/// The bits of `body.layers`, as prefabs.toml uses them.
pub const HEROES: u32 = 1;
pub const MONSTERS: u32 = 2;
pub const BREAKABLES: u32 = 4;

/// The part of the way to the velocity that it wants which a body comes in each tick.
const GRIP: f32 = 0.22;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    pub most: u32,
    pub lost: u32,
    /// The ticks for which a blow leaves it safe from the next.
    pub mercy: u32,
    pub safe_for: u32,
    /// How fast a blow knocks it back.
    pub knock: f32,
    /// The effect of a blow.
    pub hurt: Name,
}

impl Health {
    pub fn left(&self) -> u32 {
        self.most.saturating_sub(self.lost)
    }

    /// Whether it is on its feet, but only just.
    pub fn is_low(&self) -> bool {
        (1..=2).contains(&self.left())
    }
}

/// Holds a room's waves back while it lives.
#[derive(Clone, Serialize, Deserialize)]
pub struct Monster;

/// Shows its health along the top of the picture.
#[derive(Clone, Serialize, Deserialize)]
pub struct Champion {
    pub title: Name,
}

/// Marks what the heroes have yet to see to. The lowest `order` comes first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Errand {
    pub order: u32,
    pub is_done: bool,
}

pub struct Damage {
    pub amount: u32,
    pub direction: Vec2,
}

impl Damage {
    pub fn new(amount: u32, direction: Vec2) -> Self {
        Self { amount, direction }
    }
}

/// Its health has run out.
pub struct Beaten;

#[derive(Clone)]
pub struct Heal(pub u32);

/// Goes to every gate.
#[derive(Clone)]
pub struct Unlock;

/// Eases a body towards a velocity, so that a knock is only a velocity that wears off.
pub fn steer(body: &mut Body, wanted: Vec2) {
    body.velocity = body.velocity.lerp(wanted, GRIP);
}

pub(crate) fn register(app: &mut App<Quest>) {
    app.component::<Health>("health")
        .requires("body")
        .requires("look");
    app.component::<Monster>("monster");
    app.component::<Champion>("champion").requires("health");
    app.component::<Errand>("errand");
    app.catalog
        .not_for_designers::<Health>(&["lost", "safe_for"]);
}
