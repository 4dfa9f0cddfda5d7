//! Turning a wiring into actors.

#[cfg(feature = "snapshots")]
use std::sync::Arc;

use hecs::World;

use super::Wiring;
use crate::actors::Actors;
#[cfg(feature = "snapshots")]
use crate::dispatch::Samples;
use crate::dispatch::{Dispatcher, Warming};
use crate::handler::{Changes, Trigger};
use crate::limits::Limits;
use crate::message::{MessageType, Messages, Origin};
use crate::order::{Plan, Report, WiringError, sort};
#[cfg(feature = "snapshots")]
use crate::registry::Layouts;
use crate::world::{Slots, Storage};

impl<G: 'static> Wiring<G> {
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
        let mut storage = Storage::new(world, self.plain);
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
