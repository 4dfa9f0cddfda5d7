//! A save, after its level has been edited.

use kumiki_rules::Save;
use kumiki_value::Value;

use crate::scene::{IDLE, Scene, content, object};

/// A stage that takes 1,440 ticks to scroll, with pebbles at these heights. An object's id is its place in
/// the list, so the last can be deleted.
fn stage(heights: &[f32]) -> Scene {
    let objects = Vec::from_iter(heights.iter().map(|&y| object("pebble", [40.0, y], &[])));
    Scene::new(&content("", &[(50, &objects)]).unwrap())
}

#[test]
fn deleting_or_adding_objects_that_have_been_passed_leaves_the_rest_of_the_stage_as_it_was() {
    let heights = [100.0, 200.0, 300.0, 700.0, 1400.0, 1450.0, 1500.0, 1550.0];
    let mut old = stage(&heights[..7]);
    let named = Value::of(&old.play(600, IDLE).game.save().unwrap()).unwrap();
    let mut first_format = named.clone();
    first_format.remove("woken").unwrap();
    assert_eq!(old.play(800, IDLE).all("pebble").len(), 4);

    for save in [named, first_format] {
        for edited in [&heights[..4], &heights[..6], &heights[..]] {
            let mut new = stage(edited);
            new.game.load(save.to::<Save>().unwrap()).unwrap();
            assert_eq!(
                new.play(800, IDLE).game.world().state_hash(&()).unwrap(),
                old.game.world().state_hash(&()).unwrap()
            );
        }
    }
}

#[test]
fn an_object_that_is_added_just_ahead_of_those_that_have_woken_wakes() {
    let save = stage(&[900.0]).play(600, IDLE).game.save().unwrap();
    let mut new = stage(&[900.0, 600.0]);
    new.game.load(save).unwrap();
    assert_eq!(new.play(1, IDLE).all("pebble").len(), 2);
}
