//! Reading a value as a type that has changed since.

use kumiki_value::{Value, collect_unread};
use serde::Serialize;
use serde::de::DeserializeOwned;

crate::values! {
    struct Key;
    struct Keys { #[serde(default)] count: u32 }
    struct Old { size: u8, target: u32 }
    struct Size { size: u8 }
    struct Flat { #[serde(flatten)] size: Size }
    struct Renamed { #[serde(flatten)] size: Size, #[serde(alias = "target")] aim: u32 }
    struct Bag<T> { items: Vec<T> }
    enum Shape { Dot, Square { size: u8, target: u32 } }
    enum NewShape { Dot(u8), Square { size: u8 } }
}

#[track_caller]
fn check<B>(old: impl Serialize, expected: B, unread: &[&str])
where
    B: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let (new, reported) = collect_unread(|| Value::of(&old).unwrap().to::<B>().unwrap());
    assert_eq!(new, expected);
    assert_eq!(reported, unread);
}

const OLD: Old = Old { size: 1, target: 7 };
const SIZE: Size = Size { size: 1 };

#[test]
fn a_marker_can_gain_fields_and_lose_them() {
    check(Key, Keys { count: 0 }, &[]);
    check(Keys { count: 2 }, Key, &["`count`"]);
}

#[test]
fn a_tuple_can_gain_names() {
    check((1_u8, 7_u32), OLD, &[]);
}

#[test]
fn a_variant_can_lose_a_field() {
    let old = Shape::Square { size: 1, target: 7 };
    check(old, NewShape::Square { size: 1 }, &["`Square.target`"]);
}

#[test]
fn an_error_says_what_came_in_place_of_what() {
    fn error<T: Serialize + DeserializeOwned>(old: impl Serialize) -> String {
        let read = Value::of(&old).unwrap().to::<T>();
        read.err().unwrap().to_string()
    }
    assert_eq!(
        error::<Size>(7),
        "invalid type: integer `7`, expected struct Size"
    );
    assert_eq!(
        error::<Vec<u8>>(OLD),
        "invalid type: map, expected a sequence"
    );
    assert_eq!(
        error::<Shape>(true),
        "invalid type: boolean `true`, expected enum Shape"
    );
    assert_eq!(
        error::<NewShape>(Shape::Dot),
        "invalid type: unit variant, expected newtype variant"
    );
    assert_eq!(
        error::<Bag<Old>>(Bag { items: vec![SIZE] }),
        "in `items`, missing field `target`"
    );
}

#[test]
fn a_number_can_widen_or_become_optional() {
    check(7_u8, Some(7.0_f32), &[]);
}

#[test]
fn a_field_that_nothing_reads_is_named_once() {
    let (old, new) = (vec![OLD; 500], vec![SIZE; 500]);
    check(Bag { items: old }, Bag { items: new }, &["`items.target`"]);
}

#[test]
fn flattening_hides_no_unread_field_and_an_alias_is_read() {
    check(OLD, Flat { size: SIZE }, &["`target`"]);
    check(OLD, Renamed { size: SIZE, aim: 7 }, &[]);
}

#[test]
fn an_error_names_the_field() {
    let old = Value::of(&Bag { items: vec![-1] }).unwrap();
    let error = old.to::<Bag<u8>>().unwrap_err().to_string();
    assert_eq!(
        error,
        "in `items`, invalid value: integer `-1`, expected u8"
    );
}

#[test]
fn values_are_equal_whatever_the_order_of_their_fields() {
    let (old, mut new) = (Value::of(&OLD).unwrap(), Value::of(&OLD).unwrap());
    new.rename("size", "size");
    assert_eq!(new.to_string(), "{target: 7, size: 1}");
    assert_eq!(old, new);
    new.insert("size", 2);
    assert_eq!(old.difference(&new).unwrap(), "size is 2, not 1");
}
