//! What actors are made of, and the names that prefabs and Tiled know those parts by.

use std::sync::Arc;

use glam::Vec2;
use kumiki_actor::Wiring;
use kumiki_level::{Catalog, ComponentType, ObjectRef, Path};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::world::World;

/// Every actor has one. Its points are those of its feet, and its velocity is in pixels a tick.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    pub size: Vec2,
    pub at: Vec2,
    pub was: Vec2,
    pub home: Vec2,
    pub velocity: Vec2,
    pub on_floor: bool,
    pub at_wall: bool,
    pub crushed: bool,
    pub faces_left: bool,
}

impl Body {
    pub fn center(&self) -> Vec2 {
        self.at - self.size * Vec2::new(0.0, 0.5)
    }

    pub fn ahead(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    /// Standing on something, or leaning on it, is not touching it.
    pub fn touches(&self, other: &Self) -> bool {
        let reach = (self.size + other.size) / 2.0 - 0.5;
        (self.center() - other.center()).abs().cmplt(reach).all()
    }

    pub fn place(&mut self, at: Vec2) {
        (self.at, self.was, self.home, self.velocity) = (at, at, at, Vec2::ZERO);
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub row: u8,
    /// Pulled, lit or raised. It shows the second half of the row.
    pub active: bool,
    pub glows: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Fox {
    pub run: f32,
    pub jump: f32,
    /// The ticks left in which to jump, after leaving the floor.
    pub grace: u8,
    /// The ticks left in which to land, after pressing jump.
    pub wish: u8,
    pub held: bool,
    /// Whether it is in a jump that letting go cuts short.
    pub jumping: bool,
    /// From the fox to the camera, in the last tick and in this one.
    pub gaze: [Vec2; 2],
}

/// Falls, and is stopped by tiles and platforms.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Weight {
    pub step: f32,
    /// The part of its speed that the floor takes in each tick.
    pub grip: f32,
}

/// Can be stood on.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Platform {
    pub walls: bool,
}

/// Moves in the shape of a path, from wherever it was placed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Follow {
    pub path: Path,
    pub speed: Option<f32>,
    #[serde(default)]
    pub gone: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Walker {
    pub speed: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hopper {
    pub every: u32,
    pub leap: Vec2,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Pushable {
    pub speed: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Spring {
    pub speed: f32,
}

/// Opens what it names, or else itself.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Switch {
    pub opens: ObjectRef,
    pub needs_flame: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sign {
    pub english: Arc<str>,
    pub japanese: Arc<str>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Door {
    pub to: Arc<str>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Hurts;

#[derive(Clone, Serialize, Deserialize)]
pub struct Squashable;

#[derive(Clone, Serialize, Deserialize)]
pub struct Checkpoint;

#[derive(Clone, Serialize, Deserialize)]
pub struct Gate;

#[derive(Clone, Serialize, Deserialize)]
pub struct Flame;

#[derive(Clone, Serialize, Deserialize)]
pub struct Goal;

/// The fox has this from being hurt until it is back at its checkpoint.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fallen;

/// The components, as designers know them and as snapshots, saves and the inspector do.
#[derive(Default)]
pub struct Known {
    pub catalog: Catalog,
    pub wiring: Wiring<World>,
}

impl Known {
    fn add<T>(&mut self, name: &'static str) -> &mut ComponentType
    where
        T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    {
        self.wiring.register::<T>(name);
        self.catalog.component::<T>(name)
    }
}

pub fn known() -> Known {
    let mut all = Known::default();
    all.add::<Body>("body").range("size", 1.0..=512.0);
    all.add::<Look>("look").requires("body");
    all.add::<Fox>("fox").requires("weight");
    all.add::<Weight>("weight").range("grip", 0.0..=1.0);
    all.add::<Platform>("platform");
    all.add::<Follow>("follow");
    all.add::<Walker>("walker").requires("weight");
    all.add::<Hopper>("hopper").requires("weight");
    all.add::<Pushable>("pushable").requires("platform");
    all.add::<Spring>("spring");
    all.add::<Switch>("switch").requires("look");
    all.add::<Sign>("sign");
    all.add::<Door>("door");
    all.add::<Hurts>("hurts");
    all.add::<Squashable>("squashable");
    all.add::<Checkpoint>("checkpoint").requires("look");
    all.add::<Gate>("gate").requires("look");
    all.add::<Flame>("flame");
    all.add::<Goal>("goal");
    all.wiring.register::<Fallen>("fallen");
    all.catalog.not_for_designers::<Body>(&["at", "was", "home", "velocity", "on_floor"]);
    all.catalog.not_for_designers::<Body>(&["at_wall", "crushed"]);
    all.catalog.not_for_designers::<Fox>(&["grace", "wish", "held", "jumping", "gaze"]);
    all
}
