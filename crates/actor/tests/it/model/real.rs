//! The random program on the crate.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use kumiki_actor::hecs::EntityBuilder;
use kumiki_actor::{Actor, Actors, Added, Context, Died, Limits, Others, Removed, Timer};
use kumiki_actor::{OthersMut, Schedule, Wiring, With, Without};
use serde::{Deserialize, Serialize};

use super::script::{ACTORS, BUBBLING, BUDGET, CHANGES, KINDS, QUEUE, TIMERS};
use super::script::{Act, Parts, Script, Serial, State, Step};

#[derive(Clone, Serialize, Deserialize)]
struct Part<const N: usize>(u32);

#[derive(Clone, Serialize, Deserialize)]
struct Message<const KIND: usize>(u32);

trait Payload {
    /// Hooks have none.
    fn value(&mut self) -> Option<&mut u32> {
        None
    }
}

impl<const KIND: usize> Payload for Message<KIND> {
    fn value(&mut self) -> Option<&mut u32> {
        Some(&mut self.0)
    }
}

impl<T> Payload for Added<T> {}
impl<T> Payload for Removed<T> {}
impl Payload for Died {}

/// Evaluates `$body` with the constant `$name` set to `$value`.
macro_rules! with_constant {
    ($name:ident = $value:expr, [$($option:literal)*], $body:expr) => {
        match $value {
            $($option => {
                const $name: usize = $option;
                $body
            })*
            _ => unreachable!(),
        }
    };
}

macro_rules! with_message {
    ($note:expr, |$message:ident| $body:expr) => {
        with_constant!(KIND = $note.kind, [0 1 2 3], {
            let $message = Message::<KIND>($note.value);
            $body
        })
    };
}

/// The acts that are written alike on `Actors` and `Context`.
macro_rules! post {
    ($on:expr, $game:expr, $act:expr) => {
        match $act {
            Act::Send(target, note) => {
                let sent = with_message!(note, |message| $on.send($game.ids[target], message));
                $game.script.got(Some(usize::from(sent)));
            }
            Act::Schedule {
                target,
                note,
                delay,
                period,
                owner,
            } => {
                let mut schedule = Schedule::after(delay).then_every(period);
                if let Some(part) = owner {
                    schedule = with_constant!(N = part, [0 1 2], schedule.owned_by::<Part<N>>());
                }
                let target = $game.ids[target];
                let timer = with_message!(note, |message| $on.schedule(target, schedule, message));
                $game.timers.extend(timer);
                $game.script.tried(timer.map(|_| 0));
            }
            Act::Attach(child, parent) => {
                let attached = $on.attach($game.ids[child], $game.ids[parent]);
                $game.script.tried(attached.map(|()| 0));
            }
            Act::Detach(child) => {
                let detached = $on.detach($game.ids[child]);
                $game.script.got(Some(usize::from(detached)));
            }
            Act::Broadcast(note) => {
                let sent = with_message!(note, |message| $on.broadcast(message));
                $game.script.got(Some(sent));
            }
            Act::Timer {
                target,
                note,
                ticks,
                repeats,
            } => {
                let timer = with_message!(note, |message| match repeats {
                    true => $on.send_every($game.ids[target], ticks, message),
                    false => $on.send_after($game.ids[target], ticks, message),
                });
                $game.timers.extend(timer);
                $game.script.got(timer.map(|_| 0));
            }
            Act::Cancel(age) => {
                let timer = $game.timers.iter().nth_back(age);
                let cancelled = timer.is_some_and(|&timer| $on.cancel(timer));
                $game.script.got(Some(usize::from(cancelled)));
            }
            _ => {}
        }
    };
}

#[derive(Clone)]
pub(super) struct Game {
    pub(super) script: Script,
    pub(super) ids: Vec<Actor>,
    serials: HashMap<Actor, Serial>,
    pub(super) timers: Vec<Timer>,
    /// A spawn from outside runs its hooks before it gives its id.
    expecting: bool,
    /// The members of a group that has not been given its serials.
    newborn: Rc<RefCell<Vec<Actor>>>,
}

