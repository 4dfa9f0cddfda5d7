//! The order of a message's handlers, and mistakes in the wiring.

use kumiki_actor::{Added, Context, Limits, Others, Problem, Stage, Wiring, WiringError};

use crate::{Damage, Health, Log, Scene, Shield, take_damage};

const ABSORB: Stage = Stage::new("absorb");
const APPLY: Stage = Stage::new("apply");
const REACT: Stage = Stage::new("react");

/// Last by name, so that only its stage can put it first.
fn weaken(hit: &mut Damage, shield: &mut Shield, cx: &mut Context, _: &mut Log) {
    let absorbed = hit.0.min(shield.0);
    shield.0 -= absorbed;
    hit.0 -= absorbed;
    if hit.0 == 0 {
        cx.consume();
    }
}

fn flinch(hit: &mut Damage, health: &Health, _: &mut Context, log: &mut Log) {
    log.push(format!("{} left after {}", health.0, hit.0));
}

fn idle(_: &mut Damage, (): (), _: &mut Context, _: &mut Log) {}

fn permutations<T: Copy>(items: &[T]) -> Vec<Vec<T>> {
    if items.is_empty() {
        return vec![Vec::new()];
    }
    let starting_with = |first: usize| {
        let rest = [&items[..first], &items[first + 1..]].concat();
        let tails = permutations(&rest).into_iter();
        tails.map(move |tail| [&[items[first]], &tail[..]].concat())
    };
    (0..items.len()).flat_map(starting_with).collect()
}

type Feature = fn(&mut Wiring<Log>);

fn build(register: impl FnOnce(&mut Wiring<Log>)) -> Result<Vec<String>, WiringError> {
    let mut wiring = Wiring::new();
    register(&mut wiring);
    let actors = wiring.build(Limits::new(0))?;
    let handlers = &actors.report().messages[0].handlers;
    Ok(handlers
        .iter()
        .map(|handler| handler.name.clone())
        .collect())
}

#[test]
fn a_shield_absorbs_before_health_in_every_order_of_registration_and_insertion() {
    let features: [Feature; 5] = [
        |wiring| _ = wiring.on(weaken).stage(ABSORB),
        |wiring| _ = wiring.on(take_damage).stage(APPLY),
        |wiring| _ = wiring.on(flinch).stage(REACT),
        |wiring| wiring.stages([ABSORB, APPLY]),
        |wiring| wiring.stages([APPLY, REACT]),
    ];
    for features in permutations(&features) {
        let mut scene = Scene::with(Limits::new(4), |wiring| {
            features.iter().for_each(|feature| feature(wiring));
        });
        let targets = [
            scene.spawn((Health(10), Shield(4))),
            scene.spawn((Shield(4), Health(10))),
            scene.spawn((Health(10),)),
            scene.spawn((Shield(4),)),
        ];
        scene.actors.insert(targets[2], Shield(4), &mut scene.log);
        scene.actors.insert(targets[3], Health(10), &mut scene.log);
        for target in targets {
            scene.actors.send(target, Damage(3));
            scene.actors.send(target, Damage(3));
            assert_eq!(scene.deliver(), ["8 left after 2"]);
        }
    }
}

#[test]
fn ties_break_by_name_whatever_the_order_of_registration() {
    for names in permutations(&["a", "b", "c"]) {
        let order = build(|wiring| {
            names
                .iter()
                .for_each(|name| _ = wiring.on(idle).named(name));
            wiring.any_order(names.clone());
        });
        assert_eq!(order.unwrap(), ["a", "b", "c"]);
    }
}

#[test]
fn before_and_after_hold_across_empty_stages() {
    let order = build(|wiring| {
        wiring.stages([ABSORB, APPLY, REACT]);
        wiring.on(idle).named("a").after(REACT);
        wiring.on(idle).named("b").stage(REACT);
        wiring.on(idle).named("c").after(ABSORB).before(APPLY);
        wiring.on(idle).named("d").before(ABSORB);
    });
    assert_eq!(order.unwrap(), ["d", "c", "b", "a"]);
}

#[test]
fn a_contradiction_names_its_handlers_and_no_bystander() {
    let error = build(|wiring| {
        wiring.stages([ABSORB, APPLY, REACT]);
        wiring.on(weaken).stage(ABSORB);
        wiring.on(take_damage).stage(APPLY).before(ABSORB);
        wiring.on(flinch).stage(REACT);
        wiring.on(idle);
    });
    assert_eq!(
        error.unwrap_err().to_string(),
        "the order of Damage's handlers contradicts itself: \
         check the stages and the declared order of it::take_damage, order::weaken"
    );
}

#[test]
fn stages_in_a_circle_are_an_error_that_names_the_handlers_too() {
    let error = build(|wiring| {
        wiring.stages([ABSORB, APPLY]);
        wiring.stages([APPLY, ABSORB]);
        wiring.on(weaken).stage(ABSORB);
        wiring.on(take_damage).stage(APPLY);
    });
    let [
        Problem::CircularStages { stages, .. },
        Problem::Contradiction { handlers, .. },
    ] = &error.as_ref().unwrap_err().problems[..]
    else {
        panic!("{error:?}");
    };
    assert_eq!(stages, &[ABSORB, APPLY]);
    assert_eq!(handlers, &["it::take_damage", "order::weaken"]);
}

#[test]
fn every_mistake_is_reported_at_once() {
    fn twice(_: &mut Damage, _: (&Health, Option<&mut Health>), _: &mut Context, _: &mut Log) {}
    fn spy(_: &mut Damage, _: (&mut Shield, Others<Shield>), _: &mut Context, _: &mut Log) {}
    fn greet(_: &mut Added<Shield>, (): (), _: &mut Context, _: &mut Log) {}

    let error = build(|wiring| {
        wiring.on(twice).named("twice");
        wiring.on(spy).named("spy");
        wiring.on(greet).named("greet");
        wiring.on(flinch).stage(REACT);
        wiring.on(idle);
        wiring.on(idle);
    });
    let error = error.unwrap_err();
    let text = error.to_string();
    assert_eq!(format!("{error:?}"), text);
    assert_eq!(
        Vec::from_iter(text.lines()),
        [
            "greet is a hook and would never run: register it with `hook`, not `on`",
            "order::flinch names the stage `react`, which no call of `stages` lists",
            "spy asks for `&mut Shield` and also borrows Shield in another way: split it into two handlers, or reach other actors through `OthersMut`",
            "twice asks for `&mut Health` and also borrows Health in another way: split it into two handlers, or reach other actors through `OthersMut`",
            "Damage has more than one handler named order::idle: register it once, or tell them apart with `named`",
        ]
    );
}

#[test]
fn names_and_so_the_order_do_not_depend_on_the_mediator() {
    fn generic<G>(_: &mut Damage, (): (), _: &mut Context, _: &mut G) {}

    fn name<G: 'static>() -> String {
        let mut wiring = Wiring::new();
        wiring.on(generic::<G>);
        let actors = wiring.build(Limits::new(0)).unwrap();
        actors.report().messages[0].handlers[0].name.clone()
    }

    assert_eq!(name::<Log>(), name::<(u8, Health)>());
}
