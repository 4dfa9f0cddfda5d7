//! Saves, across changes to the game. `model/returning.rs` makes them in random programs.

use ciborium::Value;
use kumiki_actor::{Actor, Limits, Save, Schedule};
use serde::{Deserialize, Serialize};

use crate::{Damage, Health, Scene, Shield, take_damage};

#[derive(Clone, Serialize, Deserialize)]
struct Purse {
    coins: u32,
}

fn old_save() -> (Save, Actor) {
    let mut scene = Scene::new(|wiring| {
        wiring.on(take_damage);
        wiring.register::<Purse>("purse");
        wiring.register::<Health>("health");
        wiring.register::<Shield>("shield");
        wiring.register::<Damage>("damage");
    });
    let gone = scene.spawn((Shield(1),));
    let knight = scene.spawn((Health(3), Purse { coins: 7 }));
    scene.despawn(gone);
    scene.actors.send_after(knight, 1, Damage(1));
    (scene.actors.save().unwrap(), knight)
}

/// The next version of that game: no shields, and `P` in place of the purse.
fn patched<P>(limits: Limits) -> Scene
where
    P: Clone + Serialize + serde::de::DeserializeOwned + Send + Sync + 'static,
{
    Scene::with(limits, |wiring| {
        wiring.on(take_damage);
        wiring.register::<Damage>("damage");
        wiring.register::<bool>("new");
        wiring.register::<Health>("health");
        wiring.register::<P>("purse");
    })
}

#[test]
fn a_save_survives_a_new_type_a_new_field_and_the_loss_of_an_unused_type() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Wallet {
        #[serde(default)]
        gems: u32,
        coins: u32,
    }
    let ((save, knight), mut scene) = (old_save(), patched::<Wallet>(Limits::default()));
    scene.actors.load(&save).unwrap();
    scene.tick();
    assert_eq!(scene.health(knight), 2);
    let wallet = scene.actors.get::<Wallet>(knight).unwrap();
    assert_eq!((wallet.coins, wallet.gems), (7, 0));
}

#[test]
fn what_cannot_be_read_is_named_and_the_actors_are_as_they_were() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Wallet {
        gems: u32,
    }
    let (save, _) = old_save();
    let cases = [
        (
            patched::<Wallet>(Limits::default()),
            "`purse`: missing field `gems`",
        ),
        (
            patched::<Purse>(Limits::new(1).timers(0).hard()),
            "it has more timers than this game has room for",
        ),
        (
            Scene::new(|wiring| _ = wiring.register::<Health>("health")),
            "this game has no `purse`",
        ),
    ];
    for (mut scene, expected) in cases {
        let peasant = scene.spawn((Health(1),));
        assert_eq!(scene.actors.load(&save).unwrap_err().to_string(), expected);
        assert_eq!(scene.health(peasant), 1);
    }
}

#[test]
fn a_newer_save_is_called_newer_whatever_it_holds() {
    let newer = Value::Map(vec![
        ("format".into(), 3.into()),
        ("state".into(), "?".into()),
    ]);
    let error = newer.deserialized::<Save>().unwrap_err().to_string();
    assert!(error.contains("format 3, so a newer game"), "{error}");
}

#[test]
fn a_migration_renames_retypes_and_removes_components_and_messages() {
    let (mut save, knight) = old_save();
    save.rename("purse", "gold").unwrap();
    save.edit("gold", |purse| {
        *purse = purse.remove("coins").ok_or("it has no coins")?;
        Ok(())
    })
    .unwrap();
    save.remove("damage").unwrap();
    let error = save.clone().rename("gold", "health").unwrap_err();
    assert_eq!(error.to_string(), "`gold`: an actor has a `health` already");

    let mut scene = Scene::new(|wiring| {
        wiring.register::<f32>("gold");
        wiring.register::<Health>("health");
    });
    scene.actors.load(&save).unwrap();
    assert_eq!(scene.actors.get::<f32>(knight).map(|gold| *gold), Some(7.0));
    assert_eq!(scene.actors.pending().count(), 0);
}

#[test]
fn a_migration_moves_values_between_components_and_ends_the_timers_of_those_that_go() {
    let mut scene = patched::<Purse>(Limits::default());
    let knights = [0, 7].map(|coins| scene.spawn((Health(3), Purse { coins })));
    let peasant = scene.spawn((Health(1),));
    for knight in knights {
        let with_purse = Schedule::after(1).owned_by::<Purse>();
        scene
            .actors
            .schedule(knight, with_purse, Damage(1))
            .unwrap();
    }
    let mut save = scene.actors.save().unwrap();
    save.edit_actors(|actor, components| {
        if actor == knights[1] {
            let purse: Purse = components.remove("purse").unwrap().to()?;
            components.insert("health", purse.coins);
        }
        Ok(())
    })
    .unwrap();
    scene.actors.load(&save).unwrap();
    scene.tick();
    assert_eq!(
        [knights[0], knights[1], peasant].map(|it| scene.health(it)),
        [2, 7, 1]
    );
}
