//! The explorer, on caves with faults planted in them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use kumiki_replay::explore::{Explorer, Finding, Kind, Report};
use kumiki_replay::{Ending, Pass, Recording, Simulation, verify};

use crate::cave::{Cave, Flaw, Input, explorer};

#[rustfmt::skip]
const GATED: &[&str] = &[
    "####################",
    "#             #    #",
    "#             #    #",
    "# L           #    #",
    "####          #    #",
    "####    @     G   E#",
    "####################",
];

/// Each item is at an end, so nobody has both by chance.
#[rustfmt::skip]
const ITEMS: &[&str] = &[
    "######################",
    "#                    #",
    "#                    #",
    "#                   E#",
    "#a     @          b ##",
    "######################",
];

fn only_finding(report: &Report<Input>, kind: Kind) -> &Finding<Input> {
    let kinds = Vec::from_iter(report.findings.iter().map(|finding| finding.kind));
    assert_eq!(kinds, [kind], "{report}");
    &report.findings[0]
}

#[test]
fn a_sound_cave_passes_and_its_recording_verifies() {
    let explorer = explorer(GATED, Flaw::None);
    let report = explorer.assert_passes();
    assert!(report.ticks < explorer.options.ticks && report.furthest.is_none());
    let route = report.goals[0].route.as_ref().unwrap();
    let recording = route.recording.as_ref().unwrap();
    verify(&mut Cave::new(GATED, Flaw::None), recording).unwrap();
    assert_eq!(explorer.replay(recording).unwrap(), ["won"]);
    assert!(route.presses <= 4, "{route}");
}

#[test]
fn a_lever_that_opens_nothing_leaves_the_goal_unreached_with_how_far_it_got() {
    let report = explorer(GATED, Flaw::LeverOpensNothing).run().unwrap();
    assert!(report.goals[0].route.is_none() && !report.passes());
    let furthest = report.furthest.as_ref().unwrap();
    let [x, _] = furthest.place.unwrap();
    assert_eq!((furthest.progress, x as i32 / 16), (1, 13), "at the gate");
    assert!(report.to_string().contains("did not reach `won`"));
}

#[test]
fn a_ledge_that_is_too_high_leaves_the_goal_unreached_and_is_black_in_the_picture() {
    #[rustfmt::skip]
    const LEDGE: &[&str] = &[
        "############",
        "#          #",
        "#         E#",
        "#      #####",
        "#      #####",
        "#@     #####",
        "############",
    ];
    let report = explorer(LEDGE, Flaw::None).run().unwrap();
    assert!(
        report.goals[0].route.is_none() && report.findings.is_empty(),
        "{report}"
    );
    assert_eq!(report.furthest.unwrap().place.unwrap()[0] as i32 / 16, 6);

    let file = std::io::Cursor::new(&report.pictures[0].png);
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let color =
        |column: usize, row: usize| &pixels[3 * ((8 * row + 4) * width + 8 * column + 4)..][..3];
    let [floor, air, ledge] = [color(3, 5), color(3, 4), color(9, 2)];
    assert!(floor[1] > floor[2] && air[2] > air[1] && ledge.iter().all(|&it| it < 32));
}

#[test]
fn a_hole_in_the_outer_wall_breaks_a_rule_and_its_recording_is_a_regression_test() {
    #[rustfmt::skip]
    const CAVES: [&[&str]; 2] = [
        &["########", "#      #", "       #", "##  @ E#", "########"],
        &["########", "#      #", "#      #", "##  @ E#", "########"],
    ];
    let [holed, mended] = CAVES.map(|map| explorer(map, Flaw::None));
    let report = holed.run().unwrap();
    let finding = only_finding(&report, Kind::BrokenRule);
    assert_eq!(finding.text, "it is not true that the hero is in the cave");
    assert!(finding.route.place.unwrap()[0] < 0.0);

    let recording = finding.route.recording.as_ref().unwrap();
    assert_eq!(
        holed.replay(recording).unwrap_err().to_string(),
        finding.text
    );
    mended.replay(recording).unwrap();
}

#[test]
fn a_pit_with_no_way_out_is_a_dead_end_and_a_shallow_one_is_not() {
    #[rustfmt::skip]
    const PITS: &[&str] = &[
        "##################",
        "#                #",
        "#                #",
        "#                #",
        "#@              E#",
        "####  ####  ######",
        "##########  ######",
        "##########  ######",
        "##########  ######",
        "##################",
    ];
    let mut explorer = explorer(PITS, Flaw::None);
    explorer.options.ticks = 200_000;
    let report = explorer.run().unwrap();
    let [x, y] = only_finding(&report, Kind::DeadEnd).route.place.unwrap();
    assert!((160.0..192.0).contains(&x) && y > 128.0, "{report}");
    assert!(report.goals[0].route.is_some());
}

