//! A component whose `Clone` or `Drop` panics is never dropped twice, or without having been made.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use kumiki_level::hecs::EntityBuilder;
use kumiki_level::{Catalog, Level, ObjectRef, Prefabs};
use serde::Deserialize;

use crate::game::*;

thread_local! {
    static CLONE_PANICS: Cell<bool> = const { Cell::new(false) };
    static DROPS: Cell<u32> = const { Cell::new(0) };
}

#[derive(Deserialize)]
struct Lever {
    #[serde(default)]
    door: ObjectRef,
}

impl Clone for Lever {
    fn clone(&self) -> Self {
        assert!(!CLONE_PANICS.get());
        Self { door: self.door }
    }
}

impl Drop for Lever {
    fn drop(&mut self) {
        DROPS.set(DROPS.get() + 1);
    }
}

fn linked_lever() -> (Prefabs, Level) {
    let mut catalog = Catalog::new();
    catalog.component::<Lever>("lever");
    let source = embed(&[("p.toml", "[prefab.lever]\nlever = true")]);
    let prefabs = Prefabs::load(&source, "p.toml", &catalog)
        .into_result()
        .unwrap();
    let level = level(
        &object(1, "lever", &[("lever.door", "object", "1")]),
        &prefabs,
    );
    let level = level.into_result().unwrap();
    DROPS.set(0);
    (prefabs, level)
}

#[test]
fn a_clone_that_panics_leaves_nothing_to_drop() {
    let (prefabs, level) = linked_lever();
    CLONE_PANICS.set(true);
    assert!(catch_unwind(AssertUnwindSafe(|| prefabs.get("lever").unwrap().builder())).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| level.spawns[0].builder())).is_err());
    assert_eq!(DROPS.get(), 0);
}

#[test]
fn linking_replaces_no_component_in_the_builder() {
    let (_prefabs, level) = linked_lever();
    let mut builder = EntityBuilder::new();
    level.spawns[0].add_to(&mut builder, |_| None);
    assert_eq!((builder.has::<Lever>(), DROPS.get()), (true, 0));
}
