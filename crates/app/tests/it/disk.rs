//! A storage that several copies of a game share, and that can fill up or be slow.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use kumiki_app::Driver;
use kumiki_services::{Storage, StorageError};

use crate::walk::{State, Walk, loader, walk};

#[derive(Debug, Clone, Default)]
pub(crate) struct Contents {
    pub(crate) values: BTreeMap<String, Vec<u8>>,
    /// How many more writes it takes. With `None`, any number.
    pub(crate) room: Option<u32>,
    /// How many times it must be asked to prepare a value before it is ready.
    pub(crate) delay: u32,
    /// The value that it is preparing, and how many times it has been asked.
    draft: (Vec<u8>, u32),
    /// The writes that it was not ready for.
    pub(crate) waits: u32,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Disk(pub(crate) Rc<RefCell<Contents>>);

impl Disk {
    /// Opens one more copy of the game.
    pub(crate) fn open(&self) -> Driver<Walk> {
        let mut game = Driver::open(loader(walk), self.clone());
        game.run(1);
        game
    }

    /// Another disk with the same values, and room.
    pub(crate) fn copy(&self) -> Self {
        let values = self.0.borrow().values.clone();
        Self(Rc::new(RefCell::new(Contents {
            values,
            ..Contents::default()
        })))
    }

    pub(crate) fn set_room(&self, room: Option<u32>) {
        self.0.borrow_mut().room = room;
    }

    pub(crate) fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.0.borrow().values.get(name).cloned()
    }

    pub(crate) fn put(&self, name: &str, value: &[u8]) {
        self.0
            .borrow_mut()
            .values
            .insert(name.to_owned(), value.to_vec());
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.0.borrow().values.keys().cloned().collect()
    }

    /// The game that is saved under a name.
    pub(crate) fn state(&self, name: &str) -> Option<State> {
        thread_local!(static SPARE: RefCell<Walk> = RefCell::new(loader(walk).new_game(0).unwrap()));
        let value = self.get(name)?;
        let start = value.windows(8).position(|bytes| bytes == b"KUMIKISV")?;
        SPARE.with_borrow_mut(|game| {
            kumiki_replay::load(game, &value[start..]).ok()?;
            Some(game.state)
        })
    }

    /// Every saved game.
    pub(crate) fn states(&self) -> Vec<State> {
        Vec::from_iter(self.names().iter().filter_map(|name| self.state(name)))
    }
}

impl Storage for Disk {
    fn load(&mut self, name: &str) -> Result<Option<Vec<u8>>, StorageError> {
        StorageError::check_name(name).map(|()| self.get(name))
    }

    fn save(&mut self, name: &str, value: &[u8]) -> Result<(), StorageError> {
        if let Some(room) = &mut self.0.borrow_mut().room {
            *room = room.checked_sub(1).ok_or_else(|| StorageError::Io {
                name: name.to_owned(),
                cause: io::ErrorKind::StorageFull.into(),
            })?;
        }
        self.put(name, value);
        let contents = &mut *self.0.borrow_mut();
        let (draft, asked) = std::mem::take(&mut contents.draft);
        contents.waits += u32::from(draft != value || asked <= contents.delay);
        Ok(())
    }

    fn prepare(&mut self, value: &[u8]) -> bool {
        let Contents { draft, delay, .. } = &mut *self.0.borrow_mut();
        if draft.0 != value {
            *draft = (value.to_vec(), 0);
        }
        draft.1 += 1;
        draft.1 > *delay
    }

    fn remove(&mut self, name: &str) -> Result<(), StorageError> {
        self.0.borrow_mut().values.remove(name);
        Ok(())
    }
}