impl Game {
    fn christen(&mut self, actor: Actor) -> Serial {
        assert_eq!(self.serials.insert(actor, self.ids.len()), None);
        self.ids.push(actor);
        self.script.born += 1;
        self.ids.len() - 1
    }

    fn welcome(&mut self) {
        for actor in self.newborn.take() {
            self.christen(actor);
        }
    }

    fn react(
        &mut self,
        name: &'static str,
        message: &mut impl Payload,
        (written, read): (Option<&mut u32>, Option<u32>),
        cx: &mut Context,
    ) {
        self.welcome();
        if std::mem::take(&mut self.expecting) {
            self.christen(cx.me());
        }
        let sender = cx.sender().map(|sender| self.serials[&sender]);
        let who = (
            name,
            self.serials[&cx.me()],
            self.serials[&cx.target()],
            sender,
        );
        for act in self
            .script
            .react(who, message.value().unwrap_or(&mut 0), written, read)
        {
            match act {
                Act::Spawn(parts) => {
                    let born = spawn(cx, parts).map(|actor| self.christen(actor));
                    self.script.got(born);
                }
                Act::Despawn(target) => cx.despawn(self.ids[target]),
                Act::Insert(target, part, value) => {
                    with_constant!(N = part, [0 1 2], cx.insert(self.ids[target], Part::<N>(value)));
                }
                Act::Remove(target, part) => {
                    with_constant!(N = part, [0 1 2], cx.remove::<Part<N>>(self.ids[target]));
                }
                Act::Consume => cx.consume(),
                _ => post!(cx, self, act),
            }
        }
    }

    fn eldest<const N: usize>(&self, parts: Others<Part<N>>) -> Option<u32> {
        let eldest = self.ids.iter().find_map(|&actor| parts.get(actor));
        eldest.map(|part| part.0)
    }

    /// Adds to the component of the eldest other actor that has one, and gives the sum.
    fn nudge<const N: usize>(&self, mut parts: OthersMut<Part<N>>, by: u32) -> Option<u32> {
        let eldest = self.ids.iter().find(|&&actor| parts.get(actor).is_some())?;
        let part = parts.get_mut(*eldest)?;
        part.0 = part.0.wrapping_add(by);
        Some(part.0)
    }
}

fn add(builder: &mut EntityBuilder, parts: Parts) {
    for (n, value) in (0..).zip(parts).filter_map(|(n, part)| Some((n, part?))) {
        with_constant!(N = n, [0 1 2], builder.add(Part::<N>(value)));
    }
}

fn spawn(cx: &mut Context, [a, b, c]: Parts) -> Option<Actor> {
    match (a.map(Part::<0>), b.map(Part::<1>), c.map(Part::<2>)) {
        (None, None, None) => cx.spawn(()),
        (Some(a), None, None) => cx.spawn((a,)),
        (None, Some(b), None) => cx.spawn((b,)),
        (None, None, Some(c)) => cx.spawn((c,)),
        (Some(a), Some(b), None) => cx.spawn((a, b)),
        (Some(a), None, Some(c)) => cx.spawn((a, c)),
        (None, Some(b), Some(c)) => cx.spawn((b, c)),
        (Some(a), Some(b), Some(c)) => cx.spawn((a, b, c)),
    }
}

