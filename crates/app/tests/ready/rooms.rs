use std::collections::BTreeSet;

use kumiki_app::prelude::*;
use kumiki_services::{Canvas, ImageId};

use crate::project::{Coin, Hero, Played, Project, Tally, object, object_with, of};

/// The hero passes two coins on its way to the door. The second respawns.
fn two_rooms() -> Project {
    let project = Project::new(&[
        object(1, "hero", [20, 40]),
        object(2, "coin", [40, 40]),
        object_with(3, "coin", [60, 40], &[["respawns", "bool", "true"]]),
        object(4, "coin", [200, 100]),
        object(5, "door", [90, 40]),
        object(6, "", [250, 60]),
    ]);
    let back = [
        ["door.to", "file", "yard.tmx"],
        ["door.place", "string", "6"],
    ];
    project.room(
        "hall",
        &[
            object(1, "hero", [100, 70]),
            object_with(2, "door", [140, 70], &back),
        ],
    );
    project
}

fn walk_to(played: &mut Played, room: &'static str) {
    played.tilt("run", 1.0);
    played.run_until(300, |world| *world.game.room() == room);
    played.tilt("run", 0.0);
}

#[test]
fn a_traveller_takes_the_place_of_its_prefab_in_the_next_room() {
    let mut played = two_rooms().play();
    let hero = played.game().find::<Hero>();
    walk_to(&mut played, "hall");
    assert_eq!(played.game().find::<Hero>(), hero);
    assert_eq!(played.game().count::<Hero>(), 1);
    assert_eq!(of::<Place>(&played, "hero1"), Place::new([100.0, 70.0]));
}

fn floors_in_view() -> Project {
    let project = Project::new(&[object(1, "hero", [20, 130]), object(2, "door", [60, 130])]);
    project.room("hall", &[object(1, "hero", [100, 130])]);
    project
}

/// The images that the next frame's tiles come from. Each must be in the canvas.
fn tile_images(played: &mut Played) -> BTreeSet<ImageId> {
    let canvas = played.draw();
    let images = BTreeSet::from_iter(canvas.sprites().map(|sprite| sprite.image));
    assert!(images.iter().all(|&id| canvas.image_size(id).is_some()));
    images
}

#[test]
fn the_next_rooms_art_is_loaded_during_the_fade_and_the_last_rooms_is_freed() {
    let project = floors_in_view();
    let mut played = project.play();
    let of_yard = tile_images(&mut played);
    assert_eq!(of_yard.len(), 1);
    played.tilt("run", 1.0);
    played.run_until(300, |world| world.game.is_leaving());
    assert_eq!(tile_images(&mut played), of_yard);

    std::fs::remove_file(project.folder().join("set.png")).unwrap();
    walk_to(&mut played, "hall");
    assert_eq!(tile_images(&mut played).len(), 1);
    let canvas = played.draw();
    assert!(of_yard.iter().all(|&id| canvas.image_size(id).is_none()));
}

#[test]
fn a_journey_that_a_load_calls_off_leaves_no_art_behind() {
    let project = floors_in_view();
    let mut played = project.play();
    let save = played.save();
    played.draw();
    played.tilt("run", 1.0);
    played.run_until(300, |world| world.game.is_leaving());
    let prepared = ImageId(2 * kumiki_app::ROOM_IMAGES.0);
    assert!(played.draw().image_size(prepared).is_some());
    played.load(&save);
    assert_eq!(tile_images(&mut played).len(), 1);
    assert_eq!(played.draw().image_size(prepared), None);
}

#[test]
fn leaving_a_room_kills_nobody() {
    let mut played = two_rooms().play();
    walk_to(&mut played, "hall");
    assert_eq!(played.game().count::<Coin>(), 0);
    assert_eq!(played.game().game.state.deaths, 2, "the two coins alone");
}

#[test]
fn coming_back_to_a_named_place_finds_what_was_taken_still_gone() {
    let mut played = two_rooms().play();
    walk_to(&mut played, "hall");
    walk_to(&mut played, "yard");
    assert_eq!(of::<Place>(&played, "hero1").at, vec2(250.0, 60.0));
    let there = ["coin2", "coin3", "coin4"].map(|name| played.game().named(name).is_some());
    assert_eq!(there, [false, true, true]);
}

#[test]
fn what_a_traveller_carries_comes_along_and_is_not_spawned_again() {
    let project = two_rooms();
    let mut played = project.play_with(|app| {
        app.each_tick(|actors, _| {
            let mut named = [None; 2];
            actors.each::<(Actor, &Spawned)>(|(actor, spawned)| {
                let index = ["coin4", "hero1"]
                    .iter()
                    .position(|name| spawned.name == *name);
                index.inspect(|&index| named[index] = Some(actor));
            });
            if let [Some(coin), Some(hero)] = named {
                actors.attach(coin, hero).unwrap();
            }
        });
    });
    walk_to(&mut played, "hall");
    assert_eq!(played.game().count::<Coin>(), 1);
    walk_to(&mut played, "yard");
    assert_eq!(
        played.game().count::<Coin>(),
        2,
        "it, and the one that respawns"
    );
}

#[test]
fn a_changed_tile_lasts_through_other_rooms_and_a_save() {
    fn dig(_: &mut Step, _: &Room, _: &mut Context, game: &mut Game<Tally>) {
        if game.player(0).pressed("fire") {
            let ground = game.tiles.layer("ground").unwrap();
            game.tiles.set_tile(ground, [3, 9], Tile::EMPTY).unwrap();
        }
    }
    let is_dug = |played: &Played| {
        let tiles = &played.game().game.tiles;
        tiles
            .tile(tiles.layer("ground").unwrap(), [3, 9])
            .is_empty()
    };
    let project = two_rooms();
    let [mut first, mut second] = [(); 2].map(|()| project.play_with(|app| _ = app.on(dig)));
    first.press("fire");
    walk_to(&mut first, "hall");
    assert!(!is_dug(&first));

    second.load(&first.save());
    walk_to(&mut second, "yard");
    assert!(is_dug(&second));
}
