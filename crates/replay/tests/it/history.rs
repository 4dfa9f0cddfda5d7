use kumiki_replay::{History, Simulation, save};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::tag::{Runner, Tag, after, fails_with, input};

fn played(ticks: u64, budget: usize) -> (Tag, History<Tag>) {
    let mut game = Tag::new(1);
    let mut history = History::new(&game, budget).unwrap();
    (0..ticks).for_each(|tick| history.step(&mut game, input(tick)).unwrap());
    (game, history)
}

#[test]
fn any_mix_of_steps_seeks_loads_and_edits_agrees_with_a_list_of_hashes() {
    for (seed, budget) in (0..12).zip([60_000, 200_000, 1 << 20].into_iter().cycle()) {
        let mut dice = Pcg32::new(seed, 0);
        let (mut game, mut history) = played(1, budget);
        let (mut hashes, mut kept) = (
            vec![Tag::new(1).state(), game.state()],
            save(&game).unwrap(),
        );
        for _ in 0..500 {
            let (roll, now) = (u64::from(dice.next_u32()), history.tick() as usize);
            let (first, last) = history.ticks().into_inner();
            match roll % 32 {
                0 => kept = save(&game).unwrap(),
                // At the first tick, a load would number the history afresh.
                1 | 2 if now as u64 > first => {
                    if roll % 32 == 1 {
                        history.load(&mut game, &kept).unwrap();
                    } else {
                        let shove = |game: &mut Tag| {
                            game.actors.each_mut::<&mut Runner>(|it| it.at += 9);
                            Ok(())
                        };
                        history.edit(&mut game, shove).unwrap();
                    }
                    hashes.truncate(now);
                    hashes.push(game.state());
                }
                3..=8 => history
                    .seek(&mut game, (last + 2).saturating_sub(roll / 32 % 40))
                    .unwrap(),
                9..=12 => assert_eq!(history.forward(&mut game).unwrap(), now as u64 != last),
                _ => {
                    hashes.truncate(now + 1);
                    for tick in 0..8 {
                        history.step(&mut game, input(roll + tick)).unwrap();
                        hashes.push(game.state());
                    }
                }
            }
            assert_eq!(*history.ticks().end() as usize, hashes.len() - 1);
            assert_eq!(game.state(), hashes[history.tick() as usize], "seed {seed}");
        }
        for tick in history.ticks().rev().step_by(37) {
            history.seek(&mut game, tick).unwrap();
            assert_eq!(game.state(), hashes[tick as usize], "seed {seed}");
        }
    }
}

#[test]
fn a_seek_is_silent_and_only_playing_on_alters_the_run() {
    let (mut game, mut history) = played(300, 1 << 20);
    history.seek(&mut game, 101).unwrap();
    assert_eq!((game.live_ticks, history.is_altered()), (300, false));
    history.step(&mut game, [0; 2]).unwrap();
    assert_eq!((history.ticks(), history.is_altered()), (0..=102, true));
}

#[test]
fn it_keeps_to_its_budget_and_then_allocates_nothing() {
    let budget = 1 << 20;
    let mut game = after(1, (0..100).map(input));
    let (history, counts) = kumiki_heap::count(|| History::new(&game, budget));
    assert!(counts.net_bytes() <= budget as i64, "{counts:?}");
    let mut history = history.unwrap();
    kumiki_heap::assert_none(|| {
        (0..10_000).for_each(|tick| history.step(&mut game, input(tick)).unwrap());
    });
    for tick in (100..10_100).step_by(331) {
        let before = game.steps;
        kumiki_heap::assert_none(|| history.seek(&mut game, tick).unwrap());
        assert!(game.steps - before <= 512, "{}", game.steps - before);
    }
}

#[test]
fn a_long_run_forgets_its_oldest_ticks() {
    let (mut game, mut history) = played(9000, 60_000);
    let first = *history.ticks().start();
    assert!((1..9000).contains(&first), "{first}");
    history.seek(&mut game, 0).unwrap();
    assert_eq!(game.state(), after(1, (0..first).map(input)).state());
}

#[test]
fn a_rerun_gives_what_the_same_input_would_have_on_the_new_data() {
    let (mut game, mut history) = played(300, 1 << 20);
    history.seek(&mut game, 200).unwrap();
    history.rerun(&mut game, Tag::new(3)).unwrap();
    assert_eq!(game.state(), after(3, (0..200).map(input)).state());
    assert_eq!((game.live_ticks, history.is_altered()), (0, true));
    history.seek(&mut game, u64::MAX).unwrap();
    assert_eq!(game.state(), after(3, (0..300).map(input)).state());
}

#[test]
fn an_edit_that_the_game_refuses_changes_nothing() {
    let (mut game, mut history) = played(50, 1 << 20);
    history.seek(&mut game, 20).unwrap();
    let before = game.state();
    let far = |game: &mut Tag| {
        game.actors.each_mut::<&mut Runner>(|it| it.at = 1 << 50);
        Ok(())
    };
    fails_with(history.edit(&mut game, far), "off the field");
    assert_eq!((game.state(), game.ticks()), (before, 20));
    assert_eq!((history.ticks(), history.is_altered()), (0..=50, false));
}
