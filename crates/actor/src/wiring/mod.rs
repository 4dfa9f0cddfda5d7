//! Registration: features say what they respond to.

mod list;

use std::any::{Any, TypeId, type_name};
use std::fmt;
#[cfg(feature = "snapshots")]
use std::sync::Arc;

use hecs::{Component, World};

pub use self::list::HandlerList;
use crate::actors::Actors;
#[cfg(feature = "snapshots")]
use crate::dispatch::Samples;
use crate::dispatch::{AnyRouter, Dispatcher, Pluggable, Router, Warming};
use crate::handler::{self, Changes, Handler, Hook, Trigger};
use crate::limits::Limits;
use crate::message::{MessageType, Messages, Origin};
use crate::name;
use crate::order::{Handlers, Plan, Registration, Report, Rules, Stage, WiringError, sort};
#[cfg(feature = "serde")]
use crate::registry::Codec;
#[cfg(feature = "snapshots")]
use crate::registry::{Layouts, Registered, Registry};
use crate::world::{Query, Slots, Storage};

/// The handlers and hooks of a game whose mediator is `G`, on their way to becoming [`Actors`].
///
/// Each feature registers its own, and the order of registration changes nothing, unless the game
/// [asks](Self::order_as_registered).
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
    rules: Rules,
    pluggables: Vec<Pluggable>,
    #[cfg(feature = "snapshots")]
    registry: Registry,
}

struct Message<G> {
    id: TypeId,
    path: &'static str,
    trigger: Option<Trigger>,
    router: Box<dyn AnyRouter<G>>,
    handlers: Handlers,
}

