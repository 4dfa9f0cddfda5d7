use kumiki_actor::{Actors, OthersMut};

fn keep(actors: &mut Actors<()>) {
    let mut kept = Vec::new();
    actors.each_mut::<OthersMut<u32>>(|others| kept.push(others));
}

fn main() {
    let _ = keep;
}
