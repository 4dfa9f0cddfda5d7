//! The rollback.
//!
//! The session's game runs a tick only when both players' inputs are known. So all that is saved, recorded
//! or decided from it is confirmed. A second game, the one that is shown, runs ahead on the guess that the
//! other player does nothing new. When that was wrong, it starts again from the session's.

use std::collections::VecDeque;

use kumiki_replay::{Error, GameError, Pass, Ring};
use kumiki_services::Input;

use super::hands::{BOTS_DELAY, Hands, Worker, input_from};
use super::heard::Heard;
use super::link::Link;
use super::message::Message;
use super::pace::{MOST_GUESSED, Pace};
use super::pad::{Layout, Pad};
use super::parting::Parting;
use crate::game::{Playable, Sounds};
use crate::run::{PlayedBy, Session};

/// How many confirmed states are kept until the other side's hashes of them come.
const MOST_UNCHECKED: usize = 64;
/// No game sends so many inputs or hashes ahead of ours.
const MOST_QUEUED: usize = 4 * (BOTS_DELAY + MOST_GUESSED);

pub(super) struct Timeline<G: Playable> {
    pub(super) shown: G,
    pub(super) pace: Pace,
    pub(super) rollbacks: u64,
    /// Why the session's recording has ended, until that is told.
    pub(super) recording_failure: Option<Error>,
    is_host: bool,
    layout: Layout,
    hands: Hands<G>,
    heard: Heard,

    /// How many ticks have been confirmed. The next three lists start there.
    confirmed: u64,
    ours: VecDeque<Pad>,
    theirs: VecDeque<Pad>,
    /// A hash of the input with which the shown game ran each tick.
    guesses: VecDeque<u64>,
    their_latest: Pad,

    /// The latest confirmed states.
    pub(super) states: Ring<G>,
    /// The tick and hash of each that has not been compared yet.
    unchecked: VecDeque<(u64, u64)>,
    their_hashes: VecDeque<u64>,
}

impl<G: Playable> Timeline<G> {
    /// It starts at the session's present state.
    pub(super) fn new(
        new_game: impl Fn() -> Result<G, GameError>,
        layout: Layout,
        session: &Session<G>,
        link: &mut Link,
        is_peer_a_bot: bool,
    ) -> Result<Self, GameError> {
        let (game, mut start) = (&session.game, G::Snapshot::default());
        game.snapshot(&mut start)?;
        let copy = || -> Result<G, GameError> {
            let mut copy = new_game()?;
            copy.restore(&start)?;
            Ok(copy)
        };
        let worker = match session.player {
            PlayedBy::Bot if is_peer_a_bot => Worker::Bots(Box::new(copy()?)),
            PlayedBy::Bot => Worker::Bot,
            _ => Worker::Person,
        };
        let mut timeline = Self {
            shown: copy()?,
            pace: Pace::new(),
            rollbacks: 0,
            recording_failure: None,
            is_host: link.is_host(),
            layout,
            hands: Hands::new(worker, usize::from(!link.is_host()), layout),
            heard: Heard::new(),
            confirmed: 0,
            ours: VecDeque::with_capacity(MOST_QUEUED),
            theirs: VecDeque::with_capacity(MOST_QUEUED),
            guesses: VecDeque::with_capacity(MOST_GUESSED),
            their_latest: Pad::default(),
            states: Ring::new(game, MOST_UNCHECKED)?,
            unchecked: VecDeque::with_capacity(MOST_UNCHECKED),
            their_hashes: VecDeque::with_capacity(MOST_QUEUED),
        };
        timeline.keep_state(game, link)?;
        Ok(timeline)
    }

    pub(super) fn add_their_input(&mut self, pad: Pad, lead: i8) -> Result<(), Parting> {
        self.their_latest = pad.within(self.layout);
        self.pace.their_lead = lead;
        enqueue(&mut self.theirs, self.their_latest)
    }

    pub(super) fn add_their_hash(&mut self, hash: u64) -> Result<(), Parting> {
        enqueue(&mut self.their_hashes, hash)
    }

    /// How many ticks the shown game is past the other player's latest input. It may be negative.
    pub(super) fn lead(&self) -> i8 {
        (self.guesses.len() as i32 - self.theirs.len() as i32).max(i8::MIN.into()) as i8
    }

    /// The ticks between reading our input and running it.
    pub(super) fn delay(&self) -> usize {
        self.hands.delay().unwrap_or(self.pace.delay)
    }

    /// Call it in every tick, so that a press during a wait is not lost.
    pub(super) fn read(&mut self, controls: &[&dyn Input]) {
        self.hands.read(controls, &mut self.shown);
    }