impl<G: 'static> Wiring<G> {
    /// A wiring with nothing in it.
    pub fn new() -> Self {
        Self {
            messages: Vec::new(),
            rules: Rules::default(),
            pluggables: Vec::new(),
            #[cfg(feature = "snapshots")]
            registry: Registry::default(),
        }
    }

    /// Declares stages, each earlier than the next. Several calls add up to one order.
    pub fn stages(&mut self, stages: impl IntoIterator<Item = Stage>) {
        self.rules.stages.declare(&Vec::from_iter(stages));
    }

    /// Declares that these handlers run in this order, wherever they handle one message. The names
    /// are those in the [`Report`].
    ///
    /// Stages suit features that should not know each other's handlers. This suits a single pair,
    /// and [`on_in_order`](Self::on_in_order) the handlers of one feature.
    pub fn order<'a>(&mut self, handlers: impl IntoIterator<Item = &'a str>) {
        let names = handlers.into_iter().map(String::from).collect();
        self.rules.ordered.push(names);
    }

    /// Declares that the order of these handlers does not matter, so no two of them are a
    /// [`Tie`](crate::Tie). They still run in order of name.
    pub fn any_order<'a>(&mut self, handlers: impl IntoIterator<Item = &'a str>) {
        let names = handlers.into_iter().map(String::from).collect();
        self.rules.unordered.push(names);
    }

    /// Makes every [`Tie`](crate::Tie) an error, and not only those that conflict.
    ///
    /// Handlers that conflict on nothing still share the mediator and the queue. Call this if
    /// their order there matters, as it does when both draw from one random generator.
    pub fn deny_ties(&mut self) {
        self.rules.deny_ties = true;
    }

    /// Makes the order of registration, and not names, decide whatever stages and
    /// [`order`](Self::order) leave open. There are then no [`Tie`](crate::Tie)s, and the hooks of
    /// an actor's several components run as they were first registered.
    ///
    /// This suits a game that one function defines. It does not suit features that are registered
    /// in no fixed order.
    pub fn order_as_registered(&mut self) {
        self.rules.as_registered = true;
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
        let list = &mut message.handlers.list;
        list.push(Registration::new::<F, Q, G>());
        list.last_mut().expect("it has just been pushed")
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
        registration.uses.extend(H::subject());
        registration
    }

    /// Declares a message type that this feature sends, so that the [`Report`] can say if nobody
    /// handles it. A type that has a handler is declared already.
    pub fn declare<M: Send + 'static>(&mut self) {
        self.message::<M>();
    }

    /// Makes messages and requests of this type bubble: after its target's handlers, one that has
    /// not been consumed passes through those of the target's [parent](Actors::attach), and so on
    /// up. It stays one message, so changes land at the end. A sweep does not bubble.
    ///
    /// [`Context::me`](crate::Context::me) is the actor that it has reached, and
    /// [`Context::target`](crate::Context::target) the one that it was sent to.
    pub fn bubbles<M: Send + 'static>(&mut self) {
        let message = self.message::<M>();
        message.router::<M>().bubbles = !message.handlers.is_hook;
    }

    /// Says that actors with a `Host` may gain and lose a component like `sample` in play, so
    /// that [`Actors::reserve`] prepares them for it. Inserting works without this, but may allocate.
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

    /// Registers a component or message type for snapshots, saves, the state hash and inspectors.
    /// It needs the feature `serde`.
    ///
    /// Saves know the type by `name`, so keep that when you rename the type. A game that uses any
    /// of these registers every component, and every message that can be queued or timed between
    /// ticks. The order of registration changes nothing.
    ///
    /// ```
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
    /// struct Health(u32);
    ///
    /// kumiki_actor::Wiring::<()>::new().register::<Health>("health");
    /// ```
    #[cfg(feature = "serde")]
    pub fn register<T>(&mut self, name: &'static str) -> &mut Registered
    where
        T: Component + Clone + serde::Serialize + serde::de::DeserializeOwned,
    {
        let registered = self.register_clone::<T>(name);
        registered.codec = Some(<dyn Codec>::of::<T>());
        registered
    }

    /// Registers a component or message type for [snapshots](Actors::snapshot) alone. It needs the
    /// feature `snapshots`. With the feature `serde`, use `register`, which serves saves and the state
    /// hash too.
    #[cfg(feature = "snapshots")]
    pub fn register_clone<T: Component + Clone>(&mut self, name: &'static str) -> &mut Registered {
        self.registry.add(Registered::new::<T>(name))
    }

    /// Orders the handlers and makes an empty world.
    ///
    /// # Errors
    ///
    /// Every [`Problem`](crate::Problem) in the wiring.
    ///
    /// # Panics
    ///
    /// If there are over 65,533 message types, or handlers of one.
    pub fn build(mut self, limits: Limits) -> Result<Actors<G>, WiringError> {
        let plans = self.plan()?;
        Ok(self.assemble(plans, World::new(), limits))
    }

    /// Like [`build`](Self::build), around an existing world, which is taken and left empty.
    ///
    /// Its entities become actors under the same ids, and their [`Added`](crate::Added) hooks run
    /// in order of slot. A hard limit on actors is raised if they would not fit.
    ///
    /// If the world is a copy of other actors', give it their [`free_ids`](Actors::free_ids) first.
    /// Their timers, queue and parents do not come with it.
    ///
    /// # Errors
    ///
    /// Every [`Problem`](crate::Problem) in the wiring. The world is then untouched.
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
        let plans = self.plan()?;
        let mut actors = self.assemble(plans, std::mem::take(world), limits);
        actors
            .lending_nothing()
            .scope(game, |dispatcher, cx, game| {
                let mut all = cx.slots.iter().map(|(actor, _)| actor);
                dispatcher.run_added_for_all(&mut all, cx.slots.live(), cx, game);
            });
        Ok(actors)
    }

    fn message<M: Send + 'static>(&mut self) -> &mut Message<G> {
        let message = self.message_by_id(TypeId::of::<M>(), type_name::<M>(), || {
            Box::new(Router::<M, G>::new())
        });
        message.handlers.has_data = size_of::<M>() != 0;
        message
    }

    /// Apart from `message`, so that it is not compiled for each type.
    fn message_by_id(
        &mut self,
        id: TypeId,
        path: &'static str,
        new_router: fn() -> Box<dyn AnyRouter<G>>,
    ) -> &mut Message<G> {
        let known = self.messages.iter().position(|message| message.id == id);
        let index = known.unwrap_or_else(|| {
            self.messages.push(Message {
                id,
                path,
                trigger: None,
                router: new_router(),
                handlers: Handlers {
                    message: name::short(path),
                    is_hook: handler::is_hook(path),
                    has_data: false,
                    list: Vec::new(),
                },
            });
            self.messages.len() - 1
        });
        &mut self.messages[index]
    }

    /// Sorts the messages, and gives the order of the handlers of each.
    fn plan(&mut self) -> Result<Vec<Plan>, WiringError> {
        if !self.rules.as_registered {
            sort(&mut self.messages, |a, b| {
                (&a.handlers.message, a.path) < (&b.handlers.message, b.path)
            });
        }
        let handlers = Vec::from_iter(self.messages.iter().map(|message| &message.handlers));
        let counts = handlers.iter().map(|handlers| handlers.list.len());
        let most = counts.fold(handlers.len(), usize::max);
        assert!(most <= Origin::MOST, "the wiring is too large");
        #[cfg(feature = "snapshots")]
        let problems = self.registry.problems();
        #[cfg(not(feature = "snapshots"))]
        let problems = Vec::new();
        self.rules.plan(&handlers, problems)
    }

    fn assemble(mut self, plans: Vec<Plan>, mut world: World, limits: Limits) -> Actors<G> {
        let (mut types, mut routers, mut triggers, mut messages) = (vec![], vec![], vec![], vec![]);
        for ((kind, mut message), Plan { order, report }) in (0..).zip(self.messages).zip(plans) {
            let room = match message.trigger {
                Some(_) => [0, 0],
                None => [limits.reserved().queue, limits.reserved().timers],
            };
            #[cfg(feature = "snapshots")]
            for used in message
                .handlers
                .list
                .iter()
                .flat_map(|handler| &handler.uses)
            {
                self.registry.mentioned.push((used.component, used.path));
            }
            let names = report.handlers.iter().map(|handler| handler.name.clone());
            types.push(MessageType {
                id: message.id,
                name: report.name.as_str().into(),
                handlers: names.collect(),
                added: match message.trigger {
                    Some(Trigger::Added(component)) => Some(component),
                    _ => None,
                },
                responds: Vec::new(),
                last_origin: Origin::OUTSIDE,
                payloads: message.router.finish(kind, &order, room),
            });
            routers.push(message.router);
            triggers.push(message.trigger);
            messages.push(report);
        }
        sort(&mut messages, |a, b| a.name < b.name);
        sort(&mut self.pluggables, |a, b| a.paths < b.paths);
        let slots = Slots::new(&mut world, limits.actors, limits.most().actors);
        let mut storage = Storage::new(world);
        storage.reserve_ids(slots.ids());
        #[cfg(feature = "snapshots")]
        let registry = {
            if !self.registry.is_empty() {
                // A restore can need a placeholder for each actor.
                storage.reserve_ids(2 * slots.ids());
            }
            self.registry.note_kinds(&types);
            Arc::new(self.registry)
        };
        let mut actors = Actors {
            dispatcher: Dispatcher::new(storage, routers, triggers),
            messages: Messages::new(types, &limits, slots.ids()),
            arena: Changes::arena(&limits, slots.capacity()),
            group: Vec::with_capacity(slots.capacity()),
            slots,
            limits,
            warming: Warming::new(
                self.pluggables,
                #[cfg(feature = "snapshots")]
                Samples::new(registry.clone()),
            ),
            #[cfg(feature = "snapshots")]
            registry,
            #[cfg(feature = "snapshots")]
            layouts: Layouts::default(),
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
                    .map(|message| (&message.handlers.message, &message.handlers.list)),
            )
            .finish()
    }
}
