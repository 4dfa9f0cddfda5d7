use kumiki_frame::Frame;
use kumiki_heap::{assert_none, count};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[test]
fn the_figures_follow_the_frames() {
    let mut frame = Frame::with_capacity(1_000);
    frame.alloc([0_u8; 600]);
    frame.reset();
    frame.collect(0..25_u32);
    let stats = frame.stats();
    assert_eq!((stats.used, stats.peak), (100, 600));
    assert!(stats.capacity >= 1_000);
}

#[test]
fn a_frame_that_fills_its_capacity_is_reset_without_allocating() {
    let mut frame = Frame::with_capacity(5_000);
    assert_none(|| {
        frame.vec::<u8>().reserve(frame.stats().capacity);
        frame.reset();
    });
}

#[test]
fn the_memory_of_a_spike_can_be_given_back() {
    let mut frame = Frame::new();
    frame.collect(0..250_000_u32);
    frame.reset();
    let ((), counts) = count(|| frame.shrink_to(10_000));
    assert!(counts.net_bytes() < -950_000, "{counts:?}");
    assert!((10_000..20_000).contains(&frame.stats().capacity));
    assert!(frame.stats().peak >= 1_000_000);
    assert_none(|| frame.shrink_to(10_000));
    frame.shrink_to(0);
    assert_eq!(frame.stats().capacity, 0);
}

#[derive(Debug, Clone, Copy)]
enum Step {
    Bytes(usize),
    Aligned,
    Push { vector: usize, count: u64 },
    Text(usize),
}

fn play(frame: &mut Frame, steps: &[Step]) {
    #[repr(align(4096))]
    struct Aligned(u8);

    let mut vectors = [frame.vec(), frame.vec(), frame.vec()];
    for &step in steps {
        match step {
            Step::Bytes(len) => frame.vec::<u8>().reserve(len),
            Step::Aligned => assert_eq!(frame.alloc(Aligned(1)).0, 1),
            Step::Push { vector, count } => {
                let len = vectors[vector].len() as u64;
                vectors[vector].extend(len..len + count);
            }
            Step::Text(width) => {
                assert_eq!(frame.format(format_args!("{:width$}", "")).len(), width)
            }
        }
    }
    assert!(
        vectors
            .iter()
            .all(|vector| vector.iter().copied().eq(0..vector.len() as u64))
    );
    frame.reset();
}

#[test]
fn a_repeat_allocates_nothing_wherever_the_padding_falls() {
    #[repr(align(65536))]
    struct Huge {
        _byte: u8,
    }

    // The frames stay alive together, so that their blocks lie at different addresses.
    for frame in &mut [(); 20].map(|()| Frame::new()) {
        frame.vec::<Huge>().reserve(1);
        frame.reset();
        assert_none(|| frame.vec::<Huge>().reserve(1));
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_repeat_of_a_growing_frame_allocates_nothing(
        capacity in 0..3_000_usize,
        steps in prop::collection::vec(prop_oneof![
            (0..5_000_usize).prop_map(Step::Bytes),
            Just(Step::Aligned),
            (0..3_usize, 0..200_u64).prop_map(|(vector, count)| Step::Push { vector, count }),
            (0..100_usize).prop_map(Step::Text),
        ], 0..30),
    ) {
        let mut frame = Frame::with_capacity(capacity);
        play(&mut frame, &steps);
        prop_assert_eq!(count(|| play(&mut frame, &steps)).1.allocations, 0);
    }
}
