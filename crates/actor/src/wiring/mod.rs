//! Registration: features say what they respond to.

mod build;
mod list;

use std::any::{TypeId, type_name};
use std::fmt;

use hecs::Component;

pub use self::list::HandlerList;
use crate::dispatch::{AnyRouter, Pluggable, Router};
use crate::handler::{self, Handler, Hook, Trigger};
use crate::message::Tagged;
use crate::name;
use crate::order::{Handlers, Registration, Rules, Stage};
#[cfg(feature = "serde")]
use crate::registry::Codec;
#[cfg(feature = "snapshots")]
use crate::registry::{Registered, StateTypes};
use crate::world::{Plain, Query};

/// The handlers and hooks of a game whose mediator is `G`, on their way to becoming
/// [`Actors`](crate::Actors).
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
    plain: Plain,
    #[cfg(feature = "snapshots")]
    registry: StateTypes,
}

struct Message<G> {
    id: TypeId,
    path: &'static str,
    trigger: Option<Trigger>,
    router: Box<Tagged<dyn AnyRouter<G>>>,
    handlers: Handlers,
}

impl<G: 'static> Wiring<G> {
    /// A wiring with nothing in it.
    pub fn new() -> Self {
        Self {
            messages: Vec::new(),
            rules: Rules::default(),
            pluggables: Vec::new(),
            plain: Plain::default(),
            #[cfg(feature = "snapshots")]
            registry: StateTypes::default(),
        }
    }

    /// Declares stages, each earlier than the next. Several calls add up to one order.
    pub fn stages(&mut self, stages: impl IntoIterator<Item = Stage>) {
        self.rules.stages.declare(&Vec::from_iter(stages));
    }

    /// Declares that these handlers run in this order, wherever they handle one message. The names
    /// are those in the [`Report`](crate::Report).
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

    /// Declares a message type that this feature sends, so that the [`Report`](crate::Report) can
    /// say if nobody handles it. A type that has a handler is declared already.
    pub fn declare<M: Send + 'static>(&mut self) {
        self.message::<M>();
    }

    /// Makes messages and requests of this type bubble: after its target's handlers, one that has
    /// not been consumed passes through those of the target's [parent](crate::Actors::attach), and
    /// so on up. It stays one message, so changes land at the end. A sweep does not bubble.
    ///
    /// [`Context::me`](crate::Context::me) is the actor that it has reached, and
    /// [`Context::target`](crate::Context::target) the one that it was sent to.
    pub fn bubbles<M: Send + 'static>(&mut self) {
        let message = self.message::<M>();
        message.router::<M>().bubbles = !message.handlers.is_hook;
    }

    /// Says that actors with a `Host` may gain and lose a component like `sample` in play, so
    /// that [`Actors::reserve`](crate::Actors::reserve) prepares them for it. Inserting works
    /// without this, but may allocate.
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

    /// Registers a component or message type for [snapshots](crate::Actors::snapshot) alone. It
    /// needs the feature `snapshots`. With the feature `serde`, use `register`, which serves saves
    /// and the state hash too.
    #[cfg(feature = "snapshots")]
    pub fn register_clone<T: Component + Clone>(&mut self, name: &'static str) -> &mut Registered {
        if !std::mem::needs_drop::<T>() {
            self.plain.learn(TypeId::of::<T>());
        }
        self.registry.add(Registered::new::<T>(name))
    }

    fn message<M: Send + 'static>(&mut self) -> &mut Message<G> {
        let message = self.message_by_id(TypeId::of::<M>(), type_name::<M>(), || {
            Box::new(Tagged::new(Router::<M, G>::new()))
        });
        message.handlers.has_data = size_of::<M>() != 0;
        message
    }

    /// Apart from `message`, so that it is not compiled for each type.
    fn message_by_id(
        &mut self,
        id: TypeId,
        path: &'static str,
        new_router: fn() -> Box<Tagged<dyn AnyRouter<G>>>,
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
}

impl<G: 'static> Message<G> {
    fn router<M: 'static>(&mut self) -> &mut Router<M, G> {
        self.router.downcast().expect("a message has one type")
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
