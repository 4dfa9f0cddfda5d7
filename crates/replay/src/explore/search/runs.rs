//! One thread's part of a round: runs of random play, and a list of what they met.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::archive::{Archive, Variant};
use super::choosing::choose;
use super::hands::{Dice, Hands, Style};
use super::places::Room;
use crate::explore::play::{Explorable, Fault, Key, Player, Position, Trail};

/// How many variants a spot can have.
const VARIANTS: u64 = 32;
/// A run goes on for so many ticks after its start or a new spot, and after a new variant.
const PATIENCE: u32 = 40;
const VARIANT_PATIENCE: u32 = 12;
/// A long run waits this long for something new, as for a slow door.
const LONG_PATIENCE: u32 = 400;
/// The share of runs that are long.
const LONG_RUNS: f32 = 0.01;
/// After passing through for so many ticks, a state is kept all the same: the hero may be one that flies.
const LONGEST_PASSING: u32 = 240;
/// The chance that a slower way to a variant replaces a quicker one, since details are not all that differs:
/// at first, and once the variant has had [`WORN_TRIES`].
const REPLACING: [f32; 2] = [0.02, 0.2];
const WORN_TRIES: u32 = 3;

pub(super) enum Event<S: Explorable> {
    Room(u64, Room),
    /// A run has started from this variant.
    Tried(Key, u8),
    /// The player has come to this square, perhaps only to pass through.
    Entered(Key),
    Stopped {
        from: Key,
        to: Key,
    },
    Kept {
        key: Key,
        from: Key,
        variant: Variant<S>,
    },
    /// The next thing after this spot was a goal, or the end of play.
    Left(Key),
    /// So many ticks of a probe from here.
    Probed(Key, u64),
    /// A goal, and the way to it if it has been reached.
    Goal(&'static str, Option<Trail>),
    Fault(Fault),
}

/// Play that goes on from one kept state, for as long as it finds new ones.
struct Run<S: Explorable> {
    start: Arc<Position<S>>,
    /// The spot that it started from, if it is there to try a dead end.
    probe: Option<Key>,
    hands: Hands,
    /// The square that it is in, and the spot and the variant at which it last stopped.
    entered: Key,
    stopped: (Key, u8),
    reached: Vec<&'static str>,
    patience: u32,
    /// The ticks that it may go on for with nothing new, and those for which it has been passing through.
    left: u32,
    passing: u32,
}

/// What a thread takes from one round to the next.
pub(super) struct Runs<S: Explorable> {
    dice: Dice,
    run: Option<Run<S>>,
    goals: Vec<&'static str>,
    pub(super) events: Vec<Event<S>>,
    /// The ticks to each variant that this round has kept.
    kept: HashMap<(Key, u8), usize>,
    rooms: Vec<u64>,
    /// Whether to check the next run that ends.
    pub(super) owes_check: bool,
}

impl<S: Explorable> Runs<S> {
    pub(super) fn new(dice: Dice) -> Self {
        Self {
            dice,
            run: None,
            goals: Vec::new(),
            events: Vec::new(),
            kept: HashMap::new(),
            rooms: Vec::new(),
            owes_check: false,
        }
    }

    /// Keeps the first state of a new game.
    pub(super) fn begin(&mut self, player: &mut Player<S>, archive: &Archive<S>) {
        let begun = player.restart().and_then(|()| {
            let key = player.key();
            self.note_verdicts(player, &mut Vec::new());
            self.enter(player, archive, key)?;
            self.keep(
                player,
                (key, variant_of(player, key)),
                key,
                Style::default(),
            )
        });
        self.events.extend(begun.err().map(Event::Fault));
    }

    /// Plays for `ticks`. A check may take it past them, but never past `most`.
    pub(super) fn play(
        &mut self,
        player: &mut Player<S>,
        archive: &Archive<S>,
        [ticks, most]: [u64; 2],
    ) {
        let [end, limit] = [ticks, most].map(|ticks| player.ticks + ticks);
        self.kept.clear();
        while player.ticks < end {
            let before = player.ticks;
            if let Err(fault) = self.advance(player, archive, limit) {
                self.events.push(Event::Fault(fault));
            }
            // A fault before the tick would otherwise be met for ever.
            player.ticks = player.ticks.max(before + 1);
        }
    }

    fn advance(
        &mut self,
        player: &mut Player<S>,
        archive: &Archive<S>,
        limit: u64,
    ) -> Result<(), Fault> {
        let run = match self.run.take() {
            Some(run) => Some(run),
            None => self.start_run(player, archive)?,
        };
        let Some(mut run) = run else { return Ok(()) };
        if self.tick(&mut run, player, archive)? {
            self.run = Some(run);
            return Ok(());
        }
        let ticks = player.trail_ticks() - run.start.trail.ticks();
        self.events
            .extend(run.probe.map(|key| Event::Probed(key, ticks as u64)));
        if self.owes_check && player.ticks + Player::<S>::cost_of_checks(ticks) <= limit {
            self.owes_check = false;
            player.check_replay(&run.start)?;
            player.check_save()?;
        }
        Ok(())
    }

