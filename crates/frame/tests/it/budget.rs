use kumiki_frame::Frame;
use kumiki_heap::assert_none;

#[test]
fn a_budget_holds_to_the_byte_in_every_frame() {
    for budget in [0, 1, 100, 448, 1_000, 4_096, 70_001] {
        let mut frame = Frame::with_budget(budget);
        for refused in 1..=3 {
            assert_none(|| {
                assert_eq!(
                    std::iter::from_fn(|| frame.try_alloc(0_u8).ok()).count(),
                    budget
                );
                let stats = frame.stats();
                assert_eq!(
                    (stats.used, stats.peak, stats.capacity, stats.refused),
                    (budget, budget, budget, refused)
                );
                if refused == 1 {
                    frame.reset()
                } else {
                    frame.shrink_to(0)
                }
            });
        }
    }
}

#[test]
fn every_try_form_refuses_and_leaves_the_rest_alone() {
    let frame = Frame::with_budget(64);
    let kept = frame.alloc([7_u8; 16]);
    assert_none(|| {
        assert!(frame.try_alloc([0_u8; 49]).is_err());
        assert!(frame.try_alloc_slice(&[0_u8; 49]).is_err());
        assert!(frame.try_collect(0..49_u8).is_err());
        assert!(frame.vec::<u64>().try_reserve(usize::MAX).is_err());
        assert_eq!(frame.try_format(format_args!("{}", 12)), Ok("12"));
        assert!(frame.try_format(format_args!("{:100}", 1)).is_err());
    });
    assert_eq!((*kept, frame.stats().refused), ([7; 16], 5));
}

#[test]
fn a_vector_can_fill_the_whole_budget_and_keeps_its_elements_when_refused() {
    let frame = Frame::with_budget(1_000);
    let mut numbers = frame.vec();
    assert!(numbers.try_extend(0_u32..).is_err());
    assert!(numbers.into_iter().eq(0..250));
    assert_eq!(frame.stats().refused, 1);
}

#[test]
#[should_panic(expected = "8 bytes do not fit in the 4 left of the frame's budget of 12")]
fn going_past_the_budget_without_try_says_what_happened() {
    let frame = Frame::with_budget(12);
    let mut bytes = frame.vec::<u8>();
    bytes.reserve(8);
    frame.alloc([0_u8; 8]);
}

#[test]
fn an_impossible_request_is_an_error_without_a_budget_too() {
    let error = Frame::new()
        .vec::<u64>()
        .try_reserve(usize::MAX / 2)
        .unwrap_err();
    assert!(
        error.to_string().contains("the system has no room"),
        "{error}"
    );
}
