//! Registration: features say what they respond to.

use std::any::{Any, TypeId, type_name};
use std::fmt;

use hecs::{Component, World};

use crate::actors::Actors;
use crate::dispatch::{AnyRouter, Dispatcher, Pluggable, Router, Warming};
use crate::handler::{self, Changes, Handler, Hook, Trigger};
use crate::limits::Limits;
use crate::message::{Envelope, MessageType, Messages, Origin};
use crate::name;
use crate::order::{
    HandlerReport, MessageReport, Place, Problem, Report, Stage, Stages, WiringError, sort,
};
use crate::world::{self, Query, Slots, Storage, Use};

/// The handlers and hooks of a game whose mediator is `G`, on their way to becoming [`Actors`].
///
/// Each feature registers its own, and the order of registration changes nothing.
///
/// ```
/// use kumiki_actor::{Context, Limits, Wiring};
///
/// trait HasScore {
///     fn score(&mut self) -> &mut u32;
/// }
/// struct Collect;
/// struct Coin(u32);
///
/// // The feature names only the services that it uses.
/// fn register<G: HasScore + 'static>(wiring: &mut Wiring<G>) {
///     wiring.on(collect);
/// }
///
/// fn collect(_: &mut Collect, coin: &Coin, cx: &mut Context, game: &mut impl HasScore) {
///     *game.score() += coin.0;
///     cx.despawn(cx.me());
/// }
///
/// struct Game(u32);
/// impl HasScore for Game {
///     fn score(&mut self) -> &mut u32 {
///         &mut self.0
///     }
/// }
///
/// let mut wiring = Wiring::<Game>::new();
/// register(&mut wiring);
/// let actors = wiring.build(Limits::default())?;
/// assert_eq!(actors.report().messages[0].handlers[0].query, "&Coin");
/// # Ok::<(), kumiki_actor::WiringError>(())
/// ```
pub struct Wiring<G> {
    messages: Vec<Message<G>>,
    stages: Stages,
    pluggables: Vec<Pluggable>,
}

struct Message<G> {
    id: TypeId,
    path: &'static str,
    name: String,
    trigger: Option<Trigger>,
    router: Box<dyn AnyRouter<G>>,
    handlers: Vec<Registration>,
}

/// A handler that has just been registered, to be given its place and perhaps a name.
///
/// Where stages leave a choice, the handler first by name runs first.
#[derive(Debug)]
pub struct Registration {
    name: String,
    place: Place,
    query: &'static str,
    uses: Vec<Use>,
    is_hook: bool,
}

impl Registration {
    /// Replaces the default name, which is the function's with its module: `health::take_damage`.
    pub fn named(&mut self, name: &str) -> &mut Self {
        name.clone_into(&mut self.name);
        self
    }

    /// Puts the handler in a stage: after those of earlier stages, and before those of later ones.
    pub fn stage(&mut self, stage: Stage) -> &mut Self {
        self.place.stage = Some(stage);
        self
    }

    /// Runs the handler before those of this stage and of later ones.
    pub fn before(&mut self, stage: Stage) -> &mut Self {
        self.place.before.push(stage);
        self
    }

    /// Runs the handler after those of this stage and of earlier ones.
    pub fn after(&mut self, stage: Stage) -> &mut Self {
        self.place.after.push(stage);
        self
    }

    fn check(&self, stages: &Stages, problems: &mut Vec<Problem>) {
        for stage in self.place.stages().filter(|&stage| !stages.contains(stage)) {
            problems.push(Problem::UnknownStage {
                handler: self.name.clone(),
                stage,
            });
        }
        for used in world::conflicts(&self.uses) {
            problems.push(Problem::BorrowConflict {
                handler: self.name.clone(),
                component: name::short(used.path),
            });
        }
    }

    fn report(&self) -> HandlerReport {
        HandlerReport {
            name: self.name.clone(),
            stage: self.place.stage,
            query: name::query(self.query),
        }
    }
}

