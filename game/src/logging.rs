//! Logs to standard error, filtered by `RUST_LOG`; in a browser, to its console.

use std::fmt;
use std::io::{self, Write};

use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::Interest;
use tracing::{Event, Metadata, Subscriber};
use tracing_subscriber::EnvFilter;

/// The heap scope that the logger's own allocations are charged to.
pub(crate) const SCOPE: &str = "logging";

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is reading.
pub(crate) fn tell(line: fmt::Arguments<'_>) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(crate) fn start() {
    #[cfg(not(target_arch = "wasm32"))]
    let (level, writer) = (LevelFilter::WARN, std::io::stderr);
    #[cfg(target_arch = "wasm32")]
    let (level, writer) = (LevelFilter::INFO, || crate::web::Console);
    let filter = EnvFilter::builder()
        .with_default_directive(level.into())
        .from_env_lossy();
    let logger = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(writer)
        .log_internal_errors(false)
        .without_time()
        .finish();
    tracing::subscriber::set_global_default(Charged(logger)).expect("logging starts only once");
}

/// Runs a subscriber in [`SCOPE`], so that turning logs on does not change what a tick is seen to
/// allocate.
struct Charged<S>(S);

macro_rules! charged {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            let _scope = kumiki_heap::scope(SCOPE);
            self.0.$name($($argument),*)
        }
    )*};
}

impl<S: Subscriber> Subscriber for Charged<S> {
    charged! {
        fn register_callsite(metadata: &'static Metadata<'static>) -> Interest;
        fn max_level_hint() -> Option<LevelFilter>;
        fn enabled(metadata: &Metadata<'_>) -> bool;
        fn new_span(span: &Attributes<'_>) -> Id;
        fn record(span: &Id, values: &Record<'_>);
        fn record_follows_from(span: &Id, follows: &Id);
        fn event(event: &Event<'_>);
        fn enter(span: &Id);
        fn exit(span: &Id);
        fn clone_span(span: &Id) -> Id;
        fn try_close(span: Id) -> bool;
    }
}
