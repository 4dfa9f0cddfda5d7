//! Named scopes. The allocator knows nothing of them: whenever the innermost scope changes or is read, it is
//! charged with what the thread's totals have gained since the last time.

use std::cell::RefCell;
use std::marker::PhantomData;

use crate::{Counts, ledger, thread_counts};

struct Scopes {
    /// In order of first use.
    named: Vec<(&'static str, Counts)>,
    /// Each open guard's ticket and its position in `named`, innermost last.
    open: Vec<(u64, usize)>,
    next_ticket: u64,
    charged: Counts,
}

thread_local! {
    static SCOPES: RefCell<Scopes> = const {
        RefCell::new(Scopes { named: Vec::new(), open: Vec::new(), next_ticket: 0, charged: Counts::ZERO })
    };
}

/// Brings the scopes up to date and lends them. `None` while the thread is being torn down.
fn with_scopes<R>(work: impl FnOnce(&mut Scopes) -> R) -> Option<R> {
    ledger::uncounted(|| {
        SCOPES.try_with(|scopes| {
            let scopes = &mut *scopes.borrow_mut();
            let now = thread_counts();
            if let Some(&(_, innermost)) = scopes.open.last() {
                scopes.named[innermost].1 += now - scopes.charged;
            }
            scopes.charged = now;
            work(scopes)
        })
    })
    .ok()
}

/// Charges this thread's heap use to `name` until the guard is dropped. Where scopes nest, only the innermost
/// is charged.
///
/// ```
/// # #[global_allocator] static HEAP: kumiki_heap::Counting = kumiki_heap::Counting::new();
/// use kumiki_heap::{scope, scope_counts};
///
/// let _game = scope("game");
/// let label = {
///     let _hud = scope("hud");
///     std::hint::black_box(String::from("1UP"))
/// };
/// assert_eq!(scope_counts("hud").allocations, 1);
/// assert_eq!(scope_counts("game").allocations, 0);
/// ```
///
/// A name's first use on a thread may grow this crate's own table, which is left out of every count.
pub fn scope(name: &'static str) -> ScopeGuard {
    let ticket = with_scopes(|scopes| {
        let position = scopes
            .named
            .iter()
            .position(|&(known, _)| known == name)
            .unwrap_or_else(|| {
                scopes.named.push((name, Counts::ZERO));
                scopes.named.len() - 1
            });
        scopes.next_ticket += 1;
        scopes.open.push((scopes.next_ticket, position));
        scopes.next_ticket
    });
    ScopeGuard {
        ticket,
        on_this_thread: PhantomData,
    }
}

/// The running totals of one scope on this thread, open or not; zero for a name never used. Never allocates.
pub fn scope_counts(name: &str) -> Counts {
    with_scopes(|scopes| {
        scopes
            .named
            .iter()
            .find(|&&(known, _)| known == name)
            .map(|&(_, counts)| counts)
    })
    .flatten()
    .unwrap_or_default()
}

/// Every scope that this thread has used, in order of first use, with its running totals. Never allocates.
pub fn scopes() -> impl Iterator<Item = (&'static str, Counts)> {
    (0..).map_while(|position| with_scopes(|scopes| scopes.named.get(position).copied()).flatten())
}

/// Keeps a [`scope`] open. Guards may be dropped in any order, but stay on their thread.
#[derive(Debug)]
#[must_use = "the scope ends when its guard is dropped"]
pub struct ScopeGuard {
    ticket: Option<u64>,
    on_this_thread: PhantomData<*const ()>,
}

impl Drop for ScopeGuard {
    fn drop(&mut self) {
        with_scopes(|scopes| {
            scopes
                .open
                .retain(|&(ticket, _)| Some(ticket) != self.ticket)
        });
    }
}
