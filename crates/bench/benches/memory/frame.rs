//! The frame cases. Every temporary stays alive until the frame ends, and every arena is reused across frames.

use std::hint::black_box;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use kumiki_bench::Dice;
use kumiki_frame::Frame;

use crate::{COUNT, value};

/// Checks that a frame gives `expected`, then times it.
fn contender(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: &str,
    expected: u64,
    mut frame: impl FnMut() -> u64,
) {
    assert_eq!(frame(), expected, "{name}");
    group.bench_function(name, |bencher| bencher.iter(&mut frame));
}

/// Sums what `make` gives for each number.
#[inline]
fn each_number(make: impl FnMut(usize) -> u64) -> u64 {
    (0..black_box(COUNT)).map(make).sum()
}

/// Like `each_number`, but four to a turn of the loop. With one short allocation a turn, where the linker puts the
/// loop changes its time by a fifth, even between contenders whose instructions are the same.
macro_rules! each_number_unrolled {
    (|$number:ident| $make:expr) => {
        each_number_unrolled!(|$number| $make, 0 1 2 3)
    };
    (|$number:ident| $make:expr, $($offset:literal)*) => {{
        let mut sum = 0;
        for first in (0..black_box(COUNT)).step_by(4) {
            $(
                let $number = first + $offset;
                sum += $make;
            )*
        }
        sum
    }};
}

/// Runs one frame's work in an arena, then resets the arena.
macro_rules! frame_in {
    ($arena:ident, $work:expr) => {
        || {
            let sum = $work;
            $arena.reset();
            sum
        }
    };
}

pub(crate) fn alloc(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("frame_alloc");
    group.throughput(Throughput::Elements(COUNT as u64));
    let expected = (0..COUNT as u64).sum();

    macro_rules! arena {
        ($name:literal, $arena:expr) => {
            let mut arena = $arena;
            let frame = frame_in!(
                arena,
                each_number_unrolled!(|number| black_box(arena.alloc(value(number)))[0])
            );
            contender(group, $name, expected, frame);
        };
    }
    arena!("kumiki", Frame::new());
    arena!("bumpalo", bumpalo::Bump::new());
    arena!("bump_scope", <bump_scope::Bump>::new());

    let mut boxes = Vec::with_capacity(COUNT);
    contender(group, "box", expected, || {
        let sum = each_number_unrolled!(|number| {
            let boxed = black_box(Box::new(value(number)));
            let first = boxed[0];
            boxes.push(boxed);
            first
        });
        boxes.clear();
        sum
    });
}

/// Pushes `0..$len` one by one, since no contender is told the length beforehand.
macro_rules! pushed {
    ($vec:expr, $len:expr) => {{
        let mut vec = $vec;
        for number in 0..$len {
            vec.push(number);
        }
        vec
    }};
}

fn last(numbers: &[u32]) -> u64 {
    black_box(numbers).last().map_or(0, |&last| last.into())
}

pub(crate) fn vec(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("frame_vec");
    group.throughput(Throughput::Elements(COUNT as u64));
    let mut dice = Dice::new(4);
    let lens: Vec<u32> = (0..COUNT).map(|_| 1 + dice.below(64) as u32).collect();
    let expected = lens.iter().map(|&len| u64::from(len - 1)).sum();

    macro_rules! arena {
        ($name:literal, $new:expr, |$arena:ident| $vec:expr, $finish:ident) => {
            let mut $arena = $new;
            let frame = frame_in!(
                $arena,
                each_number(|nth| last(pushed!($vec, lens[nth]).$finish()))
            );
            contender(group, $name, expected, frame);
        };
    }
    arena!("kumiki", Frame::new(), |frame| frame.vec(), into_slice);
    arena!(
        "bumpalo",
        bumpalo::Bump::new(),
        |bump| bumpalo::collections::Vec::new_in(&bump),
        into_bump_slice
    );
    arena!(
        "bump_scope",
        <bump_scope::Bump>::new(),
        |bump| bump_scope::BumpVec::new_in(&bump),
        into_slice
    );
    // This one borrows the arena exclusively, so only one vector can grow at a time.
    arena!(
        "bump_scope_mut",
        <bump_scope::Bump>::new(),
        |bump| bump_scope::MutBumpVec::new_in(&mut bump),
        into_slice
    );

    let mut vecs = Vec::with_capacity(COUNT);
    contender(group, "std", expected, || {
        let sum = each_number(|nth| {
            let vec = pushed!(Vec::new(), lens[nth]);
            let last = last(&vec);
            vecs.push(vec);
            last
        });
        vecs.clear();
        sum
    });
}
