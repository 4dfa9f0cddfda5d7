//! Logs to standard error, filtered by `RUST_LOG`; in a browser, to its console.

use std::io::Write;
use std::{env, fmt};

use kumiki_app::LOG_SCOPE;
use kumiki_macroquad::Console;
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::subscriber::{Interest, set_global_default};
use tracing::{Event, Metadata, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

use crate::page_log::PageLog;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is reading.
pub(crate) fn tell(line: fmt::Arguments<'_>) {
    let _ = writeln!(Console, "{line}");
}

/// A game may have started a logger of its own, which then stays.
pub(crate) fn start() {
    if cfg!(target_arch = "wasm32") {
        let _ = set_global_default(Charged(PageLog));
        return;
    }
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(|| Console)
        .log_internal_errors(false)
        .without_time();
    let logger = tracing_subscriber::registry().with(lines).with(filter());
    let _ = set_global_default(Charged(logger));
}

/// `EnvFilter` would add a regular-expression engine to every game's first build.
fn filter() -> Targets {
    let warnings = Targets::new().with_default(LevelFilter::WARN);
    match env::var("RUST_LOG") {
        Ok(wanted) if !wanted.is_empty() => wanted.parse().unwrap_or_else(|error| {
            tell(format_args!("warning: RUST_LOG is ignored: {error}"));
            warnings
        }),
        _ => warnings,
    }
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