#[test]
fn a_panic_that_needs_two_items_is_reported_once_within_twice_the_shortest_route() {
    let shortest = [vec![(-1, false); 23], vec![(1, false); 65]].concat();
    let play = |inputs: &[Input]| {
        let mut cave = Cave::new(ITEMS, Flaw::PanicsWithBothItems);
        catch_unwind(AssertUnwindSafe(|| {
            inputs.iter().for_each(|it| cave.step(it, Pass::Live))
        }))
    };
    assert!(play(&shortest).is_err() && play(&shortest[..shortest.len() - 1]).is_ok());

    let report = explorer(ITEMS, Flaw::PanicsWithBothItems).run().unwrap();
    let Finding { text, route, .. } = only_finding(&report, Kind::Panic);
    assert!(
        text.contains("cave.rs") && text.contains("hands full"),
        "{text}"
    );
    assert!(
        route.inputs.len() <= 2 * shortest.len() && route.presses <= 4,
        "{route}"
    );
    assert!(play(&route.inputs).is_err());
    let recording = Recording::parse(route.recording.as_ref().unwrap()).unwrap();
    assert_eq!(recording.ending, Ending::Panicked);
    assert_eq!(*recording.ticks().end(), route.inputs.len() as u64);
}

#[test]
fn state_that_is_kept_outside_the_snapshot_is_out_of_sync() {
    let explorer = explorer(GATED, Flaw::LeverOutsideTheSnapshot);
    let report = explorer.run().unwrap();
    let finding = report.findings.iter().find(|it| it.kind == Kind::OutOfSync);
    assert!(finding.unwrap().text.contains("missing from the snapshot"));
}

#[test]
fn state_that_a_save_leaves_out_is_a_bad_save() {
    let explorer = explorer(GATED, Flaw::LeverOutsideTheSave);
    let report = explorer.run().unwrap();
    let route = &only_finding(&report, Kind::BadSave).route;
    assert!(route.progress == 1 && route.inputs.len() < 50, "{route}");
    assert!(explorer.replay(route.recording.as_ref().unwrap()).is_err());
}

#[test]
fn a_tick_that_never_returns_is_reported_with_its_input() {
    let mut explorer = explorer(ITEMS, Flaw::HangsWithBothItems);
    explorer.options.patience = Duration::from_secs(1);
    explorer.options.threads = 1.try_into().unwrap();
    explorer.options.shrink_ticks = 0;
    let report = explorer.run().unwrap();
    let inputs = &only_finding(&report, Kind::Hang).route.inputs;

    let mut cave = Cave::new(ITEMS, Flaw::PanicsWithBothItems);
    let (last, earlier) = inputs.split_last().unwrap();
    earlier
        .iter()
        .for_each(|input| cave.step(input, Pass::Live));
    assert!(catch_unwind(AssertUnwindSafe(|| cave.step(last, Pass::Live))).is_err());
}

#[test]
fn the_same_seed_ticks_and_threads_give_the_same_report() {
    let mut explorer = explorer(ITEMS, Flaw::PanicsWithBothItems);
    explorer.options.threads = 3.try_into().unwrap();
    let first = explorer.run().unwrap();
    assert_eq!(first.ticks, explorer.options.ticks);
    assert!(first == explorer.run().unwrap());
    explorer.options.seed = 1;
    assert!(first != explorer.run().unwrap());
}

#[test]
fn it_keeps_to_its_memory_and_still_wins() {
    let mut explorer = explorer(ITEMS, Flaw::None);
    let budget = explorer.run().unwrap().peak_bytes / 3;
    explorer.options.memory_bytes = budget;
    let report = explorer.run().unwrap();
    assert!(report.peak_bytes <= budget && report.passes(), "{report}");
}

#[test]
fn a_game_that_cannot_be_made_is_an_error() {
    let explorer = Explorer::<Cave>::new(|| Err("no map".into()));
    assert_eq!(explorer.run().unwrap_err().to_string(), "no map");
}

#[test]
#[should_panic = "did not reach `won`"]
fn the_one_call_of_a_test_fails_with_the_report() {
    explorer(GATED, Flaw::LeverOpensNothing).assert_passes();
}
