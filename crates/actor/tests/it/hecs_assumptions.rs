//! What the crate relies on in hecs, and hecs does not promise. If one of these fails after an
//! update of hecs, the module `world::columns` or `world::storage` is no longer sound.

#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};

use kumiki_actor::hecs::{Archetype, Entity, Fetch, Query, With, Without, World};

type Numbers = (
    &'static mut u32,
    Option<&'static u8>,
    With<(), &'static u32>,
    Without<(), &'static u64>,
);
type Columns = <Numbers as Query>::Fetch;

fn archetype(world: &World, index: usize) -> &Archetype {
    world.archetypes().nth(index).unwrap()
}

/// Makes archetypes, and grows, shrinks and reorders the rows of the one at index 1.
fn churn(world: &mut World) {
    let many = Vec::from_iter((0..500).map(|_| world.spawn((0_u32, 0_u8))));
    for (number, &entity) in many.iter().enumerate() {
        match number % 4 {
            0 => world.despawn(entity).unwrap(),
            1 => world.insert_one(entity, 0_u64).unwrap(),
            2 => _ = world.remove_one::<u8>(entity).unwrap(),
            _ => {}
        }
    }
    for (entity, wide, narrow) in world.query_mut::<(Entity, &mut u32, &mut u8)>() {
        (*wide, *narrow) = (entity.id(), entity.id() as u8);
    }
}

#[test]
fn an_archetype_keeps_its_place_even_when_it_is_empty() {
    let mut world = World::new();
    let only = world.spawn((0_i16,));
    world.despawn(only).unwrap();
    churn(&mut world);
    assert!(archetype(&world, 1).has::<i16>() && archetype(&world, 1).is_empty());
}

/// Three assumptions at once: the state lasts, rows follow `ids`, and no entities are needed.
#[test]
fn a_prepared_state_reaches_the_row_of_each_id_after_growth_with_no_table_of_entities() {
    let mut world = World::new();
    world.spawn((0_u32, 0_u8));
    let state = Columns::prepare(archetype(&world, 1)).unwrap();
    churn(&mut world);
    let rows = archetype(&world, 1);
    assert_eq!(rows.len(), 126);
    for (row, &id) in rows.ids().iter().enumerate() {
        // SAFETY: This is the assumption under test. CI runs it under AddressSanitizer.
        let (wide, narrow, ..) = unsafe { Numbers::get(&[], &Columns::execute(rows, state), row) };
        assert_eq!((*wide, narrow), (id, Some(&(id as u8))));
    }
}

#[test]
fn borrow_flags_refuse_a_conflict_whichever_comes_first() {
    let mut world = World::new();
    let entity = world.spawn((0_u32,));
    let rows = archetype(&world, 1);
    let state = Columns::prepare(rows).unwrap();
    let panics = |work: &dyn Fn()| catch_unwind(AssertUnwindSafe(work)).is_err();
    let read = || drop(world.get::<&u32>(entity));

    Columns::borrow(rows, state);
    assert!(panics(&read));
    Columns::release(rows, state);
    assert!(!panics(&read));
    let _held = world.get::<&u32>(entity).unwrap();
    assert!(panics(&|| Columns::borrow(rows, state)));
}

#[test]
fn a_world_in_use_spawns_under_the_one_id_in_its_free_list() {
    let mut world = World::new();
    churn(&mut world);
    for bits in [7 << 32, 3 << 32 | 9000] {
        let chosen = Entity::from_bits(bits).unwrap();
        world.set_freelist(&[chosen]);
        assert_eq!(world.spawn(()), chosen);
    }
}

#[test]
fn a_newcomer_takes_the_last_row_and_the_last_row_fills_a_gap() {
    let mut world = World::new();
    let [a, b, c, d] = [(); 4].map(|()| world.spawn((0_u32,)));
    world.despawn(a).unwrap();
    assert_eq!(archetype(&world, 1).ids(), [d.id(), b.id(), c.id()]);
    world.insert_one(d, 0_u8).unwrap();
    world.remove_one::<u8>(d).unwrap();
    assert_eq!(archetype(&world, 1).ids(), [c.id(), b.id(), d.id()]);
}

#[test]
fn an_unchecked_get_reaches_one_entity_while_its_column_is_borrowed() {
    let mut world = World::new();
    let [a, b] = [1_u32, 2].map(|number| world.spawn((number,)));
    let own = world.get::<&mut u32>(a).unwrap();
    // SAFETY: This is the assumption under test, and `b` is not `a`.
    *unsafe { world.get_unchecked::<&mut u32>(b) }.unwrap() += *own;
    drop(own);
    assert_eq!(
        [a, b].map(|entity| *world.get::<&u32>(entity).unwrap()),
        [1, 3]
    );
}
