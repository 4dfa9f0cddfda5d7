use std::collections::HashSet;

use kumiki_app::prelude::*;
use kumiki_app::replay::{History, Simulation};
use kumiki_app::{Loader, Save};
use kumiki_collide::Grid;
use serde::ser::SerializeSeq;

use crate::project::{Project, Tally, object};

fn scatter(app: &mut App<Tally>) {
    app.on(
        |_: &mut Step, _: &Room, cx: &mut Context, game: &mut Game<Tally>| {
            if game.player(0).pressed("fire") {
                let at = vec2(game.random.between(0.0..320.0), 100.0);
                game.spawn_with(cx, "coin", at, |body: &mut Body| body.gravity = 100.0);
            }
        },
    );
}

fn project() -> Project {
    let project = Project::new(&[
        object(1, "hero", [20, 40]),
        object(2, "coin", [40, 40]),
        object(3, "door", [90, 40]),
    ]);
    project.room("hall", &[object(1, "coin", [200, 40])]);
    project
}

#[test]
fn a_save_from_any_tick_goes_on_as_the_game_did() {
    let project = project();
    let [mut first, mut second] = [(); 2].map(|()| project.play_with(scatter));
    for _ in 0..40 {
        second.load(&first.save());
        for played in [&mut first, &mut second] {
            played.tilt("run", 1.0).press("fire").run(3);
        }
        assert_eq!(second.game().hash().unwrap(), first.game().hash().unwrap());
    }
    assert_eq!(*first.game().game.room(), "hall");
}

#[test]
fn spawning_and_changing_rooms_allocate_nothing() {
    allocate_nothing_after(|_| {});
}

#[test]
fn nor_do_they_after_a_load() {
    allocate_nothing_after(|world| {
        let save = kumiki_app::replay::save(world).unwrap();
        kumiki_app::replay::load(world, &save).unwrap();
    });
}

fn allocate_nothing_after(prepare: fn(&mut World<Tally>)) {
    let project = project();
    let loader = Loader::new(project.define(scatter), None, || Box::new(Grid::new())).unwrap();
    let mut world = loader.new_game(0).unwrap();
    prepare(&mut world);
    let mut history = History::new(&world, 4_000_000).unwrap();
    let ((), counts) = kumiki_heap::count(|| {
        for tick in 0..180 {
            let inputs = world.inputs(|bot| {
                bot.tilt("run", 1.0);
                if tick % 15 == 0 {
                    bot.hold("fire");
                }
            });
            history.step(&mut world, inputs).unwrap();
        }
    });
    assert_eq!(*world.game.room(), "hall");
    assert_eq!(counts.allocations, 0);
}

#[test]
fn an_older_save_is_migrated() {
    let project = project();
    let mut old = project.play();
    old.tilt("run", 1.0).run(30);
    let mut new = project.play_with(|app| {
        app.rules_version(2);
        app.migrate(|old, _| {
            let save: Save<Tally> = old.read()?;
            Ok(save.map_state(|tally| Tally {
                score: 100 * tally.score,
                ..tally
            }))
        });
    });
    new.load(&old.save());
    assert_eq!(new.game().game.state.score, 100);
}

#[test]
fn a_state_that_lists_a_hash_set_by_hand_is_named_by_the_first_hash() {
    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Visited(#[serde(serialize_with = "one_by_one")] HashSet<u32>);

    fn one_by_one<S: serde::Serializer>(set: &HashSet<u32>, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(Some(set.len()))?;
        set.iter()
            .try_for_each(|item| list.serialize_element(item))?;
        list.end()
    }

    let project = Project::new(&[]);
    project.write("prefabs.toml", "");
    let folder = project.folder().to_owned();
    let define =
        move || App::<Visited>::new("test", [160, 90], Assets::folder(&folder), "yard.tmx");
    let loader = Loader::new(define, None, || Box::new(Grid::new())).unwrap();
    let mut world = loader.new_game(0).unwrap();
    world.game.state.0.extend([1, 2, 3]);
    let error = world.hash().unwrap_err().to_string();
    assert!(error.contains("Visited"), "{error}");
}
