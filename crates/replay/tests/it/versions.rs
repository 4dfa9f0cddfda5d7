//! Saves from another version of the game.

use kumiki_actor::Save;
use kumiki_replay::{Saveable, fetch, load, save, save_origin, set_aside, store};
use kumiki_services::MemoryStorage;
use serde::{Deserialize, Serialize};

use crate::holder::{Holder, holding};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Purse {
    coins: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Wallet {
    gold: Option<f32>,
}

#[test]
fn what_nothing_reads_is_named_in_the_warning() {
    let old = save(&Holder::<Purse>::new([Purse { coins: 7 }])).unwrap();
    let warning = load(&mut Holder::<Wallet>::new::<Wallet>([]), &old).unwrap();
    assert_eq!(
        warning.unwrap(),
        "nothing reads the saved `coins`, `thing.coins`"
    );
}

#[test]
fn a_save_from_older_rules_is_migrated_from_either_format() {
    let mut old = Holder::<Purse>::new([Purse { coins: 7 }]);
    old.state.coins = 30;
    let mut new = Holder::<String>::new::<Wallet>([]);
    new.rules = 2;
    new.migration = |old| {
        let (mut actors, bank): (Save, Purse) = old.read()?;
        actors.edit("thing", |purse| {
            purse.rename("coins", "gold");
            Ok(())
        })?;
        Ok((
            actors,
            format!("{} in version {}", bank.coins, old.origin.rules),
        ))
    };
    for bytes in [
        &save(&old).unwrap(),
        &include_bytes!("../stored/purse-2.save")[..],
        &include_bytes!("../stored/purse-1.save")[..],
    ] {
        assert_eq!(save_origin(bytes).unwrap(), old.origin());
        let warning = load(&mut new, bytes).unwrap().unwrap();
        assert_eq!(
            warning,
            "the save was made with other rules (version 1, here 2)"
        );
        assert_eq!(new.things::<Wallet>()[0].gold, Some(7.0));
        assert_eq!(new.state, "30 in version 1");
    }
    let today = save(&new).unwrap();
    assert_eq!(load(&mut new, &today).unwrap(), None);
}

#[test]
fn no_run_of_updates_destroys_a_save_that_they_cannot_read() {
    let with_rules = |rules| Holder {
        rules,
        ..holding([1_u8])
    };
    let versions = [
        holding([Purse { coins: 7 }]),
        // These forgot to raise the version of their rules.
        holding([Wallet { gold: Some(1.0) }]),
        with_rules(1),
        with_rules(2),
        with_rules(3),
    ];
    let mut storage = MemoryStorage::new();
    for game in &versions {
        store(game, &mut storage, "slot").unwrap();
        store(game, &mut storage, "slot").unwrap();
    }
    let names = ["slot-old", "slot-old-2", "slot-old-3", "slot-old-4", "slot"];
    for (game, name) in versions.iter().zip(names) {
        assert_eq!(fetch(&mut storage, name).unwrap(), save(game).unwrap());
    }
    assert!(fetch(&mut storage, "slot-old-5").is_err());
}

#[test]
fn a_save_is_set_aside_once() {
    let mut storage = MemoryStorage::new();
    assert_eq!(set_aside(&mut storage, "slot").unwrap(), None);
    store(&holding([1_u8]), &mut storage, "slot").unwrap();
    for _ in 0..2 {
        assert_eq!(
            set_aside(&mut storage, "slot").unwrap().unwrap(),
            "slot-old"
        );
    }
}
