use kumiki_pool::HandleErrorKind::Released;
use kumiki_pool::{Handle, Pool};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::model::{Model, operations, seeded};
use crate::{LAST_GENERATION, refusal};

/// A fixed pool of four, with two live objects and one vacant slot.
fn sample() -> Value {
    json!({
        "format": 1, "identity": 40_000, "limit": 4, "peak": 3, "refused": 0,
        "generations": [0, 1, 0], "order": [0, 2, 1], "objects": [10, 30],
    })
}

fn sample_with(changes: Value) -> serde_json::Result<Pool<u32>> {
    let mut save = sample();
    save.as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    serde_json::from_value(save)
}

#[test]
fn the_format_is_stable() {
    let mut pool = Pool::fixed(4);
    let [_, middle, _] = [10, 20, 30].map(|number| pool.insert(number).unwrap());
    pool.release(middle).unwrap();
    let mut save = serde_json::to_value(&pool).unwrap();
    save["identity"] = sample()["identity"].clone();
    assert_eq!(save, sample());
}

#[test]
fn saved_handles_keep_their_meaning() {
    let mut pool = Pool::new();
    let (kept, gone) = (pool.insert(1).unwrap(), pool.insert(2).unwrap());
    pool.release(gone).unwrap();
    let text = serde_json::to_string(&(&pool, kept, gone)).unwrap();
    let (mut pool, kept, gone): (Pool<u32>, Handle<u32>, Handle<u32>) =
        serde_json::from_str(&text).unwrap();
    pool.insert(3).unwrap();
    assert_eq!((pool[kept], refusal(pool.get(gone))), (1, Some(Released)));
    assert!(serde_json::from_str::<Handle<u32>>("0").is_err());
}

#[test]
fn a_loaded_fixed_pool_fills_without_allocating() {
    let mut pool = sample_with(json!({ "limit": 300 })).unwrap();
    kumiki_heap::assert_none(|| while pool.insert(0).is_ok() {});
    assert_eq!(pool.len(), 300);
}

#[test]
fn a_pool_serializes_without_allocating() {
    let (pool, mut bytes) = (sample_with(json!({})).unwrap(), [0; 64]);
    kumiki_heap::assert_none(|| postcard::to_slice(&pool, &mut bytes).map(drop)).unwrap();
}

#[cfg(feature = "registry")]
#[test]
fn a_registry_serializes_without_allocating() {
    let (mut registry, mut bytes) = (kumiki_pool::Registry::new(), [0; 64]);
    registry.insert(7_u32);
    kumiki_heap::assert_none(|| postcard::to_slice(&registry, &mut bytes).map(drop)).unwrap();
}

#[test]
fn a_pool_made_after_a_load_does_not_get_the_loaded_identity() {
    let identity = |pool: &Pool<u32>| {
        serde_json::to_value(pool).unwrap()["identity"]
            .as_u64()
            .unwrap()
    };
    // Far enough ahead that the tests running beside this one cannot get there first.
    let ahead = identity(&Pool::new()) + 3_000;
    sample_with(json!({ "identity": ahead })).unwrap();
    let first_to_get_there =
        std::iter::repeat_with(|| identity(&Pool::new())).find(|&next| next >= ahead);
    assert_ne!(first_to_get_there, Some(ahead));
}

#[test]
fn corrupt_data_is_an_error_that_names_the_cause() {
    for (changes, cause) in [
        (json!({ "format": 2 }), "has format 2"),
        (json!({ "identity": 0 }), "nonzero"),
        (json!({ "limit": u32::MAX }), "beyond the most possible"),
        (json!({ "limit": 2 }), "a limit of 2"),
        (json!({ "peak": 1 }), "a peak of 1"),
        (
            json!({ "objects": [1, 2, 3, 4] }),
            "4 objects but only 3 slots",
        ),
        (json!({ "order": [0, 2, 9] }), "slot 9 does not exist"),
        (json!({ "order": [0, 2, 2] }), "slot 2 is listed twice"),
        (
            json!({ "order": [0, 2] }),
            "slot 1 is neither listed nor retired",
        ),
        (
            json!({ "generations": [LAST_GENERATION, 1, 0] }),
            "slot 0 is in use",
        ),
    ] {
        let error = sample_with(changes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_save_with_any_one_byte_changed_is_refused_or_works() {
    let bytes = postcard::to_allocvec(&sample_with(json!({})).unwrap()).unwrap();
    // The three bytes after the format are the identity, for which every value but zero is as good as another.
    for (position, byte) in (0..1)
        .chain(4..bytes.len())
        .flat_map(|position| (0..=255).map(move |byte| (position, byte)))
    {
        let mut changed = bytes.clone();
        changed[position] = byte;
        if let Ok(mut pool) = postcard::from_bytes::<Pool<u32>>(&changed) {
            let _ = pool.insert(5);
            assert!(
                pool.iter()
                    .all(|(handle, object)| std::ptr::eq(object, &pool[handle]))
            );
            pool.clear();
            assert!(pool.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    /// The slots start a few uses from retirement, so this also holds retiring against the model.
    #[test]
    fn loading_at_every_step_changes_no_handle(limit in prop::option::of(3..8_usize), operations in operations()) {
        let generations = [1, 2, 4].map(|uses| LAST_GENERATION - uses);
        let worn = sample_with(json!({ "limit": limit, "generations": generations, "objects": [] })).unwrap();
        let (mut plain, mut reloaded) = (Model::new(worn.clone(), limit), Model::new(worn, limit));
        for operation in &operations {
            plain.apply(operation);
            reloaded.pool = postcard::from_bytes(&postcard::to_allocvec(&reloaded.pool).unwrap()).unwrap();
            reloaded.apply(operation);
            prop_assert!(plain.pool.iter().eq(&reloaded.pool));
        }
        prop_assert_eq!(plain.issued, reloaded.issued);
    }
}
