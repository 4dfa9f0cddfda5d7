//! A random program that goes back to a snapshot or a save carries on as one that never left.

use ciborium::Value;
use kumiki_actor::{Actor, Save, Snapshot, Timer};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::real::Real;
use super::script::{Entry, Script, Serial};

/// All that a program can observe: its log, its ids, the order of iteration, and the hash.
type Seen = (Vec<Entry>, Vec<Actor>, Vec<Timer>, Vec<Serial>, u64);

fn run(real: &mut Real, director: &mut Script, rounds: u64) -> Vec<Seen> {
    let round = |_| {
        director.born = real.game.script.born;
        for step in director.steps() {
            real.step(step);
        }
        let (ids, timers) = (real.game.ids.clone(), real.game.timers.clone());
        let hash = real.actors.state_hash(&()).unwrap();
        (
            real.game.script.take_log(),
            ids,
            timers,
            real.query_order(),
            hash,
        )
    };
    (0..rounds).map(round).collect()
}

/// A program some way in. Short pasts have not met every archetype yet.
fn begun(seed: u64) -> (Real, Script) {
    let (mut real, mut director) = (Real::new(seed), Script::new(seed));
    run(&mut real, &mut director, seed % 16);
    (real, director)
}

fn never_left(seed: u64) -> Vec<Seen> {
    let (mut real, mut director) = begun(seed);
    run(&mut real, &mut director, 15)
}

fn through_bytes(save: &impl serde::Serialize) -> Option<Save> {
    let mut bytes = Vec::new();
    ciborium::into_writer(save, &mut bytes).unwrap();
    ciborium::from_reader(&bytes[..]).ok()
}

#[test]
fn after_a_restore_a_program_runs_as_one_that_never_left() {
    let mut undone_archetypes = 0;
    for seed in 0..96 {
        let expected = never_left(seed);
        let (mut real, director) = begun(seed);
        let (mut snapshot, game) = (Snapshot::default(), real.game.clone());
        real.actors.snapshot(&mut snapshot).unwrap();
        let archetypes = real.actors.world().archetypes().len();
        // The second time, the future that is abandoned has followed a restore.
        for future in [1, 12] {
            run(&mut real, &mut Script::new(seed + 1000 * future), future);
            undone_archetypes += real.actors.world().archetypes().len() - archetypes;
            real.actors.restore(&snapshot).unwrap();
            real.game = game.clone();
            let seen = run(&mut real, &mut director.clone(), 15);
            assert!(seen == expected, "seed {seed}, after {future} rounds");
            real.actors.restore(&snapshot).unwrap();
            real.game = game.clone();
        }
    }
    assert!(undone_archetypes > 50);
}

#[test]
fn a_snapshot_can_be_returned_to_from_its_past() {
    for seed in 0..32 {
        let ((later, mut director), mut real) = (begun(seed), Real::new(seed));
        let mut snapshot = Snapshot::default();
        later.actors.snapshot(&mut snapshot).unwrap();
        real.actors.restore(&snapshot).unwrap();
        real.game = later.game;
        assert!(
            run(&mut real, &mut director, 15) == never_left(seed),
            "seed {seed}"
        );
    }
}

#[test]
fn a_save_goes_on_in_fresh_actors_that_registered_in_another_order() {
    for seed in 0..96 {
        let (real, mut director) = begun(seed);
        let save = through_bytes(&real.actors.save().unwrap()).unwrap();
        let mut fresh = Real::registering(seed, [5, 2, 6, 0, 3, 1, 4]);
        run(&mut fresh, &mut Script::new(seed + 1), seed % 3);
        fresh.actors.load(&save).unwrap();
        fresh.game = real.game;
        assert!(
            run(&mut fresh, &mut director, 15) == never_left(seed),
            "seed {seed}"
        );
    }
}

/// Changes one number, name or list somewhere in the value.
fn mutate(value: &mut Value, dice: &mut Pcg32) {
    let roll = dice.next_u32() as usize;
    match value {
        Value::Map(fields) if !fields.is_empty() && !roll.is_multiple_of(16) => {
            let index = roll / 16 % fields.len();
            let (key, value) = &mut fields[index];
            mutate(if roll % 16 == 1 { key } else { value }, dice);
        }
        Value::Array(items) if !items.is_empty() => {
            let index = roll / 8 % items.len();
            match roll % 8 {
                0 => _ = items.remove(index),
                1 => items.push(items[index].clone()),
                2 => items.swap(0, index),
                _ => mutate(&mut items[index], dice),
            }
        }
        Value::Integer(number) => {
            let old = u64::try_from(*number).unwrap();
            let choices = [
                0,
                1,
                old + 1,
                old ^ 2,
                old ^ (1 << 32),
                u32::MAX.into(),
                u64::MAX,
            ];
            *number = choices[roll % choices.len()].into();
        }
        Value::Text(name) => *name = ["a", "0", "nobody"][roll % 3].into(),
        _ => *value = Value::Null,
    }
}

#[test]
fn a_mutated_save_is_refused_with_no_harm_done_or_loads_and_plays() {
    let (mut dice, mut loaded, mut refused) = (Pcg32::seed_from_u64(1), 0, 0);
    for seed in 0..40 {
        let (mut real, _) = begun(seed * 16 + 9);
        let whole = Value::serialized(&real.actors.save().unwrap()).unwrap();
        for _ in 0..100 {
            let mut value = whole.clone();
            mutate(&mut value, &mut dice);
            let Some(save) = through_bytes(&value) else {
                continue;
            };
            let before = real.actors.state_hash(&()).unwrap();
            if real.actors.load(&save).is_ok() {
                loaded += 1;
                // The script knows its actors by id, so it cannot play among these.
                for _ in 0..5 {
                    real.actors.advance();
                }
                let again = real.actors.save().unwrap();
                real.actors.load(&again).unwrap();
            } else {
                refused += 1;
                assert_eq!(real.actors.state_hash(&()).unwrap(), before);
            }
        }
    }
    assert!(loaded > 200 && refused > 200, "{loaded} and {refused}");
}
