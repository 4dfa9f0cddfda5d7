//! The rules, with no window.

use dungeon_rules::components::{Damage, Health};
use dungeon_rules::emberkeep;
use dungeon_rules::quest::{Gift, Quest};
use kumiki_app::prelude::*;
use kumiki_app::replay::{Pass, Simulation, SyncTest, load, save};
use kumiki_app::services::Collision;
use kumiki_app::{Loader, Playable};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

fn grid() -> Box<dyn Collision> {
    Box::new(kumiki_collide::Grid::new())
}

fn loader() -> Loader<World<Quest>> {
    Loader::new(emberkeep, None, grid).unwrap()
}

fn autoplay(world: &mut World<Quest>, ticks: u64) {
    for _ in 0..ticks {
        world.step(&world.autoplay().unwrap(), Pass::Live);
    }
}

fn talking_to_the_elder() -> World<Quest> {
    let mut world = loader().new_game(1).unwrap();
    autoplay(&mut world, 1);
    assert!(world.game.start_sequence("elder"));
    world
}

fn places(world: &World<Quest>) -> [Vec2; 2] {
    world.game.state.heroes.map(Option::unwrap_or_default)
}

#[test]
fn the_bot_wins_with_one_hero_and_allocates_nothing() {
    let loader = loader();
    let mut world = loader.new_game(1).unwrap();
    let ((), counts) = kumiki_heap::count(|| {
        while world.game.outcome() == Outcome::Playing && world.ticks() < 20_000 {
            autoplay(&mut world, 1);
        }
    });
    assert_eq!(world.game.outcome(), Outcome::Won);
    assert_eq!((world.count::<Controlled>(), counts.allocations), (1, 0));
    loader.check_mistakes().unwrap();
}

#[test]
fn a_save_made_in_mid_cutscene_goes_on_exactly() {
    let loader = loader();
    let [mut world, mut other] = [0, 0].map(|seed| loader.new_game(seed).unwrap());
    world.enter("throne", "").unwrap();
    assert!(world.game.is_in_sequence());
    while world.game.is_in_sequence() {
        assert!(world.ticks() < 2000, "the cutscene does not end");
        load(&mut other, &save(&world).unwrap()).unwrap();
        autoplay(&mut world, 37);
        autoplay(&mut other, 37);
        assert_eq!(world.hash().unwrap(), other.hash().unwrap());
    }
}

#[test]
fn going_back_in_a_fight_changes_nothing() {
    let mut world = loader().new_game(0).unwrap();
    world.enter("hall", "").unwrap();
    autoplay(&mut world, 250);
    let mut test = SyncTest::new(&world, 3).unwrap();
    while world.game.state.slain < 2 {
        assert!(world.ticks() < 2000, "the bot does not fight");
        let inputs = world.autoplay().unwrap();
        test.step(&mut world, inputs).unwrap();
    }
}

#[test]
fn the_elders_other_gift_is_more_hearts() {
    let mut world = talking_to_the_elder();
    for _ in 0..5 {
        world.step(&world.inputs(|bot| bot.choose(1)), Pass::Live);
    }
    let hero = world.find::<Controlled>().unwrap();
    assert_eq!(world.game.state.gift, Some(Gift::Heart));
    assert_eq!(world.actors.get::<Health>(hero).unwrap().left(), 9);
}

#[test]
fn skipping_the_elder_still_asks_for_the_gift_and_opens_the_gate() {
    let mut world = talking_to_the_elder();
    let skip = |world: &mut World<Quest>| {
        world.step(&world.inputs(|bot| bot.hold("skip")), Pass::Live);
        world.step(&Default::default(), Pass::Live);
    };
    skip(&mut world);
    assert_eq!(world.game.speech().unwrap().answers.len(), 2);
    world.step(&world.inputs(|bot| bot.choose(0)), Pass::Live);
    skip(&mut world);

    assert!(!world.game.is_in_sequence());
    assert_eq!(world.game.state.gift, Some(Gift::Blade));
    let mut open_gates = 0;
    world.actors.each::<(&Spawned, &Body)>(|(spawned, body)| {
        open_gates += u32::from(spawned.prefab == "gate" && body.disabled);
    });
    assert_eq!(open_gates, 1);
}

#[test]
fn ten_gems_brew_a_potion_which_heals() {
    let mut world = loader().new_game(1).unwrap();
    let hero = world.find::<Controlled>().unwrap();
    world.actors.get_mut::<Health>(hero).unwrap().lost = 4;
    world.game.state.gems = 12;
    let mut choose = |choice| {
        world.game.open_menu("bag");
        world.step(&world.inputs(|bot| bot.choose(choice)), Pass::Live);
        let lost = world.actors.get::<Health>(hero).unwrap().lost;
        [world.game.state.gems, world.game.state.potions, lost]
    };
    let [drink, brew] = [0, 1];
    assert_eq!(choose(drink), [12, 0, 4]);
    assert_eq!(choose(brew), [2, 1, 4]);
    assert_eq!(choose(brew), [2, 1, 4]);
    assert_eq!(choose(drink), [2, 0, 0]);
}

#[test]
fn a_fallen_hero_gets_up_beside_a_friend_and_alone_loses() {
    let loader = loader();
    for (seed, outcome, hearts) in [(0, Outcome::Playing, 3), (1, Outcome::Lost, 0)] {
        let mut world = loader.new_game(seed).unwrap();
        autoplay(&mut world, 5);
        let hero = world.find::<Controlled>().unwrap();
        world.actors.send(hero, Damage::new(99, Vec2::X));
        (0..320).for_each(|_| world.step(&Default::default(), Pass::Live));
        let left = world.actors.get::<Health>(hero).unwrap().left();
        assert_eq!((world.game.outcome(), left), (outcome, hearts));
    }
}

#[test]
fn one_plays_by_keys_and_another_joins_by_pad() {
    let mut played = Driver::new(emberkeep, grid);
    played.tap(Key::Enter).run(2);
    assert!(played.shows(&format!("Player 2: press {}", Key::RightShift.label())));
    played.controller().set_pad_key(1, Key::PadSouth, true);
    played
        .run(1)
        .controller()
        .set_pad_key(1, Key::PadSouth, false);
    let before = places(played.run(30).game());

    played.controller().set_key(Key::S, true);
    played.controller().set_pad_key(1, Key::PadRight, true);
    let after = places(played.run(20).game());
    assert!(
        after[0].y > before[0].y + 15.0 && after[1].x > before[1].x + 15.0,
        "{before:?} {after:?}"
    );

    played.tap(Key::E).run(2);
    assert!(played.shows("Drink a potion"));
    played.tap(Key::Enter).run(2);
    assert!(!played.shows("Drink a potion"));
}
