//! What a game supplies.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::GameError;
use crate::origin::Origin;
use crate::save_file::OldSave;

/// Why a tick is being run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// The player sees and hears it.
    Live,
    /// It is on the way to another tick, in a seek or a rollback, or runs on a guess. It must change the state exactly as
    /// a live tick does, but make no sound and write no storage.
    CatchUp,
}

/// A game whose ticks depend on nothing but its state and its input.
///
/// That is enough for a [`Ring`](crate::Ring), a [`SyncTest`](crate::SyncTest), rewinding with a
/// [`History`](crate::History), and rollback. The [crate's front page](crate) has an example.
pub trait Simulation {
    /// All that the players do in one tick: [`Actions`](crate::Actions), or a type of your own.
    type Input: Clone;

    /// A copy of the state. Each is filled many times, so `clone_from` into it to keep its buffers.
    type Snapshot: Default;

    /// Runs one tick.
    fn step(&mut self, input: &Self::Input, pass: Pass);

    /// How many ticks have run. It is part of the state, and 0 in a new game.
    fn ticks(&self) -> u64;

    /// Copies everything that can affect a later tick.
    ///
    /// # Errors
    /// If some of the state cannot be copied.
    fn snapshot(&self, snapshot: &mut Self::Snapshot) -> Result<(), GameError>;

    /// Goes to the state in a snapshot.
    ///
    /// # Errors
    /// If the snapshot is not of this game.
    fn restore(&mut self, snapshot: &Self::Snapshot) -> Result<(), GameError>;

    /// A hash of the state, the same on every platform. Its lowest byte should be well mixed, since a
    /// recording keeps only that for most ticks.
    ///
    /// # Errors
    /// If some of the state cannot be hashed.
    fn hash(&self) -> Result<u64, GameError>;

    /// The first way in which `found` differs from `expected`, in words, for a failed sync test.
    fn difference(expected: &Self::Snapshot, found: &Self::Snapshot) -> Option<String> {
        let _ = (expected, found);
        None
    }

    /// The memory that a snapshot has reserved, by which a [`History`](crate::History) keeps to its
    /// budget. Add up the parts: [`heap_bytes`](crate::heap_bytes) counts any that has serde.
    ///
    /// The default is for a snapshot that owns nothing on the heap, and does not compile for any other.
    fn snapshot_bytes(snapshot: &Self::Snapshot) -> usize {
        const {
            assert!(
                !std::mem::needs_drop::<Self::Snapshot>(),
                "this snapshot owns memory: implement `Simulation::snapshot_bytes`, with `heap_bytes`"
            );
        }
        size_of_val(snapshot)
    }
}

/// A simulation that can outlive its process, in a [save](crate::save) or a
/// [recording](crate::Recording).
pub trait Saveable: Simulation<Input: Serialize + DeserializeOwned> {
    /// The state, for serde. It is written with the names of its fields, so a later version of
    /// the game can add a field that has a `#[serde(default)]`.
    type Save: Serialize + DeserializeOwned;

    /// The game, rules and data that are running.
    fn origin(&self) -> Origin;

    /// The state.
    ///
    /// # Errors
    /// If some of it cannot be saved.
    fn save(&self) -> Result<Self::Save, GameError>;

    /// Goes to the state in a save. The save may come from another version of the game, or from a
    /// player with an editor, so check whatever a tick relies on, such as an index being in range.
    ///
    /// # Errors
    /// If the state does not fit. It may be left half loaded: [`load`](crate::load) puts it back.
    fn load(&mut self, save: Self::Save) -> Result<(), GameError>;

    /// Reads a save whose [`rules`](Origin::rules) have a lower version than this game's. Read it in the
    /// shape that it had then, or as a [`Value`](crate::Value), and make today's from that. It then goes to
    /// [`load`](Self::load).
    ///
    /// # Errors
    /// If the save cannot be carried over.
    fn migrate(&self, old: &OldSave<'_>) -> Result<Self::Save, GameError> {
        old.read()
    }
}
