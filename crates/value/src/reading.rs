//! What passes between a whole save and the parts that read themselves inside it.
//!
//! Serde carries no context, so this is kept by the thread for the length of one call.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread::LocalKey;

type Reader = Arc<dyn Any + Send + Sync>;

thread_local! {
    static UNREAD: RefCell<Option<BTreeSet<String>>> = const { RefCell::new(None) };
    static READERS: RefCell<Option<Vec<Reader>>> = const { RefCell::new(None) };
}

/// Runs `work`, and gives all that was [reported](report_unread) as unread meanwhile, in order and once each.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Door {}
///
/// let mut saved = kumiki_value::Value::of(&Door {})?;
/// saved.insert("locked", true);
/// let (door, unread) = kumiki_value::collect_unread(|| saved.to::<Door>());
/// assert!(door.is_ok() && unread == ["`locked`"]);
/// # Ok::<(), kumiki_value::Error>(())
/// ```
pub fn collect_unread<R>(work: impl FnOnce() -> R) -> (R, Vec<String>) {
    let (result, unread) = with_fresh(&UNREAD, work);
    (result, Vec::from_iter(unread))
}

/// Says that nothing reads this part of a save. Outside [`collect_unread`], it is logged as a warning.
pub fn report_unread(what: impl Into<String>) {
    let what = what.into();
    UNREAD.with_borrow_mut(|unread| match unread {
        Some(unread) => _ = unread.insert(what),
        None => tracing::warn!("nothing reads the saved {what}"),
    });
}

/// Runs `work` as a trial, which asks whether a game could load some bytes without loading them.
///
/// In it, first save the game, and then decode the bytes. A part of the game that reads its own share only
/// while it loads, as the actors do, [offers](offer_reader) the means when it is saved. The `Deserialize` of its
/// share then finds those [`readers`], and fails if none of them could go on.
pub fn trial<R>(work: impl FnOnce() -> R) -> R {
    with_fresh(&READERS, work).0
}

/// Keeps a reader until the [`trial`] ends. Outside one, it does nothing.
pub fn offer_reader(reader: Arc<dyn Any + Send + Sync>) {
    READERS.with_borrow_mut(|readers| readers.as_mut().map(|readers| readers.push(reader)));
}

/// The readers of this type that have been offered in this [`trial`].
pub fn readers<T: Any + Send + Sync>() -> Vec<Arc<T>> {
    let all = READERS.with_borrow(Clone::clone).into_iter().flatten();
    all.filter_map(|reader| reader.downcast().ok()).collect()
}

type Slot<T> = &'static LocalKey<RefCell<Option<T>>>;

fn with_fresh<T: Default, R>(slot: Slot<T>, work: impl FnOnce() -> R) -> (R, T) {
    /// Puts the outer value back, after a panic too.
    struct Outer<T: 'static>(Slot<T>, Option<T>);

    impl<T> Drop for Outer<T> {
        fn drop(&mut self) {
            self.0.set(self.1.take());
        }
    }

    let _outer = Outer(slot, slot.replace(Some(T::default())));
    (work(), slot.take().unwrap_or_default())
}

/// Two parts of a path, either of which may be empty.
pub(crate) fn join(outer: &str, inner: &str) -> String {
    match outer.is_empty() || inner.is_empty() {
        true => [outer, inner].concat(),
        false => format!("{outer}.{inner}"),
    }
}
