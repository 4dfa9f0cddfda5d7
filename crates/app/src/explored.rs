//! Any game on the runner, as the explorer sees it.

use std::fmt;
use std::path::Path;

use kumiki_replay::explore::{Explorable, Explorer};
use kumiki_replay::{GameError, Observation, OldSave, Origin, Pass, Saveable, Simulation};
use kumiki_services::{Action, Axis, Input, MemoryInput, NullInput};

use crate::assets::Assets;
use crate::game::{Definition, MOST_PLAYERS, NewCollision, Outcome, Playable};
use crate::run::Loader;

/// The tilt of an axis in each of its positions.
const TILTS: [f32; 3] = [0.0, -1.0, 1.0];
/// The positions of the control that says what the players after the first do. Players who all press at
/// random get nowhere together.
const OTHERS_REST: u8 = 0;
const OTHERS_COPY: u8 = 1;
const OTHERS_PLAY: u8 = 2;

/// An explorer of the game that `define` defines, which starts in `level` if one is given.
///
/// `seed` is that of the game and of what is pressed. The game has the goal `won`.
pub fn explorer<D: Definition>(
    define: impl Fn() -> D + Clone + Send + 'static,
    level: Option<&Path>,
    collision: NewCollision,
    seed: u64,
) -> Explorer<Explored<D::Game>> {
    let level = level.map(Path::to_owned);
    let mut explorer = Explorer::with_setup(move || {
        let loader = Loader::new(define.clone(), level.as_deref(), collision)?;
        Ok(move || Explored::new(&loader, seed))
    });
    explorer.options.seed = seed;
    explorer.saving()
}

/// A game with the hands that an [`explorer`] plays it by.
///
/// Its controls are each player's axes and actions, one for what the other players do, and the game's
/// [other controls](Playable::other_controls).
pub struct Explored<G> {
    game: G,
    assets: Assets,
    players: Vec<MemoryInput>,
    axes: usize,
    actions: usize,
}

impl<G: Playable> Explored<G> {
    fn new(loader: &Loader<G>, seed: u64) -> Result<Self, GameError> {
        let controls = loader.controls();
        Ok(Self {
            game: loader.new_game(seed)?,
            assets: loader.assets().clone(),
            players: vec![MemoryInput::new(); controls.players()],
            axes: controls.axes().count(),
            actions: controls.actions().count(),
        })
    }

    /// Sets each player's hands, and gives the positions of the game's other controls.
    fn hold<'a>(&mut self, positions: &'a [u8]) -> &'a [u8] {
        let each = self.axes + self.actions;
        let (own, rest) = positions.split_at(each * self.players.len());
        for (player, hands) in self.players.iter_mut().enumerate() {
            let position = |control: usize| match rest[0] {
                OTHERS_REST if player > 0 => 0,
                OTHERS_COPY => own[control],
                _ => own[player * each + control],
            };
            hands.next_tick();
            for axis in 0..self.axes {
                hands.set_axis(Axis(axis as u8), TILTS[usize::from(position(axis))]);
            }
            for action in 0..self.actions {
                hands.set_held(Action(action as u8), position(self.axes + action) != 0);
            }
        }
        &rest[1..]
    }
}

impl<G: Playable> Explorable for Explored<G> {
    fn controls(&self) -> Vec<u8> {
        let player = [vec![TILTS.len() as u8; self.axes], vec![2; self.actions]].concat();
        let others = if self.players.len() > 1 {
            OTHERS_PLAY
        } else {
            OTHERS_REST
        };
        let players = player.repeat(self.players.len());
        [players, vec![others + 1], self.game.other_controls()].concat()
    }

    fn input(&mut self, now: &[u8], before: &[u8]) -> G::Input {
        self.hold(before);
        let others = self.hold(now);
        let players: [&dyn Input; MOST_PLAYERS] = std::array::from_fn(|player| {
            self.players
                .get(player)
                .map_or(&NullInput as &dyn Input, |hands| hands)
        });
        let mut input = self.game.input(&players[..self.players.len()]);
        self.game.work_other_controls(others, &mut input);
        input
    }

    fn observe(&self, seen: &mut Observation) {
        let outcome = self.game.outcome();
        seen.goal("won", outcome == Outcome::Won);
        seen.give_up_if(outcome != Outcome::Playing);
        self.game.observe(seen);
        seen.room(self.game.room());
        for mistake in self.assets.take_mistakes() {
            seen.mistake(mistake);
        }
    }
}

impl<G: Playable> Simulation for Explored<G> {
    type Input = G::Input;
    type Snapshot = G::Snapshot;

    fn step(&mut self, input: &G::Input, pass: Pass) {
        self.game.step(input, pass);
    }

    fn ticks(&self) -> u64 {
        self.game.ticks()
    }

    fn snapshot(&self, snapshot: &mut G::Snapshot) -> Result<(), GameError> {
        self.game.snapshot(snapshot)
    }

    fn restore(&mut self, snapshot: &G::Snapshot) -> Result<(), GameError> {
        self.game.restore(snapshot)
    }

    fn hash(&self) -> Result<u64, GameError> {
        self.game.hash()
    }

    fn difference(expected: &G::Snapshot, found: &G::Snapshot) -> Option<String> {
        G::difference(expected, found)
    }

    fn snapshot_bytes(snapshot: &G::Snapshot) -> usize {
        G::snapshot_bytes(snapshot)
    }
}

impl<G: Playable> Saveable for Explored<G> {
    type Save = G::Save;

    fn origin(&self) -> Origin {
        self.game.origin()
    }

    fn save(&self) -> Result<G::Save, GameError> {
        self.game.save()
    }

    fn load(&mut self, save: G::Save) -> Result<(), GameError> {
        self.game.load(save)
    }

    fn migrate(&self, old: &OldSave<'_>) -> Result<G::Save, GameError> {
        self.game.migrate(old)
    }
}

impl<G> fmt::Debug for Explored<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Explored").finish_non_exhaustive()
    }
}
