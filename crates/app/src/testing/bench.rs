//! A runner on the doubles of every service.

use kumiki_frame::Frame;
use kumiki_replay::GameError;
use kumiki_services::{MemoryController, NullStorage, RecordingAudio, RecordingCanvas, Storage};

use crate::game::Playable;
use crate::run::{Loader, PlayedBy, Session};
use crate::runner::{Launch, Runner};

#[derive(Debug)]
pub(super) struct Bench<G: Playable> {
    pub(super) runner: Runner<G>,
    pub(super) controller: MemoryController,
    pub(super) audio: RecordingAudio,
    pub(super) canvas: RecordingCanvas,
    frame: Frame,
}

impl<G: Playable> Bench<G> {
    pub(super) fn new(loader: Loader<G>, storage: Box<dyn Storage>) -> Result<Self, GameError> {
        let session = Session::new(&loader, loader.new_game(0)?, PlayedBy::People)?;
        let (controller, size) = (MemoryController::new(), loader.window_setup().size);
        let handle = Box::new(controller.clone());
        let launch = Launch {
            offers_full_screen: true,
            ..Launch::default()
        };
        Ok(Self {
            runner: Runner::new(loader, session, launch, handle, storage),
            controller,
            audio: RecordingAudio::new(),
            canvas: RecordingCanvas::new(size.map(f32::from)),
            frame: Frame::new(),
        })
    }

    pub(super) fn draw(&mut self) {
        self.canvas.clear();
        self.frame.reset();
        self.runner.draw(&mut self.canvas, &self.frame, 1.0);
    }
}

/// Every problem that can be found without playing: those that the game [lists](Playable::check), and
/// the mistakes of its title and of its first tick and frame.
pub fn check<G: Playable>(loader: Loader<G>) -> Vec<String> {
    let (mut found, assets) = (G::check(loader.data()), loader.assets().clone());
    let tried = Bench::new(loader, Box::new(NullStorage)).and_then(|mut bench| {
        for _ in 0..2 {
            bench.runner.tick(&mut bench.audio);
            bench.draw();
            bench.runner.start_new_game();
        }
        bench.runner.finish()
    });
    found.extend(tried.err().map(|error| error.to_string()));
    found.extend(assets.mistakes());
    found
}
