//! A tick and a frame under development.

use std::time::Duration;

use kumiki_frame::Frame;
use kumiki_services::{Audio, Canvas};

use super::panics::caught;
use super::state::Dev;
use crate::game::Playable;
use crate::runner::notices::{Lasting, Notice};
use crate::runner::state::Runner;

/// How much of a frame goes to catching up, and how much to rebuilding the history.
const FOR_CATCHING_UP: Duration = Duration::from_millis(50);
const FOR_REBUILDING: Duration = Duration::from_millis(10);

impl<G: Playable> Dev<G> {
    /// As [`Runner::tick`]. A panic or an error stops the game on the tick before, with the inspector open.
    pub fn tick(&mut self, runner: &mut Runner<G>, audio: &mut dyn Audio) {
        if self.catching_up.is_none() && !self.cannot_draw && !runner.has_quit() {
            self.guarded(runner, |dev, runner| {
                runner.tick(audio);
                runner.failure.take().map_or(Ok(()), Err)?;
                dev.follow(runner)
            });
        }
    }

    /// As [`Runner::draw`]. First it does a share of whatever input has to run again.
    pub fn draw(
        &mut self,
        runner: &mut Runner<G>,
        canvas: &mut dyn Canvas,
        frame: &Frame,
        alpha: f32,
    ) {
        self.guarded(runner, |dev, runner| match dev.catching_up {
            Some(_) => dev.catch_up(runner, FOR_CATCHING_UP),
            None => {
                runner.reload_if_saved();
                dev.follow(runner)?;
                dev.rebuild(runner, FOR_REBUILDING)
            }
        });
        if self.cannot_draw {
            return runner.draw_notices(canvas);
        }
        let drawn = caught(|| {
            runner.draw(canvas, frame, alpha);
            Ok(())
        });
        if let Err(cause) = drawn {
            self.cannot_draw = true;
            let headline = "Stopped in drawing. Mend the code and save, to go on.";
            (runner.notices).set(Lasting::Stopped, Some(Notice::warning(headline, cause)));
        }
    }
}
