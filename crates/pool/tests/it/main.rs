//! The crate through its public API.

mod capacity;
#[cfg(feature = "diagnostics")]
mod diagnostics;
mod handles;
mod model;
mod panics;
mod recycling;
#[cfg(feature = "registry")]
mod registry;
#[cfg(feature = "serde")]
mod saving;
mod snapshots;

use kumiki_pool::{HandleError, HandleErrorKind};

#[global_allocator]
static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();

/// The generation at which a slot is retired.
const LAST_GENERATION: u32 = (1 << 24) - 1;

/// Why a call was refused, if it was.
fn refusal<T>(result: Result<T, HandleError>) -> Option<HandleErrorKind> {
    result.err().map(|error| error.kind())
}

#[test]
fn misuse_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/compile_fail/*.rs");
}
