//! What cannot come back equal is refused.

use kumiki_value::{Value, decode, encode_checked};
use serde::Serialize;
use serde::de::DeserializeOwned;

crate::values! {
    enum Tree { Leaf, Fork { children: Vec<Tree> } }
    struct Chain(Option<Box<Chain>>);
    struct Forgets { #[serde(skip_deserializing)] coins: u32 }
    struct Omits { #[serde(skip_serializing_if = "Vec::is_empty")] items: Vec<u8> }
    #[serde(untagged)]
    enum Number { Small(u8), Large(u32) }
}

#[track_caller]
fn is_refused<T: Serialize + DeserializeOwned>(value: T, words: &str) {
    let error = encode_checked(&value, &mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
}

fn tree(depth: usize) -> Tree {
    (0..depth).fold(Tree::Leaf, |tree, _| Tree::Fork {
        children: vec![tree],
    })
}

#[test]
fn a_value_that_would_change_or_not_load_is_refused_with_the_cause() {
    is_refused(Forgets { coins: 5 }, "coins is 0, not 5");
    is_refused(Omits { items: Vec::new() }, "missing field `items`");
    is_refused(Number::Large(1), "untagged");
    is_refused(tree(1000), "nested more than 400 deep");
}

#[test]
fn the_deepest_value_and_endless_nesting_fit_a_small_stack() {
    let work = || {
        encode_checked(&tree(133), &mut Vec::new()).unwrap();
        for tag in 0xfb..=0xfd {
            assert!(decode::<Value>(&[tag; 100_000], "").is_err());
            assert!(decode::<Chain>(&[tag; 100_000], "").is_err());
            assert!(decode::<()>(&[tag; 100_000], "").is_err());
        }
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(work);
    thread.unwrap().join().unwrap();
}

#[test]
fn the_encoding_is_the_one_that_saves_hold() {
    let value = (
        7_u8,
        300_u16,
        -2,
        Some(()),
        None::<u8>,
        true,
        'a',
        1.0_f32,
        tree(1),
    );
    let mut bytes = Vec::new();
    encode_checked(&value, &mut bytes).unwrap();
    let expected = b"\xfc\x07\xf0\xac\x02\xf1\x01\xfb\xf9\xfa\xf3\xf6a\xf4\0\0\x80\x3f\
        \xfd\xf7\x04Fork\xfd\xf7\x08children\xfc\xf7\x04Leaf\xfe\xfe\xfe\xfe";
    assert_eq!(bytes, expected);
}
