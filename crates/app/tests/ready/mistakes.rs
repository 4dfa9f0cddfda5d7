use kumiki_app::prelude::*;

use crate::project::{Hero, Project, Tally, object};

/// Runs one tick in which the room's actor does this.
macro_rules! in_a_tick {
    (|$cx:pat_param, $game:pat_param| $act:expr) => {
        Project::new(&[object(1, "hero", [20, 20])])
            .play_with(|app| {
                app.on(
                    |_: &mut Step, _: &Room, $cx: &mut Context, $game: &mut Game<Tally>| _ = $act,
                );
            })
            .run(1)
            .save();
    };
}

#[test]
#[should_panic = "did you mean `coin`"]
fn a_wrong_prefab_is_named_with_the_nearest() {
    in_a_tick!(|cx, game| game.spawn(cx, "coim", [0.0, 0.0]));
}

#[test]
#[should_panic = "did you mean `fire`"]
fn a_wrong_action_is_named_with_the_nearest() {
    in_a_tick!(|_, game| game.player(0).held("fier"));
}

#[test]
#[should_panic = "did you mean `yard`"]
fn a_wrong_room_is_named_with_the_nearest() {
    in_a_tick!(|_, game| game.go_to("yrad", ""));
}

#[test]
#[should_panic = "did you mean `hero1`"]
fn a_wrong_place_is_named_with_the_nearest() {
    in_a_tick!(|_, game| game.place("hero2"));
}

#[test]
#[should_panic = "which the prefab `coin` lacks"]
fn changing_a_component_that_the_prefab_lacks_is_named() {
    in_a_tick!(|cx, game| game.spawn_with(cx, "coin", [0.0, 0.0], |_: &mut Hero| {}));
}

#[test]
#[should_panic = "add `app.component::<Type>"]
fn a_component_that_is_not_registered_says_what_to_add() {
    struct Secret;
    in_a_tick!(|cx, _| cx.insert(cx.me(), Secret));
}

#[test]
#[should_panic = "app.component::<Type>"]
fn a_prefab_with_an_unknown_component_says_what_to_add() {
    let project = Project::new(&[]);
    project.add_prefabs("[prefab.ghost]\nhaunts = true");
    project.play();
}

#[test]
#[should_panic = "prefab `ghost`: there is no sheet"]
fn a_wrong_sheet_is_found_before_anything_is_drawn() {
    let project = Project::new(&[]);
    project.add_prefabs("[prefab.ghost]\nlook.sheet = \"ghost\"");
    project.play().run(1);
}

#[test]
#[should_panic = "another object has this id"]
fn two_objects_with_one_id_are_refused() {
    Project::new(&[object(1, "coin", [20, 20]), object(1, "coin", [40, 20])]).play();
}
