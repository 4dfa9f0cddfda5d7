use kumiki_actor::{Actor, OthersMut};

fn swap(mut others: OthersMut<u32>, actor: Actor) {
    let first = others.get_mut(actor).unwrap();
    let second = others.get(actor).unwrap();
    *first += *second;
}

fn main() {
    let _ = swap;
}
