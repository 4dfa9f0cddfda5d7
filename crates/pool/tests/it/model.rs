//! Random operations on a pool and on a generational-arena, which must agree about every handle ever issued.

use generational_arena::{Arena, Index};
use kumiki_pool::HandleErrorKind::Released;
use kumiki_pool::{Handle, Pool};
use proptest::prelude::*;
use proptest::sample::Index as Pick;
use proptest::test_runner::{Config, RngSeed};

use crate::refusal;

#[derive(Debug, Clone)]
pub(crate) enum Operation {
    Insert(u32),
    Acquire(u32),
    Release(Pick),
    Swap(Pick, Pick),
    /// Adds one to every value, and keeps those that this does not divide.
    Retain(u32),
    Double,
    Clear,
    Warm(usize),
    Trim(usize),
    Snapshot,
}

pub(crate) fn operations() -> impl Strategy<Value = Vec<Operation>> {
    let operation = prop_oneof![
        10 => any::<u32>().prop_map(Operation::Insert),
        10 => any::<u32>().prop_map(Operation::Acquire),
        12 => any::<Pick>().prop_map(Operation::Release),
        4 => any::<(Pick, Pick)>().prop_map(|(a, b)| Operation::Swap(a, b)),
        3 => (2..5_u32).prop_map(Operation::Retain),
        1 => Just(Operation::Double),
        1 => Just(Operation::Clear),
        1 => (0..20_usize).prop_map(Operation::Warm),
        2 => (0..4_usize).prop_map(Operation::Trim),
        2 => Just(Operation::Snapshot),
    ];
    prop::collection::vec(operation, 0..120)
}

pub(crate) fn seeded() -> Config {
    Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) struct Model {
    pub(crate) pool: Pool<u32>,
    arena: Arena<u32>,
    limit: Option<usize>,
    pub(crate) issued: Vec<(Handle<u32>, Index)>,
    peak: usize,
    refused: u64,
}

impl Model {
    pub(crate) fn new(pool: Pool<u32>, limit: Option<usize>) -> Self {
        Self {
            peak: pool.stats().peak,
            pool,
            arena: Arena::new(),
            limit,
            issued: Vec::new(),
            refused: 0,
        }
    }

    pub(crate) fn apply(&mut self, operation: &Operation) {
        let Self {
            pool,
            arena,
            issued,
            ..
        } = self;
        match *operation {
            Operation::Insert(value) => {
                let handle = pool.insert(value).ok();
                self.added(handle, value);
            }
            Operation::Acquire(value) => {
                // Adding, so that anything a reset left behind would show.
                let handle = pool
                    .acquire_with(|object| *object = object.wrapping_add(value))
                    .ok();
                self.added(handle, value);
            }
            Operation::Release(_) | Operation::Swap(..) if issued.is_empty() => {}
            Operation::Release(pick) => {
                let &(handle, index) = pick.get(issued);
                assert_eq!(pool.release(handle).is_ok(), arena.remove(index).is_some());
            }
            Operation::Swap(a, b) => {
                let (&(a, i), &(b, j)) = (a.get(issued), b.get(issued));
                let lent = pool
                    .get_disjoint_mut([a, b])
                    .map(|[a, b]| std::mem::swap(a, b));
                assert_eq!(
                    lent.is_ok(),
                    i != j && arena.contains(i) && arena.contains(j)
                );
                if lent.is_ok() {
                    (arena[i], arena[j]) = (arena[j], arena[i]);
                }
            }
            Operation::Retain(divisor) => {
                let keep = |value: &mut u32| {
                    *value = value.wrapping_add(1);
                    !value.is_multiple_of(divisor)
                };
                let mut in_order = pool
                    .iter()
                    .map(|(handle, _)| handle)
                    .collect::<Vec<_>>()
                    .into_iter();
                pool.retain(|handle, value| {
                    assert_eq!(in_order.next(), Some(handle));
                    keep(value)
                });
                arena.retain(|_, value| keep(value));
            }
            Operation::Double => {
                pool.iter_mut()
                    .for_each(|(_, value)| *value = value.wrapping_mul(2));
                arena
                    .iter_mut()
                    .for_each(|(_, value)| *value = value.wrapping_mul(2));
            }
            Operation::Clear => {
                pool.clear();
                arena.clear();
            }
            Operation::Warm(count) => pool.warm(count, || 77),
            Operation::Trim(keep) => pool.trim(keep),
            Operation::Snapshot => *pool = pool.clone(),
        }
        self.check();
    }

    fn added(&mut self, handle: Option<Handle<u32>>, value: u32) {
        assert_eq!(handle.is_none(), Some(self.arena.len()) == self.limit);
        match handle {
            Some(handle) => self.issued.push((handle, self.arena.insert(value))),
            None => self.refused += 1,
        }
        self.peak = self.peak.max(self.arena.len());
    }

    fn check(&self) {
        let Self { pool, arena, .. } = self;
        for &(handle, index) in &self.issued {
            assert_eq!(pool.get(handle).ok(), arena.get(index));
            assert_eq!(
                refusal(pool.get(handle)),
                (!arena.contains(index)).then_some(Released)
            );
        }
        for (position, (handle, value)) in pool.iter().enumerate() {
            assert!(
                std::ptr::eq(value, &pool[handle])
                    && std::ptr::eq(value, &pool.as_slice()[position])
            );
            assert_eq!(pool.handle_at(position), Some(handle));
        }
        assert_eq!(
            (pool.iter().len(), pool.handle_at(arena.len())),
            (arena.len(), None)
        );
        let stats = pool.stats();
        assert_eq!(
            (stats.live, stats.peak, stats.refused),
            (arena.len(), self.peak, self.refused)
        );
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_pool_agrees_with_the_model(limit in prop::option::of(0..12_usize), operations in operations()) {
        let mut model = Model::new(limit.map_or_else(Pool::new, Pool::fixed), limit);
        operations.iter().for_each(|operation| model.apply(operation));
    }
}
