//! A host and a guest, and what a test does with both.

use std::time::Duration;

use kumiki_app::net::{Conditions, Link, Netplay};
use kumiki_app::prelude::App;
use kumiki_app::{Driver, Loader, Screen};
use kumiki_collide::Grid;
use kumiki_replay::Simulation;
use kumiki_services::{Drawn, MemoryStorage};
use tempfile::TempDir;

use crate::duet::{Duet, Song, duet};
use crate::wire::{Wire, address};

pub(crate) const HOST: usize = 0;
pub(crate) const GUEST: usize = 1;
pub(crate) const CODE: &str = "lark";

pub(crate) type Side = Driver<Duet>;

pub(crate) fn loader(define: impl Fn() -> App<Song> + 'static) -> Loader<Duet> {
    Loader::new(define, None, || Box::new(Grid::new())).unwrap()
}

/// The game on its title.
pub(crate) fn open(define: impl Fn() -> App<Song> + 'static) -> Side {
    Driver::open(loader(define), MemoryStorage::new())
}

pub(crate) fn clean() -> Conditions {
    Conditions::default()
}

pub(crate) fn poor() -> Conditions {
    let mut poor = clean();
    poor.delay = Duration::from_millis(150);
    poor.jitter = Duration::from_millis(40);
    poor.loss = 0.1;
    poor
}

/// Every line on the screen.
pub(crate) fn text(side: &mut Side) -> String {
    let lines = side
        .draw()
        .placed()
        .filter_map(|placed| match &placed.drawn {
            Drawn::Text { text, .. } => Some(format!("{text}\n")),
            _ => None,
        });
    lines.collect()
}

#[track_caller]
pub(crate) fn assert_shows(side: &mut Side, wanted: &str) {
    let text = text(side);
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

pub(crate) struct Pair {
    pub(crate) sides: [Side; 2],
    pub(crate) wire: Wire,
    /// Where a desync leaves its recordings.
    pub(crate) folder: TempDir,
    ticks: u64,
}

impl Pair {
    /// Two who are playing.
    pub(crate) fn playing(conditions: Conditions) -> Self {
        let mut pair = Self::new([open(duet), open(duet)], conditions);
        pair.start();
        pair
    }

    /// Two who have yet to meet.
    pub(crate) fn new(sides: [Side; 2], conditions: Conditions) -> Self {
        let mut pair = Self {
            sides,
            wire: Wire::default(),
            folder: TempDir::new().unwrap(),
            ticks: 0,
        };
        let host = Link::host_on(pair.wire.socket(1), address(1), CODE).unwrap();
        pair.link(HOST, host.under(conditions));
        pair.call(CODE, conditions);
        pair
    }

    pub(crate) fn call(&mut self, code: &str, conditions: Conditions) {
        let guest = Link::join_on(self.wire.socket(2), address(1), code).unwrap();
        self.link(GUEST, guest.under(conditions));
    }

    fn link(&mut self, side: usize, link: Link) {
        let runner = self.sides[side].runner();
        let netplay = Netplay::new(link, runner.loader(), runner.session()).unwrap();
        let netplay = netplay.desync_folder(self.folder.path());
        runner.play_online(netplay).unwrap();
    }

    #[track_caller]
    pub(crate) fn start(&mut self) {
        for _ in 0..600 {
            if self.screens() == [Screen::Playing; 2] {
                return;
            }
            self.run(1);
        }
        panic!("they did not start: {}", text(&mut self.sides[GUEST]));
    }

    pub(crate) fn run(&mut self, ticks: u64) {
        self.run_only(&[HOST, GUEST], ticks);
    }

    pub(crate) fn run_only(&mut self, sides: &[usize], ticks: u64) {
        for _ in 0..ticks {
            self.ticks += 1;
            self.wire.0.borrow_mut().now += Duration::from_secs(1) / 60;
            for &side in sides {
                self.sides[side].run(1);
            }
        }
    }

    /// Both walk to and fro. The host sings in one tick of 10, and the guest in one of 15.
    pub(crate) fn perform(&mut self, ticks: u64) {
        for _ in 0..ticks {
            for (side, beat) in self.sides.iter_mut().zip([10, 15]) {
                side.tilt("walk", (self.ticks / (beat + 3) % 3) as f32 - 1.0);
                match self.ticks % beat {
                    0 => side.hold("sing"),
                    _ => side.release("sing"),
                };
            }
            self.run(1);
        }
        for side in &mut self.sides {
            side.release("sing").tilt("walk", 0.0);
        }
    }

    pub(crate) fn screens(&self) -> [Screen; 2] {
        self.sides.each_ref().map(Driver::screen)
    }

    /// How many ticks each has confirmed.
    pub(crate) fn confirmed(&self) -> [u64; 2] {
        self.sides.each_ref().map(|side| side.game().ticks())
    }

    /// Lets all that is on its way arrive, and gives the notes that both then agree were sung.
    #[track_caller]
    pub(crate) fn settle(&mut self) -> [usize; 2] {
        self.run(60);
        assert_eq!(self.screens(), [Screen::Playing; 2]);
        let [host, guest] = self.sides.each_ref().map(|it| it.game().game.state.notes);
        assert_eq!(host, guest);
        host
    }
}
