use std::collections::{HashMap, HashSet};

use kumiki_value::{Hasher, OrderCheck};
use serde::{Serialize, Serializer};

crate::values! {
    struct Flat { size: u8, #[serde(flatten)] others: HashMap<String, u32> }
    struct ByHand(#[serde(serialize_with = "through_a_vec")] HashSet<u32>);
    #[serde(rename = "kumiki::Unhashed")]
    struct Note(u32);
}

fn through_a_vec<S: Serializer>(set: &HashSet<u32>, to: S) -> Result<S::Ok, S::Error> {
    Vec::from_iter(set).serialize(to)
}

fn hasher(value: impl Serialize) -> Hasher {
    let mut hasher = Hasher::new();
    kumiki_heap::assert_none(|| hasher.add(&value)).unwrap();
    hasher
}

fn hash(value: impl Serialize) -> u64 {
    hasher(value).finish()
}

#[test]
fn only_the_contents_of_a_hash_map_or_set_count() {
    let set = |len| HashSet::<u32>::from_iter(0..len);
    let map = |from| HashMap::<_, _>::from_iter((0..20).map(|n| n.to_string()).zip(from..));
    let flat = |from| Flat {
        size: 1,
        others: map(from),
    };
    assert_eq!(
        hash((set(20), map(0), flat(0))),
        hash((set(20), map(0), flat(0)))
    );
    assert_ne!(hash(set(20)), hash(set(21)));
    assert_ne!(hash(map(0)), hash(map(1)));
    assert_ne!(hash(flat(0)), hash(flat(1)));
}

#[test]
fn a_list_of_hash_sets_keeps_its_order() {
    let [a, b] = [[1, 2], [3, 4]].map(HashSet::from);
    assert_ne!(hash(vec![&a, &b]), hash(vec![&b, &a]));
}

#[test]
fn a_hash_set_of_one_hashes_as_a_list_does() {
    assert_eq!(hash(HashSet::from([5])), hash(vec![5]));
}

#[test]
fn every_nan_has_one_hash() {
    assert_eq!(hash((f32::NAN, f64::NAN)), hash((-f32::NAN, -f64::NAN)));
}

#[test]
fn an_unhashed_newtype_adds_nothing() {
    assert_eq!(hash((1, Note(9))), hash(1));
}

#[test]
fn a_hash_set_that_is_listed_by_hand_is_found_out() {
    let value = ByHand(HashSet::from([1, 2]));
    let (check, mut hasher) = (OrderCheck::default(), Hasher::new());
    let error = check.add(&value, &mut hasher).unwrap_err();
    assert!(error.to_string().contains("ByHand"), "{error}");
    check.add(&value.0, &mut hasher).unwrap();
}
