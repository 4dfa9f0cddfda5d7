//! The pool cases. Every contender's result is checked against one worked out without a container.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use kumiki_bench::Dice;
use kumiki_pool::Pool;

use crate::containers::{Container, for_each_peer};
use crate::{COUNT, Value, value};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

const HALF: usize = COUNT / 2;
const BUFFER_BYTES: usize = 256;

fn group<'a>(criterion: &'a mut Criterion, case: &str, elements: usize) -> Group<'a> {
    let mut group = criterion.benchmark_group(case);
    group.throughput(Throughput::Elements(elements as u64));
    group
}

fn filled<C: Container<Value>>() -> (C, Vec<C::Key>) {
    let mut container = C::with_capacity(COUNT);
    let keys = (0..COUNT)
        .map(|number| container.insert(value(number)))
        .collect();
    (container, keys)
}

fn sum_of(numbers: &[usize]) -> u64 {
    numbers.iter().map(|&number| number as u64).sum()
}

pub(crate) fn get(criterion: &mut Criterion) {
    fn case<C: Container<Value>>(group: &mut Group<'_>, order: &[usize]) {
        let (container, keys) = filled::<C>();
        let keys: Vec<_> = order.iter().map(|&number| keys[number]).collect();
        let pass = || {
            let container = black_box(&container);
            black_box(&keys)
                .iter()
                .filter_map(|&key| container.get(key))
                .map(|value| value[0])
                .sum::<u64>()
        };
        assert_eq!(pass(), sum_of(order), "{}", C::NAME);
        group.bench_function(C::NAME, |bencher| bencher.iter(pass));
    }

    let (group, order) = (
        &mut group(criterion, "pool_get", COUNT),
        &Dice::new(1).shuffled(COUNT),
    );
    case::<Pool<Value>>(group, order);
    for_each_peer!(case::<Value>(group, order));
}

pub(crate) fn iter(criterion: &mut Criterion) {
    iter_in_turn(&mut group(criterion, "pool_iter", HALF), 1);
    // A branch predictor can learn one container's holes by heart when it is summed over and over. It cannot learn
    // four containers' holes, nor those of a game, which change.
    iter_in_turn(&mut group(criterion, "pool_iter_varied", HALF), 4);
}

/// Each pass sums the next of `containers`, which have each lost another half.
fn iter_in_turn(group: &mut Group<'_>, containers: u64) {
    fn time<C>(
        group: &mut Group<'_>,
        name: &str,
        orders: &[Vec<usize>],
        make: impl Fn(&[usize]) -> C,
        sum: impl Fn(&C) -> u64,
    ) {
        let containers: Vec<_> = orders.iter().map(|order| make(order)).collect();
        for (container, order) in containers.iter().zip(orders) {
            assert_eq!(sum(container), sum_of(&order[HALF..]), "{name}");
        }
        let mut turns = containers.iter().cycle();
        group.bench_function(name, |bencher| {
            bencher.iter(|| black_box(turns.next()).map(&sum));
        });
    }

    fn case<C: Container<Value>>(group: &mut Group<'_>, orders: &[Vec<usize>]) {
        let make = |order: &[usize]| {
            let (mut container, keys) = filled::<C>();
            for &number in &order[..HALF] {
                container.remove(keys[number]);
            }
            container
        };
        time(group, C::NAME, orders, make, |container| {
            container.values().map(|value| value[0]).sum()
        });
    }

    let orders: Vec<_> = (0..containers)
        .map(|nth| Dice::new(2 + nth).shuffled(COUNT))
        .collect();
    case::<Pool<Value>>(group, &orders);
    for_each_peer!(case::<Value>(group, &orders));

    // The floor: the same values in a vector, with no handles at all.
    let make = |order: &[usize]| order[HALF..].iter().copied().map(value).collect();
    time(group, "vec", &orders, make, |values: &Vec<Value>| {
        values.iter().map(|value| value[0]).sum()
    });
}

/// Times releasing a shuffled half and filling up again. `add` stores a number, and `read` gets it back.
fn churn_with<T, C: Container<T>>(
    group: &mut Group<'_>,
    add: impl Fn(&mut C, usize) -> C::Key,
    read: impl Fn(&T) -> usize,
) {
    let mut container = C::with_capacity(COUNT);
    let mut keys: Vec<_> = (0..COUNT)
        .map(|number| add(&mut container, number))
        .collect();
    let mut halves = Halves::new();
    group.bench_function(C::NAME, |bencher| {
        bencher.iter(|| {
            let (container, half) = (black_box(&mut container), halves.next());
            for &number in half {
                assert!(container.remove(keys[number]));
            }
            for &number in half {
                keys[number] = add(container, number);
            }
        });
    });
    assert_eq!(container.values().count(), COUNT, "{}", C::NAME);
    assert!(
        keys.iter()
            .map(|&key| container.get(key).map(&read))
            .eq((0..COUNT).map(Some)),
        "{}",
        C::NAME
    );
}