impl<G: 'static> Wiring<G> {
    /// A wiring with nothing in it.
    pub fn new() -> Self {
        Self {
            messages: Vec::new(),
            stages: Stages::default(),
            pluggables: Vec::new(),
        }
    }

    /// Declares stages, each earlier than the next. Several calls add up to one order.
    pub fn stages(&mut self, stages: impl IntoIterator<Item = Stage>) {
        self.stages.declare(&Vec::from_iter(stages));
    }

    /// Registers a [`Handler`], which runs for a message of its type however that comes: sent,
    /// timed, swept or asked.
    pub fn on<M, Q, F>(&mut self, handler: F) -> &mut Registration
    where
        M: Send + 'static,
        Q: Query + 'static,
        F: Handler<M, Q, G>,
    {
        let message = self.message::<M>();
        message.router::<M>().handlers.push(handler::erase(handler));
        message.handlers.push(Registration {
            name: name::function(type_name::<F>(), type_name::<G>()),
            place: Place::default(),
            query: type_name::<Q>(),
            uses: world::uses::<Q>(),
            is_hook: false,
        });
        message
            .handlers
            .last_mut()
            .expect("it has just been pushed")
    }

    /// Registers a hook: a [`Handler`] of [`Added<T>`](crate::Added),
    /// [`Removed<T>`](crate::Removed) or [`Died`](crate::Died). See [`Hook`].
    ///
    /// ```
    /// use kumiki_actor::{Added, Context, Wiring};
    ///
    /// struct Fuse(u32);
    /// struct Explode;
    ///
    /// fn light(_: &mut Added<Fuse>, fuse: &Fuse, cx: &mut Context, _: &mut ()) {
    ///     cx.send_after(cx.me(), fuse.0, Explode);
    /// }
    ///
    /// Wiring::new().hook(light);
    /// ```
    pub fn hook<H, Q, F>(&mut self, hook: F) -> &mut Registration
    where
        H: Hook,
        Q: Query + 'static,
        F: Handler<H, Q, G>,
    {
        let message = self.message::<H>();
        message.trigger = Some(H::trigger());
        message.router().hook = Some(H::new);
        let registration = self.on(hook);
        registration.is_hook = true;
        registration
    }

    /// Declares a message type that this feature sends, so that the [`Report`] can say if nobody
    /// handles it. A type that has a handler is declared already.
    pub fn declare<M: Send + 'static>(&mut self) {
        self.message::<M>();
    }

    /// Says that actors with a `Host` may gain and lose a component like `sample` in play, so
    /// that [`Actors::warm`] prepares them for it. Inserting works without this, but may allocate.
    ///
    /// Warming covers every combination, so each pluggable of one host doubles its work.
    ///
    /// ```
    /// # struct Player;
    /// #[derive(Clone)]
    /// struct Shield(u32);
    ///
    /// kumiki_actor::Wiring::<()>::new().pluggable::<Player>(Shield(0));
    /// ```
    pub fn pluggable<Host: Component>(&mut self, sample: impl Component + Clone) {
        self.pluggables.push(Pluggable::new::<Host, _>(sample));
    }

    /// Orders the handlers and makes an empty world.
    ///
    /// # Errors
    ///
    /// Every [`Problem`] in the wiring.
    ///
    /// # Panics
    ///
    /// If there are over 65,533 message types, or handlers of one.
    pub fn build(mut self, limits: Limits) -> Result<Actors<G>, WiringError> {
        let orders = self.check()?;
        Ok(self.assemble(&orders, World::new(), limits))
    }

    /// Like [`build`](Self::build), around an existing world, which is taken and left empty.
    ///
    /// Its entities become actors under the same ids, and their [`Added`](crate::Added) hooks run
    /// in order of slot. The limit on actors is raised if they would not fit.
    ///
    /// # Errors
    ///
    /// Every [`Problem`] in the wiring. The world is then untouched.
    ///
    /// # Panics
    ///
    /// As `build` does.
    pub fn adopt(
        mut self,
        world: &mut World,
        limits: Limits,
        game: &mut G,
    ) -> Result<Actors<G>, WiringError> {
        let orders = self.check()?;
        let mut actors = self.assemble(&orders, std::mem::take(world), limits);
        // All hooks run before any change lands, so that none runs twice or not at all.
        actors.scope(game, |dispatcher, cx, game| {
            cx.changes.room = cx.changes.room.max(4 * cx.slots.live());
            for (actor, location) in cx.slots.iter() {
                dispatcher.run_added(Envelope::outside(actor), location.archetype, cx, game);
            }
        });
        Ok(actors)
    }

    fn message<M: Send + 'static>(&mut self) -> &mut Message<G> {
        let (id, path) = (TypeId::of::<M>(), type_name::<M>());
        let index = self
            .messages
            .iter()
            .position(|message| message.id == id)
            .unwrap_or_else(|| {
                let router = Box::new(Router::<M, G>::new());
                let name = name::short(path);
                self.messages.push(Message {
                    id,
                    path,
                    name,
                    trigger: None,
                    router,
                    handlers: Vec::new(),
                });
                self.messages.len() - 1
            });
        &mut self.messages[index]
    }

    /// Sorts the messages, and gives the order of the handlers of each.
    fn check(&mut self) -> Result<Vec<Vec<usize>>, WiringError> {
        sort(&mut self.messages, |a, b| {
            (&a.name, a.path) < (&b.name, b.path)
        });
        let longest = self
            .messages
            .iter()
            .map(|message| message.handlers.len())
            .max();
        assert!(
            longest.unwrap_or(0).max(self.messages.len()) <= Origin::MOST,
            "the wiring is too large"
        );
        let mut problems = Vec::new();
        let stages = self.stages.circular();
        if !stages.is_empty() {
            problems.push(Problem::CircularStages { stages });
        }
        let orders = self
            .messages
            .iter()
            .map(|message| message.check(&self.stages, &mut problems))
            .collect();
        problems.dedup();
        if problems.is_empty() {
            Ok(orders)
        } else {
            Err(WiringError { problems })
        }
    }

    fn assemble(mut self, orders: &[Vec<usize>], mut world: World, limits: Limits) -> Actors<G> {
        let (mut types, mut routers, mut triggers, mut messages) = (vec![], vec![], vec![], vec![]);
        for ((kind, mut message), order) in (0..).zip(self.messages).zip(orders) {
            let handlers: Vec<_> = order
                .iter()
                .map(|&index| message.handlers[index].report())
                .collect();
            let names = handlers
                .iter()
                .map(|handler| handler.name.clone())
                .collect();
            let room = match message.trigger {
                Some(_) => [0, 0],
                None => [limits.queue, limits.timers],
            };
            let payloads = message.router.finish(kind, order, room);
            types.push(MessageType {
                id: message.id,
                name: message.name.as_str().into(),
                handlers: names,
                responds: Vec::new(),
                last_origin: Origin::OUTSIDE,
                payloads,
            });
            routers.push(message.router);
            triggers.push(message.trigger);
            messages.push(MessageReport {
                name: message.name,
                handlers,
            });
        }
        sort(&mut self.pluggables, |a, b| a.paths < b.paths);
        let slots = Slots::new(&mut world, limits.actors);
        let mut actors = Actors {
            dispatcher: Dispatcher::new(Storage::new(world), routers, triggers),
            messages: Messages::new(types, &limits, slots.ids()),
            arena: Changes::arena(&limits, slots.capacity()),
            slots,
            limits,
            warming: Warming::new(self.pluggables),
            report: Report { messages },
        };
        actors.dispatcher.add_routes(&mut actors.messages);
        actors
    }
}

