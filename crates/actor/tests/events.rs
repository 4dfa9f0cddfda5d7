//! `tracing` events. A subscriber raises the level of the whole process, which would keep the
//! other tests from ever running unwatched, so this has a binary of its own.

use std::io::{self, Write};
use std::sync::{Arc, Mutex};

use kumiki_actor::{Context, Limits, Wiring};
use tracing::Level;

#[derive(Clone, Default)]
struct Sink(Arc<Mutex<Vec<u8>>>);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Knock;

fn answer(_: &mut Knock, (): (), cx: &mut Context, _: &mut ()) {
    cx.send(cx.me(), Knock);
    cx.despawn(cx.me());
    cx.consume();
}

fn events(level: Level) -> Vec<String> {
    let sink = Sink::default();
    let writer = sink.clone();
    let subscriber = tracing_subscriber::fmt()
        .with_max_level(level)
        .with_writer(move || writer.clone())
        .with_ansi(false)
        .without_time()
        .finish();
    tracing::subscriber::with_default(subscriber, || {
        let mut wiring = Wiring::new();
        wiring.on(answer);
        let mut actors = wiring.build(Limits::new(1).budget(1)).unwrap();
        let door = actors.spawn((), &mut ()).unwrap();
        actors.send(door, Knock);
        actors.deliver(&mut ()).unwrap_err();
        actors.deliver(&mut ()).unwrap();
    });
    let text = String::from_utf8(sink.0.lock().unwrap().clone()).unwrap();
    text.lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn events_tell_what_the_trace_would_at_a_level_to_match() {
    let all = events(Level::TRACE);
    assert_eq!(
        all,
        [
            "TRACE kumiki_actor: Knock: consumed id=1 tick=0 actor=0v1 sender=None \
             cause=the game handlers=events::answer consumer=\"events::answer\"",
            "WARN kumiki_actor: the budget of 1 messages ran out with 1 still queued, \
             kept going by Knock -> Knock",
            "DEBUG kumiki_actor: Knock: the target is dead id=2 tick=0 actor=0v1 \
             sender=Some(0v1) cause=events::answer on Knock handlers=",
        ]
    );
    assert_eq!(events(Level::DEBUG).len(), 2);
    assert_eq!(events(Level::INFO), all[1..2]);
}
