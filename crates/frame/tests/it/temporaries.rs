use std::fmt;

use kumiki_frame::{Frame, FramePool};

#[test]
fn temporaries_of_every_kind_live_side_by_side() {
    let frame = Frame::new();
    let value = frame.alloc(1_u8);
    let slice = frame.alloc_slice(&[1.5, 2.5]);
    let (mut evens, mut odds) = (frame.vec(), frame.vec());
    for number in 0..1_000 {
        if number % 2 == 0 {
            evens.push(number)
        } else {
            odds.push(number)
        }
    }
    let labels = frame.collect((1..=2).map(|stage| frame.format(format_args!("面 {stage}"))));
    *value += 1;
    assert_eq!(
        (*value, &*slice, &*labels),
        (2, &[1.5, 2.5][..], &["面 1", "面 2"][..])
    );
    assert!(
        evens.into_iter().eq((0..1_000).step_by(2)) && odds.into_iter().eq((1..1_000).step_by(2))
    );
}

#[test]
fn a_vector_edits_like_a_standard_one() {
    let frame = Frame::new();
    let mut numbers = frame.vec::<u8>();
    numbers.extend(&[1, 1, 2, 3, 4, 5, 6, 7]);
    numbers.dedup();
    numbers.retain(|&number| number != 3);
    assert_eq!((numbers.pop(), numbers.swap_remove(0)), (Some(7), 1));
    numbers.truncate(3);
    assert_eq!(format!("{numbers:?}"), "[6, 2, 4]");
    numbers.clear();
    assert!(numbers.is_empty() && numbers.capacity() >= 8);
}

#[test]
fn a_vector_gives_up_elements_that_cannot_be_copied() {
    let (frame, mut scores) = (Frame::new(), [1, 2, 3]);
    let mut borrowed = frame.vec::<&mut u32>();
    borrowed.extend(&mut scores);
    let mut borrowed = borrowed.into_iter();
    *borrowed.next_back().unwrap() = 30;
    assert_eq!(borrowed.len(), 2);
    borrowed.for_each(|score| *score += 1);
    assert_eq!(scores, [2, 3, 30]);
}

#[test]
fn over_aligned_and_empty_types_work() {
    #[repr(align(256))]
    struct Page(u8);

    let frame = Frame::new();
    frame.alloc(0_u8);
    let page = frame.alloc(Page(9));
    assert_eq!((page.0, std::ptr::from_mut(page).addr() % 256), (9, 0));
    assert_eq!(
        Frame::with_budget(0).collect((0..100).map(|_| ())).len(),
        100
    );
}

#[test]
fn a_formatted_value_may_use_the_frame_itself() {
    struct Nested<'a>(&'a Frame);

    impl fmt::Display for Nested<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(self.0.format(format_args!("{:>4}", 7)))
        }
    }

    let frame = Frame::new();
    assert_eq!(frame.format(format_args!("[{}]", Nested(&frame))), "[   7]");
}

#[test]
fn a_frame_and_a_pool_can_move_to_another_thread() {
    let (frame, pool) = (Frame::new(), FramePool::new(|| 3, |number| *number = 3));
    let sum = std::thread::spawn(move || *frame.alloc(4) + *pool.take());
    assert_eq!(sum.join().unwrap(), 7);
}