/// Shuffled halves in rotation. Releasing the same half every time would let a container settle into an order that
/// no game has.
struct Halves {
    halves: Vec<Vec<usize>>,
    turn: usize,
}

impl Halves {
    fn new() -> Self {
        let mut dice = Dice::new(3);
        Self {
            halves: (0..8)
                .map(|_| dice.shuffled(COUNT)[..HALF].to_vec())
                .collect(),
            turn: 0,
        }
    }

    fn next(&mut self) -> &[usize] {
        self.turn = (self.turn + 1) % self.halves.len();
        &self.halves[self.turn]
    }
}

pub(crate) fn churn(criterion: &mut Criterion) {
    fn case<C: Container<Value>>(group: &mut Group<'_>) {
        churn_with(
            group,
            |container: &mut C, number| container.insert(value(number)),
            |value| value[0] as usize,
        );
    }

    let group = &mut group(criterion, "pool_churn", HALF);
    case::<Pool<Value>>(group);
    for_each_peer!(case::<Value>(group));

    let mut boxes: Vec<_> = (0..COUNT)
        .map(|number| Some(Box::new(value(number))))
        .collect();
    let mut halves = Halves::new();
    group.bench_function("box", |bencher| {
        bencher.iter(|| {
            let half = halves.next();
            half.iter().for_each(|&number| boxes[number] = None);
            black_box(&mut boxes);
            half.iter()
                .for_each(|&number| boxes[number] = Some(Box::new(value(number))));
        });
    });
    assert!(
        boxes
            .into_iter()
            .flatten()
            .map(|boxed| *boxed)
            .eq((0..COUNT).map(value))
    );
}

fn write(buffer: &mut Vec<u8>, number: usize) {
    buffer.extend_from_slice(&number.to_le_bytes());
}

#[allow(
    clippy::ptr_arg,
    reason = "it is called with the containers' own element type"
)]
fn read(buffer: &Vec<u8>) -> usize {
    usize::from_le_bytes(buffer[..].try_into().expect("a buffer holds one number"))
}

/// Each new object needs a 256-byte buffer and writes its number there.
pub(crate) fn recycle(criterion: &mut Criterion) {
    fn case<C: Container<Vec<u8>>>(group: &mut Group<'_>) {
        let add = |container: &mut C, number| {
            let mut buffer = Vec::with_capacity(BUFFER_BYTES);
            write(&mut buffer, number);
            container.insert(buffer)
        };
        churn_with(group, add, read);
    }

    let group = &mut group(criterion, "pool_recycle", HALF);
    let add = |pool: &mut Pool<Vec<u8>>, number| {
        let (handle, buffer) = pool.acquire().expect("the pool grows");
        buffer.reserve(BUFFER_BYTES);
        write(buffer, number);
        handle
    };
    churn_with(group, add, read);
    for_each_peer!(case::<Vec<u8>>(group));
    recycle_by_hand(group);
}

/// What a slotmap user can do to recycle: keep the removed buffers on a stack.
fn recycle_by_hand(group: &mut Group<'_>) {
    let (mut map, mut spares) = (
        slotmap::SlotMap::with_capacity(COUNT),
        Vec::with_capacity(COUNT),
    );
    let add = |map: &mut slotmap::SlotMap<_, _>, spares: &mut Vec<Vec<u8>>, number| {
        let mut buffer = spares.pop().unwrap_or_default();
        buffer.clear();
        buffer.reserve(BUFFER_BYTES);
        write(&mut buffer, number);
        map.insert(buffer)
    };
    let mut keys: Vec<_> = (0..COUNT)
        .map(|number| add(&mut map, &mut spares, number))
        .collect();
    let mut halves = Halves::new();
    group.bench_function("slotmap_with_spares", |bencher| {
        bencher.iter(|| {
            let (map, half) = (black_box(&mut map), halves.next());
            spares.extend(
                half.iter()
                    .map(|&number| map.remove(keys[number]).expect("the key is live")),
            );
            for &number in half {
                keys[number] = add(map, &mut spares, number);
            }
        });
    });
    assert!(keys.iter().map(|&key| read(&map[key])).eq(0..COUNT));
}