impl<G: 'static> Message<G> {
    fn router<M: 'static>(&mut self) -> &mut Router<M, G> {
        let router: &mut dyn Any = &mut *self.router;
        router.downcast_mut().expect("a message has one type")
    }

    fn check(&self, stages: &Stages, problems: &mut Vec<Problem>) -> Vec<usize> {
        let mut by_name: Vec<_> = self.handlers.iter().collect();
        sort(&mut by_name, |a, b| a.name < b.name);
        for handler in &by_name {
            handler.check(stages, problems);
            if handler::is_hook(self.path) && !handler.is_hook {
                problems.push(Problem::HookAsHandler {
                    handler: handler.name.clone(),
                });
            }
        }
        for pair in by_name
            .windows(2)
            .filter(|pair| pair[0].name == pair[1].name)
        {
            problems.push(Problem::DuplicateName {
                message: self.name.clone(),
                handler: pair[0].name.clone(),
            });
        }
        let places: Vec<_> = self
            .handlers
            .iter()
            .map(|handler| (&*handler.name, &handler.place))
            .collect();
        stages.sort(&places).unwrap_or_else(|tangled| {
            let handlers = tangled
                .iter()
                .map(|&index| self.handlers[index].name.clone())
                .collect();
            problems.push(Problem::Contradiction {
                message: self.name.clone(),
                handlers,
            });
            Vec::new()
        })
    }
}

impl<G: 'static> Default for Wiring<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> fmt::Debug for Wiring<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(
                self.messages
                    .iter()
                    .map(|message| (&message.name, &message.handlers)),
            )
            .finish()
    }
}
