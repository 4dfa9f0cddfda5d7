//! Every value comes back equal, and hashes alike.

use std::collections::HashSet;

use kumiki_replay::{History, Simulation, SyncTest, Value, load, save, verify};
use serde::{Deserialize, Serialize, Serializer};

use crate::any::{Any, Dice};
use crate::holder::{Holder, holding};
use crate::recordings::File;
use crate::tag::fails_with;

#[test]
fn random_values_come_back_from_a_save_equal_and_with_the_same_hash() {
    for seed in 0..1000 {
        let mut dice = Dice::new(seed, false);
        let mut game = Holder::<Any>::new([dice.any(3), dice.any(3)]);
        game.state = dice.any(3);
        let mut later = Holder::<Any>::new::<Any>([]);
        assert_eq!(load(&mut later, &save(&game).unwrap()).unwrap(), None);
        assert_eq!(later.things::<Any>(), game.things(), "seed {seed}");
        assert_eq!(later.state, game.state, "seed {seed}");
        assert_eq!(later.hash().unwrap(), game.hash().unwrap(), "seed {seed}");

        let value = Value::of(&game.state).unwrap();
        assert_eq!(value, Value::of(&later.state).unwrap(), "seed {seed}");
        assert_eq!(value.to::<Any>().unwrap(), game.state, "seed {seed}");
    }
}

#[test]
fn random_inputs_come_back_from_a_recording() {
    let (mut dice, file) = (Dice::new(0, false), File::with_room(1 << 20));
    let new_game = || Holder::<Any>::new([()]);
    let mut game = new_game();
    let mut history = History::new(&game, 0).unwrap();
    history.record(&game, file.clone()).unwrap();
    (0..300).for_each(|_| history.step(&mut game, dice.any(2)).unwrap());
    history.stop_recording().unwrap();

    let mut replayed = new_game();
    verify(&mut replayed, &file.bytes()).unwrap();
    assert_eq!((replayed.ticks(), replayed.state), (300, game.state));
}

#[test]
fn the_hashes_of_older_recordings_stay_those_of_postcards_bytes() {
    for seed in 0..2000 {
        let value = Dice::new(seed, true).any(3);
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let bytes = postcard::to_allocvec(&value).unwrap();
        let expected = bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, fnv);
        let mut hasher = kumiki_value::Hasher::new();
        hasher.add(&value).unwrap();
        assert_eq!(hasher.unmixed(), expected, "{value:?}");
    }
}

#[test]
fn a_type_that_cannot_be_hashed_is_named_by_the_first_hash_and_the_sync_test() {
    #[derive(Clone, Deserialize)]
    struct Seen(HashSet<u32>);

    impl Serialize for Seen {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            Vec::from_iter(&self.0).serialize(to)
        }
    }

    let game = holding([Seen(HashSet::from([1, 2, 3]))]);
    let error = game.hash().unwrap_err().to_string();
    assert!(
        error.starts_with("`thing`") && error.contains("Seen` cannot be hashed"),
        "{error}"
    );
    fails_with(SyncTest::new(&game, 8), "Seen` cannot be hashed");
    save(&game).unwrap();
}

#[test]
fn saving_fails_and_names_what_would_not_come_back() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Purse {
        #[serde(skip_deserializing)]
        coins: u32,
    }

    let mut game = Holder::<Purse>::new([()]);
    game.state.coins = 5;
    fails_with(save(&game), "1.coins is 0, not 5");
    fails_with(
        save(&holding([game.state])),
        "`thing`: it would load as another value",
    );
}

#[test]
fn a_large_value_takes_a_few_times_its_size_to_save_and_to_load() {
    const SIZE: u64 = 1_000_000;
    let bytes = Vec::from_iter((0..SIZE).map(|n| n as u8));
    let (mut in_state, in_actor) = (
        Holder::<Vec<u8>>::new([vec![0_u8]]),
        Holder::new([bytes.clone()]),
    );
    in_state.state = bytes;
    for mut game in [in_state, in_actor] {
        let (saved, to_save) = kumiki_heap::peak_bytes(|| save(&game).unwrap());
        let (_, to_load) = kumiki_heap::peak_bytes(|| load(&mut game, &saved).unwrap());
        assert!(to_save.max(to_load) < 6 * SIZE, "{to_save} and {to_load}");
    }
}
