//! A whole run as bytes, which any build of the game can try to read.
//!
//! It is kept up tick by tick, so a hand-over has little left to do. Its ticks are numbered as the session's.

use kumiki_replay::{Error, GameError, History};
use serde::{Deserialize, Serialize};

use crate::game::Playable;
use crate::run::Session;

/// How many checkpoints are kept.
const MOST_CHECKPOINTS: usize = 12;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Save {
    pub(super) tick: u64,
    pub(super) bytes: Vec<u8>,
    /// Whether play led to it, so that playing again can do without it. If not, it is a load or an edit.
    pub(super) is_checkpoint: bool,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Journal {
    /// The run starts from the save of this tick, or from a new game if there is none.
    pub(super) first: u64,
    /// Each input, and the last tick of those in a row that had it.
    runs: Vec<(Vec<u8>, u64)>,
    /// In order of their ticks.
    pub(super) saves: Vec<Save>,
    /// The ticks in which a room was entered, in order.
    pub(super) entries: Vec<u64>,
    /// The history as it was last followed.
    #[serde(skip)]
    seen: Option<Seen>,
}

/// It changes whenever a history's inputs or saves do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Seen {
    revision: u64,
    first: u64,
    last: u64,
}

impl Seen {
    fn of<G: Playable>(session: &Session<G>) -> Self {
        let (first, last) = session.history.ticks().into_inner();
        Self {
            revision: session.history.revision(),
            first: first + session.earlier_ticks(),
            last: last + session.earlier_ticks(),
        }
    }
}

impl Journal {
    pub(super) fn last(&self) -> u64 {
        self.runs.last().map_or(self.first, |&(_, last)| last)
    }

    /// Takes in whatever has happened to the session's history since the last call.
    pub(super) fn follow<G: Playable>(
        &mut self,
        session: &mut Session<G>,
    ) -> Result<(), GameError> {
        let (new, now, offset) = (Seen::of(session), session.ticks(), session.earlier_ticks());
        let old = self.seen.replace(new);
        if old == Some(new) {
            return Ok(());
        }
        let has_only_grown = |old: Seen| {
            old.revision == new.revision && old.last < new.last && old.last == self.last()
        };
        if !old.is_some_and(has_only_grown) {
            let history = &session.history;
            let branch = history
                .kept_future()
                .map_or(now, |kept| kept.start() + offset);
            self.cut(now.saturating_sub(1).min(branch).max(new.first), history);
            let joins = old.is_some() && (self.first..=self.last()).contains(&new.first);
            if !joins || now == new.first {
                let start = history.first_save(&mut session.game)?;
                self.note_start(new, start, joins);
            }
            for (tick, bytes) in history.loads() {
                if self
                    .save_at(tick + offset)
                    .is_none_or(|known| known.bytes != bytes)
                {
                    self.add_save(tick + offset, bytes.to_vec(), false);
                }
            }
        }
        for input in session.history.inputs_after(self.last() - offset) {
            let (mut bytes, tick) = (Vec::new(), self.last() + 1);
            kumiki_value::encode(input, &mut bytes)?;
            match self.runs.last_mut() {
                Some((same, last)) if *same == bytes => *last = tick,
                _ => self.runs.push((bytes, tick)),
            }
        }
        Ok(())
    }

    /// Takes the history for followed. The journal keeps any later input until play replaces it.
    pub(super) fn agree_with<G: Playable>(&mut self, session: &Session<G>) {
        self.seen = Some(Seen::of(session));
    }

    pub(super) fn save_at(&self, tick: u64) -> Option<&Save> {
        self.saves.iter().find(|save| save.tick == tick)
    }

    /// A checkpoint where there is a load or an edit stands in for that.
    pub(super) fn add_save(&mut self, tick: u64, bytes: Vec<u8>, is_checkpoint: bool) {
        let is_checkpoint = is_checkpoint && self.save_at(tick).is_none_or(|it| it.is_checkpoint);
        self.saves.retain(|save| save.tick != tick);
        let place = self.saves.partition_point(|save| save.tick < tick);
        let save = Save {
            tick,
            bytes,
            is_checkpoint,
        };
        self.saves.insert(place, save);
    }

    /// Drops the oldest checkpoints if there are too many, but none of these ticks.
    pub(super) fn thin(&mut self, wanted: &[u64]) {
        let count = self.saves.iter().filter(|save| save.is_checkpoint).count();
        let mut excess = count.saturating_sub(MOST_CHECKPOINTS);
        self.saves.retain(|save| {
            let goes = excess > 0 && save.is_checkpoint && !wanted.contains(&save.tick);
            excess -= usize::from(goes);
            !goes
        });
    }

    pub(super) fn note_entry(&mut self, tick: u64) {
        if let Err(place) = self.entries.binary_search(&tick) {
            self.entries.insert(place, tick);
        }
    }

    /// The tick at which the room of tick `now` was entered.
    pub(super) fn entry_before(&self, now: u64) -> u64 {
        let entry = self.entries.iter().rfind(|&&tick| tick <= now);
        entry.copied().unwrap_or(self.first)
    }

    /// A history that starts with `game` at the first of these ticks, and has the rest for its future.
    pub(super) fn history<G: Playable>(
        &self,
        game: &G,
        [first, last]: [u64; 2],
        budget: usize,
    ) -> Result<History<G>, Error> {
        let mut inputs = Vec::new();
        for (bytes, end) in self.runs.iter().filter(|&&(_, end)| end > first) {
            let input: G::Input = kumiki_value::decode(bytes, "input").map_err(GameError::from)?;
            inputs.resize((last.min(*end) - first) as usize, input);
        }
        let loads = self.saves.iter().map(|save| (save.tick, &save.bytes[..]));
        History::with_future(game, budget, (first, inputs), loads)
    }

    /// Forgets what came after a tick, but for the saves that the history still has.
    fn cut<G: Playable>(&mut self, tick: u64, history: &History<G>) {
        let is_loaded = |save: &Save| history.loads().any(|(_, bytes)| bytes == save.bytes);
        self.saves
            .retain(|save| save.tick <= tick || is_loaded(save));
        self.entries.retain(|&entry| entry <= tick);
        let whole = self.runs.partition_point(|&(_, last)| last < tick);
        self.runs.truncate(whole + usize::from(tick > self.first));
        if let Some((_, last)) = self.runs.last_mut() {
            *last = tick.min(*last);
        }
    }

    /// Notes the state that a history starts from. Unless that `joins` the run so far, it starts another.
    fn note_start(&mut self, history: Seen, save: Option<Vec<u8>>, joins: bool) {
        if !joins || save.is_none() {
            *self = Self {
                first: history.first,
                seen: Some(history),
                ..Self::default()
            };
        }
        if let Some(save) = save {
            // A history that nothing has revised starts where a reload has carried the game over.
            let is_checkpoint = history.revision == 0 && history.first > self.first;
            self.add_save(history.first, save, is_checkpoint);
        }
    }
}
