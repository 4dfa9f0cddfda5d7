//! Registering several handlers in one call, which orders them.

use super::Wiring;
use crate::handler::Handler;
use crate::order::Registration;
use crate::world::Query;

/// A tuple of up to twelve [`Handler`]s of one message type, for [`Wiring::on_in_order`]. `Q` is
/// the tuple of their queries.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of handlers of one message type",
    note = "to see what is wrong with one of them, register it alone with `on`"
)]
pub trait HandlerList<M, Q, G> {
    #[doc(hidden)]
    fn register(self, wiring: &mut Wiring<G>);
}

impl<G: 'static> Wiring<G> {
    /// Registers handlers of one message type, to run in the order that they are listed.
    ///
    /// ```
    /// # use kumiki_actor::{Context, Limits, Wiring};
    /// struct Rest;
    /// struct Health(u32);
    ///
    /// fn heal(_: &mut Rest, health: &mut Health, _: &mut Context, _: &mut ()) {
    ///     health.0 += 1;
    /// }
    ///
    /// fn double(_: &mut Rest, health: &mut Health, _: &mut Context, _: &mut ()) {
    ///     health.0 *= 2;
    /// }
    ///
    /// let mut wiring = Wiring::new();
    /// wiring.on_in_order((heal, double));
    /// # wiring.build(Limits::default()).unwrap();
    /// ```
    ///
    /// It gives their registrations, so that each can be put in a stage too.
    pub fn on_in_order<M: Send + 'static, Q>(
        &mut self,
        handlers: impl HandlerList<M, Q, G>,
    ) -> &mut [Registration] {
        let first = self.message::<M>().handlers.list.len();
        handlers.register(self);
        self.message::<M>().handlers.chain_from(first)
    }
}

macro_rules! list {
    () => {};
    ($handler:ident $query:ident $($rest:ident)*) => {
        list!(@ $handler $query $($rest)*);
        list!($($rest)*);
    };
    (@ $($handler:ident $query:ident)*) => {
        impl<M, G, $($handler, $query),*> HandlerList<M, ($($query,)*), G> for ($($handler,)*)
        where
            M: Send + 'static,
            G: 'static,
            $($handler: Handler<M, $query, G>, $query: Query + 'static,)*
        {
            #[allow(non_snake_case)]
            fn register(self, wiring: &mut Wiring<G>) {
                let ($($handler,)*) = self;
                $(wiring.on($handler);)*
            }
        }
    };
}

list!(H1 Q1 H2 Q2 H3 Q3 H4 Q4 H5 Q5 H6 Q6 H7 Q7 H8 Q8 H9 Q9 H10 Q10 H11 Q11 H12 Q12);
