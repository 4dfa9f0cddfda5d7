//! Handlers that only their names put in order.

use kumiki_actor::{Added, Context, Limits, Problem, Stage, Wiring, With, Without};

use crate::{Damage, Health, Log, Scene, Shield};

/// A message with nothing in it to change.
struct Rest;

fn wiring() -> Wiring<Log> {
    let mut wiring = Wiring::new();
    register(&mut wiring);
    wiring
}

fn register(wiring: &mut Wiring<Log>) {
    wiring
        .on(|_: &mut Rest, health: &mut Health, _: &mut Context, _: &mut Log| health.0 -= 2)
        .named("hurt");
    wiring
        .on(|_: &mut Rest, health: &mut Health, _: &mut Context, _: &mut Log| health.0 *= 2)
        .named("double");
}

fn ties(wiring: Wiring<Log>) -> Vec<String> {
    let actors = wiring.build(Limits::new(1)).unwrap();
    let ties = actors.report().messages[0].ties.iter();
    ties.map(|tie| format!("{} {} {:?}", tie.first, tie.second, tie.conflicts))
        .collect()
}

#[test]
fn ties_without_a_conflict_are_listed_unless_no_actor_can_match_both() {
    let mut wiring = wiring();
    wiring.order(["double", "hurt"]);
    wiring
        .on(|_: &mut Rest, _: (With<Shield>, Without<Health>), _: &mut Context, _: &mut Log| {})
        .named("bare");
    wiring
        .on(|_: &mut Rest, _: Option<&Shield>, _: &mut Context, _: &mut Log| {})
        .named("look");
    assert_eq!(
        ties(wiring),
        ["bare look []", "double look []", "hurt look []"]
    );
}

#[test]
fn an_order_that_follows_from_stages_and_declarations_is_no_tie() {
    let (early, late) = (Stage::new("early"), Stage::new("late"));
    let mut wiring = wiring();
    wiring.stages([early, late]);
    for (name, stage) in [("early", early), ("late", late)] {
        wiring
            .on(|_: &mut Rest, (): (), _: &mut Context, _: &mut Log| {})
            .named(name)
            .stage(stage);
    }
    wiring.order(["hurt", "early"]);
    wiring.order(["late", "double"]);
    assert_eq!(ties(wiring), [""; 0]);
}

#[test]
fn a_declared_order_beats_the_names() {
    for (order, left) in [(["hurt", "double"], 6), (["double", "hurt"], 8)] {
        let mut scene = Scene::new(|wiring| {
            register(wiring);
            wiring.order(order);
        });
        let actor = scene.spawn((Health(5),));
        scene.actors.ask(actor, Rest, &mut scene.log);
        assert_eq!(scene.health(actor), left);
    }
}

#[test]
fn a_tie_that_conflicts_is_an_error_that_gives_the_line_to_add() {
    assert_eq!(
        wiring().build(Limits::new(1)).unwrap_err().to_string(),
        "on Rest, only their names put double before hurt, and they conflict on Health: \
         add `wiring.order([\"double\", \"hurt\"]);`, or `any_order` if either may run first"
    );
    let mut excused = wiring();
    excused.any_order(["hurt", "double"]);
    assert_eq!(ties(excused), [""; 0]);
}

#[test]
fn handlers_conflict_on_a_message_with_data_and_each_needs_one_line_at_most() {
    let mut wiring = Wiring::new();
    for name in ["a", "b", "c", "d"] {
        wiring
            .on(|hit: &mut Damage, (): (), _: &mut Context, _: &mut Log| hit.0 /= 2)
            .named(name);
    }
    let error = wiring.build(Limits::new(1)).unwrap_err().to_string();
    let lines = error.lines().map(|line| line.split('`').nth(1).unwrap());
    assert_eq!(
        Vec::from_iter(lines),
        [
            r#"wiring.order(["a", "b"]);"#,
            r#"wiring.order(["b", "c"]);"#,
            r#"wiring.order(["c", "d"]);"#
        ]
    );
}

#[test]
fn once_ties_are_denied_those_without_a_conflict_are_errors_too() {
    let mut wiring = wiring();
    wiring.order(["double", "hurt"]);
    wiring
        .on(|_: &mut Rest, (): (), _: &mut Context, _: &mut Log| {})
        .named("look");
    wiring.deny_ties();
    let problems = wiring.build(Limits::new(1)).unwrap_err().problems;
    assert!(matches!(&problems[..], [Problem::Tie { tie, .. }] if tie.second == "look"));
}

#[test]
fn the_report_shows_a_tie() {
    let scene = Scene::new(|wiring| {
        for name in ["a", "b"] {
            wiring
                .on(|_: &mut Rest, (): (), _: &mut Context, _: &mut Log| {})
                .named(name);
        }
    });
    let report = scene.actors.report().to_string();
    assert!(report.contains("  tie: only their names put a before b\n"));
}

#[test]
fn handlers_listed_in_one_call_run_in_that_order() {
    fn zero(_: &mut Rest, health: &mut Health, _: &mut Context, _: &mut Log) {
        health.0 = 0;
    }

    let mut scene = Scene::new(|wiring| {
        wiring.deny_ties();
        wiring.on_in_order((
            zero,
            |_: &mut Rest, health: &mut Health, _: &mut Context, _: &mut Log| health.0 += 3,
            |_: &mut Rest, health: &mut Health, _: &mut Context, _: &mut Log| health.0 *= 2,
        ));
    });
    let actor = scene.spawn((Health(5),));
    scene.actors.sweep(Rest, &mut scene.log);
    assert_eq!(scene.health(actor), 6);
}

#[test]
fn a_declaration_that_names_no_handler_or_contradicts_another_is_an_error() {
    let (mut renamed, mut tangled) = (wiring(), wiring());
    renamed.order(["hurt", "double", "heal"]);
    let problems = renamed.build(Limits::new(1)).unwrap_err().problems;
    assert!(
        matches!(&problems[..], [Problem::UnknownHandler { handler, .. }] if handler == "heal")
    );
    tangled.order(["hurt", "double"]);
    tangled.order(["double", "hurt"]);
    let problems = tangled.build(Limits::new(1)).unwrap_err().problems;
    assert!(matches!(&problems[..], [Problem::Contradiction { .. }]));
}

#[test]
fn a_game_can_leave_ties_to_the_order_of_registration() {
    let (early, late) = (Stage::new("early"), Stage::new("late"));
    let mut scene = Scene::new(|wiring| {
        wiring.order_as_registered();
        wiring.stages([early, late]);
        for (name, stage) in [("z", late), ("a", late), ("m", early)] {
            let note = move |_: &mut Damage, _: &mut Health, _: &mut Context, log: &mut Log| {
                log.push(name.into());
            };
            wiring.on(note).stage(stage);
        }
        wiring.hook(
            |_: &mut Added<Shield>, (): (), _: &mut Context, log: &mut Log| {
                log.push("shield".into())
            },
        );
        wiring.hook(
            |_: &mut Added<Health>, (): (), _: &mut Context, log: &mut Log| {
                log.push("health".into())
            },
        );
    });
    let actor = scene.spawn((Health(1), Shield(1)));
    scene.actors.send(actor, Damage(1));
    assert_eq!(scene.deliver(), ["shield", "health", "m", "z", "a"]);
}
