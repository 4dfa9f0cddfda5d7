//! Where our player's input comes from.

use kumiki_replay::Pass;
use kumiki_services::{Input, MemoryInput, NullInput};

use super::pad::{Layout, Pad};
use crate::game::Playable;

/// How many ticks ahead two bots send their input.
pub(super) const BOTS_DELAY: usize = 40;

pub(super) enum Worker<G> {
    Person,
    /// It looks at the game that is shown.
    Bot,
    /// Both players are bots. Ours looks at this game, in which they play alone, so that they play the same
    /// on any link.
    Bots(Box<G>),
}

pub(super) struct Hands<G> {
    worker: Worker<G>,
    player: usize,
    layout: Layout,
    /// What a person has done since their last input was taken.
    unsent: Pad,
    /// What the bot last did for each player.
    bots_controls: Box<[MemoryInput; 2]>,
}

impl<G: Playable> Hands<G> {
    pub(super) fn new(worker: Worker<G>, player: usize, layout: Layout) -> Self {
        Self {
            worker,
            player,
            layout,
            unsent: Pad::default(),
            bots_controls: Box::default(),
        }
    }

    /// The input delay of a bot, which does not mind rollbacks.
    pub(super) fn delay(&self) -> Option<usize> {
        match self.worker {
            Worker::Person => None,
            Worker::Bot => Some(0),
            Worker::Bots(_) => Some(BOTS_DELAY),
        }
    }

    /// Notes the controls, and what was chosen on a page of the `shown` game.
    pub(super) fn read(&mut self, controls: &[&dyn Input], shown: &mut G) {
        self.unsent.read(controls, self.layout);
        let chosen = G::choice_in(&shown.input(&[&NullInput, &NullInput]), 0);
        self.unsent.choice = self.unsent.choice.or(chosen);
    }

    /// Our next input.
    pub(super) fn take(&mut self, shown: &G) -> Pad {
        let mut ask_bot = |game: &G| pads_of(game, &mut self.bots_controls, self.layout);
        match &mut self.worker {
            Worker::Person => {
                let next = self.unsent.continued();
                std::mem::replace(&mut self.unsent, next)
            }
            Worker::Bot => ask_bot(shown)[self.player],
            Worker::Bots(alone) => {
                let pads = ask_bot(alone);
                let input = input_from(&mut **alone, pads);
                alone.step(&input, Pass::CatchUp);
                pads[self.player]
            }
        }
    }
}

/// What the game's bot would do next for each player.
fn pads_of<G: Playable>(game: &G, controls: &mut [MemoryInput; 2], layout: Layout) -> [Pad; 2] {
    let mut pads = [Pad::default(); 2];
    if let Some(input) = game.autoplay() {
        for (player, (pad, controls)) in pads.iter_mut().zip(controls).enumerate() {
            controls.next_tick();
            G::work_controls(&input, player, controls);
            pad.read(&[controls], layout);
            pad.choice = G::choice_in(&input, player);
        }
    }
    pads
}

/// The game's own input for a tick.
pub(super) fn input_from<G: Playable>(game: &mut G, pads: [Pad; 2]) -> G::Input {
    game.online_input(
        &[&pads[0].actions, &pads[1].actions],
        &pads.map(|pad| pad.choice),
    )
}