/// A handler for one of `naive::Wants`.
macro_rules! handler {
    (@ $name:literal, $message:ty, $query:ty, |$item:pat_param, $game:ident| $seen:expr) => {
        |message: &mut $message, $item: $query, cx: &mut Context, $game: &mut Game| {
            let seen = $seen;
            $game.react($name, message, seen, cx);
        }
    };
    ($name:literal, $message:ty, Nothing()) => {
        handler!(@ $name, $message, (), |(), game| (None, None))
    };
    ($name:literal, $message:ty, Write($n:literal)) => {
        handler!(@ $name, $message, &mut Part<$n>, |part, game| (Some(&mut part.0), None))
    };
    ($name:literal, $message:ty, Read($n:literal)) => {
        handler!(@ $name, $message, &Part<$n>, |part, game| (None, Some(part.0)))
    };
    ($name:literal, $message:ty, Picky($a:literal, $b:literal, $c:literal)) => {
        handler!(
            @ $name,
            $message,
            (&mut Part<$a>, Option<&Part<$b>>, Without<Part<$c>>),
            |(a, b, _), game| (Some(&mut a.0), b.map(|b| b.0))
        )
    };
    ($name:literal, $message:ty, Nudge($n:literal)) => {
        handler!(
            @ $name,
            $message,
            (&mut Part<$n>, OthersMut<Part<$n>>),
            |(own, others), game| {
                let nudged = game.nudge(others, own.0);
                (Some(&mut own.0), nudged)
            }
        )
    };
    ($name:literal, $message:ty, Watch($a:literal, $b:literal)) => {
        handler!(
            @ $name,
            $message,
            (With<Part<$a>>, Others<Part<$b>>),
            |(_, others), game| (None, game.eldest(others))
        )
    };
}

/// The naive model's handlers and hooks, registered out of order.
fn wiring() -> Wiring<Game> {
    let mut wiring = Wiring::new();
    macro_rules! register {
        ($($how:ident $name:literal $message:ty: $wants:ident $numbers:tt;)*) => {
            $(wiring.$how(handler!($name, $message, $wants $numbers)).named($name);)*
        };
    }
    register! {
        on "0c" Message<0>: Read(2);
        on "0a" Message<0>: Write(0);
        on "0b" Message<0>: Write(1);
        on "1b" Message<1>: Write(1);
        on "1c" Message<1>: Read(2);
        on "1a" Message<1>: Picky(0, 1, 2);
        on "2c" Message<2>: Nudge(2);
        on "2b" Message<2>: Write(1);
        on "2a" Message<2>: Watch(0, 1);
        on "3b" Message<3>: Watch(1, 2);
        on "3a" Message<3>: Write(0);
        on "3c" Message<3>: Read(2);
        hook "+2" Added<Part<2>>: Nothing();
        hook "+0" Added<Part<0>>: Write(0);
        hook "+1" Added<Part<1>>: Read(2);
        hook "-1" Removed<Part<1>>: Nudge(1);
        hook "-0" Removed<Part<0>>: Read(0);
        hook "db" Died: Watch(0, 0);
        hook "da" Died: Nothing();
    }
    wiring.order(["0c", "0a"]);
    wiring.any_order([
        "0a", "0b", "0c", "1a", "1b", "1c", "2a", "2b", "2c", "3a", "3b", "3c",
    ]);
    for kind in BUBBLING {
        with_constant!(KIND = kind, [0 1 2 3], wiring.bubbles::<Message<KIND>>());
    }
    wiring
}

pub(super) struct Real {
    pub(super) actors: Actors<Game>,
    pub(super) game: Game,
}

impl Real {
    pub(super) fn new(seed: u64) -> Self {
        Self::registering(seed, [0, 1, 2, 3, 4, 5, 6])
    }

    /// Registers the parts (0 to 2) and the messages (3 to 6) in this order.
    pub(super) fn registering(seed: u64, order: [usize; 7]) -> Self {
        let mut wiring = wiring();
        for number in order {
            let name = ["a", "b", "c", "0", "1", "2", "3"][number];
            match number.checked_sub(3) {
                None => with_constant!(N = number, [0 1 2], wiring.register::<Part<N>>(name)),
                Some(kind) => {
                    with_constant!(K = kind, [0 1 2 3], wiring.register::<Message<K>>(name))
                }
            };
        }
        let limits = Limits::new(ACTORS).queue(QUEUE).timers(TIMERS);
        let limits = limits.changes(CHANGES).budget(BUDGET).hard();
        let trace = if seed.is_multiple_of(2) { 0 } else { 16 };
        Self {
            actors: wiring.build(limits.trace(trace)).unwrap(),
            game: Game {
                script: Script::new(seed),
                ids: Vec::new(),
                serials: HashMap::new(),
                timers: Vec::new(),
                expecting: false,
                newborn: Rc::default(),
            },
        }
    }

