//! The services' value types, doubles and conformance checks, through the public API.

mod bindings;
mod doubles;
mod drawing;
mod shapes;
mod wrong_audio;
mod wrong_canvas;
mod wrong_collision;
mod wrong_input;
mod wrong_storage;

use kumiki_services::conformance::ConformanceError;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// Asserts that `check` passes with no fault, and that with each fault it names a rule that holds these words.
#[track_caller]
fn assert_catches<F: Copy + std::fmt::Debug>(
    check: impl Fn(Option<F>) -> Result<(), ConformanceError>,
    faults: &[(F, &str)],
) {
    assert_eq!(check(None), Ok(()));
    for &(fault, words) in faults {
        let outcome = check(Some(fault));
        assert!(
            outcome
                .as_ref()
                .is_err_and(|error| error.rule.contains(words)),
            "{fault:?}: {outcome:?}"
        );
    }
}
