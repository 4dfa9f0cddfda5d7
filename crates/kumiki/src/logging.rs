//! Logs to standard error, filtered by `RUST_LOG`; in a browser, to its console.

use std::fmt;
use std::io::Write;

use kumiki_app::LOG_SCOPE;
use kumiki_macroquad::Console;
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::Interest;
use tracing::{Event, Metadata, Subscriber};

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is reading.
pub(crate) fn tell(line: fmt::Arguments<'_>) {
    let _ = writeln!(Console, "{line}");
}

pub(crate) fn start() {
    // A page has no environment, and the filter's parser would be a large part of its download.
    #[cfg(target_arch = "wasm32")]
    let logger = tracing_subscriber::fmt().with_max_level(LevelFilter::INFO);
    #[cfg(not(target_arch = "wasm32"))]
    let logger = tracing_subscriber::fmt().with_env_filter(
        tracing_subscriber::EnvFilter::builder()
            .with_default_directive(LevelFilter::WARN.into())
            .from_env_lossy(),
    );
    let logger = logger
        .with_writer(|| Console)
        .log_internal_errors(false)
        .without_time()
        .finish();
    // A game may have started a logger of its own.
    let _ = tracing::subscriber::set_global_default(Charged(logger));
}

/// Runs a subscriber in [`LOG_SCOPE`], so that turning logs on does not change what a tick is seen to
/// allocate.
struct Charged<S>(S);

macro_rules! charged {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&self, $($argument: $type),*) $(-> $result)? {
            let _scope = kumiki_heap::scope(LOG_SCOPE);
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
