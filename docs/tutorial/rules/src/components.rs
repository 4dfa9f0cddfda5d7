//! What actors are made of, and the names that the prefab file knows those parts by.

use kumiki_actor::Wiring;
use kumiki_level::{Catalog, Prefabs, Problems, Source};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Position(pub [f32; 2]);

#[derive(Clone, Serialize, Deserialize)]
pub struct Block {
    pub size: [f32; 2],
    pub color: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Paddle {
    pub speed: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ball {
    pub velocity: [f32; 2],
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Worth(pub i32);

#[derive(Clone, Serialize, Deserialize)]
pub struct Brittle;

#[derive(Clone, Serialize, Deserialize)]
pub struct Armour;

pub fn prefabs() -> Result<Prefabs, Problems> {
    let mut catalog = Catalog::new();
    catalog.component::<Block>("block").range("size", 1.0..=1e3);
    catalog
        .component::<Paddle>("paddle")
        .range("speed", 0.0..=99.0);
    catalog
        .component::<Ball>("ball")
        .range("velocity", -99.0..=99.0);
    catalog.component::<Worth>("worth");
    catalog.component::<Brittle>("brittle");
    catalog.component::<Armour>("armour");

    let source = Source::embedded([("prefabs.toml", include_bytes!("../prefabs.toml"))]);
    Prefabs::load(&source, "prefabs.toml", &catalog).into_result()
}

/// Makes the components known to snapshots, saves and the inspector.
pub fn register<G: 'static>(wiring: &mut Wiring<G>) {
    wiring.register::<Position>("position");
    wiring.register::<Block>("block");
    wiring.register::<Paddle>("paddle");
    wiring.register::<Ball>("ball");
    wiring.register::<Worth>("worth");
    wiring.register::<Brittle>("brittle");
    wiring.register::<Armour>("armour");
}