    pub(super) fn query_order(&self) -> Vec<Serial> {
        let mut query = self.actors.world().query::<Actor>();
        query
            .iter()
            .map(|actor| self.game.serials[&actor])
            .collect()
    }

    pub(super) fn state(&self) -> State {
        let actors = &self.actors;
        let part = |actor, n| with_constant!(N = n, [0 1 2], Some(actors.get::<Part<N>>(actor)?.0));
        let live = (0..)
            .zip(&self.game.ids)
            .filter(|(_, id)| actors.contains(**id));
        let live = live.map(|(serial, &id)| {
            assert!(
                actors
                    .children(id)
                    .all(|child| actors.parent(child) == Some(id))
            );
            let children = actors.children(id).map(|child| self.game.serials[&child]);
            (serial, [0, 1, 2].map(|n| part(id, n)), children.collect())
        });
        let stats = actors.stats();
        let counts = [
            stats.timers as u64,
            stats.delivered,
            stats.unhandled,
            stats.dropped,
            stats.refused,
        ];
        let queue = actors.pending().take(stats.queued).map(|queued| {
            let value = |kind| with_constant!(K = kind, [0 1 2 3], Some(queued.payload.downcast_ref::<Message<K>>()?.0));
            (self.game.serials[&queued.target], (0..KINDS).find_map(value).unwrap())
        });
        (live.collect(), queue.collect(), counts)
    }

    pub(super) fn step(&mut self, step: Step) {
        let Self { actors, game } = self;
        let result = match step {
            Step::Act(act) => return self.act(act),
            Step::Advance => return actors.advance(),
            Step::Clear => return actors.clear(game),
            Step::Group(members) => {
                // The hooks need to know all the members, and run before the call gives their ids.
                let born = game.newborn.clone();
                let group = actors.spawn_group(members.len(), game, |index, ids, builder| {
                    born.borrow_mut().push(ids[index]);
                    add(builder, members[index]);
                });
                let count = group.map(<[Actor]>::len);
                game.welcome();
                return game.script.tried(count);
            }
            Step::Deliver => Some(actors.deliver(game).map_or_else(|error| error.left, |_| 0)),
            Step::Sweep(note) => {
                with_message!(note, |all| Some(actors.sweep(all, game).0 as usize))
            }
            Step::Ask(target, note) => with_message!(note, |request| {
                let answer = actors.ask(game.ids[target], request, game);
                answer.map(|answer| answer.0 as usize)
            }),
        };
        game.script.got(result);
    }

    fn act(&mut self, act: Act) {
        let Self { actors, game } = self;
        match act {
            Act::Spawn(parts) => {
                let mut builder = EntityBuilder::new();
                add(&mut builder, parts);
                game.expecting = true;
                let actor = actors.spawn(builder.build(), game);
                if let (true, Some(actor)) = (std::mem::take(&mut game.expecting), actor) {
                    game.christen(actor);
                }
                game.script.got(actor.map(|actor| game.serials[&actor]));
            }
            Act::Despawn(target) => _ = actors.despawn(game.ids[target], game),
            Act::Insert(target, part, value) => {
                let target = game.ids[target];
                with_constant!(N = part, [0 1 2], actors.insert(target, Part::<N>(value), game));
            }
            Act::Remove(target, part) => {
                let target = game.ids[target];
                with_constant!(N = part, [0 1 2], _ = actors.remove::<Part<N>>(target, game));
            }
            _ => post!(actors, game, act),
        }
    }
}