    fn start_run(
        &mut self,
        player: &mut Player<S>,
        archive: &Archive<S>,
    ) -> Result<Option<Run<S>>, Fault> {
        let Some(choice) = choose(archive, &mut self.dice) else {
            return Ok(None);
        };
        let (key, variant) = (choice.key, choice.variant);
        self.events.push(Event::Tried(key, variant.number));
        player.go_to(&variant.position)?;
        player.observe()?;
        let patience = match choice.is_probe || self.dice.chance(LONG_RUNS) {
            true => LONG_PATIENCE,
            false => PATIENCE,
        };
        let held = &variant.position.held;
        let reached = player
            .seen
            .goals
            .iter()
            .filter(|(_, is_reached)| *is_reached);
        Ok(Some(Run {
            start: variant.position.clone(),
            probe: choice.is_probe.then_some(key),
            hands: Hands::new(&player.controls, held, &variant.style, &mut self.dice),
            entered: key,
            stopped: (key, variant.number),
            reached: reached.map(|(name, _)| *name).collect(),
            patience,
            left: patience,
            passing: 0,
        }))
    }

    /// Plays a tick, and gives whether the run goes on.
    fn tick(
        &mut self,
        run: &mut Run<S>,
        player: &mut Player<S>,
        archive: &Archive<S>,
    ) -> Result<bool, Fault> {
        let held = run.hands.next(&player.controls, &mut self.dice);
        player.step(held)?;
        let key = player.key();
        if std::mem::replace(&mut run.entered, key) != key {
            self.enter(player, archive, key)?;
        }
        if self.note_verdicts(player, &mut run.reached) || player.is_over() {
            self.events.push(Event::Left(run.stopped.0));
        }
        if player.is_over() {
            return Ok(false);
        }

        run.left = run.left.saturating_sub(1);
        run.passing = if player.seen.is_passing {
            run.passing + 1
        } else {
            0
        };
        if (1..LONGEST_PASSING).contains(&run.passing) {
            return Ok(true);
        }
        let (from, here) = (run.stopped.0, (key, variant_of(player, key)));
        // A run that ends where it has been all along has at least waited.
        if std::mem::replace(&mut run.stopped, here) != here || run.left == 0 {
            if from != key {
                self.events.push(Event::Stopped { from, to: key });
            }
            let spot = archive.spot(key);
            let old = spot.and_then(|spot| spot.variants.iter().find(|it| it.number == here.1));
            let is_worn = old.is_some_and(|old| old.tries >= WORN_TRIES);
            let old = old.map(|variant| variant.position.trail.ticks());
            let old = self.kept.get(&here).copied().or(old);
            if old.is_none() {
                let more = if spot.is_none() {
                    run.patience
                } else {
                    VARIANT_PATIENCE
                };
                run.left = run.left.max(more);
            }
            let replacing = REPLACING[usize::from(is_worn)];
            if old.is_none_or(|old| player.trail_ticks() < old) || self.dice.chance(replacing) {
                self.keep(player, here, from, run.hands.style.clone())?;
            }
        }
        Ok(run.left > 0)
    }

    fn enter(
        &mut self,
        player: &mut Player<S>,
        archive: &Archive<S>,
        key: Key,
    ) -> Result<(), Fault> {
        if !archive.places.rooms.contains_key(&key.room) && !self.rooms.contains(&key.room) {
            self.rooms.push(key.room);
            let room = Room {
                name: player.seen.room.clone(),
                grain: player.seen.grain_or_default(),
                walls: player.walls()?,
            };
            self.events.push(Event::Room(key.room, room));
        }
        if player.seen.place.is_some() {
            self.events.push(Event::Entered(key));
        }
        Ok(())
    }

    /// Lists the latest tick's complaints and goals, and gives whether it has reached one more.
    fn note_verdicts(&mut self, player: &Player<S>, reached: &mut Vec<&'static str>) -> bool {
        self.events
            .extend(player.complaints().into_iter().map(Event::Fault));
        let before = reached.len();
        for &(name, is_reached) in &player.seen.goals {
            if !self.goals.contains(&name) {
                self.goals.push(name);
                self.events.push(Event::Goal(name, None));
            }
            if is_reached && !reached.contains(&name) {
                reached.push(name);
                self.events.push(Event::Goal(name, Some(player.trail())));
            }
        }
        reached.len() > before
    }

    fn keep(
        &mut self,
        player: &mut Player<S>,
        (key, number): (Key, u8),
        from: Key,
        style: Style,
    ) -> Result<(), Fault> {
        let position = player.position()?;
        self.kept.insert((key, number), position.trail.ticks());
        let variant = Variant {
            number,
            bytes: position.bytes(),
            position: Arc::new(position),
            style,
            tries: 0,
            is_passing: player.seen.is_passing,
        };
        self.events.push(Event::Kept { key, from, variant });
        Ok(())
    }
}

/// The spot is hashed too, so that two details which share a variant here do not at the next.
fn variant_of<S: Explorable>(player: &Player<S>, key: Key) -> u8 {
    let mut hasher = DefaultHasher::new();
    (key.square, player.seen.details).hash(&mut hasher);
    (hasher.finish() % VARIANTS) as u8
}
