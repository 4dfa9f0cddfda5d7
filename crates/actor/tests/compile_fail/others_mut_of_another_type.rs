//! A subtype of a component is another component, whose borrows the wiring has not checked.

use kumiki_actor::OthersMut;

type General = for<'a> fn(&'a u8);
type Special = fn(&'static u8);

fn coerce(others: OthersMut<'_, General>) -> OthersMut<'_, Special> {
    others
}

fn main() {}