    /// Sends our input, and runs the next tick of the shown game. Gives false if that has guessed enough.
    pub(super) fn advance(
        &mut self,
        link: &mut Link,
        hear: &mut dyn FnMut(&Sounds),
    ) -> Result<bool, GameError> {
        if self.guesses.len() == MOST_GUESSED {
            return Ok(false);
        }
        while self.ours.len() <= self.guesses.len() + self.delay() {
            let pad = self.hands.take(&self.shown);
            Message::Input(pad, self.lead()).send(link)?;
            self.ours.push_back(pad);
        }
        self.guess(hear)?;
        Ok(true)
    }

    fn guess(&mut self, hear: &mut dyn FnMut(&Sounds)) -> Result<(), GameError> {
        let next = self.guesses.len();
        let theirs = self.theirs.get(next).copied();
        let theirs = theirs.unwrap_or(self.their_latest.continued());
        let pads = self.in_order(self.ours[next], theirs);
        let (input, hash) = input_of(&mut self.shown, pads)?;
        // Any of its runs may be the first to make a sound.
        self.shown.step(&input, Pass::Live);
        self.guesses.push_back(hash);
        let tick = self.confirmed + next as u64;
        hear(&self.heard.sift(tick, self.shown.sounds()));
        Ok(())
    }

    /// The host is the first player.
    fn in_order(&self, ours: Pad, theirs: Pad) -> [Pad; 2] {
        match self.is_host {
            true => [ours, theirs],
            false => [theirs, ours],
        }
    }

    /// Runs each tick whose inputs are now known in the session, and corrects the shown game.
    pub(super) fn confirm(
        &mut self,
        session: &mut Session<G>,
        link: &mut Link,
        is_done: &dyn Fn(&Session<G>) -> bool,
        hear: &mut dyn FnMut(&Sounds),
    ) -> Result<(), GameError> {
        let mut was_wrong = false;
        while self.unchecked.len() < MOST_UNCHECKED
            && !is_done(session)
            && let Some((pads, guess)) = self.take_known()
        {
            let (input, hash) = input_of(&mut session.game, pads)?;
            if hash != guess && !was_wrong {
                was_wrong = true;
                self.heard.undo_from(self.confirmed);
            }
            match session.step_with(input) {
                Err(error @ Error::Write(_)) => self.recording_failure = Some(error),
                stepped => stepped?,
            }
            if was_wrong {
                hear(&self.heard.sift(self.confirmed, session.game.sounds()));
            }
            self.confirmed += 1;
            self.keep_state(&session.game, link)?;
        }
        if was_wrong {
            self.rollbacks += 1;
            self.shown.restore(self.states.get(session.game.ticks())?)?;
            for _ in 0..self.guesses.drain(..).count() {
                self.guess(hear)?;
            }
        }
        Ok(())
    }

    fn take_known(&mut self) -> Option<([Pad; 2], u64)> {
        self.guesses.front()?;
        let (theirs, ours) = (self.theirs.pop_front()?, self.ours.pop_front()?);
        Some((self.in_order(ours, theirs), self.guesses.pop_front()?))
    }

    fn keep_state(&mut self, game: &G, link: &mut Link) -> Result<(), GameError> {
        let hash = game.hash()?;
        self.states.keep(game)?;
        self.unchecked.push_back((game.ticks(), hash));
        Message::Hash(hash).send(link)
    }

    /// Compares the hashes that both sides have, and gives the first tick at which they differ.
    pub(super) fn find_desync(&mut self) -> Option<u64> {
        while let Some(&(tick, ours)) = self.unchecked.front() {
            if self.their_hashes.pop_front()? != ours {
                return Some(tick);
            }
            self.unchecked.pop_front();
        }
        None
    }

    /// Whether the other side has every state that the session has had.
    pub(super) fn is_all_checked(&self) -> bool {
        self.unchecked.is_empty()
    }
}

fn enqueue<T>(queue: &mut VecDeque<T>, item: T) -> Result<(), Parting> {
    if queue.len() == MOST_QUEUED {
        return Err(Parting::Garbled);
    }
    queue.push_back(item);
    Ok(())
}

/// The game's input, and a hash of it. So a control that the game ignores causes no rollback.
fn input_of<G: Playable>(game: &mut G, pads: [Pad; 2]) -> Result<(G::Input, u64), GameError> {
    let input = input_from(game, pads);
    let mut hasher = kumiki_value::Hasher::new();
    hasher.add(&input)?;
    Ok((input, hasher.finish()))
}
