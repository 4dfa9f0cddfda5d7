//! The player's volumes, full screen and keys.

use kumiki_replay::GameError;
use kumiki_services::Bindings;
use serde::{Deserialize, Serialize};

use super::shelf::Shelf;
use crate::game::Controls;

const NAME: &str = "options";

/// Stored as JSON.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Switches {
    pub(crate) music: f32,
    pub(crate) effects: f32,
    pub(crate) mute: bool,
    pub(crate) full_screen: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self {
            music: 1.0,
            effects: 1.0,
            mute: false,
            full_screen: false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Options {
    pub(crate) switches: Switches,
    /// One for each player.
    pub(crate) bindings: Vec<Bindings>,
    /// As they were last read or written.
    stored: (Switches, Vec<Bindings>),
}

impl Options {
    pub(crate) fn open(shelf: &mut Shelf, controls: &Controls) -> Self {
        let switches = read_switches(shelf).unwrap_or_else(|error| {
            shelf.complaints.push(format!("the options: {error}"));
            Switches::default()
        });
        let bindings = Vec::from_iter((0..controls.players()).map(|player| {
            let mut bindings = controls.bindings(player);
            if let Err(error) = bindings.load(&mut *shelf.storage, &name_of_keys(player)) {
                shelf.complaints.push(error.to_string());
            }
            // Keys that were stored by number may be for actions that are now the runner's.
            let mut own = controls.bindings(player);
            for target in controls.targets() {
                own.bind(target, bindings.keys(target));
            }
            own
        }));
        Self {
            switches,
            stored: (switches, bindings.clone()),
            bindings,
        }
    }

    /// Stores what has changed.
    pub(crate) fn store(&mut self, shelf: &mut Shelf) -> Result<(), GameError> {
        let (switches, bindings) = &mut self.stored;
        if *switches != self.switches {
            shelf
                .storage
                .save(NAME, &serde_json::to_vec(&self.switches)?)?;
            *switches = self.switches;
        }
        for (player, (stored, current)) in bindings.iter_mut().zip(&self.bindings).enumerate() {
            if stored != current {
                current.save(&mut *shelf.storage, &name_of_keys(player))?;
                stored.clone_from(current);
            }
        }
        Ok(())
    }

    pub(crate) fn have_changed(&self) -> bool {
        self.switches != self.stored.0 || self.bindings != self.stored.1
    }
}

fn read_switches(shelf: &mut Shelf) -> Result<Switches, GameError> {
    match shelf.read(NAME)? {
        Some(bytes) => Ok(serde_json::from_slice(&bytes)?),
        None => Ok(Switches::default()),
    }
}

/// The first is the name that the manual has always suggested.
fn name_of_keys(player: usize) -> String {
    match player {
        0 => "keys".to_owned(),
        _ => format!("keys-{}", player + 1),
    }
}
