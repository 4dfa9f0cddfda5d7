//! A tiny platformer, drawn in text, in which a test plants faults.
//!
//! `#` is rock, `@` the hero, `E` the exit, `L` a lever, `G` its gate, and `a` and `b` are items.

use kumiki_replay::explore::{Explorable, Explorer};
use kumiki_replay::{GameError, Observation, Origin, Pass, Saveable, Simulation};
use serde::{Deserialize, Serialize};

const TILE: i32 = 16;
const RUN: i32 = 4;
/// It clears two tiles, and not three.
const JUMP: i32 = 9;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Flaw {
    None,
    LeverOpensNothing,
    PanicsWithBothItems,
    HangsWithBothItems,
    LeverOutsideTheSnapshot,
    LeverOutsideTheSave,
}

/// Which way to run, and whether to jump.
pub(crate) type Input = (i32, bool);

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct State {
    ticks: u64,
    at: [i32; 2],
    fall: i32,
    items: [bool; 2],
    is_pulled: bool,
}

pub(crate) struct Cave {
    map: &'static [&'static str],
    flaw: Flaw,
    state: State,
    has_ever_been_pulled: bool,
}

pub(crate) fn explorer(map: &'static [&'static str], flaw: Flaw) -> Explorer<Cave> {
    let mut explorer = Explorer::new(move || Ok(Cave::new(map, flaw))).saving();
    explorer.options.ticks = 20_000;
    explorer.options.shrink_ticks = 50_000;
    explorer.options.threads = 2.try_into().unwrap();
    explorer
}

impl Cave {
    pub(crate) fn new(map: &'static [&'static str], flaw: Flaw) -> Self {
        let row = map.iter().position(|row| row.contains('@')).unwrap();
        let column = map[row].find('@').unwrap();
        let at = [
            column as i32 * TILE + TILE / 2,
            row as i32 * TILE + TILE - 1,
        ];
        Self {
            map,
            flaw,
            state: State {
                at,
                ..State::default()
            },
            has_ever_been_pulled: false,
        }
    }

    fn tile(&self, [x, y]: [i32; 2]) -> Option<u8> {
        let row = self.map.get(y.div_euclid(TILE) as usize)?;
        row.as_bytes().get(x.div_euclid(TILE) as usize).copied()
    }

    fn is_solid(&self, at: [i32; 2]) -> bool {
        let is_open = match self.flaw {
            Flaw::LeverOpensNothing => false,
            Flaw::LeverOutsideTheSnapshot => self.has_ever_been_pulled,
            _ => self.state.is_pulled,
        };
        self.tile(at) == Some(b'#') || (self.tile(at) == Some(b'G') && !is_open)
    }

    fn is_on_floor(&self) -> bool {
        self.is_solid([self.state.at[0], self.state.at[1] + 1])
    }

    /// Gives whether it went all the way.
    fn go(&mut self, axis: usize, distance: i32) -> bool {
        (0..distance.abs()).all(|_| {
            let mut next = self.state.at;
            next[axis] += distance.signum();
            let is_free = !self.is_solid(next);
            if is_free {
                self.state.at = next;
            }
            is_free
        })
    }
}

impl Simulation for Cave {
    type Input = Input;
    type Snapshot = State;

    fn step(&mut self, &(run, jumps): &Input, _: Pass) {
        self.state.ticks += 1;
        self.state.fall = match jumps && self.is_on_floor() {
            true => -JUMP,
            false => self.state.fall + 1,
        };
        self.go(0, run * RUN);
        if !self.go(1, self.state.fall) {
            self.state.fall = 0;
        }
        match self.tile(self.state.at) {
            Some(b'a') => self.state.items[0] = true,
            Some(b'b') => self.state.items[1] = true,
            Some(b'L') => self.state.is_pulled = true,
            _ => {}
        }
        self.has_ever_been_pulled |= self.state.is_pulled;
        match (self.flaw, self.state.items) {
            (Flaw::PanicsWithBothItems, [true, true]) => {
                panic!("hands full at {:?}", self.state.at)
            }
            (Flaw::HangsWithBothItems, [true, true]) => loop {
                std::thread::park();
            },
            _ => {}
        }
    }

    fn ticks(&self) -> u64 {
        self.state.ticks
    }

    fn snapshot(&self, to: &mut State) -> Result<(), GameError> {
        *to = self.state;
        Ok(())
    }

    fn restore(&mut self, from: &State) -> Result<(), GameError> {
        self.state = *from;
        Ok(())
    }

    fn hash(&self) -> Result<u64, GameError> {
        let mut hasher = kumiki_value::Hasher::new();
        hasher.add(&self.state)?;
        Ok(hasher.finish())
    }
}

impl Saveable for Cave {
    type Save = State;

    fn origin(&self) -> Origin {
        Origin::new("cave", 1)
    }

    fn save(&self) -> Result<State, GameError> {
        Ok(State {
            is_pulled: self.state.is_pulled && self.flaw != Flaw::LeverOutsideTheSave,
            ..self.state
        })
    }

    fn load(&mut self, save: State) -> Result<(), GameError> {
        self.restore(&save)
    }
}

impl Explorable for Cave {
    fn controls(&self) -> Vec<u8> {
        vec![3, 2]
    }

    fn input(&mut self, now: &[u8], _: &[u8]) -> Input {
        ([0, -1, 1][usize::from(now[0])], now[1] == 1)
    }

    fn observe(&self, seen: &mut Observation) {
        let State { at, items, .. } = self.state;
        let size = [self.map[0].len(), self.map.len()].map(|tiles| tiles as f32 * TILE as f32);
        seen.room("cave");
        seen.place(at.map(|length| length as f32));
        seen.walls([[0.0; 2], size], |point, _| {
            self.is_solid(point.map(|length| length as i32))
        });
        seen.pass_through_if(!self.is_on_floor());
        seen.progress(self.state.is_pulled);
        seen.distinguish(items);
        seen.goal("won", self.tile(at) == Some(b'E'));
        seen.give_up_if(self.tile(at) == Some(b'E'));
        seen.rule("the hero is in the cave", self.tile(at).is_some());
    }
}
