use std::rc::Rc;

use kumiki_pool::HandleErrorKind::{Foreign, NeverIssued, Released};
use kumiki_pool::{Handle, Registry};

use crate::refusal;

#[test]
fn a_removed_value_comes_back_and_its_handle_stays_dead() {
    let mut registry = Registry::with_capacity(0);
    let [shot, music] = ["shot", "music"].map(|name| registry.insert(String::from(name)));
    assert_eq!(registry.remove(shot).unwrap(), "shot");
    let blast = registry.insert(String::from("blast"));
    assert_eq!(refusal(registry.remove(shot)), Some(Released));
    registry[music].push('!');
    registry
        .iter_mut()
        .filter(|&(handle, _)| handle == blast)
        .for_each(|(_, name)| name.push('?'));
    assert!(
        registry
            .iter()
            .map(|(handle, name)| (handle, &name[..]))
            .eq([(music, "music!"), (blast, "blast?")])
    );
    assert_eq!((registry.stats().live, registry.stats().peak), (2, 2));
}

#[test]
fn foreign_and_made_up_handles_are_refused() {
    let (mut ours, mut theirs) = (Registry::new(), Registry::new());
    let (own, foreign) = (ours.insert(1), theirs.insert(2));
    assert_eq!(refusal(ours.get(foreign)), Some(Foreign));
    assert_eq!(
        refusal(ours.get_mut(Handle::from_bits(own.to_bits() + 1).unwrap())),
        Some(NeverIssued)
    );
}

#[test]
fn clearing_drops_the_values_at_once() {
    let (mut registry, witness) = (Registry::new(), Rc::new(()));
    let handle = registry.insert(witness.clone());
    registry.clear();
    assert!(registry.is_empty());
    registry.insert(Rc::new(()));
    assert_eq!(
        (Rc::strong_count(&witness), registry.contains(handle)),
        (1, false)
    );
}

#[cfg(feature = "serde")]
#[test]
fn a_removed_handle_stays_dead_after_a_load() {
    let mut registry = Registry::new();
    let [gone, kept] = [1, 2].map(|number| registry.insert(number));
    registry.remove(gone).unwrap();
    let mut loaded: Registry<u32> =
        serde_json::from_value(serde_json::to_value(&registry).unwrap()).unwrap();
    assert_eq!(loaded.insert(3), registry.insert(3));
    assert_eq!(
        (loaded[kept], refusal(loaded.get(gone))),
        (2, Some(Released))
    );
}
