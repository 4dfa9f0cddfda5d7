//! The logger of a page, which has no threads or environment, and so needs none of the code for them.

use std::fmt::{Debug, Write as _};
use std::io::Write as _;

use kumiki_macroquad::Console;
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

const MOST_DETAIL: LevelFilter = LevelFilter::INFO;

/// Writes each event to the console, as the desktop's logger would, but for its spans.
pub(crate) struct PageLog;

impl Subscriber for PageLog {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && *metadata.level() <= MOST_DETAIL
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(MOST_DETAIL)
    }

    fn event(&self, event: &Event<'_>) {
        let about = event.metadata();
        let mut line = format!("{:>5} {}:", about.level(), about.target());
        event.record(&mut |field: &Field, value: &dyn Debug| {
            let _ = match field.name() {
                "message" => write!(line, " {value:?}"),
                name => write!(line, " {name}={value:?}"),
            };
        });
        let _ = Console.write_all(line.as_bytes());
    }

    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }

    fn record(&self, _: &Id, _: &Record<'_>) {}

    fn record_follows_from(&self, _: &Id, _: &Id) {}

    fn enter(&self, _: &Id) {}

    fn exit(&self, _: &Id) {}
}
