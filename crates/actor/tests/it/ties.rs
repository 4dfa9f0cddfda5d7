//! Handlers that only their names put in order.

use kumiki_actor::{Context, Limits, Problem, Stage, Wiring, With, Without};

use crate::{Damage, Health, Log, Scene, Shield};

fn wiring() -> Wiring<Log> {
    let mut wiring = Wiring::new();
    register(&mut wiring);
    wiring
}

fn register(wiring: &mut Wiring<Log>) {
    wiring
        .on(|_: &mut Damage, health: &mut Health, _: &mut Context, _: &mut Log| health.0 -= 2)
        .named("hurt");
    wiring
        .on(|_: &mut Damage, health: &mut Health, _: &mut Context, _: &mut Log| health.0 *= 2)
        .named("double");
}

fn ties(wiring: Wiring<Log>) -> Vec<String> {
    let actors = wiring.build(Limits::new(1)).unwrap();
    let ties = actors.report().messages[0].ties.iter();
    ties.map(|tie| format!("{} {} {:?}", tie.first, tie.second, tie.conflicts))
        .collect()
}

#[test]
fn ties_are_listed_with_their_conflicts_unless_no_actor_can_match_both() {
    let mut wiring = wiring();
    wiring
        .on(|_: &mut Damage, _: (With<Shield>, Without<Health>), _: &mut Context, _: &mut Log| {})
        .named("bare");
    wiring
        .on(|_: &mut Damage, _: Option<&Shield>, _: &mut Context, _: &mut Log| {})
        .named("look");
    assert_eq!(
        ties(wiring),
        [
            "bare look []",
            r#"double hurt ["Health"]"#,
            "double look []",
            "hurt look []"
        ]
    );
}

#[test]
fn an_order_that_follows_from_stages_and_declarations_is_no_tie() {
    let (early, late) = (Stage::new("early"), Stage::new("late"));
    let mut wiring = wiring();
    wiring.stages([early, late]);
    for (name, stage) in [("early", early), ("late", late)] {
        wiring
            .on(|_: &mut Damage, (): (), _: &mut Context, _: &mut Log| {})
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
        scene.actors.ask(actor, Damage(0), &mut scene.log);
        assert_eq!(scene.health(actor), left);
    }
}

#[test]
fn denied_ties_are_errors_unless_their_order_does_not_matter() {
    let (mut strict, mut excused) = (wiring(), wiring());
    strict.deny_ties();
    let error = strict.build(Limits::new(1)).unwrap_err().to_string();
    assert!(error.starts_with(
        "on Damage, only their names put double before hurt, and they conflict on Health"
    ));
    excused.deny_ties();
    excused.any_order(["hurt", "double"]);
    assert_eq!(ties(excused), [""; 0]);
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
