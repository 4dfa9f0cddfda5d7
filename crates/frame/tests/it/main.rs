//! The crate through its public API.

mod budget;
mod growth;
mod pool;
mod temporaries;

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// The examples that only a full build refuses are doctests, beside `refuse_destructor`.
#[test]
fn an_escaping_temporary_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}
