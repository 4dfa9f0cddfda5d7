//! Handlers that work with a second actor, and every way in which they could alias.

use kumiki_actor::{
    Actor, Added, Context, Limits, Others, OthersMut, Problem, Query, Wiring, With, Without,
};

use crate::{Health, Log, Scene, Shield};

/// Takes a point of health from this actor.
struct Drain(Actor);

fn drain(
    drain: &mut Drain,
    (own, mut others): (&mut Health, OthersMut<Health>),
    _: &mut Context,
    log: &mut Log,
) {
    assert_eq!(
        others.get(drain.0).is_some(),
        others.get_mut(drain.0).is_some()
    );
    match others.get_mut(drain.0) {
        Some(other) => (own.0, other.0) = (own.0 + 1, other.0 - 1),
        None => log.push("nobody".into()),
    }
}

fn problems<Q: Query + 'static>() -> Vec<Problem> {
    struct Any<Q>(std::marker::PhantomData<fn(Q)>);

    impl<Q: Query + 'static> kumiki_actor::Handler<u8, Q, ()> for Any<Q> {
        fn call(&self, _: &mut u8, _: Q::Item<'_>, _: &mut Context, (): &mut ()) {}
    }

    let mut wiring = Wiring::new();
    wiring.on(Any::<Q>(std::marker::PhantomData));
    wiring
        .build(Limits::new(1))
        .err()
        .map_or(Vec::new(), |error| error.problems)
}

#[test]
fn a_handler_changes_its_own_component_and_anothers_in_any_archetype() {
    let mut scene = Scene::new(|wiring| _ = wiring.on(drain));
    let [me, twin] = [(); 2].map(|()| scene.spawn((Health(10),)));
    let shielded = scene.spawn((Health(10), Shield(1)));
    scene.actors.send(me, Drain(twin));
    scene.actors.ask(me, Drain(shielded), &mut scene.log);
    assert!(scene.deliver().is_empty());
    assert_eq!(
        [me, twin, shielded].map(|actor| scene.health(actor)),
        [12, 9, 9]
    );
}

#[test]
fn oneself_the_dead_and_those_without_the_component_are_not_given() {
    let mut scene = Scene::new(|wiring| _ = wiring.on(drain));
    let dead = scene.spawn((Health(1),));
    scene.despawn(dead);
    let (me, bare) = (scene.spawn((Health(10),)), scene.spawn(()));
    for other in [me, dead, bare, Actor::DANGLING] {
        scene.actors.send(me, Drain(other));
    }
    scene.actors.sweep(Drain(me), &mut scene.log);
    assert_eq!((scene.deliver().len(), scene.health(me)), (5, 10));
}

#[test]
fn visiting_the_others_skips_oneself() {
    let mut scene = Scene::new(|_| {});
    let all = [1, 10, 100].map(|points| scene.spawn((Health(points),)));
    scene
        .actors
        .each_mut::<(Actor, &mut Health, OthersMut<Health>)>(|(me, own, mut others)| {
            others.each(|actor, other| {
                assert_ne!(actor, me);
                own.0 += std::mem::take(&mut other.0);
            });
        });
    assert_eq!(all.map(|actor| scene.health(actor)), [0, 0, 111]);
}

#[test]
fn the_parameter_twice_or_beside_others_is_refused() {
    for problems in [
        problems::<(OthersMut<Health>, OthersMut<Health>)>(),
        problems::<(Others<Health>, OthersMut<Health>)>(),
        problems::<(OthersMut<Health>, (&Shield, Option<Others<Health>>))>(),
    ] {
        assert!(
            matches!(&problems[..], [Problem::OthersConflict { component, .. }] if component == "Health")
        );
    }
    assert_eq!(
        problems::<(&Health, OthersMut<Health>, OthersMut<Shield>)>(),
        []
    );
}

#[test]
#[should_panic(expected = "`OthersMut<Health>` must be a query's only way")]
fn each_mut_refuses_the_parameter_twice() {
    let mut scene = Scene::new(|_| {});
    scene
        .actors
        .each_mut::<(OthersMut<Health>, OthersMut<Health>)>(|_| {});
}

#[test]
#[should_panic(expected = "`OthersMut<Health>` must be a query's only way")]
fn each_mut_refuses_the_parameter_beside_others() {
    let mut scene = Scene::new(|_| {});
    scene
        .actors
        .each_mut::<(Others<Health>, OthersMut<Health>)>(|_| {});
}

#[test]
#[should_panic(expected = "already borrowed")]
fn each_refuses_a_column_that_the_lent_world_has_borrowed() {
    let mut scene = Scene::new(|_| {});
    let actor = scene.spawn((Health(1),));
    let _held = scene.actors.world().get::<&mut Health>(actor);
    scene.actors.each::<&Health>(|_| {});
}

#[test]
fn one_actor_twice_a_parameter_kept_past_its_row_and_one_of_another_type_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}

#[test]
fn a_query_where_one_component_belongs_is_refused() {
    let mut wiring = Wiring::new();
    wiring.hook(|_: &mut Added<(Health, Shield)>, (): (), _: &mut Context, _: &mut ()| {});
    for problems in [
        wiring.build(Limits::new(1)).unwrap_err().problems,
        problems::<Others<(Health, Shield)>>(),
        problems::<OthersMut<(Health, Shield)>>(),
        problems::<Others<&'static Health>>(),
        problems::<With<(Health, Shield)>>(),
        problems::<Without<&'static Health>>(),
    ] {
        assert!(
            matches!(&problems[..], [Problem::NotAComponent { component, .. }] if component.contains("Health"))
        );
    }
}

#[test]
fn a_tuple_that_really_is_a_component_is_accepted() {
    assert_eq!(problems::<(Others<(f32, f32)>, With<&'static str>)>(), []);
    assert_eq!(
        problems::<(&(Health, Shield), Others<(Health, Shield)>)>(),
        []
    );
}

#[test]
fn others_are_counted_across_archetypes() {
    let mut scene = Scene::new(|_| {});
    scene.spawn((Health(1),));
    scene.spawn((Health(1), Shield(1)));
    scene.spawn(());
    let mut counts = Vec::new();
    scene.actors.each_mut::<(
        Option<&Health>,
        OthersMut<Health>,
        Others<Shield>,
        Others<u8>,
    )>(|(own, rest, shields, none)| {
        assert!(none.is_empty() && shields.len() == 1);
        counts.push((own.is_some(), rest.len()));
    });
    assert_eq!(counts, [(false, 2), (true, 1), (true, 1)]);
}

#[test]
#[should_panic(expected = "`Others` was coerced to another component")]
fn others_of_a_subtype_cannot_reach_a_component_that_is_being_changed() {
    type General = for<'a> fn(&'a u8);
    type Special = fn(&'static u8);

    fn alias(
        _: &mut crate::Damage,
        (_, others): (&mut Special, Others<General>),
        cx: &mut Context,
        _: &mut crate::Log,
    ) {
        let others: Others<Special> = others;
        others.get(cx.me());
    }

    let mut scene = Scene::new(|wiring| _ = wiring.on(alias));
    let special: Special = |_| {};
    scene.spawn((special,));
    scene.actors.sweep(crate::Damage(0), &mut scene.log);
}
