//! The trace, the pending messages and the wiring report.

use kumiki_actor::{Cause, Context, Died, Limits, Others, Stage, Wiring, With, Without};

use crate::{Damage, Health, Log, Say, Scene, Shield, take_damage};

const ABSORB: Stage = Stage::new("absorb");

fn block(_: &mut Damage, _: With<Shield>, cx: &mut Context, _: &mut Log) {
    cx.send(cx.me(), Say("clang"));
    cx.consume();
}

fn wince(_: &mut Damage, _: (Without<Shield>, Others<Health>), _: &mut Context, _: &mut Log) {}

fn sigh(_: &mut Died, (): (), _: &mut Context, _: &mut Log) {}

fn register(wiring: &mut Wiring<Log>) {
    wiring.stages([ABSORB]);
    wiring.on(block).stage(ABSORB);
    wiring.on(take_damage).after(ABSORB);
    wiring.on(wince).after(ABSORB);
    wiring.order(["explanation::wince", "it::take_damage"]);
    wiring.hook(sigh);
    wiring.declare::<u16>();
}

/// Brings about every outcome and every cause.
fn eventful(trace: usize) -> Scene {
    let mut scene = Scene::with(
        Limits::new(2).queue(4).timers(1).hard().trace(trace),
        register,
    );
    let knight = scene.spawn((Health(1), Shield(1)));
    let peasant = scene.spawn((Health(1),));
    scene.actors.send_after(knight, 1, 0u16);
    scene.actors.send_after(knight, 1, 0u16);
    scene.actors.advance();
    for target in [knight, peasant, peasant, peasant] {
        scene.actors.send(target, Damage(1));
    }
    scene.actors.send(knight, 0u8);
    scene.actors.deliver(&mut scene.log).unwrap_err();
    scene.actors.ask(knight, Say("well?"), &mut scene.log);
    scene
}

fn lines(scene: &Scene) -> Vec<String> {
    let entries = scene.actors.trace();
    entries.map(|entry| entry.to_string()).collect()
}

#[test]
fn the_trace_tells_what_became_of_each_message_and_why() {
    assert_eq!(
        lines(&eventful(100)),
        [
            "tick 0: u16 to 0v1 from the game: the timers are full",
            "tick 1: Damage to 1v1 from the game: the queue is full",
            "tick 1: u8 to 0v1 from the game: the type is not in the wiring",
            "tick 1: u16 to 0v1 from a timer: no component responds",
            "tick 1: Damage to 0v1 from the game: explanation::block; consumed",
            "tick 1: Damage to 1v1 from the game: explanation::wince, it::take_damage; delivered",
            "tick 1: Died to 1v1 from it::take_damage on Damage: explanation::sigh; delivered",
            "tick 1: Damage to 1v1 from the game: the target is dead",
            "tick 1: Say to 0v1 from explanation::block on Damage: it::hear; delivered",
            "tick 1: Say to 0v1 from a request: it::hear; delivered",
        ]
    );
}

#[test]
fn a_cause_leads_to_the_entry_of_the_message_that_was_being_handled() {
    let scene = eventful(100);
    let clang = scene.actors.trace().find(|entry| entry.message == "Say");
    let Cause::Handler { id, .. } = clang.unwrap().cause else {
        panic!("{clang:?}");
    };
    let cause = scene.actors.trace().find(|entry| Some(entry.id) == id);
    assert_eq!(cause.unwrap().consumer(), Some("explanation::block"));
    assert_eq!(clang.unwrap().consumer(), None);
}

#[test]
fn the_trace_keeps_only_the_latest_and_is_off_by_default() {
    assert_eq!(lines(&eventful(3)), lines(&eventful(100))[7..]);
    assert_eq!(eventful(0).actors.trace().len(), 0);
}

#[test]
fn pending_shows_the_queue_in_order_and_then_the_timers() {
    let mut scene = Scene::new(register);
    let (a, b) = (scene.spawn(()), scene.spawn(()));
    let timer = scene.actors.send_every(a, 5, Damage(1));
    scene.actors.send(a, Damage(2));
    scene.actors.send_from(a, b, 7u16);
    scene.actors.send(b, Damage(3));
    let seen = scene.actors.pending().map(|pending| {
        let points = pending.payload.downcast_ref().map(|hit: &Damage| hit.0);
        let timing = (pending.timer, pending.due, pending.period);
        (
            pending.message,
            points,
            pending.target,
            pending.sender,
            timing,
        )
    });
    assert_eq!(
        Vec::from_iter(seen),
        [
            ("Damage", Some(2), a, None, (None, 0, None)),
            ("u16", None, b, Some(a), (None, 0, None)),
            ("Damage", Some(3), b, None, (None, 0, None)),
            ("Damage", Some(1), a, None, (timer, 5, Some(5))),
        ]
    );
}

#[test]
fn the_report_says_which_components_respond_and_what_nobody_handles() {
    let scene = Scene::new(register);
    let report = scene.actors.report();
    assert_eq!(Vec::from_iter(report.unhandled()), ["u16"]);
    assert_eq!(
        Vec::from_iter(report.to_string().lines()),
        [
            "Damage",
            "  1. explanation::block [absorb]  With<Shield>",
            "  2. explanation::wince           Without<Shield>, Others<Health>",
            "  3. it::take_damage              &mut Health",
            "Died",
            "  1. explanation::sigh  every actor",
            "Say",
            "  1. it::hear  every actor",
            "u16",
            "  nobody handles it",
        ]
    );
}

#[test]
fn the_report_draws_itself_with_escaped_labels() {
    let scene = Scene::new(|wiring| {
        wiring.stages([ABSORB]);
        wiring.on(block).named("\"block\"").stage(ABSORB);
        wiring.declare::<u16>();
    });
    assert_eq!(
        Vec::from_iter(scene.actors.report().mermaid().to_string().lines()),
        [
            "flowchart LR",
            r##"    m0(["Damage"]) -->|"absorb"| m0h0["#quot;block#quot;<br>With#lt;Shield#gt;"]"##,
            r#"    m1(["Say"]) --> m1h0["it::hear<br>every actor"]"#,
            r#"    m2(["u16"]) -.-> m2none["nobody handles it"]"#,
        ]
    );
}
