//! A binary of its own, because it must not have the allocator.

#[test]
#[should_panic(expected = "#[global_allocator]")]
fn an_assertion_that_could_not_fail_fails() {
    assert!(!kumiki_heap::is_installed());
    kumiki_heap::assert_none(|| ());
}
